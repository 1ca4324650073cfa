/// Frame times captured from a game: a list with one on each line, or a profiler's table.
#ifndef YURE_CLI_PLAY_FRAME_TIMES_H
#define YURE_CLI_PLAY_FRAME_TIMES_H

#include <stdbool.h>
#include <stddef.h>

/// In one run.
enum { MAX_FRAMES = 10000000 };

typedef struct frame_times {
    const char *path;
    double *lengths; ///< Seconds.
    size_t count;
} frame_times;

/// Skips blank lines, comments after `#`, and titles above the first number. Release the times
/// whether or not this succeeds.
bool frame_times_read(const char *path, frame_times *times);

void frame_times_release(frame_times *times);

#endif
