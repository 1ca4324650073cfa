#include "config/text.h"
#include "unreal_text.h"

#include <string.h>

typedef struct value_reader {
    unreal_parser *parser;
    const char *start, *next;
    char *out; ///< Where the next key or text is kept.
} value_reader;

static bool refuse(const value_reader *reader, const char *cause)
{
    return asset_fail(reader->parser->log, NULL,
                      "%s:%u: %s, %zu bytes into the value. Copy the node again, and paste it into "
                      "an editor that does not break long lines",
                      reader->parser->file, reader->parser->line, cause,
                      (size_t)(reader->next - reader->start));
}

static bool copy_quoted(value_reader *reader)
{
    for (++reader->next; *reader->next != '"'; ++reader->next) {
        bool escaped = *reader->next == '\\';
        reader->next += escaped;
        if (!*reader->next)
            return refuse(reader, "a string is not closed");
        *reader->out++ = *reader->next;
        if (escaped && *reader->next == 'n')
            reader->out[-1] = '\n';
    }
    ++reader->next;
    return true;
}

/// Reads up to the first of `ends` outside quotes, without the spaces around. NULL on failure.
static const char *read_word(value_reader *reader, const char *ends)
{
    reader->next += strspn(reader->next, " \t");
    char *word = reader->out, *end = word;
    while (!strchr(ends, *reader->next)) {
        char first = *reader->next;
        if (first != '"')
            *reader->out++ = *reader->next++;
        else if (!copy_quoted(reader))
            return NULL;
        if (first != ' ' && first != '\t')
            end = reader->out;
    }
    if (end == word)
        return "";
    *end = '\0';
    reader->out = end + 1;
    return word;
}

unreal_value *unreal_new_value(const unreal_parser *parser, const char *key, const char *text)
{
    unreal_value *value = pool_alloc(parser->pool, 1, sizeof *value);
    *value = (unreal_value){.key = key, .text = text, .line = parser->line};
    return value;
}

/// Reads a value up to its children, if it has any.
static unreal_value *read_head(value_reader *reader, unreal_value *parent)
{
    unreal_parser *parser = reader->parser;
    if (++parser->value_count > UNREAL_MAX_VALUES) {
        asset_set_error(parser->log, NULL,
                        "%s:%u: more than the limit of %d values. Import fewer nodes at once",
                        parser->file, parser->line, UNREAL_MAX_VALUES);
        return NULL;
    }
    unreal_value *value = unreal_new_value(parser, "", "");
    value->parent = parent;
    value->text = read_word(reader, "=(),");
    if (value->text && *reader->next == '=') {
        ++reader->next;
        value->key = value->text;
        value->text = read_word(reader, "(),");
    }
    value->has_brackets = *reader->next == '(';
    return value->text ? value : NULL;
}

static bool read_children(value_reader *reader, unreal_value *root)
{
    unreal_value *open = root, **slot = &root->first;
    size_t depth = 1;
    for (++reader->next; depth > 0;) {
        reader->next += strspn(reader->next, " \t,");
        if (!*reader->next)
            return refuse(reader, "the line ends before its brackets close");
        if (*reader->next == ')') {
            ++reader->next;
            --depth;
            slot = &open->next;
            open = open->parent;
            continue;
        }
        unreal_value *value = read_head(reader, open);
        if (!value)
            return false;
        *slot = value;
        slot = value->has_brackets ? &value->first : &value->next;
        if (value->has_brackets) {
            ++reader->next;
            open = value;
            if (++depth > UNREAL_MAX_DEPTH)
                return refuse(reader, "brackets nest deeper than the limit of 32");
        }
    }
    return true;
}

unreal_value *unreal_parse_value(unreal_parser *parser, const char *text)
{
    value_reader reader = {parser, text, text, pool_alloc(parser->pool, strlen(text) + 1, 1)};
    unreal_value *root = read_head(&reader, NULL);
    if (!root || (root->has_brackets && !read_children(&reader, root)))
        return NULL;
    if (reader.next[strspn(reader.next, " \t")] != '\0') {
        refuse(&reader, "text follows the last bracket");
        return NULL;
    }
    return root;
}

unreal_value *unreal_field(const unreal_value *parent, const char *key)
{
    unreal_value *found = NULL;
    for (unreal_value *field = parent ? parent->first : NULL; field; field = field->next) {
        if (!yure_same_ignoring_case(field->key, key))
            continue;
        field->seen = true;
        if (found)
            field->settled = true;
        else
            found = field;
    }
    return found;
}
