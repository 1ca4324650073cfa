/// The project settings that a command plays under.
#ifndef YURE_CLI_PLAY_PROJECT_SETTINGS_H
#define YURE_CLI_PLAY_PROJECT_SETTINGS_H

#include "scene.h"

/// The defaults, then the file of --settings, then the flags.
bool project_settings_load(const scene_options *options, yure_settings *settings);

#endif
