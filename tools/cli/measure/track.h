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
    size_t *jumps; ///< The frames that the character jumped into, in order.
    size_t jump_count;
} track;

/// Adds a frame no earlier than the last, and returns its positions to be filled in.
dvec3 *track_add(track *path, double time);

/// Interpolates linearly. Outside the frames, the end holds.
void track_sample(const track *path, double time, dvec3 *positions);

/// Says that the character jumped between a frame and the one before.
void track_mark_jump(track *path, size_t frame);

/// From a track of the same frames.
void track_copy_jumps(track *path, const track *from);

/// Whether a jump may lie between two times, or at either. The track says nothing true there.
bool track_jumps(const track *path, double from, double to);

void track_release(track *path);

#endif
