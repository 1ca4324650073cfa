/// VRM's springs as a rig, from a file's lists or from another runtime's objects.
#ifndef YURE_AUTHORING_RIGS_VRM_RIG_H
#define YURE_AUTHORING_RIGS_VRM_RIG_H

#include "authoring/skeleton.h"

/// A centre that is no node, but the object that carries the avatar.
enum { VRM_CENTER_COMPONENT = -2 };

/// What the joints of a VRM 1.0 spring, or of a 0.x bone group, share.
typedef struct vrm_spring {
    const char *name;         ///< If it is empty, each chain takes its first bone's.
    int32_t center;           ///< YURE_NONE is the world.
    const int32_t *colliders; ///< In the order in which they are met. A repeat counts once.
    uint32_t collider_count;
} vrm_spring;

/// A bone that a spring turns.
typedef struct vrm_joint {
    yure_joint_def values; ///< As VRM gives them, and not as factors.
    int32_t tail;          ///< The node that it aims at. With YURE_NONE, 0.x's tail of 7 cm.
    uint32_t spring;
} vrm_joint;

typedef struct vrm_springs {
    vrm_spring *springs;
    uint32_t spring_count;
    vrm_joint *joints; ///< Of two on one bone, the first counts.
    uint32_t joint_count;
    yure_collider_def *colliders; ///< Each takes its bone's name.
    uint32_t collider_count;
} vrm_springs;

/// Initialises `def` with the skeleton's bones, and arrays that live in `arena`.
bool vrm_rig(const skeleton_tree *skeleton, const vrm_springs *springs, yure_arena *arena,
             yure_rig_def *def, asset_log *log);

#endif
