"""What is known about one swaying armature in one scene, and when that goes out of date."""

from __future__ import annotations

import re
import time
from typing import Any

from bpy.types import Object, Scene

from . import animation, baked, rig_file, show
from .bridge import YureError
from .posing import Posing
from .skeleton import Skeleton, meters_per_unit
from .stage import hindrances, sources
from .sway import Sway
from .timeline import Timeline, frame_time
from .wind import air_around, winds_in


def _frame(scene: Scene) -> float:
    return float(scene.frame_current + scene.frame_subframe)


def _timing(scene: Scene, armature: Object) -> tuple[Any, ...]:
    """Settings whose change Blender does not report as an edit of the armature's motion."""
    render, settings = scene.render, armature.yure
    of_scene = frame_time(scene), render.frame_map_old, render.frame_map_new, meters_per_unit(scene)
    of_range = scene.frame_start, scene.frame_end if settings.loop else 0
    return *of_scene, *of_range, settings.start, settings.pre_roll, settings.loop


def plain(message: str) -> str:
    """The rig is in no file that the artist could open, so its line numbers would mislead."""
    return re.sub(r"^(line )?\d+: ", "", message)


class Character:
    def __init__(self, armature: Object) -> None:
        self.timeline: Timeline | None = None
        self.skeleton: Skeleton | None = None
        self.edited_at: float | None = None  # Since the timeline was made.
        self.is_shown = False
        self.problem = ""
        self.posing: Posing | None = None
        self.sources = {armature.as_pointer()}
        self.winds: list[int] = []
        self.held = baked.held_pose(armature)
        self._last_moment: bytes | None = None
        self._timing: tuple[Any, ...] = ()
        self._notes: list[str] = []
        self._sway: Sway | None = None
        self._keyed: set[int] = set()  # Pose bones.
        self._frame: float | None = None

    @property
    def notes(self) -> list[str]:
        return [plain(each) for each in self._notes + (self._sway.notes() if self._sway else [])]

    def note_edit(self, armature: Object) -> None:
        self.edited_at = time.monotonic()
        before, self.held = self.held, baked.held_pose(armature)
        if before is not None and self.held is None:
            baked.restore_pose(armature, before)

    def _renew(self, scene: Scene, armature: Object) -> Timeline:
        self.timeline = self._sway = None
        winds = winds_in(scene)
        found = sources([armature, *winds])
        self.sources = {each.as_pointer() for each in found}
        self.winds = [each.as_pointer() for each in winds]
        self._notes = list(hindrances(found))
        self._timing, self.edited_at = _timing(scene, armature), None
        before, self.skeleton = self.skeleton, Skeleton(armature)
        rig_file.follow_skeleton(armature, self.skeleton)
        if not before or before.bones != self.skeleton.bones:
            self.posing = None
        keyed = {animation.bone_of_path(each, True) for each in animation.keyed_paths(armature)}
        self._keyed = {at for at, name in enumerate(armature.pose.bones.keys()) if name in keyed}
        self.timeline = Timeline(scene, armature, self.skeleton)
        return self.timeline

    def current(self, scene: Scene, armature: Object, may_lag: bool = False) -> Timeline:
        """With `may_lag` it is content with the timeline from before the latest edits."""
        timeline = self.timeline
        if not timeline or not timeline.skeleton.fits(armature):
            return self._renew(scene, armature)
        is_old = self.edited_at is not None and not may_lag
        return (
            self._renew(scene, armature)
            if is_old or self._timing != _timing(scene, armature)
            else timeline
        )

    def is_behind(self, scene: Scene, armature: Object) -> bool:
        """Whether anything has changed since it was last asked for its swings."""
        is_same = self._frame == _frame(scene) and self._timing == _timing(scene, armature)
        return self.edited_at is not None or not is_same

    def has_keyed_chains(self) -> bool:
        return bool(self._sway and not self._keyed.isdisjoint(self._sway.handles))

    def take_frame(self, scene: Scene, armature: Object, posed: Object) -> None:
        """Keeps the frame that the viewport has just played, which saves evaluating it again."""
        timeline, sway = self.timeline, self._sway
        if timeline and sway and timeline.is_next(_frame(scene)) and self.edited_at is None:
            is_whole = self.is_shown and armature.visible_get() and timeline.skeleton.fits(armature)
            if is_whole and not show.has_old_sway(armature, posed, sway.channels):
                timeline.add(self._moment(scene, timeline, posed))

    def _moment(self, scene: Scene, timeline: Timeline, posed: Object) -> bytes:
        air = air_around(posed, winds_in(scene) if self.winds else []) * posed.yure.wind
        return timeline.skeleton.moment(posed, meters_per_unit(scene), air)

    def is_live(self, armature: Object) -> bool:
        is_posed = armature.mode != "EDIT" and armature.data.pose_position == "POSE"
        return bool(armature.yure.live and self.held is None and is_posed)

    def swings(self, scene: Scene, armature: Object, may_lag: bool) -> tuple[Sway, bytes] | None:
        """For the scene's frame. None if there is nothing to show."""
        was, self.problem, self._frame = self.problem, "", _frame(scene)
        if armature.mode == "EDIT":
            return None
        try:
            timeline = self.current(scene, armature, may_lag)
            if not self.is_live(armature):
                timeline.first_moment(scene, armature)  # The panels and the viewport need no more.
                return None
            sway, swings = timeline.at(scene, armature, self._frame)
        except YureError as error:
            self.problem = plain(str(error))
            if self.problem != was:  # A render from the command line has no panel.
                print(f"Yure: {armature.name}: {self.problem}")
            return None
        if self._sway and sway is not self._sway and sway.bones != self._sway.bones:
            self.posing = None
        self._sway = sway
        return sway, self.posing.over(swings) if self.posing else swings

    def stop_posing(self) -> None:
        self.posing = self._last_moment = None

    def feel_pose(self, scene: Scene, armature: Object, posed: Object) -> None:
        """Takes the armature as the artist has just moved it."""
        timeline = self.timeline
        if not (timeline and self.is_shown and self.is_live(armature)):
            return
        if not timeline.skeleton.fits(armature):
            return
        moment = self._moment(scene, timeline, posed)
        before = self._last_moment or timeline.known_moment(scene.frame_current) or moment
        self._last_moment = moment
        if moment == before:
            return
        if not self.posing:
            first = timeline.first_moment(scene, armature)
            self.posing = Posing(Sway(timeline.skeleton, armature.yure.rig.encode(), first), before)
        self.posing.move(moment)
