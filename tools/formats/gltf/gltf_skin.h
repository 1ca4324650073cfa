/// A model's triangles, with the bones that move them.
#ifndef YURE_FORMATS_GLTF_GLTF_SKIN_H
#define YURE_FORMATS_GLTF_GLTF_SKIN_H

#include "authoring/skin.h"
#include "formats/model/model.h"

/// Reads every mesh, rigid or skinned, from a file of any format or built in code. One in Draco is
/// left out, with a warning. The skin ends with the model.
bool model_read_skin(asset_model *model, skin_mesh *skin, asset_log *log);

#endif
