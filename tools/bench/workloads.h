/// What `yure bench` times: rigs, with loops of poses that are computed beforehand.
#ifndef YURE_BENCH_WORKLOADS_H
#define YURE_BENCH_WORKLOADS_H

#include "formats/io/memory.h"

#include <yure/yure.h>

/// Frames that a node plays again and again.
typedef struct bench_loop {
    yure_settings settings;
    int32_t pose_space;
    uint32_t bone_count, frame_count;
    yure_transform *poses; ///< Frame after frame.
    yure_placement *components;
    double *delta_times;
} bench_loop;

/// Strands hanging in a ring from a moving parent, in centimetres with Z up.
typedef struct bench_workload {
    const char *name;
    const char *description;
    uint32_t strands, bones; ///< Simulated bones in each strand.
    bool spheres, capsules, ring;
    uint32_t far_colliders;
    uint32_t more_copies; ///< Of all of that, in the same rig, each 3 m above the last.

    double fps;    ///< 0 is 60.
    double jitter; ///< Of each frame's time, as a share.
    bool local_pose, still, thrashes, kicks;

    bool vrm, strand, swept, divides, converges, explicit_links, sleeps, legacy, hold;
    int32_t max_substeps; ///< 0 is the default.
    uint32_t characters;  ///< 0 is one.
    uint32_t threads;     ///< 0 is one.
    bool every_backend;   ///< Whether it is also timed on each back end.
} bench_workload;

/// NULL past the last.
const bench_workload *bench_workload_at(size_t index);

/// Of one character. The tips that a strand adds by itself do not count.
uint32_t bench_workload_bones(const bench_workload *workload);

/// A game's frames are this uneven.
#define BENCH_JITTER 0.02

/// Makes the frames 1 / `fps` long, give or take that share.
void bench_loop_pace(bench_loop *loop, double fps, double jitter);

/// Makes room for the frames, which end with the pool.
void bench_loop_allocate(bench_loop *loop, asset_pool *pool);

/// Both end with the pool.
const yure_rig_def *bench_workload_rig(const bench_workload *workload, asset_pool *pool);
bench_loop bench_workload_loop(const bench_workload *workload, asset_pool *pool);

#endif
