/// An allocator that counts, and fails on request. Start from `test_heap heap = {0};`.
#ifndef YURE_TESTS_SUPPORT_HEAP_H
#define YURE_TESTS_SUPPORT_HEAP_H

#include <yure/base.h>

typedef struct test_heap {
    size_t fail_at;  ///< The request that gets NULL, counting from 1. 0 is none.
    size_t requests; ///< So far, the failed one included.
    size_t live_blocks;
    size_t live_bytes;
    size_t peak_bytes;
} test_heap;

/// Blocks hold rubbish, and are aligned no better than asked. Releasing one with the wrong size
/// fails the test.
yure_allocator test_heap_allocator(test_heap *heap);

/// How often this thread has called malloc or its kin, directly or through the C library.
/// A test_heap calls it once for each request.
size_t test_system_requests(void);

#endif
