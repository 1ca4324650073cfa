// The properties that every modifier has.
#include "modifier.h"
#include "record.h"

#include <stdlib.h>
#include <string.h>

/// A property that is a plain member of the modifier. One with no type is a heading.
typedef struct member_property {
    property_info info;
    size_t offset;
    void (*changed)(modifier *self);
} member_property;

void modifier_change_chains(modifier *self)
{
    gd_variant node = gd_object(self->object);
    modifier_invalidate(self);
    gd_drop(GD_ASK(&node, "notify_property_list_changed"));
}

static void forget_warm_up_refusal(modifier *self)
{
    modifier_note(self, &self->refusals[REFUSED_WARM_UP], YURE_OK, NULL);
}

#define MEMBER(member, TYPE) \
    .offset = offsetof(modifier, member), .info.name = #member, .info.type = GD_TYPE(TYPE)
#define HINT(KIND, text) .info.hint = HINT_##KIND, .info.hint_text = text
#define HELP .info.help

static const member_property MEMBERS[] = {
    {MEMBER(rig, OBJECT), HINT(RESOURCE_TYPE, RIG_CLASS), .changed = modifier_change_chains,
     HELP = "The chains, links and forces. Its colliders are the [YureCollider3D] nodes under this "
            "one."},
    {MEMBER(rig_file, STRING), HINT(FILE, "*.json"), .changed = modifier_change_chains,
     HELP = "A rig file to follow, in place of [member rig]."},
    {MEMBER(root_bones, PACKED_STRING_ARRAY), HINT(NONE, "bones"),
     .changed = modifier_change_chains,
     HELP = "Everything below these bones sways, as one chain with the settings under Tuning."},
    {MEMBER(tip_length, FLOAT), HINT(RANGE, "0,1,0.001,or_greater"), .changed = modifier_invalidate,
     HELP = "Gives the last bones of [member root_bones] a point this far beyond them to aim at."},
    {MEMBER(units_per_meter, FLOAT), HINT(RANGE, "0,100,0.001,or_greater,hide_control"),
     .changed = modifier_invalidate,
     HELP = "0 works the units out from the skeleton, and lengths are in metres. Otherwise the "
            "skeleton's units in a metre, which lengths are then in. A rig has its own."},
    {MEMBER(preset, STRING), .changed = modifier_apply_tunings,
     HELP = "The name of one of the rig's presets. Empty for its own tuning."},
    {MEMBER(wind, VECTOR3), HINT(NONE, "suffix:m/s"), HELP = "The air's velocity in the world."},

    {.info.name = "Time"},
    {MEMBER(time_scale, FLOAT), HINT(RANGE, "0,2,0.001,or_greater"),
     .changed = modifier_apply_clock, HELP = "Slows or speeds the sway alone. 0 holds it."},
    {MEMBER(target_framerate, FLOAT), HINT(RANGE, "0,240,1,or_greater"),
     .changed = modifier_apply_clock, HELP = "Steps a second. 0 takes the rig's, or 60."},
    {MEMBER(warm_up_steps, INT), HINT(RANGE, "0,240,1,or_greater"),
     .changed = forget_warm_up_refusal,
     HELP = "Steps run at each start, so that the chains have settled when first seen. 0 takes "
            "the rig's."},

    {.info.name = "Surroundings"},
    {MEMBER(reference_node, NODE_PATH), HINT(NODE_TYPES, "Node3D"),
     HELP = "A lift or a vehicle whose own motion the chains do not feel."},
    // In Godot's hints, 22 is a NodePath, 26 its node types, and 4 a String.
    {MEMBER(other_characters, ARRAY), HINT(TYPE_STRING, "22/26:" MODIFIER_CLASS),
     HELP = "Paths to the modifiers whose colliders these chains meet too."},
    {MEMBER(collision_mask, INT), HINT(PHYSICS_LAYERS, ""),
     HELP = "The layers of the physics bodies that the chains meet. The character's own are passed "
            "over."},
    {MEMBER(wind_mask, INT), HINT(PHYSICS_LAYERS, ""),
     HELP = "The layers of the [Area3D] nodes whose wind the chains feel, in metres a second."},
    {MEMBER(pins, DICTIONARY), HINT(TYPE_STRING, "4:;22/26:Node3D"),
     HELP = "Bones of strands, each with the path of the node that holds it."},

    {.info.name = "Level of Detail"},
    {MEMBER(fade_distance, FLOAT), HINT(RANGE, "0,100,0.1,or_greater,suffix:m"),
     HELP = "Farther from the camera the sway fades out, and is not simulated. 0 is never."},
    {MEMBER(fade_off_screen, BOOL), HELP = "The same outside the camera's view."},
    {MEMBER(lod_distances, PACKED_FLOAT32_ARRAY),
     HELP = "Each distance passed is one more LOD, for the rig's bones and its LOD threshold."},
};

static bool is_kept_in_variant(const member_property *property)
{
    const GDExtensionVariantType type = property->info.type;
    return type == GD_TYPE(STRING) || type >= GD_TYPE(NODE_PATH);
}

static void *member_of(modifier *self, const member_property *property)
{
    return (char *)self + property->offset;
}

void modifier_create_properties(modifier *self)
{
    for (const member_property *each = MEMBERS; each < MEMBERS + GD_COUNT(MEMBERS); ++each)
        if (is_kept_in_variant(each) && each->info.type != GD_TYPE(OBJECT))
            *(gd_variant *)member_of(self, each) = gd_empty(each->info.type);
}

void modifier_release_properties(modifier *self)
{
    for (const member_property *each = MEMBERS; each < MEMBERS + GD_COUNT(MEMBERS); ++each)
        if (is_kept_in_variant(each))
            gd_drop(*(gd_variant *)member_of(self, each));
}

static void set_member(const method_call *call)
{
    const member_property *property = call->subject;
    void *member = member_of(call->self, property);
    if (is_kept_in_variant(property)) {
        gd_drop(*(gd_variant *)member);
        *(gd_variant *)member = gd_copy(&call->arguments[0]);
    } else {
        gd_unwrap(gd_copy(&call->arguments[0]), member);
    }
    if (property->changed)
        property->changed(call->self);
}

static void get_member(const method_call *call)
{
    const member_property *property = call->subject;
    const void *member = member_of(call->self, property);
    *call->result =
        is_kept_in_variant(property) ? gd_copy(member) : gd_wrap(property->info.type, member);
}

static uint32_t field_of(const method_call *call)
{
    return (uint32_t)((const yure_field *)call->subject - yure_tuning_field(0));
}

static void set_field(const method_call *call)
{
    chain *roots = call->self->chains.all[0];
    chain_edit(roots, field_of(call), &call->arguments[0]);
    modifier_note_edit(call->self, roots);
}

static void get_field(const method_call *call)
{
    const chain *roots = call->self->chains.all[0];
    const yure_tuning tuning = chain_edited(roots, roots->base);
    *call->result = tuning_value(&tuning, field_of(call));
}

static void set_model(const method_call *call)
{
    call->self->model = gd_take_int(gd_copy(&call->arguments[0]));
    call->self->is_current = true;
    modifier_invalidate(call->self);
}

static void get_model(const method_call *call)
{
    *call->result = gd_int(modifier_model(call->self));
}

static const yure_field *model_field(void)
{
    uint32_t index = 0;
    while (yure_field_at(YURE_FIELDS_CHAIN, index)->offset != offsetof(yure_chain_def, model))
        ++index;
    return yure_field_at(YURE_FIELDS_CHAIN, index);
}

void modifier_register_properties(void)
{
    for (const member_property *each = MEMBERS; each < MEMBERS + GD_COUNT(MEMBERS); ++each)
        if (each->info.type == GD_TYPE(NIL))
            class_add_group(each->info.name);
        else
            class_add_property(&each->info, set_member, get_member, each);
    class_add_group("Tuning");
    const property_info model = field_property(model_field());
    class_add_property(&model, set_model, get_model, NULL);
    for (uint32_t field = 0; yure_tuning_field(field); ++field) {
        const property_info property = field_property(yure_tuning_field(field));
        class_add_property(&property, set_field, get_field, yure_tuning_field(field));
    }
}

static bool has_no_effect(modifier *self, const char *name)
{
    const bool has_rig = gd_is_set(&self->rig) || gd_is_set(&self->rig_file);
    const bool has_roots = gd_is_set(&self->root_bones);
    if (strcmp(name, "units_per_meter") == 0)
        return has_rig || !has_roots;
    const bool is_for_roots = strcmp(name, "tip_length") == 0 || strcmp(name, "model") == 0 ||
                              tuning_field_named(name) != YURE_NONE;
    return is_for_roots && !has_roots && !self->chains.all[0]->edited;
}

GDExtensionBool modifier_adjust_property(void *instance, GDExtensionPropertyInfo *property)
{
    char *name = gd_take_text(gd_wrap(GD_TYPE(STRING_NAME), property->name));
    if (has_no_effect(instance, name))
        property->usage &= ~(uint32_t)USAGE_EDITOR;
    free(name);
    return true;
}
