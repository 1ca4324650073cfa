/// Memory that is freed all at once, such as the arrays and names of a rig definition.
#ifndef YURE_CONFIG_ARENA_H
#define YURE_CONFIG_ARENA_H

#include <yure/base.h>

/// A zeroed arena is empty, and uses malloc.
typedef struct yure_arena {
    yure_allocator allocator;
    struct yure_arena_block *newest;
    bool failed; ///< Whether any request has returned NULL.
} yure_arena;

/// A zeroed array, aligned for any type. NULL only when memory has run out.
void *yure_arena_array(yure_arena *arena, size_t count, size_t element_size);

/// A copy of an array.
void *yure_arena_copy(yure_arena *arena, const void *items, size_t count, size_t element_size);

/// Makes room for element `count` of an array that only this function has sized. It may move.
void *yure_arena_grow(yure_arena *arena, void *array, size_t count, size_t element_size);

/// A terminated copy of `length` bytes.
char *yure_arena_string(yure_arena *arena, const char *chars, size_t length);

void yure_arena_release(yure_arena *arena);

/// One block from the host's allocator, or from malloc if it has none.
void *yure_config_allocate(const yure_allocator *allocator, size_t size);

void yure_config_release(const yure_allocator *allocator, void *memory, size_t size);

#endif
