#include "meter.h"

#include <stdlib.h>

/// Judder leaves out this many seconds at the start, where the chains first fall into place.
static const double SETTLING_TIME = 0.5;

/// A shorter frame, such as a pause, counts as part of the next: its speed would be all rounding.
static const double SHORTEST_FRAME = 2e-4;

/// The rounding of floats, as a share of a chain's length. Accelerations that it could cause are
/// no judder.
static const double POSITION_NOISE = 2e-6;

typedef struct end_motion {
    dvec3 position, velocity;
} end_motion;

typedef struct chain_sums {
    double drift_squares, drift_samples;
    double shown_squares, wanted_squares, noise_squares; ///< Of accelerations.
    peak jolt; ///< Where the acceleration most passed the reference's.
} chain_sums;

struct meter {
    const sway_layout *layout;
    const track *reference;
    chain_measures *results;
    chain_sums *sums;
    dvec3 *wanted;
    end_motion *shown_motion, *wanted_motion;
    size_t frame_count, frames_since_jump;
    double start, last_span;
    moment last;
    asset_pool pool;
};

meter *meter_start(const sway_layout *layout, const track *reference, chain_measures *results)
{
    meter *gauge = asset_alloc(1, sizeof *gauge);
    *gauge = (meter){.layout = layout, .reference = reference, .results = results};
    gauge->sums = pool_alloc(&gauge->pool, layout->chain_count, sizeof *gauge->sums);
    gauge->wanted = pool_alloc(&gauge->pool, layout->end_count, sizeof *gauge->wanted);
    gauge->shown_motion = pool_alloc(&gauge->pool, layout->end_count, sizeof(end_motion));
    gauge->wanted_motion = pool_alloc(&gauge->pool, layout->end_count, sizeof(end_motion));
    for (uint32_t chain = 0; chain < layout->chain_count; ++chain) {
        gauge->sums[chain].jolt = NO_PEAK;
        for (int kind = 0; kind < MEASURE_COUNT; ++kind)
            results[chain].of[kind] = NO_PEAK;
    }
    return gauge;
}

double drift_percent(const sway_layout *layout, uint32_t point, dvec3 position, dvec3 wanted)
{
    double length = layout_tree_length(layout, point);
    return length > 0 ? 100 * dvec3_distance(position, wanted) / length : 0;
}

/// Returns the square of the acceleration at the frame before, by divided differences, since
/// frames need not be even.
static double advance(end_motion *motion, dvec3 position, double span, double last_span)
{
    dvec3 velocity = dvec3_scale(dvec3_sub(position, motion->position), 1 / span);
    dvec3 acceleration = dvec3_scale(dvec3_sub(velocity, motion->velocity), 2 / (span + last_span));
    *motion = (end_motion){position, velocity};
    return dvec3_dot(acceleration, acceleration);
}

static void add_accelerations(meter *gauge, const dvec3 *positions, double span)
{
    const sway_layout *layout = gauge->layout;
    bool counts = gauge->frames_since_jump >= 2 && gauge->last.time >= gauge->start + SETTLING_TIME;
    for (uint32_t i = 0; i < layout->end_count; ++i) {
        uint32_t end = layout->ends[i];
        double shown = advance(&gauge->shown_motion[i], positions[end], span, gauge->last_span);
        double wanted = advance(&gauge->wanted_motion[i], gauge->wanted[i], span, gauge->last_span);
        if (!counts)
            continue;
        double noise = POSITION_NOISE * layout_tree_length(layout, end) / (span * gauge->last_span);
        chain_sums *sums = &gauge->sums[layout->points[end].chain];
        sums->shown_squares += shown;
        sums->wanted_squares += wanted;
        sums->noise_squares += noise * noise;
        peak_raise(&sums->jolt, (peak){shown - wanted, gauge->last, layout->points[end].name});
    }
}

void meter_add(meter *gauge, moment now, const dvec3 *positions)
{
    const sway_layout *layout = gauge->layout;
    if (track_jumps(gauge->reference, now.time, now.time))
        return;
    if (track_jumps(gauge->reference, gauge->last.time, now.time))
        gauge->frames_since_jump = 0;
    if (gauge->frame_count == 0)
        gauge->start = now.time;
    else if (now.time < gauge->last.time + SHORTEST_FRAME)
        return;

    track_sample(gauge->reference, now.time, gauge->wanted);
    for (uint32_t i = 0; i < layout->end_count; ++i) {
        const sway_point *point = &layout->points[layout->ends[i]];
        double drift =
            drift_percent(layout, layout->ends[i], positions[layout->ends[i]], gauge->wanted[i]);
        peak_raise(&gauge->results[point->chain].of[MEASURE_DRIFT],
                   (peak){drift, now, point->name});
        gauge->sums[point->chain].drift_squares += drift * drift;
        gauge->sums[point->chain].drift_samples += 1;
    }
    double span = gauge->frame_count == 0 ? 1 : now.time - gauge->last.time;
    add_accelerations(gauge, positions, span);
    gauge->frame_count += 1;
    gauge->frames_since_jump += 1;
    gauge->last = now;
    gauge->last_span = span;
}

void meter_finish(meter *gauge)
{
    for (uint32_t chain = 0; chain < gauge->layout->chain_count; ++chain) {
        const chain_sums *sums = &gauge->sums[chain];
        peak *results = gauge->results[chain].of;
        results[MEASURE_RMS] = results[MEASURE_DRIFT];
        if (sums->drift_samples > 0)
            results[MEASURE_RMS].value = sqrt(sums->drift_squares / sums->drift_samples);
        if (isnan(sums->jolt.value))
            continue;
        double wanted = fmax(sums->wanted_squares, sums->noise_squares);
        results[MEASURE_JUDDER] = sums->jolt;
        results[MEASURE_JUDDER].value =
            wanted > 0 ? sqrt(fmax(sums->shown_squares, sums->noise_squares) / wanted) : 1;
    }
    pool_release(&gauge->pool);
    free(gauge);
}

void reference_add(track *reference, const sway_layout *layout, double time, const dvec3 *positions)
{
    reference->width = layout->end_count;
    dvec3 *ends = track_add(reference, time);
    for (uint32_t i = 0; i < layout->end_count; ++i)
        ends[i] = positions[layout->ends[i]];
}
