#include "added_pose.h"

#include <math.h>

/// Resampling can smear an added pose over this many frames, or more if they take this long.
enum { LONGEST_SMEAR = 10 };
static const double LONGEST_SMEAR_SECONDS = 0.15;

/// A smaller turn would not whip a chain.
static const double LEAST_JUMP = 30 * RADIANS_PER_DEGREE;

/// In a second. A turn that takes several frames may be a gesture, unless it is faster than this.
static const double SMEAR_SPEED = 500 * RADIANS_PER_DEGREE;

/// Keys that lie farther apart are an animator's poses, with a gesture between them.
static const double LONGEST_FRAME_SECONDS = 0.05;

/// A clip, with the keys of its densest channel for frames.
typedef struct footage {
    const model_clip *clip;
    const double *times;
    uint32_t frame_count;
} footage;

static dquat rotation_at(const model_channel *channel, double time)
{
    local_transform local = LOCAL_IDENTITY;
    channel_sample(channel, time, &local);
    return local.rotation;
}

/// Between two frames, in radians.
static double joint_turn(const footage *film, uint32_t channel, uint32_t from, uint32_t to)
{
    const model_channel *keys = &film->clip->channels[channel];
    if (keys->path != PATH_ROTATION || to >= film->frame_count)
        return 0;
    return dquat_angle(rotation_at(keys, film->times[from]), rotation_at(keys, film->times[to]));
}

/// From this frame to the next.
static double summed_turn(const footage *film, uint32_t frame)
{
    double sum = 0;
    for (uint32_t i = 0; i < film->clip->channel_count; ++i)
        sum += joint_turn(film, i, frame, frame + 1);
    return sum;
}

/// No body moves like that: far by this frame, and many times more slowly in the next two.
static bool jumps_until(const footage *film, uint32_t frame)
{
    double least = fmax(LEAST_JUMP, frame > 1 ? SMEAR_SPEED * film->times[frame] : 0);
    int joints = 0;
    for (uint32_t i = 0; i < film->clip->channel_count; ++i) {
        double next =
            fmax(joint_turn(film, i, frame, frame + 1), joint_turn(film, i, frame + 1, frame + 2));
        joints += joint_turn(film, i, 0, frame) > fmax(5 * next * frame, least);
    }
    return joints >= (frame > 1 ? 2 : 1); // One joint can be that fast, as an elbow in a punch.
}

static bool may_be_smeared(const footage *film, uint32_t frame)
{
    return frame + 2 < film->frame_count &&
           (frame <= LONGEST_SMEAR || film->times[frame] <= LONGEST_SMEAR_SECONDS);
}

static uint32_t count_added_frames(const footage *film)
{
    uint32_t count = 1;
    while (may_be_smeared(film, count) && !jumps_until(film, count))
        ++count;
    if (!may_be_smeared(film, count))
        return 0;
    // Other joints may take longer to arrive than the one that gave it away.
    double usual = 0;
    for (uint32_t frame = count + LONGEST_SMEAR; frame < count + 2 * LONGEST_SMEAR; ++frame)
        usual = fmax(usual, summed_turn(film, frame));
    while (count + 2 * LONGEST_SMEAR < film->frame_count && count < LONGEST_SMEAR &&
           summed_turn(film, count) > fmax(2 * usual, LEAST_JUMP))
        ++count;
    return count;
}

/// An animator may well open with a snap, but not from the pose that the skin was bound in.
static bool starts_at_rest(const footage *film, const skeleton_tree *skeleton)
{
    for (uint32_t i = 0; i < film->clip->channel_count; ++i) {
        const model_channel *channel = &film->clip->channels[i];
        if (channel->path == PATH_ROTATION &&
            dquat_angle(rotation_at(channel, film->times[0]),
                        skeleton->nodes[channel->node].rest.rotation) > RADIANS_PER_DEGREE)
            return false;
    }
    return true;
}

static bool opens_on_bind_pose(const footage *film, const skeleton_tree *skeleton)
{
    return may_be_smeared(film, 1) && film->times[1] - film->times[0] <= LONGEST_FRAME_SECONDS &&
           jumps_until(film, 1) && starts_at_rest(film, skeleton);
}

static void start_at(model_clip *clip, double time)
{
    for (model_channel *channel = clip->channels; channel < clip->channels + clip->channel_count;
         ++channel)
        while (channel->key_count > 1 && channel->times[1] <= time + time_slack(time)) {
            --channel->key_count;
            ++channel->times;
            channel->values += (size_t)path_width(channel->path) * channel_values_per_key(channel);
        }
    clip->start = time;
}

void skip_added_pose(model_clip *clip, const skeleton_tree *skeleton, asset_log *log)
{
    footage film = {.clip = clip};
    for (uint32_t i = 0; i < clip->channel_count; ++i)
        if (clip->channels[i].key_count > film.frame_count)
            film = (footage){clip, clip->channels[i].times, clip->channels[i].key_count};
    const uint32_t count =
        skeleton->is_capture ? count_added_frames(&film) : opens_on_bind_pose(&film, skeleton);
    if (count == 0)
        return;
    start_at(clip, film.times[count]);
    asset_warn(log, skeleton->path,
               "it starts with a jump from an added pose, so %u frame%s skipped.", count,
               count == 1 ? " is" : "s are");
}
