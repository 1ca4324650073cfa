extends "res://support/case.gd"
## Influence, reset, teleport and wind.


func test_root_bones_sway_and_others_do_not() -> void:
	var figure := add_figure()
	await frames(20)
	expect_apart(figure.sway(), Vector3.ZERO, "the tip")
	expect_equal(figure.sway("hand"), Vector3.ZERO, "the hand")
	expect_same(figure.sway("tail_0"), Vector3.ZERO, "the root")
	expect_equal(figure.modifier.get_warnings(), PackedStringArray(), "warnings")


func test_bones_outside_the_rig_are_neither_read_nor_written() -> void:
	var figure := add_figure()
	var twin := add_figure()
	figure.set_bone_pose_position(figure.find_bone("hand"), Vector3(NAN, 0, 0))
	twin.set_bone_pose_position(twin.find_bone("hand"), Vector3.ZERO)
	await frames(20)
	expect_same(figure.sway(), twin.sway(), "the tip")
	expect(is_nan(figure.shown[figure.find_bone("hand")].origin.x), "the hand was written")


func test_influence_blends_each_bone() -> void:
	var full := add_figure()
	var half := add_figure()
	var none := add_figure()
	half.modifier.influence = 0.5
	none.modifier.influence = 0
	for figure: Figure in [full, half, none]:
		figure.modifier.model = KAWAII
	await frames(20)
	var root := full.find_bone("tail_0")
	var angle := full.shown[root].basis.get_euler().z
	expect(absf(angle) > 0.1, "the root hardly turned")
	expect_near(half.shown[root].basis.get_euler().z, angle / 2, "at 0.5")
	expect_same(none.sway(), Vector3.ZERO, "at 0")
	none.modifier.influence = 1
	await frames(1)
	expect_same(none.sway(), full.sway(), "back at 1, in mid-swing")


func test_reset_starts_again_from_the_pose() -> void:
	var figure := add_figure()
	await frames(20)
	figure.speed = 0
	figure.modifier.reset()
	for _frame in 3:
		await frames(1)
		expect_same(figure.sway(), Vector3.ZERO, "after a reset")


func test_switching_off_and_on_starts_again() -> void:
	var figure := add_figure()
	await frames(20)
	figure.modifier.active = false
	await frames(7)
	expect_same(figure.sway(), Vector3.ZERO, "while off")
	figure.speed = 0
	figure.modifier.active = true
	await frames(2)
	expect_same(figure.sway(), Vector3.ZERO, "on again")


func test_placing_a_new_character_is_not_felt() -> void:
	var figure := add_still_figure()
	figure.position.x = 1
	await frames(3)
	expect_same(figure.sway(), Vector3.ZERO, "the tip")


func test_teleport_hides_a_move() -> void:
	var still := add_figure()
	var told := add_figure()
	var untold := add_figure()
	var far := add_figure()
	await frames(20)
	told.position.z = 0.15
	told.modifier.teleport()
	untold.position.z = 0.15
	far.position.z = 1
	await frames(3)
	expect_same(told.sway(), still.sway(), "told")
	expect_same(far.sway(), still.sway(), "too far to be a move")
	expect_apart(untold.sway(), still.sway(), "not told")
	expect_equal(told.modifier.get_counters().total_teleports, 1.0, "teleports")


func test_resetting_physics_interpolation_is_a_teleport() -> void:
	get_tree().physics_interpolation = true
	var figure := add_still_figure()
	await frames(3)
	figure.position.z = 0.15
	figure.reset_physics_interpolation()
	await frames(3)
	get_tree().physics_interpolation = false
	expect_same(figure.sway(), Vector3.ZERO, "the tip")


func test_cut_hides_a_jump_of_the_pose() -> void:
	var told := add_still_figure()
	var untold := add_still_figure()
	await frames(3)
	told.time = 0.25
	told.modifier.cut()
	untold.time = 0.25
	await frames(2)
	expect_same(told.sway(), Vector3.ZERO, "told")
	expect_apart(untold.sway(), Vector3.ZERO, "not told")


func test_wind_blows_in_the_worlds_axes() -> void:
	var figure := add_still_figure()
	figure.rotation.y = 1
	figure.modifier.wind = Vector3(3, 0, 0)
	await frames(120)
	var blown := figure.basis * figure.sway()
	expect(blown.x > APART and absf(blown.z) < SAME, "blown to %s" % blown)
	figure.modifier.wind = Vector3.ZERO
	await frames(300)
	expect_same(figure.sway(), Vector3.ZERO, "in still air")


func test_gusts_and_impulses_push_and_pass() -> void:
	var gusted := add_still_figure()
	var struck := add_still_figure()
	var blasted := add_still_figure()
	await frames(1)
	blasted.modifier.add_blast(Vector3(-0.5, 0.5, 0), 2, 3)
	gusted.modifier.add_gust(Vector3(0, 0, 5), 0.05, 0.2, 0.1)
	struck.modifier.add_impulse(Vector3(0, 0, -2))
	await frames(6)
	expect(gusted.sway().z > APART, "the gust gave %s" % gusted.sway())
	expect(blasted.sway().x > APART, "the blast gave %s" % blasted.sway())
	expect(struck.sway().z < -APART, "the impulse gave %s" % struck.sway())
	await frames(300)
	expect_same(gusted.sway(), Vector3.ZERO, "after the gust")


func test_sway_is_the_same_turned_scaled_or_mirrored() -> void:
	var plain := add_figure()
	plain.modifier.gravity = Vector3(0, -9.8, 0)
	var others: Array[Figure] = []
	for size: Vector3 in [Vector3.ONE, Vector3.ONE * 0.01, Vector3(-1, 1, 1)]:
		others.append(add_figure())
		others[-1].transform = Transform3D(Basis(Vector3.UP, 2).scaled_local(size), Vector3.ONE)
		others[-1].modifier.gravity = plain.modifier.gravity
	await frames(20)
	for other in others:
		expect_same(other.sway(), plain.sway(), "under %s" % other.basis)


func test_stretch_and_jiggle_reach_positions_and_scales() -> void:
	var figure := add_still_figure()
	figure.modifier.root_bones = ["tail_0", "hand"]
	figure.modifier.model = KAWAII
	figure.modifier.stretch = 0.5
	figure.modifier.gravity = Vector3(20, -20, 0)
	await frames(60)
	var tip := figure.find_bone(Figure.TIP)
	var length := figure.shown[tip].origin.distance_to(figure.shown[tip - 1].origin)
	expect(length > 0.105, "the last bone is %f long" % length)
	expect_apart(figure.shown[figure.find_bone("hand")].basis.get_scale(), Vector3.ONE, "scale")


func test_it_follows_an_earlier_modifier() -> void:
	var figure := add_still_figure()
	var target := Node3D.new()
	var look := LookAtModifier3D.new()
	target.position = Vector3(0, 1, 5)
	add_child(target)
	figure.add_child(look)
	figure.move_child(look, 0)
	look.bone = 0
	look.target_node = look.get_path_to(target)
	await frames(3)
	for _frame in 6:
		target.position = target.position.rotated(Vector3.UP, PI / 12)
		await frames(1)
	var hanging := Vector3(-0.1, 0.5, 0)
	expect_apart(figure.shown[figure.find_bone(Figure.TIP)].origin, hanging, "as the hips turn")
	await frames(300)
	expect_same(figure.shown[figure.find_bone(Figure.TIP)].origin, hanging, "once settled")


func test_a_bone_may_be_the_component() -> void:
	var chains := [{roots = ["tail_0"], world_damping_location = 0.5}]
	var by_bone := add_figure(write(JSON.stringify({component = "hips", chains = chains})))
	var by_node := add_still_figure(write(JSON.stringify({chains = chains}), "user://node.json"))
	by_bone.skeleton_updated.connect(
			func() -> void: by_node.position.x = by_bone.get_bone_pose_position(0).x)
	await frames(28)
	expect_apart(by_bone.sway(), Vector3.ZERO, "the tip")
	expect_same(by_bone.sway(), by_node.sway(), "the tip")


func test_an_armature_that_was_imported_on_its_back_counts_as_upright() -> void:
	var figure := Figure.new()
	figure.speed = 0
	figure.rotation.x = PI / 2
	figure.modifier.root_bones = ["tail_0"]
	figure.modifier.gravity = Vector3.DOWN * 9.8
	figure.modifier.gravity_compensation = 1
	add_child(figure)
	figure.owner = self
	await frames(30)
	expect_same(figure.sway(), Vector3.ZERO, "the tip")
