"""Turns the timeline's swings into keys, in a new action."""

from __future__ import annotations

import math
from array import array
from typing import Any, Sequence

import bpy
from bpy.types import Action, Object, Scene
from mathutils import Euler

from . import animation, baked
from .animation import Clip
from .bridge import YureError
from .show import read_channels
from .skeleton import Skeleton
from .stage import Stage
from .sway import CHANNELS
from .timeline import Timeline

# By a bone's name and one of its channels: the values in each frame.
Tracks = dict[tuple[str, str], list[Sequence[float]]]


def _make_continuous(values: list[Sequence[float]], channel: str, mode: str) -> None:
    """Chooses each rotation's form so that Blender takes the short way between keys."""
    for i in range(1, len(values)):
        before, value = values[i - 1], values[i]
        if channel == "rotation_euler":
            values[i] = Euler(value, mode).to_quaternion().to_euler(mode, Euler(before, mode))
        elif channel == "rotation_quaternion" and sum(a * b for a, b in zip(before, value)) < 0:
            values[i] = [-number for number in value]
        elif channel == "rotation_axis_angle" and sum(before[n] * value[n] for n in (1, 2, 3)) < 0:
            values[i] = [-number for number in value]


def _record(scene: Scene, armature: Object, skeleton: Skeleton, frames: range) -> Tracks:
    """Every swaying bone's rotation, and the locations and scales that the sway changes."""
    timeline = Timeline(scene, armature, skeleton)
    sway, _ = timeline.at(scene, armature, frames[-1])
    results = [timeline.at(scene, armature, frame)[1] for frame in frames]
    with Stage(scene, armature) as stage:
        posed = [read_channels(stage.pose(frame), sway.channels) for frame in frames]
    swayed = [{**own, **sway.apply(swings, own)} for own, swings in zip(posed, results)]
    tracks: Tracks = {}
    for bone in (skeleton.bones[index] for index in sway.bones):
        for channel in bone.rotation_channel, "location", "scale":
            part = slice(CHANNELS[channel] * bone.handle, CHANNELS[channel] * (bone.handle + 1))
            values: list[Sequence[float]] = [each[channel][part] for each in swayed]
            if channel == bone.rotation_channel or values != [
                each[channel][part] for each in posed
            ]:
                _make_continuous(values, channel, bone.rotation_mode)
                tracks[armature.pose.bones[bone.handle].name, channel] = values
    return tracks


def _write_keys(armature: Object, clip: Clip, tracks: Tracks, frames: range) -> baked.Pose:
    """Returns the channels as they were."""
    bag, held = clip.bag(), {}
    modes = bpy.types.Keyframe.bl_rna.properties["interpolation"].enum_items
    linear = [modes["LINEAR"].value] * len(frames)
    points = array("f", (number for frame in frames for number in (frame, 0)))
    for (name, channel), values in tracks.items():
        bone = armature.pose.bones[name]
        path = bone.path_from_id(channel)
        held[path] = list(getattr(bone, channel))
        for index in range(CHANNELS[channel]):
            if copied := bag.fcurves.find(path, index=index):
                bag.fcurves.remove(copied)
            curve = bag.fcurves.new(path, index=index)
            curve.group = bag.groups.get(name) or bag.groups.new(name)
            points[1::2] = array("f", (value[index] for value in values))
            curve.keyframe_points.add(len(frames))
            curve.keyframe_points.foreach_set("co", points)
            curve.keyframe_points.foreach_set("interpolation", linear)
            if armature.yure.loop:
                curve.modifiers.new("CYCLES")
            curve.update()
    return held


def _frames(scene: Scene, armature: Object, whole_scene: bool) -> range:
    first, last = animation.key_range(armature) or (scene.frame_start, scene.frame_end)
    if whole_scene and not armature.yure.loop:
        first, last = min(first, scene.frame_start), max(last, scene.frame_end)
    return range(first, last + 1)


def _bake(scene: Scene, armature: Object, skeleton: Skeleton, frames: range, as_copy: bool) -> Clip:
    tracks = _record(scene, armature, skeleton, frames)
    source = Clip.of(armature.animation_data or armature.animation_data_create())
    name = f"{(source.action or armature).name} Sway"
    clip = source.copy(name) if as_copy and source.curves() else Clip.new(name, armature)
    baked.label(clip.action, _write_keys(armature, clip, tracks, frames))
    # Blender drops an action that nothing plays when the file is closed.
    for action in clip.action, source.action:
        if action and not action.library:
            action.use_fake_user = True
    return clip


def _add_strip(data: Any, clip: Clip, frames: range) -> Any:
    """On a new top track, playing the clip's frames at their own times."""
    track = data.nla_tracks.new(prev=data.nla_tracks[-1] if data.nla_tracks else None)
    track.name = clip.action.name
    strip = track.strips.new(clip.action.name, frames[0], clip.action)
    clip.assign(strip)
    strip.use_sync_length = False
    strip.action_frame_start = strip.action_frame_end = frames[0]
    strip.action_frame_start, strip.action_frame_end = frames[0], frames[-1]
    return strip


def _push_down(data: Any, frames: range) -> None:
    strip = _add_strip(data, Clip.of(data), frames)
    strip.blend_type, strip.extrapolation = data.action_blend_type, data.action_extrapolation
    if data.action_influence < 1:
        strip.influence = data.action_influence
        strip.use_animated_influence = True
    data.action = None


def _is_layered(data: Any) -> bool:
    """Without a track to lie over, the active action's blending has no effect."""
    return bool(data.use_nla) and any(track.strips and not track.mute for track in data.nla_tracks)


def _check(armature: Object, to_track: bool) -> None:
    data = armature.animation_data
    if not data:
        return
    if data.use_tweak_mode:
        raise YureError("An NLA strip is being edited. Leave tweak mode, and bake again.")
    for track in data.nla_tracks:
        if track.is_solo:
            raise YureError(f'The NLA track "{track.name}" is solo, which would hide the bake.')
    if to_track and not data.use_nla:
        raise YureError("The NLA is off for this armature. Turn it on, or bake to an action.")
    is_blended = data.action_blend_type != "REPLACE" or data.action_influence < 1
    if is_blended and not to_track and _is_layered(data):
        raise YureError("The active action is blended, and so would the bake be. Use an NLA track.")


def bake_playing(scene: Scene, armature: Object, to_track: bool, whole_scene: bool) -> Action:
    """Bakes what the armature plays, and plays the bake."""
    _check(armature, to_track)
    baked.go_live(armature)
    frames = _frames(scene, armature, whole_scene)
    clip = _bake(scene, armature, Skeleton(armature), frames, as_copy=not to_track)
    data = armature.animation_data
    source = Clip.of(data)
    if not to_track:
        baked.link_source(clip.action, source)
        clip.assign(data)
        return clip.action
    if not _is_layered(data):
        data.action_blend_type, data.action_influence = "REPLACE", 1
    # The active action lies over every track.
    if {each.data_path for each in source.curves()} & {each.data_path for each in clip.curves()}:
        baked.link_source(clip.action, source)
        _push_down(
            data, range(min(frames[0], scene.frame_start), max(frames[-1], scene.frame_end) + 1)
        )
    strip = _add_strip(data, clip, frames)
    if armature.yure.loop:
        strip.repeat = max(1, math.ceil((scene.frame_end - frames[0]) / max(len(frames) - 1, 1)))
    return clip.action


def bake_all(scene: Scene, armature: Object) -> list[Action]:
    """Bakes each action alone, over its own frames. Exporters find the bakes on muted tracks."""
    _check(armature, to_track=False)
    baked.go_live(armature)
    sources = [each for each in animation.clips_for(armature) if not baked.is_bake(each.action)]
    if not sources:
        raise YureError(f'No action in this file moves the bones of "{armature.name}".')
    skeleton, bakes = Skeleton(armature), []
    for source in sources:
        with animation.playing_alone(armature, source):
            frames = _frames(scene, armature, whole_scene=False)
            clip = _bake(scene, armature, skeleton, frames, as_copy=True)
        baked.link_source(clip.action, source)
        _add_strip(armature.animation_data, clip, frames)
        armature.animation_data.nla_tracks[-1].mute = True
        bakes.append(clip.action)
    return bakes
