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

static bool is_uneven(dvec3 scale)
{
    return fabs(scale.x - scale.y) + fabs(scale.y - scale.z) > 1e-3 * dvec3_length(scale);
}

static void list_node(foreign_scene *scene, const struct aiNode *source, int32_t parent)
{
    foreign_node node = {source, parent, .index = YURE_NONE, .compensator = YURE_NONE};
    fbx_read_node(source, &node.own, &node.pivots);
    if (!scene->is_fbx) {
        double matrix[16];
        foreign_matrix(&source->mTransformation, matrix);
        node.own = local_from_matrix(matrix);
    } else if (parent == YURE_NONE) {
        node.own = fbx_conversion(scene->source);
    }
    node.pivots.compensates &= parent > 0;
    node.scales_unevenly = is_uneven(node.own.scale);
    // Of two with one name, bones and channels mean the one that is no mesh.
    int32_t namesake = foreign_find_node(scene, &source->mName);
    if (namesake == YURE_NONE ||
        (scene->nodes[namesake].source->mNumMeshes > 0 && source->mNumMeshes == 0))
        json_object_set_new_nocheck(scene->by_name, source->mName.data,
                                    json_integer(scene->node_count));
    scene->nodes = asset_grow(scene->nodes, scene->node_count, sizeof *scene->nodes);
    scene->nodes[scene->node_count++] = node;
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

static void find_uneven_keys(foreign_scene *scene, const struct aiAnimation *animation)
{
    for (unsigned i = 0; i < animation->mNumChannels; ++i) {
        const struct aiNodeAnim *keys = animation->mChannels[i];
        int32_t node = foreign_find_node(scene, &keys->mNodeName);
        for (unsigned key = 0; node != YURE_NONE && key < keys->mNumScalingKeys; ++key) {
            struct aiVector3D scale = keys->mScalingKeys[key].mValue;
            scene->nodes[node].scales_unevenly |= is_uneven((dvec3){scale.x, scale.y, scale.z});
        }
    }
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

static double inverse_or_one(double scale)
{
    return fabs(scale) > 1e-9 ? 1 / scale : 1;
}

static bool needs_compensator(const foreign_scene *scene, const foreign_node *node)
{
    return node->pivots.compensates && scene->nodes[node->parent].scales_unevenly;
}

void foreign_place(const foreign_scene *scene, const foreign_node *node, const local_transform *own,
                   dvec3 parent_scale, local_transform placed[PLACED_COUNT])
{
    local_transform *local = &placed[PLACED_NODE], *above = &placed[PLACED_COMPENSATOR];
    *local = fbx_compose(&node->pivots, own);
    *above = LOCAL_IDENTITY;
    // An even scale is undone by the node's own. An uneven one must be undone before the node
    // turns.
    if (needs_compensator(scene, node)) {
        above->translation = local->translation;
        above->scale = (dvec3){inverse_or_one(parent_scale.x), inverse_or_one(parent_scale.y),
                               inverse_or_one(parent_scale.z)};
        local->translation = (dvec3){0};
    } else if (node->pivots.compensates) {
        local->scale = dvec3_scale(local->scale, inverse_or_one(parent_scale.x));
    }
    if (node->parent != 0 || scene->nodes->index != YURE_NONE)
        return;
    world_transform root = world_compose(&WORLD_IDENTITY, &scene->nodes->own);
    world_transform whole = world_compose(&root, local);
    *local = (local_transform){whole.position, whole.rotation, whole.scale};
}

static int32_t add_entry(foreign_scene *scene, const char *name, const local_transform *rest,
                         int32_t parent)
{
    json_t *root = scene->builder.root;
    json_t *entry = json_pack("{so}", "name", json_from_text(name));
    gltf_set_transform(entry, rest);
    int32_t index = json_list_add(root, "nodes", entry);
    if (parent == YURE_NONE)
        json_list_add(json_array_get(json_object_get(root, "scenes"), 0), "nodes",
                      json_integer(index));
    else
        json_list_add(json_array_get(json_object_get(root, "nodes"), (size_t)parent), "children",
                      json_integer(index));
    return index;
}

static void add_node(foreign_scene *scene, foreign_node *node)
{
    const foreign_node *parent = &scene->nodes[node->parent];
    local_transform placed[PLACED_COUNT];
    foreign_place(scene, node, &node->own, parent->own.scale, placed);
    const char *name = node->source->mName.data;
    if (needs_compensator(scene, node)) {
        char longer[sizeof node->source->mName.data + 16];
        (void)snprintf(longer, sizeof longer, "%s_compensate", name);
        node->compensator = add_entry(scene, longer, &placed[PLACED_COMPENSATOR], parent->index);
    }
    node->index = add_entry(scene, name, &placed[PLACED_NODE],
                            node->compensator == YURE_NONE ? parent->index : node->compensator);
}

static void add_nodes(foreign_scene *scene)
{
    json_t *document = scene->builder.root;
    json_object_set_new(document, "scene",
                        json_integer(json_list_add(document, "scenes", json_object())));
    foreign_node *root = scene->nodes;
    if (root->source->mNumMeshes > 0 || scene->node_count == 1 || skins_span_trees(scene))
        root->index = add_entry(scene, root->source->mName.data, &root->own, YURE_NONE);
    for (uint32_t i = 1; i < scene->node_count; ++i)
        add_node(scene, &scene->nodes[i]);
}

bool foreign_write_glb(const assimp_library *library, const foreign_file *file, FILE *stream,
                       asset_log *log)
{
    foreign_scene scene = {.library = library,
                           .file = file,
                           .is_fbx = strcmp(file->extension, "fbx") == 0,
                           .by_name = json_object(),
                           .keys = asset_arena()};
    const struct aiScene *keyed = NULL;
    if (scene.is_fbx)
        scene.source = fbx_import(library, file->bytes, &keyed, log);
    else
        scene.source = keyed = assimp_import(library, file->bytes, file->extension, log);
    if (!scene.source)
        return false;
    builder_init(&scene.builder, NULL);
    list_nodes(&scene);
    for (unsigned i = 0; i < keyed->mNumAnimations; ++i)
        find_uneven_keys(&scene, keyed->mAnimations[i]);
    add_nodes(&scene);
    foreign_add_materials(&scene);
    for (uint32_t i = 0; i < scene.node_count; ++i)
        foreign_add_mesh(&scene, &scene.nodes[i]);
    for (unsigned i = 0; i < keyed->mNumAnimations; ++i)
        if (!foreign_add_animation(&scene, keyed->mAnimations[i]))
            return asset_fail(log, NULL, "a clip is longer than the limit of %d frames",
                              ASSET_MAX_FRAMES);
    return builder_write_glb(&scene.builder, stream) ||
           asset_fail(log, NULL, "it is over 4 GB as glTF");
}
