"""Gathers a character's skin and motion, and has the library fit a rig to them."""

from __future__ import annotations

import json
from array import array

import bpy
from bpy.types import Depsgraph, Object, Scene

from . import animation, baked, rig_file
from .bridge import call, library
from .skeleton import Skeleton, address, meters_per_unit, zeros
from .stage import Stage, busy

INFLUENCES = 4
POSES = 100


class Skin:
    """All of a character's triangles, in its armature's space."""

    def __init__(self) -> None:
        self.positions, self.weights = array("f"), array("f")
        self.joints, self.indices = array("I"), array("I")

    def add(self, evaluated: Object, armature: Object, groups: dict[int, int], rigid: int) -> None:
        """`groups` has each vertex group's bone. A vertex in none follows the bone `rigid`."""
        mesh = evaluated.to_mesh()
        mesh.transform(armature.matrix_world.inverted_safe() @ evaluated.matrix_world)
        mesh.calc_loop_triangles()
        positions, corners = zeros(3 * len(mesh.vertices)), [0] * (3 * len(mesh.loop_triangles))
        mesh.vertices.foreach_get("co", positions)
        mesh.loop_triangles.foreach_get("vertices", corners)
        first = len(self.positions) // 3
        self.indices.extend(first + corner for corner in corners)
        self.positions.extend(positions)
        for vertex in mesh.vertices:
            held = [
                (each.weight, groups[each.group]) for each in vertex.groups if each.group in groups
            ]
            held = sorted(held, reverse=True) or [(float(rigid >= 0), max(rigid, 0))]
            for weight, bone in (held + [(0, 0)] * INFLUENCES)[:INFLUENCES]:
                self.weights.append(weight)
                self.joints.append(bone)
        evaluated.to_mesh_clear()


def _read_skin(depsgraph: Depsgraph, armature: Object, skeleton: Skeleton) -> Skin:
    skin = Skin()
    deforming = {
        name: at for name, at in skeleton.index.items() if armature.data.bones[name].use_deform
    }
    for each in depsgraph.scene.objects:
        if each.type != "MESH":
            continue
        evaluated = each.evaluated_get(depsgraph)
        if any(mod.type == "ARMATURE" and mod.object == armature for mod in each.modifiers):
            groups = {
                at: deforming[name]
                for at, name in enumerate(each.vertex_groups.keys())
                if name in deforming
            }
            skin.add(evaluated, armature, groups, -1)
        elif (
            each.parent == armature
            and each.parent_type == "BONE"
            and each.parent_bone in skeleton.index
        ):
            skin.add(evaluated, armature, {}, skeleton.index[each.parent_bone])
    return skin


def _skin_at_rest(armature: Object, skeleton: Skeleton) -> Skin:
    """With its modifiers, since half of a body may come from a mirror."""
    position = armature.data.pose_position
    with busy():
        armature.data.pose_position = "REST"
        try:
            return _read_skin(bpy.context.evaluated_depsgraph_get(), armature, skeleton)
        finally:
            armature.data.pose_position = position


def _moments(scene: Scene, armature: Object, skeleton: Skeleton) -> list[bytes]:
    """Spread over all of the character's actions, after the first frame of what it plays."""
    clips = [each for each in animation.clips_for(armature) if not baked.is_bake(each.action)]
    with Stage(scene, armature) as stage:
        first, _ = animation.key_range(armature) or (scene.frame_start, 0)
        moments = [stage.moment(skeleton, first)]
        for clip in clips[:POSES]:
            with animation.playing_alone(armature, clip):
                first, last = animation.key_range(armature) or (0, 0)
                frames = range(first, last + 1, 1 + (last - first) * len(clips) // POSES)
                moments += [stage.moment(skeleton, frame) for frame in frames]
    return moments


def fit(
    scene: Scene, armature: Object, skeleton: Skeleton, roots: list[int]
) -> tuple[rig_file.Item, str]:
    """The rig and a summary of it. With no roots the library finds what sways."""
    meters = meters_per_unit(scene)
    moments, skin = _moments(scene, armature, skeleton), _skin_at_rest(armature, skeleton)
    chosen = array("i", roots)
    _, (text, summary) = call(
        library.bridge_fit,
        *(skeleton.pointer, meters),
        *(
            address(skin.positions),
            address(skin.joints),
            address(skin.weights),
            len(skin.positions) // 3,
        ),
        *(address(skin.indices), len(skin.indices)),
        *(b"".join(moments), len(moments)),
        *(address(chosen), len(chosen)),
    )
    rig = json.loads(text)
    rig_file.rescale(rig, float(f"{1 / meters:.6g}"))
    return rig, summary
