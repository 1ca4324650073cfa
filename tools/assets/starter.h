/// Starting rigs: good first settings from nothing but a skeleton and the names of root bones.
#ifndef YURE_ASSETS_STARTER_H
#define YURE_ASSETS_STARTER_H

#include "../config/arena.h"

#include <yure/rig.h>

/// The bones of a humanoid that colliders are fitted to. Pairs are left, then right.
/// YURE_NONE where the skeleton has none.
typedef struct starter_body {
    int32_t hips, neck, head;
    int32_t upper_arm[2], lower_arm[2], hand[2];
    int32_t upper_leg[2], lower_leg[2], foot[2];
} starter_body;

typedef struct starter_request {
    const yure_bone_def *bones; ///< The rig points to these, so they must outlive it.
    uint32_t bone_count;
    const int32_t *roots; ///< Each becomes a chain. A repeated one counts once.
    uint32_t root_count;
    float up[3];              ///< In the world. Zero is +Y.
    float units_per_meter;    ///< 0 guesses it from the skeleton's size.
    const starter_body *body; ///< NULL for no colliders.
} starter_request;

/// Fills in a definition whose arrays live in `arena`. Release the arena after a failure too.
yure_result starter_rig(const starter_request *request, yure_arena *arena, yure_rig_def *def,
                        yure_error *error);

#endif
