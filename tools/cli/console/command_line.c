#include "command_line.h"

#include "config/text.h"
#include "text_builder.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct parser {
    command_line *line;
    const command *chosen;
    const command *const *commands;
    char **words;
    int word_count;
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

bool option_read_number(const option *row, const char *text, double *value)
{
    size_t length = strlen(text);
    bool has_percent_sign =
        length > 1 && text[length - 1] == '%' && strcmp(row->value, "PERCENT") == 0;
    yure_number_status status = yure_number_parse(text, length - has_percent_sign, value);
    if (status == YURE_NUMBER_AMBIGUOUS)
        return FAIL("%s: the comma in \"%s\" could be a decimal point or part thousands. Write "
                    "the number without it",
                    row->name, yure_show(text).text);
    if (status != YURE_NUMBER_OK)
        return FAIL("%s: \"%s\" is not a number. Write %s %s, with numbers from %g to %g",
                    row->name, text, row->name, row->value, row->min, row->max);
    if (*value < row->min || *value > row->max)
        return FAIL("%s: %.10g is out of range. Give a value from %.10g to %.10g", row->name,
                    *value, row->min, row->max);
    if (row->type == OPTION_INTEGER && *value != floor(*value))
        return FAIL("%s: %.10g is not whole. Give a whole number from %.10g to %.10g", row->name,
                    *value, row->min, row->max);
    return true;
}

static bool read_vector(asset_pool *pool, const option *row, const char *text,
                        vector_option *vector)
{
    char *rest = pool_text(pool, text);
    int count = 0;
    for (; rest && count < 3; ++count)
        if (!option_read_number(row, strsep(&rest, ","), &vector->value[count]))
            return false;
    vector->given = true;
    return (count == 3 && !rest) ||
           FAIL("%s: \"%s\" is not three numbers. Write them with decimal points, as in %s 0,0,1.5",
                row->name, yure_show(text).text, row->name);
}

static bool check_value(const option *row, const char *value)
{
    return (value && *value && strncmp(value, "--", 2) != 0) ||
           FAIL("%s lacks a value. Write %s %s", row->name, row->name, row->value);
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
        texts[1] = p->words[optind++];
        return check_value(row, texts[1]);
    case OPTION_NUMBER:
    case OPTION_INTEGER:
        number->given = true;
        return option_read_number(row, value, &number->value);
    case OPTION_VECTOR:
        return read_vector(pool, row, value, member);
    default:
        texts[0] = value;
        return true;
    }
}

/// The name must be whole. getopt_long also takes any start of one, which would let "--all" pass
/// for "--allow-sensitive", and "-output" write a file called "utput".
static bool parse_option(parser *p, const char *word, const char *value)
{
    const char *name = pool_format(&p->line->pool, "%.*s", (int)strcspn(word, "="), word);
    const char *attached = strchr(word, '=');
    size_t offset = 0;
    const option *row = find_option(p->chosen, name, &offset);
    if (!row)
        return refuse_option(p, name);
    void *member = (char *)p->line->arguments + offset;
    if (row->type == OPTION_FLAG) {
        *(bool *)member = true;
        return !attached || FAIL("%s takes no value. Write it alone, or leave it out", row->name);
    }
    if (attached && attached[1])
        return store_value(p, row, attached + 1, member);
    return check_value(row, attached ? NULL : value) && store_value(p, row, value, member);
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

static const struct option *long_options(const command *chosen, asset_pool *pool)
{
    struct option *list = NULL;
    size_t count = 0;
    for (const option_group *group = chosen->groups; group->title; ++group) {
        for (const option *row = group->options; row->name; ++row) {
            list = asset_grow(list, count, sizeof *list);
            list[count++] = (struct option){.name = row->name + 2, .has_arg = row->value != NULL};
        }
    }
    list = asset_grow(list, count, sizeof *list);
    list[count] = (struct option){0};
    return pool_adopt(pool, list);
}

bool command_line_parse(command_line *line, const command *chosen, const command *const *commands,
                        int word_count, char **words)
{
    enum { NO_OPTION = 1 }; // What the leading "-" makes getopt_long return for a plain word.
    *line = (command_line){0};
    line->arguments = pool_alloc(&line->pool, 1, chosen->arguments_size);
    parser p = {line, chosen, commands, words, word_count};
    const struct option *longs = long_options(chosen, &line->pool);
    for (;;) {
        const char *word = words[optind];
        int found = getopt_long(word_count, words, "-:o:", longs, NULL);
        if (found == -1)
            break;
        if (!(found == NO_OPTION ? parse_model(&p, word) : parse_option(&p, word, optarg)))
            return false;
    }
    while (optind < word_count) // After "--".
        if (!parse_model(&p, words[optind++]))
            return false;
    return true;
}
