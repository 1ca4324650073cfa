/// Makes one rig of KawaiiPhysics nodes that were copied from Unreal's editor.
#ifndef YURE_FORMATS_UNREAL_UNREAL_H
#define YURE_FORMATS_UNREAL_UNREAL_H

#include "formats/model/model.h"

#include <yure/config.h>

/// How the model's bone axes relate to those that Unreal gave the same skeleton.
typedef enum unreal_axes {
    UNREAL_AXES_AUTO, ///< By the nodes' forward axes where they tell, or else the model's format.
    UNREAL_AXES_GLTF, ///< Y and Z swap.
    UNREAL_AXES_FBX,  ///< Y is negated.
    UNREAL_AXES_SAME, ///< The model is in Unreal's own axes.
} unreal_axes;

typedef struct unreal_request {
    const yure_source *source;
    /// NULL keeps Unreal's units and axes, and makes a flat skeleton of the names in the text.
    asset_model *model;
    unreal_axes axes;
    double bone_scale; ///< Of the skeleton in Unreal, which scales offsets. 0 guesses 1 or 100.
} unreal_request;

/// Fills in a definition whose arrays end with the pool. Each assumption, and each setting that is
/// not carried over, is one of the log's warnings.
bool unreal_import(const unreal_request *request, asset_pool *pool, yure_rig_def *def,
                   asset_log *log);

#endif
