// A rig file as JSON.parse takes it, however it was saved.
#include "binding.h"
#include "config/json.h"
#include "config/problem.h"
#include "config/text.h"

void WEB_IMPORT(take_json)(const char *text, size_t length);

bool WEB_EXPORT(plain_json)(const char *name, const void *file, size_t file_size)
{
    yure_source source = yure_source_of(name, file, file_size);
    source.allocator = WEB_ALLOCATOR;
    yure_arena arena = {.allocator = source.allocator};
    const yure_json *root = NULL;
    yure_text text = {0};
    yure_source checked;
    const bool read = yure_source_take(&source, &checked, &web_error) == YURE_OK &&
                      yure_text_decode(&source, &text, &web_error) == YURE_OK &&
                      yure_json_parse(&source, &text, &arena, &root, &web_error) == YURE_OK;
    if (read)
        host_take_json(text.bytes, text.byte_count);
    yure_text_release(&text);
    yure_arena_release(&arena);
    return read;
}
