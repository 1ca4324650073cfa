"""Draws the active armature's colliders and chains, with handles to drag the colliders by.

They are no objects, so they reach no render and no export.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Iterator, NamedTuple

import bpy
import gpu
from bpy.props import IntProperty, StringProperty
from bpy.types import Context, Event, GizmoGroup, Object, Operator
from bpy_extras.view3d_utils import region_2d_to_location_3d
from mathutils import Matrix, Vector

from . import editor, live, rig_file
from .bridge import YureError
from .classes import registered
from .settings import active_armature, is_editable
from .skeleton import Skeleton, meters_per_unit, model_axes
from .sway import Sway

COLLIDER_COLOUR, CHAIN_COLOUR, CHOSEN_COLOUR = (0.2, 0.8, 1), (1, 0.85, 0.2), (1, 0.5, 0.1)
FROM_Y_UP = Matrix(((1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0), (0, 0, 0, 1)))
# Each radius, and the points that it may lie around.
RADII = {"radius": ("from", "center"), "radius_to": ("to",)}

_drawing: list[Any] = []


def _shown_armature(context: Context) -> Object | None:
    armature = active_armature(context)
    is_shown = armature and armature.yure.rig and armature.mode != "EDIT"
    return armature if is_shown and context.space_data.overlay.show_overlays else None


@lru_cache(maxsize=1)
def _model(skeleton: Skeleton, rig: str, first: bytes) -> Sway:
    return Sway(skeleton, rig.encode(), first)


def _draw() -> None:
    context = bpy.context
    armature, options = _shown_armature(context), context.scene.yure
    if not armature or not (options.show_colliders or options.show_chains):
        return
    timeline = live.character_of(context.scene, armature).timeline
    first = timeline and timeline.first_known_moment
    if not (timeline and first and timeline.skeleton.fits(armature)):
        return
    try:
        sway = _model(timeline.skeleton, armature.yure.rig, first)
    except YureError:  # The panel says why.
        return
    meters = meters_per_unit(context.scene)
    moment = timeline.skeleton.moment(armature, meters)
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    layout = gpu.types.GPUVertFormat()
    layout.attr_add(id="pos", comp_type="F32", len=3, fetch_mode="FLOAT")
    gpu.state.blend_set("ALPHA")
    for of_colliders, is_on in (False, options.show_chains), (True, options.show_colliders):
        if is_on and (ends := sway.lines(moment, of_colliders)):
            count = len(ends) // 3
            points = gpu.types.GPUVertBuf(layout, count)
            points.attr_fill("pos", memoryview(ends).cast("B").cast("f", (count, 3)))
            shader.uniform_float(
                "color", (*(COLLIDER_COLOUR if of_colliders else CHAIN_COLOUR), 0.5)
            )
            with gpu.matrix.push_pop():
                gpu.matrix.scale_uniform(1 / meters)
                gpu.types.GPUBatch(type="LINES", buf=points).draw(shader)
    gpu.state.blend_set("NONE")


class Handle(NamedTuple):
    """A point of a collider, or a radius around it."""

    collider: int
    key: str
    space: Matrix  # From the collider's numbers to the world.
    point: Vector
    radius: float  # In the world. 0 for a point.


def _component(armature: Object, rig: rig_file.Item) -> Matrix:
    """Its space in the armature's, where it is no bone."""
    is_model = rig.get("component", "scene") == "scene"
    return FROM_Y_UP @ model_axes(armature) if is_model else FROM_Y_UP


def _handles(armature: Object) -> Iterator[Handle]:
    rig = rig_file.read(armature)
    chosen = editor.chosen_index(rig, "colliders")
    for index, collider in enumerate(editor.items_of(rig, "colliders")):
        if index != chosen and armature.mode == "POSE":  # They would be in the way of the bones.
            continue
        bone = armature.pose.bones.get(str(collider.get("bone", rig.get("component"))))
        space = armature.matrix_world @ (bone.matrix if bone else _component(armature, rig))
        keys = ("from", "to") if collider["shape"] == "capsule" else ("center",)
        points = {key: space @ Vector(collider.get(key, (0, 0, 0))) for key in keys}
        yield from (Handle(index, key, space, point, 0) for key, point in points.items())
        for key, centres in RADII.items() if index == chosen and "radius" in collider else ():
            radius = collider.get(key, collider["radius"]) * space.median_scale
            yield from (
                Handle(index, key, space, points[at], radius) for at in centres if at in points
            )


def _place(context: Context, handle: Handle) -> Vector:
    return handle.point + context.region_data.view_rotation @ Vector((handle.radius, 0, 0))


@registered(collider=IntProperty(options={"HIDDEN"}), key=StringProperty(options={"HIDDEN"}))
class DragCollider(Operator):
    """Drag to move or size the collider"""

    bl_idname, bl_label = "yure.drag_collider", "Collider"
    bl_options = {"UNDO", "BLOCKING", "INTERNAL"}

    def _under_mouse(self, context: Context, event: Event) -> Vector:
        mouse = event.mouse_region_x, event.mouse_region_y
        return region_2d_to_location_3d(
            context.region, context.region_data, mouse, self._handle.point
        )

    def invoke(self, context: Context, event: Event) -> set[str]:
        armature: Any = active_armature(context)
        editor.chosen["colliders"] = self.collider
        self._handle: Handle = next(
            each for each in _handles(armature) if each[:2] == (self.collider, self.key)
        )
        self._grip = _place(context, self._handle) - self._under_mouse(context, event)
        self._before = armature.yure.rig
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        armature: Any = active_armature(context)
        context.area.tag_redraw()
        if event.type in ("ESC", "RIGHTMOUSE"):
            armature.yure.rig = self._before
            return {"CANCELLED"}
        if event.type == "MOUSEMOVE":
            handle, place = self._handle, self._under_mouse(context, event) + self._grip
            with rig_file.editing(armature) as rig:
                rig["colliders"][handle.collider][handle.key] = (
                    (place - handle.point).length / handle.space.median_scale
                    if handle.key in RADII
                    else list(handle.space.inverted_safe() @ place)
                )
        is_done = event.type == "LEFTMOUSE" and event.value == "RELEASE"
        return {"FINISHED"} if is_done else {"RUNNING_MODAL"}


@registered()
class YURE_GGT_colliders(GizmoGroup):
    bl_label, bl_space_type, bl_region_type = "Yure Colliders", "VIEW_3D", "WINDOW"
    bl_options = {"3D", "PERSISTENT"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        armature = _shown_armature(context)
        return bool(armature and is_editable(armature) and context.scene.yure.show_colliders)

    def setup(self, context: Context) -> None:
        pass

    def draw_prepare(self, context: Context) -> None:
        armature = active_armature(context)
        handles = list(_handles(armature))
        chosen = editor.chosen_index(rig_file.read(armature), "colliders")
        while len(self.gizmos) < len(handles):
            gizmo = self.gizmos.new("GIZMO_GT_move_3d")
            gizmo.alpha, gizmo.color_highlight = 0.9, (1, 1, 1)
            gizmo.draw_options = {"FILL", "FILL_SELECT", "ALIGN_VIEW"}
        for index, gizmo in enumerate(self.gizmos):
            gizmo.hide = index >= len(handles)
        for gizmo, handle in zip(self.gizmos, handles):
            gizmo.matrix_basis = Matrix.Translation(_place(context, handle))
            is_chosen = handle.collider == chosen
            gizmo.color = CHOSEN_COLOUR if is_chosen else COLLIDER_COLOUR
            gizmo.scale_basis = 0.07 if is_chosen else 0.04
            drag = gizmo.target_set_operator(DragCollider.bl_idname)
            drag.collider, drag.key = handle.collider, handle.key


def register() -> None:
    _drawing.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW"))


def unregister() -> None:
    bpy.types.SpaceView3D.draw_handler_remove(_drawing.pop(), "WINDOW")
