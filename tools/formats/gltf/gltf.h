/// A glTF document: its JSON, kept whole so that a bake loses nothing, and its binary data.
#ifndef YURE_FORMATS_GLTF_GLTF_H
#define YURE_FORMATS_GLTF_GLTF_H

#include "formats/io/file.h"
#include "formats/model/model.h"

#include <jansson.h>

enum {
    GLB_JSON_CHUNK = 0x4E4F534A,
    GLB_BINARY_CHUNK = 0x004E4942,
    GLB_HEADER_BYTES = 12,
    GLB_CHUNK_HEADER_BYTES = 8,
};

/// Where a converted file lists its `losses`. It is taken out on reading.
#define GLTF_LOSSES_KEY "YURE_losses"

typedef enum gltf_component {
    GLTF_INT8 = 5120,
    GLTF_UINT8 = 5121,
    GLTF_INT16 = 5122,
    GLTF_UINT16 = 5123,
    GLTF_UINT32 = 5125,
    GLTF_FLOAT = 5126,
} gltf_component;

/// An accessor's contents, decoded.
typedef struct gltf_numbers {
    const float *values;
    uint32_t count;      ///< Of elements.
    uint32_t width;      ///< Floats in each.
    const double *times; ///< The same, once they have been checked as a sampler's input.
} gltf_numbers;

typedef struct gltf_document {
    const char *path;
    json_t *root;
    json_t *side_files;      ///< The paths of the buffers and images that have been read.
    json_t *losses;          ///< Sentences on what a conversion from another format left out.
    byte_span *buffers;      ///< One without data is meshopt's placeholder.
    byte_span *views;        ///< Filled as they are asked for, and decompressed.
    gltf_numbers *accessors; ///< Likewise.
    size_t bytes_read;       ///< Towards ASSET_MAX_BYTES.
    size_t numbers_read;     ///< Towards ASSET_MAX_KEY_NUMBERS.
    asset_pool pool;
} gltf_document;

/// Reads GLB or glTF text, and the buffers beside `path`. `bytes` must outlast the document.
gltf_document *gltf_parse(const char *path, byte_span bytes, asset_log *log);

/// NULL is ignored.
void gltf_destroy(gltf_document *document);

/// Gives a new model its document, nodes and clips. Its skeleton is built, but not yet measured.
bool gltf_read_model(asset_model *model, byte_span bytes, asset_log *log);

/// Reads a data URI, or a file in or below the document's folder. `place` is for messages.
bool gltf_read_uri(gltf_document *document, const char *uri, const char *place, byte_span *bytes,
                   asset_log *log);

/// Decodes the accessor that `index` names. NULL on failure.
gltf_numbers *gltf_read_accessor(gltf_document *document, const json_t *index, const char *place,
                                 asset_log *log);

/// Reads the keys of one of an animation's channels, and the numbers in each value.
bool gltf_read_keys(gltf_document *document, size_t animation, size_t channel, model_channel *keys,
                    size_t *width, asset_log *log);

/// The model_path that a channel animates, or PATH_COUNT for weights and the like.
model_path gltf_channel_path(const json_t *channel);

const char *gltf_path_name(model_path path);

// Lenient access to JSON: each takes NULL, or a value of another type, as absent.

/// A top-level array, such as "nodes".
json_t *gltf_list(const gltf_document *document, const char *name);

json_t *gltf_extension(const json_t *object, const char *name);

/// An object's meshopt extension, under either of its names.
json_t *gltf_meshopt(const json_t *object);

/// A whole number below `count`, or else YURE_NONE.
int32_t gltf_index(const json_t *value, size_t count);

/// A member that counts bytes or elements. False unless it is absent, which gives 0, or whole.
bool gltf_size(const json_t *object, const char *key, size_t *size);

/// A member's text, or "".
const char *gltf_text(const json_t *object, const char *key);

/// Reads an array of `count` numbers that floats can hold. If it is absent, `out` stays as it is.
bool gltf_vector(const json_t *object, const char *key, double *out, size_t count);

/// 0 if it is no gltf_component.
size_t gltf_component_bytes(size_t component);

uint32_t read_uint32(const uint8_t *little_endian);

#endif
