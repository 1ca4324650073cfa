extends "res://support/case.gd"
## Scenes keep their meaning when defaults change.

const OLD_SCENE := "res://saved-by-1.0.0/figures.tscn"
const STRAND := 2
## Where the 1.0.0 addon showed each figure's tail and hand, after play().
const SHOWN_BY_1_0_0 := {
	Untouched = [Vector3(0.360331, 0.595698, -0.1), Vector3(0.48381, 1, 0)],
	Tuned = [Vector3(0.234802, 0.528543, -0.06175), Vector3(0.48381, 1, 0)],
	Filed = [Vector3(0.183281, 0.510895, -0.1), Vector3(0.483333, 0.986184, 0)],
	Centimetres = [Vector3(0.310747, 0.577734, -0.075958), Vector3(0.48381, 1, 0)],
	Hundredfold = [Vector3(0.310747, 0.577735, -0.075957), Vector3(0.48381, 1, 0)],
}

var _shown := {}


func open(path: String) -> Node:
	var scene: PackedScene = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	return scene.instantiate()


func saved_again(top: Node) -> Node:
	var scene := PackedScene.new()
	scene.pack(top)
	ResourceSaver.save(scene, "user://again.tscn")
	top.free()
	return open("user://again.tscn")


func play(top: Node) -> void:
	add_child(top)
	for skeleton: Skeleton3D in top.get_children():
		skeleton.skeleton_updated.connect(_keep_shown.bind(skeleton))
	for frame in 40:
		for skeleton: Skeleton3D in top.get_children():
			var hips := Vector3(0.1 * (1 - cos(frame / 8.0)), 1, 0)
			skeleton.set_bone_pose_position(0, hips / skeleton.scale)
		await frames(1)


func expect_the_old_motion(top: Node) -> void:
	await play(top)
	for figure: String in SHOWN_BY_1_0_0:
		var modifier: YureModifier3D = top.get_node(figure + "/Sway")
		expect_equal(modifier.model, KAWAII, figure + "'s model")
		expect_equal(modifier.get_warnings(), PackedStringArray(), figure + "'s warnings")
		for i in 2:
			var now: Vector3 = _shown[figure][i]
			var before: Vector3 = SHOWN_BY_1_0_0[figure][i]
			expect_same(now, before, figure)


func test_a_scene_of_1_0_0_opens_whole() -> void:
	var scene: PackedScene = load(OLD_SCENE)
	var state := scene.get_state()
	var top := scene.instantiate()
	for node in state.get_node_count():
		if state.get_node_type(node) != "YureModifier3D":
			continue
		for i in state.get_node_property_count(node):
			var property := state.get_node_property_name(node, i)
			var value: Variant = top.get_node(state.get_node_path(node)).get(property)
			var saved: Variant = state.get_node_property_value(node, i)
			if saved is float:
				var numbers: Array[float] = [value, saved]
				expect_near(numbers[0], numbers[1], property)
			else:
				expect_equal(value, saved, property)
	top.free()


func test_it_moves_as_it_did() -> void:
	await expect_the_old_motion(open(OLD_SCENE))


func test_it_still_does_once_saved_again() -> void:
	await expect_the_old_motion(saved_again(open(OLD_SCENE)))


func test_a_new_modifier_in_an_old_scene_keeps_the_new_defaults() -> void:
	var top := open(OLD_SCENE)
	add_child(top)
	var added := YureModifier3D.new()
	added.name = "Added"
	added.root_bones = ["arm"]
	top.get_node("Untouched").add_child(added)
	added.owner = top
	top = saved_again(top)
	added = top.get_node("Untouched/Added")
	expect_equal(added.model, STRAND, "the model")
	var text := FileAccess.get_file_as_string("user://again.tscn")
	expect_equal(text.count("scene_format = 2"), SHOWN_BY_1_0_0.size() + 1, "marks")
	top.free()


func _keep_shown(skeleton: Skeleton3D) -> void:
	var places: Array[Vector3] = []
	for bone: String in [Figure.TIP, "hand"]:
		var pose := skeleton.get_bone_global_pose(skeleton.find_bone(bone))
		places.append(skeleton.transform * pose.origin)
	_shown[str(skeleton.name)] = places
