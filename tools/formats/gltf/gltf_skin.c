#include "gltf_skin.h"

#include "gltf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN, MOST_JOINT_SETS = 4 };

static const float IDENTITY[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};

typedef struct mesh_reader {
    gltf_document *document;
    asset_pool pool; ///< Until the meshes are merged.
    yure_mesh *meshes;
    uint32_t mesh_count;
    size_t vertex_count, index_count;
    bool met_draco;
    char place[40];
    asset_log *log;
} mesh_reader;

static void add_mesh(mesh_reader *reader, const yure_mesh *mesh)
{
    reader->meshes = asset_grow(reader->meshes, reader->mesh_count, sizeof *mesh);
    reader->meshes[reader->mesh_count++] = *mesh;
    reader->vertex_count += mesh->vertex_count;
    reader->index_count += mesh->index_count;
}

/// skin_merge refuses these, so reading more would only take time.
static bool is_past_limits(const mesh_reader *reader)
{
    return reader->vertex_count > SKIN_MAX_VERTICES || reader->index_count / 3 > SKIN_MAX_TRIANGLES;
}

static yure_mesh rigid_mesh(mesh_reader *reader, int32_t node)
{
    yure_mesh mesh;
    yure_mesh_init(&mesh, sizeof mesh);
    mesh.joint_bones = pool_copy(&reader->pool, &node, 1, sizeof node);
    mesh.inverse_binds = IDENTITY;
    mesh.joint_count = 1;
    return mesh;
}

/// NULL unless it has `least` elements or more, of that width.
static const gltf_numbers *read_numbers(mesh_reader *reader, const json_t *owner, const char *key,
                                        uint32_t width, uint32_t least)
{
    const gltf_numbers *numbers = gltf_read_accessor(reader->document, json_object_get(owner, key),
                                                     reader->place, reader->log);
    if (!numbers || (numbers->width == width && numbers->count >= least))
        return numbers;
    asset_set_error(reader->log, reader->document->path,
                    "%s: %s has the wrong type or count. Export the file again.", reader->place,
                    key);
    return NULL;
}

/// What is no index becomes one that skin_merge refuses.
static uint32_t as_index(float number)
{
    return number >= 0 && number < 1e9F ? (uint32_t)number : UINT32_MAX;
}

static bool read_joints(mesh_reader *reader, const json_t *skin, size_t node_count, yure_mesh *mesh)
{
    const json_t *joints = json_object_get(skin, "joints");
    mesh->joint_count = (uint32_t)json_array_size(joints);
    int32_t *bones = pool_alloc(&reader->pool, mesh->joint_count, sizeof *bones);
    for (size_t i = 0; i < mesh->joint_count; ++i)
        bones[i] = gltf_index(json_array_get(joints, i), node_count);
    mesh->joint_bones = bones;
    if (json_object_get(skin, "inverseBindMatrices")) {
        const gltf_numbers *binds =
            read_numbers(reader, skin, "inverseBindMatrices", 16, mesh->joint_count);
        mesh->inverse_binds = binds ? binds->values : NULL;
        return binds != NULL;
    }
    float *binds = pool_alloc(&reader->pool, mesh->joint_count, sizeof IDENTITY);
    for (size_t i = 0; i < mesh->joint_count; ++i)
        memcpy(binds + 16 * i, IDENTITY, sizeof IDENTITY);
    mesh->inverse_binds = binds;
    return true;
}

static bool read_influences(mesh_reader *reader, const json_t *attributes, yure_mesh *mesh)
{
    static const char *const keys[MOST_JOINT_SETS][2] = {{"JOINTS_0", "WEIGHTS_0"},
                                                         {"JOINTS_1", "WEIGHTS_1"},
                                                         {"JOINTS_2", "WEIGHTS_2"},
                                                         {"JOINTS_3", "WEIGHTS_3"}};
    size_t sets = 1, count = mesh->vertex_count;
    while (sets < MOST_JOINT_SETS && json_object_get(attributes, keys[sets][0]))
        ++sets;
    uint32_t *joints = pool_alloc(&reader->pool, count, 4 * sets * sizeof *joints);
    float *weights = pool_alloc(&reader->pool, count, 4 * sets * sizeof *weights);
    for (size_t set = 0; set < sets; ++set) {
        const gltf_numbers *which =
            read_numbers(reader, attributes, keys[set][0], 4, mesh->vertex_count);
        const gltf_numbers *how_much =
            which ? read_numbers(reader, attributes, keys[set][1], 4, mesh->vertex_count) : NULL;
        if (!how_much)
            return false;
        for (size_t i = 0; i < 4 * count; ++i) {
            size_t at = 4 * (i / 4 * sets + set) + i % 4;
            joints[at] = as_index(which->values[i]);
            weights[at] = how_much->values[i];
        }
    }
    mesh->joints = joints;
    mesh->weights = weights;
    mesh->influence_count = (uint32_t)(4 * sets);
    return true;
}

static bool read_triangles(mesh_reader *reader, const json_t *primitive, json_int_t mode,
                           yure_mesh *mesh)
{
    const gltf_numbers *listed = NULL;
    if (json_object_get(primitive, "indices")) {
        listed = read_numbers(reader, primitive, "indices", 1, 0);
        if (!listed)
            return false;
    }
    size_t count = listed ? listed->count : mesh->vertex_count;
    size_t triangles = mode == MODE_TRIANGLES || count < 3 ? count / 3 : count - 2;
    uint32_t *indices = pool_alloc(&reader->pool, triangles, 3 * sizeof *indices);
    for (size_t i = 0; i < triangles; ++i) {
        const size_t by_mode[3][3] = {
            {3 * i, 3 * i + 1, 3 * i + 2}, {i, i + 1 + i % 2, i + 2 - i % 2}, {i + 1, i + 2, 0}};
        for (size_t corner = 0; corner < 3; ++corner) {
            size_t at = by_mode[mode - MODE_TRIANGLES][corner];
            indices[3 * i + corner] = listed ? as_index(listed->values[at]) : (uint32_t)at;
        }
    }
    mesh->indices = indices;
    mesh->index_count = (uint32_t)(3 * triangles);
    return true;
}

/// `skinned` is NULL if its node has no skin.
static bool read_primitive(mesh_reader *reader, const json_t *primitive, int32_t node,
                           const yure_mesh *skinned)
{
    const json_t *attributes = json_object_get(primitive, "attributes");
    const json_t *stated = json_object_get(primitive, "mode");
    json_int_t mode = stated ? json_integer_value(stated) : MODE_TRIANGLES;
    bool is_draco = gltf_extension(primitive, "KHR_draco_mesh_compression") != NULL;
    reader->met_draco |= is_draco;
    if (is_draco || mode < MODE_TRIANGLES || mode > MODE_FAN ||
        !json_object_get(attributes, "POSITION"))
        return true;
    const gltf_numbers *positions = read_numbers(reader, attributes, "POSITION", 3, 0);
    if (!positions)
        return false;
    bool has_joints = skinned && json_object_get(attributes, "JOINTS_0");
    yure_mesh mesh = has_joints ? *skinned : rigid_mesh(reader, node);
    mesh.positions = positions->values;
    mesh.vertex_count = positions->count;
    if ((has_joints && !read_influences(reader, attributes, &mesh)) ||
        !read_triangles(reader, primitive, mode, &mesh))
        return false;
    add_mesh(reader, &mesh);
    return true;
}

static const json_t *item_of(const gltf_document *document, const char *list, const json_t *index)
{
    const json_t *items = gltf_list(document, list);
    return json_array_get(items, (size_t)gltf_index(index, json_array_size(items)));
}

static bool read_node(mesh_reader *reader, int32_t index, size_t node_count)
{
    const gltf_document *document = reader->document;
    const json_t *node = json_array_get(gltf_list(document, "nodes"), (size_t)index);
    const json_t *primitives =
        json_object_get(item_of(document, "meshes", json_object_get(node, "mesh")), "primitives");
    const json_t *skin = item_of(document, "skins", json_object_get(node, "skin"));
    (void)snprintf(reader->place, sizeof reader->place, "the mesh of nodes[%d]", index);
    yure_mesh skinned;
    yure_mesh_init(&skinned, sizeof skinned);
    bool read = !skin || !primitives || read_joints(reader, skin, node_count, &skinned);
    for (size_t i = 0; read && !is_past_limits(reader) && i < json_array_size(primitives); ++i)
        read = read_primitive(reader, json_array_get(primitives, i), index, skin ? &skinned : NULL);
    return read;
}

static void add_built_mesh(mesh_reader *reader, const model_mesh *built)
{
    yure_mesh mesh = rigid_mesh(reader, built->node);
    if (built->joints) {
        uint32_t *joints = pool_alloc(&reader->pool, built->vertex_count, sizeof *joints);
        float *weights = pool_alloc(&reader->pool, built->vertex_count, sizeof *weights);
        for (uint32_t i = 0; i < built->vertex_count; ++i) {
            joints[i] = built->joints[i];
            weights[i] = 1;
        }
        mesh = (yure_mesh){
            .size = sizeof mesh, .influence_count = 1, .joints = joints, .weights = weights};
    }
    mesh.positions = built->positions;
    mesh.vertex_count = built->vertex_count;
    mesh.indices = built->indices;
    mesh.index_count = built->index_count;
    add_mesh(reader, &mesh);
}

bool model_read_skin(asset_model *model, skin_mesh *skin, asset_log *log)
{
    const skeleton_tree *skeleton = &model->skeleton;
    mesh_reader reader = {.document = model->document, .log = log};
    bool read = true;
    for (uint32_t i = 0; i < model->mesh_count; ++i)
        add_built_mesh(&reader, &model->meshes[i]);
    for (uint32_t i = 0; read && model->document && i < skeleton->node_count; ++i)
        read = read_node(&reader, (int32_t)i, skeleton->node_count);
    if (reader.met_draco)
        asset_warn(log, model->path,
                   "its meshes are compressed with Draco, and cannot be measured. Export it "
                   "without that.");
    read = read && skin_merge(skeleton, reader.meshes, reader.mesh_count, &model->arena, skin, log);
    free(reader.meshes);
    pool_release(&reader.pool);
    return read;
}
