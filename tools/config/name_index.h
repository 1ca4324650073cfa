/// Finds bones, chains and colliders by name in constant time. Names may repeat or be missing.
#ifndef YURE_CONFIG_NAME_INDEX_H
#define YURE_CONFIG_NAME_INDEX_H

#include "arena.h"

/// A zeroed index is empty.
typedef struct yure_name_index {
    const char **names; ///< By item. Fill these in between _begin and _finish.
    int32_t *next;      ///< By item: the next of the same name, or YURE_NONE.
    int32_t *slots;
    uint32_t count, slot_count;
} yure_name_index;

/// False when memory has run out.
bool yure_name_index_begin(yure_name_index *index, yure_arena *arena, uint32_t count);

void yure_name_index_finish(yure_name_index *index);

/// Names one more item of a finished index. No other item may have that name.
void yure_name_index_add(yure_name_index *index, int32_t item, const char *name);

/// The first item of that name, or YURE_NONE.
int32_t yure_name_index_find(const yure_name_index *index, const char *name);

/// Whether an item has a name that no other shares.
bool yure_name_index_is_unique(const yure_name_index *index, int32_t item);

/// NULL if no item has a name.
const char *yure_name_index_nearest(const yure_name_index *index, const char *name);

#endif
