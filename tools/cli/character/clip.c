// The character's clip, as smooth functions of time that are sampled into keys.
#include "parts.h"

#include <math.h>
#include <stdlib.h>

enum { KEYS_A_SECOND = 120, SECONDS = 6, KEY_COUNT = KEYS_A_SECOND * SECONDS + 1 };

static const double WALK_SPEED = 1.2;  ///< Metres a second.
static const double STRIDE_RATE = 1.0; ///< Pairs of steps a second.

/// What the body is doing at one moment. Shares run from 0 to 1.
typedef struct gait {
    double walking; ///< A share.
    double phase;   ///< Of the stride, in radians. At 0 the left foot is farthest ahead.
    double heading; ///< Radians about +Y.
    double crouch;  ///< A share.
    double flight;  ///< A share.
} gait;

static double progress(double time, double start, double end)
{
    return fmin(1, fmax(0, (time - start) / (end - start)));
}

static double ease(double time, double start, double end)
{
    return 0.5 - 0.5 * cos(FULL_TURN / 2 * progress(time, start, end));
}

static double bump(double time, double start, double end)
{
    return 0.5 - 0.5 * cos(FULL_TURN * progress(time, start, end));
}

/// She walks off, comes round in a half circle, stops, and jumps to face the front again.
static gait gait_at(double time)
{
    return (gait){
        .walking = ease(time, 0, 0.7) - ease(time, 3.2, 3.9),
        .phase = FULL_TURN * STRIDE_RATE * time,
        .heading = FULL_TURN / 2 * (ease(time, 1.5, 3.0) + ease(time, 4.15, 5.15)),
        .crouch = bump(time, 3.75, 4.5) + 0.85 * bump(time, 4.8, 5.55),
        .flight = bump(time, 4.2, 5.1),
    };
}

/// Degrees about X (bowing), then Y (twisting), then Z (leaning aside).
static dquat turn(double pitch, double yaw, double roll)
{
    dquat x = dquat_about((dvec3){1, 0, 0}, pitch * RADIANS_PER_DEGREE);
    dquat y = dquat_about((dvec3){0, 1, 0}, yaw * RADIANS_PER_DEGREE);
    dquat z = dquat_about((dvec3){0, 0, 1}, roll * RADIANS_PER_DEGREE);
    return dquat_mul(x, dquat_mul(y, z));
}

/// Bends the knee so that the ankle is `ahead` of the hip joint and `below` it.
static void pose_leg(const asset_model *model, local_transform *pose, int side, double ahead,
                     double below)
{
    double reach = hypot(ahead, below);
    double at_hip = acos((THIGH_LENGTH * THIGH_LENGTH + reach * reach - SHIN_LENGTH * SHIN_LENGTH) /
                         (2 * THIGH_LENGTH * reach));
    double knee = (at_hip + asin(sin(at_hip) * THIGH_LENGTH / SHIN_LENGTH)) / RADIANS_PER_DEGREE;
    double thigh = -(atan2(ahead, below) + at_hip) / RADIANS_PER_DEGREE;
    pose[character_side_node(model, "thigh", side)].rotation = turn(thigh, 0, 0);
    pose[character_side_node(model, "shin", side)].rotation = turn(knee, 0, 0);
    pose[character_side_node(model, "foot", side)].rotation =
        turn(-thigh - knee - 55 * ahead, 0, 0);
}

static void pose_side(const asset_model *model, local_transform *pose, int side, gait now,
                      double hip_drop)
{
    double outward = side ? -1 : 1;
    double forward = outward * now.walking * cos(now.phase);
    double swing = pow(0.5 - 0.5 * outward * sin(now.phase), 2);
    double lift = 0.11 * now.walking * swing + 0.07 * now.flight;
    pose_leg(model, pose, side, 0.27 * forward + 0.06 * now.crouch,
             THIGH_LENGTH + SHIN_LENGTH - hip_drop - lift);

    double lowered = 68 - 50 * now.flight;
    double elbow = 14 + 16 * now.walking - 14 * forward + 25 * now.crouch;
    pose[character_side_node(model, "upper_arm", side)].rotation =
        turn(24 * forward + 28 * now.crouch, 0, -outward * lowered);
    pose[character_side_node(model, "forearm", side)].rotation = turn(0, -outward * elbow, 0);
}

/// All but the root's position.
static void pose_body(const asset_model *model, local_transform *pose, gait now)
{
    double stride = now.walking * cos(now.phase), shift = now.walking * sin(now.phase);
    double hip_drop =
        0.008 + now.walking * (0.028 + 0.022 * cos(2 * now.phase)) + 0.12 * now.crouch;
    skeleton_rest_pose(&model->skeleton, pose);
    pose[model_find_node(model, "root")].rotation = dquat_about((dvec3){0, 1, 0}, now.heading);
    local_transform *hips = &pose[model_find_node(model, "hips")];
    hips->translation.x += 0.022 * shift;
    hips->translation.y -= hip_drop;
    hips->translation.z -= 0.06 * now.crouch;
    hips->rotation = turn(0, -7 * stride, 3 * shift);
    pose[model_find_node(model, "spine")].rotation =
        turn(3 * now.walking + 16 * now.crouch - 4 * now.flight, 5 * stride, -3 * shift);
    pose[model_find_node(model, "chest")].rotation = turn(6 * now.crouch, 7 * stride, -shift);
    pose[model_find_node(model, "head")].rotation =
        turn(-12 * now.crouch - 6 * now.flight, -3 * stride, 2 * shift);
    pose_side(model, pose, 0, now, hip_drop);
    pose_side(model, pose, 1, now, hip_drop);
}

/// Keys one path of one node, unless it stays at rest. `poses` holds a pose for each key.
static void add_channel(asset_model *model, int32_t clip, const local_transform *poses,
                        int32_t node, model_path path)
{
    static double times[KEY_COUNT];
    static float values[KEY_COUNT * 4];
    const local_transform *rest = &model->skeleton.nodes[node].rest;
    bool moves = false;
    for (size_t key = 0; key < KEY_COUNT; ++key) {
        const local_transform *posed = &poses[key * model->skeleton.node_count + (size_t)node];
        times[key] = (double)key / KEYS_A_SECOND;
        if (path == PATH_ROTATION) {
            dquat_to_floats(posed->rotation, &values[4 * key]);
            moves |= posed->rotation.w != rest->rotation.w;
        } else {
            dvec3_to_floats(posed->translation, &values[3 * key]);
            moves |= dvec3_distance(posed->translation, rest->translation) > 0;
        }
    }
    if (moves)
        model_add_channel(model, clip,
                          &(model_channel){node, path, KEYS_LINEAR, KEY_COUNT, times, values});
}

void character_add_clip(asset_model *model)
{
    local_transform *poses =
        asset_alloc((size_t)KEY_COUNT * model->skeleton.node_count, sizeof *poses);
    int32_t root = model_find_node(model, "root");
    dvec3 ground = {0, 0, 0};
    for (size_t key = 0; key < KEY_COUNT; ++key) {
        local_transform *pose = &poses[key * model->skeleton.node_count];
        gait now = gait_at((double)key / KEYS_A_SECOND);
        pose_body(model, pose, now);
        double pace = WALK_SPEED * now.walking / KEYS_A_SECOND;
        ground = dvec3_add(ground, (dvec3){pace * sin(now.heading), 0, pace * cos(now.heading)});
        pose[root].translation = (dvec3){ground.x, 0.34 * now.flight, ground.z};
    }
    int32_t clip = model_add_clip(model, "Walk, turn and jump");
    for (int32_t node = 0; node < (int32_t)model->skeleton.node_count; ++node) {
        add_channel(model, clip, poses, node, PATH_TRANSLATION);
        add_channel(model, clip, poses, node, PATH_ROTATION);
    }
    free(poses);
}
