/// Real time, for progress and timings. Nothing simulated may depend on it.
#ifndef YURE_FORMATS_IO_WALL_CLOCK_H
#define YURE_FORMATS_IO_WALL_CLOCK_H

#include <time.h>

/// From an arbitrary start. It never runs backwards.
static inline double wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
