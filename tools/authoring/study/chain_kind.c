#include "chain_kind.h"

#include <string.h>

/// The first that matches counts, so "pony_tail" is hair and "coat_tail" is cloth.
static const struct {
    const char *label;
    chain_form form;
    const char *words;
} KINDS[] = {
    {"hair", FORM_HAIR,
     "hair hairs ponytail pony twintail pigtail braid bang bangs fringe kami mane beard"},
    {"hair", FORM_EAR, "ahoge bun whisker whiskers"},
    {"skirt", FORM_CLOTH,
     "apron cape cloak mantle poncho veil sleeve coat coattail jacket robe kilt loincloth tabard "
     "petticoat skirt dress gown cloth"},
    {"tail", FORM_TAIL, "tail tails shippo tentacle trunk"},
    {"ear", FORM_EAR, "ear ears mimi antenna antennae"},
    {"strap", FORM_STRAP,
     "ribbon strap scarf tie necktie sash tassel rope cord string chain earring necklace pendant"},
    {"jiggle", FORM_FLESH, "breast bust boob belly stomach jiggle"},
    {"strand", FORM_UNKNOWN, "spring dyn dynamic phys physics sec"},
    {NULL, FORM_EAR, "horn"},
    {NULL, FORM_FLESH, "butt cheek"},
};

chain_kind chain_kind_of(const bone_words *words)
{
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; ++i) {
        if (!bone_words_have(words, KINDS[i].words))
            continue;
        for (const char *word = KINDS[i].words; *word; word += strspn(word, " ")) {
            chain_kind kind = {KINDS[i].label, KINDS[i].form, ""};
            size_t length = strcspn(word, " ");
            memcpy(kind.word, word, length);
            if (bone_words_have(words, kind.word))
                return kind;
            word += length;
        }
    }
    return (chain_kind){0};
}

const char *chain_form_preset(chain_form form)
{
    static const char *const presets[] = {
        [FORM_UNKNOWN] = "tail", [FORM_HAIR] = "hair", [FORM_CLOTH] = "skirt",
        [FORM_TAIL] = "tail",    [FORM_EAR] = "ear",   [FORM_STRAP] = "strap",
        [FORM_FLESH] = "jiggle",
    };
    return presets[form];
}
