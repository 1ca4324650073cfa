#include "vrm.h"
#include "vrm_reader.h"

#include <stdlib.h>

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
    if (reader->is_0x)
        vrm_read_groups_0x(reader, springs);
    else
        vrm_read_springs_1x(reader, springs);
    return true;
}

bool vrm_read_springs(asset_model *model, yure_rig_def *def, asset_log *log)
{
    yure_rig_def_init(def, sizeof *def, 1);
    def->bones = model_bone_defs(model);
    def->bone_count = model->skeleton.node_count;
    if (!vrm_has_springs(model))
        return true;
    bool is_0x = !has_1x_springs(model);
    vrm_reader reader = {
        .model = model,
        .log = log,
        .is_0x = is_0x,
        .section = is_0x ? section_0x(model) : section_1x(model),
        .claimed = asset_alloc(model->skeleton.node_count, sizeof(bool)),
        .chain_names = json_object(),
        .collider_names = json_object(),
    };
    bool read = read_section(&reader);
    def->chains = pool_adopt(&model->pool, reader.chains);
    def->chain_count = reader.chain_count;
    def->colliders = reader.colliders;
    def->collider_count = reader.collider_count;
    def->teleport_angle = 0; // A VRM spring feels every turn, however fast.
    json_decref(reader.chain_names);
    json_decref(reader.collider_names);

    free(reader.claimed);
    return read;
}
