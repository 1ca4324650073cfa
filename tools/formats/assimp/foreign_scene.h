/// Turns Assimp's scene into glTF, in the child process. Assimp's own exporter would add nodes that
/// the artist never made. Nothing here is released, since the process ends straight afterwards.
#ifndef YURE_FORMATS_ASSIMP_FOREIGN_SCENE_H
#define YURE_FORMATS_ASSIMP_FOREIGN_SCENE_H

#include "fbx.h"
#include "foreign.h"
#include "formats/gltf/gltf_builder.h"

/// One of Assimp's nodes.
typedef struct foreign_node {
    const struct aiNode *source;
    int32_t parent;
    /// In the glTF. YURE_NONE for Assimp's root, which is mostly folded into the nodes below it.
    int32_t index;
    /// A node above that one which undoes the parent's scale, where that is uneven. Or YURE_NONE.
    int32_t compensator;
    local_transform own; ///< At rest. Keys replace it.
    fbx_pivots pivots;
    bool scales_unevenly;          ///< At rest, or in any clip.
    const struct aiNodeAnim *keys; ///< In the animation being converted, or NULL.
} foreign_node;

typedef struct foreign_scene {
    const assimp_library *library;
    const struct aiScene *source;
    const foreign_file *file;
    bool is_fbx;
    gltf_builder builder;
    foreign_node *nodes; ///< Parents first.
    uint32_t node_count;
    json_t *by_name; ///< The index in `nodes` of each name.
    yure_arena keys; ///< The builder points into these.
} foreign_scene;

/// What a node becomes in the glTF.
enum { PLACED_NODE, PLACED_COMPENSATOR, PLACED_COUNT };

bool foreign_write_glb(const assimp_library *library, const foreign_file *file, FILE *stream,
                       asset_log *log);

/// An index in `nodes`, or YURE_NONE.
int32_t foreign_find_node(const foreign_scene *scene, const struct aiString *name);

/// Column-major, as in glTF.
void foreign_matrix(const struct aiMatrix4x4 *matrix, double out[16]);

/// Notes something that the glTF will lack, for a bake to warn of.
void foreign_note_loss(foreign_scene *scene, const char *format, ...) YURE_CONFIG_PRINTF(2, 3);

/// From the node's own transform and its parent's own scale at some time.
void foreign_place(const foreign_scene *scene, const foreign_node *node, const local_transform *own,
                   dvec3 parent_scale, local_transform placed[PLACED_COUNT]);

/// False if it has too many frames.
bool foreign_add_animation(foreign_scene *scene, const struct aiAnimation *source);

void foreign_add_materials(foreign_scene *scene);

/// Gives a node its mesh, and its skin if it has one.
void foreign_add_mesh(foreign_scene *scene, const foreign_node *node);

#endif
