/// What a bone's name says about the chain below it.
#ifndef YURE_AUTHORING_STUDY_CHAIN_KIND_H
#define YURE_AUTHORING_STUDY_CHAIN_KIND_H

#include "authoring/bone_name.h"

typedef enum chain_form {
    FORM_UNKNOWN,
    FORM_HAIR,
    FORM_CLOTH,
    FORM_TAIL,
    FORM_EAR,
    FORM_STRAP,
    FORM_FLESH,
} chain_form;

typedef struct chain_kind {
    /// Such as "hair". NULL if the name says nothing, or names a part that sways only if asked to.
    const char *label;
    chain_form form;
    char word[16]; ///< The word that says so, such as "ponytail". Empty if there is none.
} chain_kind;

chain_kind chain_kind_of(const bone_words *words);

/// The built-in tuning that suits it.
const char *chain_form_preset(chain_form form);

#endif
