/// Every feature of the runtime in turn, each added to a random rig, for tests that hold for all.
#ifndef YURE_TESTS_RUNTIME_SCENES_FEATURES_H
#define YURE_TESTS_RUNTIME_SCENES_FEATURES_H

#include "scene.h"

/// NULL past the last.
const char *feature_name(int feature);

/// Unstarted. Feature 0 adds nothing, and the last adds all the others.
scene *feature_scene(int feature, int seed);

/// Adds a feature to an unstarted random_scene.
void add_feature(scene *s, int feature);

/// Plays uneven frames with a pause, a hitch, a teleport, a cut and live changes among them.
void play_eventfully(scene *s);

#endif
