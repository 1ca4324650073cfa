/// Plays a comparison's scene at one rate in one mode:
///
///     for (run_start(&run, results, mode, &rate); run_next(&run);) { ... }
///     return run_finish(&run);
#ifndef YURE_CLI_MEASURE_RUN_H
#define YURE_CLI_MEASURE_RUN_H

#include "comparison.h"

/// Do not move it.
typedef struct scene_run {
    scene_player player;
    timeline line;
    double delay; ///< Seconds for which the clip waits on its first pose. Default 0.
    moment now;
    dvec3 *positions; ///< Of the layout's points.
    const sway_layout *layout;
    bool started, failed;
} scene_run;

void run_start(scene_run *run, const comparison *results, clock_mode mode, const frame_rate *rate);

/// Plays the next frame, from frame 0 on. False at the end, or after a failure.
bool run_next(scene_run *run);

/// Frees the run, and says whether all of it played.
bool run_finish(scene_run *run);

/// The rate whose frames are exactly one step long, for at least this many seconds.
frame_rate one_step_rate(const loaded_scene *scene, double seconds);

/// The `yure simulate` command that plays such a run.
const char *run_replay_command(comparison *results, clock_mode mode, const frame_rate *rate);

#endif
