@tool
extends EditorInspectorPlugin
## Puts the buttons above a modifier's properties, and a picker on each list of names.

const Actions := preload("actions.gd")
const NamePicker := preload("name_picker.gd")

var _actions := Actions.new()


## The one that is being inspected, itself or through a collider.
static func edited_modifier() -> YureModifier3D:
	var edited := EditorInterface.get_inspector().get_edited_object()
	var selected := EditorInterface.get_selection().get_selected_nodes()
	if edited is Resource and selected.size() == 1:
		edited = selected[0]
	var collider := edited as YureCollider3D
	return (collider.get_parent() if collider != null else edited) as YureModifier3D


func _can_handle(object: Object) -> bool:
	return object is SpringBoneSimulator3D or object.get_class().begins_with("Yure")


func _parse_begin(object: Object) -> void:
	var modifier := object as YureModifier3D
	if modifier == null and object is not SpringBoneSimulator3D:
		return
	var panel := VBoxContainer.new()
	if modifier == null:
		_add_button(panel, "Convert to Yure", _actions.convert.bind(object),
				"Adds a YureModifier3D with these chains and colliders, and turns this node off.")
	else:
		_add_modifier_buttons(panel, modifier)
	var outcome := Label.new()
	outcome.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	outcome.text = _actions.outcome_for(object)
	outcome.visible = not outcome.text.is_empty()
	panel.add_child(outcome)
	add_custom_control(panel)


func _parse_property(
	_object: Object, type: Variant.Type, name: String, hint: PropertyHint, kinds: String,
	_usage: int, _wide: bool
) -> bool:
	var modifier := edited_modifier()
	var holds_names := type in [TYPE_STRING, TYPE_PACKED_STRING_ARRAY] and not kinds.is_empty()
	if hint != PROPERTY_HINT_NONE or not holds_names or modifier == null:
		return false
	add_property_editor(name, NamePicker.new(modifier, kinds.split(",")))
	return true


func _add_modifier_buttons(panel: Container, modifier: YureModifier3D) -> void:
	_add_button(panel, "Set Up Sway", _actions.set_up.bind(modifier),
			"Finds what sways, or takes the Root Bones, and fits colliders to the meshes.")
	if not modifier.rig_file.is_empty():
		_add_button(panel, "Edit Rig File Here", _actions.adopt_rig_file.bind(modifier),
				"Copies the file's chains and colliders into the scene.")
	var row := HBoxContainer.new()
	panel.add_child(row)
	_add_button(row, "Add Collider", _actions.add_collider.bind(modifier),
			"A sphere that every chain meets. Choose its bone next.")
	_add_button(row, "Load…", _ask_for_file.bind(modifier, false),
			"Replaces the rig and its colliders with those of a rig file.")
	_add_button(row, "Save…", _ask_for_file.bind(modifier, true),
			"Writes the rig and its colliders as a rig file.")


func _add_button(parent: Container, title: String, pressed: Callable, tooltip: String) -> void:
	var button := Button.new()
	button.text = title
	button.tooltip_text = tooltip
	button.theme_type_variation = &"InspectorActionButton"
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.pressed.connect(pressed, CONNECT_DEFERRED) # The action frees the button.
	parent.add_child(button)


func _ask_for_file(modifier: YureModifier3D, saves: bool) -> void:
	var dialog := EditorFileDialog.new()
	dialog.file_mode = FileDialog.FILE_MODE_SAVE_FILE if saves else FileDialog.FILE_MODE_OPEN_FILE
	dialog.access = FileDialog.ACCESS_FILESYSTEM
	dialog.add_filter("*.json", "Rig files")
	dialog.current_path = ProjectSettings.globalize_path(Actions.usual_file(modifier))
	var action := _actions.save_file if saves else _actions.load_file
	dialog.file_selected.connect(action.bind(modifier))
	dialog.file_selected.connect(dialog.queue_free.unbind(1))
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.get_base_control().add_child(dialog)
	dialog.popup_file_dialog()
