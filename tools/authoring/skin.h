/// All of a model's meshes as one surface, which follows its skeleton.
#ifndef YURE_AUTHORING_SKIN_H
#define YURE_AUTHORING_SKIN_H

#include "skeleton.h"

#include <yure/fit.h>

enum { SKIN_INFLUENCES = 4, SKIN_MAX_VERTICES = 8000000, SKIN_MAX_TRIANGLES = 16000000 };

/// The strongest first. Shares add up to 1, and the bone of an unused one is the first's.
typedef struct skin_weights {
    int32_t bones[SKIN_INFLUENCES];
    float shares[SKIN_INFLUENCES];
} skin_weights;

/// Vertices that share a place and a strongest bone are one, so texture seams are closed.
typedef struct skin_mesh {
    dvec3 *positions; ///< In the scene, at rest.
    skin_weights *weights;
    uint32_t vertex_count;
    uint32_t (*triangles)[3]; ///< Counter-clockwise from outside, if the meshes' are.
    uint32_t triangle_count;
} skin_mesh;

/// Whether all are finite and within YURE_MAX_MAGNITUDE. NULL counts as sound.
bool are_sound(const float *numbers, size_t count);

/// Checks and merges meshes whose bone i is node i. The arrays live in `arena`.
bool skin_merge(const skeleton_tree *skeleton, const yure_mesh *meshes, uint32_t mesh_count,
                yure_arena *arena, skin_mesh *skin, asset_log *log);

/// Where a vertex is in a pose. `world` is by node.
dvec3 skin_pose_vertex(const skin_mesh *skin, const skeleton_tree *skeleton,
                       const world_transform *world, uint32_t vertex);

/// The same for every vertex.
void skin_pose(const skin_mesh *skin, const skeleton_tree *skeleton, const world_transform *world,
               dvec3 *positions);

#endif
