/// Names that tell the items of a list apart. A zeroed index is empty, and grows in the arena. When
/// memory runs out the arena says so, and the name comes back as it was given.
#ifndef YURE_AUTHORING_UNIQUE_NAMES_H
#define YURE_AUTHORING_UNIQUE_NAMES_H

#include "config/name_index.h"

/// In bytes. It leaves room for the numbers that make a name unique.
enum { LONGEST_STEM = YURE_MAX_NAME_LENGTH - 32 };

/// Gives the item a name, which is not copied. False if it is empty, or another item has it.
bool name_claim(yure_name_index *names, yure_arena *arena, uint32_t item, const char *name);

/// For a file's nodes and clips: `wanted` if it is free, or else "wanted_7" for item 7. An empty
/// name is "kind_7".
const char *name_by_index(yure_name_index *names, yure_arena *arena, uint32_t item,
                          const char *wanted, const char *kind);

/// For a rig's chains and colliders: `wanted`, then "wanted_2", "wanted_3" and so on.
const char *name_by_count(yure_name_index *names, yure_arena *arena, uint32_t item,
                          const char *wanted);

#endif
