#include "name_index.h"

#include "text.h"

#include <string.h>

bool yure_name_index_begin(yure_name_index *index, yure_arena *arena, uint32_t count)
{
    *index = (yure_name_index){.count = count, .slot_count = 2 * count + 1};
    index->names = (const char **)yure_arena_array(arena, count, sizeof *index->names);
    index->next = (int32_t *)yure_arena_array(arena, count, sizeof *index->next);
    index->slots = (int32_t *)yure_arena_array(arena, index->slot_count, sizeof *index->slots);
    if (index->names && index->next && index->slots)
        return true;
    *index = (yure_name_index){0};
    return false;
}

/// The slot that holds the name, or the free one where it belongs.
static int32_t *slot_of(const yure_name_index *index, const char *name)
{
    uint32_t hash = 0x811C9DC5U; // FNV-1a
    for (const char *next = name; *next; ++next)
        hash = (hash ^ (unsigned char)*next) * 0x01000193U;
    uint32_t slot = hash % index->slot_count;
    while (index->slots[slot] != YURE_NONE && strcmp(index->names[index->slots[slot]], name) != 0)
        slot = (slot + 1) % index->slot_count;
    return &index->slots[slot];
}

void yure_name_index_finish(yure_name_index *index)
{
    for (uint32_t slot = 0; slot < index->slot_count; ++slot)
        index->slots[slot] = YURE_NONE;
    for (int32_t item = (int32_t)index->count - 1; item >= 0; --item) {
        index->next[item] = YURE_NONE;
        if (!index->names[item] || !*index->names[item])
            continue;
        int32_t *slot = slot_of(index, index->names[item]);
        index->next[item] = *slot;
        *slot = item;
    }
}

void yure_name_index_add(yure_name_index *index, int32_t item, const char *name)
{
    index->names[item] = name;
    *slot_of(index, name) = item;
}

int32_t yure_name_index_find(const yure_name_index *index, const char *name)
{
    return name && index->count > 0 ? *slot_of(index, name) : YURE_NONE;
}

bool yure_name_index_is_unique(const yure_name_index *index, int32_t item)
{
    return index->next[item] == YURE_NONE &&
           yure_name_index_find(index, index->names[item]) == item;
}

const char *yure_name_index_nearest(const yure_name_index *index, const char *name)
{
    yure_nearest nearest = {.wanted = name};
    for (uint32_t item = 0; item < index->count; ++item)
        yure_nearest_offer(&nearest, index->names[item]);
    return nearest.best;
}
