#include "record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct record_key {
    char *path;
    rig_key key;
    bool is_in_group;
    struct record_key *next;
} record_key;

typedef struct record_class {
    const char *noun, *name, *help;
    const rig_record *format;
    record_key *keys;
} record_class;

static record_class classes[] = {
    {"file", RIG_CLASS,
     .help = "All that a rig file holds but its colliders, which are [YureCollider3D] nodes under "
             "the [YureModifier3D]."},
    {"chain", "YureChain", .help = "One or more trees of bones that share a tuning."},
    {"joint", "YureJoint", .help = "One joint of a chain of the model VRM."},
    {"link", "YureLink", .help = "Ties chains together. Give it bones, patterns or a ring."},
    {"sync", "YureSync", .help = "Shifts chains ahead of a bone, as a skirt before a knee."},
    {"sync target", "YureSyncTarget", .help = "A bone that a [YureSync] shifts."},
    {"force", "YureForce", .help = "A force that starts with the character."},
    {"preset", "YurePreset", .help = "A tuning for [member YureModifier3D.preset] to apply."},
    {"bone", "YureBoneLod", .help = "A bone that vanishes at a level of detail."},
};

/// The inspector shows these plain settings at once, and folds the rest away.
static const char *const FIRST_SETTINGS[] = {"model",
                                             "damping",
                                             "stiffness",
                                             "world_damping_location",
                                             "world_damping_rotation",
                                             "radius",
                                             "limit_angle",
                                             "gravity",
                                             "kind",
                                             "vector"};
enum { MOST_UNFOLDED = 12 };

static GDExtensionMethodBindPtr emit_changed;

static record_class *class_for(const rig_record *format)
{
    for (size_t i = 0; i < GD_COUNT(classes); ++i)
        if (strcmp(classes[i].noun, format->noun) == 0)
            return &classes[i];
    return NULL;
}

record *record_of(gd_variant *value, const rig_record *format)
{
    return class_instance(value, class_for(format)->name);
}

bool key_lists_colliders(const rig_key *key)
{
    return key->type == RIG_KEY_LIST && key->record->fields == YURE_FIELDS_COLLIDER;
}

char *key_path(const char *group, const rig_key *key)
{
    return group ? gd_format("%s/%s", group, key->name) : gd_format("%s", key->name);
}

// Keys as properties

static void hint_listed(property_info *property, const char *(*name)(uint32_t))
{
    for (uint32_t i = 0; name(i); ++i)
        hint_add_choice(property, name(i));
}

static const char *material_name(uint32_t index)
{
    return yure_material_name((int32_t)index);
}

static property_info describe_reference(const rig_key *key)
{
    property_info property = {.type = GD_TYPE(PACKED_STRING_ARRAY)};
    if (key->type == RIG_KEY_BONE || key->type == RIG_KEY_CHAIN)
        property.type = GD_TYPE(STRING);
    const bool names_chains = key->type == RIG_KEY_CHAIN || key->type == RIG_KEY_CHAINS;
    if (names_chains || key->type == RIG_KEY_LINK_RING)
        hint_add_choice(&property, "chains");
    if (key->type == RIG_KEY_COLLIDERS)
        hint_add_choice(&property, "colliders");
    else if (!names_chains && key->type != RIG_KEY_LINK_PATTERNS)
        hint_add_choice(&property, "bones");
    return property;
}

static property_info describe(const rig_key *key)
{
    property_info property = {.type = GD_TYPE(STRING)};
    switch (key->type) {
    case RIG_KEY_NAME:
        break;
    case RIG_KEY_COMPLIANCE:
        property.hint = HINT_ENUM_SUGGESTION;
        hint_listed(&property, material_name);
        break;
    case RIG_KEY_TUNING_PRESET:
    case RIG_KEY_WIND_PRESET:
        property.hint = HINT_ENUM;
        hint_listed(&property, key->type == RIG_KEY_WIND_PRESET ? yure_wind_preset_name
                                                                : yure_tuning_preset_name);
        break;
    case RIG_KEY_CURVE:
        return (property_info){
            .type = GD_TYPE(OBJECT), .hint = HINT_RESOURCE_TYPE, .hint_text = "Curve"};
    case RIG_KEY_CHOICE_PER_AXIS:
        property = (property_info){.type = GD_TYPE(PACKED_STRING_ARRAY), .hint = HINT_TYPE_STRING};
        snprintf(property.hint_text, MAX_HINT_LENGTH, "%d/%d:", GD_TYPE(STRING), HINT_ENUM);
        for (const char *const *choice = key->choices; *choice; ++choice)
            hint_add_choice(&property, *choice);
        break;
    case RIG_KEY_LIST:
    case RIG_KEY_PRESETS:
    case RIG_KEY_BONE_LODS:
        property = (property_info){.type = GD_TYPE(ARRAY), .hint = HINT_TYPE_STRING};
        snprintf(property.hint_text, MAX_HINT_LENGTH, "%d/%d:%s", GD_TYPE(OBJECT),
                 HINT_RESOURCE_TYPE, class_for(key->record)->name);
        break;
    default:
        if (key->field)
            return field_property(key->field);
        return key->type == RIG_KEY_INTEGER ? (property_info){.type = GD_TYPE(INT)}
                                            : describe_reference(key);
    }
    return property;
}

// Values

static gd_variant plain_default(record *self, const rig_key *wanted)
{
    union {
        yure_rig_def rig;
        rig_item item;
    } base;
    self->of->format->init(&base, self->units_per_meter);
    int32_t model = YURE_MODEL_STRAND;
    for (const record_key *each = self->of->keys; each; each = each->next) {
        const rig_key *key = &each->key;
        const bool is_model = strcmp(each->path, "model") == 0;
        if (!is_model && key->type != RIG_KEY_TUNING_PRESET && key->type != RIG_KEY_WIND_PRESET)
            continue;
        const gd_variant value = gd_get(&self->values, each->path);
        if (is_model && GD_HAS_TYPE(&value, INT))
            field_store(key->field, &model, &value);
        char *name = gd_take_text(value);
        if (key->type == RIG_KEY_TUNING_PRESET)
            yure_tuning_apply_model_preset((void *)((char *)&base + key->offset), model, name,
                                           NULL);
        if (key->type == RIG_KEY_WIND_PRESET)
            yure_force_apply_wind_preset(&base.item.force, name, self->units_per_meter, NULL);
        free(name);
    }
    const void *member = (const char *)&base + wanted->offset;
    if (wanted->type != RIG_KEY_COMPLIANCE)
        return field_value(wanted->field, member);
    int32_t material = 0;
    while (yure_material_name(material + 1) &&
           yure_material_compliance(material) != *(const float *)member)
        ++material;
    return gd_text(yure_material_name(material));
}

static gd_variant value_of(record *self, const record_key *at)
{
    const GDExtensionVariantType type = describe(&at->key).type;
    gd_variant value = gd_get(&self->values, at->path);
    if (gd.variant_get_type(&value) == type)
        return value;
    gd_drop(value);
    if (at->key.field && at->key.type != RIG_KEY_BONE)
        return plain_default(self, &at->key);
    value = type == GD_TYPE(OBJECT) ? GD_NULL : gd_empty(type);
    if (type == GD_TYPE(ARRAY)) // So that a script can append to it.
        gd_set(&self->values, at->path, gd_copy(&value));
    return value;
}

static void store(record *self, const record_key *at, const gd_variant *value)
{
    const bool is_blank = GD_HAS_TYPE(value, STRING) || GD_HAS_TYPE(value, OBJECT);
    if (GD_HAS_TYPE(value, NIL) || (is_blank && !gd_is_set(value)))
        GD_DO(&self->values, "erase", gd_text(at->path));
    else
        gd_set(&self->values, at->path, gd_copy(value));
    gd.object_method_bind_ptrcall(emit_changed, self->object, NULL, NULL);
}

static void set_key(const method_call *call)
{
    store(call->record, call->subject, &call->arguments[0]);
}

static void get_key(const method_call *call)
{
    *call->result = value_of(call->record, call->subject);
}

static void set_values(const method_call *call)
{
    gd_drop(call->record->values);
    call->record->values = GD_ASK(&call->arguments[0], "duplicate");
    gd.object_method_bind_ptrcall(emit_changed, call->record->object, NULL, NULL);
}

static void get_values(const method_call *call)
{
    *call->result = GD_ASK(&call->record->values, "duplicate");
}

// The engine's callbacks

static const record_key *find_key(const record *self, GDExtensionConstStringNamePtr name)
{
    char *path = gd_take_text(gd_wrap(GD_TYPE(STRING_NAME), name));
    const record_key *found = self->of->keys;
    while (found && strcmp(found->path, path) != 0)
        found = found->next;
    free(path);
    return found;
}

static bool is_given(record *self, const record_key *at)
{
    return gd_take_bool(GD_CALL(&self->values, "has", gd_text(at->path)));
}

// Null takes a key away. A typed setter would never be given it.
static GDExtensionBool set_null(void *self, GDExtensionConstStringNamePtr name,
                                GDExtensionConstVariantPtr value)
{
    const record_key *at = GD_HAS_TYPE(value, NIL) ? find_key(self, name) : NULL;
    if (at)
        store(self, at, value);
    return at != NULL;
}

static GDExtensionBool can_revert(void *self, GDExtensionConstStringNamePtr name)
{
    return find_key(self, name) != NULL;
}

// So the inspector's revert arrow marks the keys that are given.
static GDExtensionBool get_revert(void *self, GDExtensionConstStringNamePtr name,
                                  GDExtensionVariantPtr result)
{
    const record_key *at = find_key(self, name);
    if (!at)
        return false;
    gd_drop(*(gd_variant *)result);
    *(gd_variant *)result = is_given(self, at) && !at->key.record ? GD_NULL : value_of(self, at);
    return true;
}

// A preset changes only the settings that are ticked.
static GDExtensionBool adjust_property(void *instance, GDExtensionPropertyInfo *property)
{
    record *self = instance;
    const record_key *at = find_key(self, property->name);
    if (at && at->key.of_tuning && self->of->format->fields != YURE_FIELDS_CHAIN)
        property->usage |= USAGE_CHECKABLE | (is_given(self, at) ? USAGE_CHECKED : 0);
    return true;
}

static GDExtensionObjectPtr create(void *class_data, GDExtensionBool notify)
{
    record *self = gd_allocate(1, sizeof *self);
    *self =
        (record){.of = class_data, .values = gd_empty(GD_TYPE(DICTIONARY)), .units_per_meter = 1};
    return class_construct(self->of->name, "Resource", self, &self->object, notify);
}

static void destroy(void *class_data, GDExtensionClassInstancePtr instance)
{
    (void)class_data;
    gd_drop(((record *)instance)->values);
    free(instance);
}

// Registering

static bool is_resource_name(const rig_key *key)
{
    return key->type == RIG_KEY_NAME && strcmp(key->name, "name") == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): only as deep as the format.
static record_key **list_keys(record_key **end, const rig_record *format, const char *group)
{
    for (rig_walk walk = {.record = format}; yure_rig_next_key(&walk);) {
        const rig_key *key = &walk.key;
        if (key->type == RIG_KEY_GROUP || key->type == RIG_KEY_SWITCH) {
            end = list_keys(end, key->record, key->name);
        } else if (is_resource_name(key)) {
            class_add_property(
                &(property_info){"name", GD_TYPE(STRING), .usage = USAGE_EDITOR, .help = key->help},
                NULL, NULL, NULL);
        } else if (key->type != RIG_KEY_VERSION && key->type != RIG_KEY_IGNORED &&
                   !key_lists_colliders(key)) {
            *end = gd_allocate(1, sizeof **end);
            **end = (record_key){key_path(group, key), *key, .is_in_group = group != NULL};
            end = &(*end)->next;
        }
    }
    return end;
}

typedef enum section { UNFOLDED, GROUPED, FOLDED } section;

static section section_of(const record_class *of, const record_key *at)
{
    if (at->is_in_group)
        return GROUPED;
    size_t count = 0;
    for (const record_key *each = of->keys; each; each = each->next)
        count += !each->is_in_group;
    bool is_first = count <= MOST_UNFOLDED || !at->key.field;
    is_first &= at->key.type != RIG_KEY_NAME && at->key.type != RIG_KEY_BONE_PAIRS;
    for (size_t i = 0; i < GD_COUNT(FIRST_SETTINGS); ++i)
        is_first |= strcmp(at->path, FIRST_SETTINGS[i]) == 0;
    return is_first ? UNFOLDED : FOLDED;
}

static void add_section(const record_class *of, section wanted)
{
    for (const record_key *at = of->keys; at; at = at->next) {
        if (section_of(of, at) != wanted)
            continue;
        property_info property = describe(&at->key);
        property.name = at->path;
        property.usage = USAGE_EDITOR;
        property.help = at->key.help;
        class_add_property(&property, set_key, get_key, at);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): only as deep as the format.
static void register_class(const rig_record *format)
{
    record_class *of = class_for(format);
    of->format = format;
    class_begin(of->name, "Resource",
                &(GDExtensionClassCreationInfo5){.class_userdata = of,
                                                 .create_instance_func = create,
                                                 .free_instance_func = destroy,
                                                 .set_func = set_null,
                                                 .property_can_revert_func = can_revert,
                                                 .property_get_revert_func = get_revert,
                                                 .validate_property_func = adjust_property},
                of->help);
    class_add_property(&(property_info){"values", GD_TYPE(DICTIONARY), .usage = USAGE_STORAGE,
                                        .help = "The properties that were given a value."},
                       set_values, get_values, NULL);
    list_keys(&of->keys, format, NULL);
    add_section(of, UNFOLDED);
    add_section(of, GROUPED);
    class_add_group("More Settings");
    add_section(of, FOLDED);
    for (const record_key *at = of->keys; at; at = at->next)
        if (at->key.record)
            register_class(at->key.record);
}

void records_register(void)
{
    emit_changed = gd_method_bind("Resource", "emit_changed", 3218959716);
    register_class(&yure_rig_record);
}

void records_release(void)
{
    for (size_t i = 0; i < GD_COUNT(classes); ++i)
        while (classes[i].keys) {
            record_key *next = classes[i].keys->next;
            free(classes[i].keys->path);
            free(classes[i].keys);
            classes[i].keys = next;
        }
}
