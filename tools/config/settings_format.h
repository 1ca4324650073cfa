/// The sections and keys of an .ini file that hold project settings. The keys are the fields of
/// YURE_FIELDS_PROJECT, each a switch, a whole number or a choice.
#ifndef YURE_CONFIG_SETTINGS_FORMAT_H
#define YURE_CONFIG_SETTINGS_FORMAT_H

#include <yure/config.h>

enum { INI_MAX_KEYS = 32 };

typedef enum ini_section {
    INI_SECTION_OTHER,
    INI_SECTION_PLUGIN, ///< KawaiiPhysics's, in Unreal's DefaultEngine.ini.
    INI_SECTION_YURE,
} ini_section;

typedef struct ini_word {
    char text[64];
} ini_word;

/// If the line is a heading, sets `section` and returns true.
bool yure_ini_heading(const char *line, ini_section *section);

/// NULL past the last key, and for YURE_NONE.
static inline const yure_field *yure_ini_field(int32_t key)
{
    return yure_field_at(YURE_FIELDS_PROJECT, (uint32_t)key);
}

/// Ignores case and underscores, and knows the plugin's spellings. YURE_NONE if there is none.
int32_t yure_ini_find_key(const char *name, size_t length);

/// As Unreal would spell them: "MaxSubsteps", "True", "4".
ini_word yure_ini_key_name(int32_t key);
ini_word yure_ini_value_name(int32_t key, int32_t value);

/// Checks the host's settings, and copies them over the defaults.
yure_result yure_ini_take_settings(const yure_settings *host, yure_settings *own,
                                   yure_error *error);

#endif
