"""Properties for the panels, made from the library's table, as `Scene.yure`.

They store nothing. Each reads and writes the chosen item of the active armature's rig.
"""

from __future__ import annotations

from typing import Any, Sequence

import bpy
from bpy import props
from bpy.types import Object, PropertyGroup

from . import live, rig_file
from .classes import registered
from .fields import FIELDS, Field
from .rig_file import Item
from .settings import active_armature
from .skeleton import meters_per_unit

PARTS = "rig", "chains", "colliders", "links", "forces", "syncs"
# The first settings of a chain take a curve along it.
CURVED = FIELDS["chains"][:6]
BLENDER_UNITS = {"m": "LENGTH", "m/s": "VELOCITY", "m/s2": "ACCELERATION"}
SUFFIXES = {"s": " (s)", "deg": " (°)", "deg/s": " (°/s)", "Hz": " (Hz)"}

chosen = dict.fromkeys(PARTS, 0)
# Blender does not keep the strings of a menu that is made on demand.
_menus: dict[str, list[tuple[str, str, str]]] = {}


def items_of(rig: Item, part: str) -> list[Item]:
    return [rig] if part == "rig" else list(rig.get(part, []))


def chosen_index(rig: Item, part: str) -> int:
    return max(0, min(chosen[part], len(items_of(rig, part)) - 1))


def chosen_item(rig: Item, part: str) -> Item:
    return (items_of(rig, part) or [{}])[chosen_index(rig, part)]


def _rig() -> Item:
    armature = active_armature(bpy.context)
    return rig_file.read(armature) if armature else {}


def identifier(field: Field) -> str:
    return field.name.replace(".", "_")


def title(word: str) -> str:
    return word.replace(".", " ").replace("_", " ").title()


def numbers(armature: Object | None, part: str, field: Field) -> list[float]:
    """In the rig's units and axes."""
    skeleton = armature and live.character_of(bpy.context.scene, armature).skeleton
    if not (armature and skeleton):
        return field.initial
    rig = rig_file.read(armature)
    values = rig_file.values(skeleton, armature.yure.rig, part, chosen_index(rig, part))
    is_untapered = field.name == "radius_to" and field.name not in chosen_item(rig, part)
    return values.get("radius" if is_untapered else field.name, field.initial)


def _put(part: str, key: str, value: Any) -> None:
    """None removes the key."""
    armature = active_armature(bpy.context)
    if not (armature and items_of(_rig(), part) and armature.yure.rig):
        return
    with rig_file.editing(armature) as rig:
        item, group = chosen_item(rig, part), key.rpartition(".")[0]
        if group and not isinstance(item.get(group), dict):
            is_switch = any(each.name == f"{group}.enabled" for each in FIELDS[part])
            item[group] = {"enabled": bool(item.get(group))} if is_switch else {}
        owner, last = rig_file.holder(item, key)
        owner[last] = value
        if value is None:
            del owner[last]


def _scene_units(field: Field) -> float:
    """Blender's units in one of the rig's."""
    per_meter = _rig().get("units_per_meter", 1) * meters_per_unit(bpy.context.scene)
    return 1 / float(per_meter) if field.is_length else 1


def _has_y_up(part: str, field: Field) -> bool:
    """Whether it is a vector along the world's or the character's axes, rather than a bone's."""
    item = chosen_item(_rig(), part)
    if field.name in ("move_scale", "scale") or len(field.initial) != 3:
        return False
    if part == "colliders":
        return field.name != "half_extents" and not item.get("bone")
    return bool(field.is_length) and not (part == "forces" and item.get("space") == "bone")


def _float_property(part: str, field: Field, common: dict[str, Any]) -> Any:
    def get(_: Any) -> Any:
        factor = _scene_units(field)
        shown = [each * factor for each in numbers(active_armature(bpy.context), part, field)]
        if _has_y_up(part, field):
            shown = [shown[0], 0 - shown[2], shown[1]]
        return shown if len(shown) > 1 else shown[0] if shown[0] >= 0 else shown[0] / factor

    def set_(_: Any, value: Any) -> None:
        factor = _scene_units(field)
        if len(field.initial) == 1:
            return _put(part, field.name, value / factor if value > 0 else value)
        value = [value[0], value[2], 0 - value[1]] if _has_y_up(part, field) else value
        _put(part, field.name, [each / factor for each in value])

    common.update(get=get, set=set_, min=field.min, max=field.max, precision=3)
    common.update(
        unit=BLENDER_UNITS.get(field.unit, "NONE"), step=1 if field.unit != "deg" else 100
    )
    if len(field.initial) == 1:
        is_share = (field.min, field.max) == (0, 1)
        return props.FloatProperty(
            default=field.initial[0], subtype="FACTOR" if is_share else "NONE", **common
        )
    size = len(field.initial)
    return props.FloatVectorProperty(size=size, default=field.initial, subtype="XYZ", **common)


def _property(part: str, field: Field) -> Any:
    def whole(_: Any) -> int:
        return int(numbers(active_armature(bpy.context), part, field)[0])

    def put(_: Any, value: Any) -> None:
        _put(part, field.name, field.choices[value] if field.choices else value)

    name = title(field.name) + SUFFIXES.get(field.unit, "")
    common: dict[str, Any] = {"name": name, "description": field.help.rstrip("."), "options": set()}
    initial = int(field.initial[0])
    if field.type == "float":
        return _float_property(part, field, common)
    if field.type == "bone":
        return props.StringProperty(
            get=lambda _: str(chosen_item(_rig(), part).get(field.name, "")),
            set=lambda _, bone: _put(part, field.name, bone or None),
            **common,
        )
    if field.type == "bool":
        return props.BoolProperty(
            get=lambda _: bool(whole(_)), set=put, default=bool(initial), **common
        )
    if field.type == "choice":
        menu = [(each, title(each), "") for each in field.choices]
        return props.EnumProperty(items=menu, get=whole, set=put, default=initial, **common)
    limit = 2**31 - 1
    bounds = {"min": max(int(field.min), -limit), "max": min(int(field.max), limit)}
    return props.IntProperty(get=whole, set=put, default=initial, **bounds, **common)


def _tip_property(field: Field) -> Any:
    """The last key of a setting's curve."""

    def keys() -> list[Any]:
        curve = chosen_item(_rig(), "chains").get("curves", {}).get(field.name)
        return list(curve or [[0, 1], [1, 1]])

    def get(_: Any) -> float:
        last = keys()[-1]
        return float(last["value"] if isinstance(last, dict) else last[1])

    def set_(_: Any, value: float) -> None:
        *others, last = keys()
        last = {**last, "value": value} if isinstance(last, dict) else [last[0], value]
        _put("chains", f"curves.{field.name}", [*others, last])

    about = "A factor on this setting at the chain's tip"
    return props.FloatProperty(
        name=title(field.name),
        description=about,
        get=get,
        set=set_,
        default=1,
        min=0,
        options=set(),
    )


def label(part: str, item: Item) -> str:
    if part == "links":
        kind = next((key for key in ("ring", "patterns") if key in item), "bones")
        ends: Sequence[Any] = item[kind] if isinstance(item.get(kind), list) else [item.get(kind)]
        return f"{title(kind)}: {', '.join(map(str, ends[:2]))}"
    words = (item.get(key) for key in ("preset", "kind", "shape", "bone"))
    return (part != "syncs" and rig_file.name_of(item)) or " ".join(map(str, filter(None, words)))


def _chooser(part: str) -> Any:
    def menu(_: Any, __: Any) -> list[tuple[str, str, str]]:
        labels = (label(part, item) for item in items_of(_rig(), part))
        _menus[part] = [(str(at), text or title(part), "") for at, text in enumerate(labels)]
        return _menus[part]

    return props.EnumProperty(
        name=title(part),
        description="The one to edit",
        items=menu,
        get=lambda _: chosen_index(_rig(), part),
        set=lambda _, index: chosen.update({part: index}),
        options=set(),
    )


def _group(part: str) -> Any:
    properties = {identifier(field): _property(part, field) for field in FIELDS[part]}
    if part == "chains":
        properties.update({f"{each.name}_at_tip": _tip_property(each) for each in CURVED})
    group = type(f"Yure{title(part)}Editor", (PropertyGroup,), {})
    return props.PointerProperty(type=registered(chosen=_chooser(part), **properties)(group))


@registered(
    show_colliders=props.BoolProperty(
        name="Colliders", description="Draw the colliders", default=True
    ),
    show_chains=props.BoolProperty(
        name="Chains", description="Draw the chains' thickness and links"
    ),
    **{part: _group(part) for part in PARTS},
)
class YureEditor(PropertyGroup):
    pass
