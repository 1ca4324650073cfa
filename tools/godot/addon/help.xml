<?xml version="1.0" encoding="UTF-8" ?>
<class name="YureModifier3D" inherits="SkeletonModifier3D">
	<brief_description>Sways hair, skirts and tails, alike at any frame rate.</brief_description>
	<description>Add it under a [Skeleton3D], and name [member root_bones] or a [member rig_file]. Fixed substepping and max substeps are in Project Settings, under Animation.</description>
	<methods>
		<method name="reset">
			<return type="void" />
			<description>Starts again from the next pose, at rest.</description>
		</method>
		<method name="teleport">
			<return type="void" />
			<description>Keeps the swing, but hides this frame's move of the character.</description>
		</method>
		<method name="cut">
			<return type="void" />
			<description>Keeps the swing, but hides this frame's jump of the pose.</description>
		</method>
		<method name="add_gust">
			<return type="void" />
			<param index="0" name="velocity" type="Vector3" />
			<param index="1" name="rise" type="float" />
			<param index="2" name="hold" type="float" />
			<param index="3" name="decay" type="float" />
			<description>A gust in the world, with times in seconds. 1 m/s is strong.</description>
		</method>
		<method name="add_impulse">
			<return type="void" />
			<param index="0" name="velocity" type="Vector3" />
			<description>One push in the world, as from a hit.</description>
		</method>
		<method name="reload">
			<return type="void" />
			<description>Reads the rig file again, and keeps the swing.</description>
		</method>
		<method name="get_warnings">
			<return type="PackedStringArray" />
			<description>The configuration warnings.</description>
		</method>
		<method name="get_counters">
			<return type="Dictionary" />
			<description>This modifier's share of the monitors under Yure.</description>
		</method>
	</methods>
	<members>
		<member name="rig_file" type="String">A Yure rig file: chains, colliders and links. Its chains appear under Tuning, and the scene saves only the values that you change.</member>
		<member name="root_bones" type="PackedStringArray">Everything below these bones sways, as one chain with the settings under Tuning.</member>
		<member name="tip_length" type="float">Lets the last bones of [member root_bones] turn too, by aiming at a point this far beyond them.</member>
		<member name="units_per_meter" type="float">0 works the units out from the skeleton, and lengths are in metres. Otherwise the skeleton's units in a metre, which lengths are then in. A rig file has its own.</member>
		<member name="model" type="int">How the chain of [member root_bones] is simulated. A scene that version 1.0 saved keeps Kawaii.</member>
		<member name="scene_format" type="int">Saved with the scene, so that it keeps its motion when defaults change.</member>
		<member name="wind" type="Vector3">The air's velocity in the world.</member>
		<member name="time_scale" type="float">Slows or speeds the sway alone. 0 holds it.</member>
		<member name="target_framerate" type="float">Steps a second. 0 takes the rig file's, or 60. Damping is per step, so this changes the look.</member>
		<!-- generated: tuning, by tools/reference/write.sh -->
		<member name="damping" type="float">The share of speed lost in each step. Higher settles sooner.</member>
		<member name="stiffness" type="float">The share of the way back to the animated shape in each step. In a VRM chain, a speed in metres a second, which may pass 1.</member>
		<member name="world_damping_location" type="float">The share of the character's travel that is ignored. Lower trails more.</member>
		<member name="world_damping_rotation" type="float">The share of the character's turning that is ignored. Lower swings wider.</member>
		<member name="radius" type="float">The chain's thickness for collision. Raise it if hair sinks into the shoulders. In units.</member>
		<member name="limit_angle" type="float">How far a bone may swing from its animated direction. 0 is no limit. In degrees.</member>
		<member name="gravity" type="Vector3">The Earth's is 9.8 m/s each second, downwards. In a VRM chain, a speed. In units/s².</member>
		<member name="gravity_space" type="int">Whether gravity turns with the character (component) or not (world).</member>
		<member name="legacy_gravity" type="bool">KawaiiPhysics's old gravity, which is half as strong.</member>
		<member name="gravity_compensation" type="float">At 1 the chain keeps its modelled shape while the character is upright, and sags only as it leans.</member>
		<member name="constant_force" type="Vector3">A steady push: a velocity added in every step. In units/s.</member>
		<member name="constant_force_space" type="int">Whether that push turns with the character (component) or not (world).</member>
		<member name="planar" type="int">Keeps each bone in the plane across this axis of its parent.</member>
		<member name="hinge_axis" type="Vector3">Bones turn only about this axis, in their parent's space. Zero is no hinge.</member>
		<member name="hinge_min" type="float">The hinge's least angle from the animated direction. In degrees.</member>
		<member name="hinge_max" type="float">The hinge's greatest angle from the animated direction. In degrees.</member>
		<member name="stretch" type="float">For jiggle: the share of its length by which a bone may grow.</member>
		<member name="squash" type="float">For jiggle: the share of its length by which a bone may shrink.</member>
		<member name="friction" type="float">Grip on colliders, under swept contact. About 0.5 holds cloth.</member>
		<member name="space" type="int">Whose motion carries the chain along. In the world nothing does, and world damping is unused.</member>
		<member name="inertia" type="int">With velocity a steady run lifts a skirt. With acceleration only starts, stops and turns do.</member>
		<member name="air_drag" type="float">With acceleration inertia, how much the chain still trails a steady speed.</member>
		<member name="max_speed" type="float">The most of the character's speed that the chain feels. 0 is no cap. In units/s.</member>
		<member name="max_turn_speed" type="float">The most of the character's turning that the chain feels. 0 is no cap. In degrees/s.</member>
		<member name="move_scale" type="Vector3">Scales the felt travel along each of the character's axes.</member>
		<member name="wind_response" type="float">The share of the scene wind's velocity added in each step. 0 ignores wind.</member>
		<member name="wind_flutter" type="float">Varies the wind's strength. At 1 it runs from none to double.</member>
		<member name="wind_noise_angle" type="float">Varies the wind's direction, up to this angle. In degrees.</member>
		<member name="alpha" type="float">Blends this chain from the animation (0, not simulated) to the sway (1).</member>
		<!-- end of generated -->
	</members>
</class>
