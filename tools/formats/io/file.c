#include "file.h"

#include "asset_limits.h"
#include "config/text.h"

#include <errno.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

_Static_assert(FILE_PATH_BYTES >= PATH_MAX, "realpath needs PATH_MAX bytes");

static bool refuse_size(const char *path, size_t limit, asset_log *log)
{
    return asset_fail(
        log, path, "is larger than the limit of %.3g MB. If it is the right file, save less in it.",
        (double)limit / MEGABYTE);
}

byte_span stream_read(FILE *stream, size_t expected, size_t limit, asset_pool *pool)
{
    uint8_t *data = NULL;
    size_t size = 0;
    for (size_t capacity = expected + 1;;
         capacity = 2 * capacity > limit ? limit + 1 : 2 * capacity) {
        data = asset_resize(data, capacity + 1);
        size += fread(data + size, 1, capacity - size, stream);
        if (size < capacity || size > limit)
            break;
    }
    data[size] = 0;
    return (byte_span){pool_adopt(pool, data), size};
}

bool file_read(const char *path, size_t limit, asset_pool *pool, byte_span *bytes, asset_log *log)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file)
        return asset_fail(log, path, "cannot be opened: %s. Check the path.", strerror(errno));
    bool read = false;
    if (S_ISDIR(status.st_mode)) {
        asset_fail(log, path, "is a folder. Name the file inside it.");
    } else if ((uint64_t)status.st_size > limit) {
        refuse_size(path, limit, log);
    } else {
        *bytes = stream_read(file, (size_t)status.st_size, limit, pool);
        if (ferror(file))
            asset_fail(log, path, "cannot be read: %s.", strerror(errno));
        else
            read = bytes->size <= limit || refuse_size(path, limit, log);
    }
    (void)fclose(file);
    return read;
}

/// By its text alone, so that the answer does not tell which files exist out there.
static bool name_leaves_folder(const char *name)
{
    if (name[0] == '/' || name[strcspn(name, ":/")] == ':')
        return true;
    for (int depth = 0; *name; name += strspn(name, "/")) {
        size_t length = strcspn(name, "/");
        if (length == 2 && strncmp(name, "..", 2) == 0)
            --depth;
        else if (length != 1 || *name != '.')
            ++depth;
        if (depth < 0)
            return true;
        name += length;
    }
    return false;
}

file_place file_locate(const char *beside, const char *name, char resolved[FILE_PATH_BYTES])
{
    char folder[FILE_PATH_BYTES];
    char joined[2 * FILE_PATH_BYTES];
    if (name_leaves_folder(name))
        return FILE_OUTSIDE;
    (void)snprintf(joined, sizeof joined, "%.*s.", (int)(path_base_name(beside) - beside), beside);
    if (!realpath(joined, folder))
        return FILE_MISSING;
    (void)snprintf(joined, sizeof joined, "%s/%s", folder, name);
    struct stat status;
    if (!realpath(joined, resolved) || stat(resolved, &status) != 0)
        return FILE_MISSING;
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(resolved, folder, length) != 0 || (resolved[length] != '/' && resolved[length]))
        return FILE_OUTSIDE; // Through a symbolic link.
    return S_ISREG(status.st_mode) ? FILE_FOUND : FILE_MISSING;
}

bool text_decode(const char *path, byte_span saved, asset_pool *pool, byte_span *text,
                 asset_log *log)
{
    yure_source source = yure_source_of(path, saved.data, saved.size);
    yure_text decoded = {0};
    if (yure_text_decode(&source, &decoded, &log->error) != YURE_OK)
        return false;
    *text =
        (byte_span){pool_copy(pool, decoded.bytes, decoded.byte_count + 1, 1), decoded.byte_count};
    yure_text_release(&decoded);
    return true;
}

bool span_starts_with(byte_span span, const char *prefix)
{
    size_t length = strlen(prefix);
    return span.size >= length && memcmp(span.data, prefix, length) == 0;
}

const char *path_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
