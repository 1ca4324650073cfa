"""Setting up, the panels' properties and rig files."""

import json

import bpy
import support as s

EVERYTHING = {
    "version": 1,
    "sleep": True,
    "chains": [
        {
            "name": "尾",
            "roots": ["tail_0"],
            "curves": {"damping": [[0, 1], [1, 0.5]]},
            "colliders": [1],
        },
    ],
    "colliders": [
        {"name": "floor", "shape": "plane", "normal": [0, 1, 0]},
        {"bone": "leg", "shape": "capsule", "to": [0, 0.5, 0], "radius": 0.1},
    ],
    "syncs": [{"bone": "leg", "targets": [{"bone": "tail_1"}]}],
    "forces": [{"preset": "breeze"}],
    "presets": [{"name": "wet", "damping": 0.4}],
    "bones": [{"bone": "tail_3", "max_lod": 1}],
}


def rig_of(armature):
    return json.loads(armature.yure.rig)


class Files(s.Case):
    def load(self, content):
        (self.folder / "in.json").write_bytes(content)
        bpy.ops.yure.import_rig(filepath=str(self.folder / "in.json"))

    def test_a_file_comes_out_as_it_went_in_however_it_was_saved(self):
        s.dancer(rig=None)
        text = json.dumps(EVERYTHING, indent=1, ensure_ascii=False)
        for content in (
            text.encode(),
            text.replace("\n", "\r\n").encode("utf-8-sig"),
            text.encode("utf-16"),
        ):
            self.load(content)
            self.reopen()
            bpy.ops.yure.export_rig(filepath=str(self.folder / "out.json"))
            self.assertEqual(json.loads((self.folder / "out.json").read_bytes()), EVERYTHING)

    def test_a_bad_file_names_the_cause_and_leaves_the_rig(self):
        dancer = s.dancer()
        for content, cause in (
            (b'{"chains": [\n{"roots": ["tail0"]}]}', 'in.json:2.*"tail_0"'),
            (b'{"chains": [{"roots": ["tail_0"], "damping": 2}]}', "damping.*out of range"),
            (b"", "in.json"),
            (b" " * (17 << 20), "in.json.*16"),
        ):
            self.assertRaisesRegex(RuntimeError, cause, self.load, content)
            self.assertEqual(rig_of(dancer), s.RIG)
        missing = str(self.folder / "missing.json")
        self.assertRaisesRegex(
            RuntimeError, "missing.json", bpy.ops.yure.import_rig, filepath=missing
        )


class Panels(s.Case):
    def test_every_setting_reads_and_writes_its_own_key(self):
        links = [{"bones": ["tail_1", "tail_3"]}]
        dancer = s.dancer(rig={**EVERYTHING, "links": links})
        played, editor = s.play(dancer, [9]), self.scene.yure
        for group in editor.rig, editor.chains, editor.forces, editor.syncs:
            for name in set(group.bl_rna.properties.keys()) - {"rna_type", "name"}:
                setattr(group, name, getattr(group, name))
        self.assert_alike(s.play(dancer, [9]), played, within=0)
        self.assertEqual(s.messages(dancer), "")

    def test_values_are_shown_in_the_scenes_units_with_z_up(self):
        self.scene.unit_settings.scale_length = 0.01
        dancer = s.dancer(size=100)
        s.play(dancer, [0])
        chain = self.scene.yure.chains
        self.assertEqual([round(each) for each in chain.gravity], [0, 0, -980])
        chain.constant_force, chain.radius = (100, 200, 300), 5
        self.assertEqual(rig_of(dancer)["chains"][0]["constant_force"], [1, 3, -2])
        self.assertAlmostEqual(rig_of(dancer)["chains"][0]["radius"], 0.05)

    def test_a_preset_replaces_the_tuning_and_keeps_the_sizes(self):
        dancer = s.dancer(rig={"chains": [{"roots": ["tail_0"], "damping": 0.9, "radius": 0.05}]})
        bpy.ops.yure.apply_preset(preset="ear")
        self.assertEqual(
            rig_of(dancer)["chains"], [{"roots": ["tail_0"], "radius": 0.05, "preset": "ear"}]
        )
        self.assertLess(self.scene.yure.chains.damping, 0.9)

    def test_removing_takes_what_referred_to_it(self):
        dancer = s.dancer(rig=EVERYTHING)
        self.scene.yure.colliders.chosen = "0"
        bpy.ops.yure.remove(part="colliders")
        self.assertEqual(rig_of(dancer)["chains"][0]["colliders"], [0])
        bpy.ops.yure.remove(part="colliders")
        self.assertEqual(rig_of(dancer)["chains"][0]["colliders"], [])
        self.assertEqual(s.messages(dancer), "")

    def test_an_added_collider_is_met_until_it_is_toggled_off(self):
        dancer = s.dancer(rig={"chains": [{**s.RIG["chains"][0], "colliders": []}]})
        free = s.play(dancer)
        s.select(dancer, "leg")
        for shape in "plane", "box", "sphere", "capsule":
            bpy.ops.yure.add_collider(shape=shape)
        self.assert_unlike(s.play(dancer), free)
        for index in range(4):
            bpy.ops.yure.toggle_contact(key="colliders", index=index)
        self.assert_alike(s.play(dancer), free)


class SettingUp(s.Case):
    def test_one_click_is_one_step_of_undo(self):
        still = s.play(s.dancer(rig=None))
        bpy.ops.ed.undo_push()
        bpy.ops.yure.set_up("EXEC_DEFAULT", True)
        swayed = s.play(bpy.data.objects["Dancer"])
        self.assert_unlike(swayed, still)
        bpy.ops.ed.undo()
        self.assert_alike(s.play(bpy.data.objects["Dancer"]), still, within=0)
        bpy.ops.ed.redo()
        self.assert_alike(s.play(bpy.data.objects["Dancer"]), swayed, within=0)

    def test_selected_bones_add_to_the_rig(self):
        dancer = s.dancer()
        s.select(dancer)
        self.assertRaisesRegex(RuntimeError, "Select the bones", bpy.ops.yure.add_selected)
        s.select(dancer, *s.TAIL)
        self.assertRaisesRegex(RuntimeError, "sway already", bpy.ops.yure.add_selected)
        s.select(dancer, "leg")
        bpy.ops.yure.add_selected()
        first, added = rig_of(dancer)["chains"]
        self.assertEqual((first, added["roots"]), (s.RIG["chains"][0], ["leg"]))

    def test_with_nothing_to_find_it_says_what_to_do(self):
        s.add_armature([("hips", "", (0, 0, 0), (0, 0, 1))])
        self.assertRaisesRegex(RuntimeError, "Sway Selected Bones", bpy.ops.yure.set_up)
        s.add_armature([])
        self.assertRaisesRegex(RuntimeError, "has no bones", bpy.ops.yure.set_up)

    def test_a_removed_chain_takes_its_links_and_layers(self):
        chains = [{**s.RIG["chains"][0], "over": []}, {"roots": ["leg"], "over": ["tail"]}]
        dancer = s.dancer(rig={"chains": chains})
        s.select(dancer, "leg", "tail_2")
        bpy.ops.yure.add_link(kind="bones")
        self.assertEqual(rig_of(dancer)["links"], [{"bones": ["leg", "tail_2"]}])
        self.scene.yure.chains.chosen = "0"
        bpy.ops.yure.remove(part="chains")
        self.assertEqual(rig_of(dancer), {"chains": [{"roots": ["leg"], "over": []}], "links": []})

    def test_excluded_bones_keep_their_pose(self):
        dancer = s.dancer()
        s.select(dancer, "tail_2")
        bpy.ops.yure.exclude_selected()
        bpy.ops.yure.bake(target="NLA")
        bake = dancer.animation_data.nla_tracks[0].strips[0].action
        self.assertEqual({curve.group.name for curve in s.curves(bake)}, {"tail_0", "tail_1"})

    def test_disabling_the_add_on_leaves_the_animation(self):
        dancer = s.dancer()
        still, swayed = s.play_without_sway(dancer), s.play(dancer, [9])
        bpy.ops.preferences.addon_disable(module="yure")
        shown = {9: s.heads(dancer)}
        bpy.ops.preferences.addon_enable(module="yure")
        self.assert_alike(shown, still, within=0)
        self.assert_alike(s.play(dancer, [9]), swayed, within=0)
