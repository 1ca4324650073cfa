@tool
extends EditorPlugin
## With the argument "probe", edits the modifier as an artist would, checks the Scene dock and the
## inspector, and quits.

var _failed := false


func _process(_delta: float) -> void:
	if EditorInterface.get_edited_scene_root() != null and "probe" in OS.get_cmdline_user_args():
		set_process(false)
		_probe()


func _probe() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	await _probe_warnings(scene.get_node("Skeleton/Sway") as YureModifier3D)
	await _probe_converting(scene.get_node("Skeleton") as Skeleton3D)
	var modifier := _add_character(scene)
	await _probe_setting_up(modifier)
	await _probe_chain(modifier)
	await _probe_collider(modifier)
	await _probe_help()
	print("editor: ", "FAILED" if _failed else "as expected")
	get_tree().quit(int(_failed))


func _probe_warnings(modifier: YureModifier3D) -> void:
	EditorInterface.edit_node(modifier)
	await _expect_warning("")
	await _expect(_is_inspected.bind("chains/tail/damping"), "the file's chain is in the inspector")
	await _expect(func() -> bool: return not _is_inspected("damping"), "unused settings are hidden")

	modifier.root_bones = ["tale_1"]
	await _expect_warning('did you mean "tail_1"')
	await _expect(_is_inspected.bind("damping"), "the root bones' settings are in the inspector")
	modifier.root_bones = []
	await _expect_warning("")
	modifier.set("chains/tail/damping", 7)
	await _expect_warning("7 is out of range")
	modifier.set("chains/tail/damping", 0.25)
	await _expect_warning("")
	await _press(modifier, "Edit Rig File Here")
	_check(modifier.rig != null and modifier.rig_file.is_empty(), "the file is copied")
	await _expect_warning("")
	_history(modifier).undo()
	modifier.rig_file = "res://main.tscn"
	await _expect_warning("not a rig file")


func _probe_help() -> void:
	var pages := {YureModifier3D = "as from a hit", YureChain = "Higher settles sooner."}
	for type: String in pages:
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await _expect(_is_in_help.bind(pages[type]), type + " has its help")
	await _expect(func() -> bool: return not _is_in_help("no description"), "all is described")


func _probe_setting_up(modifier: YureModifier3D) -> void:
	await _press(modifier, "Set Up Sway")
	await _expect(func() -> bool: return modifier.rig != null, "a rig is fitted")
	await _expect(func() -> bool: return modifier.get_counters().steps > 0, "it previews")
	var fitted := modifier._write_rig_file()
	_history(modifier).undo()
	_check(modifier.rig == null and modifier.get_child_count() == 0, "one step undoes it")
	_history(modifier).redo()
	_check(modifier._write_rig_file() == fitted, "one step redoes it")

	await _press(modifier, "Add Collider")
	await _choose_file(modifier, "Save…", "saved.rig.json")
	var saved := FileAccess.get_file_as_string("res://saved.rig.json")
	_check(saved == modifier._write_rig_file().text and saved != fitted.text, "the rig is saved")
	modifier.rig.chains[0].damping = 0.77
	var edited := modifier._write_rig_file()
	await _choose_file(modifier, "Load…", "saved.rig.json")
	_check(modifier._write_rig_file().text == saved, "the rig is loaded")
	_history(modifier).undo()
	_check(modifier._write_rig_file() == edited, "loading is undone")
	await _choose_file(modifier, "Load…", "main.tscn")
	await _expect(func() -> bool: return _find("Label", "main.tscn") != null, "a fault is named")
	_check(modifier._write_rig_file() == edited, "a wrong file changes nothing")


func _probe_chain(modifier: YureModifier3D) -> void:
	var chain: YureChain = modifier.rig.chains[0]
	EditorInterface.edit_resource(chain)
	await _expect(_is_inspected.bind("preset"), "the chain is in the inspector")
	var before := chain.values
	_row("preset").emit_changed("preset", "jiggle")
	_check(not chain.values.has("damping"), "a preset replaces the damping")
	_history(modifier).undo()
	_check(chain.values == before, "choosing a preset is undone")


func _probe_collider(modifier: YureModifier3D) -> void:
	var skeleton := modifier.get_skeleton()
	var collider: YureCollider3D = modifier.get_child(-1)
	EditorInterface.edit_node(collider)
	await _expect(_is_inspected.bind("bone"), "the collider is in the inspector")
	_row("bone").find_children("", "Button", true, false)[0].pressed.emit()
	var dialog: AcceptDialog = _row("bone").find_children("", "AcceptDialog", true, false)[0]
	var tree: Tree = dialog.find_children("", "Tree", true, false)[0]
	tree.set_selected(tree.get_root().get_child(0), 0)
	tree.edit_selected()
	dialog.get_ok_button().pressed.emit()
	_check(collider.bone == skeleton.get_bone_name(0), "a bone is picked")
	var is_on_bone := func() -> bool:
		return collider.transform.is_equal_approx(skeleton.get_bone_global_pose(0))
	await _expect(is_on_bone, "the collider goes to its bone")
	collider.translate_object_local(Vector3.UP)
	var has_moved := func() -> bool: return collider.offset.origin.is_equal_approx(Vector3.UP)
	await _expect(has_moved, "moving it sets the offset")
	_check(collider.get_gizmos().size() == 1, "it has a gizmo")


func _probe_converting(skeleton: Skeleton3D) -> void:
	var springs := SpringBoneSimulator3D.new()
	skeleton.add_child(springs)
	springs.owner = skeleton.owner
	springs.setting_count = 1
	springs.set_root_bone_name(0, "tail_0")
	springs.set_end_bone_name(0, "tail_1")
	springs.add_child(SpringBoneCollisionSphere3D.new())
	await _press(springs, "Convert to Yure")
	var converted := skeleton.get_child(-1) as YureModifier3D
	_check(converted.get_child(0).owner == springs.owner and not springs.active, "it is converted")
	_history(springs).undo()
	_check(skeleton.get_child(-1) == springs and springs.active, "one step undoes converting")


func _add_character(scene: Node) -> YureModifier3D:
	var model: Node = load("res://character.glb").instantiate()
	var modifier := YureModifier3D.new()
	scene.add_child(model)
	model.owner = scene
	scene.set_editable_instance(model, true)
	model.find_children("", "Skeleton3D")[0].add_child(modifier)
	modifier.owner = scene
	return modifier


func _history(node: Node) -> UndoRedo:
	return get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(node))


func _find(type: String, text: String) -> Control:
	for control: Control in EditorInterface.get_inspector().find_children("", type, true, false):
		if text in control.text and not control.is_queued_for_deletion():
			return control
	return null


func _press(node: Node, title: String) -> void:
	EditorInterface.edit_node(node)
	await get_tree().process_frame
	await _expect(func() -> bool: return _find("Button", title) != null, "a button " + title)
	_find("Button", title).pressed.emit()
	await get_tree().process_frame


func _choose_file(node: Node, button: String, file: String) -> void:
	await _press(node, button)
	var dialog: FileDialog = EditorInterface.get_base_control().get_child(-1)
	dialog.hide()
	dialog.file_selected.emit(ProjectSettings.globalize_path("res://" + file))


func _check(holds: bool, what: String) -> void:
	if not holds:
		printerr("FAILED: ", what)
		_failed = true


## The editor redraws its docks a few frames after a change.
func _expect(holds: Callable, what: String) -> void:
	for _frame in 300:
		await get_tree().process_frame
		if holds.call():
			return
	_check(false, what)


## An empty text stands for no warning.
func _expect_warning(text: String) -> void:
	var is_shown := func() -> bool:
		var shown := _dock_warning()
		return shown.is_empty() if text.is_empty() else text in shown
	await _expect(is_shown, "the Scene dock warns of '%s'" % text)


func _dock_warning() -> String:
	var editor := EditorInterface.get_base_control()
	var dock := editor.find_children("", "SceneTreeDock", true, false)[0]
	var tree: Tree = dock.find_children("", "SceneTreeEditor", true, false)[0].get_child(0)
	var item := tree.get_root()
	while item != null and item.get_text(0) != "Sway":
		item = item.get_next_in_tree()
	if item == null:
		return "the node is not listed"
	for button in item.get_button_count(0):
		var tooltip := item.get_button_tooltip_text(0, button)
		if "configuration warning" in tooltip:
			return " ".join(tooltip.replace("\n", " ").split(" ", false))
	return ""


func _is_inspected(property: String) -> bool:
	return _row(property) != null


func _row(property: String) -> EditorProperty:
	var inspector := EditorInterface.get_inspector()
	for row: EditorProperty in inspector.find_children("", "EditorProperty", true, false):
		if row.get_edited_property() == property:
			return row
	return null


func _is_in_help(text: String) -> bool:
	var editor := EditorInterface.get_script_editor()
	for page: RichTextLabel in editor.find_children("", "RichTextLabel", true, false):
		if text in page.get_parsed_text():
			return true
	return false
