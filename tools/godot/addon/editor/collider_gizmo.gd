@tool
extends EditorNode3DGizmoPlugin
## Draws colliders, gives them handles, and keeps those of a rig on their bones.

enum Shape { SPHERE, CAPSULE, BOX, PLANE }

const SEGMENTS := 32
const PLANE_METRES := 0.5

## By instance id, the transform that each collider was last given here. Null before the first.
var _placed: Dictionary[int, Variant] = {}


## Drags a point across the view, or with an axis sets a size along it.
class Handle:
	var property: String
	var origin: Vector3
	var axis: Vector3 ## The node's units for one of the size's.
	var size: float
	var component: int ## Of half_extents.

	func _init(key: String, at: Vector3, along := Vector3.ZERO, now := 0.0, index := -1) -> void:
		property = key
		origin = at
		axis = along
		size = now
		component = index

	func position() -> Vector3:
		return origin + axis * size


func _init() -> void:
	create_material("lines", Color(0.3, 0.75, 1), false, true)
	create_handle_material("handles")


## Call it in every frame. What the editor's own tools did to a transform becomes the offset.
func follow_bones() -> void:
	for id: int in _placed.keys():
		var collider := instance_from_id(id) as YureCollider3D
		if collider == null:
			_placed.erase(id)
			continue
		var modifier := collider.get_parent() as YureModifier3D
		if modifier == null or modifier.get_parent() is not Skeleton3D:
			_placed[id] = null
		elif collider.is_inside_tree():
			var anchor := _anchor(collider, modifier)
			if _placed[id] != null and _placed[id] != collider.transform:
				collider.offset = anchor.affine_inverse() * collider.transform
			elif collider.transform != anchor * collider.offset:
				collider.transform = anchor * collider.offset
				collider.update_gizmos()
			_placed[id] = collider.transform


func _get_gizmo_name() -> String:
	return "YureCollider3D"


func _has_gizmo(node: Node3D) -> bool:
	if node is YureCollider3D:
		_placed.get_or_add(node.get_instance_id())
	return node is YureCollider3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var collider := gizmo.get_node_3d() as YureCollider3D
	var lines := _outline(collider)
	gizmo.add_lines(lines, get_material("lines", gizmo))
	gizmo.add_collision_segments(lines)
	var positions := PackedVector3Array()
	for handle in _handles(collider):
		positions.append(handle.position())
	gizmo.add_handles(positions, get_material("handles", gizmo), [])


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return _handle(gizmo, id).property.capitalize()


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().get(_handle(gizmo, id).property)


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, mouse: Vector2
) -> void:
	var collider := gizmo.get_node_3d() as YureCollider3D
	var handle := _handle(gizmo, id)
	var facing := Plane(camera.global_basis.z, collider.to_global(handle.position()))
	var hit: Variant = facing.intersects_ray(
			camera.project_ray_origin(mouse), camera.project_ray_normal(mouse))
	if hit == null:
		return
	var in_world: Vector3 = hit
	var point := collider.to_local(in_world)
	if handle.axis == Vector3.ZERO:
		collider.set(handle.property, point)
		return
	var size := maxf((point - handle.origin).dot(handle.axis) / handle.axis.length_squared(), 0)
	if handle.component < 0:
		collider.set(handle.property, size)
	else:
		collider.half_extents[handle.component] = size


func _commit_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, before: Variant, cancel: bool
) -> void:
	var collider := gizmo.get_node_3d()
	var property := _handle(gizmo, id).property
	if cancel:
		collider.set(property, before)
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Set Collider's " + property.capitalize())
	history.add_do_property(collider, property, collider.get(property))
	history.add_undo_property(collider, property, before)
	history.commit_action()


# The space of its points, in the modifier's: its bone's, or the component's in the rig's units.
func _anchor(collider: YureCollider3D, modifier: YureModifier3D) -> Transform3D:
	var skeleton := modifier.get_parent() as Skeleton3D
	var bone := modifier._find_bone(collider.bone)
	var anchor := Transform3D.IDENTITY.scaled(Vector3.ONE * modifier._get_length_factor())
	var component := modifier._find_bone(modifier.rig.component) if modifier.rig != null else -1
	if bone >= 0:
		anchor = skeleton.get_bone_global_pose(bone)
	elif component >= 0:
		anchor = skeleton.get_bone_global_pose(component).orthonormalized() * anchor
	else:
		anchor = modifier._get_component() * anchor
	return modifier.transform.affine_inverse() * anchor


# The node's units in one of a radius, which is in the rig's.
func _size_factor(collider: YureCollider3D) -> float:
	var modifier := collider.get_parent() as YureModifier3D
	var skeleton := modifier.get_parent() as Skeleton3D if modifier != null else null
	if skeleton == null or modifier._find_bone(collider.bone) < 0:
		return 1
	var rest := skeleton.get_bone_global_rest(modifier._find_bone(collider.bone))
	return modifier._get_length_factor() / pow(absf(rest.basis.determinant()), 1.0 / 3)


# With y along the shape.
func _axes(collider: YureCollider3D) -> Basis:
	var along := collider.normal if collider.shape == Shape.PLANE else collider.to - collider.from
	if collider.shape == Shape.BOX and collider.box_rotation.length_squared() > 0:
		return Basis(collider.box_rotation.normalized())
	if collider.shape in [Shape.SPHERE, Shape.BOX] or along.length_squared() == 0:
		return Basis.IDENTITY
	return Basis(Quaternion(Vector3.UP, along.normalized()))


func _handle(gizmo: EditorNode3DGizmo, id: int) -> Handle:
	return _handles(gizmo.get_node_3d() as YureCollider3D)[id]


func _handles(collider: YureCollider3D) -> Array[Handle]:
	var axes := _axes(collider) * _size_factor(collider)
	var handles: Array[Handle] = [Handle.new("center", collider.center)]
	match collider.shape:
		Shape.SPHERE:
			handles.append(Handle.new("radius", collider.center, axes.x, collider.radius))
		Shape.CAPSULE:
			handles = [Handle.new("from", collider.from), Handle.new("to", collider.to)]
			handles.append(Handle.new("radius", collider.from, axes.x, collider.radius))
			if collider.tapered:
				handles.append(Handle.new("radius_to", collider.to, axes.x, collider.radius_to))
		Shape.BOX:
			for i in 3:
				var half := collider.half_extents[i]
				handles.append(Handle.new("half_extents", collider.center, axes[i], half, i))
	return handles


func _outline(collider: YureCollider3D) -> PackedVector3Array:
	var axes := _axes(collider) * _size_factor(collider)
	match collider.shape:
		Shape.CAPSULE:
			var near := Transform3D(axes * collider.radius, collider.from)
			var far_radius := collider.radius_to if collider.tapered else collider.radius
			var far := Transform3D(axes * far_radius, collider.to)
			var lines := near * _ball() + far * _ball()
			for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
				lines.append_array([near * side, far * side])
			return lines
		Shape.BOX:
			var sides := axes * Basis.from_scale(collider.half_extents)
			return Transform3D(sides, collider.center) * _cube()
		Shape.PLANE:
			var size := PLANE_METRES / collider.global_basis.get_scale().abs().y
			var flat := Transform3D.IDENTITY.scaled(Vector3(1, 0, 1)) * _cube()
			flat.append_array([Vector3.ZERO, Vector3.UP / 2])
			return Transform3D(_axes(collider) * size, collider.center) * flat
	return Transform3D(axes * collider.radius, collider.center) * _ball()


func _ball() -> PackedVector3Array:
	var lines := PackedVector3Array()
	for axis in 3:
		var start := Basis.IDENTITY[(axis + 1) % 3]
		for i in 2 * SEGMENTS:
			lines.append(start.rotated(Basis.IDENTITY[axis], TAU * ceilf(i / 2.0) / SEGMENTS))
	return lines


func _cube() -> PackedVector3Array:
	var lines := PackedVector3Array()
	for axis in 3:
		var across := Basis.IDENTITY[(axis + 1) % 3] + Basis.IDENTITY[(axis + 2) % 3]
		for corner in 4:
			var middle := across.rotated(Basis.IDENTITY[axis], corner * TAU / 4)
			lines.append_array([middle - Basis.IDENTITY[axis], middle + Basis.IDENTITY[axis]])
	return lines
