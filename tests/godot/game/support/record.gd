extends Node
## Plays a model as a game would, and writes its chains in the format of `yure simulate`.
##
## Arguments, after "--": MODEL.glb RIG.json SIMULATED.csv OUTPUT.csv, then any of "legacy" and
## "tree". It records the bones and the frames that SIMULATED.csv has. The model's first node is the
## component, and those under it become bones.

const KEYS_A_SECOND := 240.0

var _skeleton: Skeleton3D
var _modifier := YureModifier3D.new()
var _bones := PackedStringArray()
var _last_frame := 0
var _frame := 0
var _time := 0.0
var _output: FileAccess


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if "legacy" in arguments:
		ProjectSettings.set_setting("animation/yure/use_fixed_substepping", false)
	_output = FileAccess.open(arguments[3], FileAccess.WRITE)
	_read_layout(FileAccess.open(arguments[2], FileAccess.READ))

	var model := _load_model(arguments[0])
	_skeleton = model.find_children("*", "Skeleton3D")[0]
	_modifier.rig_file = arguments[1]
	_skeleton.add_child(_modifier)
	var player: AnimationPlayer = model.get_node("AnimationPlayer")
	if "tree" in arguments:
		model.add_child(_tree_for(player))
	else:
		player.autoplay = player.get_animation_list()[0]
	add_child(model)
	_skeleton.skeleton_updated.connect(_write_frame)


func _read_layout(simulated: FileAccess) -> void:
	_output.store_line(simulated.get_line())
	while simulated.get_position() < simulated.get_length():
		var row := simulated.get_csv_line()
		_last_frame = int(row[0])
		if _last_frame == 0:
			_bones.append(row[3])


func _load_model(path: String) -> Node:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_buffer(_with_skin(FileAccess.get_file_as_bytes(path)), "", state)
	return document.generate_scene(state, KEYS_A_SECOND)


## Godot makes a skeleton only of a skin's joints. Meshes and later clips are dropped.
static func _with_skin(glb: PackedByteArray) -> PackedByteArray:
	var json_end := 20 + glb.decode_u32(12)
	var json: Dictionary = JSON.parse_string(glb.slice(20, json_end).get_string_from_utf8())
	var nodes: Array = json.nodes
	var joints := []
	for node: Dictionary in nodes:
		node.erase("mesh")
		node.erase("skin")
		var children: Array = node.get("children", [])
		joints.append_array(children)
	json.skins = [{joints = joints}]
	json.animations = [json.animations[0]]
	var text := JSON.stringify(json, "", false, true).to_utf8_buffer()
	while text.size() % 4 != 0:
		text.append(ord(" "))
	var patched := glb.slice(0, 20) + text + glb.slice(json_end)
	patched.encode_u32(8, patched.size())
	patched.encode_u32(12, text.size())
	return patched


static func _tree_for(player: AnimationPlayer) -> AnimationTree:
	var clip := AnimationNodeAnimation.new()
	clip.animation = player.get_animation_list()[0]
	var tree := AnimationTree.new()
	tree.add_animation_library("", player.get_animation_library(""))
	tree.tree_root = clip
	return tree


func _write_frame() -> void:
	if _frame > 0:
		_time += get_process_delta_time()
	var steps: float = _modifier.get_counters().steps
	for bone in _bones:
		var pose := _skeleton.get_bone_global_pose(_skeleton.find_bone(bone))
		var place := _skeleton.global_transform * pose
		var at := place.origin
		var turn := place.basis.get_rotation_quaternion()
		var values := [at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]
		_output.store_string("%d,%.9f,%d,%s," % [_frame, _time, steps, bone])
		_output.store_line("%.7f,%.7f,%.7f,%.7f,%.7f,%.7f,%.7f" % values)
	_frame += 1
	if _frame > _last_frame:
		_skeleton.skeleton_updated.disconnect(_write_frame)
		_output.close()
		get_tree().quit(0 if _modifier.get_warnings().is_empty() else 1)
