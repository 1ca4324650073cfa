extends "res://support/case.gd"
## Rigs as resources and collider nodes, and their way from and to rig files.

const RigReader := preload("res://addons/yure/editor/rig_reader.gd")
const EVERY_KIND_OF_KEY := "res://every-key.rig.json"


func add_loaded(path: String, figure := Figure.new()) -> Figure:
	add_child(figure)
	figure.modifier.rig_file = path
	var read := figure.modifier._read_rig_file(path)
	var reader := RigReader.new(JSON.parse_string(read.text), figure)
	figure.modifier.rig_file = ""
	figure.modifier.rig = reader.rig
	for collider in reader.colliders:
		figure.modifier.add_child(collider)
		collider.owner = figure
	figure.modifier.owner = figure
	return figure


func tail_rig() -> YureRig:
	var chain := YureChain.new()
	chain.name = "tail"
	chain.roots = ["tail_0"]
	var rig := YureRig.new()
	rig.chains.append(chain)
	return rig


func add_rigged(rig: YureRig) -> Figure:
	var figure := Figure.new()
	figure.modifier.rig = rig
	add_child(figure)
	return figure


func saved_file(modifier: YureModifier3D) -> Dictionary:
	return JSON.parse_string(modifier._write_rig_file().text)


func test_a_file_comes_back_whole_through_a_saved_scene() -> void:
	var figure := add_loaded(EVERY_KIND_OF_KEY)
	var scene := PackedScene.new()
	scene.pack(figure)
	ResourceSaver.save(scene, "user://rig.tscn")
	scene = ResourceLoader.load("user://rig.tscn", "", ResourceLoader.CACHE_MODE_IGNORE)
	var saved := scene.get_state()
	var opened := Figure.new()
	for node in range(1, saved.get_node_count()):
		var made: Node = opened.modifier as Node if node == 1 else YureCollider3D.new()
		made.name = saved.get_node_name(node)
		for i in saved.get_node_property_count(node):
			made.set(saved.get_node_property_name(node, i), saved.get_node_property_value(node, i))
		if node > 1:
			opened.modifier.add_child(made)
	var original: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(EVERY_KIND_OF_KEY))
	var written := saved_file(opened.modifier)
	for key: String in original.merged(written):
		expect_equal(written.get(key), original.get(key), key)
	opened.free()


func test_resources_move_as_their_file_does() -> void:
	var old := write(JSON.stringify({
		version = 1,
		sleep = true,
		chains = [
			{name = "twin", roots = [3], preset = "tail", colliders = [1, 2]},
			{name = "twin", roots = ["arm"], colliders = []},
		],
		colliders = [
			{name = "ball", shape = "sphere", center = [0.1, 0.6, -0.1], radius = 0.1},
			{name = "ball", shape = "sphere", center = [-0.2, 0.6, -0.1], radius = 0.1},
			{shape = "plane", center = [0, 0.55, 0], normal = [0, 1, 0]},
		],
		presets = [{name = "wet", chain = 1, damping = 0.5}],
	}))
	for path: String in [old, EVERY_KIND_OF_KEY]:
		var filed := add_figure(path)
		var loaded := add_loaded(path)
		await frames(40)
		expect_apart(filed.sway(), Vector3.ZERO, path)
		expect_equal(loaded.shown, filed.shown, path)
		expect_equal(loaded.modifier.get_warnings(), PackedStringArray(), path)


func test_renamed_bones_are_saved_as_the_file_had_them() -> void:
	for version in [1, 2]:
		var figure := Figure.new()
		figure.set_bone_name(figure.find_bone("tail_0"), "rig_tail_0")
		var path := write(JSON.stringify({version = version, chains = [{roots = ["rig:tail_0"]}]}))
		var saved := saved_file(add_loaded(path, figure).modifier)
		expect_equal(saved.chains[0].roots, ["rig:tail_0"], "version %d" % version)


func test_a_preset_shows_in_all_that_is_not_given() -> void:
	var chain := YureChain.new()
	var plain := chain.damping
	chain.stiffness = chain.stiffness
	var given := chain.stiffness
	chain.preset = "jiggle"
	expect(chain.damping != plain, "the damping did not follow the preset")
	expect_equal(chain.stiffness, given, "the stiffness")
	chain.set("stiffness", null)
	expect(chain.stiffness != given, "null did not take the stiffness away")


func test_an_edit_in_play_reaches_all_who_share_the_rig() -> void:
	var rig := tail_rig()
	var curve := Curve.new()
	curve.add_point(Vector2(0, 1))
	rig.chains[0].set("curves/stiffness", curve)
	var figures := [add_rigged(rig), add_rigged(rig), add_rigged(tail_rig())]
	figures[1].scale *= 1.1
	await frames(20)
	expect_equal(Performance.get_custom_monitor("Yure/rigs"), 2.0, "compiled rigs")
	curve.set_point_value(0, 0)
	await frames(1)
	expect(figures[0].sway().distance_to(figures[2].sway()) < APART, "the edit made a jump")
	await frames(20)
	expect_same(figures[0].sway(), figures[1].sway(), "sharing")
	expect_apart(figures[0].sway(), figures[2].sway(), "the curve")


func test_a_presets_name_applies_it_under_this_characters_edits() -> void:
	var rig := tail_rig()
	var wet := YurePreset.new()
	wet.name = "wet"
	wet.stiffness = 0.5
	wet.damping = 0.9
	rig.presets = [wet]
	var named := add_rigged(rig)
	var typed := add_rigged(rig)
	named.modifier.preset = "wet"
	typed.modifier.set("chains/tail/stiffness", 0.5)
	for figure: Figure in [named, typed]:
		figure.modifier.set("chains/tail/damping", 0.3)
	await frames(20)
	expect_same(named.sway(), typed.sway(), "with the preset")
	named.modifier.preset = ""
	typed.modifier.set("chains/tail/stiffness", null)
	var kept := add_rigged(rig)
	kept.modifier.preset = "wet"
	kept.time = named.time
	await frames(32)
	expect_same(named.sway(), typed.sway(), "without")
	expect_apart(named.sway(), kept.sway(), "without")
	named.modifier.preset = "dry"
	expect_warning(named.modifier, ["dry"])


func test_a_new_collider_is_met_whatever_the_chains_come_from() -> void:
	var choosy := tail_rig()
	choosy.chains[0].colliders = []
	var file := write(JSON.stringify({chains = [{roots = ["tail_0"], colliders = []}]}))
	for figure: Figure in [add_rigged(choosy), add_figure(file), add_figure()]:
		figure.speed = 0
		var collider := YureCollider3D.new()
		collider.bone = "hips"
		collider.offset.origin = Vector3(0.05, -0.45, -0.1)
		figure.modifier.add_child(collider)
		await frames(40)
		expect(figure.sway().x < -APART, "it gave %s" % figure.sway())
		collider.free()
		await frames(200)
		expect(figure.sway().length() < APART, "once freed, it gave %s" % figure.sway())


func test_an_animated_collider_pushes_and_ends_no_pin() -> void:
	var figure := add_rigged(tail_rig())
	var collider := YureCollider3D.new()
	figure.speed = 0
	collider.bone = "hips"
	collider.center = Vector3(0.2, -0.5, -0.1)
	figure.modifier.add_child(collider)
	figure.modifier.pin("tail_2", Vector3(0, 0.85, 0))
	create_tween().tween_property(collider, "radius", 0.28, 0.5)
	await frames(40)
	expect(figure.sway().x < -APART, "it gave %s" % figure.sway())
	expect(absf(figure.sway("tail_2").z - 0.1) < 0.003, "the pin: %s" % figure.sway("tail_2"))
	collider.radius = -1
	expect_warning(figure.modifier, ["radius"])


func test_faults_in_resources_are_named_and_never_saved() -> void:
	var rig := tail_rig()
	rig.chains.append(null)
	rig.chains[0].colliders = ["gone"]
	var modifier := add_rigged(rig).modifier
	expect_warning(modifier, ['"gone"'])
	rig.chains[0].set("colliders", null)
	for fault: Array in [[7.0, "7 is out of range"], [NAN, "not finite"]]:
		rig.chains[0].damping = fault[0]
		expect_warning(modifier, ["Rig: chains[0].damping", fault[1]])
		expect(modifier._write_rig_file().has("error"), "it would be saved")
