/// Yure's entries in Project Settings, under Animation.
#ifndef YURE_GODOT_PROJECT_SETTINGS_H
#define YURE_GODOT_PROJECT_SETTINGS_H

#include <yure/settings.h>

void project_settings_register(void);
void project_settings_release(void);

/// Their values at this moment. One that is out of range is clamped, with a warning.
yure_settings project_settings_get(void);

#endif
