/// Writes a file through a temporary beside it and a rename, so that a failure or an interrupt
/// loses nothing. Devices and pipes are written directly, and "-" is standard output.
#ifndef YURE_CLI_CONSOLE_OUTPUT_FILE_H
#define YURE_CLI_CONSOLE_OUTPUT_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct output_file {
    FILE *stream; ///< Write here. output_commit notices any write that failed.
    const char *path;
    char *target;    ///< The file that `path` leads to.
    char *temporary; ///< NULL when writing directly.
} output_file;

/// Like all here, reports its own failure.
bool output_open(output_file *file, const char *path);

/// Closes the file and puts it in place.
bool output_commit(output_file *file);

/// Closes the file and leaves what was there. Does nothing to a zeroed or committed one.
void output_discard(output_file *file);

/// Opens, writes and commits.
bool output_write(const char *path, const void *bytes, size_t size);

bool is_standard_output(const char *path);

/// Where a path's symbolic links lead, whether or not a file is there yet. Release it with free.
char *output_target(const char *path);

#endif
