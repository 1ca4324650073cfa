extends Skeleton3D
## Hips that move from side to side, with a tail of five 10 cm bones that hangs down, and an arm.

const TIP := "tail_5"

var modifier := YureModifier3D.new()
## The skeleton's, in a metre.
var units := 1.0
var speed := 1.0
var time := 0.0
var poses_in_physics := false
## In the skeleton's space, after the last update.
var shown: Array[Transform3D] = []


func _init(bone_units := 1.0, hips_scale := 1.0) -> void:
	units = bone_units * hips_scale
	append_bone("hips", "", Vector3.UP * units)
	set_bone_rest(0, get_bone_rest(0).scaled_local(Vector3.ONE * hips_scale))
	reset_bone_pose(0)
	append_bone("arm", "hips", Vector3(0.2, 0, 0) * bone_units)
	append_bone("hand", "arm", Vector3(0.2, 0, 0) * bone_units)
	append_bone("tail_0", "hips", Vector3(0, 0, -0.1) * bone_units)
	for i in range(1, 6):
		append_bone("tail_%d" % i, "tail_%d" % (i - 1), Vector3(0, -0.1, 0) * bone_units)
	add_child(modifier)
	skeleton_updated.connect(_keep_shown)


func _process(delta: float) -> void:
	if not poses_in_physics:
		animate(delta)


func _physics_process(delta: float) -> void:
	if poses_in_physics:
		animate(delta)


func animate(delta: float) -> void:
	time += delta * speed
	set_bone_pose_position(0, Vector3(0.2 * sin(6 * time), 1, 0) * units)


func append_bone(bone_name: String, parent: String, offset: Vector3) -> void:
	var bone := add_bone(bone_name)
	set_bone_parent(bone, find_bone(parent))
	set_bone_rest(bone, Transform3D(Basis.IDENTITY, offset))
	reset_bone_pose(bone)


## How far the modifier moved a bone from where the animation has it.
func sway(bone_name := TIP) -> Vector3:
	var bone := find_bone(bone_name)
	return shown[bone].origin - get_bone_global_pose(bone).origin


func _keep_shown() -> void:
	shown.clear()
	for bone in get_bone_count():
		shown.append(get_bone_global_pose(bone))
