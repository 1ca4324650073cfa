/// The parts of a human figure, as VRM 1.0 names them.
#ifndef YURE_AUTHORING_ROLES_H
#define YURE_AUTHORING_ROLES_H

#include <yure/base.h>

enum { FINGER_COUNT = 5, FINGER_JOINTS = 3 };

/// Parents come before children.
typedef enum humanoid_role {
    ROLE_HIPS,
    ROLE_SPINE,
    ROLE_CHEST,
    ROLE_UPPER_CHEST,
    ROLE_NECK,
    ROLE_HEAD,
    ROLE_JAW,
    ROLE_LEFT_EYE,
    ROLE_LEFT_UPPER_LEG,
    ROLE_LEFT_LOWER_LEG,
    ROLE_LEFT_FOOT,
    ROLE_LEFT_TOES,
    ROLE_LEFT_SHOULDER, ///< The collar bone.
    ROLE_LEFT_UPPER_ARM,
    ROLE_LEFT_LOWER_ARM,
    ROLE_LEFT_HAND,
    ROLE_LEFT_FINGERS, ///< Thumb to little finger, each from the hand outwards.
    ROLE_RIGHT_EYE = ROLE_LEFT_FINGERS + FINGER_COUNT * FINGER_JOINTS,
    ROLE_RIGHT_UPPER_LEG,
    ROLE_RIGHT_LOWER_LEG,
    ROLE_RIGHT_FOOT,
    ROLE_RIGHT_TOES,
    ROLE_RIGHT_SHOULDER,
    ROLE_RIGHT_UPPER_ARM,
    ROLE_RIGHT_LOWER_ARM,
    ROLE_RIGHT_HAND,
    ROLE_RIGHT_FINGERS,
    ROLE_COUNT = ROLE_RIGHT_FINGERS + FINGER_COUNT * FINGER_JOINTS,
} humanoid_role;

/// Added to a left role, gives the right one.
enum { ROLE_SIDE_STRIDE = ROLE_RIGHT_EYE - ROLE_LEFT_EYE };

/// "hips", "leftUpperLeg" and so on.
const char *humanoid_role_name(int role);

/// YURE_NONE for the hips.
int humanoid_role_parent(int role);

/// YURE_NONE for a name that VRM lacks. VRM 0.x, with `old_thumbs`, names a thumb's joints like a
/// finger's, and 1.0 starts one further in.
int humanoid_role_named(const char *name, bool old_thumbs);

#endif
