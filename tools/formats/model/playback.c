#include "playback.h"

#include "formats/vrm/vrm.h"
#include "root_motion.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/// Files store times as floats, so frame 7 of 60 is near its key but not on it.
static double time_slack(double time)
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

void playback_init(clip_playback *playback, const asset_model *model, int32_t clip, bool loop,
                   dvec3 travel)
{
    *playback = (clip_playback){.model = model, .clip = clip, .travel = travel};
    if (clip != YURE_NONE)
        root_motion_find(playback);
    playback->loop = loop;
}

void playback_release(clip_playback *playback)
{
    free(playback->roots);
    playback->roots = NULL;
    playback->root_count = 0;
}

double playback_length(const clip_playback *playback)
{
    return playback->clip == YURE_NONE ? 0 : playback->model->clips[playback->clip].end;
}

clip_moment playback_moment(const clip_playback *playback, double time)
{
    clip_moment moment = {time, time_slack(time), 0};
    if (playback->clip == YURE_NONE || !playback->loop)
        return moment;
    const model_clip *clip = &playback->model->clips[playback->clip];
    double period = clip->end - clip->start;
    if (period > 0 && time > clip->end + moment.slack) {
        moment.laps = ceil((time - moment.slack - clip->end) / period);
        moment.time -= moment.laps * period;
    }
    return moment;
}

void playback_sample(const clip_playback *playback, double time, local_transform *pose)
{
    model_rest_pose(playback->model, pose);
    if (playback->clip == YURE_NONE)
        return;
    const model_clip *clip = &playback->model->clips[playback->clip];
    clip_moment moment = playback_moment(playback, time);
    for (uint32_t i = 0; i < clip->channel_count; ++i)
        sample_within(&clip->channels[i], moment.time, moment.slack, &pose[clip->channels[i].node]);
    for (uint32_t i = 0; moment.laps > 0 && i < playback->root_count; ++i)
        root_motion_carry(&playback->roots[i], moment.laps, &pose[playback->roots[i].node]);
    vrm_apply_constraints(playback->model, pose);
}

world_transform playback_scene(const clip_playback *playback, double time)
{
    world_transform scene = WORLD_IDENTITY;
    scene.position = dvec3_scale(playback->travel, time);
    return scene;
}
