/// The times at which to sample several channels as one.
#ifndef YURE_FORMATS_MODEL_KEY_TIMES_H
#define YURE_FORMATS_MODEL_KEY_TIMES_H

#include "model.h"

/// Every key's time, and more between keys that are far apart or not linear. Release them with
/// free. NULL if there would be more than ASSET_MAX_FRAMES.
double *key_times_merge(const model_channel *channels, uint32_t channel_count, uint32_t *count);

void sort_doubles(double *values, size_t count);

#endif
