#include "vrm.h"
#include "vrm_reader.h"

static const json_t *section_0x(const asset_model *model)
{
    return json_object_get(gltf_extension(model->document->root, "VRM"), "secondaryAnimation");
}

static const json_t *section_1x(const asset_model *model)
{
    return gltf_extension(model->document->root, "VRMC_springBone");
}

static bool has_1x_springs(const asset_model *model)
{
    return json_array_size(json_object_get(section_1x(model), "springs")) > 0;
}

bool vrm_has_springs(const asset_model *model)
{
    return model->document &&
           (has_1x_springs(model) ||
            json_array_size(json_object_get(section_0x(model), "boneGroups")) > 0);
}

static bool read_section(vrm_reader *reader)
{
    const json_t *springs =
        json_object_get(reader->section, reader->is_0x ? "boneGroups" : "springs");
    if (json_array_size(springs) > YURE_MAX_CHAINS)
        return asset_fail(reader->log, reader->model->path,
                          "has %zu springs, and the limit is %d. Remove some, or use --rig.",
                          json_array_size(springs), YURE_MAX_CHAINS);
    if (!vrm_read_colliders(reader))
        return false;
    asset_pool *pool = &reader->model->pool;
    uint32_t node_count = reader->model->skeleton.node_count;
    reader->claimed = pool_alloc(pool, node_count, sizeof *reader->claimed);
    reader->found.joints = pool_alloc(pool, node_count, sizeof(vrm_joint));
    reader->found.springs = pool_alloc(pool, json_array_size(springs), sizeof(vrm_spring));
    if (reader->is_0x)
        vrm_read_groups_0x(reader, springs);
    else
        vrm_read_springs_1x(reader, springs);
    return true;
}

bool vrm_read_springs(asset_model *model, yure_rig_def *def, asset_log *log)
{
    vrm_reader reader = {.model = model, .log = log};
    if (vrm_has_springs(model)) {
        reader.is_0x = !has_1x_springs(model);
        reader.section = reader.is_0x ? section_0x(model) : section_1x(model);
        if (!read_section(&reader))
            return false;
    }
    return vrm_rig(&model->skeleton, &reader.found, &model->arena, def, log);
}
