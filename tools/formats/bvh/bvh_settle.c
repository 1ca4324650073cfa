#include "bvh_settle.h"

#include "authoring/humanoid.h"
#include "authoring/motion/added_pose.h"
#include "authoring/motion/pose_recording.h"

#include <math.h>

/// Cosines between directions that are roughly alike, and nearly the same.
static const double ROUGHLY = 0.7, NEARLY = 0.9;

static dvec3 direction(const skeleton_tree *skeleton, const world_transform *world, int from,
                       int to)
{
    return dvec3_unit(
        dvec3_sub(world[skeleton->roles[to]].position, world[skeleton->roles[from]].position));
}

/// Some exporters lay every bone along one axis, so that with all angles zero a leg or an arm
/// points the way of the spine.
static bool rests_like_a_person(const skeleton_tree *skeleton)
{
    if (!skeleton_is_humanoid(skeleton))
        return false;
    const world_transform *rest = skeleton->rest_world;
    dvec3 spine = direction(skeleton, rest, ROLE_HIPS, ROLE_HEAD);
    for (int side = 0; side <= ROLE_SIDE_STRIDE; side += ROLE_SIDE_STRIDE) {
        dvec3 leg = direction(skeleton, rest, ROLE_LEFT_UPPER_LEG + side, ROLE_LEFT_FOOT + side);
        dvec3 arm = direction(skeleton, rest, ROLE_LEFT_UPPER_ARM + side, ROLE_LEFT_HAND + side);
        if (dvec3_dot(leg, spine) > -ROUGHLY || dvec3_dot(arm, spine) > NEARLY)
            return false;
    }
    return true;
}

static bool set_rest(skeleton_tree *skeleton, const local_transform *pose, yure_arena *arena)
{
    for (uint32_t i = 0; i < skeleton->node_count; ++i)
        skeleton->nodes[i].rest = pose[i];
    for (int role = 0; role < ROLE_COUNT; ++role)
        skeleton->roles[role] = YURE_NONE;
    return skeleton_measure(skeleton, arena);
}

/// Makes the first frame the rest pose, if it shows a person and the zero angles do not.
static bool choose_rest(skeleton_tree *skeleton, const model_clip *clip, local_transform *pose,
                        yure_arena *arena)
{
    local_transform *zero = yure_arena_array(arena, skeleton->node_count, sizeof *zero);
    if (!zero || !skeleton_measure(skeleton, arena))
        return false;
    if (rests_like_a_person(skeleton))
        return true;
    skeleton_rest_pose(skeleton, zero);
    skeleton_rest_pose(skeleton, pose);
    clip_sample(clip, 0, 0, pose);
    return set_rest(skeleton, pose, arena) &&
           (skeleton_is_humanoid(skeleton) || set_rest(skeleton, zero, arena));
}

/// The axis along which the person stands in the clip. It is the rest pose's, unless the exporter
/// turned only the clip between Y up and Z up. One who lies on the floor must stay there.
static dvec3 clip_up(const skeleton_tree *skeleton, const model_clip *clip, local_transform *pose,
                     world_transform *world)
{
    enum { SAMPLES = 64 };
    int along_y = 0, stands_on_z = 0, lies_on_y = 0;
    for (int i = 0; i < SAMPLES; ++i) {
        skeleton_rest_pose(skeleton, pose);
        clip_sample(clip, clip->start + (clip->end - clip->start) * i / (SAMPLES - 1), 0, pose);
        skeleton_compose(skeleton, pose, NULL, world);
        dvec3 feet = dvec3_lerp(world[skeleton->roles[ROLE_LEFT_FOOT]].position,
                                world[skeleton->roles[ROLE_RIGHT_FOOT]].position, 0.5);
        dvec3 body = dvec3_unit(dvec3_sub(world[skeleton->roles[ROLE_HEAD]].position, feet));
        if (dvec3_dot(body, skeleton->up) > NEARLY)
            return skeleton->up;
        double hips_y = world[skeleton->roles[ROLE_HIPS]].position.y / skeleton->size;
        along_y += body.y > ROUGHLY;
        stands_on_z += body.z > ROUGHLY && fabs(feet.z) < 0.15 * skeleton->size;
        lies_on_y += hips_y > 0.02 && hips_y < 0.35;
    }
    if (along_y > SAMPLES / 2)
        return (dvec3){0, 1, 0};
    return stands_on_z > SAMPLES / 2 && lies_on_y < SAMPLES ? (dvec3){0, 0, 1} : skeleton->up;
}

static bool stand_rest_up(skeleton_tree *skeleton, const model_clip *clip, local_transform *pose,
                          yure_arena *arena)
{
    world_transform *world = yure_arena_array(arena, skeleton->node_count, sizeof *world);
    if (!world || !skeleton_is_humanoid(skeleton))
        return world != NULL;
    dvec3 up = clip_up(skeleton, clip, pose, world);
    if (dvec3_dot(up, skeleton->up) > NEARLY)
        return true;
    // The first joint that the clip turns is above the whole body, and the clip undoes this.
    local_transform *top = &skeleton->nodes[clip->channels->node].rest;
    top->rotation = dquat_mul(dquat_between(skeleton->up, up), top->rotation);
    return skeleton_measure(skeleton, arena);
}

static bool stays_at_rest(const model_channel *channel, const local_transform *rest)
{
    float still[4];
    local_read_path(rest, channel->path, still);
    size_t width = path_width(channel->path);
    for (size_t i = 0; i < width * channel->key_count; ++i)
        if (fabsf(channel->values[i] - still[i % width]) > 1e-6F)
            return false;
    return true;
}

/// Joints that never move are not worth a warning when they find no match. One channel stays, for
/// the clip's length.
static void drop_still_channels(const skeleton_tree *skeleton, model_clip *clip)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < clip->channel_count; ++i)
        if (!stays_at_rest(&clip->channels[i], &skeleton->nodes[clip->channels[i].node].rest))
            clip->channels[kept++] = clip->channels[i];
    clip->channel_count = kept > 0 ? kept : 1;
}

bool bvh_settle(skeleton_tree *skeleton, model_clip *clip, yure_arena *arena, asset_log *log)
{
    local_transform *pose = yure_arena_array(arena, skeleton->node_count, sizeof *pose);
    if (!pose || !choose_rest(skeleton, clip, pose, arena))
        return false;
    skip_added_pose(clip, skeleton, log);
    if (!stand_rest_up(skeleton, clip, pose, arena))
        return false;
    drop_still_channels(skeleton, clip);
    return true;
}
