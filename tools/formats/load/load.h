/// Reads a model or a motion from a file of any format.
#ifndef YURE_FORMATS_LOAD_LOAD_H
#define YURE_FORMATS_LOAD_LOAD_H

#include "formats/io/file.h"
#include "formats/model/model.h"

/// Reads glTF, GLB, VRM, VRMA, FBX, BVH or Collada, told apart by content. NULL on failure.
asset_model *model_load(const char *path, asset_log *log);

/// Fills a new model from glTF, GLB, VRM or VRMA. `bytes` must outlast it.
bool model_read_gltf(asset_model *model, byte_span bytes, asset_log *log);

// Each of these adds a clip to the model and returns its index, or YURE_NONE on failure.

/// Retargets a clip of another model by humanoid role, or else by bone name. A warning lists the
/// animated bones that found no match.
int32_t motion_retarget(asset_model *model, const asset_model *source, int32_t clip,
                        asset_log *log);

/// Reads a motion file and retargets its clip of that name, or with NULL its first.
int32_t motion_load(asset_model *model, const char *path, const char *animation, asset_log *log);

#endif
