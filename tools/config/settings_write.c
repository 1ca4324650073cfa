// The existing file is never decoded and encoded again. Its bytes are copied, and only our values
// are spliced in, so that even text in an encoding that we do not know survives.
#include "arena.h"
#include "encoding.h"
#include "problem.h"
#include "settings_format.h"

#include <string.h>

typedef struct settings_writer {
    const yure_settings *settings;
    const unsigned char *bytes; ///< The existing file, after its byte-order mark.
    yure_encoding encoding;
    char *view;    ///< A char for each code unit: ASCII as it is, and '?' for the rest.
    size_t length; ///< Positions count code units.
    size_t copied;
    const char *line_end;
    bool written[INI_MAX_KEYS];
    yure_buffer out;
} settings_writer;

static void copy_until(settings_writer *writer, size_t position)
{
    size_t unit = writer->encoding.unit;
    yure_buffer_add(&writer->out, writer->bytes + writer->copied * unit,
                    (position - writer->copied) * unit);
    writer->copied = position;
}

static void add(settings_writer *writer, const char *ascii)
{
    for (; *ascii; ++ascii) {
        char unit[2] = {0};
        unit[writer->encoding.big_endian] = *ascii;
        yure_buffer_add(&writer->out, unit, writer->encoding.unit);
    }
}

static void add_value(settings_writer *writer, int32_t key)
{
    const yure_field *field = yure_ini_field(key);
    const void *member = (const char *)writer->settings + field->offset;
    const bool is_switch = field->type == YURE_FIELD_SWITCH;
    add(writer,
        yure_ini_value_name(key, is_switch ? *(const bool *)member : *(const int32_t *)member)
            .text);
}

/// Each goes on a new line after the present one.
static void add_missing_keys(settings_writer *writer)
{
    for (int32_t key = 0; yure_ini_field(key); ++key) {
        if (writer->written[key])
            continue;
        add(writer, writer->line_end);
        add(writer, yure_ini_key_name(key).text);
        add(writer, "=");
        add_value(writer, key);
    }
}

static void replace_value(settings_writer *writer, const char *line)
{
    size_t name_length = strcspn(line, "=:\r\n");
    int32_t key = yure_ini_find_key(line, name_length);
    if (key == YURE_NONE || (line[name_length] != '=' && line[name_length] != ':'))
        return;
    const char *value = line + name_length + 1;
    value += strspn(value, " \t");
    size_t length = strcspn(value, ";#\r\n");
    while (length > 0 && (value[length - 1] == ' ' || value[length - 1] == '\t'))
        --length;
    copy_until(writer, (size_t)(value - writer->view));
    add_value(writer, key);
    writer->copied += length;
    writer->written[key] = true;
}

/// Returns the end of the last line of [Yure] that is neither blank nor a comment; 0 without one.
static size_t replace_values(settings_writer *writer)
{
    ini_section section = INI_SECTION_OTHER;
    size_t section_end = 0;
    for (const char *line = writer->view; *line; line += strspn(line, " \t\r\n")) {
        const char *end = line + strcspn(line, "\r\n");
        bool is_heading = yure_ini_heading(line, &section);
        if (section == INI_SECTION_YURE && *line != ';' && *line != '#') {
            section_end = (size_t)(end - writer->view);
            if (!is_heading)
                replace_value(writer, line);
        }
        line = end;
    }
    return section_end;
}

static void splice(settings_writer *writer)
{
    const char *first_end = writer->view + strcspn(writer->view, "\r\n");
    writer->line_end = *first_end == '\r' ? "\r\n" : "\n";
    size_t section_end = replace_values(writer);
    if (section_end > 0) {
        copy_until(writer, section_end);
        add_missing_keys(writer);
        copy_until(writer, writer->length);
        return;
    }
    copy_until(writer, writer->length);
    if (writer->length > 0 && writer->view[writer->length - 1] != '\n')
        add(writer, writer->line_end);
    if (writer->length > 0)
        add(writer, writer->line_end);
    add(writer, "[Yure]");
    add_missing_keys(writer);
    add(writer, writer->line_end);
}

/// Like the reader, it overlooks the marks that joined files leave at the start of a line, and
/// padding at the end.
static void fill_view(settings_writer *writer)
{
    enum { BYTE_ORDER_MARK = 0xFEFF, END_OF_FILE = 0x1A };
    char *view = writer->view;
    bool starts_line = true;
    for (size_t i = 0; i < writer->length;) {
        const unsigned char *at = writer->bytes + i * writer->encoding.unit;
        uint32_t unit = yure_encoding_unit(writer->encoding, at);
        bool is_narrow_mark = writer->encoding.unit == 1 && i + 3 <= writer->length &&
                              memcmp(at, "\xEF\xBB\xBF", 3) == 0;
        if (starts_line && (is_narrow_mark || unit == BYTE_ORDER_MARK)) {
            size_t mark_length = is_narrow_mark ? 3 : 1;
            memset(view + i, ' ', mark_length);
            i += mark_length;
        } else {
            view[i++] = (char)(unit < 0x80 ? unit : '?');
            starts_line = unit == '\n' || unit == '\r';
        }
    }
    while (writer->length > 0 &&
           (view[writer->length - 1] == '\0' || view[writer->length - 1] == END_OF_FILE))
        view[--writer->length] = '\0';
}

static yure_result check_settings(const yure_settings *settings, yure_error *error)
{
    yure_settings portable = *settings; // A file may name a back end that this processor lacks.
    if (yure_simd_name(portable.simd))
        portable.simd = YURE_SIMD_AUTO;
    return yure_settings_check(&portable, error);
}

yure_result yure_settings_write(const yure_settings *settings, const yure_source *existing,
                                yure_text *text, yure_error *error)
{
    const yure_source empty = {.size = sizeof empty};
    yure_source source;
    yure_settings own;
    if (!text)
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0}, "text is NULL: pass one");
    yure_result result = yure_ini_take_settings(settings, &own, error);
    if (result == YURE_OK)
        result = check_settings(&own, error);
    if (result == YURE_OK)
        result = yure_source_take(existing ? existing : &empty, &source, error);
    if (result != YURE_OK)
        return result;

    const unsigned char *bytes = (const unsigned char *)(source.bytes ? source.bytes : "");
    yure_encoding encoding = yure_encoding_of(&source);
    settings_writer writer = {.settings = &own,
                              .bytes = bytes + encoding.mark,
                              .encoding = encoding,
                              .length = (source.byte_count - encoding.mark) / encoding.unit,
                              .out = {.text = {.allocator = source.allocator}}};
    yure_arena arena = {.allocator = source.allocator};
    writer.view = (char *)yure_arena_array(&arena, writer.length + 1, 1);
    if (!writer.view)
        return yure_out_of_memory(error);
    fill_view(&writer);
    if (strlen(writer.view) < writer.length) {
        result = yure_problem(error, YURE_ERROR_FORMAT, (yure_place){.file = source.name},
                              "this is binary data, or neither UTF-8 nor UTF-16 with a byte-order "
                              "mark; save to another file");
    } else {
        yure_buffer_add(&writer.out, bytes, encoding.mark);
        splice(&writer);
        result = yure_buffer_finish(&writer.out, text, error);
    }
    yure_arena_release(&arena);
    return result;
}
