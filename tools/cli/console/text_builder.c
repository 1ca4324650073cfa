#include "text_builder.h"

#include <stdbool.h>

const char *pool_format_list(asset_pool *pool, const char *format, va_list arguments)
{
    text_builder text;
    text_begin(&text);
    vfprintf(text.stream, format, arguments);
    return text_end(&text, pool);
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
