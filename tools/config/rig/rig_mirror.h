/// Brings a definition to an engine's axes and units.
#ifndef YURE_CONFIG_RIG_MIRROR_H
#define YURE_CONFIG_RIG_MIRROR_H

#include <yure/config.h>

/// The definition's arrays are changed in place. Its bones are the engine's already.
yure_result yure_mirror_def(yure_rig_def *def, const yure_axis_map *component,
                            const yure_axis_map *bones, yure_error *error);

#endif
