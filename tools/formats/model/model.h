/// A model in memory: its nodes and clips, read from a file or built in code.
#ifndef YURE_FORMATS_MODEL_MODEL_H
#define YURE_FORMATS_MODEL_MODEL_H

#include "authoring/motion/clip.h"
#include "authoring/skeleton.h"
#include "formats/io/memory.h"

/// Triangles that move with a node, or with one node for each vertex, for models built in code.
typedef struct model_mesh {
    int32_t node;                     ///< YURE_NONE with `joints`.
    const float *positions, *normals; ///< x, y, z for each vertex, in the node's space.
    uint32_t vertex_count;
    const uint32_t *indices; ///< Three for each triangle, counter-clockwise.
    uint32_t index_count;
    float color[3]; ///< Linear RGB.
    /// Optional: the node that each vertex follows. Vertices are then in the scene, at rest.
    const uint16_t *joints;
} model_mesh;

typedef enum constraint_kind {
    CONSTRAINT_ROLL,
    CONSTRAINT_AIM,
    CONSTRAINT_ROTATION
} constraint_kind;

/// VRM 1.0 can turn a node by what another does, as a twist bone follows a wrist.
typedef struct node_constraint {
    constraint_kind kind;
    int32_t node, source;
    dvec3 axis;    ///< In the node's space.
    double weight; ///< 0 to 1.
} node_constraint;

typedef struct asset_model {
    const char *path;   ///< For messages.
    const char *format; ///< "glTF", "VRM 0.x", "FBX" and so on.
    skeleton_tree skeleton;
    model_clip *clips;
    uint32_t clip_count;
    model_mesh *meshes; ///< Only those built in code. A file's stay in `document`.
    uint32_t mesh_count;
    node_constraint *constraints; ///< playback_sample applies them.
    uint32_t constraint_count;

    yure_name_index clip_names;
    struct gltf_document *document; ///< NULL when built in code.
    void (*destroy_document)(struct gltf_document *document);
    asset_pool pool;  ///< Ends with the model.
    yure_arena arena; ///< Likewise, for what tools/authoring makes.
} asset_model;

/// NULL is ignored.
void model_destroy(asset_model *model);

/// YURE_NONE if there is none.
int32_t model_find_node(const asset_model *model, const char *name);
int32_t model_find_clip(const asset_model *model, const char *name);

/// Every node as a bone of the same index, with its rest transform. It ends with the model.
yure_bone_def *model_bone_defs(asset_model *model);

/// Turns each constrained node of a pose.
void model_apply_constraints(const asset_model *model, local_transform *pose);

#define TEST_MOTION_NAME "test motion"

/// Adds the test motion, for a model without a clip, and returns its index. It steps aside and
/// hops, then stands. A humanoid also turns and nods.
int32_t motion_add_test(asset_model *model);

// Building in code: create, add, then finish. Everything is copied.

asset_model *model_create(const char *path);

/// Returns the node's index.
int32_t model_add_node(asset_model *model, const char *name, int32_t parent, local_transform rest);

void model_add_mesh(asset_model *model, const model_mesh *mesh);

/// Checks the tree, settles names, and works out the order, roles, size and units.
bool model_finish(asset_model *model, asset_log *log);

/// Returns the clip's index. Clips may be added after model_finish too, which moves `clips`.
int32_t model_add_clip(asset_model *model, const char *name);

/// The same for a whole clip, whose keys are in the model's memory already.
int32_t model_adopt_clip(asset_model *model, const char *name, model_clip clip);

void model_add_channel(asset_model *model, int32_t clip, const model_channel *channel);

#endif
