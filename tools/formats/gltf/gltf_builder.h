/// Adds data to a glTF document, and writes it as GLB.
#ifndef YURE_FORMATS_GLTF_GLTF_BUILDER_H
#define YURE_FORMATS_GLTF_GLTF_BUILDER_H

#include "formats/io/json_values.h"
#include "gltf.h"

#include <stdio.h>

/// What a buffer view is for.
enum { GLTF_OTHER_DATA = 0, GLTF_VERTEX_DATA = 34962, GLTF_INDEX_DATA = 34963 };

typedef struct gltf_builder {
    json_t *root;
    byte_span *pieces; ///< The binary chunk, each padded to four bytes.
    size_t piece_count;
    size_t size;
    /// The times last written, since channels mostly share them.
    const double *times;
    uint32_t time_count;
    int32_t time_accessor;
    asset_pool pool; ///< For data that must last until it is written.
} gltf_builder;

/// Takes over `root`. With NULL it starts an empty document.
void builder_init(gltf_builder *builder, json_t *root);

void builder_release(gltf_builder *builder);

/// Data is not copied, here or below: it must last until it is written. Returns its offset.
size_t builder_add_bytes(gltf_builder *builder, byte_span bytes);

/// These return an index.
int32_t builder_add_view(gltf_builder *builder, byte_span bytes, int target);
int32_t builder_add_accessor(gltf_builder *builder, const void *data, size_t count,
                             gltf_component component, uint32_t width, int target);

/// Positions, with the bounds that glTF asks for.
int32_t builder_add_positions(gltf_builder *builder, const float *positions, size_t count);

/// Adds a channel to an animation, taking over `target`. `output` is an accessor.
void builder_add_sampler(gltf_builder *builder, json_t *animation, json_t *target,
                         const model_channel *keys, int32_t output);

void builder_add_channel(gltf_builder *builder, json_t *animation, const model_channel *channel);

/// Gives a node's JSON this translation, rotation and scale, in place of any matrix.
void gltf_set_transform(json_t *node, const local_transform *local);

/// The media type of an image that glTF can hold, by its first bytes, or NULL.
const char *gltf_image_type(byte_span image);

/// False if it would pass GLB's 4 GB. The caller checks the stream for errors.
bool builder_write_glb(gltf_builder *builder, FILE *stream);

#endif
