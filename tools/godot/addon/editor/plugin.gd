@tool
extends EditorPlugin
## The editor's side of Yure. A game needs none of these scripts.

const Actions := preload("actions.gd")
const ColliderGizmo := preload("collider_gizmo.gd")
const ExportCheck := preload("export_check.gd")
const Inspector := preload("inspector.gd")
const ModifierGizmo := preload("modifier_gizmo.gd")

var _inspector := Inspector.new()
var _collider_gizmo := ColliderGizmo.new()
var _modifier_gizmo := ModifierGizmo.new()
var _export_check := ExportCheck.new()


func _enter_tree() -> void:
	add_inspector_plugin(_inspector)
	add_node_3d_gizmo_plugin(_collider_gizmo)
	add_node_3d_gizmo_plugin(_modifier_gizmo)
	add_export_plugin(_export_check)
	add_undo_redo_inspector_hook_callback(Actions.extend_inspector_edit)
	# The first modifier enables the plugin, so its scene is open already.
	for node: Node3D in get_tree().root.find_children("", "Node3D", true, false):
		if node is YureModifier3D or node is YureCollider3D:
			node.clear_gizmos()
			node.update_gizmos()
			node.notify_property_list_changed()


func _exit_tree() -> void:
	remove_inspector_plugin(_inspector)
	remove_node_3d_gizmo_plugin(_collider_gizmo)
	remove_node_3d_gizmo_plugin(_modifier_gizmo)
	remove_export_plugin(_export_check)
	remove_undo_redo_inspector_hook_callback(Actions.extend_inspector_edit)


func _process(_delta: float) -> void:
	_collider_gizmo.follow_bones()
	_modifier_gizmo.show_only(Inspector.edited_modifier())
