#include "shell.h"

#include "terminal_text.h"
#include "text_builder.h"

#include <stdlib.h>
#include <string.h>

static const char PLAIN[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@";

const char *shell_word(asset_pool *pool, const char *text)
{
    size_t length = strlen(text);
    if (length > 0 && strspn(text, PLAIN) == length)
        return text;

    // Only the $'...' form can spell a character that a terminal must not see.
    bool escapes = !text_is_printable(text);
    char *word = pool_alloc(pool, 4 * length + 4, 1);
    char *end = stpcpy(word, escapes ? "$'" : "'");
    for (; *text; ++text) {
        if (escapes && !strchr(PLAIN, *text))
            end += sprintf(end, "\\x%02x", (unsigned char)*text);
        else if (*text == '\'')
            end = stpcpy(end, "'\\''");
        else
            *end++ = *text;
    }
    *end = '\'';
    return word;
}

const char *shell_path(asset_pool *pool, const char *path)
{
    return path ? pool_format(pool, " %s%s", path[0] == '-' ? "./" : "", shell_word(pool, path))
                : "";
}

static void write_text(FILE *stream, asset_pool *pool, const option *row, const char *text)
{
    if (text)
        fprintf(stream, " %s%c%s", row->name, text[0] == '-' ? '=' : ' ', shell_word(pool, text));
}

static void write_numbers(FILE *stream, const option *row, const double *numbers, size_t count)
{
    if (count > 0)
        fprintf(stream, " %s", row->name);
    for (size_t i = 0; i < count; ++i)
        fprintf(stream, "%c%.15g", i ? ',' : ' ', numbers[i]);
}

static void write_option(FILE *stream, asset_pool *pool, const option *row, const void *member)
{
    const char *const *texts = member;
    const text_list *list = member;
    const number_option *number = member;
    const vector_option *vector = member;
    switch (row->type) {
    case OPTION_FLAG:
        if (*(const bool *)member)
            fprintf(stream, " %s", row->name);
        break;
    case OPTION_TEXT:
    case OPTION_TEXT_PAIR:
        write_text(stream, pool, row, texts[0]);
        if (row->type == OPTION_TEXT_PAIR && texts[0])
            fprintf(stream, " %s", shell_word(pool, texts[1]));
        break;
    case OPTION_TEXT_LIST:
        for (size_t i = 0; i < list->count; ++i)
            write_text(stream, pool, row, list->items[i]);
        break;
    case OPTION_NUMBER:
    case OPTION_INTEGER:
        write_numbers(stream, row, &number->value, number->given ? 1 : 0);
        break;
    case OPTION_VECTOR:
        write_numbers(stream, row, vector->value, vector->given ? 3 : 0);
        break;
    }
}

const char *shell_options(asset_pool *pool, const option *table, const void *values)
{
    text_builder words;
    text_begin(&words);
    for (const option *row = table; row->name; ++row)
        write_option(words.stream, pool, row, (const char *)values + row->offset);
    return text_end(&words, pool);
}
