/// Reading files whole, and text however it was saved.
#ifndef YURE_FORMATS_IO_FILE_H
#define YURE_FORMATS_IO_FILE_H

#include "authoring/log.h"
#include "memory.h"

#include <stdio.h>

typedef struct byte_span {
    const uint8_t *data;
    size_t size;
} byte_span;

/// Reads a file of at most `limit` bytes into the pool, with a zero after its end.
bool file_read(const char *path, size_t limit, asset_pool *pool, byte_span *bytes, asset_log *log);

/// Reads to the end, or to one byte past the limit. `expected` is a first guess at the size.
byte_span stream_read(FILE *stream, size_t expected, size_t limit, asset_pool *pool);

enum { FILE_PATH_BYTES = 4096 };

typedef enum file_place { FILE_FOUND, FILE_MISSING, FILE_OUTSIDE } file_place;

/// Finds a regular file that another names, in or below that one's folder and nowhere else.
file_place file_locate(const char *beside, const char *name, char resolved[FILE_PATH_BYTES]);

/// Text that yure_text_decode reads, as UTF-8 with LF line ends, and a zero after its end.
bool text_decode(const char *path, byte_span saved, asset_pool *pool, byte_span *text,
                 asset_log *log);

bool span_starts_with(byte_span span, const char *prefix);

/// The part of a path after its last slash.
const char *path_base_name(const char *path);

/// Whether a path ends in this extension, such as ".glb", in any case.
bool path_has_extension(const char *path, const char *extension);

#endif
