"""The sway is that of `yure simulate`, on armatures as riggers make them."""

import itertools
import json
import math
import sys
import unittest

import bpy
import support as s
from mathutils import Matrix, Vector


def dancer_on_its_back(rig):
    dancer = s.dancer(size=100, rig=rig)
    dancer.data.transform(Matrix.Rotation(-math.pi / 2, 4, "X"))
    dancer.rotation_euler.x, dancer.scale = math.pi / 2, (0.01,) * 3
    return dancer


def ends_of(collider):
    keys = ["center"] if collider["shape"] == "sphere" else ["from", "to"]
    return [collider.get(key, (0, 0, 0)) for key in keys]


class AgainstTheTool(s.Case):
    def check(self, dancer, *options, component="Dancer"):
        s.add_skin(dancer)
        model, rig = self.folder / "dancer.glb", self.folder / "dancer.json"
        bpy.ops.yure.export_rig(filepath=str(rig))
        swayed = s.play(dancer)
        dancer.yure.live = False
        self.assert_unlike(swayed, s.play(dancer))
        bpy.ops.export_scene.gltf(filepath=str(model))
        options += ("--fps", self.scene.render.fps, "--max-substeps", 16)
        options += ("--component", component) if component else ()
        self.assert_alike(swayed, s.simulate(s.TAIL, model, "--rig", rig, *options))

    def test_with_a_collider_on_a_rolled_bone(self):
        dancer = s.dancer()
        to_leg = dancer.data.bones["leg"].matrix_local.inverted()
        start, end = (list(to_leg @ Vector((0.1, y, 0.65))) for y in (0, 0.6))
        capsule = {"bone": "leg", "shape": "capsule", "from": start, "to": end, "radius": 0.05}
        free = s.play(dancer)
        dancer.yure.rig = json.dumps({**s.RIG, "colliders": [capsule]})
        self.assert_unlike(s.play(dancer), free)
        self.check(dancer)

    def test_at_60_fps_with_keyed_chains(self):
        self.scene.render.fps = 60
        dancer = s.dancer()
        s.key_chain(dancer)
        self.check(dancer)

    def test_in_wind(self):
        dancer = s.dancer()
        bpy.ops.object.effector_add(type="WIND", rotation=(math.pi / 2, 0, 0))
        bpy.context.object.field.strength = 3
        self.check(s.activate(dancer), "--wind", "0,0,3")

    def test_in_centimetres_on_its_back_as_from_mixamo(self):
        self.check(dancer_on_its_back(s.RIG))

    def test_with_jiggle(self):
        chain = {"roots": ["tail_0"], "preset": "jiggle"}
        dancer = s.dancer(rig={"chains": [chain]})
        dancer.data.bones["tail_2"].use_local_location = False
        self.check(dancer)

    def test_moved_by_a_bone(self):
        self.check(s.dancer(rig={**s.RIG, "component": "hips"}), component=None)


class Armatures(s.Case):
    def test_a_collider_on_no_bone_is_in_the_upright_models_space(self):
        floor = {"shape": "plane", "center": [0, 0.7, 0], "normal": [0, 1, 0]}
        rig = {**s.RIG, "colliders": [floor]}
        free, held = s.play(s.dancer()), s.play(s.dancer(rig=rig))
        self.assert_unlike(held, free)
        self.assert_alike(s.play(dancer_on_its_back(rig)), held)

    def test_a_floor_is_fitted_in_that_space(self):
        dancer = dancer_on_its_back(None)
        bpy.ops.object.mode_set(mode="EDIT")
        dancer.data.edit_bones[s.TAIL[-1]].tail = (0, 5, -30)  # It reaches the floor.
        bpy.ops.object.mode_set(mode="OBJECT")
        s.add_skin(dancer)
        bpy.ops.yure.set_up()
        self.assertEqual(json.loads(dancer.yure.rig)["colliders"][-1]["normal"], [0, 1, 0])
        viewport = sys.modules["yure.viewport"]
        floor = list(viewport._handles(dancer))[-1]
        self.assertAlmostEqual(floor.space.col[1].normalized().z, 1, places=5)

    def test_a_rig_from_godot_gets_the_bones_own_names(self):
        dancer, path = s.dancer(rig=None), self.folder / "godot.json"
        dancer.data.bones["tail_0"].name = "rig:tail_0"
        path.write_text(json.dumps({"chains": [{"roots": ["rig_tail_0"]}]}))
        bpy.ops.yure.import_rig(filepath=str(path))
        self.assertEqual(json.loads(dancer.yure.rig)["chains"][0]["roots"], ["rig:tail_0"])

    def test_every_rotation_mode_and_a_hinge_sway_alike(self):
        dancer = s.dancer()
        played = s.play(dancer)
        for mode in ["AXIS_ANGLE", *map("".join, itertools.permutations("XYZ"))]:
            for name in s.TAIL:
                dancer.pose.bones[name].rotation_mode = mode
            self.assert_alike(s.play(dancer, [9, 20]), played, 0.01 * s.MM)
        dancer.data.bones["tail_1"].use_inherit_rotation = False
        dancer.animation_data.action = None
        for frame in s.FRAMES:
            dancer.pose.bones["hips"].matrix_basis = Matrix.Translation(
                (0.2 * math.sin(frame / 4), 0, 0)
            )
            dancer.pose.bones["hips"].keyframe_insert("location", frame=frame)
        hinged = s.play(dancer)
        dancer.data.bones["tail_1"].use_inherit_rotation = True
        self.assert_alike(s.play(dancer), hinged, 0.01 * s.MM)

    def test_any_frame_rate_gives_the_same_sway(self):
        def seconds(fps):
            s.empty_scene(fps)
            found = s.play(s.dancer(frames=2 * fps), range(0, 2 * fps + 1, fps // 6))
            return dict(enumerate(found.values()))

        reference = seconds(60)
        for fps in 24, 30, 144:
            self.assert_alike(seconds(fps), reference, within=0.015 * 0.39)  # Of the tail's length.

    def test_no_time_is_lost_at_a_slow_rate(self):
        def walk(fps):
            s.empty_scene(fps)
            dancer = s.dancer(rig={**s.RIG, "teleport_distance": 0})
            dancer.animation_data_clear()
            bpy.ops.object.effector_add(type="WIND", rotation=(0, 1.5, 0))
            return {0: s.play(dancer, [fps])[fps]}

        self.assert_alike(walk(1), walk(60))

    def test_any_unit_scale_gives_the_same_sway(self):
        def in_metres(unit):
            s.empty_scene().unit_settings.scale_length = unit
            dancer = s.dancer(size=1 / unit, rig=None)
            bpy.ops.object.effector_add(type="WIND", rotation=(0, 1.5, 0))
            s.select(s.activate(dancer), "tail_0")
            bpy.ops.yure.add_selected()
            return {at: [each * unit for each in found] for at, found in s.play(dancer).items()}

        reference = in_metres(1)
        for unit in 0.01, 0.3048, 10:
            self.assert_alike(in_metres(unit), reference)

    def test_a_mirrored_character_sways_as_a_mirror_image(self):
        dancer = s.dancer()
        played = s.play(dancer)
        for scale in Vector((-1, 1, 1)), Vector((1, -1, 1)):
            dancer.scale = scale
            image = {frame: [head * scale for head in heads] for frame, heads in played.items()}
            self.assert_alike(s.play(dancer), image)

    def test_bones_may_be_scaled_to_nothing_for_a_while(self):
        dancer = s.dancer()
        still = s.play_without_sway(dancer, [s.LAST])
        for each in dancer, dancer.pose.bones["hips"], dancer.pose.bones["tail_1"]:
            for frame, size in (3, 1), (4, 0), (6, 0), (7, 1):
                each.scale = size, size, size
                each.keyframe_insert("scale", frame=frame)
            self.assertTrue(5 * s.MM < s.apart(still, s.play(dancer)) < 0.4)
            for curve in s.curves(dancer.animation_data.action):
                curve.mute = curve.data_path.endswith("scale")

    def test_the_nla_plays_as_the_action_does(self):
        dancer = s.dancer()
        played, data = s.play(dancer), dancer.animation_data
        data.nla_tracks.new().strips.new("Dance", 0, data.action)
        data.action = None
        self.assert_alike(s.play(dancer), played, 0.01 * s.MM)

    def test_what_overrides_the_sway_is_named(self):
        dancer = s.dancer()
        bone = dancer.pose.bones["tail_1"]
        constraint = bone.constraints.new("COPY_ROTATION")
        s.play(dancer, [1])
        self.assertIn('"tail_1" has the constraint "Copy Rotation"', s.messages(dancer))
        bone.constraints.remove(constraint)
        bone.driver_add("rotation_quaternion", 1)
        s.play(dancer, [2])
        self.assertIn('"tail_1" has a driver', s.messages(dancer))

    def test_motion_that_cannot_be_replayed_is_named(self):
        dancer = s.dancer()
        bpy.ops.mesh.primitive_cube_add()
        bpy.ops.rigidbody.object_add()
        dancer.parent = bpy.context.object
        s.play(dancer, [1])
        self.assertIn('"Cube" moves this character by a simulation', s.messages(dancer))
        target = dancer.driver_add("location", 0).driver.variables.new().targets[0]
        target.id_type, target.id, target.data_path = "SCENE", self.scene, "frame_current"
        s.play(dancer, [2])
        self.assertIn('A driver of "Dancer" reads the scene', s.messages(dancer))

    def test_the_hips_may_be_moved_by_a_constraint(self):
        dancer, leader = s.dancer(), s.dancer()
        played = s.play(dancer)
        dancer.animation_data_clear()
        follow = dancer.pose.bones["hips"].constraints.new("COPY_TRANSFORMS")
        follow.target, follow.subtarget = leader, "hips"
        self.assert_alike(s.play(dancer), played, 0.01 * s.MM)

    def test_a_connected_bone_that_cannot_jiggle_is_named(self):
        dancer = s.dancer(rig={"chains": [{"roots": ["tail_0"], "preset": "jiggle"}]})
        bpy.ops.object.mode_set(mode="EDIT")
        dancer.data.edit_bones["tail_1"].use_connect = True
        bpy.ops.object.mode_set(mode="OBJECT")
        s.dance(dancer, frames=6)
        s.play(dancer)
        self.assertIn('"tail_1" cannot stretch', s.messages(dancer))

    def test_rigify_sways_through_its_controls(self):
        bpy.ops.preferences.addon_enable(module="rigify")
        hair = [f"hair_{i}" for i in range(4)]
        bones = [("hips", "", (0, 0, 1), (0, 0, 1.6))]
        bones += s.strand(s.TAIL, "hips", (0, 0.15, 1), (0, 0.05, -0.12))
        bones += s.strand(hair, "hips", (0, 0.1, 1.6), (0, 0.03, -0.1))
        meta = s.add_armature(bones, "metarig")
        bpy.ops.object.mode_set(mode="EDIT")
        for name in s.TAIL[1:] + hair[1:]:
            meta.data.edit_bones[name].use_connect = True
        bpy.ops.object.mode_set(mode="OBJECT")
        kinds = {
            "hips": "basic.super_copy",
            "tail_0": "limbs.simple_tentacle",
            "hair_0": "basic.copy_chain",
        }
        for name, kind in kinds.items():
            meta.pose.bones[name].rigify_type = kind
        meta.pose.bones["tail_0"].rigify_parameters.copy_rotation_axes = [False] * 3
        if hasattr(meta.data, "collections"):
            meta.data.collections.new("Controls").rigify_ui_row = 1
        s.dance(meta)
        bpy.ops.pose.rigify_generate()
        rig = s.activate(bpy.context.object)
        s.dance(rig)
        s.select(rig, "tail_0", "hair_0")
        bpy.ops.yure.add_selected()
        self.assertEqual(s.messages(rig), "")
        meta.yure.rig = rig.yure.rig.replace("DEF-", "")
        names = s.TAIL + hair
        swayed = s.play(rig, names=[f"DEF-{name}" for name in names])
        self.assert_alike(swayed, s.play(meta, names=names))
        self.assert_unlike(swayed, s.play_without_sway(meta, names=names))


class Linked(s.Case):
    def link(self):
        dancer = s.dancer()
        self.played = s.play(dancer)
        collection = bpy.data.collections.new("Character")
        collection.objects.link(dancer)
        self.scene.collection.children.link(collection)
        path = str(self.folder / "character.blend")
        bpy.ops.wm.save_as_mainfile(filepath=path)
        self.scene = s.empty_scene()
        with bpy.data.libraries.load(path, link=True) as (_, linked):
            linked.collections = ["Character"]
        return linked.collections[0]

    def test_a_linked_character_sways_and_asks_for_an_override(self):
        collection = self.link()
        self.scene.collection.children.link(collection)
        dancer = s.activate(bpy.data.objects["Dancer"])
        self.assert_alike(s.play(dancer), self.played, within=0)
        self.assertRaisesRegex(RuntimeError, "library override", bpy.ops.yure.bake)

    def test_an_override_keeps_its_tuning_and_bakes(self):
        collection = self.link().override_hierarchy_create(self.scene, bpy.context.view_layer)
        dancer = s.activate(collection.objects[0])
        dancer.override_library.is_system_override = False
        self.scene.yure.chains.damping = 0.6
        tuned = s.play(dancer)
        self.assert_unlike(tuned, self.played)
        self.reopen()
        self.assert_alike(s.play(bpy.context.object), tuned, within=0)
        bpy.ops.yure.bake()
        self.reopen()
        bpy.context.object.yure.live = False
        self.assert_alike(s.play(bpy.context.object), tuned)


@unittest.skipUnless(s.ASSETS.is_dir(), "there is no ../shared/assets")
class RealModels(s.Case):
    def test_one_click_on_the_mannequin_finds_what_the_tool_does(self):
        model, fitted = s.ASSETS / "gltf/mannequin-skirt.glb", self.folder / "fitted.json"
        s.yure("rig", model, "-o", fitted)
        mannequin = s.import_gltf(model)
        bpy.ops.yure.set_up()
        own, tools = json.loads(mannequin.yure.rig), json.loads(fitted.read_text())
        roots = [sorted(sorted(chain["roots"]) for chain in rig["chains"]) for rig in (own, tools)]
        self.assertEqual(*roots)
        # Her thighs are 10 to 11 cm thick, which only the skin can tell.
        for bone in "thigh_l", "thigh_r":
            radius = max(each["radius"] for each in own["colliders"] if each.get("bone") == bone)
            self.assertAlmostEqual(radius, 0.11, delta=0.015)
        self.assertEqual(len(own["colliders"]), len(tools["colliders"]))
        by_name = {each["name"]: each for each in tools["colliders"]}
        for each in own["colliders"]:
            other = by_name[each["name"]]
            self.assertAlmostEqual(each["radius"], other["radius"], delta=0.005, msg=each["name"])
            for end in ends_of(each):
                apart = min(math.dist(end, theirs) for theirs in ends_of(other))
                self.assertLess(apart, 0.015, each["name"])
