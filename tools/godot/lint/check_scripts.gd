extends SceneTree
## Compiles every script of the project. override.cfg makes errors of the analyser's warnings.


func _init() -> void:
	quit(0 if _check_folder("res://") else 1)


func _check_folder(folder: String) -> bool:
	var passed := true
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var script: GDScript = load(folder.path_join(file))
			passed = script != null and script.can_instantiate() and passed
	for inner in DirAccess.get_directories_at(folder):
		passed = _check_folder(folder.path_join(inner)) and passed
	return passed
