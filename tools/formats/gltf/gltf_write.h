/// Writes a model as one GLB, with clips added.
#ifndef YURE_FORMATS_GLTF_GLTF_WRITE_H
#define YURE_FORMATS_GLTF_GLTF_WRITE_H

#include "formats/model/playback.h"

#include <stdio.h>

/// A clip of the model that was recorded from another.
typedef struct baked_clip {
    int32_t clip;
    /// The other's channels that move no node, such as morph weights, are sampled again.
    int32_t source_clip;
    bool source_loops;
    double source_start, source_speed; ///< The source's time in frame 0, and its pace.
    const double *times;               ///< Of the frames.
    uint32_t frame_count;
} baked_clip;

/// Keeps all that the model's file held, indices included, and takes in the buffers and images
/// beside it. The baked clips come last. The caller checks the stream for errors.
bool gltf_write(const asset_model *model, const baked_clip *clips, size_t clip_count,
                bool replaceable, FILE *stream, asset_log *log);

/// Whether gltf_write made this file as `replaceable`, and no program has changed its data since.
bool gltf_is_replaceable_bake(const char *path);

#endif
