#include "foreign_scene.h"

#include "formats/io/asset_limits.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void foreign_matrix(const struct aiMatrix4x4 *matrix, double out[16])
{
    ai_real rows[16];
    memcpy(rows, matrix, sizeof rows);
    for (int i = 0; i < 16; ++i)
        out[i] = isfinite(rows[i % 4 * 4 + i / 4]) ? rows[i % 4 * 4 + i / 4] : 0;
}

int32_t foreign_find_node(const foreign_scene *scene, const struct aiString *name)
{
    const json_t *index = json_object_get(scene->by_name, name->data);
    return index ? (int32_t)json_integer_value(index) : YURE_NONE;
}

void foreign_note_loss(foreign_scene *scene, const char *format, ...)
{
    char text[400];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    json_list_add(scene->builder.root, GLTF_LOSSES_KEY, json_from_text(text));
}

static void list_node(foreign_scene *scene, const struct aiNode *source, int32_t parent)
{
    double matrix[16];
    foreign_matrix(&source->mTransformation, matrix);
    // Of two with one name, bones and channels mean the one that is no mesh.
    int32_t namesake = foreign_find_node(scene, &source->mName);
    if (namesake == YURE_NONE ||
        (scene->nodes[namesake].source->mNumMeshes > 0 && source->mNumMeshes == 0))
        json_object_set_new_nocheck(scene->by_name, source->mName.data,
                                    json_integer(scene->node_count));
    scene->nodes = asset_grow(scene->nodes, scene->node_count, sizeof *scene->nodes);
    scene->nodes[scene->node_count++] =
        (foreign_node){source, parent, YURE_NONE, local_from_matrix(matrix), NULL};
}

static void list_nodes(foreign_scene *scene)
{
    typedef struct waiting {
        const struct aiNode *node;
        int32_t parent;
    } waiting;
    waiting *stack = asset_alloc(1, sizeof *stack);
    stack[0] = (waiting){scene->source->mRootNode, YURE_NONE};
    for (size_t count = 1, capacity = 1; count > 0;) {
        waiting next = stack[--count];
        list_node(scene, next.node, next.parent);
        if (count + next.node->mNumChildren > capacity) {
            capacity = 2 * (count + next.node->mNumChildren);
            stack = asset_resize(stack, capacity * sizeof *stack);
        }
        for (unsigned i = next.node->mNumChildren; i-- > 0;)
            stack[count++] = (waiting){next.node->mChildren[i], (int32_t)scene->node_count - 1};
    }
    free(stack);
}

static double setting(const struct aiMetadata *metadata, const char *name, double fallback)
{
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; ++i) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (strcmp(metadata->mKeys[i].data, name) != 0 || !entry->mData)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

static dvec3 fbx_axis(const struct aiMetadata *metadata, const char *name, const char *sign_name,
                      double fallback)
{
    double axis = setting(metadata, name, fallback);
    double sign = setting(metadata, sign_name, 1) < 0 ? -1 : 1;
    return (dvec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

/// To glTF's metres and +Y up. Assimp does this itself only for Collada.
static local_transform fbx_conversion(const struct aiMetadata *metadata)
{
    local_transform conversion = LOCAL_IDENTITY;
    double meters = setting(metadata, "UnitScaleFactor", 1) / 100;
    if (meters > 0 && isfinite(meters))
        conversion.scale = (dvec3){meters, meters, meters};
    dvec3 up = fbx_axis(metadata, "UpAxis", "UpAxisSign", 1);
    dvec3 front = fbx_axis(metadata, "FrontAxis", "FrontAxisSign", 2);
    if (dvec3_length(dvec3_cross(up, front)) > 0)
        conversion.rotation = dquat_inverse(dquat_from_axes(dvec3_cross(up, front), up, front));
    return conversion;
}

/// Whether some skin has bones in two of the root's trees. glTF then needs the root above them.
static bool skins_span_trees(const foreign_scene *scene)
{
    int32_t *tops = asset_alloc(scene->node_count, sizeof *tops);
    for (uint32_t i = 1; i < scene->node_count; ++i)
        tops[i] = scene->nodes[i].parent == 0 ? (int32_t)i : tops[scene->nodes[i].parent];
    bool spans = false;
    for (uint32_t i = 0; i < scene->node_count; ++i) {
        const struct aiNode *node = scene->nodes[i].source;
        int32_t top = YURE_NONE;
        for (unsigned part = 0; part < node->mNumMeshes; ++part) {
            const struct aiMesh *mesh = scene->source->mMeshes[node->mMeshes[part]];
            for (unsigned bone = 0; bone < mesh->mNumBones; ++bone) {
                int32_t joint = foreign_find_node(scene, &mesh->mBones[bone]->mName);
                if (joint == YURE_NONE)
                    continue;
                spans |= joint == 0 || (top != YURE_NONE && tops[joint] != top);
                top = tops[joint];
            }
        }
    }
    free(tops);
    return spans;
}

static bool is_helper(const foreign_scene *scene, uint32_t index)
{
    const struct aiNode *node = scene->nodes[index].source;
    if (node->mNumMeshes > 0)
        return false;
    if (index > 0)
        return strstr(node->mName.data, FBX_HELPER_MARK) != NULL;
    return node->mNumChildren > 0 && !skins_span_trees(scene);
}

folded_nodes foreign_gather_helpers(const foreign_scene *scene, const foreign_node *node)
{
    folded_nodes folded = {.parent = YURE_NONE};
    while (node && folded.parent == YURE_NONE && folded.count < MAX_FOLDED) {
        folded.locals[folded.count] = node->rest;
        folded.nodes[folded.count++] = node;
        node = node->parent == YURE_NONE ? NULL : &scene->nodes[node->parent];
        folded.parent = node ? node->index : YURE_NONE;
    }
    return folded;
}

local_transform foreign_fold(const folded_nodes *folded)
{
    world_transform whole = WORLD_IDENTITY;
    for (int32_t i = folded->count - 1; i >= 0; --i)
        whole = world_compose(&whole, &folded->locals[i]);
    // An uneven scale above a turn changes axes, which only the matrix shows.
    dvec3 x = dquat_rotate(whole.rotation, (dvec3){whole.scale.x, 0, 0});
    dvec3 y = dquat_rotate(whole.rotation, (dvec3){0, whole.scale.y, 0});
    if (dvec3_distance(x, whole.axes[0]) + dvec3_distance(y, whole.axes[1]) <=
        1e-4 * dvec3_length(whole.scale))
        return (local_transform){whole.position, whole.rotation, whole.scale};
    const dvec3 *a = whole.axes;
    dvec3 p = whole.position;
    return local_from_matrix((double[16]){a[0].x, a[0].y, a[0].z, 0, a[1].x, a[1].y, a[1].z, 0,
                                          a[2].x, a[2].y, a[2].z, 0, p.x, p.y, p.z, 1});
}

static void add_nodes(foreign_scene *scene)
{
    json_t *root = scene->builder.root;
    json_t *top = json_object();
    json_object_set_new(root, "scene", json_integer(json_list_add(root, "scenes", top)));
    for (uint32_t i = 0; i < scene->node_count; ++i) {
        foreign_node *node = &scene->nodes[i];
        if (is_helper(scene, i))
            continue;
        folded_nodes folded = foreign_gather_helpers(scene, node);
        local_transform rest = foreign_fold(&folded);
        json_t *entry = json_pack("{so}", "name", json_from_text(node->source->mName.data));
        gltf_set_transform(entry, &rest);
        node->index = json_list_add(root, "nodes", entry);
        if (folded.parent == YURE_NONE)
            json_list_add(top, "nodes", json_integer(node->index));
        else
            json_list_add(json_array_get(json_object_get(root, "nodes"), (size_t)folded.parent),
                          "children", json_integer(node->index));
    }
}

bool foreign_write_glb(const struct aiScene *source, const foreign_file *file, FILE *stream,
                       asset_log *log)
{
    if (!source->mRootNode)
        return asset_fail(log, NULL, "it has no nodes");
    foreign_scene scene = {.source = source, .file = file, .by_name = json_object()};
    scene.keys = asset_arena();
    builder_init(&scene.builder, NULL);
    list_nodes(&scene);
    if (strcmp(file->extension, "fbx") == 0)
        scene.nodes[0].rest = fbx_conversion(source->mMetaData);
    add_nodes(&scene);
    foreign_add_materials(&scene);
    for (uint32_t i = 0; i < scene.node_count; ++i)
        foreign_add_mesh(&scene, &scene.nodes[i]);
    for (unsigned i = 0; i < source->mNumAnimations; ++i)
        if (!foreign_add_animation(&scene, source->mAnimations[i]))
            return asset_fail(log, NULL, "a clip is longer than the limit of %d frames",
                              ASSET_MAX_FRAMES);
    return builder_write_glb(&scene.builder, stream) ||
           asset_fail(log, NULL, "it is over 4 GB as glTF");
}
