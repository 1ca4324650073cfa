// One pass over the text, before the parser's, does what JSON libraries do not: it notes the line
// of each value, enforces limits before memory is spent, and explains the slips of hand editing.
#include "json_parser.h"
#include "problem.h"
#include "text.h"

#include <string.h>

#define DIGITS "0123456789"

typedef struct open_container {
    bool is_object;
    uint32_t key_count;
    const char *keys[YURE_JSON_MAX_MEMBERS]; ///< Their opening quotes.
} open_container;

typedef struct survey {
    char *text;
    yure_place place;
    yure_error *error;
    yure_buffer lines; ///< A uint32_t for each value.
    char previous;     ///< The first byte of the last token.
    size_t previous_line;
    size_t depth;
    open_container open[YURE_JSON_MAX_DEPTH];
} survey;

static yure_result refuse(survey *state, const char *message)
{
    return yure_problem(state->error, YURE_ERROR_FORMAT, state->place, "%s", message);
}

static bool follows_value(const survey *state)
{
    return state->depth > 0 && !strchr("{[,:", state->previous);
}

static yure_result note_value(survey *state)
{
    if (state->lines.text.byte_count / sizeof(uint32_t) == YURE_JSON_MAX_VALUES)
        return yure_problem(state->error, YURE_ERROR_LIMIT, state->place,
                            "more than the limit of %d values; is this a rig file?",
                            YURE_JSON_MAX_VALUES);
    uint32_t line = (uint32_t)state->place.line;
    yure_buffer_add(&state->lines, &line, sizeof line);
    return YURE_OK;
}

static yure_result note_key(survey *state, char *key, size_t length)
{
    open_container *object = &state->open[state->depth - 1];
    for (uint32_t i = 0; i < object->key_count; ++i) {
        if (strncmp(object->keys[i], key, length) != 0)
            continue;
        size_t first_line = yure_line_at(state->text, (size_t)(object->keys[i] - state->text));
        key[length - 1] = '\0';
        return yure_problem(state->error, YURE_ERROR_FORMAT, state->place,
                            "duplicate key \"%s\", first given on line %zu; keep one of the two",
                            yure_show(key + 1).text, first_line);
    }
    if (object->key_count == YURE_JSON_MAX_MEMBERS)
        return yure_problem(state->error, YURE_ERROR_LIMIT, state->place,
                            "more than the limit of %d keys in one object; is this a rig file?",
                            YURE_JSON_MAX_MEMBERS);
    object->keys[object->key_count++] = key;
    return YURE_OK;
}

static yure_result survey_string(survey *state, char **next)
{
    char *start = *next;
    char *end = start + 1;
    for (; *end && *end != '"' && *end != '\n'; end += end[0] == '\\' && end[1] ? 2 : 1)
        if (strncmp(end, "\\u0000", 6) == 0)
            return refuse(state, "text cannot hold the character \\u0000; remove it");
    if (*end != '"')
        return refuse(state, "a string is not closed; add the missing \" on this line");
    *next = ++end;
    bool is_key = state->depth > 0 && state->open[state->depth - 1].is_object &&
                  (state->previous == '{' || state->previous == ',');
    if (!is_key && follows_value(state) && end[strspn(end, " \t")] == ':') {
        state->place.line = state->previous_line;
        return refuse(state, "a comma is missing between two keys; add it after the value");
    }
    return is_key ? note_key(state, start, (size_t)(end - start)) : note_value(state);
}

/// After a key, a comma between digits can only be a decimal comma. In a list it separates.
static yure_result mend_decimal_comma(survey *state, char *number)
{
    char *digits = number + (*number == '-');
    char *comma = digits + strspn(digits, DIGITS);
    size_t decimals = comma > digits && *comma == ',' ? strspn(comma + 1, DIGITS) : 0;
    if (state->previous != ':' || decimals == 0)
        return YURE_OK;
    int length = (int)((size_t)(comma - number) + 1 + decimals);
    double value = 0;
    if (yure_number_parse(number, (size_t)length, &value) == YURE_NUMBER_AMBIGUOUS)
        return yure_problem(state->error, YURE_ERROR_FORMAT, state->place,
                            "the comma in %.*s could mark decimals or thousands; write a decimal "
                            "point, or no comma",
                            length, number);
    *comma = '.';
    return YURE_OK;
}

static yure_result survey_word(survey *state, char **next)
{
    char *word = *next;
    if (*word == '/' || *word == '#')
        return refuse(state, "JSON has no comments; remove this one");
    if (*word == '\'' || strncmp(word, "\xE2\x80\x9C", 3) == 0 ||
        strncmp(word, "\xE2\x80\x9D", 3) == 0 || strncmp(word, "\xE2\x80\x9E", 3) == 0)
        return refuse(state, "JSON takes only straight double quotes; replace these with \"");
    if (strncmp(word, "\xC2\xA0", 2) == 0 || strncmp(word, "\xE3\x80\x80", 3) == 0)
        return refuse(state, "a no-break or full-width space is here; replace it with a plain one");
    const char *unsigned_word = word + (*word == '-');
    if (strncmp(unsigned_word, "NaN", 3) == 0 || strncmp(unsigned_word, "Infinity", 8) == 0)
        return refuse(state, "JSON has neither NaN nor Infinity; write a finite number");
    if (*unsigned_word == '.' || *word == '+')
        return refuse(state,
                      "a JSON number starts with a digit or a minus; write 0.5, not .5 or +0.5");
    if (strncmp(word, "True", 4) == 0 || strncmp(word, "False", 5) == 0 ||
        strncmp(word, "TRUE", 4) == 0 || strncmp(word, "FALSE", 5) == 0)
        return refuse(state, "JSON spells true and false in lower case; write them so");
    yure_result result = mend_decimal_comma(state, word);
    *next += strcspn(word, " \t\n{}[],:\"/");
    return result == YURE_OK ? note_value(state) : result;
}

static yure_result survey_token(survey *state, char **next)
{
    char first = **next;
    if (first == '"')
        return survey_string(state, next);
    if (!strchr("{}[],:", first))
        return survey_word(state, next);
    ++*next;
    if (first == '{' || first == '[') {
        if (state->depth == YURE_JSON_MAX_DEPTH)
            return yure_problem(state->error, YURE_ERROR_LIMIT, state->place,
                                "brackets nest deeper than the limit of %d; is this a rig file?",
                                YURE_JSON_MAX_DEPTH);
        state->open[state->depth].is_object = first == '{';
        state->open[state->depth++].key_count = 0;
        return note_value(state);
    }
    if (first == '}' || first == ']') {
        state->depth -= state->depth > 0;
        if (state->previous == ',') {
            state->place.line = state->previous_line;
            return refuse(state, "JSON allows no trailing comma after the last item; remove it");
        }
    }
    return YURE_OK;
}

static yure_result survey_text(survey *state)
{
    char *next = state->text + strspn(state->text, " \t\n");
    if (*next == '\0' || !strchr("{/#", *next))
        return refuse(state, *next ? "this is not a rig file, which is JSON and starts with {"
                                   : "the file is empty; a rig file starts as {\"version\": 1, "
                                     "\"chains\": [{\"roots\": [\"BONE\"]}]}");
    for (next = state->text; *next;) {
        char first = *next;
        if (first == ' ' || first == '\t' || first == '\n') {
            state->place.line += *next++ == '\n';
            continue;
        }
        yure_result result = survey_token(state, &next);
        if (result != YURE_OK)
            return result;
        state->previous = first;
        state->previous_line = state->place.line;
    }
    return state->lines.failed ? yure_out_of_memory(state->error) : YURE_OK;
}

static yure_result parse_surveyed(survey *state, yure_arena *arena, const yure_json **root)
{
    yure_json_builder builder = {
        .arena = arena,
        .lines = (const void *)state->lines.text.bytes,
        .line_count = (uint32_t)(state->lines.text.byte_count / sizeof(uint32_t)),
    };
    yure_json_fault fault = {0};
    yure_result result = yure_json_parse(state->text, strlen(state->text), &builder, &fault);
    if (result == YURE_ERROR_OUT_OF_MEMORY || arena->failed)
        return yure_out_of_memory(state->error);
    *root = builder.root;
    if (result == YURE_OK)
        return YURE_OK;

    yure_place place = {state->place.file, fault.line};
    const char *mend = state->depth > 0 ? "a bracket is never closed, or the file is cut short"
                                        : "check the commas, quotes and brackets there";
    if (fault.column == 0)
        return yure_problem(state->error, result, place, "not valid JSON (%s); %s",
                            yure_show(fault.cause).text, mend);
    return yure_problem(state->error, result, place, "not valid JSON at column %u (%s); %s",
                        (unsigned)fault.column, yure_show(fault.cause).text, mend);
}

yure_result yure_json_read(const yure_source *source, yure_arena *arena, const yure_json **root,
                           yure_error *error)
{
    yure_text text = {0};
    yure_result result = yure_text_decode(source, &text, error);
    if (result != YURE_OK)
        return result;
    survey state = {.text = text.bytes,
                    .place = {source->name, 1},
                    .error = error,
                    .lines.text.allocator = source->allocator};
    result = survey_text(&state);
    if (result == YURE_OK)
        result = parse_surveyed(&state, arena, root);
    yure_text_release(&state.lines.text);
    yure_text_release(&text);
    return result;
}
