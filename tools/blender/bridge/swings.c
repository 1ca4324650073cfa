// From Yure's result to the channels of Blender's pose bones.
#include "parts.h"

#include <math.h>

/// A move or a growth of less than this share of a bone has not really happened.
static const double ROUNDING = 2e-5;
/// The same for a float's share of the distance from the armature's origin.
static const double FLOAT_ROUNDING = 5e-7;
/// The share of its length by which a connected bone must want to move before that is reported.
static const double VISIBLE = 0.05;

enum { LOCATION = 1, QUATERNION = 2, EULER = 4, AXIS_ANGLE = 8, SCALE = 16 };

static double ratio(double of, double to)
{
    return to != 0 ? of / to : 0;
}

static double growth(double swayed, double posed)
{
    return fabs(swayed - posed) > ROUNDING * fabs(posed) ? ratio(swayed, posed) : 1;
}

/// What is left of a bone's sway once its parent's has carried it.
static bridge_swing swing_of(bridge_sway *sway, int32_t bone)
{
    const bridge_handle *handle = &sway->skeleton->handles[bone];
    const int32_t parent = sway->skeleton->bones[bone].parent;
    const local_transform posed = local_from_floats(&sway->pose[bone]);
    const local_transform swayed = local_from_floats(&sway->swayed[bone]);
    const local_transform posed_parent =
        parent < 0 ? LOCAL_IDENTITY : local_from_floats(&sway->pose[parent]);
    const local_transform swayed_parent =
        parent < 0 ? LOCAL_IDENTITY : local_from_floats(&sway->swayed[parent]);
    const dquat back = dquat_mul(posed_parent.rotation, dquat_inverse(swayed_parent.rotation));
    const dquat to_own = dquat_inverse(posed.rotation);
    const dquat turned =
        handle->inherits_rotation ? dquat_mul(back, swayed.rotation) : swayed.rotation;
    local_transform swing = {
        .rotation = dquat_align(dquat_unit(dquat_mul(to_own, turned)), DQUAT_IDENTITY),
        .scale = {growth(swayed.scale.x, posed.scale.x), growth(swayed.scale.y, posed.scale.y),
                  growth(swayed.scale.z, posed.scale.z)}};

    const dvec3 offset = dvec3_sub(posed.translation, posed_parent.translation);
    const dvec3 move = dvec3_sub(
        dquat_rotate(back, dvec3_sub(swayed.translation, swayed_parent.translation)), offset);
    const double distance = dvec3_length(move) - FLOAT_ROUNDING * dvec3_length(posed.translation);
    if (handle->connected && distance > VISIBLE * dvec3_length(offset))
        sway->stuck = bone;
    if (!handle->connected && distance > ROUNDING * dvec3_length(offset)) {
        const dvec3 own = dquat_rotate(to_own, move);
        swing.translation = (dvec3){ratio(own.x, posed.scale.x), ratio(own.y, posed.scale.y),
                                    ratio(own.z, posed.scale.z)};
    }
    return local_to_floats(&swing);
}

void bridge_find_swings(bridge_sway *sway, bridge_swing *swings)
{
    for (uint32_t i = 0; i < sway->swaying_count; ++i)
        swings[i] = swing_of(sway, sway->swaying[i]);
}

void bridge_blend(const bridge_sway *sway, const bridge_swing *from, const bridge_swing *to,
                  double share, bridge_swing *swings)
{
    for (uint32_t i = 0; i < sway->swaying_count; ++i)
        swings[i] = bridge_between(&from[i], &to[i], share);
}

// Rotation modes. Each function turns a channel further, and returns the rotation that it had.

static dquat turn_quaternion(float *wxyz, dquat turn)
{
    const dquat before = dquat_unit((dquat){wxyz[1], wxyz[2], wxyz[3], wxyz[0]});
    const dquat after = dquat_mul(before, turn);
    wxyz[0] = (float)after.w;
    dvec3_to_floats((dvec3){after.x, after.y, after.z}, wxyz + 1);
    return before;
}

static dquat turn_axis_angle(float *angle_axis, dquat turn)
{
    const dvec3 old_axis = dvec3_from_floats(angle_axis + 1);
    const dquat before = dquat_unit(dquat_about(dvec3_unit(old_axis), angle_axis[0]));
    const dquat after = dquat_mul(before, turn);
    const dvec3 axis = {after.x, after.y, after.z};
    angle_axis[0] = (float)(2 * atan2(dvec3_length(axis), after.w));
    dvec3_to_floats(dvec3_length(axis) > 0 ? dvec3_unit(axis) : old_axis, angle_axis + 1);
    return before;
}

/// The angle about `axis` that takes `from`, which lies across it, towards `to`.
static double angle_about(dvec3 axis, dvec3 from, dvec3 to)
{
    return atan2(dvec3_dot(dvec3_cross(from, to), axis), dvec3_dot(from, to));
}

/// `order` names the axes as they are applied, as in "XYZ". The first angle is taken out before the
/// others are read, so that gimbal lock costs no precision.
static dquat turn_euler(float *angles, const char *order, dquat turn)
{
    static const dvec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const int i = order[0] - 'X', j = order[1] - 'X', k = order[2] - 'X';
    const dquat before =
        dquat_mul(dquat_about(AXES[k], angles[k]),
                  dquat_mul(dquat_about(AXES[j], angles[j]), dquat_about(AXES[i], angles[i])));
    const dquat after = dquat_mul(before, turn);
    const double first =
        -angle_about(AXES[i], AXES[k], dquat_rotate(dquat_inverse(after), AXES[k]));
    const dquat others = dquat_mul(after, dquat_about(AXES[i], -first));
    angles[i] = (float)first;
    angles[j] = (float)-angle_about(AXES[j], AXES[k], dquat_rotate(dquat_inverse(others), AXES[k]));
    angles[k] = (float)angle_about(AXES[k], AXES[j], dquat_rotate(others, AXES[j]));
    return before;
}

/// A bone's location is along its rest axes or, if it is not local, along its parent's.
static dvec3 along_location_axes(const bridge_skeleton *skeleton, int32_t bone, dvec3 move)
{
    if (skeleton->handles[bone].local_location)
        return move;
    const yure_bone_def *def = &skeleton->bones[bone];
    move = dquat_rotate(dquat_from_floats(def->rest.rotation), move);
    return def->parent < 0 ? (dvec3){move.x, -move.z, move.y} : move;
}

uint32_t bridge_apply(const bridge_sway *sway, const bridge_swing *swings, float *location,
                      float *rotation_quaternion, float *rotation_euler, float *rotation_axis_angle,
                      float *scale)
{
    uint32_t changed = 0;
    for (uint32_t i = 0; i < sway->swaying_count; ++i) {
        const bridge_handle *handle = &sway->skeleton->handles[sway->swaying[i]];
        const size_t at = (size_t)handle->pose_bone;
        const local_transform swing = local_from_floats(&swings[i]);
        dquat posed;
        if (handle->rotation_mode[0] == 'Q') {
            posed = turn_quaternion(rotation_quaternion + 4 * at, swing.rotation);
            changed |= QUATERNION;
        } else if (handle->rotation_mode[0] == 'A') {
            posed = turn_axis_angle(rotation_axis_angle + 4 * at, swing.rotation);
            changed |= AXIS_ANGLE;
        } else {
            posed = turn_euler(rotation_euler + 3 * at, handle->rotation_mode, swing.rotation);
            changed |= EULER;
        }
        float *place = location + 3 * at, *size = scale + 3 * at;
        const dvec3 move = {swing.translation.x * size[0], swing.translation.y * size[1],
                            swing.translation.z * size[2]};
        if (dvec3_dot(move, move) > 0) {
            const dvec3 step =
                along_location_axes(sway->skeleton, sway->swaying[i], dquat_rotate(posed, move));
            dvec3_to_floats(dvec3_add(dvec3_from_floats(place), step), place);
            changed |= LOCATION;
        }
        for (int axis = 0; axis < 3; ++axis) {
            size[axis] *= swings[i].scale[axis];
            changed |= swings[i].scale[axis] != 1 ? SCALE : 0;
        }
    }
    return changed;
}
