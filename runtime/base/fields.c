#include "base/fields.h"

#include "base/float_mode.h"

#include <stdio.h>

static int float_count(const yure_field *field)
{
    if (field->type == YURE_FIELD_QUATERNION)
        return 4;
    return field->type == YURE_FIELD_VECTOR ? 3 : field->type == YURE_FIELD_FLOAT;
}

static void set_default(void *member, const yure_field *field, float units_per_meter)
{
    if (field->type == YURE_FIELD_SWITCH)
        *(bool *)member = field->initial[0] != 0;
    else if (float_count(field) == 0)
        *(int32_t *)member = (int32_t)field->initial[0];
    const bool is_code = field->type == YURE_FIELD_FLOAT && field->initial[0] < 0;
    const float scale = field->is_length && !is_code ? units_per_meter : 1;
    for (int i = 0; i < float_count(field); ++i)
        if (field->initial[i] != 0)
            ((float *)member)[i] = yure_nearest_product(field->initial[i], scale);
}

void yure_set_defaults(void *item, yure_field_owner owner, float units_per_meter)
{
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_field_at(owner, i)) != NULL; ++i)
        set_default((char *)item + field->offset, field, units_per_meter);
}

static void check_number(yure_checker *check, const yure_field *field, double value)
{
    if (field->min == 0 && field->max == YURE_MAX_MAGNITUDE)
        yure_check_amount(check, field->name, value);
    else
        yure_check_range(check, field->name, value, field->min, field->max);
}

void yure_check_field(yure_checker *check, const void *item, const yure_field *field,
                      uint32_t bone_count)
{
    const void *member = (const char *)item + field->offset;
    if (field->type == YURE_FIELD_QUATERNION) {
        yure_check_rotation(check, field->name, (const float *)member);
    } else if (field->type == YURE_FIELD_BONE) {
        if (field->required || *(const int32_t *)member != YURE_NONE)
            yure_check_bone(check, field->name, *(const int32_t *)member, bone_count);
    } else if (float_count(field) > 0) {
        for (int i = 0; i < float_count(field); ++i)
            check_number(check, field, ((const float *)member)[i]);
    } else if (field->type != YURE_FIELD_SWITCH) {
        check_number(check, field, *(const int32_t *)member);
    }
}

bool yure_check_fields(yure_checker *check, const void *item, yure_field_owner owner,
                       const char *within, uint32_t bone_count)
{
    for (uint32_t i = 0; yure_field_at(owner, i); ++i) {
        yure_field field = *yure_field_at(owner, i);
        char name[64];
        if (within) {
            (void)snprintf(name, sizeof name, "%s%s", within, field.name);
            field.name = name;
        }
        yure_check_field(check, item, &field, bone_count);
    }
    return yure_passed(check);
}
