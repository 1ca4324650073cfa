"""What an armature saves in the .blend, as `Object.yure`."""

from __future__ import annotations

from typing import Any

from bpy.props import BoolProperty, FloatProperty, IntProperty, StringProperty
from bpy.types import Context, Object, PropertyGroup

from .classes import registered

OVERRIDABLE = {"override": {"LIBRARY_OVERRIDABLE"}}


def _changed(settings: Any, _: Context) -> None:
    if settings.rig_bones and not settings.rig:
        settings.rig_bones = ""
    settings.id_data.update_tag(refresh={"OBJECT"})


ANIMATED: dict[str, Any] = {"update": _changed, **OVERRIDABLE}
STILL: dict[str, Any] = {"options": set(), **ANIMATED}


@registered(
    rig=StringProperty(name="Rig", description="The text of its rig file", **STILL),
    rig_bones=StringProperty(description="The bones that the rig is for", **OVERRIDABLE),
    live=BoolProperty(name="Live", description="Show the sway", default=True, **STILL),
    influence=FloatProperty(
        name="Influence",
        description="Blends from the animation to the sway",
        default=1,
        min=0,
        max=1,
        subtype="FACTOR",
        **ANIMATED,
    ),
    wind=FloatProperty(
        name="Wind",
        description="Metres a second of wind for each unit of a wind field's strength",
        default=1,
        min=0,
        soft_max=2,
        **ANIMATED,
    ),
    start=IntProperty(
        name="Start",
        description="The sway starts at this frame, or earlier if the scene or the keys do",
        default=1,
        **STILL,
    ),
    pre_roll=FloatProperty(
        name="Pre-roll",
        description="Seconds that are played before the start, so that the chains have settled",
        min=0,
        max=60,
        **STILL,
    ),
    loop=BoolProperty(
        name="Loop",
        description="The sway repeats without a seam, from the first key to the last",
        **STILL,
    ),
)
class YureSettings(PropertyGroup):
    pass


def active_armature(context: Context) -> Object | None:
    """The active object, or the armature that deforms it."""
    active = context.view_layer.objects.active
    return active if not active or active.type == "ARMATURE" else active.find_armature()


def is_editable(armature: Object) -> bool:
    override = armature.override_library
    return not armature.library and not (override and override.is_system_override)
