/// A model in memory: its nodes and clips, read from a file or built in code.
#ifndef YURE_FORMATS_MODEL_MODEL_H
#define YURE_FORMATS_MODEL_MODEL_H

#include "authoring/transform.h"
#include "formats/io/log.h"
#include "formats/io/memory.h"

#include <yure/rig.h>

typedef struct model_node {
    /// Unique and never empty: a missing name is "node_7", and a repeated one "Name_7", by index.
    const char *name;
    int32_t parent; ///< YURE_NONE at the top. A child may precede its parent.
    int32_t first_child, next_sibling;
    uint32_t rank;        ///< Its place in the model's `order`.
    uint32_t descendants; ///< They follow it there.
    local_transform rest;
    bool is_joint; ///< Of a skin.
    bool has_mesh;
} model_node;

typedef enum model_path { PATH_TRANSLATION, PATH_ROTATION, PATH_SCALE, PATH_COUNT } model_path;

typedef enum model_interpolation { KEYS_LINEAR, KEYS_STEP, KEYS_CUBIC } model_interpolation;

typedef struct model_channel {
    int32_t node;
    model_path path;
    model_interpolation interpolation;
    uint32_t key_count;  ///< At least 1.
    const double *times; ///< Seconds, never descending.
    /// 3 floats a key, or 4 for a rotation. A cubic key has three such: in, value, out.
    const float *values;
} model_channel;

typedef struct model_clip {
    const char *name; ///< Unique and never empty, like a node's.
    model_channel *channels;
    uint32_t channel_count;
    double start; ///< The first key's time. A loop returns here.
    double end;   ///< The last key's time, which is the clip's length.
    /// Its index among the animations of the model's glTF document, or YURE_NONE.
    int32_t source;
} model_clip;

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
    model_node *nodes;  ///< In the file's order. A rig's bones have the same indices.
    uint32_t node_count;
    int32_t *order; ///< Every node, depth first, so parents come before children.
    model_clip *clips;
    uint32_t clip_count;
    model_mesh *meshes; ///< Only those built in code. A file's stay in `document`.
    uint32_t mesh_count;
    node_constraint *constraints; ///< playback_sample applies them.
    uint32_t constraint_count;

    int32_t *roles;     ///< The node of each humanoid_role, or YURE_NONE. See humanoid.h.
    bool roles_guessed; ///< From names and structure, since the file declares none.
    /// The scene's units in a metre: 1, or a guess from the size where that cannot be right.
    double units_per_meter;
    double size; ///< The longest side of the box around the skeleton at rest, in scene units.
    dvec3 up;    ///< A scene axis: +Y, unless a humanoid stands along another.

    struct json_t *node_names, *clip_names; ///< Each name's index.
    struct gltf_document *document;         ///< NULL when built in code.
    asset_pool pool;                        ///< Ends with the model.
} asset_model;

/// Reads glTF, GLB, VRM, VRMA, FBX, BVH or Collada, told apart by content. NULL on failure.
asset_model *model_load(const char *path, asset_log *log);

/// NULL is ignored.
void model_destroy(asset_model *model);

/// YURE_NONE if there is none.
int32_t model_find_node(const asset_model *model, const char *name);
int32_t model_find_clip(const asset_model *model, const char *name);

/// Whether `node` is `ancestor` or lies below it.
bool model_descends(const asset_model *model, int32_t node, int32_t ancestor);

/// Poses hold one transform for each node.
void model_rest_pose(const asset_model *model, local_transform *pose);

/// Composes a pose into the scene. `scene` places the scene itself; NULL leaves it be.
void model_compose(const asset_model *model, const local_transform *pose,
                   const world_transform *scene, world_transform *world);

/// The rest pose in the scene. Release it with free.
world_transform *model_rest_world(const asset_model *model);

/// Every node as a bone of the same index, with its rest transform. It ends with the model.
yure_bone_def *model_bone_defs(asset_model *model);

// Building in code: create, add, then finish. Everything is copied.

asset_model *model_create(const char *path);

/// Returns the node's index.
int32_t model_add_node(asset_model *model, const char *name, int32_t parent, local_transform rest);

void model_add_mesh(asset_model *model, const model_mesh *mesh);

/// Checks the tree, settles names, and works out the order, roles, size and units.
bool model_finish(asset_model *model, asset_log *log);

/// Works out the size, units and up axis again, after a change to the rest pose or the roles.
void model_measure(asset_model *model);

/// Returns the clip's index. Clips may be added after model_finish too, which moves `clips`.
int32_t model_add_clip(asset_model *model, const char *name);

void model_add_channel(asset_model *model, int32_t clip, const model_channel *channel);

/// The same without copying, for keys that are in the model's pool already.
void model_adopt_channel(asset_model *model, int32_t clip, const model_channel *channel);

/// The floats in one value: 4 for a rotation, otherwise 3.
uint32_t path_width(model_path path);

#endif
