"""An armature as Yure sees it: the bones that a game would have, and what moves each."""

from __future__ import annotations

import json
from array import array
from ctypes import create_string_buffer
from dataclasses import dataclass
from typing import Any, Iterable, Iterator

from bpy.types import Bone, Constraint, Object, PoseBone, Scene
from mathutils import Matrix, Quaternion

from .animation import bone_of_path
from .bridge import YureError, call, library


def zeros(count: int) -> array[float]:
    return array("f", bytes(4 * count))


def address(numbers: array[Any]) -> int:
    return numbers.buffer_info()[0]


def model_axes(armature: Object) -> Matrix:
    """The upright model's in the armature's, both with Y up."""
    world, turn = array("f", _columns(armature.matrix_world)), array("f", [0] * 4)
    library.bridge_model_axes(address(world), address(turn))
    return Quaternion((turn[3], *turn[:3])).to_matrix().to_4x4()


def meters_per_unit(scene: Scene) -> float:
    units = scene.unit_settings
    return 1.0 if units.system == "NONE" else float(units.scale_length)


def _columns(matrix: Matrix) -> list[float]:
    return [number for column in matrix.col for number in column]


@dataclass
class SkeletonBone:
    name: str
    parent: int
    rest: list[float]
    length: float
    pose_bone: int
    # The pose bone that takes the sway: its own, or a control that it follows. The rest is of that.
    handle: int
    rotation_mode: str
    connected: bool
    inherits_rotation: bool
    local_location: bool
    hindrance: str

    @property
    def rotation_channel(self) -> str:
        is_euler = len(self.rotation_mode) == 3
        return "rotation_" + ("euler" if is_euler else self.rotation_mode.lower())


def _acts(constraint: Constraint) -> bool:
    if constraint.type == "COPY_ROTATION" and not (
        constraint.use_x or constraint.use_y or constraint.use_z
    ):
        return False  # Rigify leaves these on a tentacle whose automation is off.
    return bool(not constraint.mute and constraint.influence > 0)


def _constraints(bone: PoseBone) -> list[Constraint]:
    return [each for each in bone.constraints if _acts(each)]


def _lie_together(one: Bone, other: Bone) -> bool:
    apart = one.matrix_local.inverted() @ other.matrix_local
    return bool(apart.translation.length < one.length / 1000 and apart.to_quaternion().angle < 1e-3)


def _find_handle(armature: Object, bone: PoseBone) -> PoseBone:
    """A constrained bone gives way to a bone in its place that it copies, or is named for."""
    bones = armature.pose.bones
    control, seen = bone, set()
    while (constraints := _constraints(control)) and control.name not in seen:
        seen.add(control.name)
        last = constraints[-1]
        if last.type == "COPY_TRANSFORMS" and last.target == armature:
            control = bones.get(last.subtarget, control)
    if _constraints(control) and bone.name.startswith("DEF-"):
        control = bones.get(bone.name[4:], control)
    return control if _lie_together(bone.bone, control.bone) else bone


def _hindrance(handle: PoseBone, driven: set[str]) -> str:
    for constraint in _constraints(handle):
        return (
            f'"{handle.name}" has the constraint "{constraint.name}", which overrides its sway. '
            "Turn that off, or sway the bones that it follows."
        )
    return f'"{handle.name}" has a driver, which overrides its sway.' * (handle.name in driven)


def _parent(bone: Bone, members: dict[str, int]) -> int:
    """Rigify hangs a deforming bone from a mechanism, which stands for a deforming bone."""
    for above in bone.parent_recursive:
        for name in above.name, above.name.replace("ORG-", "DEF-", 1):
            if name in members and name != bone.name:
                return members[name]
    return -1


def read_bones(armature: Object) -> list[SkeletonBone]:
    pose_bones = {bone.name: index for index, bone in enumerate(armature.pose.bones)}
    is_rigify = "rig_id" in armature.data
    kept = [bone for bone in armature.pose.bones if bone.bone.use_deform or not is_rigify]
    members = {bone.name: index for index, bone in enumerate(kept)}
    drivers = armature.animation_data.drivers if armature.animation_data else []
    driven = {bone_of_path(each.data_path, channels_only=True) for each in drivers if not each.mute}
    bones = []
    for bone in kept:
        handle = _find_handle(armature, bone)
        parent = bone.parent
        bones.append(
            SkeletonBone(
                name=bone.name,
                parent=_parent(bone.bone, members)
                if is_rigify or not parent
                else members[parent.name],
                rest=_columns(bone.bone.matrix_local),
                length=bone.bone.length,
                pose_bone=pose_bones[bone.name],
                handle=pose_bones[handle.name],
                rotation_mode=handle.rotation_mode,
                connected=handle.bone.use_connect,
                inherits_rotation=handle.bone.use_inherit_rotation,
                local_location=handle.bone.use_local_location,
                hindrance=_hindrance(handle, driven),
            )
        )
    return bones


class Skeleton:
    pointer = None

    def __init__(self, armature: Object) -> None:
        self.bones = read_bones(armature)
        if not self.bones:
            raise YureError(f'"{armature.name}" has no bones.')
        self.index = {bone.name: index for index, bone in enumerate(self.bones)}
        described = json.dumps({"bones": [vars(bone) for bone in self.bones]})
        self.pointer, _ = call(library.bridge_skeleton_create, described.encode())
        self._matrices = zeros(16 * len(armature.pose.bones))
        self._moment = create_string_buffer(library.bridge_moment_size(self.pointer))

    def __del__(self) -> None:
        if library:
            library.bridge_skeleton_destroy(self.pointer)

    def ancestors(self, bone: int) -> Iterator[int]:
        while (bone := self.bones[bone].parent) >= 0:
            yield bone

    def fits(self, armature: Object) -> bool:
        """Whether the library may read and write arrays of this armature's size."""
        return 16 * len(armature.pose.bones) == len(self._matrices)

    def moment(self, posed: Object, meters: float, wind: Iterable[float] = (0, 0, 0)) -> bytes:
        """What an evaluated armature is doing. `meters` is the length of the scene's unit."""
        posed.pose.bones.foreach_get("matrix", self._matrices)
        world = array("f", _columns(Matrix.Scale(meters, 4) @ posed.matrix_world))
        air = array("f", wind)
        arrays = address(self._matrices), address(world), address(air)
        library.bridge_moment_fill(self.pointer, *arrays, posed.yure.influence, self._moment)
        return self._moment.raw
