// Stands in front of glibc's allocator, and so also sees what its other functions allocate.
#include "support/heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

static _Thread_local size_t requests;

size_t test_system_requests(void)
{
    return requests;
}

#ifdef YURE_TEST_SANITIZED // AddressSanitizer is the allocator, and calls this.
__attribute__((visibility("default"))) void __sanitizer_malloc_hook(void *block, size_t size);

void __sanitizer_malloc_hook(void *block, size_t size)
{
    (void)block, (void)size;
    requests++;
}
#else
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.
#define REPLACEMENT __attribute__((visibility("default")))

REPLACEMENT void *malloc(size_t size)
{
    requests++;
    return __libc_malloc(size);
}

REPLACEMENT void *calloc(size_t count, size_t size)
{
    requests++;
    return __libc_calloc(count, size);
}

REPLACEMENT void *realloc(void *block, size_t size)
{
    requests++;
    return __libc_realloc(block, size);
}

REPLACEMENT void *memalign(size_t alignment, size_t size)
{
    requests++;
    return __libc_memalign(alignment, size);
}

REPLACEMENT void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

REPLACEMENT int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif
