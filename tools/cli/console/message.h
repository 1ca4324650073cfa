/// Errors and warnings, on standard error. Names and paths in them are escaped for the terminal.
#ifndef YURE_CLI_CONSOLE_MESSAGE_H
#define YURE_CLI_CONSOLE_MESSAGE_H

#include "authoring/log.h"
#include "formats/io/memory.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum exit_status {
    EXIT_OK = 0,
    EXIT_GATE_FAILED = 1,
    EXIT_BAD_INPUT = 2,
} exit_status;

void print_error(const char *format, ...) YURE_CONFIG_PRINTF(1, 2);
void print_warning(const char *format, ...) YURE_CONFIG_PRINTF(1, 2);

/// Prints an error that names the file, the place, the cause and the mend, and is false. The
/// function that finds a fault reports it; its callers only pass the false on.
#define FAIL(...) (print_error(__VA_ARGS__), false)

/// A yure_warn_fn. `file` is the name to put first, or NULL.
void print_file_warning(void *file, const char *message);

/// A log that prints its warnings. After a failure, use `FAIL("%s", log.error.message)`.
#define PRINTING_LOG ((asset_log){.warn = print_file_warning})

#endif
