/// Seeded scenes and calls that go to the ends of what the API accepts.
#ifndef YURE_TESTS_RUNTIME_SOUNDNESS_MISCHIEF_H
#define YURE_TESTS_RUNTIME_SOUNDNESS_MISCHIEF_H

#include "runtime/scenes/trials.h"

/// A random rig with a random handful of features, and some bones of no length. Unstarted.
scene *mischievous_scene(int seed);

/// Changes the node, the settings or the frame in one random way. `def.alpha` follows the node's.
void make_mischief(scene *s, dice *d);

/// Mostly like a game's, and now and then none, a sliver or a long stall.
double mischievous_delta_time(dice *d);

#endif
