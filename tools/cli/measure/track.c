#include "track.h"

#include "formats/io/memory.h"

#include <math.h>
#include <stdlib.h>

dvec3 *track_add(track *path, double time)
{
    size_t frame = path->frame_count++;
    path->times = asset_grow(path->times, frame, sizeof *path->times);
    path->positions = asset_grow(path->positions, frame, path->width * sizeof *path->positions);
    path->times[frame] = time;
    return &path->positions[frame * path->width];
}

void track_sample(const track *path, double time, dvec3 *positions)
{
    size_t before = 0, after = path->frame_count - 1;
    while (after - before > 1) {
        size_t middle = before + (after - before) / 2;
        *(path->times[middle] <= time ? &before : &after) = middle;
    }
    double span = path->times[after] - path->times[before];
    double share = span > 0 ? fmin(1, fmax(0, (time - path->times[before]) / span)) : 1;
    const dvec3 *from = &path->positions[before * path->width];
    const dvec3 *to = &path->positions[after * path->width];
    for (size_t i = 0; i < path->width; ++i)
        positions[i] = dvec3_lerp(from[i], to[i], share);
}

void track_release(track *path)
{
    free(path->times);
    free(path->positions);
    *path = (track){0};
}
