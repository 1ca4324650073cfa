"""A character's sway as a function of the frame alone. The preview and the bake both read it."""

from __future__ import annotations

import math

from bpy.types import Object, Scene

from . import animation
from .bridge import YureError
from .skeleton import Skeleton
from .stage import Stage
from .sway import Sway

# Ten minutes at 60 fps. A frame keeps 40 bytes for each bone, and 40 more if it sways.
MAX_FRAMES = 36000
# Setting a stage makes Blender rebuild its graphs, so the animation is read in runs of frames.
READ_AHEAD = 100
# As in `yure bake --loop`: the lead-in to the lap that is kept, and the fade at its start.
SETTLING_SECONDS = 5
FADE_SECONDS = 1


def frame_time(scene: Scene) -> float:
    return float(scene.render.fps_base / scene.render.fps)


class Timeline:
    """Outlives a change to the rig, but none to the animation. It holds none of Blender's data."""

    def __init__(self, scene: Scene, armature: Object, skeleton: Skeleton) -> None:
        settings = armature.yure
        self.skeleton = skeleton
        self._seconds = frame_time(scene)
        first, last = animation.key_range(armature) or (scene.frame_start, scene.frame_end)
        self._lap = max(last - first, 1) if settings.loop else 0
        if not self._lap:
            first = min(first, settings.start, scene.frame_start)
            first -= round(settings.pre_roll / self._seconds)
        self._first = first
        self._moments: list[bytes] = []
        self._swings: list[bytes] = []
        self._rig = ""
        self._sway: Sway | None = None

    def _read(self, scene: Scene, armature: Object, index: int) -> None:
        if index >= MAX_FRAMES:
            raise YureError(
                f"Frame {self._first + index} is over {MAX_FRAMES} frames after the sway starts, "
                f"at {self._first}. Move Start and the scene's start closer, or shorten the action."
            )
        if index < len(self._moments):
            return
        end = index + 1 if self._lap else min(index + READ_AHEAD, MAX_FRAMES)
        with Stage(scene, armature) as stage:
            for frame in range(self._first + len(self._moments), self._first + end):
                self._moments.append(stage.moment(self.skeleton, frame))

    def is_next(self, frame: float) -> bool:
        return not self._lap and frame - self._first == len(self._moments) < MAX_FRAMES

    def add(self, moment: bytes) -> None:
        """The next frame's, from a caller that has it without a stage."""
        self._moments.append(moment)

    def first_moment(self, scene: Scene, armature: Object) -> bytes:
        self._read(scene, armature, 0)
        return self._moments[0]

    @property
    def first_known_moment(self) -> bytes | None:
        return self.known_moment(self._first)

    def known_moment(self, frame: int) -> bytes | None:
        index = frame - self._first
        return self._moments[index] if 0 <= index < len(self._moments) else None

    def sway(self, scene: Scene, armature: Object) -> Sway:
        rig = armature.yure.rig
        if not self._sway or rig != self._rig:
            self._sway = Sway(self.skeleton, rig.encode(), self.first_moment(scene, armature))
            self._rig, self._swings = rig, []
        return self._sway

    def _play_lap(self, sway: Sway) -> list[bytes]:
        return [sway.step(each, self._seconds * (i > 0)) for i, each in enumerate(self._moments)]

    def _close_loop(self, sway: Sway) -> list[bytes]:
        """Starts as the next lap does, and fades into the kept one. So its end leads into its start
        as one lap led into the next, in speed as well as in pose."""
        for _ in range(math.ceil(SETTLING_SECONDS / (self._lap * self._seconds))):
            self._play_lap(sway)
        kept, following = self._play_lap(sway), self._play_lap(sway)
        following[0] = kept.pop()
        fade = min(self._lap, math.ceil(FADE_SECONDS / self._seconds))
        for i in range(fade):
            kept[i] = sway.blend(following[i], kept[i], (i / fade) ** 2 * (3 - 2 * i / fade))
        return kept

    def _swings_at(self, scene: Scene, armature: Object, sway: Sway, index: int) -> bytes:
        self._read(scene, armature, self._lap or index)
        if self._lap:
            self._swings = self._swings or self._close_loop(sway)
            return self._swings[index % self._lap]
        for i in range(len(self._swings), index + 1):
            self._swings.append(sway.step(self._moments[i], self._seconds * (i > 0)))
        return self._swings[index]

    def at(self, scene: Scene, armature: Object, frame: float) -> tuple[Sway, bytes]:
        """Between frames it blends, as the bake's keys do. Before the start it holds."""
        index, share = divmod(frame - self._first if self._lap else max(frame - self._first, 0), 1)
        self._read(scene, armature, self._lap or int(index))
        sway = self.sway(scene, armature)
        swings = self._swings_at(scene, armature, sway, int(index))
        if share:
            later = self._swings_at(scene, armature, sway, int(index) + 1)
            swings = sway.blend(swings, later, share)
        return sway, swings
