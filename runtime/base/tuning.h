// Checks tunings, and tells which parts of the step they need.
#ifndef YURE_BASE_TUNING_H
#define YURE_BASE_TUNING_H

#include "base/check.h"

#include <yure/tuning.h>

// Parts of the step that run only when some chain asks for them.
typedef enum yure_need {
    YURE_NEEDS_CONE = 1 << 0,
    YURE_NEEDS_PLANE = 1 << 1,
    YURE_NEEDS_HINGE = 1 << 2,
    YURE_NEEDS_JIGGLE = 1 << 3,
    YURE_NEEDS_FRICTION = 1 << 4,
    YURE_NEEDS_COMPENSATION = 1 << 5,
    YURE_NEEDS_OWN_INERTIA = 1 << 6, // anything but the plain component-space kind
    YURE_NEEDS_WIND = 1 << 7,
    YURE_NEEDS_BLEND = 1 << 8,    // an alpha below 1
    YURE_NEEDS_MUTING = 1 << 9,   // an alpha of 0
    YURE_NEEDS_RUNNING = 1 << 10, // an alpha above 0
    YURE_NEEDS_RIDING_UP = 1 << 11
} yure_need;

bool yure_check_tuning(yure_checker *check, const yure_tuning *tuning, int32_t model);

// The union of the tunings' yure_need bits.
uint32_t yure_needs_of(const yure_tuning *tunings, uint32_t count);

// The six settings in the order of yure_setting.
void yure_read_settings(const yure_tuning *tuning, float out[YURE_SETTING_COUNT]);

#endif
