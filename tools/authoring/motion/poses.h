/// The poses that a study takes from a character's clips.
#ifndef YURE_AUTHORING_MOTION_POSES_H
#define YURE_AUTHORING_MOTION_POSES_H

#include "authoring/skeleton.h"
#include "clip.h"

/// Returns `*pose_count` poses of one transform for each node, or NULL when memory has run out.
const yure_transform *sample_poses(const skeleton_tree *skeleton, const model_clip *clips,
                                   uint32_t clip_count, yure_arena *arena, uint32_t *pose_count);

#endif
