/// Positions over time, which can be read at any time in between.
#ifndef YURE_CLI_MEASURE_TRACK_H
#define YURE_CLI_MEASURE_TRACK_H

#include "authoring/transform.h"

/// In one track: frames times points.
enum { MAX_TRACK_POSITIONS = 8000000 };

/// Starts as `{.width = points}`.
typedef struct track {
    size_t width;
    size_t frame_count;
    double *times;
    dvec3 *positions;
} track;

/// Adds a frame no earlier than the last, and returns its positions to be filled in.
dvec3 *track_add(track *path, double time);

/// Interpolates linearly. Outside the frames, the end holds.
void track_sample(const track *path, double time, dvec3 *positions);

void track_release(track *path);

#endif
