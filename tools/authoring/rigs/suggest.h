/// Bones that look as if they should sway.
#ifndef YURE_AUTHORING_RIGS_SUGGEST_H
#define YURE_AUTHORING_RIGS_SUGGEST_H

#include "authoring/skeleton.h"

typedef struct chain_suggestion {
    int32_t root;
    const char *kind; ///< "hair", "tail" and so on by its name, or "strand" by its shape alone.
} chain_suggestion;

/// No root lies below another, or at or above a node that `taken` marks. `taken` may be NULL.
/// NULL when memory has run out.
chain_suggestion *suggest_chains(const skeleton_tree *skeleton, const bool *taken,
                                 yure_arena *arena, uint32_t *count);

#endif
