#include "authoring/humanoid.h"
#include "formats/gltf/gltf.h"
#include "vrm.h"

#include <string.h>

static int role_named(const char *name)
{
    for (int role = 0; role < ROLE_COUNT; ++role)
        if (strcmp(name, humanoid_role_name(role)) == 0)
            return role;
    return YURE_NONE;
}

/// VRM 0.x names the thumb's joints like a finger's. 1.0 starts one further in.
static int role_named_in_0x(const char *name)
{
    int thumb = ROLE_LEFT_FINGERS + (name[0] == 'r' ? ROLE_SIDE_STRIDE : 0);
    if (strstr(name, "ThumbProximal"))
        return thumb;
    return strstr(name, "ThumbIntermediate") ? thumb + 1 : role_named(name);
}

static void assign(asset_model *model, int role, const json_t *entry, asset_log *log)
{
    if (role == YURE_NONE)
        return;
    const json_t *node = json_object_get(entry, "node");
    model->roles[role] = gltf_index(node, model->node_count);
    // Exporters list unused roles with -1.
    if (model->roles[role] == YURE_NONE && json_number_value(node) >= model->node_count)
        asset_warn(log, model->path,
                   "the humanoid's %s is a node that does not exist, and is skipped.",
                   humanoid_role_name(role));
}

void vrm_read_roles(asset_model *model, asset_log *log)
{
    static const char *const extensions[] = {"VRMC_vrm", "VRMC_vrm_animation", "VRM"};
    json_t *bones = NULL;
    for (size_t i = 0; model->document && !bones && i < sizeof extensions / sizeof *extensions;
         ++i) {
        const json_t *extension = gltf_extension(model->document->root, extensions[i]);
        bones = json_object_get(json_object_get(extension, "humanoid"), "humanBones");
    }
    const char *name = NULL;
    json_t *entry = NULL;
    bool old_thumbs = json_object_get(bones, "leftThumbIntermediate") != NULL;
    json_object_foreach (bones, name, entry)
        assign(model, old_thumbs ? role_named_in_0x(name) : role_named(name), entry, log);
    for (size_t i = 0; i < json_array_size(bones); ++i) {
        entry = json_array_get(bones, i);
        assign(model, role_named_in_0x(gltf_text(entry, "bone")), entry, log);
    }
}
