/// tools/authoring for JavaScript. A figure lasts for one task, and so does all that is made of it.
#ifndef YURE_WEB_FIGURE_H
#define YURE_WEB_FIGURE_H

#include "authoring/motion/clip.h"
#include "authoring/skeleton.h"
#include "binding.h"
#include "config/name_index.h"

#include <yure/fit.h>

typedef struct web_figure {
    skeleton_tree skeleton;
    model_clip clip;
    model_clip *kept_clips; ///< For fitting.
    uint32_t kept_clip_count;
    yure_name_index clip_names;
    yure_arena arena;
    asset_log log;
} web_figure;

/// In the order that src/meshes.ts writes.
typedef struct mesh_row {
    uint32_t vertex_count, index_count, joint_count;
    const float *positions;
    const uint32_t *indices, *joints;
    const float *weights;
    const int32_t *joint_bones;
    const float *inverse_binds;
} mesh_row;

/// In the figure's arena.
const yure_mesh *figure_meshes(web_figure *figure, const mesh_row *rows, uint32_t count);

/// A rig file's text in the figure's arena, or NULL.
const char *figure_write_rig(web_figure *figure, yure_rig_def *def);

/// One without nodes. Sets web_error when it returns NULL.
web_figure *WEB_EXPORT(figure_create)(const char *path);

/// Passes on whether a step succeeded, and sets web_error if not.
bool figure_check(web_figure *figure, bool succeeded);

#endif
