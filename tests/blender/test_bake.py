"""A bake equals the preview, and costs the artist nothing."""

import math

import bpy
import support as s


def bones_keyed(action):
    return {curve.data_path.split('"')[1] for curve in s.curves(action)}


class Baking(s.Case):
    def check(self, dancer, frames=s.FRAMES, **options):
        """Returns the new action."""
        before = {action: s.keys(action) for action in bpy.data.actions}
        preview = s.play(dancer, frames)
        self.scene.frame_set(7)
        bpy.ops.yure.bake(**options)
        self.assert_alike(s.play(dancer, frames), preview)
        self.assert_alike(s.play_without_sway(dancer, frames), preview)
        self.assertEqual({action: s.keys(action) for action in before}, before)
        (new,) = set(bpy.data.actions) - set(before)
        bpy.ops.yure.go_live()
        self.assert_alike(s.play(dancer, frames), preview, 0.001 * s.MM)
        self.assert_unlike(s.play_without_sway(dancer, frames), preview)
        return new

    def test_into_an_action_that_adds_only_the_swaying_bones(self):
        dancer = s.dancer()
        source = dancer.animation_data.action
        new = self.check(dancer)
        self.assertEqual(bones_keyed(new), {"hips", *s.TAIL})
        self.assertEqual(len(s.curves(new)), len(s.curves(source)) + 4 * len(s.TAIL))
        self.assertEqual(dancer.animation_data.action, source)

    def test_into_a_track_of_the_swaying_bones_alone(self):
        self.assertEqual(bones_keyed(self.check(s.dancer(), target="NLA")), set(s.TAIL))

    def test_over_the_artists_keys_on_the_chain(self):
        dancer = s.dancer()
        s.key_chain(dancer)
        for curve in s.curves(dancer.animation_data.action):
            curve.modifiers.new("CYCLES")
        self.scene.frame_end = 40
        for target in "ACTION", "NLA", "NLA":
            self.check(dancer, range(41), target=target)

    def test_over_the_nla(self):
        dancer = s.dancer()
        data = dancer.animation_data
        data.nla_tracks.new().strips.new("Dance", 4, data.action).scale = 0.75
        data.action = None
        for target in "ACTION", "NLA":
            self.check(dancer, target=target)

    def test_with_eulers_jiggle_and_between_frames(self):
        dancer = s.dancer(rig={"chains": [{"roots": ["tail_0"], "preset": "jiggle"}]})
        dancer.pose.bones["tail_0"].rotation_mode = "ZXY"
        dancer.pose.bones["tail_0"].rotation_euler.y = 3.14  # Its angle wraps as it sways.
        self.check(dancer, [frame / 2 for frame in range(2 * s.LAST)])

    def test_pre_roll_settles_the_first_frame(self):
        dancer = s.dancer(rig={"chains": [{**s.RIG["chains"][0], "gravity_compensation": 0}]})
        unsettled = s.play(dancer, [0])
        dancer.yure.pre_roll = 2
        self.assert_unlike(s.play(dancer, [0]), unsettled)
        self.check(dancer)

    def test_a_loop_has_no_seam_in_pose_or_speed(self):
        dancer = s.dancer()
        dancer.yure.loop = True
        self.check(dancer, target="NLA")
        self.check(dancer)
        tip = [bones[-1] for bones in s.play(dancer).values()]
        self.assertLess((tip[0] - tip[-1]).length, 0.01 * s.MM)
        jerks = [(tip[i - 1] - 2 * tip[i] + tip[i + 1]).length for i in range(1, s.LAST)]
        self.assertLess((tip[-2] - 2 * tip[0] + tip[1]).length, max(jerks))

    def test_a_loop_that_travels_sways_as_a_long_walk_does(self):
        dancer = s.dancer()
        curve = s.curves(dancer.animation_data.action)[2]
        for key in curve.keyframe_points:
            key.co = key.co.x, key.co.x / s.LAST
        for each in s.curves(dancer.animation_data.action):
            each.modifiers.new("CYCLES").mode_after = "REPEAT_OFFSET"

        def shapes(start):
            found = s.play(dancer, range(start, start + s.LAST)).values()
            return dict(enumerate([head - heads[0] for head in heads] for heads in found))

        walk = shapes(7 * s.LAST)
        dancer.yure.loop = True
        self.assert_alike(shapes(0), walk, 2 * s.MM)

    def test_all_actions_each_equal_their_own_preview(self):
        dancer = s.dancer()
        data, previews = dancer.animation_data, {}
        data.action.name, data.action.use_fake_user = "Slow", True
        previews["Slow Sway"] = s.play(dancer)
        data.action = None
        s.dance(dancer, frames=12, reach=0.5).name = "Quick"
        previews["Quick Sway"] = s.play(dancer, range(13))
        s.add_object("Prop").keyframe_insert("location")
        bpy.ops.yure.bake(target="ALL")
        self.assertEqual(data.action.name, "Quick")
        dancer = self.reopen()
        self.assertEqual(len(bpy.data.actions), 5)
        for name, preview in previews.items():
            action = dancer.animation_data.action = bpy.data.actions[name]
            self.assertEqual(action.frame_range[:], (0, max(preview)))
            self.assert_alike(s.play(dancer, preview), preview)

    def test_choosing_the_old_action_again_gives_the_old_preview(self):
        dancer = s.dancer()
        preview, name = s.play(dancer), dancer.animation_data.action.name
        bpy.ops.yure.bake()
        bpy.ops.yure.bake()
        self.assert_alike(s.play(dancer, range(12)), preview)
        dancer = self.reopen()
        dancer.animation_data.action = bpy.data.actions[name]
        self.assert_alike(s.play(dancer), preview, within=0)

    def test_a_blended_action_is_refused_and_goes_to_a_track(self):
        dancer = s.dancer()
        s.key_chain(dancer)
        data = dancer.animation_data
        data.nla_tracks.new().strips.new("Echo", 3, data.action)
        data.action_influence = 0.5
        self.assertRaisesRegex(RuntimeError, "blended", bpy.ops.yure.bake)
        self.assertEqual(len(bpy.data.actions), 1)
        self.check(dancer, target="NLA")


class Cycles(s.Case):
    def test_a_blurred_render_of_the_preview_equals_one_of_the_bake(self):
        dancer = s.dancer()
        s.key_chain(dancer)
        bpy.ops.mesh.primitive_cube_add(size=0.1)
        cube = bpy.context.object
        cube.parent, cube.parent_type, cube.parent_bone = dancer, "BONE", s.TAIL[-1]
        bpy.ops.object.camera_add(location=(0, 2, 0.55), rotation=(math.pi / 2, 0, math.pi))
        self.scene.camera = bpy.context.object
        self.scene.cycles.samples, self.scene.cycles.use_denoising = 4, False
        self.scene.frame_start, self.scene.frame_end = 11, 13
        render = self.scene.render
        render.engine, render.filepath = "CYCLES", str(self.folder / "frame")
        render.resolution_x = render.resolution_y = 32
        render.use_motion_blur = render.use_persistent_data = render.film_transparent = True

        def coverage():
            bpy.ops.render.render(animation=True)
            return bpy.data.images.load(str(self.folder / "frame0013.png")).pixels[:][3::4]

        s.activate(dancer).yure.live = False
        still = coverage()
        dancer.yure.live = True
        preview = coverage()
        bpy.ops.yure.bake()
        self.assertLess(math.dist(coverage(), preview), math.dist(still, preview) / 10)


class RoundTrips(s.Case):
    def bake(self):
        dancer = s.dancer()
        s.add_skin(dancer)
        preview = s.play(dancer)
        bpy.ops.yure.bake()
        return preview

    def test_gltf(self):
        preview, path = self.bake(), self.folder / "baked.glb"
        only_active = (
            {"export_animation_mode": "ACTIVE_ACTIONS"} if bpy.app.version >= (3, 6) else {}
        )
        bpy.ops.export_scene.gltf(filepath=str(path), **only_active)
        s.empty_scene()
        self.assert_alike(s.play(s.import_gltf(path)), preview)

    def test_fbx(self):
        preview, path = self.bake(), str(self.folder / "baked.fbx")
        bpy.ops.export_scene.fbx(
            filepath=path,
            add_leaf_bones=False,
            bake_anim_simplify_factor=0,
            bake_anim_use_nla_strips=False,
            bake_anim_use_all_actions=False,
        )
        s.empty_scene()
        bpy.ops.import_scene.fbx(filepath=path, anim_offset=0)
        self.assert_alike(s.play(bpy.data.objects["Dancer"]), preview)
