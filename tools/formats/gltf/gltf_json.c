#include "gltf.h"

#include <float.h>
#include <math.h>
#include <string.h>

json_t *gltf_list(const gltf_document *document, const char *name)
{
    return document ? json_object_get(document->root, name) : NULL;
}

json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

json_t *gltf_meshopt(const json_t *object)
{
    json_t *extension = gltf_extension(object, "EXT_meshopt_compression");
    return extension ? extension : gltf_extension(object, "KHR_meshopt_compression");
}

/// Some exporters write 3 as 3.0.
static bool is_whole_below(const json_t *value, double limit)
{
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number < limit && number == floor(number);
}

int32_t gltf_index(const json_t *value, size_t count)
{
    return is_whole_below(value, (double)count) ? (int32_t)json_number_value(value) : YURE_NONE;
}

bool gltf_size(const json_t *object, const char *key, size_t *size)
{
    const json_t *value = json_object_get(object, key);
    bool whole = is_whole_below(value, INT32_MAX);
    *size = whole ? (size_t)json_number_value(value) : 0;
    return whole || !value || json_is_null(value);
}

const char *gltf_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool gltf_vector(const json_t *object, const char *key, double *out, size_t count)
{
    const json_t *array = json_object_get(object, key);
    if (!array || json_is_null(array))
        return true;
    if (json_array_size(array) != count)
        return false;
    for (size_t i = 0; i < count; ++i) {
        const json_t *item = json_array_get(array, i);
        out[i] = json_number_value(item);
        if (!json_is_number(item) || fabs(out[i]) > FLT_MAX)
            return false;
    }
    return true;
}

const char *gltf_path_name(model_path path)
{
    static const char *const names[PATH_COUNT] = {"translation", "rotation", "scale"};
    return names[path];
}

model_path gltf_channel_path(const json_t *channel)
{
    const json_t *target = json_object_get(channel, "target");
    for (model_path path = 0; json_object_get(target, "node") && path < PATH_COUNT; ++path)
        if (strcmp(gltf_text(target, "path"), gltf_path_name(path)) == 0)
            return path;
    return PATH_COUNT;
}

uint32_t read_uint32(const uint8_t *little_endian)
{
    const uint8_t *at = little_endian;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}
