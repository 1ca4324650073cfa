@tool
extends RefCounted
## Makes one skinned mesh of simple shapes. Each vertex follows a single bone.

const SIDES := 20

var _skeleton: Skeleton3D
var _surface := SurfaceTool.new()
var _vertex_count := 0


func _init(skeleton: Skeleton3D) -> void:
	_skeleton = skeleton
	_surface.begin(Mesh.PRIMITIVE_TRIANGLES)


func add_ball(bone: int, center: Vector3, radii: Vector3, color: Color) -> void:
	for row in SIDES + 1:
		for side in SIDES:
			var point := Vector3.UP.rotated(Vector3.RIGHT, PI * row / SIDES)
			_add_vertex(bone, center + radii * point.rotated(Vector3.UP, TAU * side / SIDES), color)
	_join_rows(SIDES + 1, SIDES)


## A tube along a straight chain, with a radius at each bone.
func add_rope(bones: PackedInt32Array, radii: PackedFloat32Array, color: Color) -> void:
	var back := -_skeleton.get_bone_rest(bones[1]).origin.normalized()
	var across := back.cross(Vector3.RIGHT).normalized()
	for row in bones.size():
		for side in SIDES:
			_add_vertex(bones[row], across.rotated(back, TAU * side / SIDES) * radii[row], color)
	_join_rows(bones.size(), SIDES)
	add_ball(bones[0], Vector3.ZERO, Vector3.ONE * radii[0], color)
	add_ball(bones[-1], Vector3.ZERO, Vector3.ONE * radii[-1], color)


## Cloth through a ring of strands, with a hem below their last bones.
func add_ring(strands: Array[PackedInt32Array], color: Color, hem_color: Color) -> void:
	var rows := strands[0].size()
	for row in rows:
		for strand in strands:
			_add_vertex(strand[row], Vector3.ZERO, color)
	_join_rows(rows, strands.size())
	for reach: float in [0, 0.4]:
		for strand in strands:
			_add_vertex(strand[-1], _skeleton.get_bone_rest(strand[-1]).origin * reach, hem_color)
	_join_rows(2, strands.size())


func commit() -> ArrayMesh:
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_surface.generate_normals()
	_surface.set_material(material)
	return _surface.commit()


func _add_vertex(bone: int, offset: Vector3, color: Color) -> void:
	_surface.set_color(color)
	_surface.set_bones([bone, 0, 0, 0])
	_surface.set_weights([1, 0, 0, 0])
	_surface.add_vertex(_skeleton.get_bone_global_rest(bone) * offset)
	_vertex_count += 1


## Makes a tube of the vertices that were added last.
func _join_rows(rows: int, sides: int) -> void:
	var first := _vertex_count - rows * sides
	for row in rows - 1:
		for side in sides:
			var here := first + row * sides + side
			var next := first + row * sides + (side + 1) % sides
			for index: int in [here, next, here + sides, next, next + sides, here + sides]:
				_surface.add_index(index)
