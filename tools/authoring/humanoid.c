#include "humanoid.h"

#include <math.h>
#include <stdlib.h>

#define FINGER_NAMES(finger) finger "Proximal", finger "Intermediate", finger "Distal"
#define SIDE_NAMES(side)                                                                     \
    side "Eye", side "UpperLeg", side "LowerLeg", side "Foot", side "Toes", side "Shoulder", \
        side "UpperArm", side "LowerArm", side "Hand", side "ThumbMetacarpal",               \
        side "ThumbProximal", side "ThumbDistal", FINGER_NAMES(side "Index"),                \
        FINGER_NAMES(side "Middle"), FINGER_NAMES(side "Ring"), FINGER_NAMES(side "Little")

const char *humanoid_role_name(int role)
{
    static const char *const names[ROLE_COUNT] = {
        "hips",
        "spine",
        "chest",
        "upperChest",
        "neck",
        "head",
        "jaw",
        SIDE_NAMES("left"),
        SIDE_NAMES("right"),
    };
    return names[role];
}

int humanoid_role_parent(int role)
{
    int side = role >= ROLE_RIGHT_EYE ? ROLE_SIDE_STRIDE : 0;
    int left = role - side;
    if (left == ROLE_LEFT_EYE)
        return ROLE_HEAD;
    if (left == ROLE_LEFT_UPPER_LEG)
        return ROLE_HIPS;
    if (left == ROLE_LEFT_SHOULDER)
        return ROLE_UPPER_CHEST;
    if (left >= ROLE_LEFT_FINGERS && (left - ROLE_LEFT_FINGERS) % FINGER_JOINTS == 0)
        return ROLE_LEFT_HAND + side;
    return role - 1;
}

bool model_is_humanoid(const asset_model *model)
{
    static const int limbs[] = {ROLE_LEFT_UPPER_LEG, ROLE_LEFT_LOWER_LEG, ROLE_LEFT_FOOT,
                                ROLE_LEFT_UPPER_ARM, ROLE_LEFT_LOWER_ARM, ROLE_LEFT_HAND};
    const int32_t *roles = model->roles;
    for (size_t i = 0; i < sizeof limbs / sizeof *limbs; ++i)
        if (roles[limbs[i]] == YURE_NONE || roles[limbs[i] + ROLE_SIDE_STRIDE] == YURE_NONE)
            return false;
    return roles[ROLE_HIPS] != YURE_NONE && roles[ROLE_HEAD] != YURE_NONE;
}

static dvec3 nearest_axis(dvec3 v)
{
    if (fabs(v.x) > fabs(v.y) && fabs(v.x) > fabs(v.z))
        return (dvec3){copysign(1, v.x), 0, 0};
    if (fabs(v.z) > fabs(v.y))
        return (dvec3){0, 0, copysign(1, v.z)};
    return (dvec3){0, v.y < 0 ? -1 : 1, 0};
}

static dvec3 rest_span(const asset_model *model, int from, int to)
{
    world_transform *world = model_rest_world(model);
    dvec3 span = dvec3_sub(world[model->roles[to]].position, world[model->roles[from]].position);
    free(world);
    return span;
}

dvec3 humanoid_up(const asset_model *model)
{
    if (!model_is_humanoid(model))
        return (dvec3){0, 1, 0};
    return nearest_axis(dvec3_add(rest_span(model, ROLE_LEFT_FOOT, ROLE_HEAD),
                                  rest_span(model, ROLE_RIGHT_FOOT, ROLE_HEAD)));
}

dquat humanoid_facing(const asset_model *model)
{
    if (!model_is_humanoid(model))
        return DQUAT_IDENTITY;
    dvec3 left = dvec3_add(rest_span(model, ROLE_RIGHT_UPPER_LEG, ROLE_LEFT_UPPER_LEG),
                           rest_span(model, ROLE_RIGHT_UPPER_ARM, ROLE_LEFT_UPPER_ARM));
    left = dvec3_unit(dvec3_across(left, model->up));
    if (dvec3_length(left) == 0)
        return dquat_between((dvec3){0, 1, 0}, model->up);
    // A figure that is a little lopsided still faces along an axis.
    if (dvec3_dot(left, nearest_axis(left)) > cos(10 * RADIANS_PER_DEGREE))
        left = nearest_axis(left);
    return dquat_from_axes(left, model->up, dvec3_cross(left, model->up));
}
