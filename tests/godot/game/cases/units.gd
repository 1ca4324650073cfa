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


## As an importer lays out a Mixamo model: in centimetres, under an armature that lies on its back.
func add_imported(rig: Dictionary) -> Figure:
	var model := Node3D.new()
	var armature := Node3D.new()
	var figure := Figure.new(100)
	armature.name = "Armature"
	armature.transform = Transform3D(Basis(Vector3.RIGHT, PI / 2) * 0.01, Vector3(0, 0.3, 0.1))
	figure.ready.connect(figure.set_process.bind(false))
	var hips := Transform3D(Basis.IDENTITY * 0.01, Vector3.UP)
	figure.set_bone_rest(0, armature.transform.affine_inverse() * hips)
	figure.reset_bone_pose(0)
	var path := "user://imported-%d.rig.json" % get_child_count()
	figure.modifier.rig_file = write(JSON.stringify(rig), path)
	model.add_child(armature)
	armature.add_child(figure)
	armature.owner = model
	figure.owner = model
	add_child(model)
	return figure


func test_a_collider_on_no_bone_is_in_the_models_space() -> void:
	var slope := {shape = "plane", center = [0, 0.6, -0.1], normal = [0, 1, -1]}
	var rig := tail_in(1).merged({colliders = [slope]})
	var plain := add_still_figure(write(JSON.stringify(rig)))
	var imported := add_imported(rig)
	var in_armature := add_imported(rig.merged({component = "Armature"}))
	await frames(90)
	expect_apart(plain.sway(), Vector3.ZERO, "the tip")
	expect_same(imported.global_basis * imported.sway(), plain.sway(), "the tip")
	expect_apart(in_armature.global_basis * in_armature.sway(), plain.sway(), "if it is named")
	expect_warning(in_armature.modifier, ["swallows the chain root"])
	var drawn := imported.global_transform * imported.modifier._get_component()
	expect_same(drawn * Vector3(10, 20, 30), Vector3(0.1, 0.2, 0.3), "the gizmo's space")


func test_a_floor_is_fitted_in_the_models_space() -> void:
	var imported := add_imported(tail_in(1))
	for side: int in [-1, 1]:
		var parent := "hips"
		for part: String in ["thigh", "shin", "foot"]:
			var offset := Vector3(10 * side, 0, 0) if parent == "hips" else Vector3(0, -47, 0)
			imported.append_bone(part + str(side), parent, offset)
			parent = part + str(side)
	var roots := PackedInt32Array([imported.find_bone("tail_0")])
	imported.append_bone("tail_6", "tail_5", Vector3(0, -30, 0))
	var up := Vector3.UP * imported.global_basis
	var answer := imported.modifier._fit_rig({meshes = [], roots = roots, up = up})
	var rig: Dictionary = JSON.parse_string(str(answer.text))
	var colliders: Array = rig.colliders
	var ground: Dictionary = colliders[-1]
	expect_equal(ground.get("normal"), [0.0, 1.0, 0.0], "the floor's normal")
	expect_equal(ground.get("center", [0.0, 0.0, 0.0]), [0.0, 0.0, 0.0], "its centre")
