/// Many clips open on a T-pose that is no part of the motion, and would whip every chain.
#ifndef YURE_AUTHORING_MOTION_ADDED_POSE_H
#define YURE_AUTHORING_MOTION_ADDED_POSE_H

#include "authoring/skeleton.h"
#include "clip.h"

/// Drops those frames with a warning. The next then holds from time 0, so that all others keep
/// their times. Only a capture may lose more than one.
void skip_added_pose(model_clip *clip, const skeleton_tree *skeleton, asset_log *log);

#endif
