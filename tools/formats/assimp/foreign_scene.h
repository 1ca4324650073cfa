/// Turns Assimp's scene into glTF, in the child process. Assimp's own exporter would add nodes that
/// the artist never made. Nothing here is released, since the process ends straight afterwards.
#ifndef YURE_FORMATS_ASSIMP_FOREIGN_SCENE_H
#define YURE_FORMATS_ASSIMP_FOREIGN_SCENE_H

#include "foreign.h"
#include "formats/gltf/gltf_builder.h"

#include <assimp/scene.h>

/// Follows a node's name in those of the helpers that Assimp makes for it.
#define FBX_HELPER_MARK "_$AssimpFbx$_"

/// One of Assimp's nodes.
typedef struct foreign_node {
    const struct aiNode *source;
    int32_t parent;
    /// In the glTF. YURE_NONE for a helper, whose transform is folded into the nodes below it.
    int32_t index;
    local_transform rest;
    const struct aiNodeAnim *keys; ///< In the animation being converted, or NULL.
} foreign_node;

typedef struct foreign_scene {
    const struct aiScene *source;
    const foreign_file *file;
    gltf_builder builder;
    foreign_node *nodes; ///< Parents first.
    uint32_t node_count;
    json_t *by_name; ///< The index in `nodes` of each name.
    yure_arena keys; ///< The builder points into these.
} foreign_scene;

/// The most helpers above one node: FBX's pivots, offsets and turns, and its parent's geometry's.
enum { MAX_FOLDED = 24 };

/// A node, then the helpers above it.
typedef struct folded_nodes {
    const foreign_node *nodes[MAX_FOLDED];
    local_transform locals[MAX_FOLDED];
    int32_t count;
    int32_t parent; ///< In the glTF.
} folded_nodes;

bool foreign_write_glb(const struct aiScene *source, const foreign_file *file, FILE *stream,
                       asset_log *log);

/// An index in `nodes`, or YURE_NONE.
int32_t foreign_find_node(const foreign_scene *scene, const struct aiString *name);

/// Column-major, as in glTF.
void foreign_matrix(const struct aiMatrix4x4 *matrix, double out[16]);

/// Notes something that the glTF will lack, for a bake to warn of.
void foreign_note_loss(foreign_scene *scene, const char *format, ...) ASSET_PRINTF(2, 3);

folded_nodes foreign_gather_helpers(const foreign_scene *scene, const foreign_node *node);

/// The one transform that does what all of `locals` do.
local_transform foreign_fold(const folded_nodes *folded);

/// False if it has too many frames.
bool foreign_add_animation(foreign_scene *scene, const struct aiAnimation *source);

void foreign_add_materials(foreign_scene *scene);

/// Gives a node its mesh, and its skin if it has one.
void foreign_add_mesh(foreign_scene *scene, const foreign_node *node);

#endif
