#include "rig_format.h"

#include <string.h>

// Most keys are spelt as their members are, which is how the runtime's messages name them.
#define KEY_AT(key, kind, owner, member) \
    .name = (key), .type = RIG_KEY_##kind, .offset = offsetof(owner, member)
#define KEY(kind, owner, member) KEY_AT(#member, kind, owner, member)
#define ARRAY(kind, owner, member, count, most) \
    KEY(kind, owner, member), .count_offset = offsetof(owner, count), .limit = (most)
#define KEYS(table) .keys = (table), .key_count = sizeof(table) / sizeof((table)[0])

static const char *const models[] = {"kawaii", "vrm", NULL};
static const char *const contacts[] = {"point", "swept", NULL};
static const char *const link_modes[] = {"position", "explicit", NULL};
static const char *const link_kinds[] = {"pair", "pattern", "ring", NULL};
static const char *const axes[] = {"none", "x", "y", "z", NULL};
static const char *const spaces[] = {"component", "world", "bone", NULL};
static const char *const shapes[] = {"sphere", "capsule", "box", "plane", NULL};
static const char *const interpolations[] = {"linear", "constant", "cubic", NULL};
static const char *const directions[] = {"both", "positive", "negative", "neither", NULL};
static const char *const samplings[] = {"single", "average", "max", "min", NULL};
static const char *const force_kinds[] = {"basic",           "gravity", "curve", "wind",
                                          "procedural_wind", "impulse", NULL};

#define DEFINE_INIT(name)                                      \
    static void init_##name(void *item, float units_per_meter) \
    {                                                          \
        (void)units_per_meter;                                 \
        yure_##name##_init(item, sizeof(yure_##name));         \
    }
DEFINE_INIT(joint_def)
DEFINE_INIT(collider_def)
DEFINE_INIT(link_def)
DEFINE_INIT(sync_target)
DEFINE_INIT(sync_def)
DEFINE_INIT(force_def)

static void init_chain_def(void *item, float units_per_meter)
{
    yure_chain_def_init(item, sizeof(yure_chain_def), units_per_meter);
}

static void init_preset_def(void *item, float units_per_meter)
{
    yure_preset_def_init(item, sizeof(yure_preset_def), units_per_meter);
}

static void init_rig_def(void *item, float units_per_meter)
{
    yure_rig_def_init(item, sizeof(yure_rig_def), units_per_meter);
}

static void init_bone_lod(void *item, float units_per_meter)
{
    (void)units_per_meter;
    *(rig_bone_lod *)item = (rig_bone_lod){sizeof(rig_bone_lod), YURE_NONE, YURE_NONE};
}

static const rig_key curve_key_keys[] = {
    {KEY(FLOAT, yure_key, at), .required = true},
    {KEY(FLOAT, yure_key, value), .required = true},
    {KEY(CHOICE, yure_key, interpolation), .choices = interpolations},
    {KEY(FLOAT, yure_key, arrive)},
    {KEY(FLOAT, yure_key, leave)},
};
const rig_record yure_curve_key_record = {.noun = "curve key", KEYS(curve_key_keys)};

// Chains

static const rig_key joint_keys[] = {
    {KEY(BONE, yure_joint_def, bone), .required = true},
    {KEY(FLOAT, yure_joint_def, damping)},
    {KEY(FLOAT, yure_joint_def, stiffness)},
    {KEY(FLOAT, yure_joint_def, radius)},
    {KEY(VECTOR, yure_joint_def, gravity)},
};
static const rig_record joint = {
    .noun = "joint", KEYS(joint_keys), .size = sizeof(yure_joint_def), .init = init_joint_def};

#define SETTING_CURVE(key, setting) KEY_AT(key, CURVE, yure_chain_def, curves[setting])
static const rig_key chain_curve_keys[] = {
    {SETTING_CURVE("damping", YURE_SETTING_DAMPING)},
    {SETTING_CURVE("stiffness", YURE_SETTING_STIFFNESS)},
    {SETTING_CURVE("world_damping_location", YURE_SETTING_WORLD_DAMPING_LOCATION)},
    {SETTING_CURVE("world_damping_rotation", YURE_SETTING_WORLD_DAMPING_ROTATION)},
    {SETTING_CURVE("radius", YURE_SETTING_RADIUS)},
    {SETTING_CURVE("limit_angle", YURE_SETTING_LIMIT_ANGLE)},
};
static const rig_record chain_curves = {.noun = "chain's curves", KEYS(chain_curve_keys)};

static const rig_key chain_keys[] = {
    {KEY(NAME, yure_chain_def, name)},
    {KEY(CHOICE, yure_chain_def, model), .choices = models},
    {ARRAY(BONES, yure_chain_def, roots, root_count, YURE_MAX_BONES)},
    {ARRAY(BONES, yure_chain_def, excluded, excluded_count, YURE_MAX_BONES)},
    {KEY_AT("preset", TUNING_PRESET, yure_chain_def, tuning)},
    {.name = "curves", .type = RIG_KEY_GROUP, .record = &chain_curves},
    {KEY(BONE, yure_chain_def, base_bone)},
    {KEY(FLOAT, yure_chain_def, tip_length)},
    {KEY(VECTOR, yure_chain_def, tip_axis)},
    {KEY(INTEGER, yure_chain_def, subdivisions)},
    {KEY(BOOL, yure_chain_def, subdivision_collision_only)},
    {KEY(BOOL, yure_chain_def, subdivision_by_radius)},
    {ARRAY(COLLIDERS, yure_chain_def, colliders, collider_count, YURE_MAX_COLLIDERS)},
    {ARRAY(LIST, yure_chain_def, joints, joint_count, YURE_MAX_BONES), .record = &joint},
};
static const rig_record chain = {.noun = "chain",
                                 KEYS(chain_keys),
                                 .size = sizeof(yure_chain_def),
                                 .init = init_chain_def,
                                 .tuning_offset = offsetof(yure_chain_def, tuning),
                                 .tuning_position = 5};

static const rig_key preset_keys[] = {
    {KEY(NAME, yure_preset_def, name), .required = true},
    {KEY(CHAIN, yure_preset_def, chain)},
    {KEY_AT("preset", TUNING_PRESET, yure_preset_def, tuning)},
};
static const rig_record preset = {.noun = "preset",
                                  KEYS(preset_keys),
                                  .size = sizeof(yure_preset_def),
                                  .init = init_preset_def,
                                  .tuning_offset = offsetof(yure_preset_def, tuning),
                                  .tuning_position = 3};

// Colliders, links and sync bones

enum {
    SPHERE = 1U << YURE_SHAPE_SPHERE,
    CAPSULE = 1U << YURE_SHAPE_CAPSULE,
    BOX = 1U << YURE_SHAPE_BOX,
    PLANE = 1U << YURE_SHAPE_PLANE,
};
#define SHAPE(kind, member) KEY_AT(#member, kind, yure_collider_def, shape.member)
static const rig_key collider_keys[] = {
    {KEY(NAME, yure_collider_def, name)},
    {KEY(BONE, yure_collider_def, bone)},
    {KEY_AT("shape", CHOICE, yure_collider_def, shape.kind), .choices = shapes, .required = true},
    {SHAPE(VECTOR, center), .kinds = SPHERE | BOX | PLANE},
    {SHAPE(VECTOR, from), .kinds = CAPSULE},
    {SHAPE(VECTOR, to), .kinds = CAPSULE},
    {SHAPE(FLOAT, radius), .kinds = SPHERE | CAPSULE, .required = true},
    {SHAPE(TIP_RADIUS, radius_to), .kinds = CAPSULE},
    {SHAPE(BOOL, inside), .kinds = SPHERE | CAPSULE},
    {SHAPE(QUATERNION, rotation), .kinds = BOX},
    {SHAPE(VECTOR, half_extents), .kinds = BOX, .required = true},
    {SHAPE(VECTOR, normal), .kinds = PLANE, .required = true},
};
static const rig_record collider = {.noun = "collider",
                                    KEYS(collider_keys),
                                    .size = sizeof(yure_collider_def),
                                    .init = init_collider_def,
                                    .kind_offset = offsetof(yure_collider_def, shape.kind),
                                    .kind_names = shapes};

static const rig_key link_keys[] = {
    {KEY(LINK_BONES, yure_link_def, bones), .kinds = 1U << YURE_LINK_PAIR, .required = true},
    {KEY(LINK_PATTERNS, yure_link_def, patterns), .kinds = 1U << YURE_LINK_PATTERN},
    {ARRAY(LINK_RING, yure_link_def, ring, ring_count, YURE_MAX_BONES),
     .kinds = 1U << YURE_LINK_RING},
    {KEY(BOOL, yure_link_def, open), .kinds = 1U << YURE_LINK_RING},
    {KEY(FLOAT, yure_link_def, length)},
    {KEY(COMPLIANCE, yure_link_def, compliance)},
    {KEY(INTEGER, yure_link_def, bridges)},
};
static const rig_record link = {.noun = "link",
                                KEYS(link_keys),
                                .size = sizeof(yure_link_def),
                                .init = init_link_def,
                                .kind_offset = offsetof(yure_link_def, kind),
                                .kind_names = link_kinds};

static const rig_key target_keys[] = {
    {KEY(BONE, yure_sync_target, bone), .required = true},
    {KEY(BOOL, yure_sync_target, include_children)},
    {KEY(CURVE, yure_sync_target, length_curve)},
};
static const rig_record target = {.noun = "sync target",
                                  KEYS(target_keys),
                                  .size = sizeof(yure_sync_target),
                                  .init = init_sync_target};

static const rig_key sync_keys[] = {
    {KEY(BONE, yure_sync_def, bone), .required = true},
    {KEY(VECTOR, yure_sync_def, scale)},
    {KEY(CHOICE_PER_AXIS, yure_sync_def, directions), .choices = directions},
    {KEY(CURVE, yure_sync_def, distance_curve)},
    {KEY(FLOAT, yure_sync_def, attenuation)},
    {KEY(FLOAT, yure_sync_def, inner_radius)},
    {KEY(FLOAT, yure_sync_def, outer_radius)},
    {ARRAY(LIST, yure_sync_def, targets, target_count, YURE_MAX_BONES), .record = &target},
};
static const rig_record sync = {
    .noun = "sync", KEYS(sync_keys), .size = sizeof(yure_sync_def), .init = init_sync_def};

// Forces

#define WIND(member) KEY_AT(#member, FLOAT, yure_force_def, wind.member)
static const rig_key wind_keys[] = {
    {WIND(constant)},  {WIND(sway)},          {WIND(sway_period)},      {WIND(sway_phase)},
    {WIND(ripple)},    {WIND(ripple_period)}, {WIND(ripple_phase)},     {WIND(ripple_tip_delay)},
    {WIND(cycle_min)}, {WIND(cycle_max)},     {WIND(cycle_period)},     {WIND(cycle_phase)},
    {WIND(random)},    {WIND(random_period)}, {WIND(direction_period)},
};
static const rig_record wind = {.noun = "procedural wind", KEYS(wind_keys)};

static const rig_key force_curve_keys[] = {
    {KEY_AT("x", CURVE, yure_force_def, curves[0])},
    {KEY_AT("y", CURVE, yure_force_def, curves[1])},
    {KEY_AT("z", CURVE, yure_force_def, curves[2])},
};
static const rig_record force_curves = {.noun = "force's curves", KEYS(force_curve_keys)};

static const rig_key force_keys[] = {
    {KEY(NAME, yure_force_def, name)},
    {.name = "preset", .type = RIG_KEY_WIND_PRESET},
    {KEY(CHOICE, yure_force_def, kind), .choices = force_kinds},
    {KEY(BOOL, yure_force_def, enabled)},
    {KEY(CHOICE, yure_force_def, space), .choices = spaces},
    {KEY(VECTOR, yure_force_def, vector)},
    {KEY(FLOAT, yure_force_def, scale_min)},
    {KEY(FLOAT, yure_force_def, scale_max)},
    {KEY(INTEGER, yure_force_def, seed)},
    {KEY(FLOAT, yure_force_def, time_scale)},
    {KEY(FLOAT, yure_force_def, interval)},
    {KEY(FLOAT, yure_force_def, noise_angle)},
    {.name = "curves", .type = RIG_KEY_GROUP, .record = &force_curves},
    {KEY(CHOICE, yure_force_def, sampling), .choices = samplings},
    {KEY(INTEGER, yure_force_def, sample_count)},
    {.name = "wind", .type = RIG_KEY_GROUP, .record = &wind},
    {ARRAY(BONES, yure_force_def, bones, bone_count, YURE_MAX_BONES)},
    {ARRAY(BONES, yure_force_def, ignored_bones, ignored_bone_count, YURE_MAX_BONES)},
    {KEY(CURVE, yure_force_def, length_curve)},
    {KEY(FLOAT, yure_force_def, duration)},
    {KEY(FLOAT, yure_force_def, blend_in)},
    {KEY(FLOAT, yure_force_def, blend_out)},
};
static const rig_record force = {
    .noun = "force", KEYS(force_keys), .size = sizeof(yure_force_def), .init = init_force_def};

// The rig

static const rig_key bone_lod_keys[] = {
    {KEY(BONE, rig_bone_lod, bone), .required = true},
    {KEY(INTEGER, rig_bone_lod, max_lod), .required = true},
};
static const rig_record bone_lod = {
    .noun = "bone", KEYS(bone_lod_keys), .size = sizeof(rig_bone_lod), .init = init_bone_lod};

static const rig_key link_iteration_keys[] = {
    {KEY_AT("before", INTEGER, yure_rig_def, link_iterations_before)},
    {KEY_AT("after", INTEGER, yure_rig_def, link_iterations_after)},
};
static const rig_record link_iterations = {.noun = "link_iterations", KEYS(link_iteration_keys)};

static const rig_key auto_substep_keys[] = {
    {KEY_AT("enabled", BOOL, yure_rig_def, auto_substeps.enabled)},
    {KEY_AT("cfl", FLOAT, yure_rig_def, auto_substeps.cfl)},
    {KEY_AT("min", INTEGER, yure_rig_def, auto_substeps.min)},
    {KEY_AT("max", INTEGER, yure_rig_def, auto_substeps.max)},
};
static const rig_record auto_substeps = {.noun = "auto_substeps", KEYS(auto_substep_keys)};

static const rig_key sleep_keys[] = {
    {KEY_AT("enabled", BOOL, yure_rig_def, sleep.enabled)},
    {KEY_AT("speed", FLOAT, yure_rig_def, sleep.speed)},
    {KEY_AT("time", FLOAT, yure_rig_def, sleep.time)},
    {KEY_AT("wake_speed", FLOAT, yure_rig_def, sleep.wake_speed)},
};
static const rig_record sleep = {.noun = "sleep", KEYS(sleep_keys)};

static const rig_key rig_keys[] = {
    {.name = "$schema", .type = RIG_KEY_IGNORED},
    {.name = "version", .type = RIG_KEY_IGNORED}, // It is checked before any other key.
    {KEY(FLOAT, yure_rig_def, units_per_meter)},
    {KEY(FLOAT, yure_rig_def, target_framerate)},
    {KEY(FLOAT, yure_rig_def, time_scale)},
    {KEY(FLOAT, yure_rig_def, alpha)},
    {KEY(INTEGER, yure_rig_def, seed)},
    {KEY(INTEGER, yure_rig_def, warm_up_steps)},
    {KEY(INTEGER, yure_rig_def, lod_threshold)},
    {KEY(FLOAT, yure_rig_def, teleport_distance)},
    {KEY(FLOAT, yure_rig_def, teleport_angle)},
    {KEY(CHOICE, yure_rig_def, contact), .choices = contacts},
    {KEY(CHOICE, yure_rig_def, link_mode), .choices = link_modes},
    {.name = "link_iterations", .type = RIG_KEY_GROUP, .record = &link_iterations},
    {KEY(FLOAT, yure_rig_def, link_tolerance)},
    {KEY(FLOAT, yure_rig_def, link_damping)},
    {KEY(BOOL, yure_rig_def, link_tips)},
    {KEY(FLOAT, yure_rig_def, bridge_feedback)},
    {KEY_AT("auto_substeps", SWITCH, yure_rig_def, auto_substeps.enabled),
     .record = &auto_substeps},
    {KEY_AT("sleep", SWITCH, yure_rig_def, sleep.enabled), .record = &sleep},
    {KEY(CHOICE, yure_rig_def, mirror_axis), .choices = axes},
    {ARRAY(BONE_PAIRS, yure_rig_def, mirror_pairs, mirror_pair_count, YURE_MAX_BONES)},
    {KEY(BOOL, yure_rig_def, mirror_skips_existing)},
    {KEY(BOOL, yure_rig_def, scale_forces)},
    {KEY(BOOL, yure_rig_def, turn_all_bones)},
    {KEY(QUATERNION, yure_rig_def, upright_rotation)},
    {ARRAY(LIST, yure_rig_def, chains, chain_count, YURE_MAX_CHAINS), .record = &chain},
    {ARRAY(LIST, yure_rig_def, colliders, collider_count, YURE_MAX_COLLIDERS), .record = &collider,
     .read_first = true},
    {ARRAY(LIST, yure_rig_def, links, link_count, YURE_MAX_LINKS), .record = &link},
    {ARRAY(LIST, yure_rig_def, syncs, sync_count, YURE_MAX_SYNCS), .record = &sync},
    {ARRAY(LIST, yure_rig_def, forces, force_count, YURE_MAX_FORCES), .record = &force},
    {ARRAY(PRESETS, yure_rig_def, presets, preset_count, YURE_MAX_PRESETS), .record = &preset},
    {ARRAY(BONE_LODS, yure_rig_def, bones, bone_count, YURE_MAX_BONES), .record = &bone_lod},
};
const rig_record yure_rig_record = {
    .noun = "rig", KEYS(rig_keys), .size = sizeof(yure_rig_def), .init = init_rig_def};

static uint32_t tuning_field_count(void)
{
    uint32_t count = 0;
    while (yure_tuning_field(count))
        ++count;
    return count;
}

bool yure_rig_record_key(const rig_record *record, uint32_t index, rig_key *key)
{
    static const rig_key_type types[] = {[YURE_FIELD_FLOAT] = RIG_KEY_FLOAT,
                                         [YURE_FIELD_VECTOR] = RIG_KEY_VECTOR,
                                         [YURE_FIELD_BOOL] = RIG_KEY_FLAG,
                                         [YURE_FIELD_CHOICE] = RIG_KEY_CHOICE};
    if (record->tuning_offset != 0 && index >= record->tuning_position) {
        const yure_field *field = yure_tuning_field(index - record->tuning_position);
        if (field) {
            *key = (rig_key){.name = field->name,
                             .type = types[field->type],
                             .offset = record->tuning_offset + field->offset,
                             .choices = field->choices};
            return true;
        }
        index -= tuning_field_count();
    }
    if (index < record->key_count)
        *key = record->keys[index];
    return index < record->key_count;
}

bool yure_rig_key_applies(const rig_record *record, const rig_key *key, const void *item)
{
    if (key->kinds == 0)
        return true;
    uint32_t kind = 0;
    memcpy(&kind, (const char *)item + record->kind_offset, sizeof kind);
    return kind < 32 && (key->kinds >> kind & 1U) != 0;
}
