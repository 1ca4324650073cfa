/// tools/authoring for JavaScript. A figure lasts for one task, and so does all that is made of it.
#ifndef YURE_WEB_FIGURE_H
#define YURE_WEB_FIGURE_H

#include "authoring/motion/clip.h"
#include "authoring/skeleton.h"
#include "binding.h"

typedef struct web_figure {
    skeleton_tree skeleton;
    model_clip clip;
    yure_arena arena;
    asset_log log;
} web_figure;

/// One without nodes. Sets web_error when it returns NULL.
web_figure *WEB_EXPORT(figure_create)(const char *path);

/// Passes on whether a step succeeded, and sets web_error if not.
bool figure_check(web_figure *figure, bool succeeded);

#endif
