/// Forces, authored in a rig or added to a node in play. All act in every step, as functions of
/// simulated time and a seed.
#ifndef YURE_FORCE_H
#define YURE_FORCE_H

#include "base.h"

/// The most keys, over all its curves, of a force that is added or changed in play.
enum { YURE_MAX_LIVE_FORCE_KEYS = 12 };

enum { YURE_MAX_CURVE_SAMPLES = 64 };

typedef enum yure_force_kind {
    YURE_FORCE_BASIC,           ///< Adds the velocity `vector` in every step, or each `interval`.
    YURE_FORCE_GRAVITY,         ///< Accelerates by `vector`.
    YURE_FORCE_CURVE,           ///< Adds the velocity of `curves`, which loop.
    YURE_FORCE_WIND,            ///< Adds the scene wind's velocity, times the scale.
    YURE_FORCE_PROCEDURAL_WIND, ///< Adds the velocity of `wind`, in the direction of `vector`.
    YURE_FORCE_IMPULSE,         ///< Adds the velocity `vector` in the next step, and ends.
} yure_force_kind;

/// How a curve force reads its curves over one step.
typedef enum yure_sampling {
    YURE_SAMPLING_SINGLE,
    YURE_SAMPLING_AVERAGE,
    YURE_SAMPLING_MAX,
    YURE_SAMPLING_MIN,
} yure_sampling;

/// strength = (constant + sway + ripple) * cycle + random. Strengths are in units a second and
/// default to 0. Periods are in seconds, from 0.01. Phases are in degrees.
typedef struct yure_wind {
    float constant;
    float sway, sway_period, sway_phase;       ///< A wave of the whole chain. Period 1.
    float ripple, ripple_period, ripple_phase; ///< A wave that runs to the tip. Period 1.
    float ripple_tip_delay;                    ///< The tip's lag in phase. Default 180.
    float cycle_min, cycle_max;                ///< A slow swell between two factors. Defaults 1.
    float cycle_period, cycle_phase;           ///< Period 10.
    float random, random_period;               ///< Smooth noise. Period 0.5.
    float direction_period;                    ///< Of the wandering by `noise_angle`. Default 1.
} yure_wind;

typedef struct yure_force_def {
    uint32_t size;
    const char *name; ///< Optional, for messages.
    int32_t kind;     ///< A yure_force_kind. Default basic.
    bool enabled;     ///< Default true. A disabled force's clock runs on.
    int32_t space;    ///< A yure_space. Default world. The scene wind is always in the world.
    float vector[3];  ///< Default zero; a procedural wind then blows along +X.
    /// A factor drawn in each step from this range. Defaults 1. Procedural wind ignores it.
    float scale_min, scale_max;
    int32_t seed;
    float time_scale;  ///< The speed of a curve's or a procedural wind's clock. Default 1.
    float interval;    ///< Seconds between a basic force's one-step pulses. Default 0: steady.
    float noise_angle; ///< How far either wind's direction wanders. Default 0.

    yure_curve curves[3]; ///< Velocity along x, y and z, by time. One with no keys is 0.
    int32_t sampling;     ///< A yure_sampling. Default single.
    int32_t sample_count; ///< Per step, unless single: 1 to 64. Default 10.
    yure_wind wind;

    /// If any, only these bones feel the force. A tip or a subdivision counts as the bone above it.
    const int32_t *bones;
    uint32_t bone_count;
    const int32_t *ignored_bones;
    uint32_t ignored_bone_count;
    yure_curve length_curve; ///< A factor, from the root (0) to the farthest tip (1).

    /// Simulated seconds, ramps included. Default 0: until it is stopped.
    float duration;
    /// Defaults 0. Ramps that do not fit the duration shrink in proportion.
    float blend_in, blend_out;
    uint32_t padding; ///< Unused: see sizes.h.
} yure_force_def;

YURE_API void yure_force_def_init(yure_force_def *def, size_t size);

/// The procedural winds "breeze", "strong" and "storm". NULL past the last.
YURE_API const char *yure_wind_preset_name(uint32_t index);

/// Makes the force a procedural wind of that preset. Its direction, phases and seed stay.
YURE_API yure_result yure_force_apply_wind_preset(yure_force_def *def, const char *name,
                                                  float units_per_meter, yure_error *error);

#endif
