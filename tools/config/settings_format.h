/// The sections and keys of an .ini file that hold project settings.
#ifndef YURE_CONFIG_SETTINGS_FORMAT_H
#define YURE_CONFIG_SETTINGS_FORMAT_H

#include <yure/config.h>

typedef enum ini_section {
    INI_SECTION_OTHER,
    INI_SECTION_PLUGIN, ///< KawaiiPhysics's, in Unreal's DefaultEngine.ini.
    INI_SECTION_YURE,
} ini_section;

typedef enum ini_key {
    INI_FIXED_SUBSTEPPING,
    INI_MAX_SUBSTEPS,
    INI_PRESENTATION,
    INI_SIMD,
    INI_KEY_COUNT, ///< Also stands for no key.
} ini_key;

/// If the line is a heading, sets `section` and returns true.
bool yure_ini_heading(const char *line, ini_section *section);

/// Ignores case and underscores, and knows the plugin's spellings.
ini_key yure_ini_find_key(const char *name, size_t length);

const char *yure_ini_key_name(ini_key key);

/// The words that a key's values are written as, in order. NULL past the last, and for numbers.
const char *yure_ini_value_name(ini_key key, int32_t value);

int32_t yure_ini_get(const yure_settings *settings, ini_key key);

void yure_ini_set(yure_settings *settings, ini_key key, int32_t value);

#endif
