#include "clock/envelope.h"

yure_envelope yure_envelope_from(double start, yure_timing timing)
{
    if (timing.duration == 0)
        return (yure_envelope){start, DBL_MAX, timing.blend_in, 0};
    const double ramps = (double)timing.blend_in + timing.blend_out;
    const double fit = ramps > timing.duration ? timing.duration / ramps : 1;
    return (yure_envelope){start, start + timing.duration, timing.blend_in * fit,
                           timing.blend_out * fit};
}

static double ramp(double elapsed, double length)
{
    if (elapsed >= length || length == 0)
        return 1;
    return elapsed > 0 ? elapsed / length : 0;
}

static double strength_at(const yure_envelope *envelope, double time)
{
    const double rising = ramp(time - envelope->start, envelope->rise);
    const double falling = ramp(envelope->end - time, envelope->fall);
    return rising < falling ? rising : falling;
}

float yure_envelope_at(const yure_envelope *envelope, double time, double snap)
{
    return time > envelope->start + snap && time - snap <= envelope->end
               ? (float)strength_at(envelope, time)
               : 0;
}

void yure_fade_envelope(yure_envelope *envelope, double now, double fade_time)
{
    const double strength = strength_at(envelope, now);
    const double end = now + (strength > 0 ? fade_time : 0);
    envelope->end = end < envelope->end ? end : envelope->end;
    envelope->rise = 0;
    envelope->fall = strength > 0 && envelope->end > now ? (envelope->end - now) / strength : 0;
}
