#include "authoring/humanoid.h"
#include "bvh.h"
#include "formats/model/playback.h"

#include <math.h>

/// Resampling can smear an added pose over this many frames.
enum { LONGEST_SMEAR = 10 };

/// From one frame to the next, in radians.
static double joint_turn(const model_channel *channel, uint32_t frame)
{
    if (channel->path != PATH_ROTATION || frame + 1 >= channel->key_count)
        return 0;
    const float *key = channel->values + 4 * (size_t)frame;
    return dquat_angle(dquat_from_floats(key), dquat_from_floats(key + 4));
}

static double summed_turn(const model_clip *clip, uint32_t frame)
{
    double sum = 0;
    for (uint32_t i = 0; i < clip->channel_count; ++i)
        sum += joint_turn(&clip->channels[i], frame);
    return sum;
}

/// No joint moves like that: far in the first frame, and many times less in each of the next.
static bool starts_with_jump(const model_clip *clip)
{
    for (uint32_t i = 0; i < clip->channel_count; ++i) {
        const model_channel *channel = &clip->channels[i];
        double next = fmax(joint_turn(channel, 1), joint_turn(channel, 2));
        if (channel->key_count > 3 &&
            joint_turn(channel, 0) > fmax(5 * next, 30 * RADIANS_PER_DEGREE))
            return true;
    }
    return false;
}

static uint32_t count_added_frames(const model_clip *clip)
{
    if (!starts_with_jump(clip))
        return 0;
    double usual = 0;
    for (uint32_t frame = LONGEST_SMEAR; frame < 2 * LONGEST_SMEAR; ++frame)
        usual = fmax(usual, summed_turn(clip, frame));
    uint32_t count = 1;
    while (usual > 0 && count < LONGEST_SMEAR &&
           summed_turn(clip, count) > fmax(2 * usual, 30 * RADIANS_PER_DEGREE))
        ++count;
    return count;
}

/// The next frame then holds from time 0, so that all others keep their times.
static void drop_frames(model_clip *clip, uint32_t count)
{
    for (uint32_t i = 0; i < clip->channel_count; ++i) {
        model_channel *channel = &clip->channels[i];
        if (channel->key_count <= count)
            continue;
        channel->key_count -= count;
        channel->values += (size_t)count * path_width(channel->path);
        channel->times += count;
        clip->start = channel->times[0];
    }
}

/// With all its angles at zero, a capture's skeleton may be a bundle of sticks along one axis.
static void try_first_frame_as_rest(asset_model *model)
{
    asset_pool pool = {0};
    local_transform *zero = pool_alloc(&pool, model->skeleton.node_count, sizeof *zero);
    skeleton_rest_pose(&model->skeleton, zero);
    const model_clip *clip = &model->clips[0];
    for (uint32_t i = 0; i < clip->channel_count; ++i)
        channel_sample(&clip->channels[i], 0, &model->skeleton.nodes[clip->channels[i].node].rest);
    skeleton_measure(&model->skeleton, &model->arena);
    for (uint32_t i = 0; !skeleton_is_humanoid(&model->skeleton) && i < model->skeleton.node_count;
         ++i)
        model->skeleton.nodes[i].rest = zero[i];
    skeleton_measure(&model->skeleton, &model->arena);
    pool_release(&pool);
}

void bvh_settle(asset_model *model, asset_log *log)
{
    model->skeleton.is_capture = true;
    if (model->clip_count == 0)
        return;
    if (!skeleton_is_humanoid(&model->skeleton))
        try_first_frame_as_rest(model);
    uint32_t added = count_added_frames(&model->clips[0]);
    if (added == 0)
        return;
    drop_frames(&model->clips[0], added);
    asset_warn(log, model->path, "it starts with a jump from an added pose, so %u frame%s skipped.",
               added, added == 1 ? " is" : "s are");
}
