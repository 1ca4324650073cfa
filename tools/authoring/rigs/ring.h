/// The order of a skirt's or a cape's strands around the body.
#ifndef YURE_AUTHORING_RIGS_RING_H
#define YURE_AUTHORING_RIGS_RING_H

#include "authoring/skeleton.h"

/// Initialises a ring through `strands`, which it keeps as they are.
void ring_init(yure_link_def *link, const int32_t *strands, uint32_t count, bool open);

/// Initialises a ring through two strands or more, given by their first bones in any order. It
/// stays open at a gap as wide as a coat's front, and otherwise starts at the front. `facing`
/// turns +Y to the axis through `center`, and +Z to the front. False when memory has run out.
bool ring_around(const skeleton_tree *skeleton, dvec3 center, dquat facing, const int32_t *strands,
                 uint32_t count, yure_arena *arena, yure_link_def *link);

/// The same around a humanoid's hips, or else the strands' middle.
bool ring_link(const skeleton_tree *skeleton, const int32_t *strands, uint32_t count,
               yure_arena *arena, yure_link_def *link);

#endif
