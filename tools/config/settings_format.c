#include "settings_format.h"

#include "text.h"

#include <string.h>

enum { LONGEST_NAME = 63 };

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

const char *yure_ini_key_name(ini_key key)
{
    static const char *const names[INI_KEY_COUNT] = {"FixedSubstepping", "MaxSubsteps",
                                                     "Presentation", "Simd"};
    return names[key];
}

ini_key yure_ini_find_key(const char *name, size_t length)
{
    if (is_spelling_of(name, length, "bUseFixedSubstepping") ||
        is_spelling_of(name, length, "UseFixedSubstepping"))
        return INI_FIXED_SUBSTEPPING;
    ini_key key = INI_FIXED_SUBSTEPPING;
    while (key < INI_KEY_COUNT && !is_spelling_of(name, length, yure_ini_key_name(key)))
        ++key;
    return key;
}

const char *yure_ini_value_name(ini_key key, int32_t value)
{
    static const char *const switches[] = {"False", "True"};
    static const char *const presentations[] = {"Smooth", "Hold"};
    if (key == INI_SIMD)
        return yure_simd_name(value);
    if (key == INI_MAX_SUBSTEPS || value < 0 || value > 1)
        return NULL;
    return key == INI_PRESENTATION ? presentations[value] : switches[value];
}

int32_t yure_ini_get(const yure_settings *settings, ini_key key)
{
    const int32_t values[INI_KEY_COUNT] = {settings->fixed_substepping, settings->max_substeps,
                                           settings->presentation, settings->simd};
    return values[key];
}

void yure_ini_set(yure_settings *settings, ini_key key, int32_t value)
{
    if (key == INI_FIXED_SUBSTEPPING)
        settings->fixed_substepping = value != 0;
    else if (key == INI_MAX_SUBSTEPS)
        settings->max_substeps = value;
    else if (key == INI_PRESENTATION)
        settings->presentation = value;
    else
        settings->simd = value;
}
