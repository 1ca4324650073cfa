#include "base/tuning.h"

#include "base/fields.h"
#include "base/geometry.h"

#include <string.h>
#include <yure/rig.h>

bool yure_check_tuning(yure_checker *check, const yure_tuning *tuning, int32_t model)
{
    for (uint32_t i = 0; yure_tuning_field(i); ++i) {
        yure_field field = *yure_tuning_field(i);
        if (model == YURE_MODEL_VRM && i == YURE_SETTING_STIFFNESS)
            field.max = YURE_MAX_MAGNITUDE; // There it is a speed.
        yure_check_field(check, tuning, &field, 0);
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
                 need_if(tuning->ride_up > 0, YURE_NEEDS_RIDING_UP) |
                 need_if(tuning->alpha < 1, YURE_NEEDS_BLEND) |
                 need_if(tuning->alpha == 0, YURE_NEEDS_MUTING) |
                 need_if(tuning->alpha > 0, YURE_NEEDS_RUNNING);
    }
    return needs;
}

void yure_read_settings(const yure_tuning *tuning, float out[YURE_SETTING_COUNT])
{
    for (uint32_t i = 0; i < YURE_SETTING_COUNT; ++i)
        memcpy(&out[i], (const char *)tuning + yure_tuning_field(i)->offset, sizeof out[i]);
}
