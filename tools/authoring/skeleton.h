/// A model's nodes at rest, as a plain array, and all that follows from them. A host fills in
/// `nodes`, then calls skeleton_link_children, skeleton_build and skeleton_measure.
#ifndef YURE_AUTHORING_SKELETON_H
#define YURE_AUTHORING_SKELETON_H

#include "config/name_index.h"
#include "log.h"
#include "roles.h"
#include "transform.h"

#include <yure/rig.h>

typedef struct skeleton_node {
    /// Unique and never empty: a missing name is "node_7", and a repeated one "Name_7", by index.
    const char *name;
    int32_t parent; ///< YURE_NONE at the top. A child may precede its parent.
    int32_t first_child, next_sibling;
    uint32_t rank;        ///< Its place in the skeleton's `order`.
    uint32_t descendants; ///< They follow it there.
    local_transform rest;
    bool is_joint; ///< Of a skin.
    bool has_mesh;
} skeleton_node;

typedef struct skeleton_tree {
    const char *path;     ///< For messages. May be NULL.
    skeleton_node *nodes; ///< In the file's order. A rig's bones have the same indices.
    uint32_t node_count;
    bool is_capture; ///< Its rest pose need not stand on the floor.

    int32_t *order; ///< Every node, depth first, so parents come before children.
    yure_name_index names;

    int32_t roles[ROLE_COUNT];   ///< The node of each humanoid_role, or YURE_NONE.
    bool roles_guessed;          ///< From names and structure, since the file declares none.
    world_transform *rest_world; ///< By node: the rest pose in the scene.
    /// The scene's units in a metre: 1, or a guess from the size where that cannot be right.
    double units_per_meter;
    double size; ///< The longest side of the box around the skeleton at rest, in scene units.
    dvec3 up;    ///< A scene axis: +Y, unless a humanoid stands along another.
} skeleton_tree;

/// Sets `first_child` and `next_sibling` from the parents. Siblings come as in `sequence`, which
/// lists every node, or with NULL by index. A host that has set both itself leaves this out.
void skeleton_link_children(skeleton_tree *skeleton, const int32_t *sequence);

/// Checks the tree, makes names unique, works out the order, and clears the roles. What it makes
/// lives in `arena`. A host that knows the roles sets them afterwards.
bool skeleton_build(skeleton_tree *skeleton, yure_arena *arena, asset_log *log);

/// Works out `rest_world`, the size, the units and the up axis, and the roles if there are none.
/// Call it again after a change to the rest pose. False when memory has run out.
bool skeleton_measure(skeleton_tree *skeleton, yure_arena *arena);

/// YURE_NONE if there is none.
int32_t skeleton_find_node(const skeleton_tree *skeleton, const char *name);

/// Whether `node` is `ancestor` or lies below it.
bool skeleton_descends(const skeleton_tree *skeleton, int32_t node, int32_t ancestor);

/// The lowest node that both descend from, or YURE_NONE.
int32_t skeleton_common_ancestor(const skeleton_tree *skeleton, int32_t a, int32_t b);

/// Poses hold one transform for each node.
void skeleton_rest_pose(const skeleton_tree *skeleton, local_transform *pose);

/// Composes a pose into the scene. `scene` places the scene itself; NULL leaves it be.
void skeleton_compose(const skeleton_tree *skeleton, const local_transform *pose,
                      const world_transform *scene, world_transform *world);

/// Every node as a bone of the same index, with its rest transform. NULL when memory has run out.
yure_bone_def *skeleton_bone_defs(const skeleton_tree *skeleton, yure_arena *arena);

#endif
