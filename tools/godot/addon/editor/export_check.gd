@tool
extends EditorExportPlugin
## Leaves the editor's scripts out of a game, and says so when a platform has no library.

var _addon := (get_script() as Script).resource_path.get_base_dir().get_base_dir()


# Plugins run in the order of their names, and this one must precede Godot's own "GDExtension".
func _get_name() -> String:
	return "Addon: Yure"


func _export_file(path: String, type: String, features: PackedStringArray) -> void:
	if path.begins_with(_addon + "/editor/"):
		skip()
	elif path.begins_with(_addon + "/") and type == "GDExtension":
		_check_libraries(path, features)


func _check_libraries(path: String, features: PackedStringArray) -> void:
	var extension := ConfigFile.new()
	extension.load(path)
	var systems := PackedStringArray()
	for key in extension.get_section_keys("libraries"):
		if Array(key.split(".")).all(features.has):
			return
		systems.append(key.replace(".single.", " "))
	skip()
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Yure",
			'There is no library for the preset "%s", so nothing will sway in this game. The addon '
			% get_export_preset().get_preset_name()
			+ "has them for %s, in single precision." % ", ".join(systems))
