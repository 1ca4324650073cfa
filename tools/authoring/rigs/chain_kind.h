/// What a bone's name says about the chain below it.
#ifndef YURE_AUTHORING_RIGS_CHAIN_KIND_H
#define YURE_AUTHORING_RIGS_CHAIN_KIND_H

typedef struct chain_kind {
    const char *label;  ///< Such as "hair". NULL for a part that sways only if asked to.
    const char *preset; ///< The built-in tuning that suits it.
    const char *words;
} chain_kind;

/// NULL if the name says nothing.
const chain_kind *chain_kind_of(const char *bone_name);

#endif
