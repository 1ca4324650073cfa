// Only our own sections' lines are read. Unreal's others have syntax that no .ini library takes.
#include "encoding.h"
#include "problem.h"
#include "settings_format.h"
#include "text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <yure/sizes.h>

enum { LONGEST_LINE = 190 };

typedef struct ini_value {
    int32_t value;
    size_t line; ///< 0 while the key has not been met.
} ini_value;

typedef struct settings_reader {
    const yure_source *source;
    yure_place place;
    ini_section section;
    bool has_section;
    ini_value plugin[INI_MAX_KEYS], own[INI_MAX_KEYS];
    size_t stray_line; ///< Of the first of our keys in no section of ours.
    yure_result result;
    yure_error *error;
} settings_reader;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool parse_word(int32_t key, const char *word, int32_t *value)
{
    static const char *const switches[] = {"0", "1", "no", "yes", "off", "on"};
    const yure_field *field = yure_ini_field(key);
    for (*value = 0; *value <= (int32_t)field->max; ++*value)
        if (yure_same_ignoring_case(word, yure_ini_value_name(key, *value).text))
            return true;
    for (int32_t i = 0; field->type == YURE_FIELD_SWITCH && i < 6; ++i) {
        *value = i % 2;
        if (yure_same_ignoring_case(word, switches[i]))
            return true;
    }
    return false;
}

static bool parse_value(int32_t key, const char *text, int32_t *value)
{
    text += *text == '"' || *text == '\'';
    size_t length = strcspn(text, "#;\"'");
    while (length > 0 && is_blank(text[length - 1]))
        --length;
    const yure_field *field = yure_ini_field(key);
    if (field->type != YURE_FIELD_INTEGER) {
        char word[LONGEST_LINE + 1];
        (void)snprintf(word, sizeof word, "%.*s", (int)length, text);
        return parse_word(key, word, value);
    }
    double number = 0;
    if (yure_number_parse(text, length, &number) != YURE_NUMBER_OK || number != floor(number) ||
        number < field->min || number > field->max)
        return false;
    *value = (int32_t)number;
    return true;
}

static yure_result refuse_value(settings_reader *reader, int32_t key, const char *name,
                                const char *text)
{
    char allowed[96] = "one of";
    const yure_field *field = yure_ini_field(key);
    if (field->type == YURE_FIELD_INTEGER)
        (void)snprintf(allowed, sizeof allowed, "a whole number from %.0f to %.0f", field->min,
                       field->max);
    for (int32_t i = 0; field->type != YURE_FIELD_INTEGER && i <= (int32_t)field->max; ++i) {
        size_t used = strlen(allowed);
        (void)snprintf(allowed + used, sizeof allowed - used, "%s %s", i ? "," : "",
                       yure_ini_value_name(key, i).text);
    }
    return yure_problem(reader->error, YURE_ERROR_RANGE, reader->place, "%s is \"%s\"; use %s",
                        yure_show(name).text, yure_show(text).text, allowed);
}

static yure_result refuse_key(settings_reader *reader, const char *name)
{
    yure_nearest nearest = {.wanted = name};
    ini_word names[INI_MAX_KEYS];
    for (int32_t key = 0; yure_ini_field(key); ++key) {
        names[key] = yure_ini_key_name(key);
        yure_nearest_offer(&nearest, names[key].text);
    }
    return yure_problem(reader->error, YURE_ERROR_FORMAT, reader->place,
                        "unknown key \"%s\" in [Yure]; did you mean \"%s\"?", yure_show(name).text,
                        nearest.best);
}

static void warn(const settings_reader *reader, size_t line, const char *subject,
                 const char *message)
{
    yure_error warning;
    yure_problem(&warning, YURE_OK, (yure_place){reader->place.file, line}, "%s %s", subject,
                 message);
    if (reader->source->warn)
        reader->source->warn(reader->source->warn_user, warning.message);
}

static void take_pair(settings_reader *reader, const char *name, const char *text)
{
    int32_t key = yure_ini_find_key(name, strlen(name));
    int32_t value = 0;
    if (key == YURE_NONE) {
        reader->result = refuse_key(reader, name);
    } else if (!parse_value(key, text, &value)) {
        reader->result = refuse_value(reader, key, name, text);
    } else {
        ini_value *slot =
            &(reader->section == INI_SECTION_YURE ? reader->own : reader->plugin)[key];
        if (slot->line != 0 && slot->value != value)
            warn(reader, reader->place.line, yure_ini_key_name(key).text,
                 "is given twice, and this later value counts; remove the other");
        *slot = (ini_value){value, reader->place.line};
    }
}

/// Ends the text at `end`, and returns it without the blanks around it.
static const char *trimmed(char *text, char *end)
{
    while (end > text && is_blank(end[-1]))
        --end;
    *end = '\0';
    return text + strspn(text, " \t");
}

static void read_line(settings_reader *reader, const char *line)
{
    line += strspn(line, " \t");
    if (yure_ini_heading(line, &reader->section)) {
        reader->has_section = reader->has_section || reader->section != INI_SECTION_OTHER;
        return;
    }
    int32_t key = yure_ini_find_key(line, strcspn(line, "=:\n"));
    if (reader->section == INI_SECTION_OTHER && key != YURE_NONE && reader->stray_line == 0)
        reader->stray_line = reader->place.line;
    bool is_plugin_key = reader->section == INI_SECTION_PLUGIN && key != YURE_NONE &&
                         yure_ini_field(key)->offset <= offsetof(yure_settings, max_substeps);
    if ((reader->section != INI_SECTION_YURE && !is_plugin_key) || strncmp(line, "//", 2) == 0 ||
        strchr(";#\n", *line))
        return;

    // Runs of blanks become one, so that only a comment can be too long to fit.
    char kept[LONGEST_LINE + 1] = {0};
    size_t used = 0;
    for (; *line && *line != '\n' && used < LONGEST_LINE; ++line)
        if (!is_blank(line[0]) || !is_blank(line[1]))
            kept[used++] = *line;
    char *sign = kept + strcspn(kept, "=:;");
    if (*sign == '=' || *sign == ':')
        take_pair(reader, trimmed(kept, sign),
                  trimmed(sign + 1, sign + 1 + strcspn(sign + 1, ";")));
    else
        reader->result = yure_problem(reader->error, YURE_ERROR_FORMAT, reader->place,
                                      "\"%s\" is not a setting; write Key=Value, or start a "
                                      "comment with ;",
                                      yure_show(kept).text);
}

yure_result yure_settings_read(const yure_source *source, yure_settings *settings,
                               yure_error *error)
{
    yure_settings read;
    yure_source own;
    yure_text text = {0};
    yure_result result = yure_ini_take_settings(settings, &read, error);
    if (result == YURE_OK)
        result = yure_source_take(source, &own, error);
    if (result == YURE_OK)
        result = yure_text_decode_ascii(&own, &text, error);
    if (result != YURE_OK)
        return result;

    settings_reader reader = {.source = &own, .place = {.file = own.name}, .error = error};
    for (const char *line = text.bytes; *line && reader.result == YURE_OK; line += *line == '\n') {
        ++reader.place.line;
        read_line(&reader, line);
        line += strcspn(line, "\n");
    }
    yure_text_release(&text);
    if (reader.result != YURE_OK)
        return reader.result;

    if (!reader.has_section)
        warn(&reader, reader.stray_line, "there is no section [Yure],",
             "nor one of KawaiiPhysics, so nothing is set; put the settings under a line [Yure]");
    for (int32_t key = 0; yure_ini_field(key); ++key) {
        const ini_value *found = reader.own[key].line ? &reader.own[key] : &reader.plugin[key];
        void *member = (char *)&read + yure_ini_field(key)->offset;
        if (found->line && yure_ini_field(key)->type == YURE_FIELD_SWITCH)
            *(bool *)member = found->value != 0;
        else if (found->line)
            *(int32_t *)member = found->value;
    }
    yure_lay_over(settings, &read);
    return YURE_OK;
}
