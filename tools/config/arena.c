#include "arena.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, FIRST_BLOCK = 4096, LARGEST_SHARED_BLOCK = 1 << 20 };

typedef struct yure_arena_block {
    struct yure_arena_block *older;
    size_t size, used; ///< Bytes, this header included.
} yure_arena_block;

static size_t aligned(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

void *yure_config_allocate(const yure_allocator *allocator, size_t size)
{
    if (allocator->allocate)
        return allocator->allocate(allocator->user, size, ALIGNMENT);
    return malloc(size);
}

void yure_config_release(const yure_allocator *allocator, void *memory, size_t size)
{
    if (!allocator->allocate)
        free(memory);
    else if (memory && allocator->release)
        allocator->release(allocator->user, memory, size);
}

static bool add_block(yure_arena *arena, size_t room)
{
    size_t header = aligned(sizeof(yure_arena_block));
    size_t size = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK;
    if (size > LARGEST_SHARED_BLOCK)
        size = LARGEST_SHARED_BLOCK;
    if (size < header + room)
        size = header + room;
    yure_arena_block *block = (yure_arena_block *)yure_config_allocate(&arena->allocator, size);
    if (!block)
        return false;
    *block = (yure_arena_block){.older = arena->newest, .size = size, .used = header};
    arena->newest = block;
    return true;
}

void *yure_arena_array(yure_arena *arena, size_t count, size_t element_size)
{
    bool overflows = element_size != 0 && count > SIZE_MAX / 4 / element_size;
    size_t size = aligned(count * element_size);
    bool fits = arena->newest && arena->newest->size - arena->newest->used >= size;
    if (overflows || (!fits && !add_block(arena, size))) {
        arena->failed = true;
        return NULL;
    }
    char *memory = (char *)arena->newest + arena->newest->used;
    arena->newest->used += size;
    return memset(memory, 0, size);
}

void *yure_arena_copy(yure_arena *arena, const void *items, size_t count, size_t element_size)
{
    void *copy = yure_arena_array(arena, count, element_size);
    return copy && count ? memcpy(copy, items, count * element_size) : copy;
}

void *yure_arena_grow(yure_arena *arena, void *array, size_t count, size_t element_size)
{
    if (count & (count - 1)) // The capacity is always a power of two.
        return array;
    void *larger = yure_arena_array(arena, count ? 2 * count : 1, element_size);
    return larger && count ? memcpy(larger, array, count * element_size) : larger;
}

char *yure_arena_string(yure_arena *arena, const char *chars, size_t length)
{
    char *copy = (char *)yure_arena_array(arena, length + 1, 1);
    return copy ? (char *)memcpy(copy, chars, length) : NULL;
}

void yure_arena_release(yure_arena *arena)
{
    while (arena->newest) {
        yure_arena_block *block = arena->newest;
        arena->newest = block->older;
        yure_config_release(&arena->allocator, block, block->size);
    }
    arena->failed = false;
}
