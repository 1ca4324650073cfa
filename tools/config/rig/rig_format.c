#include "rig_format.h"

#include <string.h>

// Most keys are spelt as their members are, which is how the runtime's messages name them.
#define KEY_AT(key, kind, owner, member) \
    .name = (key), .type = RIG_KEY_##kind, .offset = offsetof(owner, member)
#define KEY(kind, owner, member) KEY_AT(#member, kind, owner, member)
#define ARRAY(kind, owner, member, count, most) \
    KEY(kind, owner, member), .count_offset = offsetof(owner, count), .limit = (most)
#define KEYS(table) .keys = (table), .key_count = sizeof(table) / sizeof((table)[0])
#define GROUP(key, group) .name = (key), .type = RIG_KEY_GROUP, .record = &(group)
#define ITEM(name, NAME) \
    .size = sizeof(yure_##name), .least = YURE_LEAST_##NAME, .init = init_##name

static const char *const interpolations[] = {"linear", "constant", "cubic", NULL};
static const char *const directions[] = {"both", "positive", "negative", "neither", NULL};

#define DEFINE_INIT(name)                                             \
    static void init_##name(void *item, float units_per_meter)        \
    {                                                                 \
        (void)units_per_meter;                                        \
        yure_##name##_init((yure_##name *)item, sizeof(yure_##name)); \
    }
DEFINE_INIT(joint_def)
DEFINE_INIT(collider_def)
DEFINE_INIT(link_def)
DEFINE_INIT(sync_target)
DEFINE_INIT(sync_def)
DEFINE_INIT(force_def)

static void init_chain_def(void *item, float units_per_meter)
{
    yure_chain_def_init((yure_chain_def *)item, sizeof(yure_chain_def), units_per_meter);
}

static void init_preset_def(void *item, float units_per_meter)
{
    yure_preset_def_init((yure_preset_def *)item, sizeof(yure_preset_def), units_per_meter);
}

static void init_rig_def(void *item, float units_per_meter)
{
    yure_rig_def_init((yure_rig_def *)item, sizeof(yure_rig_def), units_per_meter);
}

static void init_bone_lod(void *item, float units_per_meter)
{
    (void)units_per_meter;
    *(rig_bone_lod *)item = (rig_bone_lod){sizeof(rig_bone_lod), YURE_NONE, YURE_NONE};
}

static const rig_key curve_key_keys[] = {
    {KEY(FLOAT, yure_key, at), .required = true, .help = "Where it lies."},
    {KEY(FLOAT, yure_key, value), .required = true, .help = "The curve's value there."},
    {KEY(CHOICE, yure_key, interpolation), .choices = interpolations,
     .help = "Of the span that starts here."},
    {KEY(FLOAT, yure_key, arrive), .help = "The slope on arriving from a cubic span."},
    {KEY(FLOAT, yure_key, leave), .help = "The slope on leaving by a cubic span."},
};
const rig_record yure_curve_key_record = {.noun = "curve key", KEYS(curve_key_keys)};

// Chains

static const rig_record joint_limit = {
    .noun = "joint limit", .fields = YURE_FIELDS_JOINT, .group = "limit."};
static const rig_key joint_keys[] = {
    {GROUP("limit", joint_limit), .after = "gravity",
     .help = "Replaces the chain's limit, from here to the next joint."},
};
static const rig_record joint = {
    .noun = "joint", KEYS(joint_keys), .fields = YURE_FIELDS_JOINT, ITEM(joint_def, JOINT_DEF)};

static const rig_record limit = {.noun = "limit", .fields = YURE_FIELDS_CHAIN, .group = "limit."};

#define SETTING_CURVE(key, setting) \
    KEY_AT(key, CURVE, yure_chain_def, curves[setting]), .help = "A factor on " key "."
static const rig_key chain_curve_keys[] = {
    {SETTING_CURVE("damping", YURE_SETTING_DAMPING)},
    {SETTING_CURVE("stiffness", YURE_SETTING_STIFFNESS)},
    {SETTING_CURVE("world_damping_location", YURE_SETTING_WORLD_DAMPING_LOCATION)},
    {SETTING_CURVE("world_damping_rotation", YURE_SETTING_WORLD_DAMPING_ROTATION)},
    {SETTING_CURVE("radius", YURE_SETTING_RADIUS)},
    {SETTING_CURVE("limit_angle", YURE_SETTING_LIMIT_ANGLE)},
};
static const rig_record chain_curves = {.noun = "chain curves", KEYS(chain_curve_keys)};

#define TUNING_PRESET(owner)                        \
    KEY_AT("preset", TUNING_PRESET, owner, tuning), \
        .help = "A built-in tuning to start from. Other keys override it."

static const rig_key chain_keys[] = {
    {KEY(NAME, yure_chain_def, name),
     .help = "For rings, presets and messages. By default the first root's."},
    {ARRAY(BONES, yure_chain_def, roots, root_count, YURE_MAX_BONES), .after = "model",
     .help = "Each follows the animation, and everything below it sways."},
    {ARRAY(BONES, yure_chain_def, excluded, excluded_count, YURE_MAX_BONES),
     .help = "Bones left out, with their descendants."},
    {TUNING_PRESET(yure_chain_def)},
    {KEY(TUNING, yure_chain_def, tuning)},
    {GROUP("curves", chain_curves),
     .help = "Factors from the root (0) to the farthest tip (1), under the names of the six "
             "settings from damping to limit_angle."},
    {GROUP("limit", limit), .after = "subdivision_by_radius",
     .help =
         "Holds each bone within a cone, a hinge or a spherical range, which may be off centre."},
    {ARRAY(COLLIDERS, yure_chain_def, colliders, collider_count, YURE_MAX_COLLIDERS), .after = "",
     .help = "The colliders that it meets, by default all. An empty list is none."},
    {ARRAY(CHAINS, yure_chain_def, over, over_count, YURE_MAX_LAYERS),
     .help = "The chains that it stays outside of: their surface where links join their strands, "
             "and otherwise the strands."},
    {ARRAY(LIST, yure_chain_def, joints, joint_count, YURE_MAX_BONES), .record = &joint,
     .help = "A VRM 1.0 spring's joints, in place of roots."},
};
static const rig_record chain = {
    .noun = "chain", KEYS(chain_keys), .fields = YURE_FIELDS_CHAIN, ITEM(chain_def, CHAIN_DEF)};

static const rig_key preset_keys[] = {
    {KEY(NAME, yure_preset_def, name), .required = true,
     .help = "Entries of one name are applied together."},
    {KEY(CHAIN, yure_preset_def, chain),
     .help = "The chain whose tuning it changes. By default every chain."},
    {TUNING_PRESET(yure_preset_def)},
    {KEY(TUNING, yure_preset_def, tuning)},
};
static const rig_record preset = {
    .noun = "preset", KEYS(preset_keys), ITEM(preset_def, PRESET_DEF)};

// Colliders, links and sync bones

static const rig_key collider_keys[] = {
    {KEY(NAME, yure_collider_def, name),
     .help = "Colliders may share a name, which then stands for them all."},
    {.name = "radius_to", .type = RIG_KEY_TIP_RADIUS, .after = "radius"},
};
static const rig_record collider = {.noun = "collider",
                                    KEYS(collider_keys),
                                    .fields = YURE_FIELDS_COLLIDER,
                                    ITEM(collider_def, COLLIDER_DEF),
                                    .kind_offset = offsetof(yure_collider_def, shape.kind)};

static const rig_key link_keys[] = {
    {KEY(LINK_BONES, yure_link_def, bones), .kinds = 1U << YURE_LINK_PAIR, .required = true,
     .help = "Links two bones that sway."},
    {KEY(LINK_PATTERNS, yure_link_def, patterns), .kinds = 1U << YURE_LINK_PATTERN,
     .required = true,
     .help = "Links the bones that match one pattern to those that match the other, in skeleton "
             "order."},
    {ARRAY(LINK_RING, yure_link_def, ring, ring_count, YURE_MAX_BONES),
     .kinds = 1U << YURE_LINK_RING, .required = true,
     .help = "Links neighbouring strands at every depth: a chain's name, or roots in order around "
             "the body."},
    {.name = "compliance", .type = RIG_KEY_COMPLIANCE, .after = "length"},
};
static const rig_record link = {.noun = "link",
                                KEYS(link_keys),
                                .fields = YURE_FIELDS_LINK,
                                ITEM(link_def, LINK_DEF),
                                .kind_offset = offsetof(yure_link_def, kind)};

#define LENGTH_CURVE(owner, from)                                                               \
    KEY(CURVE, owner, length_curve), .help = "A factor, from " from " (0) to the farthest tip " \
                                             "(1)."

static const rig_key target_keys[] = {{LENGTH_CURVE(yure_sync_target, "this bone"), .after = ""}};
static const rig_record target = {.noun = "sync target",
                                  KEYS(target_keys),
                                  .fields = YURE_FIELDS_SYNC_TARGET,
                                  ITEM(sync_target, SYNC_TARGET)};

static const rig_key sync_keys[] = {
    {KEY(CHOICE_PER_AXIS, yure_sync_def, directions), .choices = directions, .after = "scale",
     .help = "Which way counts, along each axis. By default both."},
    {KEY(CURVE, yure_sync_def, distance_curve), .help = "A factor, by the length of the travel."},
    {ARRAY(LIST, yure_sync_def, targets, target_count, YURE_MAX_SYNCS), .record = &target,
     .after = "", .help = "The bones that are shifted."},
};
static const rig_record sync = {
    .noun = "sync", KEYS(sync_keys), .fields = YURE_FIELDS_SYNC, ITEM(sync_def, SYNC_DEF)};

// Forces

static const rig_record wind = {.noun = "wind", .fields = YURE_FIELDS_FORCE, .group = "wind."};

static const rig_key force_curve_keys[] = {
    {KEY_AT("x", CURVE, yure_force_def, curves[0]), .help = "The velocity along x."},
    {KEY_AT("y", CURVE, yure_force_def, curves[1]), .help = "The velocity along y."},
    {KEY_AT("z", CURVE, yure_force_def, curves[2]), .help = "The velocity along z."},
};
static const rig_record force_curves = {.noun = "force curves", KEYS(force_curve_keys)};

static const rig_key force_keys[] = {
    {KEY(NAME, yure_force_def, name), .help = "For messages."},
    {.name = "preset",
     .type = RIG_KEY_WIND_PRESET,
     .help = "Makes it a built-in procedural wind. Other keys override it."},
    {GROUP("curves", force_curves), .after = "noise_angle",
     .help = "A curve force's velocities by time, under x, y and z. They loop."},
    {GROUP("wind", wind), .after = "sample_count", .help = "A procedural wind's strength."},
    {ARRAY(BONES, yure_force_def, bones, bone_count, YURE_MAX_BONES),
     .help = "Only these bones feel it. By default all do."},
    {ARRAY(BONES, yure_force_def, ignored_bones, ignored_bone_count, YURE_MAX_BONES),
     .help = "These bones never feel it."},
    {LENGTH_CURVE(yure_force_def, "the root")},
};
static const rig_record force = {
    .noun = "force", KEYS(force_keys), .fields = YURE_FIELDS_FORCE, ITEM(force_def, FORCE_DEF)};

// The rig

static const rig_key bone_lod_keys[] = {
    {KEY(BONE, rig_bone_lod, bone), .required = true, .help = "A bone of the skeleton."},
    {KEY(INTEGER, rig_bone_lod, max_lod), .required = true,
     .help = "Beyond this LOD the bone and its descendants are neither read nor written. -1 keeps "
             "them at every LOD."},
};
// In a definition this list is the skeleton, which `least` is of.
static const rig_record bone_lod = {.noun = "bone",
                                    KEYS(bone_lod_keys),
                                    .size = sizeof(rig_bone_lod),
                                    .least = YURE_LEAST_BONE_DEF,
                                    .init = init_bone_lod};

#define RIG_GROUP(name) .noun = (#name), .fields = YURE_FIELDS_RIG, .group = #name "."
static const rig_record link_iterations = {RIG_GROUP(link_iterations)};
static const rig_record auto_substeps = {RIG_GROUP(auto_substeps)};
static const rig_record sleep = {RIG_GROUP(sleep)};

static const rig_key rig_keys[] = {
    {.name = "$schema",
     .type = RIG_KEY_IGNORED,
     .help = "The schema's path or address, for editors. Yure ignores it."},
    {.name = "version", .type = RIG_KEY_VERSION, .help = "The format's version."},
    {KEY(NAME, yure_rig_def, component),
     .help = "The node that carries the character through the world, such as a travelling root. "
             "World damping applies to its motion. By default the whole model."},
    {GROUP("link_iterations", link_iterations), .after = "link_mode",
     .help = "Sweeps over the links."},
    {KEY_AT("auto_substeps", SWITCH, yure_rig_def, auto_substeps.enabled), .record = &auto_substeps,
     .after = "bridge_feedback",
     .help = "Divides contact work when things move fast. true or {} turns it on."},
    {KEY_AT("sleep", SWITCH, yure_rig_def, sleep.enabled), .record = &sleep,
     .help = "Stops simulating chains at rest. true or {} turns it on."},
    {ARRAY(BONE_PAIRS, yure_rig_def, mirror_pairs, mirror_pair_count, YURE_MAX_BONES),
     .after = "mirror_axis", .help = "Partner bones. By default they are found by name."},
    {ARRAY(LIST, yure_rig_def, chains, chain_count, YURE_MAX_CHAINS), .record = &chain, .after = "",
     .help = "What sways."},
    {ARRAY(LIST, yure_rig_def, colliders, collider_count, YURE_MAX_COLLIDERS), .record = &collider,
     .read_first = true, .help = "Shapes that chains stay out of, met in this order."},
    {ARRAY(LIST, yure_rig_def, links, link_count, YURE_MAX_LINKS), .record = &link,
     .help = "Ties between chains, solved in this order."},
    {ARRAY(LIST, yure_rig_def, syncs, sync_count, YURE_MAX_SYNCS), .record = &sync,
     .help = "Sync bones, applied in this order."},
    {ARRAY(LIST, yure_rig_def, forces, force_count, YURE_MAX_FORCES), .record = &force,
     .help = "Forces that start with the node."},
    {ARRAY(PRESETS, yure_rig_def, presets, preset_count, YURE_MAX_PRESETS), .record = &preset,
     .help = "Named tunings to apply in play."},
    {ARRAY(BONE_LODS, yure_rig_def, bones, bone_count, YURE_MAX_BONES), .record = &bone_lod,
     .help = "Bones that vanish at a LOD."},
};
const rig_record yure_rig_record = {
    .noun = "file", KEYS(rig_keys), .fields = YURE_FIELDS_RIG, ITEM(rig_def, RIG_DEF)};

// Walking

static rig_key key_of(const yure_field *field)
{
    static const rig_key_type types[] = {[YURE_FIELD_FLOAT] = RIG_KEY_FLOAT,
                                         [YURE_FIELD_VECTOR] = RIG_KEY_VECTOR,
                                         [YURE_FIELD_BOOL] = RIG_KEY_FLAG,
                                         [YURE_FIELD_CHOICE] = RIG_KEY_CHOICE,
                                         [YURE_FIELD_INTEGER] = RIG_KEY_INTEGER,
                                         [YURE_FIELD_SWITCH] = RIG_KEY_BOOL,
                                         [YURE_FIELD_QUATERNION] = RIG_KEY_QUATERNION,
                                         [YURE_FIELD_BONE] = RIG_KEY_BONE};
    const char *dot = strchr(field->name, '.');
    return (rig_key){.name = dot ? dot + 1 : field->name,
                     .type = types[field->type],
                     .offset = field->offset,
                     .choices = field->choices,
                     .kinds = field->kinds,
                     .required = field->required,
                     .help = field->help,
                     .field = field};
}

static bool is_in_group(const yure_field *field, const char *group)
{
    return group ? strncmp(field->name, group, strlen(group)) == 0 : !strchr(field->name, '.');
}

/// The first of the record's own keys that is left, unless a field must come before it.
static const rig_key *key_that_is_due(const rig_walk *walk)
{
    const rig_record *record = walk->record;
    if (walk->next_key == record->key_count)
        return NULL;
    const rig_key *key = &record->keys[walk->next_key];
    if (!key->after || !yure_field_at(record->fields, walk->next_field))
        return key;
    return walk->key.field && strcmp(walk->key.name, key->after) == 0 ? key : NULL;
}

bool yure_rig_next_key(rig_walk *walk)
{
    const rig_record *record = walk->record;
    const yure_field *field = NULL;
    while ((field = yure_field_at(record->fields, walk->next_field)) != NULL &&
           !is_in_group(field, record->group))
        ++walk->next_field;

    const rig_key *own = key_that_is_due(walk);
    if (own && own->type == RIG_KEY_TUNING) {
        walk->key = key_of(yure_tuning_field(walk->next_tuning_field++));
        walk->key.offset += own->offset;
        walk->key.of_tuning = true;
        walk->next_key += !yure_tuning_field(walk->next_tuning_field);
        return true;
    }
    if (field && (!own || strcmp(own->name, field->name) == 0)) {
        walk->key = key_of(field);
        walk->key.type = own ? own->type : walk->key.type;
        ++walk->next_field;
    } else if (own) {
        walk->key = *own;
    }
    walk->next_key += own != NULL;
    return own || field;
}

const char *const *yure_rig_kind_names(const rig_record *record)
{
    static const char *const link_kinds[] = {"pair", "pattern", "ring", NULL};
    for (rig_walk walk = {.record = record}; yure_rig_next_key(&walk);)
        if (walk.key.choices && walk.key.offset == record->kind_offset)
            return walk.key.choices;
    return link_kinds;
}

bool yure_rig_key_applies(const rig_record *record, const rig_key *key, const void *item)
{
    if (key->kinds == 0)
        return true;
    uint32_t kind = 0;
    memcpy(&kind, (const char *)item + record->kind_offset, sizeof kind);
    return kind < 32 && (key->kinds >> kind & 1U) != 0;
}
