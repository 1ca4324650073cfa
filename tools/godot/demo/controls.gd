extends VBoxContainer
## The demo's panel: each control shows how a game uses one feature of YureModifier3D.

const FIXED_SUBSTEPPING := "animation/yure/use_fixed_substepping"
const MAX_SUBSTEPS := "animation/yure/max_substeps"

@export var stage: Node3D
@export var outfit: YureModifier3D ## From doll.rig.json.
@export var ribbon: YureModifier3D ## From a root bone.

var _counters := Label.new()


func _ready() -> void:
	_add_switch("Use fixed substepping", true, _set_project_setting.bind(FIXED_SUBSTEPPING))
	_add_slider("Max substeps", 4, 1, 16, 1, _set_project_setting.bind(MAX_SUBSTEPS))
	_add_slider("Frame rate cap", 60, 10, 144, 1, Engine.set_max_fps)
	_add_slider("Time scale", 1, 0, 2, 0.05, Engine.set_time_scale)
	_add_slider("Influence", 1, 0, 1, 0.05, _set_influence)
	_add_slider("Wind", 0, -8, 8, 0.5, _set_wind)
	var damping: float = outfit.get("chains/pigtails/damping")
	_add_slider("Pigtail damping", damping, 0, 0.5, 0.01, _set_pigtail_damping)
	_add_slider("Ribbon stiffness", ribbon.stiffness, 0, 0.2, 0.01, ribbon.set_stiffness)
	_add_switch("Pause", false, get_tree().set_pause)
	var buttons := HBoxContainer.new()
	add_child(buttons)
	_add_button(buttons, "Gust", _gust)
	_add_button(buttons, "Teleport", _teleport)
	_add_button(buttons, "Reset", _reset)
	add_child(_counters)


func _process(_delta: float) -> void:
	_counters.text = "%d fps, %d particles, %d contacts" % [
		Engine.get_frames_per_second(),
		Performance.get_custom_monitor("Yure/particles"),
		Performance.get_custom_monitor("Yure/contacts"),
	]


func _set_project_setting(value: Variant, setting: String) -> void:
	ProjectSettings.set_setting(setting, value)


func _set_influence(influence: float) -> void:
	outfit.influence = influence
	ribbon.influence = influence


func _set_wind(speed: float) -> void:
	outfit.wind = Vector3(speed, 0, 0)
	ribbon.wind = outfit.wind


func _set_pigtail_damping(damping: float) -> void:
	outfit.set("chains/pigtails/damping", damping)


func _gust() -> void:
	for modifier: YureModifier3D in [outfit, ribbon]:
		modifier.add_gust(Vector3(12, 3, 0), 0.2, 0.4, 0.6)


func _teleport() -> void:
	stage.position.z = -1.5 - stage.position.z
	outfit.teleport()
	ribbon.teleport()


func _reset() -> void:
	outfit.reset()
	ribbon.reset()


func _add_switch(title: String, is_on: bool, changed: Callable) -> void:
	var switch := CheckButton.new()
	switch.text = title
	switch.button_pressed = is_on
	switch.toggled.connect(changed)
	add_child(switch)


func _add_slider(
	title: String, value: float, least: float, most: float, step: float, changed: Callable
) -> void:
	var label := Label.new()
	var slider := HSlider.new()
	var update := func(to: float) -> void:
		label.text = "%s: %s" % [title, String.num(to, 2).trim_suffix(".0")]
		changed.call(to)
	slider.min_value = least
	slider.max_value = most
	slider.step = step
	slider.value = value
	slider.value_changed.connect(update)
	update.call(value)
	add_child(label)
	add_child(slider)


func _add_button(row: Container, title: String, pressed: Callable) -> void:
	var button := Button.new()
	button.text = title
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	button.pressed.connect(pressed)
	row.add_child(button)
