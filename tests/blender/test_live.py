"""A frame looks the same however it is reached, and an edit refreshes what it outdates."""

import json
import random
import sys

import bpy
import support as s
from mathutils import Matrix, Quaternion


class Watcher(bpy.types.RenderEngine):
    """Notes what a renderer is given, and steps between frames as motion blur does."""

    bl_idname, bl_label = "WATCHER", "Watcher"
    seen = {}

    def render(self, depsgraph):
        frame = depsgraph.scene.frame_current
        self.seen[frame] = s.heads(bpy.data.objects["Dancer"], depsgraph=depsgraph)
        for at, part in (frame - 1, 0.75), (frame, 0.25), (frame, 0):
            self.frame_set(at, part)
            self.seen[at + part] = s.heads(bpy.data.objects["Dancer"], depsgraph=depsgraph)


bpy.utils.register_class(Watcher)


def channels(armature):
    return [armature.pose.bones[name].matrix_basis.copy() for name in s.TAIL]


class Reaching(s.Case):
    def test_any_order_gives_the_same_frames(self):
        dancer = s.dancer()
        played = s.play(dancer)
        self.assert_unlike(played, s.play_without_sway(dancer))
        for order in s.FRAMES[::-1], random.Random(1).sample(s.FRAMES, 12), [17, 17]:
            self.assert_alike(s.play_afresh(dancer, order), played, within=0)

    def test_a_long_play_in_wind_with_keyed_chains_equals_a_jump(self):
        for unkeyed in "", "tail_2":
            s.empty_scene()
            dancer = s.dancer(frames=130)
            s.key_chain(dancer)
            if unkeyed:
                dancer.pose.bones[unkeyed].rotation_mode = "XYZ"
            bpy.ops.object.effector_add(type="WIND")
            vane = bpy.context.object.parent = s.add_object("Vane")
            for frame in 0, 130:
                vane.rotation_euler.x = frame / 50
                vane.keyframe_insert("rotation_euler", frame=frame)
            played = s.play(dancer, range(130))
            self.assert_alike(s.play_afresh(dancer, [129, 110]), played, within=0)

    def test_a_render_has_the_sway_and_the_animation(self):
        self.check_render(s.dancer())

    def test_a_render_has_the_sway_on_top_of_a_chains_keys(self):
        dancer = s.dancer()
        s.key_chain(dancer)
        dancer.pose.bones["tail_2"].rotation_mode = "XYZ"  # Now it has no keys.
        self.check_render(dancer)

    def check_render(self, dancer):
        dancer["lean"] = 0.0
        lean = dancer.driver_add("rotation_euler", 0).driver
        lean.type = "SUM"
        target = lean.variables.new().targets[0]
        target.id, target.data_path = dancer, '["lean"]'
        for frame, value in (0, 0.0), (s.LAST, 0.5):
            dancer["lean"] = dancer.location.y = value
            dancer.keyframe_insert('["lean"]', frame=frame)
            dancer.keyframe_insert("location", frame=frame)
        self.scene.camera = s.add_object("Camera", bpy.data.cameras.new("Camera"))
        render = self.scene.render
        render.engine, render.filepath = "WATCHER", str(self.folder / "frame")
        render.resolution_x = render.resolution_y = 4
        self.scene.frame_start, self.scene.frame_end = 14, 17
        for render.use_persistent_data in False, True:
            self.scene.frame_set(3)
            before = channels(dancer), s.heads(dancer)
            Watcher.seen.clear()
            bpy.ops.render.render(animation=True)
            self.assertEqual((channels(dancer), s.heads(dancer)), before)
            self.assertEqual(len(Watcher.seen), 12)
            self.assert_alike(Watcher.seen, s.play_afresh(dancer, Watcher.seen), 0.001 * s.MM)
        self.assert_unlike(Watcher.seen, s.play_without_sway(dancer, Watcher.seen))

    def test_a_saved_file_opens_with_its_sway(self):
        dancer = s.dancer()
        played, own = s.play(dancer, range(13)), channels(dancer)
        dancer = self.reopen()
        self.assert_alike({12: s.heads(dancer)}, played, within=0)
        self.assertEqual(channels(dancer), own)

    def test_the_artists_channels_and_file_stay_clean(self):
        dancer = s.dancer()
        dancer.pose.bones["tail_1"].rotation_quaternion = Quaternion((1, 0, 0), 0.3)
        own = channels(dancer)
        s.play(dancer)
        self.assertEqual(channels(dancer), own)
        self.assertEqual(
            [len(each) for each in (bpy.data.scenes, bpy.data.objects, bpy.data.meshes)], [1, 1, 0]
        )

    def test_a_hidden_armature_still_moves_its_skin(self):
        dancer = s.dancer()
        s.add_skin(dancer)
        played = s.play(dancer)
        dancer.hide_viewport = True
        self.assert_alike(s.play_afresh(dancer, [20, 5]), played, within=0)

    def test_two_characters_in_two_view_layers(self):
        dancers = s.dancer(), s.dancer()
        s.key_chain(dancers[1])
        alone = [s.play(each) for each in dancers]
        other = self.scene.view_layers.new("Other")
        for dancer, played in zip(dancers, alone):
            self.assert_alike(s.play_afresh(dancer), played, within=0)
            self.scene.frame_set(9)
            self.assert_alike({9: s.heads(dancer, depsgraph=other.depsgraph)}, played, within=0)

    def test_a_frame_too_far_is_refused(self):
        dancer = s.dancer()
        self.scene.frame_set(1000000)
        self.assertIn("36000 frames", s.messages(dancer))


class Editing(s.Case):
    def check_refreshes(self, dancer, edit):
        """Whether the script asks for the same frame, or goes on to another at once."""
        before = s.play(dancer)
        self.scene.frame_set(13)
        edit(1)
        now = {13: s.heads(dancer)}
        self.assert_alike(now, s.play_afresh(dancer), within=0)
        self.assert_unlike(s.play(dancer), before)
        edit(2)
        self.assert_alike(s.play(dancer, [14, 20]), s.play_afresh(dancer), within=0)

    def test_an_earlier_key(self):
        dancer = s.dancer()
        key = s.curves(dancer.animation_data.action)[0].keyframe_points[10]
        self.check_refreshes(dancer, lambda n: setattr(key, "co", (10, 0.15 + 0.04 * n)))

    def test_a_chains_own_pose(self):
        dancer = s.dancer()
        bone = dancer.pose.bones["tail_1"]
        self.check_refreshes(
            dancer, lambda n: setattr(bone, "rotation_quaternion", (1, 0.2 * n, 0, 0))
        )

    def test_a_setting_in_the_panel(self):
        dancer = s.dancer()
        self.check_refreshes(dancer, lambda n: setattr(self.scene.yure.chains, "damping", 0.3 * n))

    def test_the_frame_rate(self):
        self.check_refreshes(s.dancer(), lambda n: setattr(self.scene.render, "fps", 24 + 12 * n))

    def test_the_keys_of_a_constraints_target(self):
        dancer, target = s.dancer(), s.add_object("Target")
        dancer.pose.bones["hips"].constraints.new("COPY_LOCATION").target = target
        for frame in 0, 8, 12:
            target.keyframe_insert("location", frame=frame)

        def edit(n):
            s.curves(target.animation_data.action)[0].keyframe_points[1].co = 8, 0.2 * n

        self.check_refreshes(dancer, edit)

    def test_an_unkeyed_pose_is_kept_and_carries_the_chain(self):
        dancer = s.dancer()
        before = s.play(dancer, [12])[12]
        hips = dancer.pose.bones["hips"]
        hips.location.y += 0.5
        for was, now in zip(before, s.heads(dancer)):
            self.assertAlmostEqual((now - was).z, 0.5, places=5)

    def test_turning_it_off_and_influence(self):
        dancer = s.dancer()
        swayed, still = s.play(dancer), s.play_without_sway(dancer)
        dancer.yure.influence = 0
        self.assert_alike(s.play(dancer), still, 0.001 * s.MM)
        dancer.yure.influence = 1
        self.assert_alike(s.play(dancer, [9]), swayed, within=0)
        bpy.ops.yure.clear()
        self.assert_alike({9: s.heads(dancer)}, still, within=0)

    def test_renamed_bones_and_applied_scale_are_followed(self):
        sphere = {"bone": "leg", "shape": "sphere", "center": [0, 0.3, 0], "radius": 0.3}
        dancer = s.dancer(rig={**s.RIG, "colliders": [sphere]})
        played = s.play(dancer)
        dancer.data.bones["leg"].name = "thigh"
        self.assert_alike(s.play(dancer), played, within=0)
        dancer.scale = 2, 2, 2
        bpy.ops.object.transform_apply()
        rig = json.loads(dancer.yure.rig)
        self.assertEqual(
            rig["colliders"], [{**sphere, "bone": "thigh", "center": [0, 0.6, 0], "radius": 0.6}]
        )
        self.assertEqual(rig["units_per_meter"], 2)

    def test_undo_keeps_the_rig_in_step_with_an_applied_scale(self):
        dancer = s.dancer()
        s.play(dancer, [1])
        bpy.ops.ed.undo_push()
        dancer.data.transform(Matrix.Scale(2, 4))
        with sys.modules["yure"].stage.busy():  # In a window, the step is saved before it is seen.
            bpy.ops.ed.undo_push()
        bpy.ops.ed.undo_push()
        bpy.ops.ed.undo()
        for units in 2, 1:
            dancer = bpy.data.objects["Dancer"]
            s.play(dancer, [2])
            self.assertEqual(json.loads(dancer.yure.rig).get("units_per_meter", 1), units)
            if units == 2:
                bpy.ops.ed.undo()

    def test_a_deleted_bone_is_named(self):
        dancer = s.dancer()
        s.play(dancer, [5])
        bpy.ops.object.mode_set(mode="EDIT")
        dancer.data.edit_bones.remove(dancer.data.edit_bones["tail_0"])
        bpy.ops.object.mode_set(mode="OBJECT")
        self.scene.frame_set(6)
        self.assertIn('"tail_0"', s.messages(dancer))


class Wind(s.Case):
    def tip(self, dancer):
        return s.play(dancer, [s.LAST])[s.LAST][-1]

    def test_a_field_blows_along_its_axis_within_its_reach(self):
        dancer = s.dancer()
        dancer.animation_data_clear()
        calm = self.tip(dancer)
        bpy.ops.object.effector_add(type="WIND", location=(-3, 0, 1), rotation=(0, 1.5708, 0))
        wind = bpy.context.object
        wind.field.strength = 5
        blown = self.tip(dancer)
        self.assertGreater((blown - calm).x, 0.02)
        wind.field.falloff_power = 1
        self.assertTrue(calm.x + s.MM < self.tip(dancer).x < blown.x - s.MM)
        wind.field.use_max_distance, wind.field.distance_max = True, 2
        self.assertEqual(self.tip(dancer), calm)
        wind.field.use_max_distance, wind.field.falloff_power = False, 0
        self.assertEqual(self.tip(dancer), blown)
        bpy.data.objects.remove(wind)
        self.assertEqual(self.tip(dancer), calm)
