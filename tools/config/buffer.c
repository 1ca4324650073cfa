#include "buffer.h"

#include "arena.h"
#include "problem.h"

#include <string.h>

void yure_text_release(yure_text *text)
{
    if (!text)
        return;
    yure_config_release(&text->allocator, text->bytes, text->capacity);
    *text = (yure_text){0};
}

/// Makes room for this many more bytes.
static bool reserve(yure_buffer *buffer, size_t count)
{
    yure_text *text = &buffer->text;
    buffer->failed = buffer->failed || count > SIZE_MAX / 4 - text->byte_count;
    size_t needed = text->byte_count + count + 1;
    if (buffer->failed || (text->bytes && needed <= text->capacity))
        return !buffer->failed;

    size_t capacity = needed > text->capacity * 2 ? needed : text->capacity * 2;
    char *bytes = (char *)yure_config_allocate(&text->allocator, capacity);
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    if (text->bytes)
        memcpy(bytes, text->bytes, text->byte_count);
    bytes[text->byte_count] = '\0';
    yure_config_release(&text->allocator, text->bytes, text->capacity);
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

void yure_buffer_add(yure_buffer *buffer, const void *bytes, size_t count)
{
    if (!reserve(buffer, count) || count == 0)
        return;
    yure_text *text = &buffer->text;
    memcpy(text->bytes + text->byte_count, bytes, count);
    text->byte_count += count;
    text->bytes[text->byte_count] = '\0';
}

void yure_buffer_add_string(yure_buffer *buffer, const char *string)
{
    yure_buffer_add(buffer, string, strlen(string));
}

yure_result yure_buffer_finish(yure_buffer *buffer, yure_text *text, yure_error *error)
{
    if (!reserve(buffer, 0)) {
        yure_text_release(&buffer->text);
        return yure_out_of_memory(error);
    }
    *text = buffer->text;
    return YURE_OK;
}
