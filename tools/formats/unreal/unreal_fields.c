#include "config/text.h"
#include "unreal_importer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MOST_NOTES = 500, PLACE_CAPACITY = 320 };

/// Unreal's "no default value" is the largest float.
static const double UNSET = 1e38;

/// Writes "FILE:LINE: NODE: Key.Key: ".
static void write_place(const unreal_importer *importer, const unreal_value *at,
                        char place[PLACE_CAPACITY])
{
    const unreal_value *steps[2 * UNREAL_MAX_DEPTH + 1]; // Of wires, and then of brackets.
    size_t depth = 0;
    for (const unreal_value *step = at; step && step->parent; step = step->parent)
        if (*step->key)
            steps[depth++] = step;
    snprintf(place, PLACE_CAPACITY, at ? "%.160s:%u: " : "%.160s: ", importer->file,
             at ? at->line : 0);
    size_t used = strlen(place);
    if (importer->node && importer->text.node_count > 1)
        snprintf(place + used, PLACE_CAPACITY - used, "%.60s: ", importer->node->name);
    while (depth-- > 0) {
        used = strlen(place);
        snprintf(place + used, PLACE_CAPACITY - used, "%.60s%s", steps[depth]->key,
                 depth > 0 ? "." : ": ");
    }
}

void unreal_note(unreal_importer *importer, const unreal_value *at, const char *format, ...)
{
    if (importer->failed || ++importer->note_count > MOST_NOTES) {
        if (importer->note_count == MOST_NOTES + 1 && !importer->failed)
            asset_warn(importer->log, importer->file, "only the first %d notes are shown",
                       MOST_NOTES);
        return;
    }
    char place[PLACE_CAPACITY], text[400];
    write_place(importer, at, place);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    asset_warn(importer->log, NULL, "%s%s", place, text);
}

void unreal_refuse(unreal_importer *importer, const unreal_value *at, const char *expected)
{
    if (importer->failed)
        return;
    char place[PLACE_CAPACITY];
    write_place(importer, at, place);
    asset_set_error(importer->log, NULL,
                    "%sexpected %s, but found \"%s%s\". Mend it, or copy the node again", place,
                    expected, yure_show(at->text).text, at->has_brackets ? "(...)" : "");
    importer->failed = true;
}

/// The index of a word among others that are parted by spaces, or YURE_NONE.
static int32_t find_word(const char *words, const char *word)
{
    for (int32_t index = 0; *words; ++index) {
        size_t length = strcspn(words, " ");
        if (strncasecmp(words, word, length) == 0 && word[length] == '\0')
            return index;
        words += length + (words[length] == ' ');
    }
    return YURE_NONE;
}

void unreal_ignore(const unreal_value *parent, const char *keys)
{
    for (unreal_value *field = parent ? parent->first : NULL; field; field = field->next)
        field->settled |= find_word(keys, field->key) != YURE_NONE;
}

unreal_value *unreal_struct(unreal_importer *importer, const unreal_value *parent, const char *key)
{
    unreal_value *field = unreal_field(parent, key);
    if (field && !field->has_brackets && *field->text)
        unreal_refuse(importer, field, "values in brackets");
    return field;
}

unreal_value *unreal_items(unreal_importer *importer, const unreal_value *parent, const char *key)
{
    unreal_value *array = unreal_struct(importer, parent, key);
    return array ? array->first : NULL;
}

static double to_number(unreal_importer *importer, const unreal_value *value, double fallback)
{
    if (!value)
        return fallback;
    double number = fallback;
    const char *rest = value->text + yure_number_scan(value->text, &number);
    if (rest == value->text || (*rest && strcmp(rest, "f") != 0))
        unreal_refuse(importer, value, "a number");
    // Unreal never writes a decimal comma, so digits alone after a field were split off by one.
    if (*value->key && value->next && !*value->next->key)
        unreal_refuse(importer, value, "a number with a decimal point, not a comma");
    return number;
}

double unreal_number(unreal_importer *importer, const unreal_value *parent, const char *key,
                     double fallback, double min, double max)
{
    const unreal_value *field = unreal_field(parent, key);
    double number = to_number(importer, field, fallback);
    double clamped = fmin(fmax(number, min), max);
    if (clamped != number)
        unreal_note(importer, field, "%g is out of range, and became %g", number, clamped);
    return clamped;
}

float unreal_length(unreal_importer *importer, const unreal_value *parent, const char *key,
                    double fallback)
{
    return (float)(importer->length_scale * importer->space_scale *
                   unreal_number(importer, parent, key, fallback, 0, 1e6));
}

bool unreal_bool(unreal_importer *importer, const unreal_value *parent, const char *key,
                 bool fallback)
{
    const unreal_value *field = unreal_field(parent, key);
    int32_t found = field ? find_word("False True 0 1", field->text) : fallback;
    if (found == YURE_NONE)
        unreal_refuse(importer, field, "True or False");
    return found % 2 == 1;
}

int32_t unreal_enum(unreal_importer *importer, const unreal_value *parent, const char *key,
                    int32_t fallback, const char *names)
{
    const unreal_value *field = unreal_field(parent, key);
    if (!field)
        return fallback;
    const char *scope_end = strrchr(field->text, ':');
    int32_t found = find_word(names, scope_end ? scope_end + 1 : field->text);
    if (found == YURE_NONE)
        unreal_note(importer, field, "\"%s\" is not carried over, since it is none of: %s",
                    yure_show(field->text).text, names);
    return found == YURE_NONE ? fallback : found;
}

/// Three named numbers; or, from a pin, three in order.
static dvec3 read_triple(unreal_importer *importer, const unreal_value *triple,
                         const char *const keys[3], dvec3 fallback)
{
    double numbers[3] = {fallback.x, fallback.y, fallback.z};
    const unreal_value *item =
        triple && triple->first && !*triple->first->key ? triple->first : NULL;
    for (int i = 0; i < 3; ++i, item = item ? item->next : NULL)
        numbers[i] = item ? fmin(fmax(to_number(importer, item, 0), -1e6), 1e6)
                          : unreal_number(importer, triple, keys[i], numbers[i], -1e6, 1e6);
    return (dvec3){numbers[0], numbers[1], numbers[2]};
}

dvec3 unreal_vector(unreal_importer *importer, const unreal_value *parent, const char *key,
                    dvec3 fallback)
{
    static const char *const keys[3] = {"X", "Y", "Z"};
    return read_triple(importer, unreal_struct(importer, parent, key), keys, fallback);
}

dquat unreal_rotator(unreal_importer *importer, const unreal_value *parent, const char *key)
{
    static const char *const keys[3] = {"Pitch", "Yaw", "Roll"};
    dvec3 degrees = read_triple(importer, unreal_struct(importer, parent, key), keys, (dvec3){0});
    dvec3 angles = dvec3_scale(degrees, RADIANS_PER_DEGREE);
    dquat pitch = dquat_about((dvec3){0, 1, 0}, -angles.x);
    dquat yaw = dquat_about((dvec3){0, 0, 1}, angles.y);
    dquat roll = dquat_about((dvec3){1, 0, 0}, -angles.z);
    return dquat_mul(yaw, dquat_mul(pitch, roll));
}

static yure_key read_key(unreal_importer *importer, const unreal_value *item, double at_scale,
                         double value_scale)
{
    static const int32_t modes[] = {YURE_INTERPOLATION_LINEAR, YURE_INTERPOLATION_CONSTANT,
                                    YURE_INTERPOLATION_CUBIC, YURE_INTERPOLATION_CUBIC};
    unreal_ignore(item, "TangentMode ArriveTangentWeight LeaveTangentWeight");
    unreal_enum(importer, item, "TangentWeightMode", 0, "RCTWM_WeightedNone");
    double slope_scale = value_scale / at_scale;
    return (yure_key){
        .at = (float)(unreal_number(importer, item, "Time", 0, -1e6, 1e6) * at_scale),
        .value = (float)(unreal_number(importer, item, "Value", 0, -1e6, 1e6) * value_scale),
        .interpolation = modes[unreal_enum(importer, item, "InterpMode", 0,
                                           "RCIM_Linear RCIM_Constant RCIM_Cubic RCIM_None")],
        .arrive =
            (float)(unreal_number(importer, item, "ArriveTangent", 0, -1e6, 1e6) * slope_scale),
        .leave = (float)(unreal_number(importer, item, "LeaveTangent", 0, -1e6, 1e6) * slope_scale),
    };
}

/// Unreal stores tangents on every key, but only cubic spans use them.
static void drop_unused_tangents(yure_key *keys, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        if (keys[i].interpolation != YURE_INTERPOLATION_CUBIC)
            keys[i].leave = 0;
        if (i == 0 || keys[i - 1].interpolation != YURE_INTERPOLATION_CUBIC)
            keys[i].arrive = 0;
    }
}

yure_curve unreal_curve(unreal_importer *importer, const unreal_value *curve, double at_scale,
                        double value_scale)
{
    const unreal_value *asset = unreal_field(curve, "ExternalCurve");
    if (asset && !yure_same_ignoring_case(asset->text, "None")) {
        unreal_note(importer, asset,
                    "not carried over: the curve is in the asset %s. Type its keys into the rig",
                    yure_show(asset->text).text);
        unreal_ignore(curve, "EditorCurveData");
        return (yure_curve){0};
    }
    const unreal_value *inner = unreal_struct(importer, curve, "EditorCurveData");
    curve = inner ? inner : curve;
    unreal_enum(importer, curve, "PreInfinityExtrap", 0, "RCCE_Constant RCCE_None");
    unreal_enum(importer, curve, "PostInfinityExtrap", 0, "RCCE_Constant RCCE_None");
    double constant = to_number(importer, unreal_field(curve, "DefaultValue"), UNSET);

    yure_key keys[YURE_MAX_CURVE_KEYS];
    uint32_t count = 0;
    for (unreal_value *item = unreal_items(importer, curve, "Keys"); item; item = item->next) {
        if (count == YURE_MAX_CURVE_KEYS) {
            unreal_refuse(importer, item->parent, "at most 256 keys");
            break;
        }
        keys[count] = read_key(importer, item, at_scale, value_scale);
        if (count > 0 && keys[count].at < keys[count - 1].at)
            unreal_refuse(importer, item->parent, "keys in ascending order");
        ++count;
    }
    if (count == 0 && fabs(constant) <= 1e6)
        keys[count++] = (yure_key){.value = (float)(constant * value_scale)};
    drop_unused_tangents(keys, count);
    return (yure_curve){count ? pool_copy(importer->pool, keys, count, sizeof *keys) : NULL, count};
}

yure_curve unreal_length_curve(unreal_importer *importer, const unreal_value *curve,
                               double value_scale)
{
    yure_curve read = unreal_curve(importer, curve, 1, value_scale);
    if (read.key_count > 1 && importer->skews_lengths)
        unreal_note(importer, curve,
                    UNREAL_MENDED
                    "the plugin skewed this curve "
                    "on scaled or subdivided bones, and Yure reads it along their true lengths");
    return read;
}
