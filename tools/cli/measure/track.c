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

void track_mark_jump(track *path, size_t frame)
{
    if (frame == 0 || frame >= path->frame_count)
        return;
    path->jumps = asset_grow(path->jumps, path->jump_count, sizeof *path->jumps);
    path->jumps[path->jump_count++] = frame;
}

void track_copy_jumps(track *path, const track *from)
{
    for (size_t i = 0; i < from->jump_count; ++i)
        track_mark_jump(path, from->jumps[i]);
}

bool track_jumps(const track *path, double from, double to)
{
    const double rounding = 1e-7;
    size_t first = 0; // of the jumps that are not over by `from`
    for (size_t end = path->jump_count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (from <= path->times[path->jumps[middle]] + rounding)
            end = middle;
        else
            first = middle + 1;
    }
    return first < path->jump_count && path->times[path->jumps[first] - 1] - rounding <= to;
}

void track_release(track *path)
{
    free(path->jumps);
    free(path->times);
    free(path->positions);
    *path = (track){0};
}
