/// Reads a command's arguments by its tables of options.
#ifndef YURE_CLI_CONSOLE_COMMAND_LINE_H
#define YURE_CLI_CONSOLE_COMMAND_LINE_H

#include "command.h"

typedef struct command_line {
    const char *model_file;
    void *arguments; ///< The command's struct.
    asset_pool pool; ///< Holds that struct and its lists.
} command_line;

/// `words` start with the command's name. They and `commands` end with NULL; those serve to say
/// which other command takes a misplaced option. Release the pool whether or not this succeeds.
bool command_line_parse(command_line *line, const command *chosen, const command *const *commands,
                        int word_count, char **words);

/// Reads one number within the row's range, for an option whose value has a syntax of its own.
bool option_read_number(const option *row, const char *text, double *value);

#endif
