#include "fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Past this a range is no use as a slider, so the inspector lets values run beyond its ends.
static const float WIDEST_SLIDER = 360;

GDExtensionVariantType field_type(const yure_field *field)
{
    static const GDExtensionVariantType TYPES[] = {[YURE_FIELD_FLOAT] = GD_TYPE(FLOAT),
                                                   [YURE_FIELD_VECTOR] = GD_TYPE(VECTOR3),
                                                   [YURE_FIELD_BOOL] = GD_TYPE(BOOL),
                                                   [YURE_FIELD_CHOICE] = GD_TYPE(INT),
                                                   [YURE_FIELD_INTEGER] = GD_TYPE(INT),
                                                   [YURE_FIELD_SWITCH] = GD_TYPE(BOOL),
                                                   [YURE_FIELD_QUATERNION] = GD_TYPE(QUATERNION),
                                                   [YURE_FIELD_BONE] = GD_TYPE(STRING)};
    return TYPES[field->type];
}

gd_variant field_value(const yure_field *field, const void *member)
{
    switch (field->type) {
    case YURE_FIELD_FLOAT:
        return gd_float(*(const float *)member);
    case YURE_FIELD_VECTOR:
    case YURE_FIELD_QUATERNION:
        return gd_wrap(field_type(field), member);
    case YURE_FIELD_BOOL:
        return gd_bool(*(const int32_t *)member);
    case YURE_FIELD_SWITCH:
        return gd_bool(*(const bool *)member);
    default:
        return gd_int(*(const int32_t *)member);
    }
}

void field_store(const yure_field *field, void *member, const gd_variant *value)
{
    switch (field->type) {
    case YURE_FIELD_FLOAT:
        *(float *)member = (float)gd_take_float(gd_copy(value));
        break;
    case YURE_FIELD_VECTOR:
    case YURE_FIELD_QUATERNION:
        gd_unwrap(gd_copy(value), member);
        break;
    case YURE_FIELD_SWITCH:
        *(bool *)member = gd_is_set(value);
        break;
    default:
        *(int32_t *)member = (int32_t)gd_take_int(gd_copy(value));
    }
}

void hint_add_choice(property_info *property, const char *choice)
{
    const size_t used = strlen(property->hint_text);
    const bool is_first = used == 0 || property->hint_text[used - 1] == ':';
    snprintf(property->hint_text + used, MAX_HINT_LENGTH - used, "%s%s", is_first ? "" : ",",
             choice);
}

static void hint_choices(property_info *property, const char *const *choices)
{
    property->hint = HINT_ENUM;
    for (; *choices; ++choices) {
        gd_variant choice = gd_text(*choices);
        char *title = gd_take_text(GD_ASK(&choice, "capitalize"));
        hint_add_choice(property, title);
        free(title);
        gd_drop(choice);
    }
}

// Whole numbers only, since the host's locale may write a decimal comma. Lengths get no suffix, as
// they are in the rig's units.
static void hint_range(property_info *property, const yure_field *field)
{
    static const char *const SUFFIXES[] = {[YURE_UNIT_SECONDS] = ",suffix:s",
                                           [YURE_UNIT_DEGREES] = ",degrees",
                                           [YURE_UNIT_TURN_SPEED] = ",suffix:°/s",
                                           [YURE_UNIT_HERTZ] = ",suffix:Hz"};
    const char *suffix = (size_t)field->unit < GD_COUNT(SUFFIXES) ? SUFFIXES[field->unit] : NULL;
    const bool open_below = -field->min > WIDEST_SLIDER;
    const bool open_above = field->max > WIDEST_SLIDER;
    const bool is_vrm_speed = field == yure_tuning_field(YURE_SETTING_STIFFNESS);
    const int open_end = field->is_length ? 1 : (int)WIDEST_SLIDER;
    property->hint = HINT_RANGE;
    snprintf(property->hint_text, MAX_HINT_LENGTH, "%d,%d,%s%s%s%s%s",
             open_below ? -open_end : (int)field->min, open_above ? open_end : (int)field->max,
             field->type == YURE_FIELD_INTEGER ? "1" : "0.0001", open_below ? ",or_less" : "",
             open_above || is_vrm_speed ? ",or_greater" : "", open_above ? ",hide_control" : "",
             suffix ? suffix : "");
}

property_info field_property(const yure_field *field)
{
    property_info property = {.name = field->name, .type = field_type(field), .help = field->help};
    if (field->type == YURE_FIELD_CHOICE)
        hint_choices(&property, field->choices);
    else if (field->type == YURE_FIELD_FLOAT || field->type == YURE_FIELD_INTEGER)
        hint_range(&property, field);
    else if (field->type == YURE_FIELD_BONE)
        hint_add_choice(&property, "bones");
    return property;
}
