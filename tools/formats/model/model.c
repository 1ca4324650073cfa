#include "model.h"

#include "formats/gltf/gltf.h"

#include <stdlib.h>

void model_destroy(asset_model *model)
{
    if (!model)
        return;
    free(model->clips);
    free(model->meshes);
    gltf_destroy(model->document);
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
