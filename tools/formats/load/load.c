#include "load.h"

#include "formats/assimp/foreign.h"
#include "formats/bvh/bvh.h"
#include "formats/gltf/gltf.h"
#include "formats/io/asset_limits.h"
#include "formats/vrm/vrm.h"

#include <ctype.h>
#include <string.h>

/// The first ASCII characters in capitals, without spaces, whatever the encoding.
typedef struct file_opening {
    char text[512];
} file_opening;

static file_opening read_opening(byte_span bytes)
{
    file_opening opening = {{0}};
    size_t length = 0;
    for (size_t i = 0;
         i < bytes.size && i < 16 * sizeof opening.text && length + 1 < sizeof opening.text; ++i)
        if (bytes.data[i] > ' ' && bytes.data[i] < 0x7F)
            opening.text[length++] = (char)toupper(bytes.data[i]);
    return opening;
}

static bool opens_with(const file_opening *opening, const char *text)
{
    return strncmp(opening->text, text, strlen(text)) == 0;
}

bool model_read_gltf(asset_model *model, byte_span bytes, asset_log *log)
{
    if (!gltf_read_model(model, bytes, log))
        return false;
    vrm_read_roles(model, log);
    vrm_read_constraints(model, log);
    return skeleton_measure(&model->skeleton, &model->arena);
}

static bool read_bvh(asset_model *model, byte_span bytes, asset_log *log)
{
    model_clip clip;
    model->format = "BVH";
    if (!text_decode(model->path, bytes, &model->pool, &bytes, log) ||
        !bvh_read(model->path, (const char *)bytes.data, &model->arena, &model->skeleton, &clip,
                  log))
        return false;
    model_adopt_clip(model, clip.name, clip);
    return true;
}

/// The conversion spells out each byte that is not UTF-8.
static void warn_of_stray_bytes(const asset_model *model, asset_log *log)
{
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i) {
        const char *name = model->skeleton.nodes[i].name;
        if (!strstr(name, "\\x"))
            continue;
        asset_warn(log, model->path,
                   "some names are not UTF-8, and are shown like \"%.80s\". Rename those nodes, or "
                   "export it again in UTF-8.",
                   name);
        return;
    }
}

static bool read_foreign(asset_model *model, const char *format, const char *extension,
                         byte_span bytes, asset_log *log)
{
    foreign_file file = {model->path, format, extension, bytes};
    foreign_limits limits = {ASSET_IMPORT_SECONDS, ASSET_IMPORT_MEGABYTES};
    if (!foreign_convert(file, limits, &model->pool, &bytes, log) ||
        !model_read_gltf(model, bytes, log))
        return false;
    model->format = format;
    warn_of_stray_bytes(model, log);
    model->document->losses = json_incref(gltf_list(model->document, GLTF_LOSSES_KEY));
    json_object_del(model->document->root, GLTF_LOSSES_KEY);
    return true;
}

static bool read_any(asset_model *model, byte_span bytes, asset_log *log)
{
    file_opening opening = read_opening(bytes);
    const char *path = model->path;
    if (bytes.size == 0)
        return asset_fail(log, path, "is empty. Copy or export it again.");
    if (span_starts_with(bytes, "glTF") || opens_with(&opening, "{"))
        return model_read_gltf(model, bytes, log);
    if (opens_with(&opening, "VERSIONHTTPS://GIT-LFS"))
        return asset_fail(log, path,
                          "is only a Git LFS pointer. Run `git lfs pull` to fetch the model.");
    if (opens_with(&opening, "HIERARCHY") || path_has_extension(path, ".bvh"))
        return read_bvh(model, bytes, log);
    if (opens_with(&opening, "KAYDARAFBX") || opens_with(&opening, ";FBX") ||
        path_has_extension(path, ".fbx"))
        return read_foreign(model, "FBX", "fbx", bytes, log);
    if (strstr(opening.text, "<COLLADA") || path_has_extension(path, ".dae"))
        return read_foreign(model, "Collada", "dae", bytes, log);
    return asset_fail(log, path,
                      "is not a glTF, GLB, VRM, VRMA, FBX, Collada or BVH file, or is damaged at "
                      "its start. Export it as one of those.");
}

asset_model *model_load(const char *path, asset_log *log)
{
    asset_model *model = model_create(path);
    byte_span bytes;
    if (file_read(path, ASSET_MAX_BYTES, &model->pool, &bytes, log) && read_any(model, bytes, log))
        return model;
    model_destroy(model);
    return NULL;
}
