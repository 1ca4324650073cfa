// Writing builds a JSON tree of what differs from the defaults, and then prints it.
#include "config/problem.h"
#include "rig_writer.h"

#include <string.h>
#include <yure/units.h>

/// A key of a struct, and of the defaults for that struct.
typedef struct member {
    const rig_key *key;
    const char *item, *defaults;
} member;

typedef void write_fn(rig_writer *writer, member at);

static void write_object(rig_writer *writer, const char *key, const rig_record *record,
                         const void *item, const void *defaults);

static const void *value_of(member at)
{
    return at.item + at.key->offset;
}

/// An array and its count. One that cannot be read is refused, and counts as empty.
static uint32_t array_of(rig_writer *writer, member at, const void **array)
{
    uint32_t count = 0;
    memcpy(array, value_of(at), sizeof *array);
    memcpy(&count, at.item + at.key->count_offset, sizeof count);
    if (count == 0)
        return 0;
    if (count > at.key->limit)
        yure_put_refusal(writer, at.key->name, YURE_ERROR_LIMIT,
                         "more items than the limit; remove some");
    else if (!*array || (at.key->record && *(const uint32_t *)*array < at.key->record->least))
        yure_put_refusal(writer, at.key->name, YURE_ERROR_ARGUMENT,
                         "the array is NULL or not initialised; fill it in with its init function");
    else
        return count;
    return 0;
}

// Keys

static bool is_default(member at, size_t size)
{
    return !at.key->required && memcmp(value_of(at), at.defaults + at.key->offset, size) == 0;
}

static void write_floats(rig_writer *writer, member at)
{
    const float *numbers = (const float *)value_of(at);
    const float *defaults = (const float *)(const void *)(at.defaults + at.key->offset);
    size_t count = at.key->type == RIG_KEY_VECTOR ? 3 : 1;
    count = at.key->type == RIG_KEY_QUATERNION ? 4 : count;
    bool wanted = at.key->required;
    for (size_t i = 0; i < count; ++i)
        wanted = wanted || numbers[i] != defaults[i];
    if (wanted && count == 1)
        yure_put_number(writer, at.key->name, numbers[0]);
    else if (wanted)
        yure_put_floats(writer, at.key->name, numbers, count);
}

static void write_integer(rig_writer *writer, member at)
{
    int32_t value = *(const int32_t *)value_of(at);
    if (is_default(at, sizeof value))
        return;
    if (at.key->type == RIG_KEY_CHOICE)
        yure_put_choice(writer, at.key->name, at.key->choices, value);
    else if (at.key->type == RIG_KEY_BONE)
        yure_put_reference(writer, at.key->name, &writer->names.bones, value);
    else if (at.key->type == RIG_KEY_FLAG)
        yure_json_add(&writer->tree, at.key->name, YURE_JSON_BOOL, value != 0, NULL);
    else
        yure_put_number(writer, at.key->name, value);
}

static void write_bool(rig_writer *writer, member at)
{
    if (!is_default(at, sizeof(bool)))
        yure_json_add(&writer->tree, at.key->name, YURE_JSON_BOOL, *(const bool *)value_of(at),
                      NULL);
}

static void write_choice_per_axis(rig_writer *writer, member at)
{
    const int32_t *chosen = (const int32_t *)value_of(at);
    if (is_default(at, 3 * sizeof *chosen))
        return;
    yure_put_open(writer, at.key->name, YURE_JSON_ARRAY);
    for (int axis = 0; axis < 3; ++axis)
        yure_put_choice(writer, NULL, at.key->choices, chosen[axis]);
    yure_json_close(&writer->tree);
}

static void write_name(rig_writer *writer, member at)
{
    const char *name = *(const char *const *)value_of(at);
    if (name || at.key->required)
        yure_put_string(writer, at.key->name, name);
}

static void write_compliance(rig_writer *writer, member at)
{
    float compliance = *(const float *)value_of(at);
    int32_t material = 0;
    while (yure_material_name(material) && yure_material_compliance(material) != compliance)
        ++material;
    if (!yure_material_name(material))
        yure_put_number(writer, at.key->name, compliance);
    else if (!is_default(at, sizeof compliance))
        yure_put_string(writer, at.key->name, yure_material_name(material));
}

static void write_curve(rig_writer *writer, member at)
{
    static const yure_key plain = {0};
    const rig_key list = {.name = at.key->name,
                          .limit = YURE_MAX_CURVE_KEYS,
                          .count_offset = offsetof(yure_curve, key_count)};
    const void *array = NULL;
    uint32_t count = array_of(writer, (member){&list, (const char *)value_of(at), NULL}, &array);
    if (count == 0)
        return;
    yure_put_open(writer, at.key->name, YURE_JSON_ARRAY);
    for (const yure_key *key = (const yure_key *)array; count-- > 0; ++key) {
        const float pair[] = {key->at, key->value};
        if (key->interpolation == plain.interpolation && key->arrive == 0 && key->leave == 0)
            yure_put_floats(writer, NULL, pair, 2);
        else
            write_object(writer, NULL, &yure_curve_key_record, key, &plain);
    }
    yure_json_close(&writer->tree);
}

static void write_tip_radius(rig_writer *writer, member at)
{
    const yure_shape *shape = &((const yure_collider_def *)(const void *)at.item)->shape;
    if (shape->tapered)
        yure_put_number(writer, at.key->name, shape->radius_to);
}

static void write_bones(rig_writer *writer, member at)
{
    const void *bones = NULL;
    uint32_t count = array_of(writer, at, &bones);
    if (count > 0)
        yure_put_bones(writer, at.key->name, (const int32_t *)bones, count);
}

static void write_bone_pairs(rig_writer *writer, member at)
{
    const void *pairs = NULL;
    uint32_t count = array_of(writer, at, &pairs);
    if (count == 0)
        return;
    yure_put_open(writer, at.key->name, YURE_JSON_ARRAY);
    for (size_t i = 0; i < count; ++i)
        yure_put_bones(writer, NULL, (const int32_t *)pairs + 2 * i, 2);
    yure_json_close(&writer->tree);
}

static void write_chain(rig_writer *writer, member at)
{
    yure_put_reference(writer, at.key->name, &writer->names.chains, *(const int32_t *)value_of(at));
}

static void write_chains(rig_writer *writer, member at)
{
    const void *chains = NULL;
    uint32_t count = array_of(writer, at, &chains);
    if (count == 0)
        return;
    yure_put_open(writer, at.key->name, YURE_JSON_ARRAY);
    for (const int32_t *chain = (const int32_t *)chains; count-- > 0; ++chain)
        yure_put_reference(writer, NULL, &writer->names.chains, *chain);
    yure_json_close(&writer->tree);
}

/// Colliders that share a name are written as that name, where the chain meets them all.
static void write_colliders(rig_writer *writer, member at)
{
    if (((const yure_chain_def *)(const void *)at.item)->all_colliders)
        return;
    const yure_name_index *names = &writer->names.colliders;
    const void *array = NULL;
    uint32_t count = array_of(writer, at, &array);
    bool met[YURE_MAX_COLLIDERS] = {0};
    yure_put_open(writer, at.key->name, YURE_JSON_ARRAY);
    for (const int32_t *collider = (const int32_t *)array; count-- > 0; ++collider) {
        if ((uint32_t)*collider < names->count)
            met[*collider] = true;
        else
            yure_put_reference(writer, NULL, names, *collider);
    }
    for (int32_t first = 0; first < (int32_t)names->count; ++first) {
        bool whole = yure_name_index_find(names, names->names[first]) == first;
        for (int32_t i = first; whole && i != YURE_NONE; i = names->next[i])
            whole = met[i];
        for (int32_t i = first; whole && i != YURE_NONE; i = names->next[i])
            met[i] = false;
        if (whole)
            yure_put_string(writer, NULL, names->names[first]);
        else if (met[first])
            yure_put_number(writer, NULL, first);
    }
    yure_json_close(&writer->tree);
}

static void write_link_bones(rig_writer *writer, member at)
{
    yure_put_bones(writer, at.key->name, (const int32_t *)value_of(at), 2);
}

static void write_link_patterns(rig_writer *writer, member at)
{
    const char *const *patterns = (const char *const *)value_of(at);
    yure_put_open(writer, at.key->name, YURE_JSON_ARRAY);
    yure_put_string(writer, NULL, patterns[0]);
    yure_put_string(writer, NULL, patterns[1]);
    yure_json_close(&writer->tree);
}

static void write_link_ring(rig_writer *writer, member at)
{
    const void *ring = NULL;
    uint32_t count = array_of(writer, at, &ring);
    for (uint32_t i = 0; count >= 2 && i < writer->def.chain_count; ++i) {
        yure_chain_def chain = {0};
        yure_rig_copy_element(&chain, offsetof(yure_chain_def, excluded), writer->def.chains, i);
        if (chain.root_count == count && chain.roots &&
            memcmp(chain.roots, ring, count * sizeof(int32_t)) == 0 &&
            yure_name_index_is_unique(&writer->names.chains, (int32_t)i)) {
            yure_put_reference(writer, at.key->name, &writer->names.chains, (int32_t)i);
            return;
        }
    }
    yure_put_bones(writer, at.key->name, (const int32_t *)ring, count);
}

// Structure

static void write_group(rig_writer *writer, member at)
{
    yure_json *parent = writer->tree.open;
    yure_json *previous = parent ? parent->last : NULL;
    write_object(writer, at.key->name, at.key->record, at.item, at.defaults);
    if (!writer->tree.arena->failed && parent && parent->last->count == 0)
        yure_json_drop_after(parent, previous);
}

/// One that is off is written only to keep its other values.
static void write_switch(rig_writer *writer, member at)
{
    yure_rig_def implied = *(const yure_rig_def *)(const void *)at.defaults;
    *((bool *)&implied + at.key->offset) = true;
    yure_json *parent = writer->tree.open;
    yure_json *previous = parent ? parent->last : NULL;
    write_object(writer, at.key->name, at.key->record, at.item, &implied);
    bool enabled = *(const bool *)value_of(at);
    if (!writer->tree.arena->failed && parent && !enabled && parent->last->count == 1)
        yure_json_drop_after(parent, previous);
}

static void write_list(rig_writer *writer, member at)
{
    const rig_record *record = at.key->record;
    const yure_rig_def *def = &writer->def;
    const void *array = NULL;
    uint32_t count = array_of(writer, at, &array);
    if (count == 0)
        return;
    rig_item defaults;
    record->init(&defaults, def->units_per_meter);
    yure_put_open(writer, at.key->name, YURE_JSON_ARRAY);
    for (uint32_t i = 0; i < count; ++i) {
        rig_item item = defaults;
        yure_rig_copy_element(&item, record->size, array, i);
        if (at.key->type == RIG_KEY_PRESETS && (uint32_t)item.preset.chain < def->chain_count) {
            yure_chain_def chain = {0};
            yure_rig_copy_element(&chain, sizeof chain, def->chains, (uint32_t)item.preset.chain);
            defaults.preset.tuning = chain.tuning;
        }
        write_object(writer, NULL, record, &item, &defaults);
    }
    yure_json_close(&writer->tree);
}

static void write_bone_lods(rig_writer *writer, member at)
{
    bool opened = false;
    for (uint32_t i = 0; i < writer->def.bone_count; ++i) {
        yure_bone_def bone = {.max_lod = YURE_NONE};
        yure_rig_copy_element(&bone, sizeof bone, writer->def.bones, i);
        if (bone.max_lod == YURE_NONE)
            continue;
        if (!opened)
            yure_put_open(writer, at.key->name, YURE_JSON_ARRAY);
        opened = true;
        const rig_bone_lod lod = {sizeof lod, (int32_t)i, bone.max_lod};
        write_object(writer, NULL, at.key->record, &lod, &lod);
    }
    if (opened)
        yure_json_close(&writer->tree);
}

/// Built-in presets have none: their values are written under their own keys.
static write_fn *const write_functions[RIG_KEY_TYPE_COUNT] = {
    [RIG_KEY_FLOAT] = write_floats,
    [RIG_KEY_VECTOR] = write_floats,
    [RIG_KEY_QUATERNION] = write_floats,
    [RIG_KEY_INTEGER] = write_integer,
    [RIG_KEY_BOOL] = write_bool,
    [RIG_KEY_FLAG] = write_integer,
    [RIG_KEY_CHOICE] = write_integer,
    [RIG_KEY_CHOICE_PER_AXIS] = write_choice_per_axis,
    [RIG_KEY_NAME] = write_name,
    [RIG_KEY_COMPLIANCE] = write_compliance,
    [RIG_KEY_CURVE] = write_curve,
    [RIG_KEY_BONE] = write_integer,
    [RIG_KEY_BONES] = write_bones,
    [RIG_KEY_BONE_PAIRS] = write_bone_pairs,
    [RIG_KEY_CHAIN] = write_chain,
    [RIG_KEY_CHAINS] = write_chains,
    [RIG_KEY_COLLIDERS] = write_colliders,
    [RIG_KEY_GROUP] = write_group,
    [RIG_KEY_SWITCH] = write_switch,
    [RIG_KEY_LIST] = write_list,
    [RIG_KEY_TUNING] = NULL,
    [RIG_KEY_TIP_RADIUS] = write_tip_radius,
    [RIG_KEY_LINK_BONES] = write_link_bones,
    [RIG_KEY_LINK_PATTERNS] = write_link_patterns,
    [RIG_KEY_LINK_RING] = write_link_ring,
    [RIG_KEY_TUNING_PRESET] = NULL,
    [RIG_KEY_WIND_PRESET] = NULL,
    [RIG_KEY_PRESETS] = write_list,
    [RIG_KEY_BONE_LODS] = write_bone_lods,
};

static void write_keys(rig_writer *writer, const rig_record *record, const void *item,
                       const void *defaults)
{
    for (rig_walk walk = {.record = record}; yure_rig_next_key(&walk);)
        if (write_functions[walk.key.type] && yure_rig_key_applies(record, &walk.key, item))
            write_functions[walk.key.type](
                writer, (member){&walk.key, (const char *)item, (const char *)defaults});
}

static void write_object(rig_writer *writer, const char *key, const rig_record *record,
                         const void *item, const void *defaults)
{
    yure_put_open(writer, key, YURE_JSON_OBJECT);
    write_keys(writer, record, item, defaults);
    yure_json_close(&writer->tree);
}

static void write_rig(rig_writer *writer)
{
    const yure_rig_def *def = &writer->def;
    const void *array = NULL;
    for (uint32_t i = 0; i < yure_rig_record.key_count; ++i) // Before indexing reads the arrays.
        if (yure_rig_record.keys[i].count_offset != 0)
            array_of(writer, (member){&yure_rig_record.keys[i], (const char *)def, NULL}, &array);
    yure_arena *arena = writer->tree.arena;
    if (writer->error.code != YURE_OK || !yure_rig_index_bones(&writer->names, def, arena) ||
        !yure_rig_index_colliders(&writer->names, def, arena) ||
        !yure_rig_index_chains(&writer->names, def, arena))
        return;

    yure_rig_def defaults;
    yure_rig_record.init(&defaults, def->units_per_meter);
    // Metres go without saying, unless the skeleton would be taken for other units.
    const bool is_guessed =
        def->guess_units || yure_guess_units(def->bones, def->bone_count, 1) == 1;
    defaults.units_per_meter = is_guessed ? 1 : 0;
    yure_put_open(writer, NULL, YURE_JSON_OBJECT);
    yure_put_number(writer, "version", YURE_RIG_FILE_VERSION);
    write_keys(writer, &yure_rig_record, def, &defaults);
}

yure_result yure_rig_file_write(const yure_rig_def *def, yure_text *text, yure_error *error)
{
    if (!def || !text || def->size < YURE_LEAST_RIG_DEF)
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0},
                            "pass a definition that yure_rig_def_init has filled in, and a text");
    yure_arena arena = {.allocator = def->allocator};
    rig_writer writer = {.tree = {.arena = &arena}};
    yure_rig_record.init(&writer.def, def->units_per_meter);
    yure_lay_over(&writer.def, def);
    write_rig(&writer);

    yure_result result = (yure_result)writer.error.code;
    if (arena.failed) {
        result = yure_out_of_memory(error);
    } else if (result == YURE_OK) {
        yure_buffer buffer = {.text = {.allocator = def->allocator}};
        yure_json_print(writer.tree.root, &buffer);
        result = yure_buffer_finish(&buffer, text, error);
    } else if (error) {
        *error = writer.error;
    }
    yure_arena_release(&arena);
    return result;
}
