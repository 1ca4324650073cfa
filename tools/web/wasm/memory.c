#include "binding.h"

#include <stdlib.h>

yure_error web_error;

static size_t bytes_in_use;

static void *allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    void *memory = aligned_alloc(alignment, size);
    bytes_in_use += memory ? size : 0;
    return memory;
}

static void release(void *user, void *memory, size_t size)
{
    (void)user;
    bytes_in_use -= memory ? size : 0;
    free(memory);
}

const yure_allocator WEB_ALLOCATOR = {allocate, release, NULL};

void *web_allocate(size_t size)
{
    void *memory = allocate(NULL, size, _Alignof(max_align_t));
    if (!memory)
        web_error = (yure_error){YURE_ERROR_OUT_OF_MEMORY,
                                 "out of memory; dispose of characters that are not in use"};
    return memory;
}

void web_release(void *memory, size_t size)
{
    release(NULL, memory, size);
}

size_t WEB_EXPORT(bytes_in_use)(void)
{
    return bytes_in_use;
}

const char *WEB_EXPORT(error_message)(void)
{
    return web_error.message;
}

const char *WEB_EXPORT(version)(void)
{
    return yure_version();
}
