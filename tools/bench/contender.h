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
    uint32_t simulated_bones;     ///< Of one character. With 0, they are counted.

    yure_rig *rig;
    yure_node **nodes;
    yure_transform *poses; ///< Each character's own; for a lone one, each frame's.
    void *scratch[BENCH_MOST_THREADS];
    uint32_t next_frame;

    yure_counters counters;       ///< Of the first character's last frame.
    double build_seconds;         ///< The least of the runs.
    double *frame_seconds;        ///< Of a lone character: each frame's least.
    double runs[BENCH_MOST_RUNS]; ///< Nanoseconds per simulated bone and frame, ascending.
    uint32_t run_count;
} bench_contender;

/// Release it whether or not this succeeds.
bool bench_start(bench_contender *contender, asset_pool *pool, yure_error *error);

/// Warms the caches, then times one run of a few milliseconds.
bool bench_run(bench_contender *contender, yure_error *error);

/// A lone character's frame of this rank, from 0 for the quickest to 1 for the slowest.
double bench_frame_seconds(const bench_contender *contender, double rank);

void bench_release(bench_contender *contender);

#endif
