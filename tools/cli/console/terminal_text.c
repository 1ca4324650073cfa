#include "terminal_text.h"

#include "text_builder.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/// The tool runs in the C locale, so that numbers read and print alike everywhere. Only measuring
/// text needs UTF-8.
static locale_t utf8_locale(void)
{
    static locale_t locale;
    if (!locale)
        locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return locale ? locale : LC_GLOBAL_LOCALE;
}

static bool reorders_text(wchar_t character)
{
    return (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

typedef struct text_extent {
    int columns;
    bool escaped;
} text_extent;

/// With no stream, it only measures.
static text_extent write_escaped(FILE *stream, const char *text)
{
    locale_t before = uselocale(utf8_locale());
    text_extent extent = {0};
    for (const char *end = text + strlen(text); text < end;) {
        mbstate_t state = {0};
        wchar_t character = 0;
        size_t length = mbrtowc(&character, text, (size_t)(end - text), &state);
        bool valid = length <= (size_t)(end - text) && !reorders_text(character);
        int width = valid ? wcwidth(character) : -1;
        if (stream && width < 0)
            fprintf(stream, "\\x%02x", (unsigned char)*text);
        else if (stream)
            fwrite(text, 1, length, stream);
        extent.columns += width < 0 ? 4 : width;
        extent.escaped |= width < 0;
        text += width < 0 ? 1 : length;
    }
    uselocale(before);
    return extent;
}

void print_text(FILE *stream, const char *text, int width)
{
    int columns = write_escaped(stream, text).columns;
    if (columns < width)
        fprintf(stream, "%*s", width - columns, "");
}

int text_width(const char *text)
{
    return write_escaped(NULL, text).columns;
}

bool text_is_printable(const char *text)
{
    return !write_escaped(NULL, text).escaped;
}

const char *pool_escape(asset_pool *pool, const char *raw)
{
    text_builder text;
    text_begin(&text);
    print_text(text.stream, raw, 0);
    return text_end(&text, pool);
}

void print_wrapped(FILE *stream, const char *text, int column, int indent)
{
    bool line_is_empty = true;
    while (*text) {
        if (*text == '\n') {
            fputc('\n', stream);
            column = 0;
            line_is_empty = true;
        }
        size_t length = strcspn(text, " \n");
        if (length == 0) {
            ++text;
            continue;
        }
        char *word = memcpy(asset_alloc(length + 1, 1), text, length);
        int width = text_width(word);
        if (!line_is_empty && column + 1 + width > TERMINAL_COLUMNS) {
            fputc('\n', stream);
            column = 0;
        }
        int gap = line_is_empty ? 0 : 1;
        if (column < indent || column == 0)
            gap = indent - column;
        fprintf(stream, "%*s", gap, "");
        print_text(stream, word, 0);
        column += gap + width;
        line_is_empty = false;
        text += length;
        free(word);
    }
    fputc('\n', stream);
}
