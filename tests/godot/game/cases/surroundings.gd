extends "res://support/case.gd"
## What the level adds: lifts, colliders, bodies, wind and the camera.

const BESIDE_TIP := Vector3(0.05, 0.55, -0.1)
enum Shape { SPHERE, CAPSULE, BOX, PLANE }


func add_body(body: CollisionObject3D, shape: Shape3D, at: Vector3) -> CollisionObject3D:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.add_child(collision)
	body.position = at
	add_child(body)
	return body


func tip_of(figure: Figure) -> Vector3:
	return figure.global_transform * figure.shown[figure.find_bone(Figure.TIP)].origin


func test_a_lift_is_not_felt() -> void:
	var lift := Node3D.new()
	add_child(lift)
	var riding := add_still_figure()
	var shaken := add_still_figure()
	riding.reparent(lift)
	shaken.reparent(lift)
	riding.modifier.reference_node = riding.modifier.get_path_to(lift)
	for frame in 20:
		lift.position.x = 0.004 * frame * frame
		await frames(1)
	expect_same(riding.sway(), Vector3.ZERO, "riding")
	expect_apart(shaken.sway(), Vector3.ZERO, "with no reference")


func test_a_collider_of_the_level_is_met_in_any_units() -> void:
	var plain := add_still_figure()
	var small := Figure.new(100)
	small.modifier.root_bones = ["tail_0"]
	small.speed = 0
	small.scale *= 0.01
	add_child(small)
	var collider := YureCollider3D.new()
	collider.shape = Shape.BOX
	collider.scale *= 2
	collider.position = BESIDE_TIP + Vector3.RIGHT
	add_child(collider)
	for _frame in 60:
		collider.position.x -= 0.016
		await frames(1)
	var face := collider.position.x - 0.2
	expect(tip_of(plain).x < face, "%s is past %f" % [tip_of(plain), face])
	expect(tip_of(small).distance_to(tip_of(plain)) < 0.002, "centimetres: %s" % tip_of(small))
	collider.free()
	await frames(200)
	expect(plain.sway().length() < APART, "once freed, it gave %s" % plain.sway())


func test_only_near_colliders_count_against_the_limit() -> void:
	var figure := add_still_figure()
	for i in 100:
		add_child(YureCollider3D.new())
		(get_child(-1) as Node3D).position.x = 50
	await frames(2)
	expect_equal(figure.modifier.get_warnings(), PackedStringArray(), "far away")
	figure.position.x = 50
	await frames(2)
	expect_warning(figure.modifier, ["Too many colliders"])


func test_another_characters_body_is_met() -> void:
	var figure := add_still_figure()
	var stranger := add_still_figure()
	var other := add_still_figure()
	var belly := YureCollider3D.new()
	belly.center = BESIDE_TIP + Vector3.LEFT
	other.position.x = 1
	other.modifier.add_child(belly)
	figure.modifier.other_characters = [figure.modifier.get_path_to(other.modifier)]
	await frames(40)
	expect(figure.sway().x < -APART, "it gave %s" % figure.sway())
	expect_same(stranger.sway(), Vector3.ZERO, "one who does not list her")
	other.free()
	await frames(200)
	expect(figure.sway().length() < APART, "once freed, it gave %s" % figure.sway())


func test_physics_bodies_are_met_but_not_the_characters_own() -> void:
	var figure := add_still_figure()
	figure.reparent(add_body(CharacterBody3D.new(), CapsuleShape3D.new(), Vector3.UP * 0.7))
	figure.modifier.collision_mask = 1
	await frames(20)
	expect_same(figure.sway(), Vector3.ZERO, "in her own capsule")
	var thin := ConcavePolygonShape3D.new()
	thin.set_faces([Vector3(-5, 0, -5), Vector3(5, 0, -5), Vector3(0, 0, 5)])
	add_body(StaticBody3D.new(), thin, Vector3.UP * 0.4)
	figure.modifier.gravity = Vector3.DOWN * 9.8
	figure.modifier.wind = Vector3(0.5, 0, 0)
	for frame in 90:
		figure.position.y -= 0.01 if frame < 35 else 0.0
		await frames(1)
	expect(absf(tip_of(figure).y - 0.43) < 0.003, "the tip lies at %s" % tip_of(figure))
	expect(figure.sway().x > 0.2, "it did not slide: %s" % figure.sway())


func test_an_areas_wind_is_a_wind() -> void:
	var area := add_body(Area3D.new(), BoxShape3D.new(), Vector3.UP) as Area3D
	var source := Node3D.new()
	source.rotation.y = -PI / 2
	area.add_child(source)
	area.wind_source_path = area.get_path_to(source)
	area.wind_force_magnitude = 3
	await frames(2)
	var inside := add_still_figure()
	var outside := add_still_figure()
	var blown := add_still_figure()
	outside.position.z = 3
	inside.modifier.wind_mask = 1
	outside.modifier.wind_mask = 1
	blown.modifier.wind = Vector3(3, 0, 0)
	await frames(30)
	expect_apart(inside.sway(), Vector3.ZERO, "inside")
	expect_same(inside.sway(), blown.sway(), "inside")
	expect_same(outside.sway(), Vector3.ZERO, "outside")


func test_the_sway_fades_far_away_and_off_screen_and_comes_back() -> void:
	var camera := Camera3D.new()
	camera.position.z = 5
	add_child(camera)
	var far := add_figure()
	var behind := add_figure()
	far.modifier.fade_distance = 10
	behind.modifier.fade_off_screen = true
	for _visit in 2:
		await frames(45)
		for figure: Figure in [far, behind]:
			expect_equal(figure.modifier.get_counters().steps, 1.0, "seen")
		camera.position.z = -20
		await frames(2)
		expect(far.sway().length() > SAME, "it snapped")
		await frames(40)
		for figure: Figure in [far, behind]:
			expect_same(figure.sway(), Vector3.ZERO, "unseen")
			expect_equal(figure.modifier.get_counters().steps, 0.0, "unseen")
		camera.position.z = 5


func test_lod_distances_drop_the_rigs_bones() -> void:
	add_child(Camera3D.new())
	var figure := add_figure(write(JSON.stringify({
		chains = [{roots = ["tail_0"]}],
		bones = [{bone = "tail_3", max_lod = 1}],
	})))
	figure.modifier.lod_distances = [5, 10]
	for distance: float in [7, 12]:
		figure.position.z = distance
		await frames(20)
		var bent := figure.shown[figure.find_bone("tail_3")].basis.y.angle_to(
				figure.shown[figure.find_bone("tail_2")].basis.y)
		expect_equal(bent > 0.001, distance < 10, "bent by %f at %d m" % [bent, distance])


func test_warm_up_settles_before_the_first_frame() -> void:
	var figures := [add_still_figure(), add_still_figure()]
	for figure: Figure in figures:
		figure.modifier.gravity = Vector3(9.8, 0, 0)
	figures[0].modifier.warm_up_steps = 600
	await frames(2)
	var first: Vector3 = figures[0].sway()
	expect_apart(first, figures[1].sway(), "at first")
	await frames(400)
	expect(first.distance_to(figures[1].sway()) < 0.002, "%s had not settled" % first)


func test_the_ground_stays_behind_in_a_jump() -> void:
	var ground := {shape = "plane", center = [0, 0.7, 0], normal = [0, 1, -0.1]}
	var chain := {roots = ["tail_0"], gravity = [0, -9.8, 0], stiffness = 0}
	var figure := add_still_figure(write(JSON.stringify({chains = [chain], colliders = [ground]})))
	await frames(60)
	var lifted := figure.sway().y
	expect(lifted > 0.15, "the tip lies on the ground")
	var least := lifted
	for frame in 61:
		figure.position.y = 4.9 * frame / 60.0 * (1 - frame / 60.0)
		await frames(1)
		least = minf(least, figure.sway().y)
	expect(least < lifted / 2, "in the air it hangs, and is not %f up" % least)
	await frames(60)
	expect(figure.sway().y > 0.15, "it lies there again")
