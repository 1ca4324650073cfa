/// Clips for a model that come from elsewhere. Each function adds one to the model and returns its
/// index, or YURE_NONE on failure.
#ifndef YURE_FORMATS_MODEL_MOTION_H
#define YURE_FORMATS_MODEL_MOTION_H

#include "model.h"

/// Retargets a clip of another model by humanoid role, or else by bone name. A warning lists the
/// animated bones that found no match.
int32_t motion_retarget(asset_model *model, const asset_model *source, int32_t clip,
                        asset_log *log);

/// Reads a motion file and retargets its clip of that name, or with NULL its first.
int32_t motion_load(asset_model *model, const char *path, const char *animation, asset_log *log);

/// The test motion, for a model without a clip: it steps aside and hops, then stands. A humanoid
/// also turns and nods. It never fails.
int32_t motion_add_test(asset_model *model);

#endif
