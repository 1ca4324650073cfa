"""Tells a baked action from the artist's, and leads back from it to live sway."""

from __future__ import annotations

import json
from typing import Any

from bpy.types import Action, Object

from . import animation
from .animation import Clip

# An action's properties: the channels that it keys as they were before, and the clip that it is of.
HELD, SOURCE, SOURCE_SLOT = "yure_held", "yure_source", "yure_source_slot"

Pose = dict[str, list[float]]


def is_bake(action: Action) -> bool:
    return HELD in action


def label(action: Action, held: Pose) -> None:
    action[HELD] = json.dumps(held)


def link_source(action: Action, source: Clip) -> None:
    if source.action:
        action[SOURCE] = source.action
        action[SOURCE_SLOT] = source.slot.identifier if source.slot else ""


def bakes_playing(armature: Object) -> list[Action]:
    return [clip.action for clip in animation.playing(armature) if is_bake(clip.action)]


def held_pose(armature: Object) -> Pose | None:
    """None unless a bake is playing."""
    bakes = bakes_playing(armature)
    held = {path: value for action in bakes for path, value in json.loads(action[HELD]).items()}
    return held if bakes else None


def restore_pose(armature: Object, held: Pose) -> None:
    """Blender leaves a channel where its last curve put it, and the sway would start from there."""
    for path in held.keys() - animation.keyed_paths(armature):
        bone = armature.pose.bones.get(animation.bone_of_path(path))
        if bone:
            setattr(bone, path.rpartition(".")[2], held[path])


def _source(action: Action) -> Clip:
    source = action.get(SOURCE)
    has_slot = source and animation.HAS_SLOTS
    slot = (
        source.slots.get(action[SOURCE_SLOT]) or next(iter(source.slots), None)
        if has_slot
        else None
    )
    return Clip(source, slot)


def _lift(data: Any, source: Clip) -> None:
    """Makes the action that a bake pushed down the active one again."""
    for track in reversed(data.nla_tracks):
        if [strip.action for strip in track.strips] == [source.action] and not track.mute:
            source.assign(data)
            strip = track.strips[0]
            data.action_blend_type, data.action_extrapolation = (
                strip.blend_type,
                strip.extrapolation,
            )
            data.action_influence = strip.influence if strip.use_animated_influence else 1
            data.nla_tracks.remove(track)
            return


def go_live(armature: Object) -> None:
    """Stops playing bakes, and keeps them."""
    data, held = armature.animation_data, held_pose(armature)
    if held is None:
        return
    if data.action and is_bake(data.action):
        _source(data.action).assign(data)
    strips = [each for each in animation.strips(armature) if each.action and is_bake(each.action)]
    for track in data.nla_tracks:
        for strip in (each for each in track.strips if each in strips):
            (strip if len(track.strips) > 1 else track).mute = True
    for action in [strip.action for strip in strips]:
        if SOURCE in action and not data.action:
            _lift(data, _source(action))
    restore_pose(armature, held)
