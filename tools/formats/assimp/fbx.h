/// FBX's node transforms. Each version of Assimp folds pivots and joint orients into its nodes and
/// keys in another way, and none follows scale compensation. So those properties are renamed before
/// Assimp reads the file. It then passes them on as a user's own, and they are composed here.
#ifndef YURE_FORMATS_ASSIMP_FBX_H
#define YURE_FORMATS_ASSIMP_FBX_H

#include "authoring/transform.h"
#include "library.h"

/// What surrounds a node's own translation, rotation and scale.
typedef struct fbx_pivots {
    dquat pre_rotation, post_rotation;
    dvec3 rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;
    local_transform geometry; ///< Moves the node's mesh, and not its children.
    bool compensates;         ///< The parent's own scale moves it, but does not resize it.
} fbx_pivots;

/// Reads the file twice: `keyed` has the keys of each node's own transform, and the result has
/// every node at the origin, with its properties for fbx_read_node. Its bones' offset matrices are
/// inverted if the library `inverts_bind_link`. NULL on failure.
const struct aiScene *fbx_import(const assimp_library *library, byte_span bytes,
                                 const struct aiScene **keyed, asset_log *log);

/// A node without the properties gets identities.
void fbx_read_node(const struct aiNode *node, local_transform *own, fbx_pivots *pivots);

/// The node relative to its parent, before any compensation.
local_transform fbx_compose(const fbx_pivots *pivots, const local_transform *own);

/// To glTF's metres and +Y up.
local_transform fbx_conversion(const struct aiScene *scene);

#endif
