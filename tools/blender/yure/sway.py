"""A rig that runs on a skeleton. Moments go in and swings come out, both as opaque bytes."""

from __future__ import annotations

from array import array
from ctypes import create_string_buffer

from .bridge import call, library
from .skeleton import Skeleton, address, zeros

# The channels of a pose bone and their widths, in the order of bridge_apply.
CHANNELS = {
    "location": 3,
    "rotation_quaternion": 4,
    "rotation_euler": 3,
    "rotation_axis_angle": 4,
    "scale": 3,
}

# Each channel's values for all pose bones.
Channels = dict[str, "array[float]"]


class Sway:
    _pointer = None

    def __init__(self, skeleton: Skeleton, rig: bytes, first: bytes, name: str = "") -> None:
        self.skeleton = skeleton
        self._pointer, self.warnings = call(
            library.bridge_sway_create,
            skeleton.pointer,
            name.encode() or None,
            rig,
            len(rig),
            first,
        )
        self._swings = create_string_buffer(library.bridge_swings_size(self._pointer))
        self._moment = first
        self.bones: list[int] = []
        while (bone := library.bridge_sway_bone(self._pointer, len(self.bones))) >= 0:
            self.bones.append(bone)
        self.handles = [skeleton.bones[bone].handle for bone in self.bones]
        self.channels = {"location", "scale"}
        self.channels.update(skeleton.bones[bone].rotation_channel for bone in self.bones)

    def __del__(self) -> None:
        if library:
            library.bridge_sway_destroy(self._pointer)

    def step(self, moment: bytes, seconds: float) -> bytes:
        """Plays on to a moment. In no time it is a cut, which the chains do not feel."""
        call(library.bridge_step, self._pointer, self._moment, moment, seconds, self._swings)
        self._moment = moment
        return self._swings.raw

    def blend(self, start: bytes, end: bytes, share: float) -> bytes:
        library.bridge_blend(self._pointer, start, end, share, self._swings)
        return self._swings.raw

    def apply(self, swings: bytes, posed: Channels) -> Channels:
        """Given at least `channels`, returns those that the swings change."""
        swayed = {name: posed[name][:] for name in self.channels}
        addresses = [address(swayed[name]) if name in swayed else None for name in CHANNELS]
        changed = library.bridge_apply(self._pointer, swings, *addresses)
        return {name: swayed[name] for bit, name in enumerate(CHANNELS) if changed >> bit & 1}

    def notes(self) -> list[str]:
        """Why it may not look as meant."""
        notes = [self.skeleton.bones[bone].hindrance for bone in self.bones]
        notes = [note for note in notes if note][:1]
        stuck = library.bridge_stuck_bone(self._pointer)
        if stuck >= 0:
            name = self.skeleton.bones[stuck].name
            notes.append(f'"{name}" cannot stretch or bob: turn off Connected in Edit Mode.')
        return notes + self.warnings

    def lines(self, moment: bytes, of_colliders: bool) -> array[float]:
        """The ends of the lines that show it, in metres in the world. This restarts the sway."""
        ends = zeros(library.bridge_draw(self._pointer, moment, of_colliders, None, 0))
        library.bridge_draw(self._pointer, moment, of_colliders, address(ends), len(ends))
        return ends
