/// Tapered capsules, and fitting them to points.
#ifndef YURE_AUTHORING_RIGS_CAPSULE_H
#define YURE_AUTHORING_RIGS_CAPSULE_H

#include "authoring/transform.h"

/// A sphere when its ends meet.
typedef struct capsule {
    dvec3 ends[2];
    double radii[2];
} capsule;

typedef struct ball {
    dvec3 center;
    double radius;
} ball;

/// From the surface to a point. Negative inside.
double capsule_gap(const capsule *shape, dvec3 point);

dvec3 capsule_middle(const capsule *shape);

double capsule_mean_radius(const capsule *shape);

/// A tight one around all but a few stray points. It tries their longest axis, and `likely_axis`.
capsule capsule_around(const dvec3 *points, uint32_t count, dvec3 likely_axis);

/// Moves and shrinks it until it all but clears the obstacles, losing few of the points.
void capsule_give_way(capsule *shape, const dvec3 *points, uint32_t count, const ball *obstacles,
                      uint32_t obstacle_count);

#endif
