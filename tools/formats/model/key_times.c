#include "key_times.h"

#include "formats/io/asset_limits.h"

#include <math.h>
#include <stdlib.h>

/// In seconds. Turns that are composed do not blend as their parts do, so gaps must stay short.
static const double LONGEST_LINEAR_GAP = 1 / 23.0;
static const double LONGEST_CURVED_GAP = 1 / 119.0;
static const double SHORTEST_GAP = 1 / 2000.0;

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void sort_doubles(double *values, size_t count)
{
    if (count > 1)
        qsort(values, count, sizeof *values, compare_doubles);
}

/// Channels mostly share their times, so those are gathered once.
static double *gather(const model_channel *channels, uint32_t channel_count, size_t *count)
{
    double *keys = NULL;
    const double *longest = NULL;
    uint32_t longest_count = 0;
    for (uint32_t i = 0; i < channel_count && *count <= ASSET_MAX_KEY_NUMBERS / 4; ++i) {
        const model_channel *channel = &channels[i];
        for (uint32_t key = 0; channel->times != longest && key < channel->key_count; ++key) {
            if (longest && key < longest_count && longest[key] == channel->times[key])
                continue;
            keys = asset_grow(keys, *count, sizeof *keys);
            keys[(*count)++] = fmax(channel->times[key], 0);
        }
        if (channel->key_count > longest_count) {
            longest = channel->times;
            longest_count = channel->key_count;
        }
    }
    return keys;
}

static double longest_gap(const model_channel *channels, uint32_t channel_count)
{
    for (uint32_t i = 0; i < channel_count; ++i)
        if (channels[i].interpolation != KEYS_LINEAR && channels[i].key_count > 2)
            return LONGEST_CURVED_GAP;
    return LONGEST_LINEAR_GAP;
}

double *key_times_merge(const model_channel *channels, uint32_t channel_count, uint32_t *count)
{
    size_t key_count = 0;
    double *keys = gather(channels, channel_count, &key_count);
    bool fits = key_count <= ASSET_MAX_KEY_NUMBERS / 4;
    sort_doubles(keys, fits ? key_count : 0);
    double gap = longest_gap(channels, channel_count);
    double *times = asset_grow(NULL, 0, sizeof *times);
    times[0] = keys ? keys[0] : 0;
    *count = 1;
    for (size_t i = 1; fits && i < key_count; ++i) {
        double from = times[*count - 1];
        double parts = keys[i] - from < SHORTEST_GAP ? 0 : ceil((keys[i] - from) / gap);
        fits = *count + parts <= ASSET_MAX_FRAMES;
        for (int left = fits ? (int)parts - 1 : -1; left >= 0; --left) {
            times = asset_grow(times, *count, sizeof *times);
            times[(*count)++] = keys[i] - (keys[i] - from) * left / parts;
        }
    }
    free(keys);
    if (fits)
        return times;
    free(times);
    return NULL;
}
