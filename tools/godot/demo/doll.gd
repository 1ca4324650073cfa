@tool
extends Skeleton3D
## The demo's character, made in code so that the project needs no model file: a doll with two
## pigtails, a skirt and a ribbon. In your own project an imported skeleton takes its place.

const SkinBuilder := preload("res://skin_builder.gd")
const SKIRT_STRANDS := 12
const WOOD := Color("f3d9b9")
const HAIR := Color("39304f")
const DRESS := Color("d9485f")
const TRIM := Color("fff4e0")
const RIBBON := Color("f2b134")


func _ready() -> void:
	clear_bones()
	var hips := _append_bone("hips", -1, Vector3(0, 0.75, 0))
	var head := _append_bone("head", hips, Vector3(0, 0.42, 0))
	var builder := SkinBuilder.new(self)
	_add_body(builder, hips)
	_add_head(builder, head)
	_add_skirt(builder, hips)
	var ribbon := _append_chain("ribbon", hips, Vector3(0, 0.1, -0.14), Vector3(0, 0, -0.1), 8)
	builder.add_rope(ribbon, [0.045, 0.018, 0.018, 0.018, 0.018, 0.018, 0.02, 0.04], RIBBON)

	var mesh := MeshInstance3D.new()
	mesh.mesh = builder.commit()
	mesh.skin = create_skin_from_rest_transforms()
	mesh.skeleton = ^".."
	add_child(mesh)


func _add_body(builder: SkinBuilder, hips: int) -> void:
	builder.add_ball(hips, Vector3(0, 0.17, 0), Vector3(0.14, 0.26, 0.13), DRESS)
	builder.add_ball(hips, Vector3(0, 0.08, 0), Vector3(0.155, 0.045, 0.15), RIBBON)
	for side: float in [-1, 1]:
		builder.add_ball(hips, Vector3(side * 0.22, 0.29, 0), Vector3(0.16, 0.05, 0.05), TRIM)
		builder.add_ball(hips, Vector3(side * 0.39, 0.29, 0), Vector3.ONE * 0.042, WOOD)
		builder.add_ball(hips, Vector3(side * 0.06, -0.38, 0), Vector3(0.05, 0.36, 0.05), WOOD)
		builder.add_ball(hips, Vector3(side * 0.06, -0.7, 0.03), Vector3(0.05, 0.05, 0.08), HAIR)


func _add_head(builder: SkinBuilder, head: int) -> void:
	builder.add_ball(head, Vector3(0, 0.15, 0), Vector3.ONE * 0.18, WOOD)
	builder.add_ball(head, Vector3(0, 0.185, -0.035), Vector3.ONE * 0.195, HAIR)
	for side: float in [-1, 1]:
		var eye := Vector3(side * 0.065, 0.14, 0.163)
		builder.add_ball(head, eye, Vector3(0.014, 0.024, 0.01), HAIR)
		var root := Vector3(side * 0.19, 0.28, -0.05)
		var chain_name := "pigtail_l" if side > 0 else "pigtail_r"
		var pigtail := _append_chain(chain_name, head, root, Vector3(side * 0.04, -0.08, -0.03), 7)
		builder.add_ball(head, root, Vector3.ONE * 0.05, RIBBON)
		builder.add_rope(pigtail, [0.03, 0.058, 0.066, 0.06, 0.048, 0.03, 0.005], HAIR)


func _add_skirt(builder: SkinBuilder, hips: int) -> void:
	var strands: Array[PackedInt32Array] = []
	for strand in SKIRT_STRANDS:
		var outward := Vector3.BACK.rotated(Vector3.UP, TAU * strand / SKIRT_STRANDS)
		var root := outward * 0.13 + Vector3.UP * 0.07
		var step := outward * 0.05 + Vector3.DOWN * 0.09
		strands.append(_append_chain("skirt_%d" % strand, hips, root, step, 6))
	builder.add_ring(strands, DRESS, TRIM)


## Adds the bones CHAIN_NAME_0 and on, each a step from the last.
func _append_chain(
	chain_name: String, parent: int, root: Vector3, step: Vector3, count: int
) -> PackedInt32Array:
	var bones := PackedInt32Array()
	for i in count:
		parent = _append_bone("%s_%d" % [chain_name, i], parent, step if i > 0 else root)
		bones.append(parent)
	return bones


func _append_bone(bone_name: String, parent: int, offset: Vector3) -> int:
	var bone := add_bone(bone_name)
	set_bone_parent(bone, parent)
	set_bone_rest(bone, Transform3D(Basis.IDENTITY, offset))
	reset_bone_pose(bone)
	return bone
