#include "encoding.h"

#include "problem.h"
#include "text.h"

#include <string.h>

enum { END_OF_FILE = 0x1A };

yure_encoding yure_encoding_of(const yure_source *source)
{
    const size_t count = source->bytes ? source->byte_count : 0;
    if (count >= 3 && memcmp(source->bytes, "\xEF\xBB\xBF", 3) == 0)
        return (yure_encoding){.unit = 1, .mark = 3};
    if (count >= 2 && memcmp(source->bytes, "\xFF\xFE", 2) == 0)
        return (yure_encoding){.unit = 2, .mark = 2};
    if (count >= 2 && memcmp(source->bytes, "\xFE\xFF", 2) == 0)
        return (yure_encoding){.unit = 2, .mark = 2, .big_endian = true};
    return (yure_encoding){.unit = 1};
}

uint32_t yure_encoding_unit(yure_encoding encoding, const unsigned char *bytes)
{
    if (encoding.unit == 1)
        return bytes[0];
    return (uint32_t)bytes[!encoding.big_endian] << 8U | bytes[encoding.big_endian];
}

bool yure_add_utf16_unit(yure_buffer *buffer, uint32_t unit, uint32_t *pending)
{
    static const unsigned char leads[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    const uint32_t first = *pending;
    *pending = unit >> 10U == 0x36 ? unit : 0;
    if ((first != 0) != (unit >> 10U == 0x37))
        return false;
    uint32_t code = first ? 0x10000 + ((first & 0x3FFU) << 10U | (unit & 0x3FFU)) : unit;
    size_t length = 1 + (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code > 0xFFFF);
    unsigned char bytes[4];
    for (size_t i = length - 1; i > 0; --i, code >>= 6U)
        bytes[i] = (unsigned char)(0x80U | (code & 0x3FU));
    bytes[0] = (unsigned char)(leads[length] | code);
    yure_buffer_add(buffer, bytes, *pending ? 0 : length);
    return true;
}

/// The length of the well-formed character at `bytes`, or 0.
static size_t character_length(const unsigned char *bytes)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return bytes[0] > 0 && bytes[0] < 0x80;
    size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; ++i) {
        if ((bytes[i] & 0xC0U) != 0x80U)
            return 0;
        code = code << 6U | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

size_t yure_utf8_span(const char *text)
{
    size_t span = 0;
    for (size_t length = 1; length > 0; span += length)
        length = character_length((const unsigned char *)text + span);
    return span;
}

/// Makes CRLF, CR CR LF and a lone CR into LF. Drops the marks that joined files leave at the start
/// of a line, and the padding that old editors leave at the end.
static void tidy(yure_text *text)
{
    char *bytes = text->bytes;
    size_t kept = 0;
    for (size_t i = 0; i < text->byte_count; ++i) {
        bool starts_line = kept == 0 || bytes[kept - 1] == '\n';
        if (starts_line && strncmp(bytes + i, "\xEF\xBB\xBF", 3) == 0)
            i += 2;
        else if (bytes[i] != '\r')
            bytes[kept++] = bytes[i];
        else if (bytes[i + 1] != '\n' && strncmp(bytes + i + 1, "\r\n", 2) != 0)
            bytes[kept++] = '\n';
    }
    while (kept > 0 && (bytes[kept - 1] == '\0' || bytes[kept - 1] == END_OF_FILE))
        --kept;
    bytes[kept] = '\0';
    text->byte_count = kept;
}

/// Hands over the text if all of it is readable.
static yure_result finish(const yure_source *source, yure_text *decoded, size_t readable,
                          const char *cause, yure_text *text, yure_error *error)
{
    if (readable == decoded->byte_count) {
        *text = *decoded;
        return YURE_OK;
    }
    const yure_place place = {source->name, yure_line_at(decoded->bytes, readable)};
    yure_text_release(decoded);
    yure_problem(error, YURE_ERROR_FORMAT, place, "%s", cause);
    return YURE_ERROR_FORMAT;
}

yure_result yure_text_decode_ascii(const yure_source *source, yure_text *text, yure_error *error)
{
    const unsigned char *bytes = (const unsigned char *)(source->bytes ? source->bytes : "");
    const yure_encoding encoding = yure_encoding_of(source);
    yure_buffer buffer = {.text = {.allocator = source->allocator}};
    uint32_t pending = 0;
    if (encoding.unit == 1)
        yure_buffer_add(&buffer, bytes + encoding.mark, source->byte_count - encoding.mark);
    for (size_t i = encoding.mark; encoding.unit == 2 && i + 2 <= source->byte_count; i += 2)
        if (!yure_add_utf16_unit(&buffer, yure_encoding_unit(encoding, bytes + i), &pending))
            yure_buffer_add_string(&buffer, "\xFF"); // No more a character than the half was.

    yure_text decoded = {0};
    if (yure_buffer_finish(&buffer, &decoded, error) != YURE_OK)
        return YURE_ERROR_OUT_OF_MEMORY;
    tidy(&decoded);
    return finish(source, &decoded, strlen(decoded.bytes),
                  "this is binary data, or text in UTF-32 or in UTF-16 with no byte-order mark; if "
                  "it is the right file, save it as UTF-8",
                  text, error);
}

yure_result yure_text_decode(const yure_source *source, yure_text *text, yure_error *error)
{
    yure_text decoded = {0};
    const yure_result result = yure_text_decode_ascii(source, &decoded, error);
    if (result != YURE_OK)
        return result;
    return finish(source, &decoded, yure_utf8_span(decoded.bytes),
                  "this line is not UTF-8, and may be Shift-JIS or Windows-1252; save the file as "
                  "UTF-8, or convert it as with `iconv -f CP932 -t UTF-8`",
                  text, error);
}
