extends "res://support/case.gd"
## Pause, time scale, and the project settings.


func sway_after(count: int) -> Vector3:
	var figure := add_figure()
	await frames(count)
	var sway := figure.sway()
	figure.queue_free()
	return sway


func test_a_paused_tree_holds_the_swing_and_resumes_it() -> void:
	var unpaused := await sway_after(30)
	var figure := add_figure()
	await frames(20)
	var held := figure.sway()
	get_tree().paused = true
	await frames(5)
	figure.animate(0)
	await frames(5)
	expect_same(figure.sway(), held, "while paused")
	expect_equal(figure.modifier.get_counters().steps, 0.0, "steps while paused")
	get_tree().paused = false
	await frames(10)
	expect_same(figure.sway(), unpaused, "afterwards")


func test_a_move_during_a_pause_is_not_felt() -> void:
	var figure := add_still_figure()
	await frames(3)
	get_tree().paused = true
	figure.position.x = 1
	await frames(3)
	get_tree().paused = false
	await frames(3)
	expect_same(figure.sway(), Vector3.ZERO, "the tip")


func test_the_modifier_pauses_alone() -> void:
	var disabled := add_figure()
	var stopped := add_figure()
	await frames(20)
	var held := disabled.sway()
	disabled.modifier.process_mode = PROCESS_MODE_DISABLED
	stopped.modifier.time_scale = 0
	await frames(10)
	expect_same(disabled.sway(), held, "by its process mode")
	expect_same(stopped.sway(), held, "by its time scale")


func test_engine_time_scale_gives_the_same_motion_slowly() -> void:
	var normal := await sway_after(21)
	Engine.time_scale = 0.25
	await frames(1)
	var figure := add_figure()
	figure.time = 0.75 / 60 # So that its first pose is the same.
	await frames(81)
	expect(figure.sway().distance_to(normal) < 0.001, "%s is not %s" % [figure.sway(), normal])
	Engine.time_scale = 0
	await frames(1)
	var held := figure.sway()
	await frames(10)
	expect_same(figure.sway(), held, "at 0")


func test_own_time_scale_sets_the_steps_taken() -> void:
	var normal := add_still_figure()
	var fast := add_still_figure()
	fast.modifier.time_scale = 3
	normal.modifier.wind = Vector3(3, 0, 0)
	fast.modifier.wind = normal.modifier.wind
	await frames(1 + 4)
	var early := fast.sway()
	expect_apart(normal.sway(), early, "at the same frame")
	await frames(8)
	expect_same(normal.sway(), early, "at the same simulated time")


func test_posing_in_the_physics_tick_sways_alike() -> void:
	var idle := add_figure()
	var physics := add_figure()
	await frames(3)
	physics.poses_in_physics = true
	physics.animate(1.0 / 60) # This frame's physics tick is over.
	await frames(20)
	expect_apart(idle.sway(), Vector3.ZERO, "the tip")
	await physics.skeleton_updated
	expect_near(physics.time, idle.time, "the animation's time")
	expect_same(physics.shown[-1].origin, idle.shown[-1].origin, "the tip")


func test_physics_and_manual_callback_modes() -> void:
	var idle := add_still_figure()
	var physics := add_still_figure()
	var manual := add_still_figure()
	physics.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS
	manual.modifier_callback_mode_process = Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_MANUAL
	await frames(2)
	for figure: Figure in [idle, physics, manual]:
		figure.modifier.add_impulse(Vector3.RIGHT * 2)
	await frames(4)
	expect_apart(idle.sway(), Vector3.ZERO, "idle")
	expect_same(physics.sway(), idle.sway(), "physics")
	expect_same(manual.sway(), Vector3.ZERO, "manual, not advanced")
	var swung := idle.sway()
	manual.advance(4.0 / 60)
	await frames(1)
	expect_same(manual.sway(), swung, "manual, advanced")


func test_settings_are_listed_with_their_ranges() -> void:
	var hints := {}
	for property in ProjectSettings.get_property_list():
		hints[property.name] = property.hint_string
	expect_equal(hints.get("animation/yure/max_substeps"), "1,16,1", "the range")
	expect_equal(ProjectSettings.get_setting("animation/yure/max_substeps"), 4, "the default")
	expect_equal(ProjectSettings.get_setting("animation/yure/use_fixed_substepping"), true, "on")


func test_settings_take_effect_in_play() -> void:
	var modifier := add_figure().modifier
	modifier.target_framerate = 600
	await frames(3)
	expect_equal(modifier.get_counters().steps, 4.0, "steps at the default cap")
	expect_equal(modifier.get_counters().hit_substep_cap, 1.0, "capped")
	set_yure_setting("max_substeps", 16)
	await frames(1)
	expect_equal(modifier.get_counters().steps, 10.0, "steps under the cap")
	set_yure_setting("use_fixed_substepping", false)
	await frames(1)
	expect_equal(modifier.get_counters().steps, 1.0, "legacy steps")


func test_hold_shows_the_last_step() -> void:
	var figure := add_still_figure()
	figure.modifier.target_framerate = 15
	figure.modifier.wind = Vector3(10, 0, 0)
	await frames(4)
	expect_apart(figure.sway(), Vector3.ZERO, "smooth, before the first step")
	set_yure_setting("presentation", 1)
	figure.modifier.reset()
	await frames(4)
	expect_same(figure.sway(), Vector3.ZERO, "hold, before the first step")


func test_a_setting_out_of_range_is_clamped_with_one_warning() -> void:
	var modifier := add_figure().modifier
	modifier.target_framerate = 6000
	set_yure_setting("max_substeps", 99)
	await frames(5)
	expect_equal(modifier.get_counters().steps, 16.0, "steps")
	expect_message(engine_log.take(), ["animation/yure/max_substeps", "1 to 16"])
