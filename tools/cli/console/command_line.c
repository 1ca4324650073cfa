#include "command_line.h"

#include "config/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct parser {
    command_line *line;
    const command *chosen;
    const command *const *commands;
    char **words;
    int word_count;
    int next;
} parser;

static const option *find_option(const command *owner, const char *name, size_t *offset)
{
    for (const option_group *group = owner->groups; group && group->title; ++group) {
        for (const option *row = group->options; row->name; ++row) {
            if (strcmp(row->name, name) == 0 || (row->alias && strcmp(row->alias, name) == 0)) {
                *offset = group->offset + row->offset;
                return row;
            }
        }
    }
    return NULL;
}

static bool refuse_option(const parser *p, const char *name)
{
    const char *own = p->chosen->name;
    size_t offset = 0;
    for (const command *const *other = p->commands; *other; ++other)
        if (find_option(*other, name, &offset))
            return FAIL("%s is an option of \"yure %s\", not of \"yure %s\". See yure %s --help",
                        name, (*other)->name, own, own);

    yure_nearest nearest = {.wanted = name};
    yure_nearest_offer(&nearest, "--help");
    for (const option_group *group = p->chosen->groups; group && group->title; ++group)
        for (const option *row = group->options; row->name; ++row)
            yure_nearest_offer(&nearest, row->name);
    return FAIL("unknown option \"%s\". Did you mean %s? See yure %s --help", yure_show(name).text,
                nearest.best, own);
}

static bool read_number(const option *row, const char *text, size_t length, double *value)
{
    bool has_percent_sign =
        length > 1 && text[length - 1] == '%' && strcmp(row->value, "PERCENT") == 0;
    yure_number_status status = yure_number_parse(text, length - has_percent_sign, value);
    if (status == YURE_NUMBER_AMBIGUOUS)
        return FAIL("%s: the comma in \"%s\" could be a decimal point or part thousands. Write "
                    "the number without it",
                    row->name, yure_show(text).text);
    if (status != YURE_NUMBER_OK)
        return FAIL("%s: \"%.*s\" is not a number. Write %s %s, with numbers from %g to %g",
                    row->name, (int)length, text, row->name, row->value, row->min, row->max);
    if (*value < row->min || *value > row->max)
        return FAIL("%s: %.10g is out of range. Give a value from %.10g to %.10g", row->name,
                    *value, row->min, row->max);
    if (row->type == OPTION_INTEGER && *value != floor(*value))
        return FAIL("%s: %.10g is not whole. Give a whole number from %.10g to %.10g", row->name,
                    *value, row->min, row->max);
    return true;
}

bool option_read_number(const option *row, const char *text, double *value)
{
    return read_number(row, text, strlen(text), value);
}

static bool read_numbers(asset_pool *pool, const option *row, const char *text, number_list *list)
{
    *list = (number_list){pool_alloc(pool, strlen(text) + 1, sizeof(double)), 0};
    for (;; ++text) {
        size_t length = strcspn(text, ",");
        if (!read_number(row, text, length, &list->items[list->count++]))
            return false;
        text += length;
        if (!*text)
            return true;
    }
}

static bool read_vector(asset_pool *pool, const option *row, const char *text,
                        vector_option *vector)
{
    number_list list;
    if (!read_numbers(pool, row, text, &list))
        return false;
    if (list.count != 3)
        return FAIL("%s: \"%s\" is not three numbers. Write them with decimal points, as in "
                    "%s 0,0,1.5",
                    row->name, yure_show(text).text, row->name);
    memcpy(vector->value, list.items, sizeof vector->value);
    vector->given = true;
    return true;
}

/// The next word, unless it is another option. `attached` is the value of --name=value, if any.
static const char *take_value(parser *p, const option *row, const char *attached)
{
    const char *value = attached;
    if (!value && p->next < p->word_count && strncmp(p->words[p->next], "--", 2) != 0)
        value = p->words[p->next++];
    if (value && *value)
        return value;
    print_error("%s lacks a value. Write %s %s", row->name, row->name, row->value);
    return NULL;
}

/// An option given twice keeps its last value, so that a script's defaults can be overridden.
static bool store_value(parser *p, const option *row, const char *value, void *member)
{
    asset_pool *pool = &p->line->pool;
    const char **texts = member;
    text_list *list = member;
    number_option *number = member;
    switch (row->type) {
    case OPTION_TEXT_LIST:
        if (!list->items)
            list->items = pool_alloc(pool, (size_t)p->word_count, sizeof *list->items);
        list->items[list->count++] = value;
        return true;
    case OPTION_TEXT_PAIR:
        texts[0] = value;
        texts[1] = take_value(p, row, NULL);
        return texts[1] != NULL;
    case OPTION_NUMBER:
    case OPTION_INTEGER:
        number->given = true;
        return option_read_number(row, value, &number->value);
    case OPTION_VECTOR:
        return read_vector(pool, row, value, member);
    case OPTION_NUMBER_LIST:
        return read_numbers(pool, row, value, member);
    default:
        texts[0] = value;
        return true;
    }
}

static bool parse_option(parser *p, const char *word)
{
    char *name = pool_text(&p->line->pool, word);
    char *attached = strchr(name, '=');
    if (attached)
        *attached++ = '\0';

    size_t offset = 0;
    const option *row = find_option(p->chosen, name, &offset);
    if (!row)
        return refuse_option(p, name);
    void *member = (char *)p->line->arguments + offset;
    if (row->type == OPTION_FLAG) {
        *(bool *)member = true;
        return !attached || FAIL("%s takes no value. Write it alone, or leave it out", row->name);
    }
    const char *value = take_value(p, row, attached);
    return value && store_value(p, row, value, member);
}

static bool parse_model(parser *p, const char *word)
{
    const char *own = p->chosen->name;
    if (!p->chosen->takes_model)
        return FAIL("\"yure %s\" takes no model, but was given \"%s\". See yure %s --help", own,
                    word, own);
    if (p->line->model_file)
        return FAIL("\"%s\" follows the model \"%s\", and is no option. Give one model, quote "
                    "names with spaces, and repeat an option for each value",
                    word, p->line->model_file);
    p->line->model_file = word;
    return true;
}

bool command_line_parse(command_line *line, const command *chosen, const command *const *commands,
                        int word_count, char **words)
{
    *line = (command_line){0};
    line->arguments = pool_alloc(&line->pool, 1, chosen->arguments_size);
    parser p = {line, chosen, commands, words, word_count, 0};
    bool options_ended = false;
    while (p.next < word_count) {
        const char *word = words[p.next++];
        bool is_option = !options_ended && word[0] == '-' && word[1];
        if (is_option && strcmp(word, "--") == 0)
            options_ended = true;
        else if (!(is_option ? parse_option(&p, word) : parse_model(&p, word)))
            return false;
    }
    return true;
}
