extends "res://support/case.gd"
## Holding a bone in play.


func test_a_pin_holds_a_bone_in_the_world_until_it_is_released() -> void:
	var figure := Figure.new(100)
	figure.modifier.root_bones = ["tail_0"]
	figure.speed = 0
	figure.scale = Vector3.ONE * 0.01
	figure.position.x = 5
	add_child(figure)
	var hand := Vector3(5.3, 0.8, -0.1)
	figure.modifier.pin(Figure.TIP, hand)
	await frames(60)
	var tip := figure.transform * figure.shown[figure.find_bone(Figure.TIP)].origin
	expect(tip.distance_to(hand) < 0.003, "%s is not at %s" % [tip, hand])
	figure.modifier.release(Figure.TIP)
	await frames(300)
	expect(figure.sway().length() / 100 < 0.003, "released, it stays at %s" % figure.sway())


func test_a_bone_that_cannot_be_pinned_is_named() -> void:
	var modifier := add_figure().modifier
	modifier.model = KAWAII
	modifier.pin("hand", Vector3.ZERO)
	expect_message(engine_log.take(), ['"hand"', "does not sway"])
	modifier.pin(Figure.TIP, Vector3.ZERO)
	expect_message(engine_log.take(), ['"tail_5"', "strand"])


func test_a_node_holds_a_bone_while_it_is_listed() -> void:
	var figure := add_still_figure()
	var hand := Node3D.new()
	hand.position = Vector3(0.3, 0.8, -0.1)
	add_child(hand)
	figure.modifier.pins = {Figure.TIP: figure.modifier.get_path_to(hand)}
	await frames(30)
	hand.position.z = 0
	figure.modifier.reload()
	await frames(30)
	var tip := figure.shown[figure.find_bone(Figure.TIP)].origin
	expect(tip.distance_to(hand.position) < 0.003, "%s is not at %s" % [tip, hand.position])
	var marks: PackedVector3Array = figure.modifier._get_drawing().back()
	expect(marks.size() == 1 and marks[0].distance_to(tip) < 0.003, "the gizmo has %s" % marks)
	figure.modifier.pins.clear()
	await frames(300)
	expect(figure.sway().length() < 0.003, "released, it stays at %s" % figure.sway())
