// Blocks from the host's allocator that are released together.
#ifndef YURE_BASE_POOL_H
#define YURE_BASE_POOL_H

#include <yure/base.h>

// Of every block: a cache line, so that no row of lanes straddles two.
enum { YURE_ALIGNMENT = 64 };

typedef struct yure_pool {
    yure_allocator allocator;
    struct yure_block *last;
    size_t bytes;
    bool exhausted; // Once an allocation fails, all later ones do, so one test covers a group.
} yure_pool;

// Zeroed memory, or NULL.
void *yure_pool_take(yure_pool *pool, size_t count, size_t size);
#define YURE_TAKE(pool, count, type) ((type *)yure_pool_take(pool, count, sizeof(type)))

// Takes the pool by value, since it may live in one of its own blocks.
void yure_pool_release(yure_pool pool);

// Folds the contents of every block into a hash.
uint64_t yure_pool_hash(const yure_pool *pool, uint64_t hash);

uint64_t yure_hash_bytes(uint64_t hash, const void *bytes, size_t size);

// Hands out consecutive parts of one buffer. With no buffer it only measures.
typedef struct yure_carver {
    char *buffer;
    size_t used;
} yure_carver;

static inline void *yure_carve(yure_carver *carver, size_t count, size_t size)
{
    const size_t row_alignment = 32;
    const size_t start = carver->used;
    carver->used += (count * size + row_alignment - 1) & ~(row_alignment - 1);
    return carver->buffer ? carver->buffer + start : NULL;
}
#define YURE_CARVE(carver, count, type) ((type *)yure_carve(carver, count, sizeof(type)))

static inline char *yure_align(void *memory)
{
    return (char *)memory + (0 - (uintptr_t)memory) % YURE_ALIGNMENT;
}

#endif
