#include "chain_kind.h"

#include "authoring/bone_name.h"

#include <stddef.h>

/// The first that matches counts, so "pony_tail" is hair.
static const chain_kind KINDS[] = {
    {"hair", "hair",
     "hair hairs ponytail pony twintail pigtail braid bang bangs fringe kami mane beard"},
    {"hair", "ear", "ahoge whisker whiskers"},
    {"tail", "tail", "tail tails shippo tentacle trunk"},
    {"ear", "ear", "ear ears mimi antenna antennae"},
    {"skirt", "skirt",
     "skirt dress coat kilt cape cloak robe apron mantle cloth loincloth sleeve veil"},
    {"strap", "strap",
     "ribbon strap scarf tie necktie sash tassel rope cord string chain earring necklace pendant"},
    {"jiggle", "jiggle", "breast bust boob belly stomach jiggle"},
    {"strand", "tail", "spring dyn dynamic phys physics sec"},
    {NULL, "ear", "horn"},
    {NULL, "jiggle", "butt cheek"},
};

const chain_kind *chain_kind_of(const char *bone_name)
{
    bone_words words = bone_name_words(bone_name);
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; ++i)
        if (bone_words_have(&words, KINDS[i].words))
            return &KINDS[i];
    return NULL;
}
