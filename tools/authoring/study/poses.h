/// The poses that a study takes from a character's clips.
#ifndef YURE_AUTHORING_STUDY_POSES_H
#define YURE_AUTHORING_STUDY_POSES_H

#include "authoring/motion/clip.h"
#include "authoring/skeleton.h"

/// Returns `*pose_count` poses of one transform for each node, or NULL when memory has run out.
const yure_transform *sample_poses(const skeleton_tree *skeleton, const model_clip *clips,
                                   uint32_t clip_count, yure_arena *arena, uint32_t *pose_count);

#endif
