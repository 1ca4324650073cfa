// Plays one figure's clip on another.
#include "authoring/motion/retarget.h"
#include "config/text.h"
#include "figure.h"
#include "formats/bvh/bvh.h"

void WEB_IMPORT(channel)(int32_t node, model_path path, model_interpolation interpolation,
                         uint32_t key_count, const double *times, const float *values);

bool WEB_EXPORT(figure_add_channel)(web_figure *figure, int32_t node, model_path path,
                                    model_interpolation interpolation, uint32_t key_count,
                                    const double *times, const float *values)
{
    model_channel channel = {node, path, interpolation, key_count, times, values};
    return figure_check(figure, clip_copy_channel(&figure->clip, &figure->arena, &channel));
}

/// Gives an empty figure the file's skeleton and clip.
bool WEB_EXPORT(figure_read_bvh)(web_figure *figure, const void *file, size_t size)
{
    yure_source source = yure_source_of(figure->skeleton.path, file, size);
    source.allocator = WEB_ALLOCATOR;
    yure_text text = {0};
    bool read = yure_text_decode(&source, &text, &figure->log.error) == YURE_OK &&
                bvh_read(source.name, text.bytes, &figure->arena, &figure->skeleton, &figure->clip,
                         &figure->log);
    yure_text_release(&text);
    return figure_check(figure, read);
}

/// Tells the host of each channel of the fitted clip.
bool WEB_EXPORT(figure_retarget)(web_figure *figure, web_figure *source, const char *clip_name)
{
    source->clip.name = clip_name;
    if (!figure_check(figure, retarget_clip(&figure->skeleton, &source->skeleton, &source->clip,
                                            &figure->arena, &figure->clip, &figure->log)))
        return false;
    for (uint32_t i = 0; i < figure->clip.channel_count; ++i) {
        const model_channel *each = &figure->clip.channels[i];
        host_channel(each->node, each->path, each->interpolation, each->key_count, each->times,
                     each->values);
    }
    return true;
}
