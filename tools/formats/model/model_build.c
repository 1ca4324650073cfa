#include "authoring/unique_names.h"
#include "formats/vrm/vrm.h"
#include "model.h"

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
    model->meshes = asset_grow(model->meshes, model->mesh_count, sizeof copy);
    model->meshes[model->mesh_count++] = copy;
}

int32_t model_add_clip(asset_model *model, const char *name)
{
    uint32_t index = model->clip_count;
    name = name_by_index(&model->clip_names, &model->arena, index, name ? name : "", "clip");
    model->clips = asset_grow(model->clips, index, sizeof *model->clips);
    model->clips[model->clip_count++] = (model_clip){.name = name, .source = YURE_NONE};
    return (int32_t)index;
}

void model_adopt_channel(asset_model *model, int32_t clip, const model_channel *channel)
{
    clip_adopt_channel(&model->clips[clip], &model->arena, channel);
}

void model_add_channel(asset_model *model, int32_t clip, const model_channel *channel)
{
    clip_copy_channel(&model->clips[clip], &model->arena, channel);
}

bool model_finish(asset_model *model, asset_log *log)
{
    if (!model->document) // A file gives the order of children itself.
        skeleton_link_children(&model->skeleton, NULL);
    if (!skeleton_build(&model->skeleton, &model->arena, log))
        return false;
    vrm_read_roles(model, log);
    return skeleton_measure(&model->skeleton, &model->arena);
}
