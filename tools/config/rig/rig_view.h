/// A rig file's definition as a host sees it whose structs have other sizes than this library's.
#ifndef YURE_CONFIG_RIG_VIEW_H
#define YURE_CONFIG_RIG_VIEW_H

#include "config/arena.h"

#include <yure/config.h>

/// The sizes of version 1.0.
yure_def_sizes yure_first_def_sizes(void);

/// A copy of `def` at the host's sizes, or `def` itself if they are its own. NULL when memory runs
/// out, or for sizes that no release had.
yure_rig_def *yure_view_def(yure_arena *arena, yure_rig_def *def, const yure_def_sizes *host);

/// `def` with what the host has changed in its view. Members that the view lacks keep the file's
/// values. Good unless the arena has failed.
yure_rig_def yure_merge_view(yure_arena *arena, const yure_rig_def *def, const yure_rig_def *view);

#endif
