// Enough of each material to recognise the model by: its colour and its main texture.
#include "foreign_scene.h"
#include "formats/io/asset_limits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct aiMaterialProperty *find_property(const struct aiMaterial *material,
                                                      const char *key, unsigned semantic)
{
    for (unsigned i = 0; i < material->mNumProperties; ++i) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (strcmp(property->mKey.data, key) == 0 && property->mSemantic == semantic &&
            property->mIndex == 0)
            return property;
    }
    return NULL;
}

/// Assimp stores text after its length.
static const char *text_property(const struct aiMaterial *material, const char *key,
                                 unsigned semantic)
{
    const struct aiMaterialProperty *property = find_property(material, key, semantic);
    bool is_text =
        property && property->mType == aiPTI_String && property->mDataLength > sizeof(uint32_t);
    return is_text ? property->mData + sizeof(uint32_t) : "";
}

static const char *file_name_of(const char *path)
{
    const char *backslash = strrchr(path, '\\');
    return path_base_name(backslash ? backslash + 1 : path);
}

static byte_span embedded_image(const struct aiScene *source, const char *name)
{
    for (unsigned i = 0; i < source->mNumTextures; ++i) {
        const struct aiTexture *texture = source->mTextures[i];
        bool named = name[0] == '*'
                         ? strtoul(name + 1, NULL, 10) == i
                         : strcmp(file_name_of(name), file_name_of(texture->mFilename.data)) == 0;
        if (named && texture->mHeight == 0) // Then it is a file's bytes, and the width counts them.
            return (byte_span){(const uint8_t *)texture->pcData, texture->mWidth};
    }
    return (byte_span){0};
}

/// The path is often from the artist's own disk, so the bare name is tried beside the model too.
static byte_span image_beside(foreign_scene *scene, const char *name)
{
    char *relative = pool_text(&scene->builder.pool, name);
    for (char *at = strchr(relative, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    char resolved[FILE_PATH_BYTES];
    byte_span bytes = {0};
    asset_log log = {0};
    bool found = file_locate(scene->file->path, relative, resolved) == FILE_FOUND ||
                 file_locate(scene->file->path, path_base_name(relative), resolved) == FILE_FOUND;
    return found && file_read(resolved, ASSET_MAX_BYTES, &scene->builder.pool, &bytes, &log)
               ? bytes
               : (byte_span){0};
}

static int32_t add_texture(foreign_scene *scene, const char *name)
{
    byte_span bytes = embedded_image(scene->source, name);
    bytes = bytes.data ? bytes : image_beside(scene, name);
    const char *type = gltf_image_type(bytes);
    if (!type || (strcmp(type, "image/png") != 0 && strcmp(type, "image/jpeg") != 0)) {
        foreign_note_loss(scene,
                          "the texture \"%.120s\" is left out. To keep it, put it beside the model "
                          "as PNG or JPEG.",
                          file_name_of(name));
        return YURE_NONE;
    }
    json_t *image =
        json_pack("{sosiss}", "name", json_from_text(file_name_of(name)), "bufferView",
                  builder_add_view(&scene->builder, bytes, GLTF_OTHER_DATA), "mimeType", type);
    int32_t source = json_list_add(scene->builder.root, "images", image);
    return json_list_add(scene->builder.root, "textures", json_pack("{si}", "source", source));
}

static json_t *diffuse_color(const struct aiMaterial *material)
{
    float color[4] = {0.8F, 0.8F, 0.8F, 1};
    const struct aiMaterialProperty *property =
        find_property(material, "$clr.diffuse", aiTextureType_NONE);
    if (property && property->mType == aiPTI_Float && property->mDataLength >= 3 * sizeof *color)
        memcpy(color, property->mData, 3 * sizeof *color);
    for (int i = 0; i < 3; ++i)
        color[i] = fminf(fmaxf(color[i], 0), 1);
    return json_from_floats(color, 4);
}

void foreign_add_materials(foreign_scene *scene)
{
    json_t *textures = json_object(); // By file name.
    for (unsigned i = 0; scene->source->mNumMeshes > 0 && i < scene->source->mNumMaterials; ++i) {
        const struct aiMaterial *material = scene->source->mMaterials[i];
        const char *file = text_property(material, "$tex.file", aiTextureType_DIFFUSE);
        file = *file ? file : text_property(material, "$tex.file", aiTextureType_BASE_COLOR);
        if (*file && !json_object_get(textures, file))
            json_object_set_new_nocheck(textures, file, json_integer(add_texture(scene, file)));
        int32_t texture = gltf_index(json_object_get(textures, file), INT32_MAX);
        json_t *surface = json_pack("{si}", "metallicFactor", 0);
        if (texture == YURE_NONE)
            json_object_set_new(surface, "baseColorFactor", diffuse_color(material));
        else
            json_object_set_new(surface, "baseColorTexture", json_pack("{si}", "index", texture));
        json_t *name = json_from_text(text_property(material, "?mat.name", aiTextureType_NONE));
        json_list_add(scene->builder.root, "materials",
                      json_pack("{soso}", "name", name, "pbrMetallicRoughness", surface));
    }
}
