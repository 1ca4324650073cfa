extends "res://support/case.gd"
## Bad set-ups, and skeletons that change. The editor test sees the same warnings in the Scene dock.

const TAIL := {name = "tail", roots = ["tail_0"]}


func test_an_empty_modifier_says_what_to_do() -> void:
	var figure := Figure.new()
	add_child(figure)
	await frames(3)
	expect_warning(figure.modifier, ["Root Bones", "Rig File"])


func test_a_misspelt_root_is_named_and_the_others_sway() -> void:
	var figure := add_figure()
	figure.modifier.root_bones = ["Hnd %s", "tail_0"]
	await frames(20)
	expect_warning(figure.modifier, ['"Hnd %s"'])
	expect_apart(figure.sway(), Vector3.ZERO, "the tip")
	figure.modifier.root_bones = ["Tail0"]
	expect_warning(figure.modifier, ['"Tail0"', 'did you mean "tail_0"'])
	figure.modifier.root_bones = ["tail_0"]
	expect_equal(figure.modifier.get_warnings(), PackedStringArray(), "once mended")


func test_bad_rig_files_leave_the_animation_alone() -> void:
	var cases: Dictionary[String, String] = {
		"": "empty",
		"{\n\n oops": "3",
		"[]": "not a rig file",
		'{"version": 1, "chains": [{"roots": ["tale_0"]}]}': '"tail_0"',
		'{"version": 1, "chains": [{"roots": ["arm"], "dampng": 1}]}': '"damping"',
		'{"version": 1, "chains": [{"roots": ["arm"], "damping": 7}]}': "damping",
		'{"version": 99}': "version",
		'{"chains": ' + "[".repeat(100000): "deep",
		" ".repeat(17 << 20): "16 MiB",
	}
	for text in cases:
		var figure := add_figure(write(text))
		await frames(5)
		expect_warning(figure.modifier, ["user://test.rig.json", cases[text]])
		expect_same(figure.sway(), Vector3.ZERO, "the tip")


func test_a_missing_file_or_a_folder() -> void:
	for path: String in ["res://nowhere.json", "res://cases"]:
		expect_warning(add_figure(path).modifier, [path, "no file"])


func test_a_rig_file_saved_on_windows() -> void:
	var text := JSON.stringify({version = 1, chains = [TAIL]}, "\t").replace("\n", "\r\n")
	var utf8 := PackedByteArray([0xEF, 0xBB, 0xBF]) + text.to_utf8_buffer()
	var utf16 := PackedByteArray([0xFF, 0xFE]) + text.to_utf16_buffer()
	for bytes: PackedByteArray in [utf8, utf16]:
		FileAccess.open("user://saved.json", FileAccess.WRITE).store_buffer(bytes)
		var figure := add_figure("user://saved.json")
		await frames(20)
		expect_apart(figure.sway(), Vector3.ZERO, "the tip")


func test_bones_that_the_importer_renamed_are_found() -> void:
	var figure := Figure.new()
	figure.set_bone_name(figure.find_bone("tail_0"), "rig_tail_0")
	figure.set_bone_name(figure.find_bone("hand"), "rig_hand")
	figure.modifier.rig_file = write(JSON.stringify({
		chains = [{roots = ["rig:tail_0", "arm"]}],
		links = [{patterns = ["rig:h*", "tail_1"]}],
	}))
	add_child(figure)
	await frames(20)
	expect_apart(figure.sway(), Vector3.ZERO, "the tip")
	expect_equal(figure.modifier.get_warnings(), PackedStringArray(), "warnings")


func test_a_value_out_of_range_is_refused_and_the_sway_goes_on() -> void:
	var figure := add_figure()
	var twin := add_figure()
	figure.modifier.damping = 7
	figure.modifier.reload()
	await frames(20)
	expect_warning(figure.modifier, ["damping", "7"])
	expect_same(figure.sway(), twin.sway(), "the tip")
	figure.modifier.damping = 0.5
	figure.modifier.target_framerate = -1
	expect_warning(figure.modifier, ["target_framerate"])
	figure.modifier.target_framerate = 0
	figure.modifier.time_scale = -1
	await frames(2)
	expect_warning(figure.modifier, ["time_scale"])


func test_settings_that_do_nothing_are_pointed_out() -> void:
	var modifier := add_figure(write_rig([TAIL])).modifier
	modifier.set("chains/hair/damping", 0.5)
	expect_message(modifier.get_warnings(), ['no chain "hair"'])
	modifier.set("chains/hair/damping", modifier.property_get_revert("chains/hair/damping"))
	modifier.damping = 0.5
	expect_message(modifier.get_warnings(), ["Root Bones, which is empty"])


func test_a_bad_frame_warns_once_and_passes() -> void:
	var figure := add_figure()
	await frames(5)
	figure.modifier.wind = Vector3(NAN, 0, 0)
	await frames(5)
	expect_warning(figure.modifier, ["wind"])
	figure.modifier.wind = Vector3.ZERO
	await frames(10)
	expect_equal(figure.modifier.get_warnings(), PackedStringArray(), "afterwards")
	expect_apart(figure.sway(), Vector3.ZERO, "the tip")
	figure.modifier.add_gust(Vector3.ONE, -1, 0, 0)
	expect_message(engine_log.take(), ["-1"])


func test_growing_from_no_size() -> void:
	var figure := add_figure()
	figure.basis = Basis.from_scale(Vector3.ZERO)
	await frames(5)
	figure.basis = Basis.IDENTITY
	await frames(15)
	expect_apart(figure.sway(), Vector3.ZERO, "the tip")


func test_the_skeleton_may_change_in_play() -> void:
	var figure := add_figure()
	await frames(5)
	figure.append_bone("tail_6", Figure.TIP, Vector3(0, -0.1, 0))
	await frames(2)
	expect_equal(figure.modifier.get_counters().particles, 8.0, "with a bone added")
	figure.set_bone_parent(figure.find_bone("tail_4"), 0)
	await frames(2)
	expect_equal(figure.modifier.get_counters().particles, 5.0, "with three moved away")
	figure.set_bone_name(figure.find_bone("tail_0"), "renamed")
	await frames(2)
	expect_warning(figure.modifier, ['"tail_0"'])
	figure.set_process(false)
	figure.clear_bones()
	await frames(2)
	expect_warning(figure.modifier, ['"tail_0"'])


func test_a_disabled_bone_counts_as_at_rest() -> void:
	var figure := add_figure()
	await frames(5)
	figure.set_bone_enabled(0, false)
	await frames(300)
	expect_same(figure.sway(), Vector3.ZERO, "the tip")


func test_moving_between_parents() -> void:
	var first := add_figure()
	var modifier := first.modifier
	await frames(5)
	modifier.reparent(self)
	first.free()
	modifier.reset()
	modifier.add_impulse(Vector3.ONE)
	modifier.damping = 0.2
	await frames(2)
	var second := add_figure()
	second.modifier.free()
	modifier.reparent(second)
	await frames(20)
	expect_apart(second.sway(), Vector3.ZERO, "the tip")
