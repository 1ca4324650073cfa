#include "gltf_builder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#error "Accessors are written as they lie in memory, and glTF is little-endian."
#endif

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

void builder_init(gltf_builder *builder, json_t *root)
{
    *builder = (gltf_builder){.root = root};
    if (!root)
        builder->root = json_pack("{s{ssss}}", "asset", "version", "2.0", "generator",
                                  "Yure " YURE_VERSION_STRING);
}

void builder_release(gltf_builder *builder)
{
    json_decref(builder->root);
    free(builder->pieces);
    pool_release(&builder->pool);
    *builder = (gltf_builder){0};
}

size_t builder_add_bytes(gltf_builder *builder, byte_span bytes)
{
    size_t offset = builder->size;
    builder->pieces = asset_grow(builder->pieces, builder->piece_count, sizeof bytes);
    builder->pieces[builder->piece_count++] = bytes;
    builder->size += padded(bytes.size);
    return offset;
}

int32_t builder_add_view(gltf_builder *builder, byte_span bytes, int target)
{
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset",
                             (json_int_t)builder_add_bytes(builder, bytes), "byteLength",
                             (json_int_t)bytes.size);
    if (target != GLTF_OTHER_DATA)
        json_object_set_new(view, "target", json_integer(target));
    return json_list_add(builder->root, "bufferViews", view);
}

int32_t builder_add_accessor(gltf_builder *builder, const void *data, size_t count,
                             gltf_component component, uint32_t width, int target)
{
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    byte_span bytes = {data, count * width * gltf_component_bytes(component)};
    json_t *accessor =
        json_pack("{sisisIss}", "bufferView", builder_add_view(builder, bytes, target),
                  "componentType", component, "count", (json_int_t)count, "type", types[width]);
    return json_list_add(builder->root, "accessors", accessor);
}

static int32_t add_bounded(gltf_builder *builder, const float *values, size_t count, uint32_t width,
                           int target)
{
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count * width; ++i) {
        low[i % width] = fminf(low[i % width], values[i]);
        high[i % width] = fmaxf(high[i % width], values[i]);
    }
    int32_t index = builder_add_accessor(builder, values, count, GLTF_FLOAT, width, target);
    json_t *accessor = json_array_get(json_object_get(builder->root, "accessors"), (size_t)index);
    json_object_set_new(accessor, "min", json_from_floats(low, width));
    json_object_set_new(accessor, "max", json_from_floats(high, width));
    return index;
}

int32_t builder_add_positions(gltf_builder *builder, const float *positions, size_t count)
{
    return add_bounded(builder, positions, count, 3, GLTF_VERTEX_DATA);
}

static int32_t add_times(gltf_builder *builder, const model_channel *keys)
{
    if (keys->key_count == builder->time_count &&
        memcmp(keys->times, builder->times, keys->key_count * sizeof *keys->times) == 0)
        return builder->time_accessor;
    float *times = pool_alloc(&builder->pool, keys->key_count, sizeof *times);
    // glTF wants them rising, even where floats cannot tell two apart.
    for (uint32_t i = 0; i < keys->key_count; ++i)
        times[i] = fmaxf((float)keys->times[i], i ? nextafterf(times[i - 1], INFINITY) : 0);
    builder->times = keys->times;
    builder->time_count = keys->key_count;
    builder->time_accessor = add_bounded(builder, times, keys->key_count, 1, GLTF_OTHER_DATA);
    return builder->time_accessor;
}

void builder_add_sampler(gltf_builder *builder, json_t *animation, json_t *target,
                         const model_channel *keys, int32_t output)
{
    static const char *const names[] = {
        [KEYS_LINEAR] = "LINEAR", [KEYS_STEP] = "STEP", [KEYS_CUBIC] = "CUBICSPLINE"};
    json_t *sampler = json_pack("{sisiss}", "input", add_times(builder, keys), "output", output,
                                "interpolation", names[keys->interpolation]);
    int32_t index = json_list_add(animation, "samplers", sampler);
    json_list_add(animation, "channels", json_pack("{siso}", "sampler", index, "target", target));
}

void builder_add_channel(gltf_builder *builder, json_t *animation, const model_channel *channel)
{
    size_t count = (size_t)channel->key_count * channel_values_per_key(channel);
    int32_t output = builder_add_accessor(builder, channel->values, count, GLTF_FLOAT,
                                          path_width(channel->path), GLTF_OTHER_DATA);
    json_t *target =
        json_pack("{siss}", "node", channel->node, "path", gltf_path_name(channel->path));
    builder_add_sampler(builder, animation, target, channel, output);
}

void gltf_set_transform(json_t *node, const local_transform *local)
{
    yure_transform floats = local_to_floats(local);
    json_object_del(node, "matrix");
    json_object_set_new(node, "translation", json_from_floats(floats.translation, 3));
    json_object_set_new(node, "rotation", json_from_floats(floats.rotation, 4));
    json_object_set_new(node, "scale", json_from_floats(floats.scale, 3));
}

const char *gltf_image_type(byte_span image)
{
    if (span_starts_with(image, "\x89PNG"))
        return "image/png";
    if (span_starts_with(image, "\xFF\xD8\xFF"))
        return "image/jpeg";
    if (span_starts_with(image, "\xABKTX 20"))
        return "image/ktx2";
    return span_starts_with(image, "RIFF") ? "image/webp" : NULL;
}

static void write_pair(FILE *stream, size_t first, size_t second)
{
    uint32_t words[2] = {(uint32_t)first, (uint32_t)second};
    (void)fwrite(words, sizeof words, 1, stream);
}

static void write_padded(FILE *stream, byte_span bytes, int filler)
{
    if (bytes.size > 0)
        (void)fwrite(bytes.data, 1, bytes.size, stream);
    for (size_t i = bytes.size; i < padded(bytes.size); ++i)
        (void)fputc(filler, stream);
}

bool builder_write_glb(gltf_builder *builder, FILE *stream)
{
    if (builder->size > 0) {
        if (json_array_size(json_object_get(builder->root, "buffers")) == 0)
            json_list_add(builder->root, "buffers", json_object());
        json_t *buffer = json_array_get(json_object_get(builder->root, "buffers"), 0);
        json_object_set_new(buffer, "byteLength", json_integer((json_int_t)builder->size));
    }
    char *text = asset_present(json_dumps(builder->root, JSON_COMPACT));
    byte_span json = {(const uint8_t *)text, strlen(text)};
    size_t total = GLB_HEADER_BYTES + GLB_CHUNK_HEADER_BYTES + padded(json.size) +
                   (builder->size > 0 ? GLB_CHUNK_HEADER_BYTES + builder->size : 0);
    if (total <= UINT32_MAX) {
        (void)fputs("glTF", stream);
        write_pair(stream, 2, total);
        write_pair(stream, padded(json.size), GLB_JSON_CHUNK);
        write_padded(stream, json, ' ');
        if (builder->size > 0)
            write_pair(stream, builder->size, GLB_BINARY_CHUNK);
        for (size_t i = 0; i < builder->piece_count; ++i)
            write_padded(stream, builder->pieces[i], 0);
    }
    free(text);
    return total <= UINT32_MAX;
}
