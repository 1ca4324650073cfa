// Resources and collider nodes as a rig file. Values are written as they are, and the file's reader
// is left to judge them.
#include "collider.h"
#include "config/text.h"
#include "modifier.h"
#include "record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// The rig file version whose defaults saved resources count on.
enum { RESOURCE_VERSION = 2 };

typedef struct writer {
    yure_json_builder tree;
    GDExtensionObjectPtr owner;
    gd_variant *warnings;
    collider_list colliders;
    float units_per_meter;
} writer;

static void put_open(writer *out, const char *key, yure_json_type type)
{
    yure_json_add(&out->tree, key, type, 0, NULL);
}

static void put_text(writer *out, const char *key, const char *text)
{
    yure_json_add(&out->tree, key, YURE_JSON_STRING, 0, text);
}

static void put_number(writer *out, const char *key, double number)
{
    if (isfinite((float)number))
        yure_json_add(&out->tree, key, YURE_JSON_NUMBER, number, NULL);
    else
        put_text(out, key, "not finite");
}

static void put_floats(writer *out, const char *key, const float *numbers, int count)
{
    put_open(out, key, YURE_JSON_ARRAY);
    for (int i = 0; i < count; ++i)
        put_number(out, NULL, numbers[i]);
    yure_json_close(&out->tree);
}

// Drops what was last closed, if it is empty.
static void close_unless_empty(writer *out, yure_json *previous)
{
    yure_json *closed = out->tree.open;
    yure_json_close(&out->tree);
    if (closed && closed->count == 0)
        yure_json_drop_after(closed->parent, previous);
}

static yure_json *last_value(const writer *out)
{
    return out->tree.open ? out->tree.open->last : NULL;
}

// A compliance may be a number, and "#2" stands for a chain whose name others share.
static void put_name(writer *out, const char *key, rig_key_type type, gd_variant value)
{
    char *text = gd_take_text(value);
    const bool is_index = *text == '#' && type != RIG_KEY_NAME;
    double number = 0;
    if ((is_index || type == RIG_KEY_COMPLIANCE) &&
        yure_number_parse(text + is_index, strlen(text + is_index), &number) == YURE_NUMBER_OK)
        put_number(out, key, number);
    else if (*text)
        put_text(out, key, text);
    free(text);
}

static void put_names(writer *out, const rig_key *key, gd_variant *names)
{
    const int64_t count = gd_size(names);
    if (key->type == RIG_KEY_LINK_RING && count == 1) {
        put_name(out, key->name, key->type, gd_at(names, 0));
        return;
    }
    const bool has_pairs = key->type == RIG_KEY_BONE_PAIRS;
    yure_json *previous = last_value(out);
    put_open(out, key->name, YURE_JSON_ARRAY);
    for (int64_t i = 0; i < count; ++i) {
        if (has_pairs && i % 2 == 0)
            put_open(out, NULL, YURE_JSON_ARRAY);
        put_name(out, NULL, key->type, gd_at(names, i));
        if (has_pairs && (i % 2 == 1 || i == count - 1))
            yure_json_close(&out->tree);
    }
    close_unless_empty(out, previous);
}

static void put_plain(writer *out, const rig_key *key, gd_variant *value)
{
    switch (gd.variant_get_type(value)) {
    case GD_TYPE(BOOL):
        yure_json_add(&out->tree, key->name, YURE_JSON_BOOL, gd_is_set(value), NULL);
        break;
    case GD_TYPE(INT):
    case GD_TYPE(FLOAT): {
        const double number = gd_take_float(gd_copy(value));
        const char *const *choice = key->choices;
        while (choice && *choice && (double)(choice - key->choices) != number)
            ++choice;
        if (choice && *choice)
            put_text(out, key->name, *choice);
        else
            put_number(out, key->name, number);
        break;
    }
    case GD_TYPE(VECTOR3):
    case GD_TYPE(QUATERNION):
        put_floats(out, key->name, gd_inside(value), GD_HAS_TYPE(value, VECTOR3) ? 3 : 4);
        break;
    case GD_TYPE(STRING):
        put_name(out, key->name, key->type, gd_copy(value));
        break;
    case GD_TYPE(PACKED_STRING_ARRAY):
        put_names(out, key, value);
        break;
    default:
        break;
    }
}

// Curves

static bool is_straight(gd_variant *curve, int64_t span)
{
    enum { TANGENT_LINEAR = 1 };
    return gd_take_int(GD_CALL(curve, "get_point_right_mode", gd_int(span))) == TANGENT_LINEAR &&
           gd_take_int(GD_CALL(curve, "get_point_left_mode", gd_int(span + 1))) == TANGENT_LINEAR;
}

// A Curve has no constant spans, so the places where they start are in its metadata.
static void put_curve(writer *out, const char *key, gd_variant *curve)
{
    gd_watch(curve, "changed", 0, out->owner, "reload");
    gd_variant held =
        GD_CALL(curve, "get_meta", gd_text("constant_from"), gd_empty(GD_TYPE(ARRAY)));
    const int64_t count = gd_take_int(GD_ASK(curve, "get_point_count"));
    yure_json *previous = last_value(out);
    put_open(out, key, YURE_JSON_ARRAY);
    bool follows_cubic = false;
    for (int64_t i = 0; i < count; ++i) {
        float point[2];
        gd_unwrap(GD_CALL(curve, "get_point_position", gd_int(i)), point);
        const bool is_constant =
            gd_is_set(&held) && gd_take_bool(GD_CALL(&held, "has", gd_float(point[0])));
        const bool is_cubic = !is_constant && i + 1 < count && !is_straight(curve, i);
        if (!is_constant && !is_cubic && !follows_cubic) {
            put_floats(out, NULL, point, 2);
            continue;
        }
        put_open(out, NULL, YURE_JSON_OBJECT);
        put_number(out, "at", point[0]);
        put_number(out, "value", point[1]);
        if (is_constant || is_cubic)
            put_text(out, "interpolation", is_cubic ? "cubic" : "constant");
        if (follows_cubic)
            put_number(out, "arrive",
                       gd_take_float(GD_CALL(curve, "get_point_left_tangent", gd_int(i))));
        if (is_cubic)
            put_number(out, "leave",
                       gd_take_float(GD_CALL(curve, "get_point_right_tangent", gd_int(i))));
        yure_json_close(&out->tree);
        follows_cubic = is_cubic;
    }
    close_unless_empty(out, previous);
    gd_drop(held);
}

// Colliders

static void put_collider(writer *out, const collider *node)
{
    const yure_collider_def def = collider_def(node);
    yure_collider_def defaults;
    yure_collider_def_init(&defaults, sizeof defaults);
    put_open(out, NULL, YURE_JSON_OBJECT);
    put_name(out, "name", RIG_KEY_NAME, gd_copy(&node->group));
    put_name(out, "bone", RIG_KEY_NAME, gd_copy(&node->bone));
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_field_at(YURE_FIELDS_COLLIDER, i)) != NULL; ++i) {
        if (field->type == YURE_FIELD_BONE || !collider_uses(node, field))
            continue;
        gd_variant value = field_value(field, (const char *)&def + field->offset);
        const gd_variant usual = field_value(field, (const char *)&defaults + field->offset);
        if (field->required || field->type == YURE_FIELD_FLOAT ||
            !gd.variant_hash_compare(&value, &usual))
            put_plain(out, &(rig_key){.name = field->name, .choices = field->choices}, &value);
    }
    yure_json_close(&out->tree);
}

static bool put_if_named(writer *out, const char *name, uint32_t index)
{
    const collider *node = out->colliders.all[index];
    gd_variant object = gd_object(node->object);
    char *group = gd_take_text(gd_copy(&node->group));
    char *own = gd_take_text(GD_ASK(&object, "get_name"));
    const bool by_group = strcmp(name, group) == 0, by_node = strcmp(name, own) == 0;
    if (by_group)
        put_text(out, NULL, name);
    else if (by_node && *group)
        put_number(out, NULL, index);
    free(group);
    free(own);
    return by_group || by_node;
}

// Every chain meets a collider with no group, so that a new one works at once.
static void put_met_colliders(writer *out, const char *key, gd_variant *names)
{
    put_open(out, key, YURE_JSON_ARRAY);
    for (int64_t i = 0; i < gd_size(names); ++i) {
        char *name = gd_take_text(gd_at(names, i));
        uint32_t index = 0;
        while (index < out->colliders.count && !put_if_named(out, name, index))
            ++index;
        if (index == out->colliders.count)
            warnings_add(out->warnings,
                         gd_format("Rig: a chain meets \"%s\", but no collider under "
                                   "this node has that name or group; untick it in "
                                   "the chain's Colliders",
                                   name));
        free(name);
    }
    for (uint32_t i = 0; i < out->colliders.count; ++i)
        if (!gd_is_set(&out->colliders.all[i]->group))
            put_number(out, NULL, i);
    yure_json_close(&out->tree);
}

// Resources

static void put_keys(writer *out, gd_variant *resource, const rig_record *format,
                     const rig_record *part, const char *group);

// NOLINTNEXTLINE(misc-no-recursion): only as deep as the format.
static void put_list(writer *out, const rig_key *key, gd_variant *items)
{
    yure_json *previous = last_value(out);
    put_open(out, key->name, YURE_JSON_ARRAY);
    for (uint32_t i = 0; key_lists_colliders(key) && i < out->colliders.count; ++i)
        put_collider(out, out->colliders.all[i]);
    const int64_t count =
        GD_HAS_TYPE(items, ARRAY) && !key_lists_colliders(key) ? gd_size(items) : 0;
    for (int64_t i = 0; i < count; ++i) {
        gd_variant item = gd_at(items, i);
        if (record_of(&item, key->record)) { // The inspector adds an empty slot first.
            put_open(out, NULL, YURE_JSON_OBJECT);
            put_keys(out, &item, key->record, key->record, NULL);
            yure_json_close(&out->tree);
        }
        gd_drop(item);
    }
    close_unless_empty(out, previous);
}

// NOLINTNEXTLINE(misc-no-recursion): only as deep as the format.
static void put_group(writer *out, gd_variant *resource, const rig_record *format,
                      const rig_key *key)
{
    yure_json *previous = last_value(out);
    put_open(out, key->name, YURE_JSON_OBJECT);
    put_keys(out, resource, format, key->record, key->name);
    if (key->type == RIG_KEY_SWITCH && last_value(out) &&
        !yure_json_member(out->tree.open, "enabled"))
        yure_json_add(&out->tree, "enabled", YURE_JSON_BOOL, false, NULL);
    close_unless_empty(out, previous);
}

// `part` is the resource's whole `format`, or a group in it.
// NOLINTNEXTLINE(misc-no-recursion): only as deep as the format.
static void put_keys(writer *out, gd_variant *resource, const rig_record *format,
                     const rig_record *part, const char *group)
{
    record *self = record_of(resource, format);
    self->units_per_meter = out->units_per_meter;
    gd_watch(resource, "changed", 0, out->owner, "reload");
    for (rig_walk walk = {.record = part}; yure_rig_next_key(&walk);) {
        const rig_key *key = &walk.key;
        char *path = key_path(group, key);
        gd_variant value =
            strcmp(path, "name") == 0 ? GD_ASK(resource, "get_name") : gd_get(&self->values, path);
        if (key->type == RIG_KEY_VERSION)
            put_number(out, key->name, RESOURCE_VERSION);
        else if (key->type == RIG_KEY_GROUP || key->type == RIG_KEY_SWITCH)
            put_group(out, resource, format, key);
        else if (key->record)
            put_list(out, key, &value);
        else if (key->type == RIG_KEY_COLLIDERS && GD_HAS_TYPE(&value, PACKED_STRING_ARRAY))
            put_met_colliders(out, key->name, &value);
        else if (gd_is_a(&value, "Curve"))
            put_curve(out, key->name, &value);
        else
            put_plain(out, key, &value);
        gd_drop(value);
        free(path);
    }
}

char *json_text(const yure_json *root)
{
    yure_buffer buffer = {0};
    yure_json_print(root, &buffer);
    char *text = gd_format("%s", buffer.failed ? "" : buffer.text.bytes);
    yure_text_release(&buffer.text);
    return text;
}

char *rig_text(gd_variant *rig, GDExtensionObjectPtr owner, gd_variant *warnings)
{
    yure_arena arena = {0};
    writer out = {.tree.arena = &arena,
                  .owner = owner,
                  .warnings = warnings,
                  .colliders = colliders_under(owner),
                  .units_per_meter =
                      (float)gd_take_float(GD_CALL(&record_of(rig, &yure_rig_record)->values, "get",
                                                   gd_text("units_per_meter"), gd_float(1)))};
    for (uint32_t i = 0; i < out.colliders.count; ++i)
        out.colliders.all[i]->index = (int32_t)i;
    put_open(&out, NULL, YURE_JSON_OBJECT);
    put_keys(&out, rig, &yure_rig_record, &yure_rig_record, NULL);
    char *text = arena.failed ? gd_format("") : json_text(out.tree.root);
    free(out.colliders.all);
    yure_arena_release(&arena);
    return text;
}
