// Accessors as floats: strided, quantized, sparse or compressed with meshopt.
#include "formats/io/asset_limits.h"
#include "gltf.h"

#include <math.h>
#include <meshoptimizer.h>
#include <string.h>

enum { MESHOPT_MAX_STRIDE = 256 };

typedef struct accessor_reader {
    gltf_document *document;
    int32_t index;
    asset_log *log;
} accessor_reader;

/// Where elements lie in a view, and what they are made of.
typedef struct element_run {
    const uint8_t *data;
    size_t stride;
    size_t component;
} element_run;

static bool refuse(const accessor_reader *reader, const char *cause)
{
    return asset_fail(reader->log, reader->document->path,
                      "accessors[%d]: %s. Export the file again.", reader->index, cause);
}

size_t gltf_component_bytes(size_t component)
{
    if (component == GLTF_INT8 || component == GLTF_UINT8)
        return 1;
    if (component == GLTF_INT16 || component == GLTF_UINT16)
        return 2;
    return component == GLTF_UINT32 || component == GLTF_FLOAT ? 4 : 0;
}

static double read_component(const uint8_t *at, size_t component, bool normalized)
{
    switch (component) {
    case GLTF_INT8:
        return normalized ? fmax((int8_t)at[0] / 127.0, -1) : (int8_t)at[0];
    case GLTF_UINT8:
        return normalized ? at[0] / 255.0 : at[0];
    case GLTF_INT16: {
        int16_t value = (int16_t)(at[0] | at[1] << 8);
        return normalized ? fmax(value / 32767.0, -1) : value;
    }
    case GLTF_UINT16:
        return (at[0] | at[1] << 8) / (normalized ? 65535.0 : 1.0);
    case GLTF_UINT32:
        return read_uint32(at);
    default: {
        uint32_t bits = read_uint32(at);
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    }
}

/// gltf_parse has checked the range.
static byte_span stored_bytes(const gltf_document *document, const json_t *range)
{
    size_t buffer = 0;
    size_t offset = 0;
    size_t length = 0;
    gltf_size(range, "buffer", &buffer);
    gltf_size(range, "byteOffset", &offset);
    gltf_size(range, "byteLength", &length);
    return length ? (byte_span){document->buffers[buffer].data + offset, length} : (byte_span){0};
}

/// The library asserts on strides that a filter does not take, so they are checked here.
static bool unfilter(const char *filter, void *data, size_t count, size_t stride)
{
    if (strcmp(filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(data, count, stride);
    else if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        meshopt_decodeFilterQuat(data, count, stride);
    else if (strcmp(filter, "EXPONENTIAL") == 0)
        meshopt_decodeFilterExp(data, count, stride);
    else
        return !*filter || strcmp(filter, "NONE") == 0;
    return true;
}

static bool decompress(const accessor_reader *reader, const json_t *packed, byte_span *bytes)
{
    gltf_document *document = reader->document;
    byte_span stored = stored_bytes(document, packed);
    size_t count = 0;
    size_t stride = 0;
    const char *mode = gltf_text(packed, "mode");
    bool triangles = strcmp(mode, "TRIANGLES") == 0;
    bool indices = triangles || strcmp(mode, "INDICES") == 0;
    if (!gltf_size(packed, "count", &count) || !gltf_size(packed, "byteStride", &stride) ||
        !stored.data || (triangles && count % 3) ||
        (indices ? stride != 2 && stride != 4
                 : strcmp(mode, "ATTRIBUTES") != 0 || stride == 0 || stride % 4 ||
                       stride > MESHOPT_MAX_STRIDE))
        return refuse(reader, "its meshopt mode, count or byteStride is not valid");
    document->bytes_read += count * stride;
    if (document->bytes_read > ASSET_MAX_BYTES)
        return asset_fail(
            reader->log, document->path,
            "accessors[%d] unpacks past the limit of %d MB. Export fewer or shorter clips.",
            reader->index, ASSET_MAX_BYTES / MEGABYTE);
    uint8_t *data = pool_alloc(&document->pool, count, stride);
    int status =
        (triangles ? meshopt_decodeIndexBuffer
         : indices ? meshopt_decodeIndexSequence
                   : meshopt_decodeVertexBuffer)(data, count, stride, stored.data, stored.size);
    if (status != 0 || !unfilter(gltf_text(packed, "filter"), data, count, stride))
        return refuse(reader, "its meshopt data is damaged, or newer than EXT_meshopt_compression");
    *bytes = (byte_span){data, count * stride};
    return true;
}

/// `source` has the bufferView and byteOffset. The run's component is set already.
static bool locate_run(const accessor_reader *reader, const json_t *source, size_t count,
                       size_t width, element_run *run)
{
    gltf_document *document = reader->document;
    const json_t *views = gltf_list(document, "bufferViews");
    int32_t index = gltf_index(json_object_get(source, "bufferView"), json_array_size(views));
    if (index == YURE_NONE)
        return refuse(reader, "its bufferView does not exist");
    const json_t *view = json_array_get(views, (size_t)index);
    byte_span *bytes = &document->views[index];
    if (!gltf_meshopt(view))
        *bytes = stored_bytes(document, view);
    else if (!bytes->data && !decompress(reader, gltf_meshopt(view), bytes))
        return false;
    size_t element = width * gltf_component_bytes(run->component);
    size_t offset = 0;
    if (element == 0 || !gltf_size(source, "byteOffset", &offset) ||
        !gltf_size(view, "byteStride", &run->stride))
        return refuse(reader, "its componentType, byteOffset or byteStride is not valid");
    run->stride = run->stride ? run->stride : element;
    if (!bytes->data || offset + (count - 1) * run->stride + element > bytes->size)
        return refuse(reader, "it runs past the end of its bufferView");
    run->data = bytes->data + offset;
    return true;
}

static void read_element(const element_run *run, size_t index, size_t width, bool normalized,
                         float *out)
{
    const uint8_t *at = run->data + index * run->stride;
    size_t bytes = gltf_component_bytes(run->component);
    for (size_t i = 0; i < width; ++i)
        out[i] = (float)read_component(at + i * bytes, run->component, normalized);
}

static bool read_values(const accessor_reader *reader, const json_t *accessor, size_t count,
                        size_t width, float *values)
{
    bool normalized = json_is_true(json_object_get(accessor, "normalized"));
    element_run run = {0};
    gltf_size(accessor, "componentType", &run.component);
    if (json_object_get(accessor, "bufferView")) {
        if (!locate_run(reader, accessor, count, width, &run))
            return false;
        for (size_t i = 0; i < count; ++i)
            read_element(&run, i, width, normalized, values + i * width);
    }
    const json_t *sparse = json_object_get(accessor, "sparse");
    size_t changes = 0;
    if (!gltf_size(sparse, "count", &changes) || changes > count)
        return refuse(reader, "its sparse count is not valid");
    if (changes == 0)
        return true;
    element_run indices = {0};
    gltf_size(json_object_get(sparse, "indices"), "componentType", &indices.component);
    if (!locate_run(reader, json_object_get(sparse, "indices"), changes, 1, &indices) ||
        !locate_run(reader, json_object_get(sparse, "values"), changes, width, &run))
        return false;
    for (size_t i = 0; i < changes; ++i) {
        double at = read_component(indices.data + i * indices.stride, indices.component, false);
        if (!(at >= 0 && at < (double)count))
            return refuse(reader, "a sparse index is past its end");
        read_element(&run, i, width, normalized, values + (size_t)at * width);
    }
    return true;
}

static uint32_t type_width(const char *type)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (uint32_t i = 0; i < sizeof types / sizeof *types; ++i)
        if (strcmp(type, types[i]) == 0)
            return i + 1;
    return strcmp(type, "MAT4") == 0 ? 16 : 0;
}

static bool decode(const accessor_reader *reader, const json_t *accessor, gltf_numbers *numbers)
{
    gltf_document *document = reader->document;
    uint32_t width = type_width(gltf_text(accessor, "type"));
    size_t count = 0;
    if (width == 0 || !gltf_size(accessor, "count", &count) || count == 0)
        return refuse(reader, "its type or count is not valid");
    document->numbers_read += count * width;
    if (document->numbers_read > ASSET_MAX_KEY_NUMBERS)
        return asset_fail(reader->log, document->path,
                          "accessors[%d] takes the keyframes past the limit of %d numbers. Export "
                          "fewer or shorter clips.",
                          reader->index, ASSET_MAX_KEY_NUMBERS);
    float *values = pool_alloc(&document->pool, count, width * sizeof *values);
    if (!read_values(reader, accessor, count, width, values))
        return false;
    for (size_t i = 0; i < count * width; ++i)
        if (!isfinite(values[i]))
            return asset_fail(reader->log, document->path,
                              "accessors[%d]: element %zu is not a finite number. Mend that key, "
                              "and export the file again.",
                              reader->index, i / width);
    *numbers = (gltf_numbers){.values = values, .count = (uint32_t)count, .width = width};
    return true;
}

gltf_numbers *gltf_read_accessor(gltf_document *document, const json_t *index, const char *place,
                                 asset_log *log)
{
    const json_t *accessors = gltf_list(document, "accessors");
    accessor_reader reader = {document, gltf_index(index, json_array_size(accessors)), log};
    if (reader.index == YURE_NONE) {
        asset_fail(log, document->path,
                   "%s names an accessor that does not exist. Export the file again.", place);
        return NULL;
    }
    gltf_numbers *numbers = &document->accessors[reader.index];
    if (numbers->values ||
        decode(&reader, json_array_get(accessors, (size_t)reader.index), numbers))
        return numbers;
    return NULL;
}
