// Describes one key, in any of the languages.
#include "reference.h"

#include "config/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <yure/config.h>

#define REF(name) "\"$ref\": \"#/$defs/" name "\""
#define LIST_OF(items) "\"type\": \"array\", \"items\": {" items "}"
#define TUPLE_OF(count, items) LIST_OF(items) ", \"minItems\": " #count ", \"maxItems\": " #count
#define EITHER(a, b) "\"anyOf\": [{" a "}, {" b "}]"
#define NUMBER "\"type\": \"number\"@r"
#define ENUM "\"enum\": [@c]"
#define NAMES LIST_OF(REF("reference")) ", \"maxItems\": @l"
#define OBJECTS "list", LIST_OF(REF("@o")) ", \"maxItems\": @l", "Rig@o[]"
#define BOOLEAN "boolean", "\"type\": \"boolean\"", "boolean"

// By language. @r is the range, @c the choices, @o the record's name and @l the most items.
static const char *const FORMS[RIG_KEY_TYPE_COUNT][3] = {
    [RIG_KEY_FLOAT] = {"number@r", NUMBER, "number"},
    [RIG_KEY_TIP_RADIUS] = {"number@r", NUMBER, "number"},
    [RIG_KEY_VECTOR] = {"vector@r", TUPLE_OF(3, NUMBER), "Vector"},
    [RIG_KEY_QUATERNION] = {"quaternion", TUPLE_OF(4, NUMBER), "Quaternion"},
    [RIG_KEY_INTEGER] = {"whole@r", "\"type\": \"integer\"@r", "number"},
    [RIG_KEY_BOOL] = {BOOLEAN},
    [RIG_KEY_FLAG] = {BOOLEAN},
    [RIG_KEY_CHOICE] = {"@c", ENUM, "@c"},
    [RIG_KEY_TUNING_PRESET] = {"@c", ENUM, "string"},
    [RIG_KEY_WIND_PRESET] = {"@c", ENUM, "string"},
    [RIG_KEY_CHOICE_PER_AXIS] = {"three of @c", TUPLE_OF(3, ENUM), "(@c)[]"},
    [RIG_KEY_COMPLIANCE] = {"number@r, or @c", EITHER(NUMBER, ENUM), "number | string"},
    [RIG_KEY_NAME] = {"text", REF("name"), "string"},
    [RIG_KEY_IGNORED] = {"text", "\"type\": \"string\"", "string"},
    [RIG_KEY_VERSION] = {"whole@r", "\"type\": \"integer\"@r", "number"},
    [RIG_KEY_CURVE] = {"curve", REF("curve"), "Curve"},
    [RIG_KEY_BONE] = {"name", REF("reference"), "Reference"},
    [RIG_KEY_CHAIN] = {"name", REF("reference"), "Reference"},
    [RIG_KEY_BONES] = {"names", NAMES, "Reference[]"},
    [RIG_KEY_CHAINS] = {"names", NAMES, "Reference[]"},
    [RIG_KEY_COLLIDERS] = {"names", NAMES, "Reference[]"},
    [RIG_KEY_BONE_PAIRS] = {"pairs of names", LIST_OF(TUPLE_OF(2, REF("reference"))),
                            "[Reference, Reference][]"},
    [RIG_KEY_LINK_BONES] = {"two names", TUPLE_OF(2, REF("reference")), "[Reference, Reference]"},
    [RIG_KEY_LINK_PATTERNS] = {"two texts", TUPLE_OF(2, REF("name")), "[string, string]"},
    [RIG_KEY_LINK_RING] = {"name or names", EITHER(REF("reference"), NAMES),
                           "Reference[] | Reference"},
    [RIG_KEY_GROUP] = {"object", REF("@o"), "Rig@o"},
    [RIG_KEY_SWITCH] = {"boolean or object", EITHER("\"type\": \"boolean\"", REF("@o")),
                        "boolean | Rig@o"},
    [RIG_KEY_LIST] = {OBJECTS},
    [RIG_KEY_PRESETS] = {OBJECTS},
    [RIG_KEY_BONE_LODS] = {OBJECTS},
};

static void write_range(FILE *out, language to, const rig_key *key)
{
    static const yure_field versions = {.min = 1, .max = YURE_RIG_FILE_VERSION};
    const yure_field *field = key->type == RIG_KEY_VERSION ? &versions : key->field;
    if (!field)
        return;
    char min[YURE_NUMBER_CAPACITY], max[YURE_NUMBER_CAPACITY];
    yure_number_format(field->min, min);
    yure_number_format(field->max, max);
    // The most stiffness depends on the model, so the schema has a rule of its own for it.
    const bool by_model = to == SCHEMA && field == yure_tuning_field(YURE_SETTING_STIFFNESS);
    const bool has_max = field->max < YURE_MAX_MAGNITUDE && !by_model;
    if (field->min > -YURE_MAX_MAGNITUDE && to == SCHEMA)
        fprintf(out, ", \"minimum\": %s", min);
    else if (field->min > -YURE_MAX_MAGNITUDE)
        fprintf(out, ", %s%s", has_max ? "" : "≥ ", min);
    if (has_max)
        fprintf(out, "%s%s", to == SCHEMA ? ", \"maximum\": " : " to ", max);
}

static const char *choice_at(const rig_key *key, uint32_t index)
{
    if (key->type == RIG_KEY_TUNING_PRESET)
        return yure_tuning_preset_name(index);
    if (key->type == RIG_KEY_WIND_PRESET)
        return yure_wind_preset_name(index);
    return key->choices ? key->choices[index] : yure_material_name((int32_t)index);
}

static void write_choices(FILE *out, language to, const rig_key *key)
{
    const char quote = "`\"'"[to];
    const char *between = to == TYPESCRIPT ? " | " : ", ";
    for (uint32_t i = 0; choice_at(key, i); ++i)
        fprintf(out, "%s%c%s%c", i ? between : "", quote, choice_at(key, i), quote);
}

void write_form(FILE *out, language to, const rig_key *key)
{
    for (const char *next = FORMS[key->type][to]; *next; ++next) {
        if (*next != '@')
            fputc(*next, out);
        else if (*++next == 'r')
            write_range(out, to, key);
        else if (*next == 'c')
            write_choices(out, to, key);
        else if (*next == 'o')
            (to == SCHEMA ? write_joined : write_capitalised)(out, key->record->noun);
        else
            fprintf(out, "%u", (unsigned)key->limit);
    }
}

static void write_numbers(FILE *out, const double *numbers, int count)
{
    fputs(count > 1 ? "[" : "", out);
    for (int i = 0; i < count; ++i) {
        char text[YURE_NUMBER_CAPACITY];
        yure_number_format((float)numbers[i], text);
        fprintf(out, "%s%s", i ? ", " : "", text);
    }
    fputs(count > 1 ? "]" : "", out);
}

static void write_default(FILE *out, const rig_record *record, const rig_key *key)
{
    static const double zero[4] = {0};
    const double *initial = key->field ? key->field->initial : zero;
    // Naming a group turns it on.
    const bool is_implied = record->group && strcmp(key->name, "enabled") == 0;
    if (key->type == RIG_KEY_FLOAT || key->type == RIG_KEY_INTEGER)
        write_numbers(out, initial, 1);
    else if (key->type == RIG_KEY_VECTOR || key->type == RIG_KEY_QUATERNION)
        write_numbers(out, initial, key->type == RIG_KEY_VECTOR ? 3 : 4);
    else if (key->type == RIG_KEY_BOOL || key->type == RIG_KEY_FLAG || key->type == RIG_KEY_SWITCH)
        fputs(initial[0] != 0 || is_implied ? "true" : "false", out);
    else if (key->type == RIG_KEY_CHOICE)
        fprintf(out, "\"%s\"", key->choices[(int)initial[0]]);
    else if (key->type == RIG_KEY_VERSION)
        fprintf(out, "%d", YURE_RIG_FILE_VERSION);
    for (int32_t i = 0; key->type == RIG_KEY_COMPLIANCE && yure_material_name(i); ++i)
        if (yure_material_compliance(i) == (float)initial[0])
            fprintf(out, "\"%s\"", yure_material_name(i));
}

default_text default_of(const rig_record *record, const rig_key *key)
{
    default_text found = {{0}};
    FILE *out = key->required ? NULL : fmemopen(found.text, sizeof found.text, "w");
    if (out) {
        write_default(out, record, key);
        fclose(out);
    }
    return found;
}

bool has_metric_default(const rig_key *key)
{
    if (!key->field || !key->field->is_length)
        return false;
    const double *initial = key->field->initial;
    return key->type == RIG_KEY_VECTOR ? fabs(initial[0]) + fabs(initial[1]) + fabs(initial[2]) > 0
                                       : initial[0] > 0;
}

void write_unit(FILE *out, int32_t unit, const char *length)
{
    static const char *const UNITS[] = {[YURE_UNIT_NONE] = "",
                                        [YURE_UNIT_LENGTH] = "",
                                        [YURE_UNIT_SPEED] = "/s",
                                        [YURE_UNIT_ACCELERATION] = "/s²",
                                        [YURE_UNIT_SECONDS] = "s",
                                        [YURE_UNIT_DEGREES] = "degrees",
                                        [YURE_UNIT_TURN_SPEED] = "degrees/s",
                                        [YURE_UNIT_HERTZ] = "Hz"};
    const bool is_length = unit >= YURE_UNIT_LENGTH && unit <= YURE_UNIT_ACCELERATION;
    fprintf(out, "%s%s", is_length ? length : "", UNITS[unit]);
}

void write_capitalised(FILE *out, const char *words)
{
    for (const char *next = words; *next; ++next)
        if (isalnum(*next))
            fputc(next == words || !isalnum(next[-1]) ? toupper(*next) : *next, out);
}

void write_joined(FILE *out, const char *words)
{
    for (; *words; ++words)
        fputc(*words == ' ' ? '_' : *words, out);
}

const rig_record *record_at(size_t index)
{
    static const rig_record tuning = {.noun = "tuning", .fields = YURE_FIELDS_TUNING};
    const rig_record *all[64] = {&yure_rig_record, &tuning, &yure_curve_key_record};
    size_t count = 3;
    for (size_t i = 0; i < count; ++i)
        for (rig_walk walk = {.record = all[i]}; yure_rig_next_key(&walk);)
            if (walk.key.record)
                all[count++] = walk.key.record;
    return index < count ? all[index] : NULL;
}

bool has_tuning(const rig_record *record)
{
    for (rig_walk walk = {.record = record}; yure_rig_next_key(&walk);)
        if (walk.key.of_tuning)
            return true;
    return false;
}
