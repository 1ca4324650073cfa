#include "roles.h"

#include <string.h>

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

int humanoid_role_named(const char *name, bool old_thumbs)
{
    int thumb = ROLE_LEFT_FINGERS + (name[0] == 'r' ? ROLE_SIDE_STRIDE : 0);
    if (old_thumbs && strstr(name, "ThumbProximal"))
        return thumb;
    if (old_thumbs && strstr(name, "ThumbIntermediate"))
        return thumb + 1;
    for (int role = 0; role < ROLE_COUNT; ++role)
        if (strcmp(name, humanoid_role_name(role)) == 0)
            return role;
    return YURE_NONE;
}
