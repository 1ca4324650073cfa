extends Node3D
## As an exported game: exits with 0 if the rig file, the scene's edit and the project setting all
## came along, and the tail sags.

@onready var _skeleton: Skeleton3D = $Skeleton
@onready var _modifier: YureModifier3D = $Skeleton/Sway


func _ready() -> void:
	_modifier.target_framerate = 600
	for _frame in 30:
		await _skeleton.skeleton_updated
	var sag := -_skeleton.get_bone_global_pose(1).origin.y
	var steps: float = _modifier.get_counters().steps
	var damping: float = _modifier.get("chains/tail/damping")
	print("exported game: sag %.2f mm, %d steps, damping %s" % [sag * 1000, steps, damping])
	get_tree().quit(0 if sag > 0.0001 and steps == 7 and damping == 0.25 else 1)
