// Turns frame times into steps. It knows no bones.
#ifndef YURE_CLOCK_CLOCK_H
#define YURE_CLOCK_CLOCK_H

#include "base/strict_float.h"

#include <yure/settings.h>

// Times this close, as a share of a step, are the same time. It lets frame times that were rounded
// to float take exactly one step for ever.
#define YURE_SNAP 1e-4

// In seconds.
typedef struct yure_clock {
    double step_length;
    double last_length; // of the last committed step, fixed or legacy
    double time;        // at the end of that step
    double carried;     // since then
} yure_clock;

// What one frame will do.
typedef struct yure_plan {
    uint32_t steps;
    bool is_legacy;
    double length;  // of each
    double kept;    // the seconds that are simulated: the end of the frame
    double lost;    // the seconds before them
    double first;   // when the first step ends, from the start of `kept`
    double carried; // after the frame
} yure_plan;

yure_plan yure_plan_frame(const yure_clock *clock, const yure_settings *settings, double seconds);

// The share of the kept time at which a step ends, counting steps from 0.
static inline float yure_step_fraction(const yure_plan *plan, uint32_t step)
{
    if (step + 1 == plan->steps && plan->carried == 0)
        return 1;
    return (float)((plan->first + step * plan->length) / plan->kept);
}

// The time of the last frame.
static inline double yure_clock_now(const yure_clock *clock)
{
    return clock->time + clock->carried;
}

// Keeps the carried share of a step, so that the picture does not jump.
void yure_set_step_length(yure_clock *clock, double length);

#endif
