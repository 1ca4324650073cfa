// Conversion from a definition's units, and from the world's, into the component's.
// docs/integrating.md has the rules.
#ifndef YURE_RIG_UNITS_H
#define YURE_RIG_UNITS_H

#include "base/geometry.h"

#include <yure/units.h>

// Component units in one unit of each. All are 1 for a host that gives no scale.
typedef struct yure_unit_factors {
    float definition;
    float textbook; // of the Earth's gravity and the default radius
    float world;    // of wind, gusts and impulses
} yure_unit_factors;

// How many times the greater of two positive numbers is the lesser.
static inline float yure_apart(float a, float b)
{
    return a > b ? a / b : b / a;
}

// A bone's rest pose in the component. It takes any parents, even bad ones.
yure_transform yure_rest_in_component(const yure_bone_def *bones, uint32_t count, int32_t bone);

#endif
