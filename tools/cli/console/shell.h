/// Writes commands that a user can paste into a shell.
#ifndef YURE_CLI_CONSOLE_SHELL_H
#define YURE_CLI_CONSOLE_SHELL_H

#include "formats/io/memory.h"
#include "options.h"

/// The text as one word, with no control character left raw.
const char *shell_word(asset_pool *pool, const char *text);

/// A space and the path, which cannot be taken for an option. Nothing for NULL.
const char *shell_path(asset_pool *pool, const char *path);

/// The options of a table that are set in `values`, each after a space.
const char *shell_options(asset_pool *pool, const option *table, const void *values);

#endif
