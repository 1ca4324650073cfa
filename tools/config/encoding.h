/// UTF-8, and the UTF-16 of JSON's escapes and of files that start with its byte-order mark.
/// No converter is on every platform that a game runs on, or keeps to the host's allocator.
#ifndef YURE_CONFIG_ENCODING_H
#define YURE_CONFIG_ENCODING_H

#include "buffer.h"

typedef struct yure_encoding {
    size_t unit; ///< Bytes in a code unit: 1 or 2.
    bool big_endian;
    size_t mark; ///< Bytes in the file's byte-order mark.
} yure_encoding;

/// What the file's byte-order mark says. Without one it is UTF-8.
yure_encoding yure_encoding_of(const yure_source *source);

/// The code unit that starts at `bytes`.
uint32_t yure_encoding_unit(yure_encoding encoding, const unsigned char *bytes);

/// Adds a unit of UTF-16 as UTF-8. `pending` starts as 0, and holds the first half of a pair until
/// the second comes. False for a half that has no partner.
bool yure_add_utf16_unit(yure_buffer *buffer, uint32_t unit, uint32_t *pending);

/// How many bytes at the start of a string are well-formed UTF-8.
size_t yure_utf8_span(const char *text);

/// yure_text_decode for a format that reads only ASCII: other bytes pass as they are.
yure_result yure_text_decode_ascii(const yure_source *source, yure_text *text, yure_error *error);

#endif
