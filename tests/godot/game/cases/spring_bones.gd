extends "res://support/case.gd"
## Converting Godot's own spring bones.

const SpringBones := preload("res://addons/yure/editor/spring_bones.gd")


func add_springs() -> SpringBoneSimulator3D:
	var figure := Figure.new()
	var springs := SpringBoneSimulator3D.new()
	figure.modifier.free()
	figure.add_child(springs)
	add_child(figure)
	await frames(1)
	springs.setting_count = 1
	springs.set_root_bone_name(0, "tail_0")
	springs.set_end_bone_name(0, "tail_4")
	springs.set_extend_end_bone(0, true)
	springs.set_end_bone_length(0, 0.1)
	springs.set_stiffness(0, 0.8)
	springs.set_drag(0, 0.3)
	springs.set_gravity(0, 0.2)
	springs.set_gravity_direction(0, Vector3.BACK)
	return springs


func expect_alike(springs: SpringBoneSimulator3D, what: String) -> void:
	await frames(2)
	var converted := SpringBones.new(springs)
	var before := springs.get_parent() as Figure
	var after := Figure.new()
	after.modifier.free()
	after.add_child(converted.modifier)
	before.add_sibling(after)
	after.time = before.time
	var worst := 0.0
	var widest := 0.0
	for frame in 180:
		for figure: Figure in [before, after]:
			figure.position.z = 0.2 * (1 - cos(frame / 12.0))
		await frames(1)
		if frame > 90:
			worst = maxf(worst, before.sway().distance_to(after.sway()))
			widest = maxf(widest, before.sway().length())
	expect(widest > 0.05 and worst < SAME, "%s: %f m apart, in %f" % [what, worst, widest])
	expect_equal(converted.notes + converted.modifier.get_warnings(), PackedStringArray(), what)
	before.free()
	after.free()


func test_the_world_the_skeleton_or_a_node_as_the_centre() -> void:
	await expect_alike(await add_springs(), "the world")
	var cart := Node3D.new()
	add_child(cart)
	create_tween().tween_property(cart, "position:x", 30, 10)
	for center: Node in [null, cart]:
		var springs := await add_springs()
		springs.get_parent().reparent(cart, false)
		springs.set_center_from(0, SpringBoneSimulator3D.CENTER_FROM_NODE)
		if center != null:
			springs.set_center_node(0, springs.get_path_to(center))
		await expect_alike(springs, "centred on %s" % center)


# As Godot documents it. In 4.6 its own chains swing all the more.
func test_a_centre_bones_motion_is_not_felt() -> void:
	var springs := await add_springs()
	springs.set_gravity(0, 0)
	springs.set_center_from(0, SpringBoneSimulator3D.CENTER_FROM_BONE)
	springs.set_center_bone_name(0, "hips")
	await frames(2)
	var converted := SpringBones.new(springs)
	springs.add_sibling(converted.modifier)
	springs.active = false
	await frames(30)
	expect_same(springs.get_parent().sway(), Vector3.ZERO, "the tip")
	expect_message(converted.notes, ["hips"])


func test_curves_and_an_outside_force() -> void:
	var springs := await add_springs()
	var curve := Curve.new()
	curve.add_point(Vector2(0, 1))
	curve.add_point(Vector2(1, 0.4))
	springs.set_stiffness_damping_curve(0, curve)
	springs.set_gravity_damping_curve(0, curve)
	springs.external_force = Vector3(0.1, 0, 0)
	await expect_alike(springs, "curves")


func test_a_hinge() -> void:
	var springs := await add_springs()
	springs.set_rotation_axis(0, SkeletonModifier3D.ROTATION_AXIS_Z)
	await expect_alike(springs, "a hinge")


func test_each_collision_and_one_that_is_excluded() -> void:
	for type: String in ["Sphere", "Capsule", "Plane"]:
		var springs := await add_springs()
		for side: float in [1, -1]:
			var collision: SpringBoneCollision3D = ClassDB.instantiate(
					"SpringBoneCollision%s3D" % type)
			springs.add_child(collision, true)
			collision.bone_name = "hips"
			collision.position_offset = Vector3(0, -0.4, -0.1 + side * 0.15)
			collision.rotation_offset = Quaternion(Vector3.RIGHT, -side * 1.4)
		springs.set_exclude_collision_count(0, 1)
		springs.set_exclude_collision_path(0, 0, springs.get_path_to(springs.get_child(1)))
		await expect_alike(springs, type)
