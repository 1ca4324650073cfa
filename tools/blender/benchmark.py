"""Times Blender's change of frame with and without sway. Run it with tools/blender/bench.sh."""

from __future__ import annotations

import json
import math
import sys
import time

import bpy
from bpy.types import Object
from mathutils import Quaternion

STRANDS, BONES, FRAMES, RUNS = 24, 8, 300, 5


def add_character() -> Object:
    """A linked skirt of 192 bones around two legs that walk, with the default settings."""
    armature = bpy.data.objects.new("Walker", bpy.data.armatures.new("Walker"))
    bpy.context.scene.collection.objects.link(armature)
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    bones = armature.data.edit_bones

    def add(name: str, parent: str, head: tuple[float, ...], tail: tuple[float, ...]) -> None:
        bone = bones.new(name)
        bone.head, bone.tail, bone.parent = head, tail, bones.get(parent)

    def on_skirt(strand: int, depth: int) -> tuple[float, ...]:
        angle, radius = 2 * math.pi * strand / STRANDS, 0.2 + 0.015 * depth
        return radius * math.cos(angle), radius * math.sin(angle), 1 - 0.06 * depth

    add("hips", "", (0, 0, 1), (0, 0, 1.2))
    legs = {"left": 0.08, "right": -0.08}
    for name, x in legs.items():
        add(name, "hips", (x, 0, 1), (x, 0, 0.5))
    for strand in range(STRANDS):
        for depth in range(BONES):
            parent = f"{strand}_{depth - 1}" if depth else "hips"
            add(f"{strand}_{depth}", parent, on_skirt(strand, depth), on_skirt(strand, depth + 1))
    bpy.ops.object.mode_set(mode="OBJECT")

    for frame in range(FRAMES):
        swing = math.sin(2 * math.pi * frame / 30)
        for name, axis, angle in ("hips", 1, 0.2), ("left", 0, 0.45), ("right", 0, -0.45):
            bone = armature.pose.bones[name]
            bone.rotation_quaternion = Quaternion([i == axis for i in range(3)], angle * swing)
            bone.keyframe_insert("rotation_quaternion", frame=frame)
    roots = [f"{strand}_0" for strand in range(STRANDS)]
    capsule = {"shape": "capsule", "to": [0, 0.5, 0], "radius": 0.08}
    armature.yure.rig = json.dumps(
        {
            "chains": [{"roots": roots, "preset": "skirt", "gravity": [0, -9.8, 0]}],
            "colliders": [{"bone": name, **capsule} for name in legs],
            "links": [{"ring": roots}],
        }
    )
    return armature


def play() -> float:
    """Milliseconds of the processor for a frame."""
    start = time.process_time()
    for frame in range(FRAMES):
        bpy.context.scene.frame_set(frame)
    return 1000 * (time.process_time() - start) / FRAMES


def measure(armature: Object, case: str) -> None:
    rig, runs = armature.yure.rig, []
    for _ in range(RUNS):
        armature.yure.rig = ""
        alone = play()
        armature.yure.rig = rig
        runs.append((alone, play(), play()))
    alone, first, again = (min(times) for times in zip(*runs))
    print(
        f"Blender {bpy.app.version_string}, {case}: {alone:.2f} ms a frame alone. Sway adds "
        f"{first - alone:.2f} ms on the first play after an edit, and {again - alone:.2f} ms after."
    )


def main() -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.preferences.addon_install(filepath=sys.argv[-1])
    bpy.ops.preferences.addon_enable(module="yure")
    bpy.context.scene.render.fps, bpy.context.scene.frame_start = 30, 0
    armature = add_character()
    measure(armature, "no keys on the skirt")
    for bone in armature.pose.bones:
        bone.keyframe_insert("rotation_quaternion")
    measure(armature, "keys on every bone")


main()
