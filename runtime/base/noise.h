// Seeded noise, the same as KawaiiPhysics's procedural wind. Values are in [-1, 1).
#ifndef YURE_BASE_NOISE_H
#define YURE_BASE_NOISE_H

#include "base/geometry.h"

// An independent value for each whole number at or below `position`.
float yure_noise_draw(uint32_t seed, double position, uint32_t channel);

// Those values, joined smoothly.
float yure_noise(uint32_t seed, double position, uint32_t channel);

// A turn about a random axis by up to `degrees`. It uses four channels.
yure_quat yure_noise_turn(uint32_t seed, double position, uint32_t channel, float degrees);

#endif
