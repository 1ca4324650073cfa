/// Characters playing a loop against the clock, in short runs that can be interleaved.
#ifndef YURE_BENCH_CONTENDER_H
#define YURE_BENCH_CONTENDER_H

#include "workloads.h"

enum { BENCH_MOST_RUNS = 64, BENCH_MOST_THREADS = 2 };

/// Set the members above `rig` in a zeroed one, and start it.
typedef struct bench_contender {
    const char *name, *description;
    const yure_rig_def *def;
    bench_loop loop;
    uint32_t characters, threads; ///< At least 1.

    yure_rig *rig;
    yure_node **nodes;
    yure_transform *poses; ///< Each character's own; for a lone one, each frame's.
    void *scratch[BENCH_MOST_THREADS];
    uint32_t next_frame;

    uint32_t simulated_bones;   ///< Of one character.
    yure_counters counters;     ///< Of the first character's last frame.
    double build_seconds;       ///< The least of the runs.
    double worst_frame_seconds; ///< Of a lone character: the slowest frame, at its quickest.
    double *frame_seconds;
    double runs[BENCH_MOST_RUNS]; ///< Nanoseconds per simulated bone and frame, ascending.
    uint32_t run_count;
} bench_contender;

/// Release it whether or not this succeeds.
bool bench_start(bench_contender *contender, asset_pool *pool, yure_error *error);

/// Warms the caches, then times one run of a few milliseconds.
bool bench_run(bench_contender *contender, yure_error *error);

void bench_release(bench_contender *contender);

#endif
