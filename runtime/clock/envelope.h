// A strength that rises, holds and falls on simulated time.
#ifndef YURE_CLOCK_ENVELOPE_H
#define YURE_CLOCK_ENVELOPE_H

#include "base/strict_float.h"

#include <stdbool.h>

// In seconds.
typedef struct yure_timing {
    float duration; // 0 has no end
    float blend_in, blend_out;
} yure_timing;

typedef struct yure_envelope {
    double start, end;
    double rise, fall;
} yure_envelope;

yure_envelope yure_envelope_from(double start, yure_timing timing);

// From 0 to 1. A step counts if it ends after the start, and not after the end; `snap` keeps
// rounding from deciding that differently at different frame rates.
float yure_envelope_at(const yure_envelope *envelope, double time, double snap);

// Falls from the strength at `now`, and ends no later than it would have.
void yure_fade_envelope(yure_envelope *envelope, double now, double fade_time);

static inline bool yure_is_timed(const yure_envelope *envelope)
{
    return envelope->end < DBL_MAX;
}

#endif
