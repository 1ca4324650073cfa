/// A rig from nothing but the model and --chain.
#ifndef YURE_CLI_PLAY_STARTING_RIG_H
#define YURE_CLI_PLAY_STARTING_RIG_H

#include "authoring/study/study.h"
#include "scene.h"

/// Studies the model's skeleton, skin and clips. Meshes that cannot be read are left out, with a
/// warning if `warns`. It ends with the model.
figure_study study_model(asset_model *model, bool warns);

/// Reports a name that no node has, as given by `source`.
bool find_named_node(const asset_model *model, const char *source, const char *name, int32_t *node);

/// Fills in the scene's definition. Its component must be open.
bool define_starting_rig(loaded_scene *scene);

#endif
