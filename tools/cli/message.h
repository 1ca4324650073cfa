/// Errors and warnings, on standard error. Control characters in names and paths are shown as
/// escapes, so that a file cannot command the terminal.
#ifndef YURE_CLI_MESSAGE_H
#define YURE_CLI_MESSAGE_H

#include "assets/log.h"
#include "assets/memory.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum exit_status {
    EXIT_OK = 0,
    EXIT_GATE_FAILED = 1,
    EXIT_BAD_INPUT = 2,
} exit_status;

void print_error(const char *format, ...) ASSET_PRINTF(1, 2);
void print_warning(const char *format, ...) ASSET_PRINTF(1, 2);

/// Prints an error that names the file, the place, the cause and the mend, and is false. The
/// function that finds a fault reports it; its callers only pass the false on.
#define FAIL(...) (print_error(__VA_ARGS__), false)

/// A yure_warn_fn. `file` is the name to put first, or NULL.
void print_file_warning(void *file, const char *message);

/// A log that prints its warnings. After a failure, use `FAIL("%s", log.error.message)`.
#define PRINTING_LOG ((asset_log){.warn = print_file_warning})

/// Writes a user's text for a terminal, padded with spaces to at least `width` columns.
void print_text(FILE *stream, const char *text, int width);

/// The columns that print_text takes for this text.
int text_width(const char *text);

/// Whether print_text writes it with no escape.
bool text_is_printable(const char *text);

/// The ending of a noun that follows this count: "" or "s".
const char *plural(size_t count);

enum { TERMINAL_COLUMNS = 100 };

/// Writes prose from `column` on, wrapped to lines that start at `indent`, and ends the line.
void print_wrapped(FILE *stream, const char *text, int column, int indent);

/// Formats text that ends with the pool.
const char *pool_format(asset_pool *pool, const char *format, ...) ASSET_PRINTF(2, 3);

/// What print_text would write: valid UTF-8, with no control character.
const char *pool_escape(asset_pool *pool, const char *raw);

/// Text that is built by writing to a stream. Do not move it between the two calls.
typedef struct text_builder {
    FILE *stream;
    char *text;
    size_t length;
} text_builder;

void text_begin(text_builder *builder);

/// Returns the text, which ends with the pool.
const char *text_end(text_builder *builder, asset_pool *pool);

#endif
