#include "model.h"

#include "authoring/unique_names.h"

#include <stdlib.h>

void model_destroy(asset_model *model)
{
    if (!model)
        return;
    if (model->document)
        model->destroy_document(model->document);
    pool_release(&model->pool);
    yure_arena_release(&model->arena);
    free(model);
}

int32_t model_find_node(const asset_model *model, const char *name)
{
    return skeleton_find_node(&model->skeleton, name);
}

int32_t model_find_clip(const asset_model *model, const char *name)
{
    return yure_name_index_find(&model->clip_names, name);
}

yure_bone_def *model_bone_defs(asset_model *model)
{
    return skeleton_bone_defs(&model->skeleton, &model->arena);
}

asset_model *model_create(const char *path)
{
    asset_model *model = asset_alloc(1, sizeof *model);
    model->path = pool_text(&model->pool, path);
    model->format = "built in";
    model->skeleton.path = model->path;
    model->arena = asset_arena();
    return model;
}

int32_t model_add_node(asset_model *model, const char *name, int32_t parent, local_transform rest)
{
    model->skeleton.nodes =
        yure_arena_grow(&model->arena, model->skeleton.nodes, model->skeleton.node_count,
                        sizeof *model->skeleton.nodes);
    model->skeleton.nodes[model->skeleton.node_count] = (skeleton_node){
        .name = pool_text(&model->pool, name ? name : ""),
        .parent = parent,
        .first_child = YURE_NONE,
        .next_sibling = YURE_NONE,
        .rest = rest,
    };
    return (int32_t)model->skeleton.node_count++;
}

void model_add_mesh(asset_model *model, const model_mesh *mesh)
{
    asset_pool *pool = &model->pool;
    model_mesh copy = *mesh;
    copy.positions = pool_copy(pool, mesh->positions, mesh->vertex_count, 3 * sizeof(float));
    copy.normals = pool_copy(pool, mesh->normals, mesh->vertex_count, 3 * sizeof(float));
    copy.indices = pool_copy(pool, mesh->indices, mesh->index_count, sizeof *mesh->indices);
    if (mesh->joints)
        copy.joints = pool_copy(pool, mesh->joints, mesh->vertex_count, sizeof *mesh->joints);
    else
        model->skeleton.nodes[mesh->node].has_mesh = true;
    model->meshes = yure_arena_grow(&model->arena, model->meshes, model->mesh_count, sizeof copy);
    model->meshes[model->mesh_count++] = copy;
}

int32_t model_add_clip(asset_model *model, const char *name)
{
    uint32_t index = model->clip_count;
    name = name_by_index(&model->clip_names, &model->arena, index, name ? name : "", "clip");
    model->clips = yure_arena_grow(&model->arena, model->clips, index, sizeof *model->clips);
    model->clips[model->clip_count++] = (model_clip){.name = name, .source = YURE_NONE};
    return (int32_t)index;
}

int32_t model_adopt_clip(asset_model *model, const char *name, model_clip clip)
{
    int32_t index = model_add_clip(model, name);
    clip.name = model->clips[index].name;
    model->clips[index] = clip;
    return index;
}

void model_add_channel(asset_model *model, int32_t clip, const model_channel *channel)
{
    clip_copy_channel(&model->clips[clip], &model->arena, channel);
}

bool model_finish(asset_model *model, asset_log *log)
{
    skeleton_link_children(&model->skeleton, NULL);
    return skeleton_build(&model->skeleton, &model->arena, log) &&
           skeleton_measure(&model->skeleton, &model->arena);
}
