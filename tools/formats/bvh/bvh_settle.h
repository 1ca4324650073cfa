/// What a BVH leaves unsaid: which pose is a person's rest, which way is up, and where the capture
/// begins.
#ifndef YURE_FORMATS_BVH_BVH_SETTLE_H
#define YURE_FORMATS_BVH_BVH_SETTLE_H

#include "authoring/motion/clip.h"
#include "authoring/skeleton.h"

/// Takes a built skeleton with all angles zero, and a clip with every frame of every joint.
/// False when memory has run out.
bool bvh_settle(skeleton_tree *skeleton, model_clip *clip, yure_arena *arena, asset_log *log);

#endif
