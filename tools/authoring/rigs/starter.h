/// Starting rigs: good first settings from nothing but a model.
#ifndef YURE_AUTHORING_RIGS_STARTER_H
#define YURE_AUTHORING_RIGS_STARTER_H

#include "authoring/study/study.h"

enum { STARTER_MAX_STRANDS = 1024 }; ///< Of a fitted rig.

typedef struct starter_request {
    const skeleton_tree *skeleton;
    const yure_bone_def *bones; ///< Bone i is node i. The rig points to these.
    uint32_t bone_count;
    double component_scale; ///< The scene's units in one of the component's. 0 counts as 1.
    const int32_t *roots;   ///< A repeated one counts once.
    uint32_t root_count;

    /// Without it, each root is a bare chain. With it the rig is fitted: roots are found if none is
    /// given, strands join into garments, and the body gets colliders.
    const figure_study *study;
    const bool *taken;                ///< Optional, by node: no root is found at or above these.
    const world_transform *component; ///< At rest, for placing a floor. NULL: the scene.
    dvec3 world_up;                   ///< For gravity. Zero: the scene is the world.
    double units_per_meter;           ///< The component's. 0 is worked out.
} starter_request;

/// Fills in a definition whose arrays live in `arena`. Release the arena after a failure too.
/// It has no chain if nothing was found.
yure_result starter_rig(const starter_request *request, yure_arena *arena, yure_rig_def *def,
                        yure_error *error);

/// A line for each chain of a rig, which has at least one. NULL when memory has run out.
char *starter_summary(const skeleton_tree *skeleton, const yure_rig_def *def, yure_arena *arena);

#endif
