/// Starting rigs: good first settings from nothing but a model and the names of root bones.
#ifndef YURE_AUTHORING_RIGS_STARTER_H
#define YURE_AUTHORING_RIGS_STARTER_H

#include "authoring/skeleton.h"

typedef struct starter_request {
    const skeleton_tree *skeleton;
    const yure_bone_def *bones; ///< Bone i is node i. The rig points to these.
    uint32_t bone_count;
    double component_scale; ///< The scene's units in one of the component's. 0 counts as 1.
    const int32_t *roots;   ///< Each becomes a chain. A repeated one counts once.
    uint32_t root_count;
    /// On a humanoid, also fits colliders to the body, and links a skirt's chains into a ring.
    bool dress;
} starter_request;

/// Fills in a definition whose arrays live in `arena`. Release the arena after a failure too.
yure_result starter_rig(const starter_request *request, yure_arena *arena, yure_rig_def *def,
                        yure_error *error);

#endif
