/// Finds where a clip travels, so that a loop can go on from there.
#ifndef YURE_FORMATS_MODEL_ROOT_MOTION_H
#define YURE_FORMATS_MODEL_ROOT_MOTION_H

#include "playback.h"

/// Fills the `roots` of a playback that does not loop yet.
void root_motion_find(clip_playback *playback);

void root_motion_carry(const root_motion *root, double laps, local_transform *local);

#endif
