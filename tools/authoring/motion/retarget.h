/// Plays one skeleton's clip on another.
#ifndef YURE_AUTHORING_MOTION_RETARGET_H
#define YURE_AUTHORING_MOTION_RETARGET_H

#include "authoring/skeleton.h"
#include "clip.h"

/// Matches bones by humanoid role, or else by name, and adds channels to `fitted` whose keys live
/// in `arena`. A warning lists the animated bones that found no match.
bool retarget_clip(const skeleton_tree *target, const skeleton_tree *source, const model_clip *clip,
                   yure_arena *arena, model_clip *fitted, asset_log *log);

#endif
