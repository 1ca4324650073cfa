/// What a user should hear about a run: lost time, teleports, and the micro-step ceiling.
#ifndef YURE_CLI_PLAY_RUN_NOTES_H
#define YURE_CLI_PLAY_RUN_NOTES_H

#include "player.h"

enum { MAX_LISTED_RANGES = 24 };

/// The frames in which something happened.
typedef struct frame_list {
    size_t count;
    double first_time;
    size_t ranges[MAX_LISTED_RANGES][2]; ///< The first of them, as runs of consecutive frames.
    size_t range_count;
    size_t listed;
} frame_list;

/// Starts zeroed.
typedef struct run_notes {
    frame_list capped, teleported, at_ceiling;
    frame_list earlier_teleports; ///< Without the last, which the node may take back.
    double discarded_time;
    double longest_frame;
    uint32_t micro_steps_needed;
} run_notes;

/// Call it after each player_play.
void run_notes_add(run_notes *notes, const scene_player *player, size_t frame, double time);

/// Says how to keep the time that max substeps discarded.
const char *run_notes_cap_advice(const run_notes *notes, const loaded_scene *scene,
                                 asset_pool *pool);

/// Prints a warning, with advice, for each kind that happened.
void run_notes_print(const run_notes *notes, const loaded_scene *scene);

/// Each prints one of those warnings, after `run`, such as "at 30 fps, ".
void run_notes_print_teleports(const run_notes *notes, const char *run);
void run_notes_print_ceiling(const run_notes *notes, const loaded_scene *scene, const char *run);

#endif
