#include "support/heap.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/// Stored just before each block.
typedef struct header {
    void *start;
    size_t size;
} header;

static void *allocate(void *user, size_t size, size_t alignment)
{
    test_heap *heap = user;
    if (alignment == 0 || (alignment & (alignment - 1)) != 0)
        cr_assert_fail("the alignment %zu is not a power of two", alignment);
    if (++heap->requests == heap->fail_at)
        return NULL;

    // The block starts at an odd multiple of the alignment, and ends where the real one does.
    size_t wider = 2 * (alignment > sizeof(header) ? alignment : sizeof(header));
    size_t offset = wider + alignment;
    void *start = NULL;
    if (posix_memalign(&start, wider, offset + size) != 0)
        return NULL;
    char *block = (char *)start + offset;
    memcpy(block - sizeof(header), &(header){start, size}, sizeof(header));
    memset(block, 0xFF, size); // A NaN as a float, and far out of range as an index.

    ++heap->live_blocks;
    heap->live_bytes += size;
    if (heap->live_bytes > heap->peak_bytes)
        heap->peak_bytes = heap->live_bytes;
    return block;
}

static void release(void *user, void *memory, size_t size)
{
    test_heap *heap = user;
    if (!memory)
        return;
    header before;
    memcpy(&before, (char *)memory - sizeof before, sizeof before);
    if (before.size != size)
        cr_expect_fail("a block of %zu bytes was released as %zu", before.size, size);
    --heap->live_blocks;
    heap->live_bytes -= before.size;
    free(before.start);
}

yure_allocator test_heap_allocator(test_heap *heap)
{
    return (yure_allocator){.allocate = allocate, .release = release, .user = heap};
}
