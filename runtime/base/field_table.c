// The table of settings. A row gives a member its default, its range check, its key in files and
// its place in bindings' panels. After a change, tools/reference/write.sh brings the schema, the
// TypeScript types and the manual up to date.
#include <yure/yure.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

// A row starts with AT or NAMED, for a member of OWNER. One type follows, and perhaps a unit.
#define NAMED(key, member) .name = (key), .offset = offsetof(OWNER, member)
#define AT(member) NAMED(#member, member)

#define ANY YURE_MAX_MAGNITUDE
#define NUMBER(least, most) .type = YURE_FIELD_FLOAT, .min = (least), .max = (most)
#define AMOUNT NUMBER(0, ANY)
#define SHARE NUMBER(0, 1)
#define WHOLE(least, most) .type = YURE_FIELD_INTEGER, .min = (float)(least), .max = (float)(most)
#define VECTOR_OF(least, most) .type = YURE_FIELD_VECTOR, .min = (least), .max = (most)
#define VECTOR VECTOR_OF(-ANY, ANY)
#define ROTATION .type = YURE_FIELD_QUATERNION, .min = -ANY, .max = ANY, .initial = {0, 0, 0, 1}
#define FLAG .type = YURE_FIELD_BOOL, .max = 1
#define SWITCH .type = YURE_FIELD_SWITCH, .max = 1
#define CHOICE(names) .type = YURE_FIELD_CHOICE, .choices = (names), .max = (int)COUNT_OF(names) - 2
#define BONE .type = YURE_FIELD_BONE, .min = YURE_NONE, .max = ANY, .initial = {YURE_NONE}

#define LENGTH .unit = YURE_UNIT_LENGTH, .is_length = true
#define SPEED .unit = YURE_UNIT_SPEED, .is_length = true
#define ACCELERATION .unit = YURE_UNIT_ACCELERATION, .is_length = true
#define SECONDS .unit = YURE_UNIT_SECONDS
#define DEGREES .unit = YURE_UNIT_DEGREES

#define DEFAULT(...) .initial = {__VA_ARGS__}

static const char *const VECTOR_SPACES[] = {"component", "world", NULL};
static const char *const SPACES[] = {"component", "world", "bone", NULL};
static const char *const AXES[] = {"none", "x", "y", "z", NULL};
static const char *const INERTIAS[] = {"velocity", "acceleration", NULL};

// Programs know these by index, so a new one goes last.
#define OWNER yure_tuning
static const yure_field TUNING[] = {
    {AT(damping), SHARE, DEFAULT(0.1),
     .help = "The share of speed lost in each step. Higher settles sooner."},
    {AT(stiffness), SHARE, DEFAULT(0.05),
     .help = "The share of the way back to the animated shape in each step. In a VRM chain, a "
             "speed in metres a second, which may pass 1."},
    {AT(world_damping_location), SHARE, DEFAULT(0.8),
     .help = "The share of the character's travel that is ignored. Lower trails more."},
    {AT(world_damping_rotation), SHARE, DEFAULT(0.8),
     .help = "The share of the character's turning that is ignored. Lower swings wider."},
    {AT(radius), AMOUNT, LENGTH, DEFAULT(0.03),
     .help = "The chain's thickness for collision. Raise it if hair sinks into the shoulders."},
    {AT(limit_angle), NUMBER(0, 180), DEGREES,
     .help = "How far a bone may swing from its animated direction. 0 is no limit."},
    {AT(gravity), VECTOR, ACCELERATION,
     .help = "The Earth's is 9.8 m/s each second, downwards. In a VRM chain, a speed."},
    {AT(gravity_space), CHOICE(VECTOR_SPACES), DEFAULT(YURE_SPACE_WORLD),
     .help = "Whether gravity turns with the character (component) or not (world)."},
    {AT(legacy_gravity), FLAG, .help = "KawaiiPhysics's old gravity, which is half as strong."},
    {AT(gravity_compensation), SHARE,
     .help = "At 1 the chain keeps its modelled shape while the character is upright, and sags "
             "only as it leans."},
    {AT(constant_force), VECTOR, SPEED, .help = "A steady push: a velocity added in every step."},
    {AT(constant_force_space), CHOICE(VECTOR_SPACES), DEFAULT(YURE_SPACE_WORLD),
     .help = "Whether that push turns with the character (component) or not (world)."},
    {AT(planar), CHOICE(AXES),
     .help = "Keeps each bone in the plane across this axis of its parent."},
    {AT(hinge_axis), VECTOR,
     .help = "Bones turn only about this axis, in their parent's space. Zero is no hinge."},
    {AT(hinge_min), NUMBER(-180, 180), DEGREES, DEFAULT(-180),
     .help = "The hinge's least angle from the animated direction."},
    {AT(hinge_max), NUMBER(-180, 180), DEGREES, DEFAULT(180),
     .help = "The hinge's greatest angle from the animated direction."},
    {AT(stretch), NUMBER(0, 4),
     .help = "For jiggle: the share of its length by which a bone may grow."},
    {AT(squash), SHARE, .help = "For jiggle: the share of its length by which a bone may shrink."},
    {AT(friction), NUMBER(0, 4),
     .help = "Grip on colliders, under swept contact. About 0.5 holds cloth."},
    {AT(space), CHOICE(SPACES),
     .help = "Whose motion carries the chain along. In the world nothing does, and world damping "
             "is unused."},
    {AT(inertia), CHOICE(INERTIAS),
     .help = "With velocity a steady run lifts a skirt. With acceleration only starts, stops and "
             "turns do."},
    {AT(air_drag), SHARE,
     .help = "With acceleration inertia, how much the chain still trails a steady speed."},
    {AT(max_speed), AMOUNT, SPEED,
     .help = "The most of the character's speed that the chain feels. 0 is no cap."},
    {AT(max_turn_speed), AMOUNT, .unit = YURE_UNIT_TURN_SPEED,
     .help = "The most of the character's turning that the chain feels. 0 is no cap."},
    {AT(move_scale), VECTOR_OF(-100, 100), DEFAULT(1, 1, 1),
     .help = "Scales the felt travel along each of the character's axes."},
    {AT(wind_response), NUMBER(-1e6F, 1e6F), DEFAULT(0.1),
     .help = "The share of the scene wind's velocity added in each step. 0 ignores wind."},
    {AT(wind_flutter), SHARE,
     .help = "Varies the wind's strength. At 1 it runs from none to double."},
    {AT(wind_noise_angle), NUMBER(0, 180), DEGREES,
     .help = "Varies the wind's direction, up to this angle."},
    {AT(alpha), SHARE, DEFAULT(1),
     .help = "Blends this chain from the animation (0, not simulated) to the sway (1)."},
    {AT(ride_up), SHARE,
     .help = "How far a skirt's roots give way to a thigh that rises to them, as a share of its "
             "radius. At 0 they stay with the animation."},
};
#undef OWNER

static const char *const CONTACTS[] = {"point", "swept", NULL};
static const char *const LINK_MODES[] = {"position", "explicit", NULL};

#define OWNER yure_rig_def
static const yure_field RIG[] = {
    {AT(units_per_meter), NUMBER(1e-4F, 1e6F), DEFAULT(1),
     .help = "100 for centimetres. It scales every default that is a length."},
    {AT(target_framerate), NUMBER(1, YURE_MAX_TARGET_FRAMERATE), .unit = YURE_UNIT_HERTZ,
     DEFAULT(60), .help = "Steps a second. Damping is per step, so this changes the look."},
    {AT(time_scale), NUMBER(0, YURE_MAX_TIME_SCALE), DEFAULT(1),
     .help = "The speed of simulated time: 0.15 is bullet time, 0 a pause."},
    {AT(alpha), SHARE, DEFAULT(1),
     .help = "Blends all chains from the animation (0) to the sway (1)."},
    {AT(seed), WHOLE(INT32_MIN, INT32_MAX), .help = "Varies all noise."},
    {AT(warm_up_steps), WHOLE(0, YURE_MAX_WARM_UP_STEPS),
     .help = "Steps run on the first pose, and after a reset."},
    {AT(lod_threshold), WHOLE(YURE_NONE, INT32_MAX), DEFAULT(YURE_NONE),
     .help = "Past this LOD the sway fades out, and is not simulated. -1 is never."},
    {AT(teleport_distance), NUMBER(-1, YURE_MAX_MAGNITUDE), LENGTH, DEFAULT(-1),
     .help = "-1 finds jumps by the motion so far. Above 0, any longer move of the component in "
             "one frame is a jump. 0 finds none."},
    {AT(teleport_angle), NUMBER(-1, 360), DEGREES, DEFAULT(-1),
     .help = "The same for snap turns, in one step's time."},
    {AT(contact), CHOICE(CONTACTS), DEFAULT(YURE_CONTACT_SWEPT),
     .help = "Swept contact collides whole bones and links along their paths. Point contact is "
             "KawaiiPhysics's."},
    {AT(link_mode), CHOICE(LINK_MODES),
     .help = "Explicit links are damped springs, for soft materials."},
    {NAMED("link_iterations.before", link_iterations_before), WHOLE(0, YURE_MAX_LINK_ITERATIONS),
     DEFAULT(1), .help = "Sweeps over the links before collision."},
    {NAMED("link_iterations.after", link_iterations_after), WHOLE(0, YURE_MAX_LINK_ITERATIONS),
     DEFAULT(1), .help = "Sweeps over the links after collision."},
    {AT(link_tolerance), AMOUNT, LENGTH,
     .help = "Ends the sweeps once no correction is longer. 0 never does."},
    {AT(link_damping), NUMBER(0, 10), DEFAULT(0.5),
     .help = "The damping ratio of explicit links: 0 rings, and 1 settles at once."},
    {AT(link_tips), SWITCH, DEFAULT(true),
     .help = "Also links the tips and subdivisions of linked bones."},
    {AT(bridge_feedback), NUMBER(0, 2), DEFAULT(1),
     .help = "How hard bridges push their link's ends."},
    {AT(auto_substeps.enabled), SWITCH,
     .help = "Whether contact work is divided. Either way, min and max bound explicit links."},
    {AT(auto_substeps.cfl), NUMBER(0.01F, 4), DEFAULT(0.5),
     .help = "The most travel in one micro-step, in summed radii."},
    {AT(auto_substeps.min), WHOLE(1, YURE_MAX_MICRO_STEPS), DEFAULT(1),
     .help = "The fewest micro-steps."},
    {AT(auto_substeps.max), WHOLE(1, YURE_MAX_MICRO_STEPS), DEFAULT(16),
     .help = "The most micro-steps."},
    {AT(sleep.enabled), SWITCH, .help = "Whether chains at rest fall asleep."},
    {AT(sleep.speed), AMOUNT, SPEED, DEFAULT(0.02), .help = "Slower chains fall asleep."},
    {AT(sleep.time), AMOUNT, SECONDS, DEFAULT(0.5), .help = "For how long they must be that slow."},
    {AT(sleep.wake_speed), AMOUNT, SPEED, DEFAULT(0.02),
     .help = "A faster pose, character or near collider wakes them."},
    {AT(mirror_axis), CHOICE(AXES),
     .help = "Copies each collider to its bone's partner, across this axis of the character."},
    {AT(mirror_skips_existing), SWITCH, DEFAULT(true),
     .help = "Spares a partner that has a collider of that shape."},
    {AT(scale_forces), SWITCH, DEFAULT(true),
     .help = "Gravity, wind and forces follow the character's scale."},
    {AT(turn_all_bones), SWITCH, DEFAULT(true), .help = "Last and branching bones turn too."},
    {AT(upright_rotation), ROTATION,
     .help = "The character's rotation in the world when it stands as modelled."},
};
#undef OWNER

static const char *const LIMITS[] = {"none", "cone", "hinge", "spherical", NULL};

// clang-format off
#define LIMIT \
    {AT(limit.shape), CHOICE(LIMITS), \
     .help = "The directions that a bone may take, around the limit's Y. A hinge turns only " \
             "about its X."}, \
    {AT(limit.angle), NUMBER(0, 180), DEGREES, \
     .help = "How far a bone may lean in a cone, or turn either way about X."}, \
    {AT(limit.yaw), NUMBER(0, 90), DEGREES, \
     .help = "How far a spherical limit lets it leave that plane, to either side."}, \
    {AT(limit.rotation), ROTATION, \
     .help = "Puts the limit off centre. Unturned, its axes are the bone's own, with Y brought " \
             "the shortest way to the bone's direction."}
// clang-format on

static const char *const MODELS[] = {"kawaii", "vrm", "strand", NULL};

#define OWNER yure_chain_def
static const yure_field CHAIN[] = {
    {AT(model), CHOICE(MODELS), DEFAULT(YURE_MODEL_STRAND),
     .help = "A strand has weight, and looks the same with any count of bones. The others are "
             "KawaiiPhysics's step and the VRM spring formula."},
    {AT(base_bone), BONE, .help = "Carries a chain in the space bone. By default the component."},
    {AT(pin_to), BONE, .help = "Holds a strand's far end. By default the end is free."},
    {AT(tip_length), AMOUNT, LENGTH,
     .help = "Gives each last bone a point this far out to aim at. At 0, a root with no child gets "
             "one of 7 cm, and a strand's last bones get weightless ones."},
    {AT(tip_axis), VECTOR,
     .help = "The tip's direction in its bone's space. Zero is on from the parent."},
    {AT(subdivisions), WHOLE(0, 10), .help = "Particles added along each bone."},
    {AT(subdivision_collision_only), SWITCH, DEFAULT(true),
     .help = "Subdivisions collide but do not sway. Swept contact then needs none, and adds none."},
    {AT(subdivision_by_radius), SWITCH,
     .help = "Adds more subdivisions, until their spheres touch."},
    LIMIT,
};
#undef OWNER

#define OWNER yure_joint_def
static const yure_field JOINT[] = {
    {AT(bone), BONE, .required = true,
     .help = "A descendant of the joint before. The last is only a tail, unless the chain has a "
             "tip."},
    {AT(damping), AMOUNT, DEFAULT(1),
     .help = "A factor on the chain's damping, from here to the next joint."},
    {AT(stiffness), AMOUNT, DEFAULT(1), .help = "A factor on the chain's stiffness."},
    {AT(radius), AMOUNT, DEFAULT(1), .help = "A factor on the chain's radius."},
    {AT(gravity), VECTOR, SPEED, .help = "Added to the chain's gravity, in the world."},
    LIMIT,
};
#undef OWNER

static const char *const SHAPES[] = {"sphere", "capsule", "box", "plane", NULL};
enum {
    SPHERE = 1U << YURE_SHAPE_SPHERE,
    CAPSULE = 1U << YURE_SHAPE_CAPSULE,
    BOX = 1U << YURE_SHAPE_BOX,
    PLANE = 1U << YURE_SHAPE_PLANE,
};

// Shapes also come with every frame, so each has a quicker check of its own.
#define OWNER yure_collider_def
#define SHAPE(member, shapes) NAMED(#member, shape.member), .kinds = (shapes)
static const yure_field COLLIDER[] = {
    {AT(bone), BONE,
     .help =
         "What it moves and sways with, by default the component. Points and directions are in "
         "this bone's space. Under swept contact, a plane on no bone that faces up is the ground."},
    {NAMED("shape", shape.kind), CHOICE(SHAPES), .required = true,
     .help = "Each shape takes only its own settings."},
    {SHAPE(center, SPHERE | BOX | PLANE), VECTOR, LENGTH,
     .help = "The centre, or a point of the plane."},
    {SHAPE(from, CAPSULE), VECTOR, LENGTH, .help = "The centre of one cap."},
    {SHAPE(to, CAPSULE), VECTOR, LENGTH, .help = "The centre of the other cap."},
    {SHAPE(radius, SPHERE | CAPSULE), AMOUNT, LENGTH, .required = true,
     .help = "In the component's units at rest."},
    {SHAPE(radius_to, CAPSULE), AMOUNT, LENGTH,
     .help = "The radius at the second cap. By default the same as at the first."},
    {SHAPE(inside, SPHERE | CAPSULE), SWITCH, .help = "Keeps chains in, not out."},
    {SHAPE(rotation, BOX), ROTATION, .help = "Turns it about its centre."},
    {SHAPE(half_extents, BOX), VECTOR_OF(0, ANY), LENGTH, .required = true,
     .help = "Half its sides, in the component's units at rest."},
    {SHAPE(normal, PLANE), VECTOR, .required = true, .help = "Towards the free side."},
};
#undef OWNER

#define OWNER yure_link_def
static const yure_field LINK[] = {
    {AT(open), SWITCH, .kinds = 1U << YURE_LINK_RING,
     .help = "Leaves the last strand unlinked from the first, as in a cape."},
    {AT(length), AMOUNT, LENGTH, .help = "The distance to hold. 0 is that of the rest pose."},
    {AT(compliance), AMOUNT, DEFAULT(1e-9),
     .help = "The inverse of stiffness: 0 is rigid. Materials are listed from the stiffest."},
    {AT(bridges), WHOLE(0, 10),
     .help = "Particles along the link that collide. Swept contact needs none."},
};
#undef OWNER

#define OWNER yure_sync_def
static const yure_field SYNC[] = {
    {AT(bone), BONE, .required = true,
     .help = "The source, whose travel from its rest position counts."},
    {AT(scale), VECTOR, DEFAULT(1, 1, 1),
     .help = "A factor on that travel, along each of the character's axes."},
    {AT(attenuation), SHARE, .help = "The share of the shift that is lost far from the source."},
    {AT(inner_radius), AMOUNT, LENGTH, .help = "Where that loss starts."},
    {AT(outer_radius), AMOUNT, LENGTH, .help = "Where that loss is complete."},
};
#undef OWNER

#define OWNER yure_sync_target
static const yure_field SYNC_TARGET[] = {
    {AT(bone), BONE, .required = true, .help = "A bone that sways."},
    {AT(include_children), SWITCH, DEFAULT(true), .help = "Shifts its descendants too."},
};
#undef OWNER

static const char *const FORCE_KINDS[] = {"basic",           "gravity", "curve", "wind",
                                          "procedural_wind", "impulse", NULL};
static const char *const SAMPLINGS[] = {"single", "average", "max", "min", NULL};

#define OWNER yure_force_def
#define PERIOD NUMBER(0.01F, ANY), SECONDS
#define PHASE NUMBER(-ANY, ANY), DEGREES
static const yure_field FORCE[] = {
    {AT(kind), CHOICE(FORCE_KINDS), .help = "What it adds in each step."},
    {AT(enabled), SWITCH, DEFAULT(true), .help = "A disabled force's clock runs on."},
    {AT(space), CHOICE(SPACES), DEFAULT(YURE_SPACE_WORLD),
     .help = "The axes of its vector and curves."},
    {AT(vector), VECTOR, SPEED,
     .help = "A velocity. For gravity an acceleration, and for procedural wind a direction, +X if "
             "zero."},
    {AT(scale_min), NUMBER(-ANY, ANY), DEFAULT(1),
     .help = "The least of a factor drawn in each step. Procedural wind ignores it."},
    {AT(scale_max), NUMBER(-ANY, ANY), DEFAULT(1), .help = "The greatest of that factor."},
    {AT(seed), WHOLE(INT32_MIN, INT32_MAX), .help = "Varies its noise."},
    {AT(time_scale), NUMBER(0, YURE_MAX_TIME_SCALE), DEFAULT(1),
     .help = "The speed of a curve's or a procedural wind's clock."},
    {AT(interval), AMOUNT, SECONDS,
     .help = "The time between a basic force's one-step pulses. 0 is steady."},
    {AT(noise_angle), NUMBER(0, 180), DEGREES, .help = "How far either wind's direction wanders."},
    {AT(sampling), CHOICE(SAMPLINGS), .help = "How a step reads the curves."},
    {AT(sample_count), WHOLE(1, YURE_MAX_CURVE_SAMPLES), DEFAULT(10),
     .help = "Samples of the curves in a step, unless sampling is single."},
    {AT(wind.constant), AMOUNT, SPEED, .help = "The steady speed."},
    {AT(wind.sway), AMOUNT, SPEED, .help = "A wave of the whole chain."},
    {AT(wind.sway_period), PERIOD, DEFAULT(1), .help = "The sway's period."},
    {AT(wind.sway_phase), PHASE, .help = "The sway's phase."},
    {AT(wind.ripple), AMOUNT, SPEED, .help = "A wave that runs to the tip."},
    {AT(wind.ripple_period), PERIOD, DEFAULT(1), .help = "The ripple's period."},
    {AT(wind.ripple_phase), PHASE, .help = "The ripple's phase."},
    {AT(wind.ripple_tip_delay), PHASE, DEFAULT(180), .help = "The tip's lag in phase."},
    {AT(wind.cycle_min), AMOUNT, DEFAULT(1), .help = "The least factor of a slow swell."},
    {AT(wind.cycle_max), AMOUNT, DEFAULT(1), .help = "The swell's greatest factor."},
    {AT(wind.cycle_period), PERIOD, DEFAULT(10), .help = "The swell's period."},
    {AT(wind.cycle_phase), PHASE, .help = "The swell's phase."},
    {AT(wind.random), AMOUNT, SPEED, .help = "Smooth noise."},
    {AT(wind.random_period), PERIOD, DEFAULT(0.5), .help = "The noise's period."},
    {AT(wind.direction_period), PERIOD, DEFAULT(1),
     .help = "The period in which the direction wanders."},
    {AT(duration), AMOUNT, SECONDS, .help = "Its life, ramps included. 0 is for ever."},
    {AT(blend_in), AMOUNT, SECONDS, .help = "The time in which it rises."},
    {AT(blend_out), AMOUNT, SECONDS, .help = "The time in which it fades."},
};
#undef OWNER

static const char *const PRESENTATIONS[] = {"smooth", "hold", NULL};
static const char *const BACKENDS[] = {"auto", "scalar", "sse2", "avx2", "neon", "wasm", NULL};

// These come with every frame too, and yure_settings_check is their quicker check.
#define OWNER yure_settings
static const yure_field PROJECT[] = {
    {AT(fixed_substepping), SWITCH, DEFAULT(true),
     .help = "Without it there is one step per frame, so that sway depends on the frame rate."},
    {AT(max_substeps), WHOLE(1, YURE_MAX_SUBSTEPS), DEFAULT(4),
     .help = "The most steps in a frame. Time beyond them is discarded."},
    {AT(presentation), CHOICE(PRESENTATIONS),
     .help = "Hold shows the last step as it is: cheaper, but it judders."},
    {AT(simd), CHOICE(BACKENDS),
     .help = "The back end. All give the same bits, and one that the processor lacks is refused "
             "on evaluation."},
};
#undef OWNER

const yure_field *yure_field_at(int32_t owner, uint32_t index)
{
#define TABLE(name) [YURE_FIELDS_##name] = { name, COUNT_OF(name) }
    static const struct {
        const yure_field *fields;
        uint32_t count;
    } TABLES[] = {{NULL, 0},          TABLE(TUNING),   TABLE(RIG),    TABLE(CHAIN),
                  TABLE(JOINT),       TABLE(COLLIDER), TABLE(LINK),   TABLE(SYNC),
                  TABLE(SYNC_TARGET), TABLE(FORCE),    TABLE(PROJECT)};
    const bool exists = (uint32_t)owner < COUNT_OF(TABLES) && index < TABLES[owner].count;
    return exists ? &TABLES[owner].fields[index] : NULL;
}

const yure_field *yure_tuning_field(uint32_t index)
{
    return yure_field_at(YURE_FIELDS_TUNING, index);
}

const char *yure_simd_name(int32_t simd)
{
    return (uint32_t)simd < COUNT_OF(BACKENDS) ? BACKENDS[simd] : NULL;
}
