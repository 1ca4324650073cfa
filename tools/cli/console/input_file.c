#include "input_file.h"

#include "config/text.h"
#include "formats/io/file.h"
#include "message.h"

bool input_read(const char *path, size_t max_bytes, asset_pool *pool, yure_source *source)
{
    asset_log log = PRINTING_LOG;
    byte_span bytes;
    if (!file_read(path, max_bytes, pool, &bytes, &log))
        return FAIL("%s", log.error.message);
    *source = yure_source_of(path, bytes.data, bytes.size);
    source->warn = print_file_warning;
    return true;
}

bool input_read_text(const char *path, size_t max_bytes, yure_text *text)
{
    asset_pool pool = {0};
    yure_source source;
    yure_error error;
    *text = (yure_text){0};
    bool read = input_read(path, max_bytes, &pool, &source) &&
                (yure_text_decode(&source, text, &error) == YURE_OK || FAIL("%s", error.message));
    pool_release(&pool);
    return read;
}
