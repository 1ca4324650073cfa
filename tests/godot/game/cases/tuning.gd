extends "res://support/case.gd"
## Chain settings as properties.

const TAIL := {name = "tail", roots = ["tail_0"], damping = 0.25}
const ARM := {roots = ["arm"]}


func usage_of(modifier: YureModifier3D, property: String) -> int:
	for listed in modifier.get_property_list():
		if listed.name == property:
			return listed.usage
	return PROPERTY_USAGE_NONE


func saved_and_loaded(modifier: YureModifier3D) -> YureModifier3D:
	var scene := PackedScene.new()
	scene.pack(modifier)
	ResourceSaver.save(scene, "user://saved.tscn")
	scene = ResourceLoader.load("user://saved.tscn", "", ResourceLoader.CACHE_MODE_IGNORE)
	return scene.instantiate()


func test_a_change_in_play_alters_the_motion_without_a_jump() -> void:
	var rig := write_rig([TAIL])
	for property: String in ["stiffness", "chains/tail/stiffness"]:
		var file := rig if "/" in property else ""
		var tuned := add_figure(file)
		var twin := add_figure(file)
		await frames(20)
		tuned.modifier.set(property, 0.06)
		await frames(1)
		expect(tuned.sway().distance_to(twin.sway()) < APART, property + " made a jump")
		tuned.modifier.set(property, 0.9)
		await frames(10)
		expect_apart(tuned.sway(), twin.sway(), property)


func test_properties_and_rig_files_mean_the_same() -> void:
	var filed := add_figure(write_rig([{
		roots = ["tail_0"],
		damping = 0.2,
		gravity = [0, -5, 3],
		legacy_gravity = true,
		planar = "x",
		tip_length = 0.2,
	}]))
	var typed := add_figure()
	typed.modifier.model = KAWAII
	typed.modifier.damping = 0.2
	typed.modifier.gravity = Vector3(0, -5, 3)
	typed.modifier.legacy_gravity = true
	typed.modifier.planar = 1
	typed.modifier.tip_length = 0.2
	await frames(20)
	expect_apart(typed.sway(), Vector3.ZERO, "the tip")
	expect_equal(typed.shown, filed.shown, "the pose")
	expect_equal(filed.modifier.get("chains/tail_0/planar"), 1, "a choice")
	expect_equal(filed.modifier.get("chains/tail_0/legacy_gravity"), true, "a switch")
	expect_equal(filed.modifier.get("chains/tail_0/gravity"), Vector3(0, -5, 3), "a vector")


func test_an_animation_can_key_a_setting() -> void:
	var modifier := add_figure(write_rig([TAIL])).modifier
	create_tween().tween_property(modifier, "chains/tail/damping", 0.75, 0.1)
	await frames(10)
	expect_equal(modifier.get("chains/tail/damping"), 0.75, "damping")


func test_root_bones_join_a_rig_file() -> void:
	var figure := add_still_figure(write_rig([TAIL]))
	expect(not usage_of(figure.modifier, "gravity") & PROPERTY_USAGE_EDITOR, "shown, unused")
	figure.modifier.root_bones = ["arm"]
	figure.modifier.gravity = Vector3(0, 0, 20)
	await frames(30)
	expect(usage_of(figure.modifier, "gravity") & PROPERTY_USAGE_EDITOR != 0, "hidden, in use")
	expect_apart(figure.sway("hand"), Vector3.ZERO, "the root bones' chain")
	expect_same(figure.sway(), Vector3.ZERO, "the file's chain")


func test_only_edits_are_saved_and_they_follow_the_chains_name() -> void:
	var modifier := add_figure(write_rig([TAIL, ARM])).modifier
	modifier.set("chains/tail/stiffness", 0.5)
	modifier.set("chains/tail/radius", 0.5)
	modifier.set("chains/tail/radius", modifier.property_get_revert("chains/tail/radius"))
	var loaded := saved_and_loaded(modifier)
	var text := FileAccess.get_file_as_string("user://saved.tscn")
	expect_equal(text.count("chains/"), 1, text)

	write_rig([ARM, TAIL.merged({damping = 0.75}, true)])
	var figure := Figure.new()
	figure.modifier.free()
	figure.add_child(loaded)
	add_child(figure)
	expect_equal(loaded.get("chains/tail/stiffness"), 0.5, "the edit")
	expect_equal(loaded.get("chains/tail/damping"), 0.75, "the file's new value")


func test_edits_outlast_a_broken_rig_file() -> void:
	var modifier := add_figure(write_rig([TAIL])).modifier
	modifier.set("chains/tail/stiffness", 0.5)
	write("{")
	modifier.reload()
	expect_warning(modifier, ["test.rig.json"])
	var loaded := saved_and_loaded(modifier)
	expect_equal(loaded.get("chains/tail/stiffness"), 0.5, "the edit")
	loaded.free()


func test_reloading_keeps_the_swing() -> void:
	var reloaded := add_figure(write_rig([TAIL]))
	var twin := add_figure(write_rig([TAIL]))
	await frames(20)
	reloaded.speed = 0
	twin.speed = 0
	write_rig([ARM, TAIL])
	reloaded.modifier.reload()
	await frames(2)
	expect_apart(reloaded.sway(), Vector3.ZERO, "the tip")
	expect_same(reloaded.sway(), twin.sway(), "the tip")
	expect(reloaded.modifier.get("chains/arm/damping") != null, "the new chain is missing")


func test_awkward_chain_names_get_distinct_paths() -> void:
	var modifier := add_figure(write_rig([
		{name = "髪/a:b", roots = ["tail_0"], damping = 0.25},
		{name = "髪_a_b", roots = ["arm"], damping = 0.5},
	])).modifier
	expect_equal(modifier.get("chains/髪_a_b/damping"), 0.25, "the first")
	expect_equal(modifier.get("chains/髪_a_b_1/damping"), 0.5, "the second")


func test_a_duplicate_has_the_settings() -> void:
	var modifier := add_figure(write_rig([TAIL])).modifier
	modifier.root_bones = ["arm"]
	modifier.wind = Vector3.ONE
	modifier.damping = 0.5
	modifier.set("chains/tail/stiffness", 0.5)
	var copy := modifier.duplicate()
	for property: String in ["rig_file", "root_bones", "wind", "damping", "chains/tail/stiffness"]:
		expect_equal(copy.get(property), modifier.get(property), property)
	copy.free()
