"""A small dancer, and ways to see where her bones are."""

import csv
import io
import json
import math
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import bpy
from mathutils import Quaternion, Vector

TOP = Path(__file__).resolve().parents[2]
ASSETS = TOP.parent / "shared/assets"
MM = 0.001
LAST = 24
FRAMES = range(LAST + 1)
TAIL = [f"tail_{i}" for i in range(4)]
RIG = {
    "chains": [{"name": "tail", "roots": ["tail_0"], "preset": "hair", "gravity": [0, -9.8, 0]}],
}


def install(archive):
    bpy.ops.preferences.addon_install(filepath=str(Path(archive).resolve()))
    bpy.ops.preferences.addon_enable(module="yure")


def empty_scene(fps=24):
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True, load_ui=False)
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end, scene.render.fps = 0, LAST, fps
    scene.frame_set(0)
    return scene


def activate(each):
    bpy.context.view_layer.objects.active = each
    each.select_set(True)
    return each


def add_object(name, data=None):
    added = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(added)
    return added


def add_armature(bones, name="Dancer"):
    """Each bone is a name, a parent, a head and a tail. Rolls differ, as they do in real rigs."""
    armature = activate(add_object(name, bpy.data.armatures.new(name)))
    bpy.ops.object.mode_set(mode="EDIT")
    for index, (name, parent, head, tail) in enumerate(bones):
        bone = armature.data.edit_bones.new(name)
        bone.head, bone.tail, bone.roll = head, tail, index * 0.7
        bone.parent = armature.data.edit_bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    return armature


def strand(names, parent, start, step):
    start, step = Vector(start), Vector(step)
    parents = [parent, *names]
    return [
        (name, parents[i], start + i * step, start + (i + 1) * step) for i, name in enumerate(names)
    ]


def dance(armature, size=1, frames=LAST, reach=1, bone="hips"):
    """One lap of swinging hips, with a key in every frame."""
    hips = armature.pose.bones[bone]
    for frame in range(frames + 1):
        phase = 2 * math.pi * frame / frames
        hips.location = (
            Vector((0.15 * math.sin(phase), 0.03 * math.sin(2 * phase), 0)) * size * reach
        )
        hips.rotation_quaternion = Quaternion((0.3, 1, 0.2), 0.5 * reach * math.sin(phase))
        hips.keyframe_insert("location", frame=frame)
        hips.keyframe_insert("rotation_quaternion", frame=frame)
    return armature.animation_data.action


def dancer(size=1, rig=RIG, frames=LAST):
    bones = [("hips", "", (0, 0, 1), (0, 0, 1.6)), ("leg", "hips", (0.1, 0, 1), (0.1, 0, 0))]
    bones += strand(TAIL, "hips", (0, 0.15, 1), (0, 0.05, -0.12))
    armature = add_armature(
        [(*bone[:2], Vector(bone[2]) * size, Vector(bone[3]) * size) for bone in bones]
    )
    dance(armature, size, frames)
    if rig:
        armature.yure.rig = json.dumps(rig)
    return armature


def add_skin(armature):
    """A triangle on each bone, so that exporters keep the armature."""
    bones = armature.data.bones
    points = [
        at for bone in bones for at in (bone.head_local, bone.tail_local, bone.head_local * 1.01)
    ]
    skin = add_object("Skin", bpy.data.meshes.new("Skin"))
    skin.data.from_pydata(points, [], [(i, i + 1, i + 2) for i in range(0, len(points), 3)])
    for i, bone in enumerate(bones):
        skin.vertex_groups.new(name=bone.name).add(range(3 * i, 3 * i + 3), 1, "REPLACE")
    skin.parent = skin.modifiers.new("Armature", "ARMATURE").object = armature
    return skin


def key_chain(armature):
    """As an import or an animator does."""
    for name in TAIL:
        bone = armature.pose.bones[name]
        for frame, angle in (0, 0), (LAST / 2, 0.2), (LAST, 0):
            bone.rotation_quaternion = Quaternion((1, 0, 0), angle)
            bone.keyframe_insert("rotation_quaternion", frame=frame)


def curves(action):
    if hasattr(action, "fcurves"):
        return list(action.fcurves)
    bags = [bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags]
    return [curve for bag in bags for curve in bag.fcurves]


def keys(action):
    return {
        (curve.data_path, curve.array_index): [key.co[:] for key in curve.keyframe_points]
        for curve in curves(action)
    }


def select(armature, *names):
    for bone in armature.pose.bones:
        (bone if hasattr(bone, "select") else bone.bone).select = bone.name in names


def heads(armature, names=TAIL, depsgraph=None):
    posed = armature.evaluated_get(depsgraph or bpy.context.evaluated_depsgraph_get())
    return [posed.matrix_world @ posed.pose.bones[name].head for name in names]


def play(armature, frames=FRAMES, names=TAIL):
    found = {}
    for frame in frames:
        bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)
        found[frame] = heads(armature, names)
    assert not character(armature).problem, character(armature).problem
    return found


def play_afresh(armature, frames=FRAMES, names=TAIL):
    """With nothing remembered."""
    sys.modules["yure"].live._start_over()
    return play(armature, frames, names)


def play_without_sway(armature, frames=FRAMES, names=TAIL):
    armature.yure.live = False
    found = play(armature, frames, names)
    armature.yure.live = True
    return found


def apart(one, other):
    """The greatest distance, over the frames of the first."""
    return max((a - b).length for frame in one for a, b in zip(one[frame], other[frame]))


def character(armature):
    return sys.modules["yure"].live.character_of(bpy.context.scene, armature)


def messages(armature):
    """What the panel shows."""
    return " ".join([character(armature).problem, *character(armature).notes]).strip()


def yure(*arguments):
    command = [TOP / "build/release/yure", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def simulate(names, *arguments):
    """In Blender's axes."""
    found = {}
    for row in csv.DictReader(io.StringIO(yure("simulate", *arguments))):
        place = Vector((float(row["x"]), -float(row["z"]), float(row["y"])))
        found.setdefault(int(row["frame"]), {})[row["bone"]] = place
    return {frame: [bones[name] for name in names] for frame, bones in found.items()}


def import_gltf(path):
    # Debian 12's importer fails on its own numpy, unless it can leave the normals alone.
    bpy.ops.import_scene.gltf(filepath=str(path), bone_heuristic="BLENDER", import_shading="FLAT")
    return activate(next(each for each in bpy.context.selected_objects if each.type == "ARMATURE"))


class Case(unittest.TestCase):
    def setUp(self):
        self.scene = empty_scene()
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        # Blender prints a handler's exception, and goes on.
        self.addCleanup(setattr, sys, "excepthook", sys.excepthook)
        raised = []
        sys.excepthook = lambda *error: (raised.append(error[1]), sys.__excepthook__(*error))
        self.addCleanup(self.assertEqual, raised, [])

    def assert_alike(self, one, other, within=0.1 * MM):
        self.assertLessEqual(apart(one, other), within)

    def assert_unlike(self, one, other):
        self.assertGreater(apart(one, other), 5 * MM)

    def reopen(self):
        path = str(self.folder / "saved.blend")
        bpy.ops.wm.save_as_mainfile(filepath=path)
        bpy.ops.wm.open_mainfile(filepath=path, load_ui=False)
        self.scene = bpy.context.scene
        return bpy.data.objects["Dancer"]
