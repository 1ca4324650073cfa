#include "problem.h"

#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <yure/sizes.h>

/// Longer file names lose their start, so that the cause and the mend always fit.
enum { LONGEST_FILE_NAME = 160 };

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

static size_t write_place(char *message, size_t capacity, yure_place place)
{
    if (!place.file)
        return place.line ? (size_t)snprintf(message, capacity, "line %zu: ", place.line) : 0;

    const char *name = place.file;
    size_t length = strlen(name);
    const char *cut = length > LONGEST_FILE_NAME ? "..." : "";
    if (*cut)
        name += length - LONGEST_FILE_NAME;
    while (continues_character(*name))
        ++name;
    if (place.line)
        return (size_t)snprintf(message, capacity, "%s%s:%zu: ", cut, name, place.line);
    return (size_t)snprintf(message, capacity, "%s%s: ", cut, name);
}

/// The runtime's messages quote names as they are, and a file must not command the terminal.
static void blank_control_characters(char *message)
{
    for (unsigned char *next = (unsigned char *)message; *next; ++next) {
        if (next[0] == 0xC2 && next[1] >= 0x80 && next[1] < 0xA0)
            next[0] = next[1] = '?';
        else if (*next < 0x20 || *next == 0x7F)
            *next = '?';
    }
}

yure_result yure_problem(yure_error *error, yure_result code, yure_place place, const char *format,
                         ...)
{
    if (!error)
        return code;
    error->code = (int32_t)code;
    size_t used = write_place(error->message, sizeof error->message, place);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    blank_control_characters(error->message);
    return code;
}

yure_result yure_out_of_memory(yure_error *error)
{
    return yure_problem(error, YURE_ERROR_OUT_OF_MEMORY, (yure_place){0}, "out of memory");
}

void yure_init_sized(void *item, size_t size, const void *defaults)
{
    if (!item || size < sizeof(uint32_t))
        return;
    memset(item, 0, size);
    *(uint32_t *)item = (uint32_t)size;
    yure_lay_over(item, defaults);
}

yure_source yure_source_of(const char *name, const void *bytes, size_t byte_count)
{
    return (yure_source){
        .size = sizeof(yure_source), .name = name, .bytes = bytes, .byte_count = byte_count};
}

void yure_source_init(yure_source *source, size_t size)
{
    static const yure_source defaults = {.size = sizeof(yure_source)};
    yure_init_sized(source, size, &defaults);
}

yure_result yure_source_take(const yure_source *source, yure_source *own, yure_error *error)
{
    if (!source || source->size < YURE_LEAST_SOURCE)
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0},
                            "source: pass one that yure_source_init has filled in");
    yure_place place = {.file = source->name};
    if (!source->bytes && source->byte_count > 0)
        return yure_problem(error, YURE_ERROR_ARGUMENT, place,
                            "source.bytes is NULL: point it at the file's contents");
    if (source->byte_count > YURE_MAX_CONFIG_BYTES)
        return yure_problem(error, YURE_ERROR_LIMIT, place,
                            "the file is larger than the limit of %d MiB; is it the right one?",
                            YURE_MAX_CONFIG_BYTES >> 20);
    yure_source_init(own, sizeof *own);
    yure_lay_over(own, source);
    return YURE_OK;
}

size_t yure_line_at(const char *text, size_t offset)
{
    size_t line = 1;
    for (size_t i = 0; i < offset; ++i)
        line += text[i] == '\n';
    return line;
}

yure_shown yure_show(const char *text)
{
    yure_shown shown = {{0}};
    const size_t room = sizeof shown.text - 16;
    size_t used = 0;
    const unsigned char *next = (const unsigned char *)(text ? text : "");
    for (; *next && used < room + (continues_character((char)*next) ? 4 : 0); ++next) {
        bool high_control = next[0] == 0xC2 && next[1] >= 0x80 && next[1] < 0xA0;
        next += high_control;
        if (high_control || *next < 0x20 || *next == 0x7F)
            used += (size_t)snprintf(shown.text + used, 5, "\\x%02x", *next);
        else
            shown.text[used++] = (char)*next;
    }
    if (*next)
        memcpy(shown.text + used, "...", 4);
    return shown;
}
