/// The encodings of saved text, one character at a time.
#ifndef YURE_CONFIG_ENCODING_H
#define YURE_CONFIG_ENCODING_H

#include "buffer.h"

typedef struct yure_encoding {
    size_t unit; ///< Bytes in a code unit: 1, 2 or 4.
    bool big_endian;
    size_t mark; ///< Bytes in the file's byte-order mark.
} yure_encoding;

yure_encoding yure_encoding_detect(const unsigned char *bytes, size_t count);

/// The code unit that starts at `bytes`.
uint32_t yure_encoding_unit(yure_encoding encoding, const unsigned char *bytes);

/// Adds ASCII text in an encoding.
void yure_encoding_add(yure_encoding encoding, yure_buffer *buffer, const char *ascii);

/// The length of the well-formed UTF-8 character at `bytes`, or 0.
size_t yure_utf8_length(const unsigned char *bytes, size_t count);

#endif
