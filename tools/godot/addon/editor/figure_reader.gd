@tool
extends RefCounted
## Gathers a character's meshes and clips, as the plain arrays that Yure fits a rig to.

const POSE_COUNT := 120


static func read(modifier: YureModifier3D) -> Dictionary:
	var skeleton := modifier.get_parent() as Skeleton3D
	if skeleton == null:
		return {}
	var roots := PackedInt32Array()
	for bone in modifier.root_bones:
		if skeleton.find_bone(bone) >= 0:
			roots.append(skeleton.find_bone(bone))
	var excluded := PackedInt32Array()
	for other: YureModifier3D in skeleton.find_children("", "YureModifier3D", false, false):
		if other != modifier and other.active:
			excluded.append_array(other._get_swaying_bones())
	var scene: Node = skeleton
	while scene.owner != null:
		scene = scene.owner
	return {
		meshes = _meshes(scene, skeleton),
		poses = _poses(scene, skeleton),
		roots = roots,
		excluded = excluded,
		up = (Vector3.UP * skeleton.global_basis).normalized(),
	}


static func _meshes(scene: Node, skeleton: Skeleton3D) -> Array[Dictionary]:
	var surfaces: Array[Dictionary] = []
	for instance: MeshInstance3D in scene.find_children("", "MeshInstance3D", true, false):
		var mesh := instance.mesh
		var joints := _joints(instance, skeleton)
		if mesh == null or joints.is_empty() or not instance.visible:
			continue
		for i in mesh.get_surface_count():
			var edited := mesh as ArrayMesh
			if edited != null and edited.surface_get_primitive_type(i) != Mesh.PRIMITIVE_TRIANGLES:
				continue
			var arrays := mesh.surface_get_arrays(i)
			var surface := joints.duplicate()
			surface.positions = arrays[Mesh.ARRAY_VERTEX]
			surface.indices = arrays[Mesh.ARRAY_INDEX]
			if joints.is_skinned:
				surface.joints = arrays[Mesh.ARRAY_BONES]
				surface.weights = arrays[Mesh.ARRAY_WEIGHTS]
			if not joints.is_skinned or surface.weights != null:
				surfaces.append(surface)
	return surfaces


# Empty for a mesh that does not follow this skeleton, by a skin or on an attachment.
static func _joints(instance: MeshInstance3D, skeleton: Skeleton3D) -> Dictionary:
	var bones := PackedInt32Array()
	var binds := PackedFloat32Array()
	var attachment := instance.get_parent() as BoneAttachment3D
	if attachment != null and attachment.get_skeleton() == skeleton:
		bones.append(attachment.bone_idx)
		binds.append_array(_columns(instance.transform))
		return {joint_bones = bones, inverse_binds = binds, is_skinned = false}
	if instance.get_node_or_null(instance.skeleton) != skeleton:
		return {}
	var skin := instance.skin if instance.skin else skeleton.create_skin_from_rest_transforms()
	for i in skin.get_bind_count():
		var bone := skin.get_bind_name(i)
		bones.append(skeleton.find_bone(bone) if bone else skin.get_bind_bone(i))
		binds.append_array(_columns(skin.get_bind_pose(i)))
	return {joint_bones = bones, inverse_binds = binds, is_skinned = true}


static func _columns(transform: Transform3D) -> PackedFloat32Array:
	var matrix := Projection(transform)
	return PackedVector4Array([matrix.x, matrix.y, matrix.z, matrix.w]) \
			.to_byte_array().to_float32_array()


# Spread evenly over the clips that move this skeleton.
static func _poses(scene: Node, skeleton: Skeleton3D) -> PackedFloat32Array:
	var clips: Dictionary[Animation, Dictionary] = {}
	for mixer: AnimationMixer in scene.find_children("", "AnimationMixer", true, false):
		for title in mixer.get_animation_list():
			var clip := mixer.get_animation(title)
			var tracks := _bone_tracks(clip, mixer.get_node_or_null(mixer.root_node), skeleton)
			if title != "RESET" and not tracks.is_empty():
				clips[clip] = tracks
	var poses := PackedFloat32Array()
	for clip in clips:
		var count := ceili(float(POSE_COUNT) / clips.size())
		for i in count:
			poses.append_array(_pose(clip, clips[clip], (i + 0.5) / count * clip.length, skeleton))
	return poses


# The tracks' indices, by a bone and a track type.
static func _bone_tracks(clip: Animation, root: Node, skeleton: Skeleton3D) -> Dictionary:
	var tracks := {}
	for track in clip.get_track_count() if root != null else 0:
		var path := clip.track_get_path(track)
		if path.get_subname_count() == 1 and root.get_node_or_null(path) == skeleton \
				and clip.track_is_enabled(track) and clip.track_get_key_count(track) > 0:
			var bone := skeleton.find_bone(path.get_subname(0))
			tracks[Vector2i(bone, clip.track_get_type(track))] = track
	return tracks


static func _pose(
	clip: Animation, tracks: Dictionary, time: float, skeleton: Skeleton3D
) -> PackedFloat32Array:
	var pose := PackedFloat32Array()
	for bone in skeleton.get_bone_count():
		var rest := skeleton.get_bone_rest(bone)
		var at := rest.origin
		var turn := rest.basis.get_rotation_quaternion()
		var size := rest.basis.get_scale()
		var track: int = tracks.get(Vector2i(bone, Animation.TYPE_POSITION_3D), -1)
		if track >= 0:
			at = clip.position_track_interpolate(track, time) * skeleton.motion_scale
		track = tracks.get(Vector2i(bone, Animation.TYPE_ROTATION_3D), -1)
		if track >= 0:
			turn = clip.rotation_track_interpolate(track, time)
		track = tracks.get(Vector2i(bone, Animation.TYPE_SCALE_3D), -1)
		if track >= 0:
			size = clip.scale_track_interpolate(track, time)
		pose.append_array([at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w])
		pose.append_array([size.x, size.y, size.z])
	return pose
