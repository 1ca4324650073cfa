#include "config/text.h"
#include "rig_reader.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_CHOICES = 16 };

bool yure_read_fail(rig_reader *reader, const yure_json *at, yure_result code, const char *format,
                    ...)
{
    char cause[sizeof reader->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    char path[YURE_JSON_PATH_CAPACITY];
    yure_json_path(at, path);
    yure_problem(&reader->error, code, (yure_place){reader->source->name, at->line}, "%s%s%s", path,
                 *path ? ": " : "", cause);
    return false;
}

bool yure_read_mismatch(rig_reader *reader, const yure_json *value, const char *expected)
{
    char found[sizeof(yure_shown) + 16] = "null";
    if (value->type == YURE_JSON_STRING)
        (void)snprintf(found, sizeof found, "the text \"%s\"", yure_show(value->string).text);
    else if (value->type == YURE_JSON_ARRAY)
        (void)snprintf(found, sizeof found, "a list of %u", (unsigned)value->count);
    else if (value->type == YURE_JSON_OBJECT)
        (void)snprintf(found, sizeof found, "an object");
    else if (value->type == YURE_JSON_BOOL)
        (void)snprintf(found, sizeof found, "%s", value->number != 0 ? "true" : "false");
    else if (value->type == YURE_JSON_NUMBER)
        yure_number_format((float)fmax(-FLT_MAX, fmin(value->number, FLT_MAX)), found);
    return yure_read_fail(reader, value, YURE_ERROR_FORMAT, "expected %s, but found %s", expected,
                          found);
}

void *yure_read_array(rig_reader *reader, const rig_key *key, const yure_json *value, size_t size)
{
    if (value->type != YURE_JSON_ARRAY) {
        yure_read_mismatch(reader, value, "a list in [ ]");
        return NULL;
    }
    if (value->count > key->limit) {
        yure_read_fail(reader, value, YURE_ERROR_LIMIT,
                       "%u items are more than the limit of %u; remove some",
                       (unsigned)value->count, (unsigned)key->limit);
        return NULL;
    }
    return yure_arena_array(reader->arena, value->count, size);
}

void yure_read_store_array(const rig_key *key, void *item, const void *array, uint32_t count)
{
    const void *stored = count > 0 ? array : NULL;
    memcpy(rig_member(item, key->offset), &stored, sizeof stored);
    memcpy(rig_member(item, key->count_offset), &count, sizeof count);
}

static bool to_float(rig_reader *reader, const yure_json *value, float *number)
{
    if (value->type != YURE_JSON_NUMBER)
        return yure_read_mismatch(reader, value,
                                  value->type == YURE_JSON_STRING ? "a number, without quotes"
                                                                  : "a number");
    if (fabs(value->number) > FLT_MAX)
        return yure_read_fail(reader, value, YURE_ERROR_RANGE,
                              "this number is too large; keep it within 1e8");
    *number = (float)value->number;
    return true;
}

static bool to_floats(rig_reader *reader, const yure_json *list, uint32_t count, const char *form,
                      float *numbers)
{
    if (list->type == YURE_JSON_ARRAY && list->count > count)
        return yure_read_fail(reader, list, YURE_ERROR_FORMAT,
                              "expected %s, but found a list of %u; in a list, commas separate "
                              "numbers, so write decimals with a point",
                              form, (unsigned)list->count);
    if (list->type != YURE_JSON_ARRAY || list->count != count)
        return yure_read_mismatch(reader, list, form);
    for (const yure_json *value = list->first; value; value = value->next)
        if (!to_float(reader, value, &numbers[value->index]))
            return false;
    return true;
}

bool yure_read_float(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    return to_float(reader, value, (float *)rig_member(item, key->offset));
}

bool yure_read_floats(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    float *numbers = (float *)rig_member(item, key->offset);
    if (key->type == RIG_KEY_QUATERNION)
        return to_floats(reader, value, 4, "a quaternion as [x, y, z, w]", numbers);
    return to_floats(reader, value, 3, "a vector as [x, y, z]", numbers);
}

bool yure_read_tip_radius(rig_reader *reader, const rig_key *key, const yure_json *value,
                          void *item)
{
    ((yure_collider_def *)item)->shape.tapered = true;
    return yure_read_float(reader, key, value, item);
}

bool yure_read_integer(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    if (value->type != YURE_JSON_NUMBER || value->number != floor(value->number))
        return yure_read_mismatch(reader, value, "a whole number");
    if (value->number < INT32_MIN || value->number > INT32_MAX)
        return yure_read_fail(reader, value, YURE_ERROR_RANGE,
                              "this number is too large; keep it within 2147483647");
    *(int32_t *)rig_member(item, key->offset) = (int32_t)value->number;
    return true;
}

bool yure_read_bool(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    if (value->type != YURE_JSON_BOOL)
        return yure_read_mismatch(reader, value, "true or false");
    if (key->type == RIG_KEY_FLAG)
        *(int32_t *)rig_member(item, key->offset) = value->number != 0;
    else
        *(bool *)rig_member(item, key->offset) = value->number != 0;
    return true;
}

bool yure_read_name(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    if (value->type != YURE_JSON_STRING)
        return yure_read_mismatch(reader, value, "text in quotes");
    if (strlen(value->string) > YURE_MAX_NAME_LENGTH)
        return yure_read_fail(reader, value, YURE_ERROR_LIMIT,
                              "this is longer than the limit of %d bytes; shorten it",
                              YURE_MAX_NAME_LENGTH);
    *(const char **)rig_member(item, key->offset) = value->string;
    return true;
}

static bool to_choice(rig_reader *reader, const yure_json *value, const char *const *choices,
                      int32_t *chosen)
{
    bool is_text = value->type == YURE_JSON_STRING;
    for (int32_t i = 0; is_text && choices[i]; ++i) {
        if (strcmp(choices[i], value->string) == 0) {
            *chosen = i;
            return true;
        }
    }
    yure_nearest nearest = {.wanted = is_text ? value->string : ""};
    char listed[160] = "one of";
    for (size_t i = 0; choices[i]; ++i) {
        size_t used = strlen(listed);
        (void)snprintf(listed + used, sizeof listed - used, "%s \"%s\"", i ? "," : "", choices[i]);
        yure_nearest_offer(&nearest, choices[i]);
    }
    if (!is_text)
        return yure_read_mismatch(reader, value, listed);
    return yure_read_fail(reader, value, YURE_ERROR_NOT_FOUND,
                          "\"%s\" is not %s; did you mean \"%s\"?", yure_show(value->string).text,
                          listed, nearest.best);
}

bool yure_read_choice(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    return to_choice(reader, value, key->choices, (int32_t *)rig_member(item, key->offset));
}

bool yure_read_choice_per_axis(rig_reader *reader, const rig_key *key, const yure_json *value,
                               void *item)
{
    if (value->type != YURE_JSON_ARRAY || value->count != 3)
        return yure_read_mismatch(reader, value, "a list of three names, for x, y and z");
    int32_t *chosen = (int32_t *)rig_member(item, key->offset);
    for (const yure_json *axis = value->first; axis; axis = axis->next)
        if (!to_choice(reader, axis, key->choices, &chosen[axis->index]))
            return false;
    return true;
}

/// A choice among names that the runtime lists.
static bool to_listed(rig_reader *reader, const yure_json *value, const char *(*name)(uint32_t),
                      int32_t *chosen)
{
    const char *choices[MOST_CHOICES + 1] = {0};
    for (uint32_t i = 0; i < MOST_CHOICES && name(i); ++i)
        choices[i] = name(i);
    return to_choice(reader, value, choices, chosen);
}

static const char *material_name(uint32_t index)
{
    return yure_material_name((int32_t)index);
}

bool yure_read_compliance(rig_reader *reader, const rig_key *key, const yure_json *value,
                          void *item)
{
    if (value->type == YURE_JSON_NUMBER)
        return yure_read_float(reader, key, value, item);
    int32_t material = 0;
    if (!to_listed(reader, value, material_name, &material))
        return false;
    *(float *)rig_member(item, key->offset) = yure_material_compliance(material);
    return true;
}

/// Of the chain, or of the rig's preset, whose tuning the key sets.
static int32_t model_of(const rig_reader *reader, const rig_key *key, const void *item)
{
    _Static_assert(offsetof(yure_chain_def, tuning) != offsetof(yure_preset_def, tuning),
                   "the offset tells the two apart");
    if (key->offset == offsetof(yure_chain_def, tuning))
        return ((const yure_chain_def *)item)->model;
    const uint32_t chain = (uint32_t)((const yure_preset_def *)item)->chain;
    return chain < reader->def->chain_count ? reader->def->chains[chain].model : YURE_MODEL_STRAND;
}

bool yure_read_tuning_preset(rig_reader *reader, const rig_key *key, const yure_json *value,
                             void *item)
{
    int32_t preset = 0;
    return to_listed(reader, value, yure_tuning_preset_name, &preset) &&
           yure_tuning_apply_model_preset((yure_tuning *)rig_member(item, key->offset),
                                          model_of(reader, key, item), value->string,
                                          &reader->error) == YURE_OK;
}

bool yure_read_wind_preset(rig_reader *reader, const rig_key *key, const yure_json *value,
                           void *item)
{
    (void)key;
    int32_t preset = 0;
    const yure_json *kind = yure_json_member(value->parent, "kind");
    if (kind && kind->string && strcmp(kind->string, "procedural_wind") != 0)
        return yure_read_fail(reader, value, YURE_ERROR_FORMAT,
                              "presets are for the kind \"procedural_wind\"; remove \"kind\" or "
                              "\"preset\"");
    return to_listed(reader, value, yure_wind_preset_name, &preset) &&
           yure_force_apply_wind_preset((yure_force_def *)item, value->string,
                                        reader->def->units_per_meter, &reader->error) == YURE_OK;
}

static bool to_curve_key(rig_reader *reader, const yure_json *value, yure_key *key)
{
    if (value->type == YURE_JSON_OBJECT)
        return yure_read_record(reader, &yure_curve_key_record, value, key);
    float pair[2] = {0};
    bool read = to_floats(reader, value, 2, "a curve key as [at, value]", pair);
    *key = (yure_key){.at = pair[0], .value = pair[1]};
    return read;
}

bool yure_read_curve(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    if (value->type != YURE_JSON_ARRAY)
        return yure_read_mismatch(reader, value, "a curve such as [[0, 1], [1, 0.5]]");
    const rig_key list = {.limit = YURE_MAX_CURVE_KEYS};
    yure_key *keys = (yure_key *)yure_read_array(reader, &list, value, sizeof *keys);
    if (!keys)
        return false;
    for (const yure_json *element = value->first; element; element = element->next)
        if (!to_curve_key(reader, element, &keys[element->index]))
            return false;
    *(yure_curve *)rig_member(item, key->offset) = (yure_curve){keys, value->count};
    return true;
}
