/// A viewer runs a VRM's springs on top of any keys, so springs whose bones something else sways
/// are moved into their section's extras, where only Yure looks.
#ifndef YURE_FORMATS_VRM_VRM_BAKED_H
#define YURE_FORMATS_VRM_VRM_BAKED_H

#include "formats/model/model.h"

/// Sets aside each spring of the model's document that turns one of the nodes that are `taken`.
/// Returns how many.
size_t vrm_set_springs_aside(asset_model *model, const bool *taken);

/// Puts them back in the document's list.
void vrm_restore_springs(asset_model *model);

#endif
