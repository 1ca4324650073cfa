/// Builds a yure_text. After a failed allocation it ignores all else, so callers check once.
#ifndef YURE_CONFIG_BUFFER_H
#define YURE_CONFIG_BUFFER_H

#include <yure/config.h>

/// Start from `{.text.allocator = allocator}`.
typedef struct yure_buffer {
    yure_text text;
    bool failed;
} yure_buffer;

void yure_buffer_add(yure_buffer *buffer, const void *bytes, size_t count);

void yure_buffer_add_string(yure_buffer *buffer, const char *string);

/// Hands the bytes to `text`, or frees them and reports that memory ran out.
yure_result yure_buffer_finish(yure_buffer *buffer, yure_text *text, yure_error *error);

#endif
