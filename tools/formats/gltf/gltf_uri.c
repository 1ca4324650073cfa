// A model may come from anyone, so its URIs reach only its own folder.
#include "formats/io/asset_limits.h"
#include "gltf.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/// -1 for a character outside base64 and its URL-safe form.
static int base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    if (c == '+' || c == '-')
        return 62;
    return c == '/' || c == '_' ? 63 : -1;
}

static bool decode_data_uri(const char *uri, asset_pool *pool, byte_span *bytes)
{
    static const char marker[] = ";base64,";
    const char *text = strstr(uri, marker);
    if (!text)
        return false;
    text += strlen(marker);
    uint8_t *data = pool_alloc(pool, strlen(text) / 4 + 1, 3);
    size_t size = 0;
    uint32_t bits = 0;
    for (int held = 0; *text && *text != '='; ++text) {
        int digit = base64_digit(*text);
        if (digit < 0 && isspace((unsigned char)*text))
            continue;
        if (digit < 0)
            return false;
        bits = (bits & 0xFFFF) << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            data[size++] = (uint8_t)(bits >> held);
        }
    }
    *bytes = (byte_span){data, size};
    return true;
}

/// Decodes %20 and its kin if asked, and takes Windows's backslashes as slashes.
static void uri_to_name(const char *uri, bool unescape, char *name)
{
    for (; *uri; ++uri, ++name) {
        *name = *uri;
        if (unescape && *uri == '%' && isxdigit((unsigned char)uri[1]) &&
            isxdigit((unsigned char)uri[2])) {
            *name = (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16);
            uri += 2;
        }
        if (*name == '\\')
            *name = '/';
    }
    *name = 0;
}

static file_place locate_uri(const char *beside, const char *uri, char resolved[FILE_PATH_BYTES])
{
    char name[FILE_PATH_BYTES];
    if (strlen(uri) >= sizeof name)
        return FILE_MISSING;
    uri_to_name(uri, true, name);
    file_place place = file_locate(beside, name, resolved);
    if (place != FILE_MISSING)
        return place;
    uri_to_name(uri, false, name); // Some exporters do not escape a name with a % in it.
    return file_locate(beside, name, resolved);
}

bool gltf_read_uri(gltf_document *document, const char *uri, const char *place, byte_span *bytes,
                   asset_log *log)
{
    const char *path = document->path;
    if (strncasecmp(uri, "data:", strlen("data:")) == 0)
        return decode_data_uri(uri, &document->pool, bytes) ||
               asset_fail(log, path, "%s: its data URI is not valid base64. Export it again.",
                          place);
    char resolved[FILE_PATH_BYTES];
    file_place found = locate_uri(path, uri, resolved);
    if (found == FILE_OUTSIDE)
        return asset_fail(log, path,
                          "%s: \"%.120s\" is outside the model's folder, where Yure does not read. "
                          "Put the file beside the model, and name it by a relative path.",
                          place, uri);
    if (found == FILE_MISSING)
        return asset_fail(log, path, "%s: \"%.120s\" is missing. Put that file beside the model.",
                          place, uri);
    size_t room =
        document->bytes_read < ASSET_MAX_BYTES ? ASSET_MAX_BYTES - document->bytes_read : 0;
    if (!file_read(resolved, room, &document->pool, bytes, log))
        return false;
    document->bytes_read += bytes->size;
    json_array_append_new(document->side_files, json_string_nocheck(resolved));
    return true;
}
