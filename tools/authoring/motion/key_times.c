#include "key_times.h"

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

/// Channels mostly share their times, so those are gathered once. With NULL it only counts.
static size_t gather(const model_channel *channels, uint32_t channel_count, double *keys)
{
    size_t count = 0;
    const double *longest = NULL;
    uint32_t longest_count = 0;
    for (uint32_t i = 0; i < channel_count && count <= ASSET_MAX_KEY_NUMBERS / 4; ++i) {
        const model_channel *channel = &channels[i];
        for (uint32_t key = 0; channel->times != longest && key < channel->key_count; ++key) {
            if (longest && key < longest_count && longest[key] == channel->times[key])
                continue;
            if (keys)
                keys[count] = fmax(channel->times[key], 0);
            ++count;
        }
        if (channel->key_count > longest_count) {
            longest = channel->times;
            longest_count = channel->key_count;
        }
    }
    return count;
}

static double longest_gap(const model_channel *channels, uint32_t channel_count)
{
    for (uint32_t i = 0; i < channel_count; ++i)
        if (channels[i].interpolation != KEYS_LINEAR && channels[i].key_count > 2)
            return LONGEST_CURVED_GAP;
    return LONGEST_LINEAR_GAP;
}

/// With NULL it only counts. It stops once past ASSET_MAX_FRAMES.
static uint32_t fill_gaps(const double *keys, size_t key_count, double gap, double *times)
{
    uint32_t count = 1;
    double from = keys[0];
    if (times)
        times[0] = from;
    for (size_t i = 1; i < key_count; ++i) {
        if (keys[i] - from < SHORTEST_GAP)
            continue;
        double parts = ceil((keys[i] - from) / gap);
        if (!(count + parts <= ASSET_MAX_FRAMES))
            return ASSET_MAX_FRAMES + 1;
        for (int left = (int)parts - 1; left >= 0; --left, ++count)
            if (times)
                times[count] = keys[i] - (keys[i] - from) * left / parts;
        from = keys[i];
    }
    return count;
}

double *key_times_merge(const model_channel *channels, uint32_t channel_count, yure_arena *arena,
                        uint32_t *count)
{
    size_t key_count = gather(channels, channel_count, NULL);
    if (key_count > ASSET_MAX_KEY_NUMBERS / 4)
        return NULL;
    double *keys = yure_arena_array(arena, key_count + 1, sizeof *keys);
    if (!keys)
        return NULL;
    sort_doubles(keys, gather(channels, channel_count, keys));
    double gap = longest_gap(channels, channel_count);
    *count = fill_gaps(keys, key_count, gap, NULL);
    double *times =
        *count <= ASSET_MAX_FRAMES ? yure_arena_array(arena, *count, sizeof *times) : NULL;
    if (times)
        fill_gaps(keys, key_count, gap, times);
    return times;
}
