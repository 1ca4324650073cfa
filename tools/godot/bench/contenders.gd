extends RefCounted
## The hero with each modifier that is timed.

const Hero := preload("res://hero.gd")
const RIG_PATH := "res://hero.rig.json"


static func bare() -> Hero:
	return Hero.new(1)


static func yure() -> Hero:
	var hero := Hero.new(1)
	var modifier := YureModifier3D.new()
	modifier.rig_file = RIG_PATH
	hero.add_child(modifier)
	return hero


## The nearest equivalent. It has no cone, and no world damping: the character travels less instead.
static func builtin() -> Hero:
	var hero := Hero.new(0.2)
	var springs := SpringBoneSimulator3D.new()
	hero.add_child(springs)
	springs.ready.connect(_set_up_springs.bind(springs))
	return hero


## It finds bones by name only once it is in the tree.
static func _set_up_springs(springs: SpringBoneSimulator3D) -> void:
	springs.setting_count = Hero.STRANDS
	for strand in Hero.STRANDS:
		springs.set_root_bone_name(strand, Hero.strand_bone(strand, 0))
		springs.set_end_bone_name(strand, Hero.strand_bone(strand, Hero.BONES))
		springs.set_radius(strand, Hero.BONE_RADIUS)
		springs.set_stiffness(strand, 0.24)
		springs.set_drag(strand, 0.1)
		springs.set_gravity(strand, 0.163)
		springs.set_gravity_direction(strand, Vector3.FORWARD)
	for k in Hero.COLLIDERS:
		springs.add_child(_sphere(k))
	for k in Hero.COLLIDERS:
		springs.add_child(_capsule(k))


static func _sphere(k: int) -> SpringBoneCollision3D:
	var sphere := SpringBoneCollisionSphere3D.new()
	sphere.bone_name = "sphere_%d" % k
	sphere.radius = Hero.SPHERE_RADIUS
	return sphere


static func _capsule(k: int) -> SpringBoneCollision3D:
	var capsule := SpringBoneCollisionCapsule3D.new()
	capsule.bone_name = "capsule_%d" % k
	capsule.radius = Hero.CAPSULE_RADIUS
	capsule.height = Hero.CAPSULE_LENGTH + 2 * Hero.CAPSULE_RADIUS
	capsule.rotation_offset = Quaternion(Vector3.RIGHT, PI / 2)
	return capsule


## Writes the rig file that yure() loads.
static func write_rig() -> void:
	var roots: Array[String] = []
	for strand in Hero.STRANDS:
		roots.append(Hero.strand_bone(strand, 0))
	var colliders: Array[Dictionary] = []
	for k in Hero.COLLIDERS:
		colliders.append({bone = "sphere_%d" % k, shape = "sphere", radius = Hero.SPHERE_RADIUS})
	for k in Hero.COLLIDERS:
		colliders.append({
			bone = "capsule_%d" % k,
			shape = "capsule",
			radius = Hero.CAPSULE_RADIUS,
			from = [0, 0, -Hero.CAPSULE_LENGTH / 2],
			to = [0, 0, Hero.CAPSULE_LENGTH / 2],
		})
	var chain := {
		roots = roots,
		damping = 0.1,
		stiffness = 0.05,
		radius = Hero.BONE_RADIUS,
		limit_angle = 60,
		gravity = [0, 0, -9.8],
	}
	var rig := {chains = [chain], colliders = colliders}
	FileAccess.open(RIG_PATH, FileAccess.WRITE).store_string(JSON.stringify(rig))
