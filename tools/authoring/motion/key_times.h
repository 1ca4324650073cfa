/// The times at which to sample several channels as one.
#ifndef YURE_AUTHORING_MOTION_KEY_TIMES_H
#define YURE_AUTHORING_MOTION_KEY_TIMES_H

#include "clip.h"

/// Every key's time, and more between keys that are far apart or not linear. NULL if there would
/// be more than ASSET_MAX_FRAMES, or when memory has run out.
double *key_times_merge(const model_channel *channels, uint32_t channel_count, yure_arena *arena,
                        uint32_t *count);

void sort_doubles(double *values, size_t count);

#endif
