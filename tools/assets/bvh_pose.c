#include "bvh.h"
#include "humanoid.h"
#include "playback.h"

#include <math.h>

/// The summed turn of all joints from one frame to the next, in radians.
static double turn_after(const model_clip *clip, uint32_t frame)
{
    double sum = 0;
    for (uint32_t i = 0; i < clip->channel_count; ++i) {
        const model_channel *channel = &clip->channels[i];
        if (channel->path != PATH_ROTATION || frame + 1 >= channel->key_count)
            continue;
        const float *key = channel->values + 4 * (size_t)frame;
        sum += dquat_angle(dquat_from_floats(key), dquat_from_floats(key + 4));
    }
    return sum;
}

/// No body moves like that: far in the first frame, and many times less in each of the next.
static bool starts_with_jump(const model_clip *clip)
{
    double next = fmax(turn_after(clip, 1), turn_after(clip, 2));
    return turn_after(clip, 0) > fmax(5 * next, 60 * RADIANS_PER_DEGREE) && next > 0;
}

/// The second frame then holds from time 0, so that all others keep their times.
static void drop_first_frame(model_clip *clip)
{
    for (uint32_t i = 0; i < clip->channel_count; ++i) {
        model_channel *channel = &clip->channels[i];
        if (channel->key_count < 2)
            continue;
        --channel->key_count;
        channel->values += path_width(channel->path);
        clip->start = *++channel->times;
    }
}

/// With all its angles at zero, a capture's skeleton may be a bundle of sticks along one axis.
static void try_first_frame_as_rest(asset_model *model)
{
    asset_pool pool = {0};
    local_transform *zero = pool_alloc(&pool, model->node_count, sizeof *zero);
    model_rest_pose(model, zero);
    const model_clip *clip = &model->clips[0];
    for (uint32_t i = 0; i < clip->channel_count; ++i)
        channel_sample(&clip->channels[i], 0, &model->nodes[clip->channels[i].node].rest);
    humanoid_guess_roles(model);
    for (uint32_t i = 0; !model_is_humanoid(model) && i < model->node_count; ++i)
        model->nodes[i].rest = zero[i];
    model_measure(model);
    pool_release(&pool);
}

void bvh_settle(asset_model *model, asset_log *log)
{
    if (model->clip_count == 0)
        return;
    if (!model_is_humanoid(model))
        try_first_frame_as_rest(model);
    if (starts_with_jump(&model->clips[0])) {
        drop_first_frame(&model->clips[0]);
        asset_warn(log, model->path,
                   "its first frame is an added pose, far from the second, and is skipped.");
    }
}
