#include "formats/gltf/gltf.h"
#include "vrm.h"

static void assign(asset_model *model, int role, const json_t *entry, asset_log *log)
{
    if (role == YURE_NONE)
        return;
    const json_t *node = json_object_get(entry, "node");
    model->skeleton.roles[role] = gltf_index(node, model->skeleton.node_count);
    // Exporters list unused roles with -1.
    if (model->skeleton.roles[role] == YURE_NONE &&
        json_number_value(node) >= model->skeleton.node_count)
        asset_warn(log, model->path,
                   "the humanoid's %s is a node that does not exist, and is skipped.",
                   humanoid_role_name(role));
}

void vrm_read_roles(asset_model *model, asset_log *log)
{
    static const char *const extensions[] = {"VRMC_vrm", "VRMC_vrm_animation", "VRM"};
    json_t *bones = NULL;
    for (size_t i = 0; !bones && i < sizeof extensions / sizeof *extensions; ++i) {
        const json_t *extension = gltf_extension(model->document->root, extensions[i]);
        bones = json_object_get(json_object_get(extension, "humanoid"), "humanBones");
    }
    const char *name = NULL;
    json_t *entry = NULL;
    bool old_thumbs = json_object_get(bones, "leftThumbIntermediate") != NULL;
    json_object_foreach (bones, name, entry)
        assign(model, humanoid_role_named(name, old_thumbs), entry, log);
    for (size_t i = 0; i < json_array_size(bones); ++i) {
        entry = json_array_get(bones, i);
        assign(model, humanoid_role_named(gltf_text(entry, "bone"), true), entry, log);
    }
}
