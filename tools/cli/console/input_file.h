/// Reads the files that options name. Each function reports its own failure.
#ifndef YURE_CLI_CONSOLE_INPUT_FILE_H
#define YURE_CLI_CONSOLE_INPUT_FILE_H

#include "formats/io/memory.h"

#include <yure/config.h>

/// Fills a source that is named after the path and prints its warnings. Its bytes end with the
/// pool.
bool input_read(const char *path, size_t max_bytes, asset_pool *pool, yure_source *source);

/// Reads text as people save it, as UTF-8 with LF line ends. Release it with yure_text_release.
bool input_read_text(const char *path, size_t max_bytes, yure_text *text);

#endif
