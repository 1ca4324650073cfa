"""Plays a character at any frame, without changing the frame that the artist or a render is on."""

from __future__ import annotations

from contextlib import ExitStack, contextmanager
from typing import Iterator

import bpy
from bpy.types import ID, DriverTarget, Object, Scene

from . import animation
from .skeleton import Skeleton, meters_per_unit
from .wind import air_around, winds_in

_depth = 0


def is_busy() -> bool:
    """Whether the add-on itself is making Blender evaluate, which its handlers must ignore."""
    return _depth > 0


@contextmanager
def busy() -> Iterator[None]:
    global _depth
    _depth += 1
    try:
        yield
    finally:
        _depth -= 1


class Stage(ExitStack):
    """A passing scene with the armature and the winds alone, so that no skin is evaluated."""

    def __init__(self, scene: Scene, armature: Object) -> None:
        super().__init__()
        self._armature, self._winds = armature, winds_in(scene)
        self._meters = meters_per_unit(scene)
        self.enter_context(busy())
        mesh = bpy.data.meshes.new("Yure")
        self.callback(bpy.data.meshes.remove, mesh)
        # A hidden armature is evaluated only for the sake of something that it deforms.
        probe = bpy.data.objects.new("Yure", mesh)
        self.callback(bpy.data.objects.remove, probe)
        deform = probe.modifiers.new("Yure", "ARMATURE")
        deform.object, deform.use_bone_envelopes = armature, True
        self._scene = bpy.data.scenes.new("Yure")
        self.callback(bpy.data.scenes.remove, self._scene)
        for name in "fps", "fps_base", "frame_map_old", "frame_map_new":
            setattr(self._scene.render, name, getattr(scene.render, name))
        for each in probe, *self._winds:
            self._scene.collection.objects.link(each)

    def pose(self, frame: int) -> Object:
        """The armature, evaluated without sway."""
        self._scene.frame_set(frame)
        return self._armature.evaluated_get(self._scene.view_layers[0].depsgraph)

    def moment(self, skeleton: Skeleton, frame: int) -> bytes:
        posed = self.pose(frame)
        winds = [wind.evaluated_get(self._scene.view_layers[0].depsgraph) for wind in self._winds]
        return skeleton.moment(posed, self._meters, air_around(posed, winds) * posed.yure.wind)


def _driver_targets(each: ID) -> Iterator[DriverTarget]:
    data = getattr(each, "animation_data", None)
    for curve in data.drivers if data else ():
        for variable in curve.driver.variables:
            yield from variable.targets


def _inputs(each: ID) -> Iterator[ID | None]:
    yield from (clip.action for clip in animation.playing(each))
    yield from (target.id for target in _driver_targets(each))
    if isinstance(each, Object):
        yield from (each.parent, each.data)
        for owner in each, *(each.pose.bones if each.pose else ()):
            for constraint in owner.constraints:
                for name in "target", "pole_target", "space_object", "action":
                    yield getattr(constraint, name, None)
                yield from (part.target for part in getattr(constraint, "targets", ()))


def sources(objects: list[Object]) -> list[ID]:
    """These objects, and all that moves them."""
    found = dict.fromkeys(objects)
    queue = list(found)
    for each in queue:
        for source in _inputs(each):
            if source and source not in found and not isinstance(source, Scene):
                found[source] = None
                queue.append(source)
    return queue


def hindrances(found: list[ID]) -> Iterator[str]:
    """The sources that a stage cannot play."""
    for each in found:
        body = getattr(each, "rigid_body", None)
        if body and body.type == "ACTIVE" and not body.kinematic:
            yield (
                f'"{each.name}" moves this character by a simulation, which the sway cannot '
                "replay. Bake its motion to keys first."
            )
        if any(
            target.data_path.startswith("frame_")
            for target in _driver_targets(each)
            if isinstance(target.id, Scene)
        ):
            yield (
                f'A driver of "{each.name}" reads the scene\'s frame, which the sway cannot '
                'replay. Write "frame" in its expression instead.'
            )
