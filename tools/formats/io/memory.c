#include "memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *asset_present(void *block)
{
    if (!block) {
        (void)fputs("yure: error: out of memory. Use a smaller model or a shorter clip.\n", stderr);
        exit(2);
    }
    return block;
}

void *asset_alloc(size_t count, size_t size)
{
    return asset_present(calloc(count ? count : 1, size ? size : 1));
}

void *asset_resize(void *block, size_t size)
{
    return asset_present(realloc(block, size ? size : 1));
}

void *asset_grow(void *array, size_t count, size_t size)
{
    // The capacity is always the next power of two, so it need not be stored.
    if (count & (count - 1))
        return array;
    size_t capacity = count ? 2 * count : 1;
    return capacity > SIZE_MAX / size ? asset_present(NULL) : asset_resize(array, capacity * size);
}

static void *allocate_block(void *user, size_t size, size_t alignment)
{
    (void)user, (void)alignment;
    return asset_present(malloc(size));
}

static void release_block(void *user, void *block, size_t size)
{
    (void)user, (void)size;
    free(block);
}

yure_arena asset_arena(void)
{
    return (yure_arena){.allocator = {allocate_block, release_block, NULL}};
}

void *pool_adopt(asset_pool *pool, void *block)
{
    pool->blocks = asset_grow(pool->blocks, pool->count, sizeof *pool->blocks);
    pool->blocks[pool->count++] = block;
    return block;
}

void *pool_alloc(asset_pool *pool, size_t count, size_t size)
{
    return pool_adopt(pool, asset_alloc(count, size));
}

void *pool_copy(asset_pool *pool, const void *items, size_t count, size_t size)
{
    void *copy = pool_alloc(pool, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *pool_text(asset_pool *pool, const char *text)
{
    return pool_copy(pool, text, strlen(text) + 1, 1);
}

void pool_release(asset_pool *pool)
{
    for (size_t i = 0; i < pool->count; ++i)
        free(pool->blocks[i]);
    free(pool->blocks);
    *pool = (asset_pool){0};
}
