extends Node
## Runs each test_ method of each script in res://cases, or those whose names contain the argument
## after "--". Needs --fixed-fps 60.

const Case := preload("res://support/case.gd")
const Log := preload("res://support/log.gd")


func _ready() -> void:
	var engine_log := Log.new()
	OS.add_logger(engine_log)
	var filter := "".join(OS.get_cmdline_user_args())
	var ran := 0
	var failed := 0
	for file in DirAccess.get_files_at("res://cases"):
		var script: GDScript = load("res://cases".path_join(file))
		for method in script.get_script_method_list():
			var test: String = method.name
			var title := "%s/%s" % [file.get_basename(), test]
			if test.begins_with("test_") and (filter.is_empty() or filter in title):
				var failures := await _run(script, test, engine_log)
				for failure in failures:
					printerr("FAILED %s: %s" % [title, failure])
				ran += 1
				failed += int(not failures.is_empty())
	OS.remove_logger(engine_log)
	print("%d tests, %d failed" % [ran, failed])
	get_tree().quit(0 if ran > 0 and failed == 0 else 1)


func _run(script: GDScript, test: String, engine_log: Log) -> PackedStringArray:
	var case: Case = script.new()
	case.engine_log = engine_log
	add_child(case)
	await get_tree().process_frame
	await case.call(test)
	var failures := case.finish()
	case.queue_free()
	await get_tree().process_frame
	return failures
