/// Warns of a scene that plays, but probably not as its user means it to.
#ifndef YURE_CLI_PLAY_SCENE_HINTS_H
#define YURE_CLI_PLAY_SCENE_HINTS_H

#include "scene.h"

/// Call it once the work has succeeded, so that an error stands alone.
void scene_print_hints(const loaded_scene *scene);

#endif
