@tool
extends EditorNode3DGizmoPlugin
## Draws what the solver sees, for the modifier that is being edited.

## As yure_line_kind.
enum Kind { BONE, RADIUS, LIMIT, LINK, COLLIDER }

const COLORS: Dictionary[Kind, Color] = {
	Kind.BONE: Color(1, 0.85, 0.2),
	Kind.RADIUS: Color(1, 0.85, 0.2, 0.35),
	Kind.LIMIT: Color(1, 0.4, 0.8, 0.25),
	Kind.LINK: Color(0.4, 1, 0.5, 0.9),
	Kind.COLLIDER: Color(0.3, 0.75, 1, 0.25),
}
const PIN_COLOR := Color(1, 0.3, 0.25)

var _materials: Array[StandardMaterial3D] = []
var _shown: YureModifier3D


func _init() -> void:
	for color: Color in COLORS.values() + [PIN_COLOR]:
		var material := StandardMaterial3D.new()
		material.albedo_color = color
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		material.no_depth_test = true # Most of it lies inside the character.
		material.disable_fog = true
		_materials.append(material)


## Call it in every frame. Null shows none.
func show_only(modifier: YureModifier3D) -> void:
	for each: Variant in [_shown, modifier]:
		if is_instance_valid(each):
			var node: Node3D = each
			node.update_gizmos()
	_shown = modifier


func _get_gizmo_name() -> String:
	return "YureModifier3D"


func _has_gizmo(node: Node3D) -> bool:
	return node is YureModifier3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	if gizmo.get_node_3d() != _shown or not _shown.is_inside_tree():
		return
	var drawing := _shown._get_drawing()
	var from_skeleton := _shown.transform.affine_inverse()
	var edits_collider := EditorInterface.get_inspector().get_edited_object() is YureCollider3D
	for kind in COLORS:
		var lines: PackedVector3Array = drawing[kind]
		if not edits_collider or kind not in [Kind.LIMIT, Kind.COLLIDER]: # They would bury it.
			gizmo.add_lines(from_skeleton * lines, _materials[kind])
	var pins: PackedVector3Array = drawing.back()
	gizmo.add_lines(_stars(from_skeleton * pins), _materials[-1])


func _stars(points: PackedVector3Array) -> PackedVector3Array:
	const METRES := 0.04
	var lines := PackedVector3Array()
	var size := METRES / _shown.global_basis.get_scale().abs().y
	for point in points:
		for axis in 3:
			var arm := Basis.IDENTITY[axis] * size
			lines.append_array([point - arm, point + arm])
	return lines
