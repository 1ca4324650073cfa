/// A chain that shows forces as they are: with no memory, stiffness or fixed length, each of its
/// particles moves at just the velocity that a step adds.
#ifndef YURE_TESTS_RUNTIME_FORCES_GAUGE_H
#define YURE_TESTS_RUNTIME_FORCES_GAUGE_H

#include "runtime/scenes/trials.h"

/// Bones and particles alike. The root is 0, and each is 1 m below the last.
enum { GAUGE_MIDDLE = 1, GAUGE_END = 2 };

/// What rounding leaves of a measured velocity, in metres a second.
static const double GAUGE_ERROR = 1e-4;

scene *gauge_scene(void);

/// Plays one step, and returns a particle's velocity in it.
vec gauge_step(scene *s, int particle);

/// A force with default settings, for adding in play.
yure_force_def force_of(int32_t kind, vec vector);

/// The velocity that KawaiiPhysics's procedural wind has at a time on its clock, this share of the
/// way to the tip.
vec expected_wind(const yure_force_def *force, double time, double length_rate);
uint32_t expected_noise_hash(int32_t seed, int32_t index, int32_t channel);

#endif
