/// Rigs too large for a scene, on a heap that counts.
#ifndef YURE_TESTS_RUNTIME_SOUNDNESS_LARGE_RIG_H
#define YURE_TESTS_RUNTIME_SOUNDNESS_LARGE_RIG_H

#include "runtime/scenes/trials.h"
#include "support/heap.h"

typedef struct large_rig {
    yure_rig_def def;
    yure_chain_def *chains;
    test_heap heap;
    yure_error error;
} large_rig;

/// Bone 0, and under it `strands` chains of `depth` bones each, side by side.
large_rig *large_rig_new(int strands, int depth);

/// Links each bone to the same one of the next strand, starting again until there are `count`.
yure_link_def *large_rig_add_links(large_rig *r, int count);
/// Spheres on bone 0.
void large_rig_add_colliders(large_rig *r, int count);

/// Creates the rig and a node, plays a few frames with scratch from the heap, and destroys them.
/// Output that is not finite is YURE_ERROR_RANGE. It makes no assertion, so any thread may call it.
yure_result large_rig_play(large_rig *r);

#endif
