extends Node
## The base of the test scripts. A test also fails if the engine logs what it did not expect.

const Figure := preload("res://support/figure.gd")
const Log := preload("res://support/log.gd")
## Metres. Tips nearer than SAME differ by rounding, and those past APART differ for all to see.
const SAME := 0.0001
const APART := 0.02
const KAWAII := 0

var engine_log: Log
var _failures := PackedStringArray()
var _checks := 0


## Puts back what a test may have changed, and returns its failures.
func finish() -> PackedStringArray:
	Engine.time_scale = 1
	get_tree().paused = false
	for setting: String in ["use_fixed_substepping", "max_substeps", "presentation"]:
		set_yure_setting(setting, ProjectSettings.property_get_revert("animation/yure/" + setting))
	if _checks == 0:
		_failures.append("it checked nothing")
	return _failures + engine_log.take()


func expect(holds: bool, what: String) -> void:
	_checks += 1
	if not holds:
		_failures.append(what)


func expect_equal(actual: Variant, expected: Variant, what: String) -> void:
	var is_equal: bool = actual == expected
	expect(is_equal, "%s: %s is not %s" % [what, actual, expected])


func expect_near(actual: float, expected: float, what: String) -> void:
	expect(absf(actual - expected) < SAME, "%s: %f is not %f" % [what, actual, expected])


func expect_same(a: Vector3, b: Vector3, what: String) -> void:
	expect(a.distance_to(b) < SAME, "%s: %s is not %s" % [what, a, b])


func expect_apart(a: Vector3, b: Vector3, what: String) -> void:
	expect(a.distance_to(b) > APART, "%s: %s is too near %s" % [what, a, b])


## There is exactly one message, and it has all of the parts.
func expect_message(messages: PackedStringArray, parts: PackedStringArray) -> void:
	for part in parts:
		expect(messages.size() == 1 and part in messages[0], "%s lacks '%s'" % [messages, part])


## The modifier has this one warning, and the game's log has had it once.
func expect_warning(modifier: YureModifier3D, parts: PackedStringArray) -> void:
	expect_message(modifier.get_warnings(), parts)
	expect_message(engine_log.take(), parts)


func frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame


## A figure whose tail sways: from a rig file if one is given, or else as a root bone.
func add_figure(rig_file := "") -> Figure:
	var figure := Figure.new()
	figure.modifier.rig_file = rig_file
	if rig_file.is_empty():
		figure.modifier.root_bones = ["tail_0"]
	add_child(figure)
	return figure


func add_still_figure(rig_file := "") -> Figure:
	var figure := add_figure(rig_file)
	figure.speed = 0
	return figure


## Writes a file and returns its path.
func write(text: String, path := "user://test.rig.json") -> String:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func write_rig(chains: Array, path := "user://test.rig.json") -> String:
	return write(JSON.stringify({version = 1, chains = chains}, "\t"), path)


func set_yure_setting(setting: String, value: Variant) -> void:
	ProjectSettings.set_setting("animation/yure/" + setting, value)
