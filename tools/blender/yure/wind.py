"""Blender's wind fields, as one velocity of the air around a character."""

from __future__ import annotations

import math

from bpy.types import Object, Scene
from mathutils import Vector


def winds_in(scene: Scene) -> list[Object]:
    fields = [each for each in scene.objects if each.field and each.field.type == "WIND"]
    return [each for each in fields if not (each.hide_viewport or each.hide_render)]


def _fade(distance: float, least: float, most: float | None, power: float) -> float:
    if most is not None and distance > most:
        return 0
    return math.pow(1 + max(distance - least, 0), -power)


def velocity(wind: Object, point: Vector) -> Vector:
    """In metres a second: the field's strength along its Z axis, with its falloff."""
    field = wind.field
    direction = wind.matrix_world.col[2].xyz.normalized()
    offset = point - wind.matrix_world.translation
    ahead = offset.dot(direction)
    if field.z_direction == ("POSITIVE" if ahead < 0 else "NEGATIVE"):
        return Vector()
    is_round = field.falloff_type == "SPHERE"
    share = _fade(
        offset.length if is_round and field.shape != "PLANE" else abs(ahead),
        field.distance_min * field.use_min_distance,
        field.distance_max if field.use_max_distance else None,
        field.falloff_power,
    )
    if not is_round:
        aside = (offset - ahead * direction).length
        share *= _fade(
            aside if field.falloff_type == "TUBE" else math.degrees(math.atan2(aside, ahead)),
            field.radial_min * field.use_radial_min,
            field.radial_max if field.use_radial_max else None,
            field.radial_falloff,
        )
    return direction * field.strength * share


def air_around(posed: Object, winds: list[Object]) -> Vector:
    """Both are evaluated objects. The air is taken at the middle of the bones."""
    if not winds:
        return Vector()
    heads = [0.0] * (3 * len(posed.pose.bones))
    posed.pose.bones.foreach_get("head", heads)
    middle = Vector([sum(heads[axis::3]) for axis in range(3)]) / len(posed.pose.bones)
    return sum((velocity(wind, posed.matrix_world @ middle) for wind in winds), Vector())
