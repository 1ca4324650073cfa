/// What the parts of a starting rig share. They measure in the scene, at rest.
#ifndef YURE_AUTHORING_RIGS_STARTER_PARTS_H
#define YURE_AUTHORING_RIGS_STARTER_PARTS_H

#include "starter.h"

typedef struct starter_work {
    const skeleton_tree *skeleton;
    const world_transform *rest; ///< By node.
    double size;                 ///< Of the character.
    double scale;                ///< The scene's units in one of the component's.
    int32_t *chain_of;           ///< By node: the chain that moves it, or YURE_NONE.
    yure_chain_def *chains;
    yure_rig_def *def;
    yure_arena *arena;
} starter_work;

/// Rounds to two digits, so that the rig file invites editing.
float starter_round(double value);

bool starter_is_skirt(const char *bone_name);

/// Where a last bone's tip lies.
dvec3 starter_tip(const starter_work *work, int32_t node);

void starter_fit_colliders(starter_work *work);

void starter_link_skirt(starter_work *work);

#endif
