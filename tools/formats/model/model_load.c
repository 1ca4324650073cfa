#include "formats/assimp/foreign.h"
#include "formats/bvh/bvh.h"
#include "formats/gltf/gltf.h"
#include "formats/io/asset_limits.h"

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

/// Leaves the format NULL for glTF.
static bool recognise(foreign_file *file, asset_log *log)
{
    file_opening opening = read_opening(file->bytes);
    const char *path = file->path;
    if (file->bytes.size == 0)
        return asset_fail(log, path, "is empty. Copy or export it again.");
    if (span_starts_with(file->bytes, "glTF") || opens_with(&opening, "{"))
        return true;
    if (opens_with(&opening, "VERSIONHTTPS://GIT-LFS"))
        return asset_fail(log, path,
                          "is only a Git LFS pointer. Run `git lfs pull` to fetch the model.");
    if (opens_with(&opening, "HIERARCHY") || path_has_extension(path, ".bvh"))
        *file = (foreign_file){path, "BVH", "bvh", file->bytes};
    else if (opens_with(&opening, "KAYDARAFBX") || opens_with(&opening, ";FBX") ||
             path_has_extension(path, ".fbx"))
        *file = (foreign_file){path, "FBX", "fbx", file->bytes};
    else if (strstr(opening.text, "<COLLADA") || path_has_extension(path, ".dae"))
        *file = (foreign_file){path, "Collada", "dae", file->bytes};
    else
        return asset_fail(log, path,
                          "is not a glTF, GLB, VRM, VRMA, FBX, Collada or BVH file, or is damaged "
                          "at its start. Export it as one of those.");
    return true;
}

static bool read_gltf(asset_model *model, byte_span bytes, asset_log *log)
{
    model->document = gltf_parse(model->path, bytes, log);
    return model->document && gltf_read_model(model, log);
}

/// Assimp fails on a number that does not follow its tag at once.
static byte_span without_spaces_after_tags(byte_span xml, asset_pool *pool)
{
    uint8_t *kept = pool_alloc(pool, xml.size + 1, 1);
    size_t size = 0;
    for (size_t i = 0; i < xml.size; ++i)
        if (size == 0 || kept[size - 1] != '>' || !isspace(xml.data[i]))
            kept[size++] = xml.data[i];
    return (byte_span){kept, size};
}

/// Assimp reads text only in UTF-8, and only as tidy exporters write it.
static bool tidy_text(foreign_file *file, asset_pool *pool, asset_log *log)
{
    if (span_starts_with(file->bytes, "Kaydara"))
        return true;
    if (!text_decode(file->path, file->bytes, pool, &file->bytes, log))
        return false;
    if (strcmp(file->extension, "dae") == 0)
        file->bytes = without_spaces_after_tags(file->bytes, pool);
    return true;
}

static bool convert(foreign_file file, asset_pool *pool, byte_span *glb, asset_log *log)
{
    asset_pool text_pool = {0};
    foreign_limits limits = {ASSET_IMPORT_SECONDS, ASSET_IMPORT_MEGABYTES};
    bool converted =
        tidy_text(&file, &text_pool, log) && foreign_convert(&file, limits, pool, glb, log);
    pool_release(&text_pool);
    return converted;
}

static bool read_bvh(asset_model *model, byte_span bytes, asset_log *log)
{
    model_clip clip;
    model->format = "BVH";
    if (!text_decode(model->path, bytes, &model->pool, &bytes, log) ||
        !bvh_read(model->path, (const char *)bytes.data, &model->arena, &model->skeleton, &clip,
                  log))
        return false;
    int32_t index = model_add_clip(model, clip.name);
    model->clips[index] = clip;
    return true;
}

static bool read_foreign(asset_model *model, const foreign_file *file, asset_log *log)
{
    if (strcmp(file->extension, "bvh") == 0)
        return read_bvh(model, file->bytes, log);
    byte_span glb = {0};
    if (!convert(*file, &model->pool, &glb, log) || !read_gltf(model, glb, log))
        return false;
    model->format = file->format;
    model->document->losses = json_incref(gltf_list(model->document, GLTF_LOSSES_KEY));
    json_object_del(model->document->root, GLTF_LOSSES_KEY);
    return true;
}

asset_model *model_load(const char *path, asset_log *log)
{
    asset_model *model = model_create(path);
    foreign_file file = {.path = path};
    if (file_read(path, ASSET_MAX_BYTES, &model->pool, &file.bytes, log) && recognise(&file, log) &&
        (file.format ? read_foreign(model, &file, log) : read_gltf(model, file.bytes, log)))
        return model;
    model_destroy(model);
    return NULL;
}
