#include "encoding.h"

#include "problem.h"
#include "text.h"

#include <string.h>

enum { SAMPLE_BYTES = 4096, BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD, END_OF_FILE = 0x1A };

/// Widest first, since the mark of UTF-32 starts with that of UTF-16.
static const yure_encoding wide_encodings[] = {
    {.unit = 4}, {.unit = 4, .big_endian = true}, {.unit = 2}, {.unit = 2, .big_endian = true}};

uint32_t yure_encoding_unit(yure_encoding encoding, const unsigned char *bytes)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.unit; ++i)
        unit = unit << 8U | bytes[encoding.big_endian ? i : encoding.unit - 1 - i];
    return unit;
}

void yure_encoding_add(yure_encoding encoding, yure_buffer *buffer, const char *ascii)
{
    for (; *ascii; ++ascii) {
        char unit[4] = {0};
        unit[encoding.big_endian ? encoding.unit - 1 : 0] = *ascii;
        yure_buffer_add(buffer, unit, encoding.unit);
    }
}

/// Every format that we read is rich in ASCII, even with Japanese names and comments. A wrong
/// guess at a wide encoding finds almost none.
static size_t count_ascii(yure_encoding encoding, const unsigned char *bytes, size_t count)
{
    size_t ascii = 0;
    for (size_t i = 0; i + encoding.unit <= count; i += encoding.unit) {
        uint32_t unit = yure_encoding_unit(encoding, bytes + i);
        ascii += (unit >= ' ' && unit < 0x7F) || unit == '\n' || unit == '\r' || unit == '\t';
    }
    return ascii;
}

yure_encoding yure_encoding_detect(const unsigned char *bytes, size_t count)
{
    if (count >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0)
        return (yure_encoding){.unit = 1, .mark = 3};

    size_t sample = count < SAMPLE_BYTES ? count : SAMPLE_BYTES;
    yure_encoding best = {.unit = 1};
    size_t most = sample / 8 + 2;
    for (size_t i = 0; i < sizeof wide_encodings / sizeof wide_encodings[0]; ++i) {
        yure_encoding encoding = wide_encodings[i];
        if (count >= encoding.unit && yure_encoding_unit(encoding, bytes) == BYTE_ORDER_MARK) {
            encoding.mark = encoding.unit;
            return encoding;
        }
        size_t ascii_bytes = count_ascii(encoding, bytes, sample) * encoding.unit;
        if (ascii_bytes > most) {
            most = ascii_bytes;
            best = encoding;
        }
    }
    return best;
}

size_t yure_utf8_length(const unsigned char *bytes, size_t count)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return 1;
    size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > count)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; ++i) {
        if ((bytes[i] & 0xC0U) != 0x80U)
            return 0;
        code = code << 6U | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

static void add_character(yure_buffer *buffer, uint32_t code)
{
    static const unsigned char leads[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
        code = REPLACEMENT;
    size_t length = 1 + (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code > 0xFFFF);
    unsigned char bytes[4];
    for (size_t i = length - 1; i > 0; --i, code >>= 6U)
        bytes[i] = (unsigned char)(0x80U | (code & 0x3FU));
    bytes[0] = (unsigned char)(leads[length] | code);
    yure_buffer_add(buffer, bytes, length);
}

/// Windows-1252 is Latin-1 but for these, from 0x80.
static uint32_t from_windows_1252(unsigned char byte)
{
    static const uint16_t upper[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? upper[byte - 0x80] : byte;
}

static void add_narrow(yure_buffer *buffer, const unsigned char *bytes, size_t count)
{
    size_t copied = 0;
    for (size_t i = 0; i < count;) {
        size_t length = yure_utf8_length(bytes + i, count - i);
        if (length == 0) {
            yure_buffer_add(buffer, bytes + copied, i - copied);
            add_character(buffer, from_windows_1252(bytes[i]));
            copied = ++i;
        }
        i += length;
    }
    yure_buffer_add(buffer, bytes + copied, count - copied);
}

static void add_wide(yure_buffer *buffer, yure_encoding encoding, const unsigned char *bytes,
                     size_t count)
{
    for (size_t i = 0; i + encoding.unit <= count; i += encoding.unit) {
        uint32_t code = yure_encoding_unit(encoding, bytes + i);
        if (encoding.unit == 2 && code >> 10U == 0x36 && i + 4 <= count) {
            uint32_t low = yure_encoding_unit(encoding, bytes + i + 2);
            if (low >> 10U == 0x37) {
                code = 0x10000 + ((code & 0x3FFU) << 10U | (low & 0x3FFU));
                i += 2;
            }
        }
        add_character(buffer, code);
    }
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

yure_result yure_text_decode(const yure_source *source, yure_text *text, yure_error *error)
{
    const unsigned char *bytes = source->bytes ? source->bytes : (const void *)"";
    yure_encoding encoding = yure_encoding_detect(bytes, source->byte_count);
    size_t count = source->byte_count - encoding.mark;
    yure_buffer buffer = {.text.allocator = source->allocator};
    yure_buffer_reserve(&buffer, count / encoding.unit);
    if (encoding.unit == 1)
        add_narrow(&buffer, bytes + encoding.mark, count);
    else
        add_wide(&buffer, encoding, bytes + encoding.mark, count);

    yure_text decoded = {0};
    if (yure_buffer_finish(&buffer, &decoded, error) != YURE_OK)
        return YURE_ERROR_OUT_OF_MEMORY;
    tidy(&decoded);
    size_t readable = strlen(decoded.bytes);
    if (readable < decoded.byte_count) {
        yure_place place = {source->name, yure_line_at(decoded.bytes, readable)};
        yure_text_release(&decoded);
        return yure_problem(error, YURE_ERROR_FORMAT, place,
                            "this is binary data, not text; if it is the right file, save it as "
                            "plain text in UTF-8");
    }
    *text = decoded;
    return YURE_OK;
}
