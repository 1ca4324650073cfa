/// Reads motion capture. It needs only tools/authoring, so that editors can build it too.
#ifndef YURE_FORMATS_BVH_BVH_H
#define YURE_FORMATS_BVH_BVH_H

#include "authoring/motion/clip.h"
#include "authoring/skeleton.h"

/// Makes a measured skeleton and its clip, in `arena`, of terminated UTF-8. `path` is for messages.
bool bvh_read(const char *path, const char *text, yure_arena *arena, skeleton_tree *skeleton,
              model_clip *clip, asset_log *log);

#endif
