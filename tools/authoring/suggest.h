/// Bones that look as if they should sway.
#ifndef YURE_AUTHORING_SUGGEST_H
#define YURE_AUTHORING_SUGGEST_H

#include "formats/model/model.h"

typedef struct chain_suggestion {
    int32_t root;
    const char *kind; ///< "hair", "tail" and so on by its name, or "strand" by its shape alone.
} chain_suggestion;

/// No root lies below another, or at or above a node that `taken` marks. `taken` may be NULL.
/// Release the result with free.
chain_suggestion *suggest_chains(const asset_model *model, const bool *taken, uint32_t *count);

#endif
