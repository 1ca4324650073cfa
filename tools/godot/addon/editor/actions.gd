@tool
extends RefCounted
## What the inspector's buttons do. Each change to the scene is one step of its history.

const FigureReader := preload("figure_reader.gd")
const RigReader := preload("rig_reader.gd")
const SpringBones := preload("spring_bones.gd")
## A rig's metadata: the file that it came from, or was last saved to.
const FILE_META := &"_rig_file"

var _history := EditorInterface.get_editor_undo_redo()
var _outcome := ""
var _outcome_node := 0


## Undoing an edit must take its key away again, and not just set the old value. A preset that is
## chosen replaces the values that it covers.
static func extend_inspector_edit(
	history: EditorUndoRedoManager, object: Object, property: String, value: Variant
) -> void:
	if object is not Resource or not object.get_class().begins_with("Yure"):
		return
	history.add_undo_property(object, "values", object.get("values"))
	if property == "preset" and value is String:
		for covered in _keys_of_presets(object):
			history.add_do_method(object, "set", covered, null)


static func usual_file(modifier: YureModifier3D) -> String:
	var unsaved := "res://%s.rig.json" % EditorInterface.get_edited_scene_root().name
	if modifier.rig != null:
		return modifier.rig.get_meta(FILE_META, unsaved)
	return ResourceUID.ensure_path(modifier.rig_file) if modifier.rig_file else unsaved


# Those in which any preset differs from having none.
static func _keys_of_presets(resource: Object) -> PackedStringArray:
	var keys := PackedStringArray()
	var plain: Object = ClassDB.instantiate(resource.get_class())
	var preset: Object = ClassDB.instantiate(resource.get_class())
	var given: Dictionary = resource.get("values")
	for each: Object in [plain, preset]:
		each.set("model", given.get("model"))
	var choices: String = RigReader.properties_of(resource).preset.hint_string
	for choice in choices.split(","):
		preset.set("preset", choice)
		for key: String in given:
			if key != "preset" and preset.get(key) != plain.get(key):
				keys.append(key)
	return keys


## What the last action had to say, if it was about this node.
func outcome_for(node: Object) -> String:
	return _outcome if node.get_instance_id() == _outcome_node else ""


func set_up(modifier: YureModifier3D) -> void:
	var fitted := modifier._fit_rig(FigureReader.read(modifier))
	var reader := _read(fitted, modifier)
	if reader != null and _begin("Set Up Sway", modifier, reader):
		_change(modifier, "root_bones", PackedStringArray())
		_history.commit_action()
		_report(modifier, str(fitted.summary))


func load_file(path: String, modifier: YureModifier3D) -> void:
	var reader := _read_file(path, modifier)
	if reader != null and _begin("Load Rig File", modifier, reader):
		_history.commit_action()
		_report(modifier, "")


## The colliders that were added to the file's stay.
func adopt_rig_file(modifier: YureModifier3D) -> void:
	var reader := _read_file(ResourceUID.ensure_path(modifier.rig_file), modifier)
	if reader != null and _begin("Edit Rig File Here", modifier, reader, true):
		_history.commit_action()
		_report(modifier, "")


func save_file(path: String, modifier: YureModifier3D) -> void:
	var written := modifier._write_rig_file()
	if written.has("error"):
		_report(modifier, str(written.error))
		return
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_string(str(written.text)):
		var cause := FileAccess.get_open_error() if file == null else file.get_error()
		_report(modifier, "Could not write %s: %s" % [path, error_string(cause)])
		return
	file.close()
	path = ProjectSettings.localize_path(path)
	modifier.rig.set_meta(FILE_META, path)
	if path.begins_with("res://"):
		EditorInterface.get_resource_filesystem().update_file(path)
	_report(modifier, "Saved " + path)


func add_collider(modifier: YureModifier3D) -> void:
	var collider := YureCollider3D.new()
	var to_world := modifier._get_length_factor() * modifier.global_basis.get_scale().abs().y
	collider.name = "Collider"
	for size: String in ["radius", "radius_to", "half_extents", "to"] if to_world > 0 else []:
		collider[size] /= to_world
	_history.create_action("Add Collider", UndoRedo.MERGE_DISABLE, modifier)
	_add(collider, modifier)
	_history.commit_action()
	_select(collider)


func convert(simulator: SpringBoneSimulator3D) -> void:
	var skeleton := simulator.get_skeleton()
	if skeleton == null or simulator.setting_count == 0:
		_report(simulator, "There is nothing to convert: it needs a skeleton and a chain.")
		return
	var springs := SpringBones.new(simulator)
	var modifier := springs.modifier
	var colliders := modifier.get_children()
	_history.create_action("Convert to Yure", UndoRedo.MERGE_DISABLE, simulator)
	_add(modifier, skeleton)
	_history.add_do_method(skeleton, "move_child", modifier, simulator.get_index() + 1)
	for collider in colliders:
		_history.add_do_method(collider, "set_owner", EditorInterface.get_edited_scene_root())
	_change(simulator, "active", false)
	_history.commit_action()
	_report(modifier, "\n".join(springs.notes))
	_select(modifier)


func _read_file(path: String, modifier: YureModifier3D) -> RigReader:
	var reader := _read(modifier._read_rig_file(path), modifier)
	if reader != null:
		reader.rig.set_meta(FILE_META, ProjectSettings.localize_path(path))
	return reader


func _read(answer: Dictionary, modifier: YureModifier3D) -> RigReader:
	if answer.has("error"):
		_report(modifier, str(answer.error))
		return null
	var file: Dictionary = JSON.parse_string(str(answer.text))
	return RigReader.new(file, modifier.get_parent() as Skeleton3D)


# Opens an action that gives the modifier another rig.
func _begin(title: String, modifier: YureModifier3D, reader: RigReader, keeps := false) -> bool:
	var scene := EditorInterface.get_edited_scene_root()
	var old: Array[Node] = []
	if not keeps:
		old = modifier.find_children("", "YureCollider3D", false, false)
	for collider in old:
		if collider.owner != scene and collider.owner != null:
			_report(modifier, "Its colliders belong to %s, so do this there."
					% collider.owner.scene_file_path)
			reader.free_colliders()
			return false
	_history.create_action(title, UndoRedo.MERGE_DISABLE, modifier)
	for collider in old:
		_history.add_do_method(modifier, "remove_child", collider)
	for collider in reader.colliders:
		_add(collider, modifier)
	for collider in old:
		_history.add_undo_method(modifier, "add_child", collider)
		_history.add_undo_method(modifier, "move_child", collider, collider.get_index())
		for node: Node in [collider] + collider.find_children("*"):
			_history.add_undo_method(node, "set_owner", node.owner)
		_history.add_undo_reference(collider)
	_change(modifier, "rig_file", "")
	_change(modifier, "rig", reader.rig)
	return true


func _add(node: Node, parent: Node) -> void:
	_history.add_do_method(parent, "add_child", node, true)
	_history.add_do_method(node, "set_owner", EditorInterface.get_edited_scene_root())
	_history.add_do_reference(node)
	_history.add_undo_method(parent, "remove_child", node)


func _change(object: Object, property: String, value: Variant) -> void:
	_history.add_do_property(object, property, value)
	_history.add_undo_property(object, property, object.get(property))


func _select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)


func _report(node: Node, outcome: String) -> void:
	_outcome = outcome.strip_edges()
	_outcome_node = node.get_instance_id()
	node.notify_property_list_changed()
