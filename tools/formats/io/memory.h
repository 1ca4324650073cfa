/// Memory for the tool. When none is left, the tool says so and exits with 2, so callers never
/// see NULL.
#ifndef YURE_FORMATS_IO_MEMORY_H
#define YURE_FORMATS_IO_MEMORY_H

#include "config/arena.h"

/// Zeroed. Release it with free.
void *asset_alloc(size_t count, size_t size);

/// Passes on the result of a library's allocation.
void *asset_present(void *block);

/// As realloc.
void *asset_resize(void *block, size_t size);

/// Makes room for element `count` of an array that only this function has sized.
void *asset_grow(void *array, size_t count, size_t size);

/// An empty arena that exits likewise, so that nothing in it fails.
yure_arena asset_arena(void);

/// Allocations that end together. Zero is an empty pool. Unlike an arena's, each is a block from
/// malloc, so that AddressSanitizer sees a parser overrun one.
typedef struct asset_pool {
    void **blocks;
    size_t count;
} asset_pool;

/// Zeroed.
void *pool_alloc(asset_pool *pool, size_t count, size_t size);
void *pool_copy(asset_pool *pool, const void *items, size_t count, size_t size);
char *pool_text(asset_pool *pool, const char *text);
/// Takes over a block from malloc, and returns it.
void *pool_adopt(asset_pool *pool, void *block);
void pool_release(asset_pool *pool);

#endif
