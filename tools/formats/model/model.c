#include "model.h"

#include "formats/gltf/gltf.h"

#include <stdlib.h>

void model_destroy(asset_model *model)
{
    if (!model)
        return;
    for (uint32_t i = 0; i < model->clip_count; ++i)
        free(model->clips[i].channels);
    free(model->clips);
    free(model->nodes);
    free(model->meshes);
    json_decref(model->node_names);
    json_decref(model->clip_names);
    gltf_destroy(model->document);
    pool_release(&model->pool);
    free(model);
}

static int32_t look_up(const json_t *names, const char *name)
{
    const json_t *index = json_object_get(names, name);
    return index ? (int32_t)json_integer_value(index) : YURE_NONE;
}

int32_t model_find_node(const asset_model *model, const char *name)
{
    return look_up(model->node_names, name);
}

int32_t model_find_clip(const asset_model *model, const char *name)
{
    return look_up(model->clip_names, name);
}

bool model_descends(const asset_model *model, int32_t node, int32_t ancestor)
{
    if (node == YURE_NONE || ancestor == YURE_NONE)
        return false;
    const model_node *top = &model->nodes[ancestor];
    uint32_t rank = model->nodes[node].rank;
    return rank >= top->rank && rank <= top->rank + top->descendants;
}

void model_rest_pose(const asset_model *model, local_transform *pose)
{
    for (uint32_t i = 0; i < model->node_count; ++i)
        pose[i] = model->nodes[i].rest;
}

void model_compose(const asset_model *model, const local_transform *pose,
                   const world_transform *scene, world_transform *world)
{
    world_transform top = scene ? *scene : WORLD_IDENTITY;
    for (uint32_t rank = 0; rank < model->node_count; ++rank) {
        int32_t node = model->order[rank];
        int32_t parent = model->nodes[node].parent;
        world[node] = world_compose(parent == YURE_NONE ? &top : &world[parent], &pose[node]);
    }
}

world_transform *model_rest_world(const asset_model *model)
{
    local_transform *pose = asset_alloc(model->node_count, sizeof *pose);
    world_transform *world = asset_alloc(model->node_count, sizeof *world);
    model_rest_pose(model, pose);
    model_compose(model, pose, NULL, world);
    free(pose);
    return world;
}

yure_bone_def *model_bone_defs(asset_model *model)
{
    yure_bone_def *bones = pool_alloc(&model->pool, model->node_count, sizeof *bones);
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const model_node *node = &model->nodes[i];
        yure_bone_def_init(&bones[i], sizeof bones[i]);
        bones[i].name = node->name;
        bones[i].parent = node->parent;
        bones[i].rest = local_to_floats(&node->rest);
    }
    return bones;
}

uint32_t path_width(model_path path)
{
    return path == PATH_ROTATION ? 4 : 3;
}
