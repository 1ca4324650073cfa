/// A skin in one pose, in floats: metres from a bone, so that a far scene loses nothing. Vertices
/// are skinned only as they are asked for.
#ifndef YURE_AUTHORING_CUTS_POSED_SKIN_H
#define YURE_AUTHORING_CUTS_POSED_SKIN_H

#include "authoring/skin.h"

#include <cglm/struct/vec3.h>

/// From the rest pose to this one.
typedef struct bone_move {
    vec3s axes[3], shift;
} bone_move;

typedef struct posed_skin {
    const skin_mesh *skin;
    const skeleton_tree *skeleton;
    vec3s *rest, *positions;
    dvec3 (*rest_frames)[4]; ///< By node: the three units of `rest`, and its origin, in the node's
                             ///< space.
    bone_move *moves;
    uint32_t *stamps, stamp; ///< A vertex whose stamp is this one has its position.
    dvec3 origin;
    float handedness; ///< -1 where the pose mirrors the model, and so turns its faces inside out.
} posed_skin;

/// The skin must have a vertex. False when memory has run out.
bool posed_skin_init(posed_skin *posed, const skin_mesh *skin, const skeleton_tree *skeleton,
                     double metre, yure_arena *arena);

void posed_skin_set(posed_skin *posed, const world_transform *world, double metre);

/// Skins a vertex, if this pose has not yet.
vec3s posed_skin_vertex(posed_skin *posed, uint32_t vertex);

static inline vec3s bone_move_point(const bone_move *move, vec3s point)
{
    vec3s moved = glms_vec3_muladds(move->axes[0], point.x, move->shift);
    return glms_vec3_muladds(move->axes[2], point.z,
                             glms_vec3_muladds(move->axes[1], point.y, moved));
}

#endif
