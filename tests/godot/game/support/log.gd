extends Logger
## Collects the engine's warnings and errors.

var _messages := PackedStringArray()


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	_messages.append(code + rationale)


## Returns what has been logged since the last call.
func take() -> PackedStringArray:
	var taken := _messages
	_messages = PackedStringArray()
	return taken
