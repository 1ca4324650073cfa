#include "load.h"

#include "authoring/motion/retarget.h"
#include "config/text.h"

#include <stdio.h>
#include <string.h>

/// A file's only clip often has a name that says nothing, such as "Take 001". The file's says more.
static void name_clip(const asset_model *source, int32_t clip, char name[YURE_MAX_NAME_LENGTH])
{
    const char *file = path_base_name(source->path);
    const char *dot = strrchr(file, '.');
    if (source->clip_count == 1 && dot && dot > file)
        (void)snprintf(name, YURE_MAX_NAME_LENGTH, "%.*s", (int)(dot - file), file);
    else
        (void)snprintf(name, YURE_MAX_NAME_LENGTH, "%s", source->clips[clip].name);
}

int32_t motion_retarget(asset_model *model, const asset_model *source, int32_t clip, asset_log *log)
{
    model_clip fitted = {.source = YURE_NONE};
    if (!retarget_clip(&model->skeleton, &source->skeleton, &source->clips[clip], &model->arena,
                       &fitted, log))
        return YURE_NONE;
    char name[YURE_MAX_NAME_LENGTH];
    name_clip(source, clip, name);
    return model_adopt_clip(model, name, fitted);
}

static int32_t choose_clip(const asset_model *source, const char *animation, asset_log *log)
{
    if (source->clip_count == 0) {
        asset_fail(log, source->path, "has no animation. Give --motion a file that has one.");
        return YURE_NONE;
    }
    int32_t clip = animation ? model_find_clip(source, animation) : 0;
    if (clip != YURE_NONE)
        return clip;
    yure_nearest nearest = {.wanted = animation};
    for (uint32_t i = 0; i < source->clip_count; ++i)
        yure_nearest_offer(&nearest, source->clips[i].name);
    asset_fail(log, source->path,
               "has no clip \"%s\". Did you mean \"%s\"? `yure inspect` lists them.",
               yure_show(animation).text, yure_show(nearest.best).text);
    return YURE_NONE;
}

int32_t motion_load(asset_model *model, const char *path, const char *animation, asset_log *log)
{
    asset_model *source = model_load(path, log);
    int32_t clip = source ? choose_clip(source, animation, log) : YURE_NONE;
    if (clip != YURE_NONE)
        clip = motion_retarget(model, source, clip, log);
    model_destroy(source);
    return clip;
}
