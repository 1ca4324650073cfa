/// Puts text together. It ends with the pool that it is given.
#ifndef YURE_CLI_CONSOLE_TEXT_BUILDER_H
#define YURE_CLI_CONSOLE_TEXT_BUILDER_H

#include "authoring/log.h"
#include "formats/io/memory.h"

#include <stdarg.h>
#include <stdio.h>

const char *pool_format(asset_pool *pool, const char *format, ...) YURE_CONFIG_PRINTF(2, 3);

const char *pool_format_list(asset_pool *pool, const char *format, va_list arguments)
    YURE_CONFIG_PRINTF(2, 0);

/// The ending of a noun that follows this count: "" or "s".
const char *plural(size_t count);

/// Text that is built by writing to a stream. Do not move it between the two calls.
typedef struct text_builder {
    FILE *stream;
    char *text;
    size_t length;
} text_builder;

void text_begin(text_builder *builder);

const char *text_end(text_builder *builder, asset_pool *pool);

#endif
