extends "res://support/case.gd"
## The counters, as performance monitors.


func monitor(counter: String) -> float:
	return Performance.get_custom_monitor("Yure/" + counter)


func test_monitors_sum_the_modifiers_in_the_tree() -> void:
	var figures: Array[Figure] = [add_figure(), add_figure(), add_figure()]
	figures[1].modifier.target_framerate = 120
	await frames(3)
	expect_equal(monitor("modifiers"), 3.0, "modifiers")
	expect_equal(monitor("particles"), 21.0, "particles")
	expect_equal(monitor("steps"), 4.0, "steps")
	expect(monitor("update_milliseconds") > 0, "no time was measured")
	figures[1].free()
	expect_equal(monitor("steps"), 2.0, "steps, less one figure")
	figures[0].modifier.active = false
	await frames(1)
	expect_equal(monitor("modifiers"), 1.0, "active modifiers")
	figures[2].free()
	figures[0].free()
	expect_equal(monitor("particles"), 0.0, "particles, with none left")


func test_every_counter_has_a_monitor() -> void:
	var modifier := add_figure().modifier
	await frames(3)
	var counters := modifier.get_counters()
	for counter: String in counters:
		expect_equal(monitor(counter), counters[counter], counter)


func test_lost_time_and_teleports_are_counted() -> void:
	var modifier := add_figure().modifier
	await frames(3)
	modifier.time_scale = 10
	modifier.teleport()
	await frames(1)
	expect_near(monitor("total_discarded_seconds"), 6.0 / 60, "discarded")
	expect_equal(monitor("hit_substep_cap"), 1.0, "capped")
	expect_equal(monitor("total_teleports"), 1.0, "teleports")


func test_contacts_are_counted() -> void:
	var ball := {bone = "hips", shape = "sphere", center = [0.05, -0.4, -0.1], radius = 0.1}
	var rig := {version = 1, chains = [{roots = ["tail_0"]}], colliders = [ball]}
	var figure := add_still_figure(write(JSON.stringify(rig)))
	await frames(60)
	expect(monitor("contacts") > 0, "no contact")
	expect(figure.sway().x < -APART, "the ball left the tail at %s" % figure.sway())
