@tool
extends RefCounted
## A SpringBoneSimulator3D as a YureModifier3D. Both follow VRM's spring formula, so the values
## carry over as they are.

const RigReader := preload("rig_reader.gd")
## By SkeletonModifier3D.BoneDirection. Zero is on from the parent.
const TIP_AXES: Array[Vector3] = [
	Vector3.RIGHT, Vector3.LEFT, Vector3.UP, Vector3.DOWN, Vector3.BACK, Vector3.FORWARD,
	Vector3.ZERO,
]

## With its colliders, to be added beside the simulator.
var modifier := YureModifier3D.new()
## What did not carry over.
var notes := PackedStringArray()

var _springs: SpringBoneSimulator3D
var _skeleton: Skeleton3D
var _collisions: Array[Node]
var _units_per_meter: float


func _init(springs: SpringBoneSimulator3D) -> void:
	_springs = springs
	_skeleton = springs.get_skeleton()
	_collisions = springs.find_children("", "SpringBoneCollision3D", false, false)
	_units_per_meter = 1 / _skeleton.global_basis.get_scale().abs().y
	var chains: Array[Dictionary] = []
	for index in springs.setting_count:
		if springs.get_joint_count(index) > int(not springs.is_end_bone_extended(index)):
			chains.append(_chain(index))
	var reader := RigReader.new({
		units_per_meter = _units_per_meter,
		contact = "point",
		chains = chains,
		colliders = _collisions.map(_collider),
	}, _skeleton)
	modifier.name = "YureModifier3D"
	modifier.influence = springs.influence
	modifier.active = springs.active
	modifier.rig = reader.rig
	for collider in reader.colliders:
		modifier.add_child(collider)


func _list(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]


func _chain(index: int) -> Dictionary:
	var joints: Array[Dictionary] = []
	for joint in _springs.get_joint_count(index):
		joints.append({bone = _springs.get_joint_bone_name(index, joint)})
	var chain := {name = joints[0].bone, model = "vrm", joints = joints}
	_share(chain, "damping", _springs.get_joint_drag, index)
	_share(chain, "stiffness", _springs.get_joint_stiffness, index)
	_share(chain, "radius", _springs.get_joint_radius, index)
	var common := _gravity(index, 0)
	chain.gravity = _list(common)
	var hinge := _hinge(index, 0)
	for joint in joints.size():
		if _gravity(index, joint) != common:
			joints[joint].gravity = _list(_gravity(index, joint) - common)
		if _hinge(index, joint) != hinge:
			_note("%s: every joint now has the first one's rotation axis." % chain.name)
	if hinge != Vector3.ZERO:
		chain.hinge_axis = _list(hinge)
	if _springs.is_end_bone_extended(index):
		chain.tip_length = _springs.get_end_bone_length(index)
		chain.tip_axis = _list(TIP_AXES[_springs.get_end_bone_direction(index)])
	chain.merge(_center(index))
	var met := _met_collisions(index)
	if met.size() < _collisions.size():
		chain.colliders = met
	return chain


# The chain takes the greatest value, and each joint a factor on it.
func _share(chain: Dictionary, key: String, of_joint: Callable, index: int) -> void:
	var joints: Array[Dictionary] = chain.joints
	var values: Array[float] = []
	for joint in joints.size():
		values.append(of_joint.call(index, joint))
	var most: float = values.max()
	chain[key] = most
	for joint in joints.size():
		if values[joint] != most:
			joints[joint][key] = values[joint] / most


func _gravity(index: int, joint: int) -> Vector3:
	var down := _springs.get_joint_gravity_direction(index, joint).normalized()
	var push := down * _springs.get_joint_gravity(index, joint) + _springs.external_force
	return push * _units_per_meter


func _hinge(index: int, joint: int) -> Vector3:
	var axis := _springs.get_joint_rotation_axis(index, joint)
	if axis == SkeletonModifier3D.ROTATION_AXIS_CUSTOM:
		return _springs.get_joint_rotation_axis_vector(index, joint)
	return Vector3.ZERO if axis == SkeletonModifier3D.ROTATION_AXIS_ALL else Basis.IDENTITY[axis]


func _center(index: int) -> Dictionary:
	var carried := {world_damping_location = 1, world_damping_rotation = 1}
	match _springs.get_center_from(index):
		SpringBoneSimulator3D.CENTER_FROM_WORLD_ORIGIN:
			return {space = "world"}
		SpringBoneSimulator3D.CENTER_FROM_BONE when _springs.get_center_bone(index) >= 0:
			carried.merge({space = "bone", base_bone = _springs.get_center_bone_name(index)})
			_note("Chains centred on %s do not feel its motion, so they may swing less than before."
					% carried.base_bone)
		SpringBoneSimulator3D.CENTER_FROM_NODE:
			var center := _springs.get_node_or_null(_springs.get_center_node(index))
			if center is Node3D and center != _skeleton:
				return _center_on(center)
	return carried


# The modifier will be the simulator's sibling, and has one reference for all chains.
func _center_on(node: Node) -> Dictionary:
	var path := NodePath("../%s" % _skeleton.get_path_to(node))
	for index in _springs.setting_count:
		if _springs.get_node_or_null(_springs.get_center_node(index)) != node:
			_note("All chains now take %s for their Reference Node." % node.name)
	modifier.reference_node = path
	return {space = "world"}


func _met_collisions(index: int) -> Array:
	var meets_all := _springs.are_all_child_collisions_enabled(index)
	var listed: Array[Node] = []
	if meets_all:
		for i in _springs.get_exclude_collision_count(index):
			listed.append(_springs.get_node_or_null(_springs.get_exclude_collision_path(index, i)))
	else:
		for i in _springs.get_collision_count(index):
			listed.append(_springs.get_node_or_null(_springs.get_collision_path(index, i)))
	var met := []
	for collision in _collisions:
		if (collision in listed) != meets_all:
			met.append(str(collision.name))
	return met


func _collider(collision: SpringBoneCollision3D) -> Dictionary:
	var entry := {name = str(collision.name)}
	var place := _skeleton.global_transform.affine_inverse() * collision.global_transform
	if collision.bone >= 0:
		entry.bone = _skeleton.get_bone_name(collision.bone)
		place = Transform3D(collision.rotation_offset, collision.position_offset)
	var along := place.basis.y.normalized()
	var sphere := collision as SpringBoneCollisionSphere3D
	var capsule := collision as SpringBoneCollisionCapsule3D
	if sphere != null:
		entry.merge({shape = "sphere", center = _list(place.origin)})
		entry.merge({radius = sphere.radius, inside = sphere.inside})
	elif capsule != null:
		var half := along * capsule.mid_height / 2
		entry.merge({from = _list(place.origin - half), to = _list(place.origin + half)})
		entry.merge({shape = "capsule", radius = capsule.radius, inside = capsule.inside})
	else:
		entry.merge({shape = "plane", center = _list(place.origin), normal = _list(along)})
	return entry


func _note(text: String) -> void:
	if text not in notes:
		notes.append(text)
