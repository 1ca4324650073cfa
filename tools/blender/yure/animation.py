"""Actions and the NLA, alike with slots (Blender 4.4 and later) and without."""

from __future__ import annotations

import math
import re
from contextlib import contextmanager
from typing import Any, Iterator, NamedTuple

import bpy
from bpy.types import ID, Action, FCurve, NlaStrip, Object

HAS_SLOTS = bpy.app.version >= (4, 4)

BONE_PATH = re.compile(r'pose\.bones\["((?:[^"\\]|\\.)*)"\](.*)')
CHANNEL = re.compile(r"\.(location|rotation_(quaternion|euler|axis_angle)|scale)$")


def bone_of_path(path: str, channels_only: bool = False) -> str:
    """The name of the bone that a data path leads to, or nothing."""
    found = BONE_PATH.match(path)
    if not found or (channels_only and not CHANNEL.match(found[2])):
        return ""
    return str(bpy.utils.unescape_identifier(found[1]))


class Clip(NamedTuple):
    """The part of an action that moves one object."""

    action: Action
    slot: Any = None

    @staticmethod
    def of(player: Any) -> Clip:
        """What animation data or a strip plays."""
        return Clip(player.action, player.action_slot if HAS_SLOTS else None)

    @staticmethod
    def new(name: str, owner: Object) -> Clip:
        action = bpy.data.actions.new(name)
        return Clip(action, action.slots.new("OBJECT", owner.name) if HAS_SLOTS else None)

    def copy(self, name: str) -> Clip:
        action = self.action.copy()
        action.name = name
        return Clip(action, action.slots[self.slot.identifier] if self.slot else None)

    def assign(self, player: Any) -> None:
        player.action = self.action
        if HAS_SLOTS and self.action:
            player.action_slot = self.slot

    def curves(self) -> list[FCurve]:
        if not self.action or not HAS_SLOTS:
            return list(self.action.fcurves) if self.action else []
        strips = [strip for layer in self.action.layers for strip in layer.strips if self.slot]
        bags = [strip.channelbag(self.slot) for strip in strips]
        return [curve for bag in bags if bag for curve in bag.fcurves]

    def bag(self) -> Any:
        """What has its `fcurves` and `groups`, for changing them."""
        if not HAS_SLOTS:
            return self.action
        layers = self.action.layers
        strips = (layers[0] if layers else layers.new("Layer")).strips
        strip = strips[0] if strips else strips.new(type="KEYFRAME")
        return strip.channelbag(self.slot, ensure=True)


def strips(owner: ID) -> list[NlaStrip]:
    """The NLA strips that play."""
    data = owner.animation_data
    tracks = data.nla_tracks if data and data.use_nla else []
    heard = [each for each in tracks if each.is_solo] or [each for each in tracks if not each.mute]
    return [strip for track in heard for strip in track.strips if not strip.mute]


def playing(owner: ID) -> list[Clip]:
    if not getattr(owner, "animation_data", None):
        return []
    players = [owner.animation_data] + strips(owner)
    for player in players:
        players.extend(getattr(player, "strips", ()))
    return [Clip.of(player) for player in players if player.action]


def keyed_paths(owner: ID) -> set[str]:
    return {curve.data_path for clip in playing(owner) for curve in clip.curves()}


def key_range(armature: Object) -> tuple[int, int] | None:
    """The whole frames that cover its action and its strips."""
    spans = [(strip.frame_start, strip.frame_end) for strip in strips(armature)]
    if armature.animation_data and Clip.of(armature.animation_data).curves():
        spans.append(armature.animation_data.action.frame_range)
    if not spans:
        return None
    rounding = 1e-3
    first, last = min(span[0] for span in spans), max(span[1] for span in spans)
    return math.floor(first + rounding), math.ceil(last - rounding)


def clips_for(armature: Object) -> list[Clip]:
    """Every clip in the file that was made for bones like this armature's."""
    found = []
    for action in bpy.data.actions:
        slots = list(action.slots) if HAS_SLOTS else [None]
        slots.sort(key=lambda slot: bool(slot) and armature not in slot.users())
        for slot in slots:
            bones = {bone_of_path(curve.data_path) for curve in Clip(action, slot).curves()} - {""}
            if 2 * sum(bone in armature.pose.bones for bone in bones) > len(bones):
                found.append(Clip(action, slot))
                break
    return found


@contextmanager
def playing_alone(armature: Object, clip: Clip) -> Iterator[None]:
    data = armature.animation_data or armature.animation_data_create()
    before = Clip.of(data), data.use_nla
    clip.assign(data)
    data.use_nla = False
    try:
        yield
    finally:
        before[0].assign(data)
        data.use_nla = before[1]
