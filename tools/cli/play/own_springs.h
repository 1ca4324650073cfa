/// A VRM's own springs, as a part of the scene's rig.
#ifndef YURE_CLI_PLAY_OWN_SPRINGS_H
#define YURE_CLI_PLAY_OWN_SPRINGS_H

#include "formats/model/model.h"

/// Adds them to `def`, which is zeroed, or has the chains of --chain in the scene's units. A spring
/// that shares a bone with one of those gives way to it. The new arrays end with the model.
bool own_springs_add(asset_model *model, yure_rig_def *def);

#endif
