extends "res://support/case.gd"
## One gravity and one wind serve a skeleton in any units.

const GRAVITY := Vector3(0, -9.8, 0)
## Each is the bones' units in a metre, the skeleton's scale, and the hips' own.
const LAYOUTS: Dictionary[String, Vector3] = {
	"centimetres under 0.01": Vector3(100, 0.01, 1),
	"centimetres under a bone of 0.01": Vector3(100, 1, 0.01),
	"under 100": Vector3(0.01, 100, 1),
	"a giant in centimetres": Vector3(100, 0.1, 1),
	"a dwarf under 100": Vector3(0.01, 5, 1),
	"centimetres, unscaled": Vector3(100, 1, 1),
}


func add_in(layout: Vector3, rig: Dictionary) -> Figure:
	var figure := Figure.new(layout.x, layout.z)
	if rig.is_empty():
		figure.modifier.root_bones = ["tail_0"]
		figure.modifier.gravity = GRAVITY
	else:
		var path := "user://units-%d.rig.json" % get_child_count()
		figure.modifier.rig_file = write(JSON.stringify(rig), path)
	figure.modifier.wind = Vector3(0, 0, 1)
	add_child(figure)
	figure.scale = Vector3.ONE * layout.y
	return figure


## The figures walk at 4 of their own metres a second, through a gust and a hit.
func expect_alike(figures: Dictionary[String, Figure], plain: Figure) -> void:
	await frames(1)
	for frame in 30:
		for figure: Figure in figures.values() + [plain]:
			figure.position.z += 4.0 / 60 * figure.scale.x * figure.units
			if frame == 5:
				figure.modifier.add_gust(Vector3(2, 0, 0), 0.1, 0.2, 0.1)
				figure.modifier.add_impulse(Vector3(-1, 0, 0))
		await frames(1)
	expect_apart(plain.sway(), Vector3.ZERO, "in metres")
	for title in figures:
		expect_same(figures[title].sway() / figures[title].units, plain.sway(), title)
		expect_equal(figures[title].modifier.get_counters().total_teleports, 0.0, title)


func expect_all_alike(rig: Dictionary) -> void:
	var figures: Dictionary[String, Figure] = {}
	for title in LAYOUTS:
		figures[title] = add_in(LAYOUTS[title], rig)
	await expect_alike(figures, add_in(Vector3.ONE, rig))


func tail_in(units: float) -> Dictionary:
	return {chains = [{roots = ["tail_0"], gravity = [0, -9.8 * units, 0], radius = 0.02 * units}]}


func test_with_nothing_set() -> void:
	await expect_all_alike({})


func test_with_a_rig_file_in_metres() -> void:
	await expect_all_alike(tail_in(1))


func test_with_a_rig_file_that_states_centimetres() -> void:
	var rig := tail_in(100).merged({units_per_meter = 100})
	var figures: Dictionary[String, Figure] = {}
	for title: String in LAYOUTS.keys().filter(func(key: String) -> bool: return "0.01" in key):
		figures[title] = add_in(LAYOUTS[title], rig)
	figures["a giant"] = add_in(LAYOUTS["a giant in centimetres"], rig)
	await expect_alike(figures, add_in(Vector3.ONE, tail_in(1)))


func test_with_the_units_stated_as_a_property() -> void:
	var figures: Dictionary[String, Figure] = {}
	for gravity: Vector3 in [GRAVITY, GRAVITY * 100]:
		var figure := add_in(LAYOUTS["centimetres under 0.01"], {})
		figure.modifier.units_per_meter = 100
		figure.modifier.gravity = gravity
		figures[str(gravity)] = figure
	await expect_alike(figures, add_in(Vector3.ONE, {}))


func test_a_level_in_centimetres_keeps_its_wind() -> void:
	var plain := add_in(Vector3.ONE, {})
	var stated := add_in(LAYOUTS["centimetres, unscaled"], {})
	stated.modifier.units_per_meter = 100
	stated.modifier.gravity *= 100
	stated.modifier.wind *= 100
	await frames(30)
	expect_same(stated.sway() / 100, plain.sway(), "the tip")


func test_a_shrinking_spell_changes_nothing() -> void:
	var plain := add_in(Vector3.ONE, {})
	var shrinking := add_in(LAYOUTS["centimetres under 0.01"], {})
	await frames(2)
	for _frame in 30:
		shrinking.scale *= 0.9
		await frames(1)
	expect_same(shrinking.sway() / 100, plain.sway(), "the tip")
	expect_equal(shrinking.modifier.get_warnings(), PackedStringArray(), "warnings")
