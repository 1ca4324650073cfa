/// Bones that look as if they should sway.
#ifndef YURE_AUTHORING_STUDY_SUGGEST_H
#define YURE_AUTHORING_STUDY_SUGGEST_H

#include "study.h"

typedef struct chain_suggestion {
    int32_t root;
    const char *kind; ///< "hair", "tail" and so on by its name, or "strand" by its shape alone.
} chain_suggestion;

/// No root lies below another, or at or above a node that `taken` marks. `taken` may be NULL.
/// NULL when memory has run out.
chain_suggestion *suggest_chains(const figure_study *study, const bool *taken, yure_arena *arena,
                                 uint32_t *count);

/// Whether a bone only holds strands together, as "skirt_root" does, so that they are the roots.
bool only_gathers(const figure_study *study, int32_t node);

/// What its name says, or else that of a bone that gathers it.
chain_kind named_kind(const figure_study *study, int32_t node);

#endif
