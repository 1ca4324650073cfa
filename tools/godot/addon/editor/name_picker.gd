@tool
extends EditorProperty
## Edits a name, or a list of names, by ticking them in a tree of bones, chains or colliders.
## A list keeps the order of ticking, which a ring goes by.

var _modifier: YureModifier3D
var _kinds: PackedStringArray
var _button := Button.new()
var _dialog: ConfirmationDialog
var _tree: Tree
var _ticked := PackedStringArray()


func _init(modifier: YureModifier3D, kinds: PackedStringArray) -> void:
	_modifier = modifier
	_kinds = kinds
	_button.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_button.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	_button.pressed.connect(_open)
	add_child(_button)
	add_focusable(_button)


func _update_property() -> void:
	var names := _names()
	_button.icon = get_theme_icon(&"Bone" if "bones" in _kinds else &"ListSelect", &"EditorIcons")
	_button.tooltip_text = "\n".join(names)
	_button.text = ", ".join(names) if not names.is_empty() else "None"
	if names.size() > 2:
		_button.text = "%d: %s" % [names.size(), _button.text]
	if _means_all():
		_button.text = "All"


func _set_read_only(is_locked: bool) -> void:
	_button.disabled = is_locked


func _is_list() -> bool:
	return get_edited_object().get(get_edited_property()) is PackedStringArray


# A chain that was given no list meets every collider.
func _means_all() -> bool:
	return "colliders" in _kinds \
			and get_edited_object().property_get_revert(get_edited_property()) != null


func _names() -> PackedStringArray:
	var value: Variant = get_edited_object().get(get_edited_property())
	if _is_list():
		return value
	return PackedStringArray([value] if value else [])


func _open() -> void:
	_dialog = ConfirmationDialog.new()
	_dialog.title = label
	_dialog.confirmed.connect(_commit)
	_dialog.confirmed.connect(_dialog.queue_free)
	_dialog.canceled.connect(_dialog.queue_free)
	var filter := LineEdit.new()
	filter.placeholder_text = "Filter"
	_tree = Tree.new()
	_tree.hide_root = true
	_tree.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_tree.size_flags_vertical = SIZE_EXPAND_FILL
	_tree.item_edited.connect(_toggle)
	var column := VBoxContainer.new()
	column.add_child(filter)
	column.add_child(_tree)
	_dialog.add_child(column)
	add_child(_dialog)
	_list_choices()
	filter.text_changed.connect(_filter.bind(_tree.get_root()))
	_dialog.popup_centered(Vector2(420, 560) * EditorInterface.get_editor_scale())
	filter.grab_focus()
	for item in _items():
		if item.is_checked(0):
			_tree.scroll_to_item.call_deferred(item, true)
			break


func _list_choices() -> void:
	var root := _tree.create_item()
	_ticked = _names()
	if "chains" in _kinds and _modifier.rig != null:
		for chain: YureChain in _modifier.rig.chains:
			if chain != null and (chain.name or not chain.roots.is_empty()):
				_add_item(root, chain.name if chain.name else chain.roots[0])
	if "colliders" in _kinds:
		_list_colliders(root)
	var skeleton := _modifier.get_parent() as Skeleton3D
	if "bones" in _kinds and skeleton != null:
		_list_bones(root, skeleton, skeleton.get_parentless_bones())
	var listed := _items().map(func(item: TreeItem) -> String: return item.get_text(0))
	for unknown in _ticked:
		if unknown not in listed:
			_add_item(root, unknown, 0)
	_show_ticks()


# Every chain meets those with no group.
func _list_colliders(root: TreeItem) -> void:
	var groups: Dictionary[String, TreeItem] = {}
	for collider: YureCollider3D in _modifier.find_children("", "YureCollider3D", false, false):
		if collider.group and collider.group not in groups:
			groups[collider.group] = _add_item(root, collider.group)
		if collider.group and collider.name != collider.group:
			_add_item(groups[collider.group], collider.name)
	if _means_all():
		_ticked = PackedStringArray(groups.keys())


func _list_bones(parent: TreeItem, skeleton: Skeleton3D, bones: PackedInt32Array) -> void:
	for bone in bones:
		var item := _add_item(parent, skeleton.get_bone_name(bone))
		_list_bones(item, skeleton, skeleton.get_bone_children(bone))


func _add_item(parent: TreeItem, title: String, index := -1) -> TreeItem:
	var item := _tree.create_item(parent, index)
	item.set_cell_mode(0, TreeItem.CELL_MODE_CHECK)
	item.set_editable(0, true)
	item.set_text(0, title)
	return item


func _items() -> Array[TreeItem]:
	var items: Array[TreeItem] = []
	var item := _tree.get_root().get_next_in_tree()
	while item != null:
		items.append(item)
		item = item.get_next_in_tree()
	return items


func _show_ticks() -> void:
	for item in _items():
		item.set_checked(0, item.get_text(0) in _ticked)


func _toggle() -> void:
	var title := _tree.get_edited().get_text(0)
	if not _ticked.erase(title):
		_ticked = _ticked + PackedStringArray([title]) if _is_list() else PackedStringArray([title])
	_show_ticks()


func _filter(text: String, item: TreeItem) -> bool:
	var is_shown := text.is_empty() or item.get_text(0).containsn(text)
	for child in item.get_children():
		is_shown = _filter(text, child) or is_shown
	item.visible = is_shown
	return is_shown


func _commit() -> void:
	if _is_list():
		emit_changed(get_edited_property(), _ticked)
	else:
		emit_changed(get_edited_property(), "".join(_ticked))
