#include "base/pool.h"

#include <stdlib.h>
#include <string.h>

// Starts each allocation. The caller's bytes follow at the next multiple of YURE_ALIGNMENT.
typedef struct yure_block {
    struct yure_block *previous;
    size_t size;
} yure_block;

enum { OVERHEAD = sizeof(yure_block) + YURE_ALIGNMENT };

void *yure_pool_take(yure_pool *pool, size_t count, size_t size)
{
    const yure_allocator *host = &pool->allocator;
    if (pool->exhausted || count > (SIZE_MAX - OVERHEAD) / size) {
        pool->exhausted = true;
        return NULL;
    }
    const size_t total = count * size + OVERHEAD;
    yure_block *block =
        (yure_block *)(host->allocate ? host->allocate(host->user, total, sizeof(yure_block))
                                      : malloc(total));
    if (!block) {
        pool->exhausted = true;
        return NULL;
    }
    *block = (yure_block){.previous = pool->last, .size = count * size};
    pool->last = block;
    pool->bytes += total;
    return memset(yure_align(block + 1), 0, block->size);
}

void yure_pool_release(yure_pool pool)
{
    while (pool.last) {
        yure_block *block = pool.last;
        pool.last = block->previous;
        if (!pool.allocator.allocate)
            free(block);
        else if (pool.allocator.release)
            pool.allocator.release(pool.allocator.user, block, block->size + OVERHEAD);
    }
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29U);
}

uint64_t yure_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const char *next = (const char *)bytes;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = mix(hash, word);
    }
    word = 0;
    memcpy(&word, next, size);
    return mix(mix(hash, word), size);
}

uint64_t yure_pool_hash(const yure_pool *pool, uint64_t hash)
{
    for (yure_block *block = pool->last; block; block = block->previous)
        hash = yure_hash_bytes(hash, yure_align(block + 1), block->size);
    return hash;
}
