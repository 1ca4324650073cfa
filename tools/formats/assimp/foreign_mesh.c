// Assimp's meshes as glTF primitives and skins. It splits a mesh by material, so the parts of one
// node are joined again under one skin.
#include "foreign_scene.h"

#include <math.h>
#include <meshoptimizer.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/// Bones that move one vertex: glTF takes them four to a set.
enum { SET_SIZE = 4, MAX_INFLUENCES = 2 * SET_SIZE };

typedef struct foreign_vertex {
    float position[3], normal[3], uv[2], color[4];
    float weights[MAX_INFLUENCES]; ///< Heaviest first.
    uint16_t joints[MAX_INFLUENCES];
} foreign_vertex;

typedef struct skin_joints {
    json_t *nodes;
    json_t *slots;   ///< By the bone's name.
    float *matrices; ///< Inverse bind: 16 for each.
} skin_joints;

static float finite_or_zero(ai_real value)
{
    return isfinite(value) ? value : 0;
}

static dvec3 finite_vector(struct aiVector3D v)
{
    return (dvec3){finite_or_zero(v.x), finite_or_zero(v.y), finite_or_zero(v.z)};
}

static foreign_vertex read_vertex(const struct aiMesh *mesh, unsigned index,
                                  const world_transform *geometry)
{
    foreign_vertex vertex = {.normal = {0, 1, 0}};
    dvec3_to_floats(world_point(geometry, finite_vector(mesh->mVertices[index])), vertex.position);
    dvec3 normal = mesh->mNormals ? finite_vector(mesh->mNormals[index]) : (dvec3){0};
    dvec3 scale = geometry->scale;
    normal = (dvec3){normal.x / scale.x, normal.y / scale.y, normal.z / scale.z};
    if (isnormal(dvec3_length(normal)))
        dvec3_to_floats(dquat_rotate(geometry->rotation, dvec3_unit(normal)), vertex.normal);
    if (mesh->mTextureCoords[0]) {
        vertex.uv[0] = finite_or_zero(mesh->mTextureCoords[0][index].x);
        vertex.uv[1] =
            1 - finite_or_zero(mesh->mTextureCoords[0][index].y); // glTF's runs downwards.
    }
    if (mesh->mColors[0]) {
        struct aiColor4D color = mesh->mColors[0][index];
        const float parts[4] = {color.r, color.g, color.b, color.a};
        for (int i = 0; i < 4; ++i)
            vertex.color[i] = fminf(fmaxf(parts[i], 0), 1);
    }
    return vertex;
}

/// Of a column-major matrix whose last row is 0, 0, 0, 1.
static void invert(double m[16])
{
    world_transform whole = {.position = {m[12], m[13], m[14]},
                             .axes = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}};
    for (size_t i = 0; i < 4; ++i) {
        dvec3 along = {i == 0, i == 1, i == 2};
        dvec3 column =
            world_point_to_local(&whole, i < 3 ? dvec3_add(whole.position, along) : along);
        m[4 * i] = column.x;
        m[4 * i + 1] = column.y;
        m[4 * i + 2] = column.z;
    }
}

static void add_joints(const foreign_scene *scene, const struct aiMesh *mesh, skin_joints *skin)
{
    for (unsigned i = 0; i < mesh->mNumBones; ++i) {
        const struct aiBone *bone = mesh->mBones[i];
        int32_t node = foreign_find_node(scene, &bone->mName);
        size_t slot = json_array_size(skin->nodes);
        if (node == YURE_NONE || scene->nodes[node].index == YURE_NONE || slot > UINT16_MAX ||
            json_object_get(skin->slots, bone->mName.data))
            continue;
        json_object_set_new_nocheck(skin->slots, bone->mName.data, json_integer((json_int_t)slot));
        json_array_append_new(skin->nodes, json_integer(scene->nodes[node].index));
        double matrix[16];
        foreign_matrix(&bone->mOffsetMatrix, matrix);
        if (scene->is_fbx && scene->library->inverts_bind_link)
            invert(matrix);
        skin->matrices = asset_grow(skin->matrices, slot, 16 * sizeof(float));
        for (size_t cell = 0; cell < 16; ++cell) // The last row must be exactly 0, 0, 0, 1.
            skin->matrices[16 * slot + cell] =
                cell % 4 == 3 ? (float)(cell == 15) : (float)matrix[cell];
    }
}

static void add_influence(foreign_vertex *vertex, uint16_t joint, float weight)
{
    for (int i = 0; i < MAX_INFLUENCES; ++i)
        if (vertex->weights[i] > 0 && vertex->joints[i] == joint)
            return;
    int at = MAX_INFLUENCES;
    for (; at > 0 && vertex->weights[at - 1] < weight; --at) {
        if (at < MAX_INFLUENCES) {
            vertex->weights[at] = vertex->weights[at - 1];
            vertex->joints[at] = vertex->joints[at - 1];
        }
    }
    if (at < MAX_INFLUENCES) {
        vertex->weights[at] = weight;
        vertex->joints[at] = joint;
    }
}

/// Returns how many sets the vertices need.
static int read_weights(const struct aiMesh *mesh, const skin_joints *skin,
                        foreign_vertex *vertices)
{
    for (unsigned i = 0; i < mesh->mNumBones; ++i) {
        const struct aiBone *bone = mesh->mBones[i];
        const json_t *slot = json_object_get(skin->slots, bone->mName.data);
        for (unsigned j = 0; slot && j < bone->mNumWeights; ++j)
            if (bone->mWeights[j].mVertexId < mesh->mNumVertices)
                add_influence(&vertices[bone->mWeights[j].mVertexId],
                              (uint16_t)json_integer_value(slot),
                              finite_or_zero(bone->mWeights[j].mWeight));
    }
    int sets = 1;
    for (unsigned i = 0; i < mesh->mNumVertices; ++i) {
        float *weights = vertices[i].weights;
        if (weights[0] == 0) // glTF has no vertex without a bone, so it follows the first.
            weights[0] = 1;
        double sum = 0;
        for (int j = 0; j < MAX_INFLUENCES; ++j)
            sum += weights[j];
        for (int j = 0; j < MAX_INFLUENCES; ++j)
            weights[j] = (float)(weights[j] / sum);
        sets = weights[SET_SIZE] > 0 ? 2 : sets;
    }
    return sets;
}

/// Leaves out points and lines.
static uint32_t *read_triangles(const struct aiMesh *mesh, size_t *count)
{
    uint32_t *indices = asset_alloc(mesh->mNumFaces, 3 * sizeof *indices);
    for (unsigned i = 0; i < mesh->mNumFaces; ++i) {
        const unsigned *corners = mesh->mFaces[i].mIndices;
        bool whole = mesh->mFaces[i].mNumIndices == 3;
        for (int corner = 0; whole && corner < 3; ++corner) {
            whole = corners[corner] < mesh->mNumVertices;
            indices[*count + corner] = corners[corner];
        }
        *count += whole ? 3 : 0;
    }
    return indices;
}

typedef struct vertex_list {
    gltf_builder *builder;
    foreign_vertex *vertices;
    size_t count;
    json_t *attributes;
} vertex_list;

/// Assimp gives each corner of each face a vertex of its own.
static void join_equal_vertices(vertex_list *list, uint32_t *indices, size_t index_count)
{
    unsigned *remap = asset_alloc(list->count, sizeof *remap);
    size_t count = meshopt_generateVertexRemap(remap, indices, index_count, list->vertices,
                                               list->count, sizeof *list->vertices);
    meshopt_remapVertexBuffer(list->vertices, list->vertices, list->count, sizeof *list->vertices,
                              remap);
    meshopt_remapIndexBuffer(indices, indices, index_count, remap);
    list->count = count;
    free(remap);
}

static void add_attribute(const vertex_list *list, const char *name, size_t offset,
                          gltf_component component, uint32_t width)
{
    size_t size = width * gltf_component_bytes(component);
    void *column = pool_alloc(&list->builder->pool, list->count, size);
    for (size_t i = 0; i < list->count; ++i)
        memcpy((char *)column + i * size, (const char *)&list->vertices[i] + offset, size);
    int32_t accessor = strcmp(name, "POSITION") == 0
                           ? builder_add_positions(list->builder, column, list->count)
                           : builder_add_accessor(list->builder, column, list->count, component,
                                                  width, GLTF_VERTEX_DATA);
    json_object_set_new(list->attributes, name, json_integer(accessor));
}

static void add_attributes(const vertex_list *list, const struct aiMesh *mesh, bool textured,
                           int weight_sets)
{
    add_attribute(list, "POSITION", offsetof(foreign_vertex, position), GLTF_FLOAT, 3);
    if (mesh->mNormals)
        add_attribute(list, "NORMAL", offsetof(foreign_vertex, normal), GLTF_FLOAT, 3);
    if (mesh->mTextureCoords[0] || textured)
        add_attribute(list, "TEXCOORD_0", offsetof(foreign_vertex, uv), GLTF_FLOAT, 2);
    if (mesh->mColors[0])
        add_attribute(list, "COLOR_0", offsetof(foreign_vertex, color), GLTF_FLOAT, 4);
    for (int set = 0; set < weight_sets; ++set) {
        add_attribute(list, set ? "JOINTS_1" : "JOINTS_0",
                      offsetof(foreign_vertex, joints) + sizeof(uint16_t) * SET_SIZE * set,
                      GLTF_UINT16, SET_SIZE);
        add_attribute(list, set ? "WEIGHTS_1" : "WEIGHTS_0",
                      offsetof(foreign_vertex, weights) + sizeof(float) * SET_SIZE * set,
                      GLTF_FLOAT, SET_SIZE);
    }
}

/// Every part of a glTF mesh has the same number of targets, so some may be empty.
static void add_targets(gltf_builder *builder, json_t *primitive, const struct aiMesh *mesh,
                        const world_transform *geometry, unsigned count)
{
    for (unsigned target = 0; target < count; ++target) {
        const struct aiAnimMesh *shape =
            target < mesh->mNumAnimMeshes ? mesh->mAnimMeshes[target] : NULL;
        float *moves = pool_alloc(&builder->pool, mesh->mNumVertices, 3 * sizeof *moves);
        for (size_t i = 0;
             shape && shape->mVertices && i < mesh->mNumVertices && i < shape->mNumVertices; ++i)
            dvec3_to_floats(dvec3_sub(world_point(geometry, finite_vector(shape->mVertices[i])),
                                      world_point(geometry, finite_vector(mesh->mVertices[i]))),
                            moves + 3 * i);
        json_list_add(primitive, "targets",
                      json_pack("{si}", "POSITION",
                                builder_add_positions(builder, moves, mesh->mNumVertices)));
    }
}

static void add_primitive(gltf_builder *builder, json_t *owner, const struct aiMesh *mesh,
                          const world_transform *geometry, const skin_joints *skin,
                          unsigned targets)
{
    size_t index_count = 0;
    uint32_t *indices = pool_adopt(&builder->pool, read_triangles(mesh, &index_count));
    if (index_count == 0)
        return;
    vertex_list list = {builder, asset_alloc(mesh->mNumVertices, sizeof(foreign_vertex)),
                        mesh->mNumVertices, json_object()};
    for (unsigned i = 0; i < mesh->mNumVertices; ++i)
        list.vertices[i] = read_vertex(mesh, i, geometry);
    int weight_sets = skin->matrices ? read_weights(mesh, skin, list.vertices) : 0;
    if (targets == 0)
        join_equal_vertices(&list, indices, index_count);
    const json_t *material =
        json_array_get(json_object_get(builder->root, "materials"), mesh->mMaterialIndex);
    add_attributes(
        &list, mesh,
        json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorTexture"),
        weight_sets);
    free(list.vertices);
    json_t *primitive = json_pack(
        "{sosi}", "attributes", list.attributes, "indices",
        builder_add_accessor(builder, indices, index_count, GLTF_UINT32, 1, GLTF_INDEX_DATA));
    if (material)
        json_object_set_new(primitive, "material", json_integer(mesh->mMaterialIndex));
    add_targets(builder, primitive, mesh, geometry, targets);
    json_list_add(owner, "primitives", primitive);
}

static void name_targets(json_t *owner, const struct aiMesh *mesh)
{
    json_t *extras = json_object();
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; ++i)
        json_list_add(extras, "targetNames", json_from_text(mesh->mAnimMeshes[i]->mName.data));
    json_object_set_new(owner, "extras", extras);
}

void foreign_add_mesh(foreign_scene *scene, const foreign_node *node)
{
    gltf_builder *builder = &scene->builder;
    const struct aiNode *source = node->source;
    if (source->mNumMeshes == 0)
        return;
    json_t *owner = json_pack(
        "{so}", "name", json_from_text(scene->source->mMeshes[source->mMeshes[0]]->mName.data));
    skin_joints skin = {json_array(), json_object(), NULL};
    unsigned targets = 0;
    for (unsigned i = 0; i < source->mNumMeshes; ++i) {
        const struct aiMesh *part = scene->source->mMeshes[source->mMeshes[i]];
        add_joints(scene, part, &skin);
        if (part->mNumAnimMeshes > targets) {
            targets = part->mNumAnimMeshes;
            name_targets(owner, part);
        }
    }
    pool_adopt(&builder->pool, skin.matrices);
    world_transform geometry = world_compose(&WORLD_IDENTITY, &node->pivots.geometry);
    for (unsigned i = 0; i < source->mNumMeshes; ++i)
        add_primitive(builder, owner, scene->source->mMeshes[source->mMeshes[i]], &geometry, &skin,
                      targets);
    if (!json_object_get(owner, "primitives"))
        return;
    json_t *entry = json_array_get(json_object_get(builder->root, "nodes"), (size_t)node->index);
    json_object_set_new(entry, "mesh", json_integer(json_list_add(builder->root, "meshes", owner)));
    if (!skin.matrices)
        return;
    int32_t matrices = builder_add_accessor(builder, skin.matrices, json_array_size(skin.nodes),
                                            GLTF_FLOAT, 16, GLTF_OTHER_DATA);
    json_t *added = json_pack("{sosi}", "joints", skin.nodes, "inverseBindMatrices", matrices);
    json_object_set_new(entry, "skin", json_integer(json_list_add(builder->root, "skins", added)));
}
