/// What VRM 0.x, VRM 1.0 and VRM animations add to glTF.
#ifndef YURE_FORMATS_VRM_VRM_H
#define YURE_FORMATS_VRM_VRM_H

#include "formats/model/model.h"

/// Whether the file has a section for springs with at least one entry.
bool vrm_has_springs(const asset_model *model);

/// Initialises `def` with the model's bones (model_bone_defs), springs and colliders, for a
/// component that is the scene. Its arrays end with the model. Entries that point nowhere are
/// skipped with a warning, so there may be no chain left.
bool vrm_read_springs(asset_model *model, yure_rig_def *def, asset_log *log);

/// Fills `roles` from the file's humanoid section, if it has one.
void vrm_read_roles(asset_model *model, asset_log *log);

void vrm_read_constraints(asset_model *model, asset_log *log);

#endif
