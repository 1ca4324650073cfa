// A few seconds of starts, stops and turns that show how any rig behaves.
#include "authoring/humanoid.h"
#include "authoring/motion/pose_recording.h"
#include "model.h"

#include <math.h>
#include <stdlib.h>

enum { KEYS_PER_SECOND = 60, SECONDS = 5 };

/// 0 outside the span, and 1 in its middle, with no jolt at either end.
static double swell(double time, double from, double to)
{
    double rise = sin(180 * RADIANS_PER_DEGREE * (time - from) / (to - from));
    return time > from && time < to ? rise * rise : 0;
}

/// In the figure's heights: +X is its left, +Y up and +Z ahead.
static dvec3 step_at(double time)
{
    return (dvec3){0.2 * (swell(time, 0.6, 1.7) - swell(time, 0, 1.1)),
                   0.12 * swell(time, 3.2, 3.8), 0.15 * swell(time, 2.4, 3.6)};
}

typedef struct test_pose {
    const asset_model *model;
    const world_transform *rest;
    dquat facing;
    local_transform *pose;
} test_pose;

static world_transform parent_at_rest(const test_pose *test, int32_t node)
{
    int32_t parent = test->model->skeleton.nodes[node].parent;
    return parent == YURE_NONE ? WORLD_IDENTITY : test->rest[parent];
}

static void move_node(const test_pose *test, int32_t node, double time)
{
    double height = test->model->skeleton.size > 0 ? test->model->skeleton.size
                                                   : test->model->skeleton.units_per_meter;
    dvec3 step = dvec3_scale(dquat_rotate(test->facing, step_at(time)), height);
    world_transform parent = parent_at_rest(test, node);
    test->pose[node].translation =
        world_point_to_local(&parent, dvec3_add(test->rest[node].position, step));
}

/// `turn` is in the scene, as the node stands at rest.
static void turn_node(const test_pose *test, int32_t node, dquat turn)
{
    world_transform parent = parent_at_rest(test, node);
    dquat turned = dquat_mul(turn, test->rest[node].rotation);
    test->pose[node].rotation =
        dquat_mirror(dquat_mul(dquat_inverse(parent.rotation), turned), parent.scale);
}

static void turn_role(const test_pose *test, int role, dvec3 axis, double degrees)
{
    turn_node(test, test->model->skeleton.roles[role],
              dquat_about(dquat_rotate(test->facing, axis), degrees * RADIANS_PER_DEGREE));
}

static void lower_arm(const test_pose *test, int upper_arm, double outwards)
{
    const int32_t *roles = test->model->skeleton.roles;
    dvec3 arm =
        dvec3_sub(test->rest[roles[upper_arm + 1]].position, test->rest[roles[upper_arm]].position);
    turn_node(test, roles[upper_arm],
              dquat_between(arm, dquat_rotate(test->facing, (dvec3){outwards, -1, 0})));
}

static void pose_humanoid(const test_pose *test, double time)
{
    double spread = 0.5 + swell(time, 3, 4);
    move_node(test, test->model->skeleton.roles[ROLE_HIPS], time);
    turn_role(test, ROLE_HIPS, (dvec3){0, 1, 0},
              60 * (swell(time, 1.4, 2.4) - swell(time, 1.9, 2.9)));
    turn_role(test, ROLE_HEAD, (dvec3){1, 0, 0}, 20 * swell(time, 2.6, 3.2));
    lower_arm(test, ROLE_LEFT_UPPER_ARM, spread);
    lower_arm(test, ROLE_RIGHT_UPPER_ARM, -spread);
}

static void add_tracks(const asset_model *model, pose_recording *recording)
{
    static const int turned[] = {ROLE_HIPS, ROLE_HEAD, ROLE_LEFT_UPPER_ARM, ROLE_RIGHT_UPPER_ARM};
    if (skeleton_is_humanoid(&model->skeleton)) {
        pose_recording_add_track(recording, model->skeleton.roles[ROLE_HIPS], PATH_TRANSLATION);
        for (size_t i = 0; i < sizeof turned / sizeof *turned; ++i)
            pose_recording_add_track(recording, model->skeleton.roles[turned[i]], PATH_ROTATION);
        return;
    }
    // Skeletons move, and lone nodes stay as scenery, unless they are all that there is.
    for (uint32_t least = 2; recording->track_count == 0 && least-- > 0;)
        for (uint32_t i = 0; i < model->skeleton.node_count; ++i)
            if (model->skeleton.nodes[i].parent == YURE_NONE &&
                (model->skeleton.nodes[i].descendants >= least ||
                 model->skeleton.nodes[i].is_joint))
                pose_recording_add_track(recording, (int32_t)i, PATH_TRANSLATION);
}

int32_t motion_add_test(asset_model *model)
{
    pose_recording recording;
    pose_recording_init(&recording, &model->arena, SECONDS * KEYS_PER_SECOND + 1);
    add_tracks(model, &recording);
    test_pose test = {model, model->skeleton.rest_world, humanoid_facing(&model->skeleton),
                      asset_alloc(model->skeleton.node_count, sizeof(local_transform))};
    bool humanoid = skeleton_is_humanoid(&model->skeleton);
    for (uint32_t frame = 0; frame < recording.frame_count; ++frame) {
        double time = recording.times[frame] = (double)frame / KEYS_PER_SECOND;
        if (humanoid)
            pose_humanoid(&test, time);
        for (uint32_t i = 0; !humanoid && i < recording.track_count; ++i)
            move_node(&test, recording.tracks[i].node, time);
        pose_recording_store(&recording, frame,
                             test.pose); // Even the most nodes allowed would fit.
    }
    free(test.pose);
    int32_t clip = model_add_clip(model, TEST_MOTION_NAME);
    pose_recording_finish(&recording, &model->clips[clip]);
    return clip;
}
