/// The order of a skirt's or a cape's strands around the body.
#ifndef YURE_AUTHORING_RIGS_RING_H
#define YURE_AUTHORING_RIGS_RING_H

#include "authoring/skeleton.h"

/// Initialises a ring through two strands or more, given by their first bones in any order. It
/// starts after the widest gap, and stays open there if that is a coat's front. False when memory
/// has run out.
bool ring_link(const skeleton_tree *skeleton, const int32_t *strands, uint32_t count,
               yure_arena *arena, yure_link_def *link);

#endif
