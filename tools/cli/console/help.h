/// What --help prints.
#ifndef YURE_CLI_CONSOLE_HELP_H
#define YURE_CLI_CONSOLE_HELP_H

#include "command.h"

/// `commands` ends with NULL.
void help_print_overview(FILE *stream, const command *const *commands);

void help_print_command(FILE *stream, const command *described);

#endif
