#include "humanoid.h"

#include <math.h>

bool skeleton_is_humanoid(const skeleton_tree *skeleton)
{
    static const int limbs[] = {ROLE_LEFT_UPPER_LEG, ROLE_LEFT_LOWER_LEG, ROLE_LEFT_FOOT,
                                ROLE_LEFT_UPPER_ARM, ROLE_LEFT_LOWER_ARM, ROLE_LEFT_HAND};
    const int32_t *roles = skeleton->roles;
    for (size_t i = 0; i < sizeof limbs / sizeof *limbs; ++i)
        if (roles[limbs[i]] == YURE_NONE || roles[limbs[i] + ROLE_SIDE_STRIDE] == YURE_NONE)
            return false;
    return roles[ROLE_HIPS] != YURE_NONE && roles[ROLE_HEAD] != YURE_NONE;
}

static dvec3 rest_span(const skeleton_tree *skeleton, int from, int to)
{
    const world_transform *world = skeleton->rest_world;
    return dvec3_sub(world[skeleton->roles[to]].position, world[skeleton->roles[from]].position);
}

dvec3 humanoid_up(const skeleton_tree *skeleton)
{
    if (!skeleton_is_humanoid(skeleton))
        return (dvec3){0, 1, 0};
    return dvec3_nearest_axis(dvec3_add(rest_span(skeleton, ROLE_LEFT_FOOT, ROLE_HEAD),
                                        rest_span(skeleton, ROLE_RIGHT_FOOT, ROLE_HEAD)));
}

dquat humanoid_facing(const skeleton_tree *skeleton)
{
    if (!skeleton_is_humanoid(skeleton))
        return DQUAT_IDENTITY;
    dvec3 left = dvec3_add(rest_span(skeleton, ROLE_RIGHT_UPPER_LEG, ROLE_LEFT_UPPER_LEG),
                           rest_span(skeleton, ROLE_RIGHT_UPPER_ARM, ROLE_LEFT_UPPER_ARM));
    left = dvec3_unit(dvec3_across(left, skeleton->up));
    if (dvec3_length(left) == 0)
        return dquat_between((dvec3){0, 1, 0}, skeleton->up);
    // A figure that is a little lopsided still faces along an axis.
    if (dvec3_dot(left, dvec3_nearest_axis(left)) > cos(10 * RADIANS_PER_DEGREE))
        left = dvec3_nearest_axis(left);
    return dquat_from_axes(left, skeleton->up, dvec3_cross(left, skeleton->up));
}
