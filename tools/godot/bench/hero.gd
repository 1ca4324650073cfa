extends Skeleton3D
## The hero workload: a ring of strands on a moving parent, among spheres and capsules.
## In metres with Z up. Poses are computed beforehand.

const STRANDS := 32
const BONES := 6 ## That sway in each strand, under its root.
const LOOP_FRAMES := 240
const COLLIDERS := 4 ## Of each shape.
const SPHERE_RADIUS := 0.09
const CAPSULE_RADIUS := 0.06
const CAPSULE_LENGTH := 0.35
const BONE_RADIUS := 0.02
## Bone 0 is the strands' parent, and the spheres' and the capsules' bones follow it.
const ANIMATED_BONES := 1 + 2 * COLLIDERS

var frame := 0
var _places: Array[Transform3D] = []
var _positions := PackedVector3Array()
var _rotations: Array[Quaternion] = []


## `travel` scales the character's own motion through the world.
func _init(travel: float) -> void:
	add_bone("parent")
	for k in COLLIDERS:
		add_bone("sphere_%d" % k)
	for k in COLLIDERS:
		add_bone("capsule_%d" % k)
	for strand in STRANDS:
		_add_strand(strand)
	for at in LOOP_FRAMES:
		_add_frame(TAU * at / LOOP_FRAMES, travel)
	for bone in ANIMATED_BONES:
		set_bone_rest(bone, Transform3D(Basis(_rotations[bone]), _positions[bone]))
	reset_bone_poses()


func _process(_delta: float) -> void:
	frame = (frame + 1) % LOOP_FRAMES
	transform = _places[frame]
	for bone in ANIMATED_BONES:
		set_bone_pose_position(bone, _positions[frame * ANIMATED_BONES + bone])
		set_bone_pose_rotation(bone, _rotations[frame * ANIMATED_BONES + bone])


static func strand_bone(strand: int, row: int) -> String:
	return "strand_%d_%d" % [strand, row]


func _add_strand(strand: int) -> void:
	var parent := 0
	for row in BONES + 1:
		var bone := add_bone(strand_bone(strand, row))
		var offset := Vector3(0, 0, -0.08) if row > 0 else _around(TAU * strand / STRANDS, 0.15, 0)
		set_bone_parent(bone, parent)
		set_bone_rest(bone, Transform3D(Basis.IDENTITY, offset))
		parent = bone


func _add_frame(u: float, travel: float) -> void:
	var turn := Basis(Vector3.BACK, 0.8 * sin(u) * travel)
	_places.append(Transform3D(turn, Vector3(sin(u), 0.5 * sin(2 * u), 0) * travel))
	_positions.append(Vector3(0.04 * sin(2 * u), 0.03 * sin(3 * u), 1.5 + 0.02 * sin(8 * u)))
	_rotations.append(_about_z(0.6 * sin(2 * u)) * Quaternion(Vector3.RIGHT, 0.25 * sin(3 * u)))
	for k in COLLIDERS:
		_positions.append(_around(k * PI / 2, 0.05 + 0.03 * sin(2 * u + k), 1.34))
		_rotations.append(Quaternion.IDENTITY)
	for k in COLLIDERS:
		var azimuth := (k + 0.5) * PI / 2
		_positions.append(_around(azimuth, 0.06, 1.15))
		_rotations.append(_about_z(azimuth) * Quaternion(Vector3.UP, 0.3 * sin(4 * u + k)))


static func _around(azimuth: float, distance: float, height: float) -> Vector3:
	return Vector3(distance * cos(azimuth), distance * sin(azimuth), height)


static func _about_z(angle: float) -> Quaternion:
	return Quaternion(Vector3.BACK, angle)
