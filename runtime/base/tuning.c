#include "base/tuning.h"

#include "base/geometry.h"

#include <string.h>
#include <yure/rig.h>

static const char *const VECTOR_SPACES[] = {"component", "world", NULL};
static const char *const SPACES[] = {"component", "world", "bone", NULL};
static const char *const AXES[] = {"none", "x", "y", "z", NULL};
static const char *const INERTIAS[] = {"velocity", "acceleration", NULL};

#define HUGE_VALUE YURE_MAX_MAGNITUDE
#define MEMBER(member) .name = #member, .offset = offsetof(yure_tuning, member)

static const yure_field FIELDS[] = {
    {MEMBER(damping), .max = 1},
    {MEMBER(stiffness), .max = 1},
    {MEMBER(world_damping_location), .max = 1},
    {MEMBER(world_damping_rotation), .max = 1},
    {MEMBER(radius), .max = HUGE_VALUE, .is_length = true},
    {MEMBER(limit_angle), .max = 180},
    {MEMBER(gravity), .type = YURE_FIELD_VECTOR, .min = -HUGE_VALUE, .max = HUGE_VALUE,
     .is_length = true},
    {MEMBER(gravity_space), .type = YURE_FIELD_CHOICE, .max = 1, .choices = VECTOR_SPACES},
    {MEMBER(legacy_gravity), .type = YURE_FIELD_BOOL, .max = 1},
    {MEMBER(gravity_compensation), .max = 1},
    {MEMBER(constant_force), .type = YURE_FIELD_VECTOR, .min = -HUGE_VALUE, .max = HUGE_VALUE,
     .is_length = true},
    {MEMBER(constant_force_space), .type = YURE_FIELD_CHOICE, .max = 1, .choices = VECTOR_SPACES},
    {MEMBER(planar), .type = YURE_FIELD_CHOICE, .max = 3, .choices = AXES},
    {MEMBER(hinge_axis), .type = YURE_FIELD_VECTOR, .min = -HUGE_VALUE, .max = HUGE_VALUE},
    {MEMBER(hinge_min), .min = -180, .max = 180},
    {MEMBER(hinge_max), .min = -180, .max = 180},
    {MEMBER(stretch), .max = 4},
    {MEMBER(squash), .max = 1},
    {MEMBER(friction), .max = 4},
    {MEMBER(space), .type = YURE_FIELD_CHOICE, .max = 2, .choices = SPACES},
    {MEMBER(inertia), .type = YURE_FIELD_CHOICE, .max = 1, .choices = INERTIAS},
    {MEMBER(air_drag), .max = 1},
    {MEMBER(max_speed), .max = HUGE_VALUE, .is_length = true},
    {MEMBER(max_turn_speed), .max = HUGE_VALUE},
    {MEMBER(move_scale), .type = YURE_FIELD_VECTOR, .min = -100, .max = 100},
    {MEMBER(wind_response), .min = -1e6F, .max = 1e6F},
    {MEMBER(wind_flutter), .max = 1},
    {MEMBER(wind_noise_angle), .max = 180},
    {MEMBER(alpha), .max = 1},
};

const yure_field *yure_tuning_field(uint32_t index)
{
    return index < sizeof FIELDS / sizeof FIELDS[0] ? &FIELDS[index] : NULL;
}

static void check_field(yure_checker *check, const yure_tuning *tuning, const yure_field *field,
                        float max)
{
    const char *member = (const char *)tuning + field->offset;
    if (field->type == YURE_FIELD_BOOL || field->type == YURE_FIELD_CHOICE) {
        int32_t choice = 0;
        memcpy(&choice, member, sizeof choice);
        yure_check_range(check, field->name, choice, field->min, max);
        return;
    }
    for (size_t i = 0; i < (field->type == YURE_FIELD_VECTOR ? 3U : 1U); ++i) {
        float value = 0;
        memcpy(&value, member + i * sizeof value, sizeof value);
        if (field->min == 0 && max == HUGE_VALUE)
            yure_check_amount(check, field->name, value);
        else
            yure_check_range(check, field->name, value, field->min, max);
    }
}

bool yure_check_tuning(yure_checker *check, const yure_tuning *tuning, int32_t model)
{
    for (uint32_t i = 0; yure_tuning_field(i); ++i) {
        const bool is_speed = model == YURE_MODEL_VRM && i == YURE_SETTING_STIFFNESS;
        check_field(check, tuning, &FIELDS[i], is_speed ? HUGE_VALUE : FIELDS[i].max);
    }
    if (tuning->hinge_min > tuning->hinge_max)
        yure_refuse(check, YURE_ERROR_RANGE, "hinge_min", "%g is above hinge_max, %g; swap them",
                    (double)tuning->hinge_min, (double)tuning->hinge_max);
    for (size_t i = 0; i < sizeof tuning->reserved / sizeof tuning->reserved[0]; ++i)
        if (tuning->reserved[i] != 0)
            yure_refuse(check, YURE_ERROR_ARGUMENT, "reserved",
                        "must be zero; start from yure_tuning_init");
    return yure_passed(check);
}

static bool has_own_inertia(const yure_tuning *tuning)
{
    const float *scale = tuning->move_scale;
    return tuning->space != YURE_SPACE_COMPONENT || tuning->inertia != YURE_INERTIA_VELOCITY ||
           tuning->max_speed > 0 || tuning->max_turn_speed > 0 || scale[0] != 1 || scale[1] != 1 ||
           scale[2] != 1;
}

static uint32_t need_if(bool condition, yure_need need)
{
    return condition ? (uint32_t)need : 0;
}

uint32_t yure_needs_of(const yure_tuning *tunings, uint32_t count)
{
    uint32_t needs = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const yure_tuning *tuning = &tunings[i];
        needs |= need_if(tuning->limit_angle > 0, YURE_NEEDS_CONE) |
                 need_if(tuning->planar != YURE_AXIS_NONE, YURE_NEEDS_PLANE) |
                 need_if(!yure_is_zero(yure_vec3_from(tuning->hinge_axis)), YURE_NEEDS_HINGE) |
                 need_if(tuning->stretch > 0 || tuning->squash > 0, YURE_NEEDS_JIGGLE) |
                 need_if(tuning->friction > 0, YURE_NEEDS_FRICTION) |
                 need_if(tuning->gravity_compensation > 0, YURE_NEEDS_COMPENSATION) |
                 need_if(has_own_inertia(tuning), YURE_NEEDS_OWN_INERTIA) |
                 need_if(tuning->wind_response != 0, YURE_NEEDS_WIND) |
                 need_if(tuning->alpha < 1, YURE_NEEDS_BLEND) |
                 need_if(tuning->alpha == 0, YURE_NEEDS_MUTING) |
                 need_if(tuning->alpha > 0, YURE_NEEDS_RUNNING);
    }
    return needs;
}

void yure_read_settings(const yure_tuning *tuning, float out[YURE_SETTING_COUNT])
{
    for (int i = 0; i < YURE_SETTING_COUNT; ++i)
        memcpy(&out[i], (const char *)tuning + FIELDS[i].offset, sizeof out[i]);
}
