#include "config/text.h"
#include "rig_reader.h"

#include <math.h>
#include <string.h>

static bool has_key(const rig_record *record, const char *name)
{
    for (rig_walk walk = {.record = record}; yure_rig_next_key(&walk);)
        if (strcmp(walk.key.name, name) == 0)
            return true;
    return false;
}

/// Says where a real key belongs, if it is one level up or down from here.
static bool refuse_unknown_key(rig_reader *reader, const rig_record *record,
                               const yure_json *member)
{
    yure_nearest nearest = {.wanted = member->key};
    yure_shown shown = yure_show(member->key);
    yure_json at = *member->parent;
    at.line = member->line;
    const char *home = NULL;
    for (rig_walk walk = {.record = record}; yure_rig_next_key(&walk);) {
        yure_nearest_offer(&nearest, walk.key.name);
        if (!home && walk.key.record && has_key(walk.key.record, member->key))
            home = walk.key.name;
    }
    if (home)
        return yure_read_fail(reader, &at, YURE_ERROR_FORMAT,
                              "unknown key \"%s\" here; move it inside \"%s\"", shown.text, home);
    if (has_key(&yure_rig_record, member->key))
        return yure_read_fail(reader, &at, YURE_ERROR_FORMAT,
                              "unknown key \"%s\" here; did you mean \"%s\", or to put it at the "
                              "top level?",
                              shown.text, nearest.best);
    return yure_read_fail(reader, &at, YURE_ERROR_FORMAT,
                          "unknown key \"%s\"; did you mean \"%s\"?", shown.text, nearest.best);
}

static bool read_group(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    return yure_read_record(reader, key->record, value, item);
}

static bool read_switch(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    if (value->type == YURE_JSON_BOOL)
        return yure_read_bool(reader, key, value, item);
    *(bool *)rig_member(item, key->offset) = true;
    return read_group(reader, key, value, item);
}

/// Fills in the defaults of the file's version. Those of version 1 were KawaiiPhysics's model,
/// whose presets go with it, and its contact. To change any other default, add its old value here.
static void start_item(const rig_reader *reader, const rig_record *record, void *item,
                       float units_per_meter)
{
    record->init(item, units_per_meter);
    if (reader->version == 1 && record->fields == YURE_FIELDS_RIG)
        ((yure_rig_def *)item)->contact = YURE_CONTACT_POINT;
    if (reader->version == 1 && record->fields == YURE_FIELDS_CHAIN)
        ((yure_chain_def *)item)->model = YURE_MODEL_KAWAII;
}

static void *read_items(rig_reader *reader, const rig_key *key, const yure_json *list)
{
    const rig_record *record = key->record;
    void *items = yure_read_array(reader, key, list, record->size);
    for (const yure_json *object = list->first; items && object; object = object->next) {
        void *item = rig_member(items, object->index * record->size);
        start_item(reader, record, item, reader->def->units_per_meter);
        if (!yure_read_record(reader, record, object, item))
            return NULL;
    }
    return items;
}

static bool read_list(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    const void *items = read_items(reader, key, value);
    if (items)
        yure_read_store_array(key, item, items, value->count);
    return items != NULL;
}

/// A preset starts from its chain's tuning, so each entry is read again once the chain is known.
/// One that names no chain stands for an entry on every chain.
static bool read_presets(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    const yure_preset_def *entries = (const yure_preset_def *)read_items(reader, key, value);
    if (!entries)
        return false;
    const yure_rig_def *def = reader->def;
    uint32_t total = 0;
    for (const yure_json *entry = value->first; entry; entry = entry->next)
        total += yure_json_member(entry, "chain") ? 1 : def->chain_count;
    if (total > key->limit)
        return yure_read_fail(reader, value, YURE_ERROR_LIMIT,
                              "these make %u tunings, more than the limit of %u; give each its "
                              "\"chain\"",
                              (unsigned)total, (unsigned)key->limit);
    yure_preset_def *next = (yure_preset_def *)yure_arena_array(reader->arena, total, sizeof *next);
    if (!next)
        return false;
    yure_read_store_array(key, item, next, total);

    for (const yure_json *entry = value->first; entry; entry = entry->next) {
        bool has_chain = yure_json_member(entry, "chain") != NULL;
        int32_t first = has_chain ? entries[entry->index].chain : 0;
        int32_t end = has_chain ? first + 1 : (int32_t)def->chain_count;
        for (int32_t chain = first; chain < end; ++chain, ++next) {
            *next = entries[entry->index];
            next->chain = chain;
            next->tuning = def->chains[chain].tuning;
            if (!yure_read_record(reader, key->record, entry, next))
                return false;
        }
    }
    return true;
}

static bool read_bone_lods(rig_reader *reader, const rig_key *key, const yure_json *value,
                           void *item)
{
    (void)item;
    const rig_bone_lod *lods = (const rig_bone_lod *)read_items(reader, key, value);
    for (const yure_json *entry = value->first; lods && entry; entry = entry->next) {
        const rig_bone_lod *lod = &lods[entry->index];
        if (lod->max_lod < YURE_NONE)
            return yure_read_fail(reader, yure_json_member(entry, "max_lod"), YURE_ERROR_RANGE,
                                  "use 0 or more, or -1 for every LOD");
        reader->bones[lod->bone].max_lod = lod->max_lod;
    }
    return lods != NULL;
}

static rig_read_fn *const read_functions[RIG_KEY_TYPE_COUNT] = {
    [RIG_KEY_FLOAT] = yure_read_float,
    [RIG_KEY_VECTOR] = yure_read_floats,
    [RIG_KEY_QUATERNION] = yure_read_floats,
    [RIG_KEY_INTEGER] = yure_read_integer,
    [RIG_KEY_BOOL] = yure_read_bool,
    [RIG_KEY_FLAG] = yure_read_bool,
    [RIG_KEY_CHOICE] = yure_read_choice,
    [RIG_KEY_CHOICE_PER_AXIS] = yure_read_choice_per_axis,
    [RIG_KEY_NAME] = yure_read_name,
    [RIG_KEY_COMPLIANCE] = yure_read_compliance,
    [RIG_KEY_CURVE] = yure_read_curve,
    [RIG_KEY_BONE] = yure_read_bone,
    [RIG_KEY_BONES] = yure_read_bones,
    [RIG_KEY_BONE_PAIRS] = yure_read_bone_pairs,
    [RIG_KEY_CHAIN] = yure_read_chain,
    [RIG_KEY_CHAINS] = NULL,
    [RIG_KEY_COLLIDERS] = yure_read_colliders,
    [RIG_KEY_GROUP] = read_group,
    [RIG_KEY_SWITCH] = read_switch,
    [RIG_KEY_LIST] = read_list,
    [RIG_KEY_TUNING] = NULL,
    [RIG_KEY_TIP_RADIUS] = yure_read_tip_radius,
    [RIG_KEY_LINK_BONES] = yure_read_link_bones,
    [RIG_KEY_LINK_PATTERNS] = yure_read_link_patterns,
    [RIG_KEY_LINK_RING] = yure_read_link_ring,
    [RIG_KEY_TUNING_PRESET] = yure_read_tuning_preset,
    [RIG_KEY_WIND_PRESET] = yure_read_wind_preset,
    [RIG_KEY_PRESETS] = read_presets,
    [RIG_KEY_BONE_LODS] = read_bone_lods,
};

static bool read_key(rig_reader *reader, const rig_record *record, const rig_key *key,
                     const yure_json *object, void *item)
{
    const yure_json *value = yure_json_member(object, key->name);
    int32_t *kind = (int32_t *)rig_member(item, record->kind_offset);
    // A link has no key for its kind: that follows from which of three keys it has.
    if (key->type == RIG_KEY_LINK_BONES && !value) {
        if (!yure_json_member(object, "patterns") && !yure_json_member(object, "ring"))
            return yure_read_fail(reader, object, YURE_ERROR_FORMAT,
                                  "a link needs \"bones\", \"patterns\" or \"ring\"; add one");
        *kind = yure_json_member(object, "ring") ? YURE_LINK_RING : YURE_LINK_PATTERN;
    }
    if (!yure_rig_key_applies(record, key, item))
        return !value || yure_read_fail(reader, value, YURE_ERROR_FORMAT,
                                        "a %s %s has no such key; remove it",
                                        yure_rig_kind_names(record)[*kind], record->noun);
    if (!value)
        return !key->required ||
               yure_read_fail(reader, object, YURE_ERROR_FORMAT,
                              "this %s needs the key \"%s\"; add it", record->noun, key->name);
    return !read_functions[key->type] || read_functions[key->type](reader, key, value, item);
}

bool yure_read_record(rig_reader *reader, const rig_record *record, const yure_json *object,
                      void *item)
{
    if (object->type != YURE_JSON_OBJECT)
        return yure_read_mismatch(reader, object, "an object in { }");
    for (const yure_json *member = object->first; member; member = member->next)
        if (!has_key(record, member->key))
            return refuse_unknown_key(reader, record, member);
    for (uint32_t i = 0; i < record->key_count; ++i)
        if (record->keys[i].read_first && !read_key(reader, record, &record->keys[i], object, item))
            return false;
    for (rig_walk walk = {.record = record}; yure_rig_next_key(&walk);)
        if (!walk.key.read_first && !read_key(reader, record, &walk.key, object, item))
            return false;
    return true;
}

/// A file without a version is of the newest.
static bool read_version(rig_reader *reader, const yure_json *root)
{
    const yure_json *version = yure_json_member(root, "version");
    reader->version = YURE_RIG_FILE_VERSION;
    if (!version)
        return true;
    double number = version->number;
    if (version->type != YURE_JSON_NUMBER || number < 1 || number != floor(number))
        return yure_read_mismatch(reader, version, "a whole number from 1");
    if (number > YURE_RIG_FILE_VERSION)
        return yure_read_fail(reader, version, YURE_ERROR_UNSUPPORTED,
                              "the file is version %.0f, newer than the version %d that this Yure "
                              "reads; update Yure",
                              fmin(number, INT32_MAX), YURE_RIG_FILE_VERSION);
    reader->version = (int32_t)number;
    return true;
}

/// The units come before all else, since they scale the defaults.
static bool read_units(rig_reader *reader, const yure_json *root, float *units_per_meter)
{
    const yure_json *units = yure_json_member(root, "units_per_meter");
    const rig_key itself = {0};
    if (units && !yure_read_float(reader, &itself, units, units_per_meter))
        return false;
    return *units_per_meter > 0 ||
           yure_read_fail(reader, units, YURE_ERROR_RANGE,
                          "it must be above 0; use 1 for metres, or 100 for centimetres");
}

bool yure_read_rig(rig_reader *reader, const yure_json *root)
{
    float units_per_meter = 1;
    if (!read_version(reader, root) || !read_units(reader, root, &units_per_meter))
        return false;
    yure_rig_def *def = reader->def;
    start_item(reader, &yure_rig_record, def, units_per_meter);
    def->guess_units = !yure_json_member(root, "units_per_meter");
    def->bones = reader->bones;
    def->bone_count = reader->bone_count;
    if (!yure_rig_index_bones(&reader->names, def, reader->arena) ||
        !yure_read_record(reader, &yure_rig_record, root, def))
        return false;
    yure_read_respell_component(reader);
    return yure_read_over(reader, yure_json_member(root, "chains"));
}
