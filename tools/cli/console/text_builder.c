#include "text_builder.h"

#include <stdbool.h>

const char *pool_format_list(asset_pool *pool, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = pool_alloc(pool, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

const char *pool_format(asset_pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = pool_format_list(pool, format, arguments);
    va_end(arguments);
    return text;
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

void text_begin(text_builder *builder)
{
    builder->stream = asset_present(open_memstream(&builder->text, &builder->length));
}

const char *text_end(text_builder *builder, asset_pool *pool)
{
    bool complete = !ferror(builder->stream);
    complete = fclose(builder->stream) == 0 && complete;
    return pool_adopt(pool, asset_present(complete ? builder->text : NULL));
}
