/// Users' text on a terminal. Control characters are shown as escapes, so that a file cannot
/// command it.
#ifndef YURE_CLI_CONSOLE_TERMINAL_TEXT_H
#define YURE_CLI_CONSOLE_TERMINAL_TEXT_H

#include "formats/io/memory.h"

#include <stdbool.h>
#include <stdio.h>

/// Writes a user's text for a terminal, padded with spaces to at least `width` columns.
void print_text(FILE *stream, const char *text, int width);

/// The columns that print_text takes for this text.
int text_width(const char *text);

/// Whether print_text writes it with no escape.
bool text_is_printable(const char *text);

enum { TERMINAL_COLUMNS = 100 };

/// Writes prose from `column` on, wrapped to lines that start at `indent`, and ends the line.
void print_wrapped(FILE *stream, const char *text, int column, int indent);

/// What print_text would write: valid UTF-8, with no control character.
const char *pool_escape(asset_pool *pool, const char *raw);

#endif
