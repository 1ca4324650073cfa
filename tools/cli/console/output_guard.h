/// Keeps a slip on the command line from costing a file. It works from the tables of options, so
/// it covers every option that has `writes`, before its command starts.
#ifndef YURE_CLI_CONSOLE_OUTPUT_GUARD_H
#define YURE_CLI_CONSOLE_OUTPUT_GUARD_H

#include "command_line.h"

/// Refuses an output that would replace an input, another output or, without --force, anything but
/// an empty file or an earlier result of its kind.
bool outputs_are_safe(const command *chosen, const command_line *line);

/// Whether the path leads to a regular file that is not empty.
bool holds_data(const char *path);

/// Whether both paths lead to one existing file. Either may be NULL.
bool same_file(const char *path, const char *other);

#endif
