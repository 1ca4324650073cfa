/// What a column of captured frame times holds, going by its name and then by its numbers.
#ifndef YURE_CLI_PLAY_FRAME_COLUMN_H
#define YURE_CLI_PLAY_FRAME_COLUMN_H

#include "frame_times.h"

/// Where a table has several, the later role wins.
typedef enum column_role {
    COLUMN_UNKNOWN,
    COLUMN_TIME,     ///< A running clock, as Fraps writes, or else lengths.
    COLUMN_LENGTH,   ///< Of each frame.
    COLUMN_PRESENTS, ///< PresentMon's time between frames.
} column_role;

typedef enum time_unit { SECONDS, MILLISECONDS, MICROSECONDS, NANOSECONDS, UNIT_COUNT } time_unit;

/// Zero is a list with no title.
typedef struct frame_column {
    column_role role;
    time_unit unit;
    bool states_unit; ///< Otherwise `unit` is only the usual one under this name.
} frame_column;

/// Case and punctuation do not matter: "Frame time (ms)" is "frametimeMs".
frame_column frame_column_named(const char *name);

/// Turns the column's numbers, of which there is at least one, into lengths in seconds.
bool frame_column_convert(frame_column column, frame_times *times);

#endif
