// Rig files and the table of settings, as JSON for the add-on's panels.
#include "config/json.h"
#include "config/problem.h"
#include "config/rig/rig_format.h"
#include "config/rig/rig_spelling.h"
#include "parts.h"

#include <math.h>
#include <stdio.h>

bool bridge_fail(bridge_say *say, const yure_error *error)
{
    say(error->message);
    return false;
}

/// Releases the tree's arena.
static bool say_json(const yure_json *root, yure_arena *arena, bridge_say *say)
{
    yure_buffer buffer = {.failed = arena->failed};
    yure_text text;
    yure_error error;
    if (!arena->failed)
        yure_json_print(root, &buffer);
    yure_arena_release(arena);
    if (yure_buffer_finish(&buffer, &text, &error) != YURE_OK)
        return bridge_fail(say, &error);
    say(text.bytes);
    yure_text_release(&text);
    return true;
}

bool bridge_tidy(const char *name, const char *bytes, size_t count, bridge_say *say)
{
    const yure_source source = yure_source_of(name, bytes, count);
    yure_arena arena = {0};
    const yure_json *root = NULL;
    yure_error error;
    if (yure_json_read(&source, &arena, &root, &error) == YURE_OK)
        return say_json(root, &arena, say);
    yure_arena_release(&arena);
    return bridge_fail(say, &error);
}

bool bridge_spell(const bridge_skeleton *skeleton, const char *name, bridge_say *say)
{
    char text[YURE_MAX_NAME_LENGTH + 1];
    (void)snprintf(text, sizeof text, "%s", name);
    yure_spell_as_bones(skeleton->bones, skeleton->count, text);
    say(text);
    return true;
}

// The table

/// Moves on to the rig file's next list whose items have settings. False past the last.
static bool next_list(rig_walk *walk)
{
    while (yure_rig_next_key(walk))
        if (walk->key.type == RIG_KEY_LIST)
            return true;
    return false;
}

static void put_number(yure_json_builder *tree, const char *key, double number)
{
    yure_json_add(tree, key, YURE_JSON_NUMBER, number, NULL);
}

static void put_string(yure_json_builder *tree, const char *key, const char *string)
{
    yure_json_add(tree, key, YURE_JSON_STRING, 0, string);
}

static void put_open(yure_json_builder *tree, const char *key, yure_json_type type)
{
    yure_json_add(tree, key, type, 0, NULL);
}

static size_t numbers_in(const yure_field *field)
{
    if (field->type == YURE_FIELD_QUATERNION)
        return 4;
    return field->type == YURE_FIELD_VECTOR ? 3 : 1;
}

static bool is_set_by_presets(const yure_field *field)
{
    yure_tuning tuning;
    yure_tuning_init(&tuning, 1);
    float *value = (float *)((char *)&tuning + field->offset);
    if (field->type != YURE_FIELD_FLOAT)
        return false;
    *value = NAN;
    yure_tuning_apply_model_preset(&tuning, YURE_MODEL_STRAND, yure_tuning_preset_name(0), NULL);
    return !isnan(*value);
}

static void put_fields(yure_json_builder *tree, int32_t owner)
{
    static const char *const TYPES[] = {
        [YURE_FIELD_FLOAT] = "float",      [YURE_FIELD_VECTOR] = "float",
        [YURE_FIELD_QUATERNION] = "float", [YURE_FIELD_BOOL] = "bool",
        [YURE_FIELD_SWITCH] = "bool",      [YURE_FIELD_CHOICE] = "choice",
        [YURE_FIELD_INTEGER] = "integer",  [YURE_FIELD_BONE] = "bone"};
    static const char *const UNITS[] = {
        [YURE_UNIT_NONE] = "",     [YURE_UNIT_LENGTH] = "m",
        [YURE_UNIT_SPEED] = "m/s", [YURE_UNIT_ACCELERATION] = "m/s2",
        [YURE_UNIT_SECONDS] = "s", [YURE_UNIT_DEGREES] = "deg",
        [YURE_UNIT_HERTZ] = "Hz",  [YURE_UNIT_TURN_SPEED] = "deg/s"};
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_field_at(owner, i)) != NULL; ++i) {
        put_open(tree, NULL, YURE_JSON_OBJECT);
        put_string(tree, "name", field->name);
        put_string(tree, "type", TYPES[field->type]);
        put_string(tree, "unit", UNITS[field->unit]);
        put_string(tree, "help", field->help);
        put_number(tree, "min", field->min);
        put_number(tree, "max", field->max);
        put_number(tree, "is_length", field->is_length);
        put_number(tree, "kinds", field->kinds);
        put_number(tree, "of_preset", owner == YURE_FIELDS_TUNING && is_set_by_presets(field));
        put_open(tree, "initial", YURE_JSON_ARRAY);
        for (size_t n = 0; n < numbers_in(field); ++n)
            put_number(tree, NULL, field->initial[n]);
        yure_json_close(tree);
        put_open(tree, "choices", YURE_JSON_ARRAY);
        for (const char *const *choice = field->choices; choice && *choice; ++choice)
            put_string(tree, NULL, *choice);
        yure_json_close(tree);
        yure_json_close(tree);
    }
}

static void put_list(yure_json_builder *tree, const char *name, int32_t owner)
{
    put_open(tree, name, YURE_JSON_ARRAY);
    if (owner == YURE_FIELDS_CHAIN)
        put_fields(tree, YURE_FIELDS_TUNING);
    put_fields(tree, owner);
    yure_json_close(tree);
}

static void put_names(yure_json_builder *tree, const char *key, const char *(*name_at)(uint32_t))
{
    put_open(tree, key, YURE_JSON_ARRAY);
    for (uint32_t i = 0; name_at(i); ++i)
        put_string(tree, NULL, name_at(i));
    yure_json_close(tree);
}

bool bridge_fields(bridge_say *say)
{
    yure_arena arena = {0};
    yure_json_builder tree = {.arena = &arena};
    put_open(&tree, NULL, YURE_JSON_OBJECT);
    put_names(&tree, "chain_presets", yure_tuning_preset_name);
    put_names(&tree, "wind_presets", yure_wind_preset_name);
    put_open(&tree, "fields", YURE_JSON_OBJECT);
    put_list(&tree, "rig", YURE_FIELDS_RIG);
    put_list(&tree, "joints", YURE_FIELDS_JOINT);
    for (rig_walk walk = {.record = &yure_rig_record}; next_list(&walk);)
        put_list(&tree, walk.key.name, walk.key.record->fields);
    return say_json(tree.root, &arena, say);
}

// Values

static void put_values(yure_json_builder *tree, int32_t owner, const char *item)
{
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_field_at(owner, i)) != NULL; ++i) {
        const void *value = item + field->offset;
        put_open(tree, field->name, YURE_JSON_ARRAY);
        if (field->type == YURE_FIELD_SWITCH)
            put_number(tree, NULL, *(const bool *)value);
        else if (field->type == YURE_FIELD_FLOAT || numbers_in(field) > 1)
            for (size_t n = 0; n < numbers_in(field); ++n)
                put_number(tree, NULL, ((const float *)value)[n]);
        else
            put_number(tree, NULL, *(const int32_t *)value);
        yure_json_close(tree);
    }
}

static void put_item(yure_json_builder *tree, const char *def, const rig_key *list, uint32_t index)
{
    if (index >= *(const uint32_t *)(def + list->count_offset))
        return;
    const char *item = *(const char *const *)(def + list->offset) + index * list->record->size;
    if (list->record->fields == YURE_FIELDS_CHAIN)
        put_values(tree, YURE_FIELDS_TUNING, item + offsetof(yure_chain_def, tuning));
    put_values(tree, list->record->fields, item);
}

bool bridge_values(const bridge_skeleton *skeleton, const char *rig, const char *list,
                   uint32_t index, bridge_say *say)
{
    const yure_source source = yure_source_of(NULL, rig, strlen(rig));
    yure_rig_file *file = NULL;
    yure_error error;
    if (yure_rig_file_read(&source, skeleton->bones, skeleton->count, &file, &error) != YURE_OK)
        return bridge_fail(say, &error);
    const char *def = (const char *)yure_rig_file_def(file);
    yure_arena arena = {0};
    yure_json_builder tree = {.arena = &arena};
    put_open(&tree, NULL, YURE_JSON_OBJECT);
    if (strcmp(list, "rig") == 0)
        put_values(&tree, YURE_FIELDS_RIG, def);
    for (rig_walk walk = {.record = &yure_rig_record}; next_list(&walk);)
        if (strcmp(list, walk.key.name) == 0)
            put_item(&tree, def, &walk.key, index);
    yure_rig_file_destroy(file);
    return say_json(tree.root, &arena, say);
}
