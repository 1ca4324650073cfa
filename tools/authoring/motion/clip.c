#include "clip.h"

#include <float.h>
#include <math.h>

uint32_t path_width(model_path path)
{
    return path == PATH_ROTATION ? 4 : 3;
}

bool clip_adopt_channel(model_clip *clip, yure_arena *arena, const model_channel *channel)
{
    model_channel *channels =
        yure_arena_grow(arena, clip->channels, clip->channel_count, sizeof *channel);
    if (!channels || !channel->times || !channel->values)
        return false;
    double start = fmax(channel->times[0], 0);
    clip->start = clip->channel_count ? fmin(clip->start, start) : start;
    clip->end = fmax(clip->end, channel->times[channel->key_count - 1]);
    clip->channels = channels;
    channels[clip->channel_count++] = *channel;
    return true;
}

uint32_t channel_values_per_key(const model_channel *channel)
{
    return channel->interpolation == KEYS_CUBIC ? 3 : 1;
}

bool clip_copy_channel(model_clip *clip, yure_arena *arena, const model_channel *channel)
{
    size_t floats = (size_t)path_width(channel->path) * channel_values_per_key(channel);
    model_channel copy = *channel;
    copy.times = yure_arena_copy(arena, channel->times, channel->key_count, sizeof(double));
    copy.values =
        yure_arena_copy(arena, channel->values, channel->key_count, floats * sizeof(float));
    return clip_adopt_channel(clip, arena, &copy);
}

double time_slack(double time)
{
    return fabs(time) * FLT_EPSILON;
}

key_span channel_find_span(const model_channel *channel, double time, double slack)
{
    const double *times = channel->times;
    uint32_t low = 0;
    uint32_t high = channel->key_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (times[middle] <= time + slack)
            low = middle;
        else
            high = middle;
    }
    if (high == channel->key_count || time <= times[low] + slack ||
        channel->interpolation == KEYS_STEP)
        return (key_span){low, 0, 0};
    double length = times[high] - times[low];
    return (key_span){low, (time - times[low]) / length, length};
}

double channel_component(const model_channel *channel, key_span span, size_t width, size_t index)
{
    double u = span.share;
    if (channel->interpolation != KEYS_CUBIC) {
        const float *key = channel->values + span.key * width + index;
        return u == 0 ? key[0] : key[0] + ((double)key[width] - key[0]) * u;
    }
    const float *key = channel->values + (3 * (size_t)span.key + 1) * width + index;
    if (u == 0)
        return key[0];
    double leave = span.length * key[width];
    double arrive = span.length * key[2 * width];
    double rise = (double)key[3 * width] - key[0];
    return key[0] +
           u * (leave + u * (3 * rise - 2 * leave - arrive + u * (leave + arrive - 2 * rise)));
}

static void sample_within(const model_channel *channel, double time, double slack,
                          local_transform *local)
{
    key_span span = channel_find_span(channel, time, slack);
    if (channel->path == PATH_ROTATION && channel->interpolation == KEYS_LINEAR && span.share > 0) {
        const float *key = channel->values + 4 * (size_t)span.key;
        local->rotation =
            dquat_slerp(dquat_from_floats(key), dquat_from_floats(key + 4), span.share);
        return;
    }
    double v[4] = {0};
    uint32_t width = path_width(channel->path);
    for (uint32_t i = 0; i < width; ++i)
        v[i] = channel_component(channel, span, width, i);
    if (channel->path == PATH_ROTATION)
        local->rotation = dquat_unit((dquat){v[0], v[1], v[2], v[3]});
    else if (channel->path == PATH_TRANSLATION)
        local->translation = (dvec3){v[0], v[1], v[2]};
    else
        local->scale = (dvec3){v[0], v[1], v[2]};
}

void channel_sample(const model_channel *channel, double time, local_transform *local)
{
    sample_within(channel, time, time_slack(time), local);
}

void clip_sample(const model_clip *clip, double time, double slack, local_transform *pose)
{
    for (uint32_t i = 0; i < clip->channel_count; ++i)
        sample_within(&clip->channels[i], time, slack, &pose[clip->channels[i].node]);
}
