// jsmn finds the tokens, with no memory or state of its own. It minds neither commas, spelling nor
// escapes, so those are checked here, where the slips of hand editing can be explained.
#include "encoding.h"
#include "json.h"
#include "problem.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

#define JSMN_STATIC
#define JSMN_PARENT_LINKS
#include <jsmn.h>

#define DIGITS "0123456789"

typedef struct json_reader {
    char *text;
    size_t length;
    char *next; ///< All before it has been read.
    jsmn_parser parser;
    yure_buffer tokens;
    yure_buffer string; ///< The last one read.
    yure_json_builder tree;
    uint32_t value_count;
    const char *file;
    yure_error *error;
    yure_result result;
} json_reader;

#define REFUSE(reader, code, ...)                                                      \
    ((reader)->result =                                                                \
         yure_problem((reader)->error, YURE_ERROR_##code,                              \
                      (yure_place){(reader)->file, (reader)->tree.line}, __VA_ARGS__), \
     false)

static const char *slip_at(const char *text)
{
    static const struct {
        const char *starts[5], *mend;
    } slips[] = {
        {{"/", "#"}, "JSON has no comments; remove this one"},
        {{"'", "\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E"},
         "JSON takes only straight double quotes; replace these with \""},
        {{"\xC2\xA0", "\xE3\x80\x80"},
         "a no-break or full-width space is here; replace it with a plain one"},
        {{"NaN", "-NaN", "Infinity", "-Infinity"},
         "JSON has neither NaN nor Infinity; write a finite number"},
        {{".", "-.", "+"},
         "a JSON number starts with a digit or a minus; write 0.5, not .5 or +0.5"},
        {{"True", "False", "TRUE", "FALSE"},
         "JSON spells true and false in lower case; write them so"},
    };
    for (size_t i = 0; i < sizeof slips / sizeof slips[0]; ++i)
        for (const char *const *start = slips[i].starts; *start; ++start)
            if (strncmp(text, *start, strlen(*start)) == 0)
                return slips[i].mend;
    return NULL;
}

/// Refuses what comes next, in place of what is `expected`.
static bool refuse_next(json_reader *reader, const char *expected)
{
    const char *at = reader->next;
    const char *slip = slip_at(at);
    if (!slip) // It may touch the end of a number, true or false.
        slip = slip_at(at + strspn(at, DIGITS "+-.Eaeflrstu"));
    if (slip)
        return REFUSE(reader, FORMAT, "%s", slip);
    if (!*at)
        return REFUSE(reader, FORMAT,
                      "not valid JSON; a bracket is never closed, or the file is cut short");
    unsigned column = 1;
    for (; at > reader->text && at[-1] != '\n'; --at)
        column += ((unsigned char)at[-1] & 0xC0U) != 0x80U;
    reader->next[strcspn(reader->next, "\n")] = '\0';
    return REFUSE(reader, FORMAT, "not valid JSON at column %u: expected %s, but found %s", column,
                  expected, yure_show(reader->next).text);
}

static char skip_spaces(json_reader *reader)
{
    for (; *reader->next == ' ' || *reader->next == '\t' || *reader->next == '\n'; ++reader->next)
        reader->tree.line += *reader->next == '\n';
    return *reader->next;
}

static bool take(json_reader *reader, char mark)
{
    const bool is_next = skip_spaces(reader) == mark;
    reader->next += is_next;
    return is_next;
}

/// The token that starts at `next`, or else an undefined one. jsmn gets room for one at a time:
/// its time grows with the square of the depth, which must be refused before it goes on.
static jsmntok_t take_token(json_reader *reader)
{
    jsmntok_t token = {.type = JSMN_UNDEFINED};
    const unsigned index = reader->parser.toknext;
    skip_spaces(reader);
    yure_buffer_add(&reader->tokens, &token, sizeof token);
    if (reader->tokens.failed)
        return token;
    jsmntok_t *tokens = (jsmntok_t *)(void *)reader->tokens.text.bytes;
    jsmn_parse(&reader->parser, reader->text, reader->length, tokens, index + 1);
    const jsmntok_t found = tokens[index];
    const bool starts_here =
        reader->text + found.start - (found.type == JSMN_STRING) == reader->next;
    return starts_here ? found : token;
}

/// Reads a run of \uXXXX, which is UTF-16, and whose digits jsmn has checked.
static bool read_unicode_escapes(json_reader *reader)
{
    uint32_t pending = 0;
    bool valid = true;
    for (; valid && strncmp(reader->next, "\\u", 2) == 0; reader->next += 6) {
        char digits[5] = {0};
        const uint32_t unit =
            (uint32_t)strtoul((const char *)memcpy(digits, reader->next + 2, 4), NULL, 16);
        if (unit == 0)
            return REFUSE(reader, FORMAT, "text cannot hold the character \\u0000; remove it");
        valid = yure_add_utf16_unit(&reader->string, unit, &pending);
    }
    return (valid && !pending) ||
           REFUSE(reader, FORMAT, "a \\u escape is half of a character; type the character itself");
}

static bool read_string(json_reader *reader, jsmntok_t token)
{
    static const char escapes[] = "b\bf\fn\nr\rt\t\"\"\\\\//";
    const char *end = reader->text + token.end;
    if (token.type != JSMN_STRING && memchr(reader->next, '\\', strcspn(reader->next, "\n")))
        return REFUSE(reader, FORMAT, "a \\ in a string starts an escape; write \\\\ for itself");
    if (token.type != JSMN_STRING || memchr(reader->next, '\n', (size_t)(end - reader->next)))
        return REFUSE(reader, FORMAT, "a string is not closed; add the missing \" on this line");
    reader->string.text.byte_count = 0;
    for (++reader->next; reader->next < end;) {
        const char *at = reader->next;
        if ((unsigned char)*at < ' ')
            return REFUSE(reader, FORMAT, "a string holds a tab or a control character; remove it");
        if (at[0] == '\\' && at[1] == 'u') {
            if (!read_unicode_escapes(reader))
                return false;
        } else {
            yure_buffer_add(&reader->string, *at == '\\' ? strchr(escapes, at[1]) + 1 : at, 1);
            reader->next += *at == '\\' ? 2 : 1;
        }
    }
    ++reader->next;
    yure_buffer_add(&reader->string, "", 1);
    return !reader->string.failed;
}

static bool is_number(const char *word, size_t length, double *number)
{
    const char *digits = word + (*word == '-');
    const size_t whole = strspn(digits, DIGITS);
    return (whole == 1 || (whole > 1 && *digits != '0')) &&
           (digits[whole] != '.' || strspn(digits + whole + 1, DIGITS) > 0) &&
           yure_number_scan(word, number) == length;
}

static bool read_word(json_reader *reader, const char *key, jsmntok_t token)
{
    char *word = reader->next, *end = reader->text + token.end;
    double number = 0;
    // After a key, a comma between digits can only be a decimal comma. In a list it separates.
    if (key && *end == ',' && strspn(end + 1, DIGITS) > 0) {
        char *comma = end;
        reader->next = comma + 1;
        token = take_token(reader);
        end = token.type == JSMN_PRIMITIVE ? reader->text + token.end : comma + 1;
        reader->next = word;
        if (yure_number_parse(word, (size_t)(end - word), &number) == YURE_NUMBER_AMBIGUOUS)
            return REFUSE(reader, FORMAT,
                          "the comma in %.*s could mark decimals or thousands; write a decimal "
                          "point, or no comma",
                          (int)(end - word), word);
        *comma = '.';
    }
    const size_t length = (size_t)(end - word);
    if (is_number(word, length, &number))
        yure_json_add(&reader->tree, key, YURE_JSON_NUMBER, number, NULL);
    else if (length == 4 && strncmp(word, "null", 4) == 0)
        yure_json_add(&reader->tree, key, YURE_JSON_NULL, 0, NULL);
    else if (length == 4U + (*word == 'f') &&
             strncmp(word, *word == 'f' ? "false" : "true", length) == 0)
        yure_json_add(&reader->tree, key, YURE_JSON_BOOL, *word == 't', NULL);
    else if (strspn(word + (*word == '-'), DIGITS) > 0 && yure_number_scan(word, &number) == 0)
        return REFUSE(reader, FORMAT, "this number is too large; keep it within 1e8");
    else
        return refuse_next(reader, "a value");
    reader->next = end;
    return true;
}

/// NULL on failure.
static const char *read_key(json_reader *reader)
{
    const yure_json *object = reader->tree.open;
    if (skip_spaces(reader) != '"' ? !refuse_next(reader, "a key in quotes")
                                   : !read_string(reader, take_token(reader)))
        return NULL;
    const yure_text *name = &reader->string.text;
    const yure_json *twin = yure_json_member(object, name->bytes);
    if (twin)
        (void)REFUSE(reader, FORMAT,
                     "duplicate key \"%s\", first given on line %u; keep one of the two",
                     yure_show(name->bytes).text, (unsigned)twin->line);
    else if (object->count == YURE_JSON_MAX_MEMBERS)
        (void)REFUSE(reader, LIMIT,
                     "more than the limit of %d keys in one object; is this a rig file?",
                     YURE_JSON_MAX_MEMBERS);
    else if (take(reader, ':') || refuse_next(reader, "a colon"))
        return yure_arena_string(reader->tree.arena, name->bytes, name->byte_count);
    return NULL;
}

static bool read_value(json_reader *reader, const char *key, int depth);

// NOLINTNEXTLINE(misc-no-recursion): at most YURE_JSON_MAX_DEPTH deep.
static bool read_items(json_reader *reader, bool is_object, int depth)
{
    const char closing = is_object ? '}' : ']';
    for (bool more = !take(reader, closing); more;) {
        const char *key = is_object ? read_key(reader) : NULL;
        if ((is_object && !key) || !read_value(reader, key, depth))
            return false;
        const uint32_t line = reader->tree.line;
        more = take(reader, ',');
        if (more != take(reader, closing))
            continue;
        if (!more && *reader->next != '"' && *reader->next != '{')
            return refuse_next(reader, is_object ? "a comma or }" : "a comma or ]");
        reader->tree.line = line;
        return REFUSE(reader, FORMAT, "%s",
                      more ? "JSON allows no trailing comma after the last item; remove it"
                           : "a comma is missing between two items; add it after the value");
    }
    yure_json_close(&reader->tree);
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool read_value(json_reader *reader, const char *key, int depth)
{
    const jsmntok_t token = take_token(reader);
    if (++reader->value_count > YURE_JSON_MAX_VALUES)
        return REFUSE(reader, LIMIT, "more than the limit of %d values; is this a rig file?",
                      YURE_JSON_MAX_VALUES);
    if (*reader->next == '"') {
        if (!read_string(reader, token))
            return false;
        yure_json_add(&reader->tree, key, YURE_JSON_STRING, 0, reader->string.text.bytes);
        return true;
    }
    if (token.type == JSMN_PRIMITIVE)
        return read_word(reader, key, token);
    if (token.type == JSMN_UNDEFINED)
        return refuse_next(reader, "a value");
    if (depth == YURE_JSON_MAX_DEPTH)
        return REFUSE(reader, LIMIT,
                      "brackets nest deeper than the limit of %d; is this a rig file?",
                      YURE_JSON_MAX_DEPTH);
    const bool is_object = token.type == JSMN_OBJECT;
    yure_json_add(&reader->tree, key, is_object ? YURE_JSON_OBJECT : YURE_JSON_ARRAY, 0, NULL);
    ++reader->next;
    return !reader->tree.arena->failed && read_items(reader, is_object, depth + 1);
}

static bool read_document(json_reader *reader)
{
    const char first = skip_spaces(reader);
    if (!first)
        return REFUSE(reader, FORMAT,
                      "the file is empty; a rig file starts as "
                      "{\"chains\": [{\"roots\": [\"BONE\"]}]}");
    if (!strchr("{/#", first))
        return REFUSE(reader, FORMAT, "this is not a rig file, which is JSON and starts with {");
    return read_value(reader, NULL, 0) &&
           (!skip_spaces(reader) || refuse_next(reader, "the end of the file"));
}

yure_result yure_json_parse(const yure_source *source, yure_text *text, yure_arena *arena,
                            const yure_json **root, yure_error *error)
{
    json_reader reader = {.text = text->bytes,
                          .length = text->byte_count,
                          .next = text->bytes,
                          .tokens = {.text = {.allocator = source->allocator}},
                          .string = {.text = {.allocator = source->allocator}},
                          .tree = {.arena = arena, .line = 1},
                          .file = source->name,
                          .error = error};
    jsmn_init(&reader.parser);
    read_document(&reader);
    *root = reader.tree.root;
    if (arena->failed || reader.tokens.failed || reader.string.failed)
        reader.result = yure_out_of_memory(error);
    yure_text_release(&reader.tokens.text);
    yure_text_release(&reader.string.text);
    return reader.result;
}

yure_result yure_json_read(const yure_source *source, yure_arena *arena, const yure_json **root,
                           yure_error *error)
{
    yure_text text = {0};
    yure_result result = yure_text_decode(source, &text, error);
    if (result == YURE_OK)
        result = yure_json_parse(source, &text, arena, root, error);
    yure_text_release(&text);
    return result;
}
