#include "settings_format.h"

#include "problem.h"
#include "text.h"

#include <stdio.h>
#include <string.h>
#include <yure/sizes.h>

enum { LONGEST_NAME = sizeof(ini_word) - 1 };

/// Compares without regard to case, spaces and underscores.
static bool is_spelling_of(const char *chars, size_t length, const char *bare_name)
{
    char bare[LONGEST_NAME + 1];
    size_t used = 0;
    for (size_t i = 0; i < length && used < LONGEST_NAME; ++i)
        if (chars[i] != '_' && chars[i] != ' ' && chars[i] != '\t')
            bare[used++] = chars[i];
    bare[used] = '\0';
    return yure_same_ignoring_case(bare, bare_name);
}

bool yure_ini_heading(const char *line, ini_section *section)
{
    line += strspn(line, " \t");
    if (*line != '[')
        return false;
    size_t length = strcspn(++line, "]\r\n");
    *section = INI_SECTION_OTHER;
    if (is_spelling_of(line, length, "Yure"))
        *section = INI_SECTION_YURE;
    else if (is_spelling_of(line, length, "/Script/KawaiiPhysics.KawaiiPhysicsDeveloperSettings"))
        *section = INI_SECTION_PLUGIN;
    return true;
}

static ini_word capitalised(const char *name)
{
    ini_word word = {{0}};
    size_t used = 0;
    for (const char *next = name; *next && used < LONGEST_NAME; ++next) {
        const bool starts_word = (next == name || next[-1] == '_') && *next >= 'a';
        if (*next != '_')
            word.text[used++] = (char)(starts_word ? *next - 'a' + 'A' : *next);
    }
    return word;
}

ini_word yure_ini_key_name(int32_t key)
{
    return capitalised(yure_ini_field(key)->name);
}

int32_t yure_ini_find_key(const char *name, size_t length)
{
    if (is_spelling_of(name, length, "bUseFixedSubstepping") ||
        is_spelling_of(name, length, "UseFixedSubstepping"))
        length = strlen(name = "FixedSubstepping");
    for (int32_t key = 0; yure_ini_field(key); ++key)
        if (is_spelling_of(name, length, yure_ini_key_name(key).text))
            return key;
    return YURE_NONE;
}

ini_word yure_ini_value_name(int32_t key, int32_t value)
{
    const yure_field *field = yure_ini_field(key);
    ini_word word = capitalised(value ? "true" : "false");
    if (field->offset == offsetof(yure_settings, simd)) // These are names, not words.
        (void)snprintf(word.text, sizeof word.text, "%s", field->choices[value]);
    else if (field->type == YURE_FIELD_CHOICE)
        word = capitalised(field->choices[value]);
    else if (field->type == YURE_FIELD_INTEGER)
        (void)snprintf(word.text, sizeof word.text, "%d", (int)value);
    return word;
}

yure_result yure_ini_take_settings(const yure_settings *host, yure_settings *own, yure_error *error)
{
    if (!host || host->size < YURE_LEAST_SETTINGS)
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0},
                            "settings: pass a struct that yure_settings_init has filled in");
    yure_settings_init(own, sizeof *own);
    yure_lay_over(own, host);
    return YURE_OK;
}
