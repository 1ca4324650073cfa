// The properties that every modifier has.
#include "modifier.h"

#include <stdlib.h>
#include <string.h>

/// A property that is a plain member of the modifier.
typedef struct member_property {
    property_info info;
    size_t offset;
    void (*changed)(modifier *self);
} member_property;

static void *member_of(const method_call *call)
{
    return (char *)call->self + ((const member_property *)call->subject)->offset;
}

static bool is_kept_in_variant(GDExtensionVariantType type)
{
    return type == GD_TYPE(STRING) || type == GD_TYPE(PACKED_STRING_ARRAY);
}

static void set_member(const method_call *call)
{
    const member_property *property = call->subject;
    const gd_variant value = gd_wrap(property->info.type, call->arguments[0]);
    if (is_kept_in_variant(property->info.type)) {
        gd_drop(*(gd_variant *)member_of(call));
        *(gd_variant *)member_of(call) = value;
    } else {
        gd_unwrap(value, member_of(call));
    }
    if (property->changed)
        property->changed(call->self);
}

static void get_member(const method_call *call)
{
    const GDExtensionVariantType type = ((const member_property *)call->subject)->info.type;
    gd_unwrap(is_kept_in_variant(type) ? gd_copy(member_of(call)) : gd_wrap(type, member_of(call)),
              call->result);
}

void modifier_change_chains(modifier *self)
{
    gd_variant node = gd_object(self->object);
    modifier_invalidate(self);
    gd_drop(GD_ASK(&node, "notify_property_list_changed"));
}

#define MEMBER(name, type, hint, hint_text, changed)                               \
    {                                                                              \
        {#name, GD_TYPE(type), hint, hint_text}, offsetof(modifier, name), changed \
    }

static const member_property MEMBERS[] = {
    MEMBER(rig_file, STRING, HINT_FILE, "*.json", modifier_change_chains),
    MEMBER(root_bones, PACKED_STRING_ARRAY, HINT_NONE, "", modifier_change_chains),
    MEMBER(tip_length, FLOAT, HINT_RANGE, "0,1,0.001,or_greater", modifier_invalidate),
    MEMBER(units_per_meter, FLOAT, HINT_RANGE, "0,100,0.001,or_greater,hide_control",
           modifier_invalidate),
    MEMBER(wind, VECTOR3, HINT_NONE, "suffix:m/s", NULL),
    MEMBER(time_scale, FLOAT, HINT_RANGE, "0,2,0.001,or_greater", modifier_apply_clock),
    MEMBER(target_framerate, FLOAT, HINT_RANGE, "0,240,1,or_greater", modifier_apply_clock),
};

static uint32_t field_of(const method_call *call)
{
    uint32_t field = 0;
    while (yure_tuning_field(field) != call->subject)
        ++field;
    return field;
}

static void set_field(const method_call *call)
{
    chain *roots = call->self->chains.all[0];
    chain_edit(roots, field_of(call), call->arguments[0]);
    modifier_note_edit(call->self, roots);
}

static void get_field(const method_call *call)
{
    const yure_tuning tuning = chain_tuning(call->self->chains.all[0]);
    gd_unwrap(field_value(&tuning, field_of(call)), call->result);
}

static void set_model(const method_call *call)
{
    call->self->model = *(const int64_t *)call->arguments[0];
    call->self->is_current = true;
    modifier_invalidate(call->self);
}

static void get_model(const method_call *call)
{
    *(int64_t *)call->result = modifier_model(call->self);
}

void modifier_register_properties(void)
{
    for (size_t i = 0; i < GD_COUNT(MEMBERS); ++i)
        class_add_property(&MEMBERS[i].info, set_member, get_member, &MEMBERS[i]);
    class_add_group("Tuning");
    const property_info model = model_property();
    class_add_property(&model, set_model, get_model, NULL);
    free((char *)model.hint_text);
    for (uint32_t field = 0; yure_tuning_field(field); ++field) {
        const property_info property = field_property(field, YURE_MODEL_KAWAII);
        class_add_property(&property, set_field, get_field, yure_tuning_field(field));
        free((char *)property.hint_text);
    }
}

static void suggest_bones(modifier *self, GDExtensionPropertyInfo *property)
{
    enum { HINT_ENUM_SUGGESTION = 3 };
    modifier_prepare(self);
    if (!self->simulation.skeleton.object)
        return;
    gd_variant node = gd_object(self->simulation.skeleton.object);
    char *names = gd_take_text(GD_ASK(&node, "get_concatenated_bone_names"));
    char *hint = gd_format("%d/%d:%s", GD_TYPE(STRING), HINT_ENUM_SUGGESTION, names);
    property->hint = HINT_TYPE_STRING;
    gd_unwrap(gd_text(hint), property->hint_string);
    free(hint);
    free(names);
}

static bool has_no_effect(modifier *self, const char *name)
{
    if (gd_take_bool(GD_ASK(&self->rig_file, "is_empty")))
        return false;
    if (strcmp(name, "units_per_meter") == 0)
        return true;
    const bool is_for_roots = strcmp(name, "tip_length") == 0 || strcmp(name, "model") == 0 ||
                              field_named(name) != YURE_NONE;
    return is_for_roots && !self->chains.all[0]->edited &&
           gd_take_bool(GD_ASK(&self->root_bones, "is_empty"));
}

GDExtensionBool modifier_adjust_property(void *instance, GDExtensionPropertyInfo *property)
{
    char *name = gd_take_text(gd_wrap(GD_TYPE(STRING_NAME), property->name));
    if (strcmp(name, "root_bones") == 0 && is_in_editor())
        suggest_bones(instance, property);
    if (strcmp(name, "scene_format") == 0 || has_no_effect(instance, name))
        property->usage &= ~(uint32_t)USAGE_EDITOR;
    free(name);
    return true;
}
