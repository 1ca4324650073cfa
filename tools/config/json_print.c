#include "json.h"
#include "text.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 100, ROW_WIDTH = 180, INDENT = 2 };

typedef struct printer {
    yure_buffer *buffer;
    size_t line_start;
    size_t width; ///< Of the line that is being tried.
} printer;

static size_t column(const printer *out)
{
    return out->buffer->text.byte_count - out->line_start;
}

static void start_line(printer *out, size_t depth)
{
    yure_buffer_add_string(out->buffer, "\n");
    out->line_start = out->buffer->text.byte_count;
    for (size_t i = 0; i < depth * INDENT; ++i)
        yure_buffer_add_string(out->buffer, " ");
}

static void print_string(yure_buffer *buffer, const char *string)
{
    yure_buffer_add_string(buffer, "\"");
    for (; *string; ++string) {
        char escaped[8] = {*string};
        if (*string == '"' || *string == '\\')
            (void)snprintf(escaped, sizeof escaped, "\\%c", *string);
        else if ((unsigned char)*string < ' ')
            (void)snprintf(escaped, sizeof escaped, "\\u%04x", (unsigned char)*string);
        yure_buffer_add_string(buffer, escaped);
    }
    yure_buffer_add_string(buffer, "\"");
}

static void print_scalar(yure_buffer *buffer, const yure_json *value)
{
    char text[YURE_NUMBER_CAPACITY] = "null";
    double number = value->number;
    if (value->type == YURE_JSON_STRING) {
        print_string(buffer, value->string);
        return;
    }
    if (value->type == YURE_JSON_BOOL)
        (void)snprintf(text, sizeof text, "%s", number != 0 ? "true" : "false");
    else if (number >= INT32_MIN && number <= INT32_MAX && number == (int32_t)number)
        (void)snprintf(text, sizeof text, "%ld", (long)number);
    else
        yure_number_format((float)number, text);
    yure_buffer_add_string(buffer, text);
}

static bool is_container(const yure_json *value)
{
    return value->type == YURE_JSON_ARRAY || value->type == YURE_JSON_OBJECT;
}

static void print_key(yure_buffer *buffer, const yure_json *value)
{
    if (value->key) {
        print_string(buffer, value->key);
        yure_buffer_add_string(buffer, ": ");
    }
}

/// Stops early once the line is too long, since the attempt will be taken back.
// NOLINTNEXTLINE(misc-no-recursion): only as deep as the format.
static void print_inline(printer *out, const yure_json *value)
{
    print_key(out->buffer, value);
    if (!is_container(value)) {
        print_scalar(out->buffer, value);
        return;
    }
    yure_buffer_add_string(out->buffer, value->type == YURE_JSON_OBJECT ? "{" : "[");
    for (const yure_json *child = value->first; child && column(out) < out->width;
         child = child->next) {
        print_inline(out, child);
        yure_buffer_add_string(out->buffer, child->next ? ", " : "");
    }
    yure_buffer_add_string(out->buffer, value->type == YURE_JSON_OBJECT ? "}" : "]");
}

/// An item with only a few short members, such as a collider, reads best as a row of a table.
static bool is_row(const yure_json *object)
{
    enum { MOST_MEMBERS = 7, MOST_NUMBERS = 4 };
    for (const yure_json *member = object->first; member; member = member->next)
        if (is_container(member) && (member->count > MOST_NUMBERS || !member->first ||
                                     member->first->type != YURE_JSON_NUMBER))
            return false;
    return object->type == YURE_JSON_OBJECT && !object->key && object->count <= MOST_MEMBERS;
}

static bool try_inline(printer *out, const char *before, const yure_json *value)
{
    size_t start = out->buffer->text.byte_count;
    out->width = is_row(value) ? ROW_WIDTH : LINE_WIDTH;
    yure_buffer_add_string(out->buffer, before);
    print_inline(out, value);
    if (column(out) < out->width || out->buffer->failed)
        return true;
    out->buffer->text.byte_count = start;
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): only as deep as the format.
static void print_value(printer *out, const yure_json *value, size_t depth)
{
    bool lists_objects =
        value->type == YURE_JSON_ARRAY && value->first && value->first->type == YURE_JSON_OBJECT;
    if (!is_container(value)) {
        print_inline(out, value);
        return;
    }
    if (depth > 0 && !lists_objects && try_inline(out, "", value))
        return;

    bool is_object = value->type == YURE_JSON_OBJECT;
    print_key(out->buffer, value);
    yure_buffer_add_string(out->buffer, is_object ? "{" : "[");
    for (const yure_json *child = value->first; child; child = child->next) {
        bool may_share_line = !is_object && !lists_objects && child != value->first;
        if (!may_share_line || !try_inline(out, " ", child)) {
            start_line(out, depth + 1);
            print_value(out, child, depth + 1);
        }
        yure_buffer_add_string(out->buffer, child->next ? "," : "");
    }
    start_line(out, depth);
    yure_buffer_add_string(out->buffer, is_object ? "}" : "]");
}

void yure_json_print(const yure_json *root, yure_buffer *buffer)
{
    printer out = {buffer, buffer->text.byte_count, LINE_WIDTH};
    print_value(&out, root, 0);
    yure_buffer_add_string(buffer, "\n");
}
