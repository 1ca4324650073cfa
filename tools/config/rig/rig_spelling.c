#include "rig_spelling.h"

#include <string.h>

static bool is_joiner(char letter)
{
    return letter == '_' || letter == ':' || letter == '/';
}

void yure_spell_as_bones(const yure_bone_def *bones, uint32_t count, char *text)
{
    const char *best = "";
    size_t best_length = 0, best_score = 0;
    for (uint32_t bone = 0; bone < count; ++bone) {
        const char *name = bones[bone].name ? bones[bone].name : "";
        size_t length = 0;
        while (text[length] && (text[length] == name[length] ||
                                (is_joiner(text[length]) && is_joiner(name[length]))))
            ++length;
        bool is_whole = !text[length] && !name[length], is_exact = memcmp(text, name, length) == 0;
        size_t score = 2 * (length + is_whole) + is_exact;
        if (score > best_score) {
            best = name;
            best_length = length;
            best_score = score;
        }
    }
    memcpy(text, best, best_length);
}
