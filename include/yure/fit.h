/// libyure-fit: makes a rig file for a character, as `yure rig` does, from plain arrays.
///
/// It finds what sways, joins strands into garments, and fits colliders to the skin. Only the
/// skeleton is needed, and meshes and poses make the result better. It is for editors and loading
/// screens: it allocates, and keeps nothing that it is given.
#ifndef YURE_FIT_H
#define YURE_FIT_H

#include "rig.h"

/// Triangles that follow bones, laid out as in glTF.
typedef struct yure_mesh {
    uint32_t size;
    uint32_t vertex_count;
    const float *positions;  ///< x, y, z for each vertex.
    const uint32_t *indices; ///< Three for each triangle. NULL: every three vertices make one.
    uint32_t index_count;
    uint32_t influence_count; ///< Joints for each vertex. Default 4.
    /// `influence_count` of each for a vertex. Weights need not add up to 1. With both NULL the
    /// mesh is rigid, and follows joint 0.
    const uint32_t *joints;
    const float *weights;
    /// The bone of each joint. NULL: joint i is bone i. A joint of YURE_NONE moves nothing.
    const int32_t *joint_bones;
    /// For each joint, the column-major 4 x 4 matrix from `positions` to its bone's space. NULL:
    /// `positions` are in the component's space, in the rest pose.
    const float *inverse_binds;
    uint32_t joint_count; ///< In those two arrays.
    uint32_t padding;     ///< Unused: see sizes.h.
} yure_mesh;

YURE_API void yure_mesh_init(yure_mesh *mesh, size_t size);

typedef struct yure_fit_def {
    uint32_t size;
    uint32_t bone_count;
    const yure_bone_def *bones; ///< A rig file goes by their names, so no two may share one.
    const yure_mesh *meshes;    ///< Optional: the body and all that it wears.
    /// Optional: `pose_count` poses of `bone_count` parent-local transforms, sampled from the
    /// character's clips in any order. A hundred or so show which bones the animator moves, and
    /// what a chain can reach.
    const yure_transform *poses;
    const int32_t *roots;    ///< Optional: only these sway. Default: what is found.
    const int32_t *excluded; ///< Optional: bones that something else moves. None is found there.
    uint32_t mesh_count, pose_count, root_count, excluded_count;
    /// Against gravity, in the component's space. Default zero: worked out from the figure.
    float up[3];
    /// The component's scale in the world, which hints at its units: see units.h. Default 1.
    float component_scale;
    yure_allocator allocator;
    /// The same direction in the world, where a rig states its gravity. Default zero: as `up`.
    float world_up[3];
    uint32_t padding; ///< Unused: see sizes.h.
} yure_fit_def;

YURE_API void yure_fit_def_init(yure_fit_def *def, size_t size);

typedef struct yure_fit yure_fit;

/// YURE_ERROR_NOT_FOUND if no roots are given and nothing seems to sway.
YURE_API yure_result yure_fit_create(const yure_fit_def *def, yure_fit **fit, yure_error *error);

/// The rig file, in UTF-8, to save or to give to yure_rig_load. It lasts as long as the fit.
YURE_API const char *yure_fit_rig_text(const yure_fit *fit);

/// What was chosen, to show to the artist: a line for each chain, with all that it meets.
YURE_API const char *yure_fit_summary(const yure_fit *fit);

/// NULL is ignored.
YURE_API void yure_fit_destroy(yure_fit *fit);

#endif
