/// Bone names as words: "mixamorig:LeftForeArm", "forearm.L" and "lForeArm" all say the same.
#ifndef YURE_AUTHORING_BONE_NAME_H
#define YURE_AUTHORING_BONE_NAME_H

#include <stdbool.h>

typedef enum body_side { SIDE_NONE, SIDE_LEFT, SIDE_RIGHT } body_side;

typedef struct bone_words {
    char text[160]; ///< In lower case, without digits, and with a space before and after each.
} bone_words;

bone_words bone_name_words(const char *name);

/// Whether it has any of the space-separated words, alone or run together with a side ("lhand").
bool bone_words_have(const bone_words *words, const char *any_of);

body_side bone_words_side(const bone_words *words);

/// The name after any "namespace:" or "Armature|".
const char *bone_name_without_namespace(const char *name);

#endif
