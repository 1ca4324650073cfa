/// Plays the scene's clip, and records the swaying pose as a new clip of its model.
#ifndef YURE_CLI_BAKE_BAKE_CLIP_H
#define YURE_CLI_BAKE_BAKE_CLIP_H

#include "bake_progress.h"
#include "cli/play/scene.h"
#include "formats/gltf/gltf_write.h"

typedef struct bake_range {
    number_option fps;
    number_option from, to, seconds;
} bake_range;

/// Times are the bake's, before --time-scale.
typedef struct bake_plan {
    int32_t clip;
    bool seamless;
    double start;      ///< The time of frame 0.
    double frame_time; ///< A seamless loop's is stretched a little, to divide the lap.
    uint32_t last_frame;
    double length;         ///< From frame 0 to the last, which may come early to end with the clip.
    uint32_t lead_frames;  ///< Played before frame 0, and not kept.
    uint32_t blend_frames; ///< Played after a seamless lap, and blended into its start.
} bake_plan;

/// Like bake_clip, reports its own failure.
bool bake_plan_clip(const loaded_scene *scene, int32_t clip, const bake_range *range,
                    bake_plan *plan);

size_t bake_plan_frames(const bake_plan *plan);

bool bake_clip(loaded_scene *scene, const bake_plan *plan, const char *name, progress_bar *progress,
               baked_clip *baked);

#endif
