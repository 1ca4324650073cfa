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
	var modifier: YureModifier3D = EditorInterface.get_edited_scene_root().get_node("Skeleton/Sway")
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
	modifier.rig_file = "res://main.tscn"
	await _expect_warning("not a rig file")
	EditorInterface.get_script_editor().goto_help("class_name:YureModifier3D")
	await _expect(_is_in_help.bind("Higher settles sooner."), "the help page has its text")
	print("editor: ", "FAILED" if _failed else "warnings and inspector as expected")
	get_tree().quit(int(_failed))


## The editor redraws its docks a few frames after a change.
func _expect(holds: Callable, what: String) -> void:
	for _frame in 300:
		await get_tree().process_frame
		if holds.call():
			return
	printerr("FAILED: ", what)
	_failed = true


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
	var inspector := EditorInterface.get_inspector()
	for row: EditorProperty in inspector.find_children("", "EditorProperty", true, false):
		if row.get_edited_property() == property:
			return true
	return false


func _is_in_help(text: String) -> bool:
	var editor := EditorInterface.get_script_editor()
	for page: RichTextLabel in editor.find_children("", "RichTextLabel", true, false):
		if text in page.get_parsed_text():
			return true
	return false
