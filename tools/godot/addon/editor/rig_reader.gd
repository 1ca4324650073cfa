@tool
extends RefCounted
## Makes resources and collider nodes of a rig file that the library has accepted. It knows few keys
## by name: each becomes whatever its property is.

var rig := YureRig.new()
## The caller adds them to the modifier, or frees them.
var colliders: Array[YureCollider3D] = []

var _skeleton: Skeleton3D


static func properties_of(object: Object) -> Dictionary[String, Dictionary]:
	var by_name: Dictionary[String, Dictionary] = {}
	for property in ClassDB.class_get_property_list(object.get_class(), true):
		by_name[str(property.name)] = property
	return by_name


func _init(file: Dictionary, skeleton: Skeleton3D) -> void:
	_skeleton = skeleton
	var listed: Array = file.get("colliders", [])
	var chains: Array = file.get("chains", [])
	for entry: Dictionary in listed:
		colliders.append(_collider(entry))
	_name_colliders(chains)
	if file.has("$schema"):
		rig.values = {"$schema": file["$schema"]}
	_fill(rig, file)


func free_colliders() -> void:
	for collider in colliders:
		collider.free()


func _collider(entry: Dictionary) -> YureCollider3D:
	var collider := YureCollider3D.new()
	var renamed := {to = [0, 0, 0], tapered = entry.has("radius_to")}
	for key: String in entry:
		renamed[{name = "group", rotation = "box_rotation"}.get(key, key)] = entry[key]
	if entry.shape != "capsule" and not entry.has("to"):
		renamed.erase("to")
	_fill(collider, renamed)
	return collider


# A chain lists groups and nodes alike, so a node takes a group's name only if it is all of it.
func _name_colliders(chains: Array) -> void:
	var groups: Array[String] = []
	for collider in colliders:
		groups.append(collider.group)
	var taken: Dictionary[String, bool] = {}
	for i in colliders.size():
		var collider := colliders[i]
		var stem := collider.group if collider.group else collider.bone
		stem = (stem if stem else "Collider").validate_node_name()
		var title := stem
		var number := 0
		while title in taken or groups.count(title) > int(title == collider.group):
			number += 1
			title = "%s %d" % [stem, number]
		taken[title] = true
		collider.name = title
		if collider.group.is_empty() and chains.any(_passes_over.bind(i)):
			collider.group = title


func _passes_over(chain: Dictionary, collider: int) -> bool:
	var met: Array = chain.get("colliders", [float(collider)])
	return not met.any(func(entry: Variant) -> bool: return entry is float and entry == collider)


func _fill(object: Object, entry: Dictionary, group := "") -> void:
	var properties := properties_of(object)
	for key: String in entry:
		var path := group + key
		var value: Variant = entry[key]
		if path + "/enabled" in properties:
			object.set(path + "/enabled", value if value is bool else true)
		if value is Dictionary:
			var inner: Dictionary = value
			_fill(object, inner, path + "/")
		elif path in properties:
			object.set(path, _convert(value, properties[path]))


func _convert(value: Variant, property: Dictionary) -> Variant:
	var hint: String = property.hint_string
	var list: Array = value if value is Array else [value]
	match property.type:
		TYPE_INT when value is String:
			return hint.split(",").find(str(value).capitalize())
		TYPE_STRING:
			return _text(value, hint)
		TYPE_VECTOR3:
			var parts := PackedFloat32Array(list)
			return Vector3(parts[0], parts[1], parts[2])
		TYPE_QUATERNION:
			var parts := PackedFloat32Array(list)
			return Quaternion(parts[0], parts[1], parts[2], parts[3])
		TYPE_PACKED_STRING_ARRAY:
			return _texts(list, hint.split(",")[-1 if value is Array else 0])
		TYPE_OBJECT:
			return _curve(list)
		TYPE_ARRAY:
			return list.map(_resource.bind(hint.get_slice(":", 1)))
	return value


func _resource(entry: Dictionary, type: String) -> Object:
	var resource: Object = ClassDB.instantiate(type)
	_fill(resource, entry)
	return resource


# A number is an index into what the property names, or else a compliance.
func _text(value: Variant, kind: String) -> String:
	if value is String:
		return value
	var number: float = value
	match kind:
		"bones":
			return _skeleton.get_bone_name(int(number))
		"colliders":
			return colliders[int(number)].name
		"chains":
			return "#%d" % number
	return String.num_scientific(number)


func _texts(list: Array, kind: String) -> PackedStringArray:
	var texts := PackedStringArray()
	for value: Variant in list:
		var pair: Array = value if value is Array else [value]
		for each: Variant in pair:
			texts.append(_text(each, kind))
	return texts


func _curve(list: Array) -> Curve:
	var curve := Curve.new()
	var constant_from := PackedFloat32Array()
	var was_cubic := false
	for entry: Variant in list:
		var key: Dictionary = entry if entry is Dictionary else {at = entry[0], value = entry[1]}
		key.merge({arrive = 0, leave = 0})
		var numbers := PackedFloat32Array([key.at, key.value, key.arrive, key.leave])
		var point := Vector2(numbers[0], numbers[1])
		var is_cubic: bool = key.get("interpolation") == "cubic"
		if key.get("interpolation") == "constant":
			constant_from.append(point.x)
		curve.min_domain = minf(curve.min_domain, point.x)
		curve.max_domain = maxf(curve.max_domain, point.x)
		curve.min_value = minf(curve.min_value, point.y)
		curve.max_value = maxf(curve.max_value, point.y)
		curve.add_point(point, numbers[2], numbers[3], _tangent(was_cubic), _tangent(is_cubic))
		was_cubic = is_cubic
	if not constant_from.is_empty():
		curve.set_meta("constant_from", constant_from)
	return curve


func _tangent(is_cubic: bool) -> Curve.TangentMode:
	return Curve.TANGENT_FREE if is_cubic else Curve.TANGENT_LINEAR
