/// What is measured of each chain in each run.
#ifndef YURE_CLI_MEASURE_MEASURES_H
#define YURE_CLI_MEASURE_MEASURES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum measure {
    MEASURE_DRIFT,       ///< Percent of the chain's length.
    MEASURE_RMS,         ///< Of the drift.
    MEASURE_JUDDER,      ///< A ratio of accelerations. 1 is ideal.
    MEASURE_STRETCH,     ///< Percent of the bone's length.
    MEASURE_PENETRATION, ///< Millimetres.
    MEASURE_DEEP_FRAMES, ///< Percent of the frames.
    MEASURE_TANGLE,      ///< Seconds.
    MEASURE_SPIN,        ///< Degrees.
    MEASURE_CUT,         ///< Millimetres, between the skinned meshes.
    MEASURE_CUT_FRAMES,  ///< Percent of the frames.
    MEASURE_COUNT,
} measure;

/// What a measure is called, wherever it is shown.
typedef struct measure_names {
    const char *key;            ///< In JSON.
    const char *heading, *unit; ///< In a table.
    const char *gate;           ///< NULL if it has none.
    const char *subject;        ///< In a sentence.
    const char *needs;          ///< What measuring it takes.
} measure_names;

extern const measure_names MEASURES[MEASURE_COUNT];

typedef struct moment {
    size_t frame;
    double time;
} moment;

/// A measure's value, and where it was worst.
typedef struct peak {
    double value; ///< NaN when it could not be measured.
    moment at;
    const char *bone;
} peak;

#define NO_PEAK ((peak){.value = NAN})

typedef struct chain_measures {
    peak of[MEASURE_COUNT];
} chain_measures;

/// Keeps the higher of the two, and says whether that is the new one.
static inline bool peak_raise(peak *highest, peak other)
{
    bool higher = other.value > highest->value || (isnan(highest->value) && !isnan(other.value));
    if (higher)
        *highest = other;
    return higher;
}

#endif
