extends Node
## Times whole engine frames of three scenes in turn, and prints what each modifier adds to the
## scene that has none, in nanoseconds for one bone in one frame.
##
## A scene's heroes are spread over the loop, so a run of RUN_FRAMES plays all of it. Each frame of
## a run counts with its shortest time over all rounds.

const Contenders := preload("res://contenders.gd")
const Hero := preload("res://hero.gd")
const HEROES := 4
const RUN_FRAMES := 60
const ROUNDS := 16
## Of each frame's time, as a share: a game's frames are never exactly one step long.
const JITTER := 0.02
## In metres. A strand's tip that is nearer its animated place than this was not simulated.
const LEAST_SWAY := 0.01

var _swaying: Dictionary[Hero, bool] = {}


func _ready() -> void:
	Contenders.write_rig()
	var scenes: Array[Node] = [
		_add_scene(Contenders.bare), _add_scene(Contenders.builtin), _add_scene(Contenders.yure)
	]
	var best: Array[PackedFloat64Array] = []
	for scene in scenes:
		best.append(await _play(scene))
	if not (await _sways(scenes[1]) and await _sways(scenes[2])):
		printerr("error: a modifier left its bones as animated, so there is nothing to time")
		get_tree().quit(1)
		return

	for _round in ROUNDS:
		for i in scenes.size():
			var times := await _play(scenes[i])
			for frame in RUN_FRAMES:
				best[i][frame] = minf(best[i][frame], times[frame])
	print("godot-builtin/hero %.1f" % _net_cost(best[1], best[0]))
	print("godot-yure/hero %.1f" % _net_cost(best[2], best[0]))
	get_tree().quit()


func _add_scene(create: Callable) -> Node:
	var scene := Node.new()
	scene.process_mode = PROCESS_MODE_DISABLED
	for i in HEROES:
		var hero: Hero = create.call()
		hero.frame = i * RUN_FRAMES
		scene.add_child(hero)
	add_child(scene)
	return scene


## Returns each frame's time in microseconds.
func _play(scene: Node) -> PackedFloat64Array:
	var times := PackedFloat64Array()
	await get_tree().process_frame
	scene.process_mode = PROCESS_MODE_INHERIT
	for frame in RUN_FRAMES:
		Engine.time_scale = 1 + JITTER * sin(frame * frame)
		var start := Time.get_ticks_usec()
		await get_tree().process_frame
		times.append(Time.get_ticks_usec() - start)
	scene.process_mode = PROCESS_MODE_DISABLED
	return times


func _sways(scene: Node) -> bool:
	var hero: Hero = scene.get_child(0)
	var watch := _watch_tip.bind(hero)
	hero.skeleton_updated.connect(watch)
	await _play(scene)
	hero.skeleton_updated.disconnect(watch)
	return hero in _swaying


func _watch_tip(hero: Hero) -> void:
	var tip := hero.find_bone(Hero.strand_bone(0, Hero.BONES))
	var from_parent := hero.get_bone_global_rest(0).inverse() * hero.get_bone_global_rest(tip)
	var animated := hero.get_bone_global_pose(0) * from_parent.origin
	if hero.get_bone_global_pose(tip).origin.distance_to(animated) > LEAST_SWAY:
		_swaying[hero] = true


static func _net_cost(times: PackedFloat64Array, bare: PackedFloat64Array) -> float:
	var microseconds := 0.0
	for frame in RUN_FRAMES:
		microseconds += times[frame] - bare[frame]
	return 1000 * microseconds / (RUN_FRAMES * HEROES * Hero.STRANDS * Hero.BONES)
