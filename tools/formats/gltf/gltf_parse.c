// The container: GLB chunks, the JSON and the buffers.
#include "formats/io/asset_limits.h"
#include "gltf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct glb_chunks {
    byte_span json, binary;
} glb_chunks;

static bool cut_short(const char *path, const char *part, size_t has, size_t needs, asset_log *log)
{
    return asset_fail(log, path,
                      "is cut short: its %s has %zu of %zu bytes. Copy or export it again.", part,
                      has, needs);
}

static bool has_chunk_at(byte_span file, size_t at, uint32_t type)
{
    return at + GLB_CHUNK_HEADER_BYTES <= file.size && read_uint32(file.data + at + 4) == type;
}

/// The header's total length is often wrong, so only the chunks' own are believed.
static bool split_glb(const char *path, byte_span file, glb_chunks *chunks, asset_log *log)
{
    size_t at = GLB_HEADER_BYTES + GLB_CHUNK_HEADER_BYTES;
    if (file.size < at)
        return cut_short(path, "header", file.size, at, log);
    if (read_uint32(file.data + 4) != 2)
        return asset_fail(log, path, "is GLB version %u. Export it as glTF 2.0.",
                          read_uint32(file.data + 4));
    if (!has_chunk_at(file, GLB_HEADER_BYTES, GLB_JSON_CHUNK))
        return asset_fail(log, path, "is damaged: its first chunk is not JSON. Export it again.");
    chunks->json = (byte_span){file.data + at, read_uint32(file.data + GLB_HEADER_BYTES)};
    if (chunks->json.size > file.size - at)
        return cut_short(path, "JSON chunk", file.size - at, chunks->json.size, log);
    at += chunks->json.size;
    // Chunks come unpadded, or with padding that their length leaves out.
    while (at % 4 && !has_chunk_at(file, at, GLB_BINARY_CHUNK))
        ++at;
    if (has_chunk_at(file, at, GLB_BINARY_CHUNK)) {
        size_t size = read_uint32(file.data + at);
        at += GLB_CHUNK_HEADER_BYTES;
        chunks->binary = (byte_span){file.data + at, size < file.size - at ? size : file.size - at};
    }
    return true;
}

/// Jansson recurses, and takes many times a value's text in memory, so the limits come first.
static bool check_json_limits(const char *path, byte_span text, asset_log *log)
{
    long depth = 0;
    long values = 0;
    bool quoted = false;
    for (size_t i = 0; i < text.size; ++i) {
        uint8_t c = text.data[i];
        if (quoted) {
            i += c == '\\';
            quoted = c != '"';
            continue;
        }
        quoted = c == '"';
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        values += c == '[' || c == '{' || c == ',';
        if (depth > ASSET_MAX_JSON_DEPTH)
            return asset_fail(log, path,
                              "byte %zu: the JSON nests deeper than the limit of %d. Export it "
                              "without custom properties.",
                              i, ASSET_MAX_JSON_DEPTH);
        if (values > ASSET_MAX_JSON_VALUES)
            return asset_fail(
                log, path,
                "its JSON holds more than the limit of %d values. Export it with fewer clips.",
                ASSET_MAX_JSON_VALUES);
    }
    return true;
}

static bool parse_json(gltf_document *document, byte_span text, asset_log *log)
{
    if (!check_json_limits(document->path, text, log))
        return false;
    json_error_t error;
    document->root = json_loadb((const char *)text.data, text.size, JSON_ALLOW_NUL, &error);
    if (!document->root)
        return asset_fail(log, document->path,
                          "line %d, column %d of its JSON: %s. Mend it there, or export it again.",
                          error.line, error.column, error.text);
    const json_t *asset = gltf_list(document, "asset");
    if (!asset && !gltf_list(document, "nodes"))
        return asset_fail(
            log, document->path,
            "is JSON but not glTF: it has no \"asset\". A rig file goes after --rig.");
    if (gltf_text(asset, "version")[0] == '1')
        return asset_fail(log, document->path, "is glTF 1.0. Export it as glTF 2.0.");
    return true;
}

static bool check_lists(const gltf_document *document, asset_log *log)
{
    static const char *const names[] = {"nodes",       "skins",   "animations", "accessors",
                                        "bufferViews", "buffers", "images"};
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
        const json_t *list = gltf_list(document, names[i]);
        if (list && !json_is_array(list) && !json_is_null(list))
            return asset_fail(log, document->path,
                              "\"%s\" must be a list. Export it again as glTF 2.0.", names[i]);
        for (size_t item = 0; item < json_array_size(list); ++item)
            if (!json_is_object(json_array_get(list, item)))
                return asset_fail(log, document->path,
                                  "%s[%zu] must be an object. Export it again.", names[i], item);
    }
    return true;
}

static bool read_buffer(gltf_document *document, size_t index, byte_span binary, asset_log *log)
{
    const json_t *buffer = json_array_get(gltf_list(document, "buffers"), index);
    byte_span *bytes = &document->buffers[index];
    const char *uri = gltf_text(buffer, "uri");
    char place[48];
    (void)snprintf(place, sizeof place, "buffers[%zu]", index);
    if (json_is_true(json_object_get(gltf_meshopt(buffer), "fallback")))
        return true;
    if (*uri)
        return gltf_read_uri(document, uri, place, bytes, log);
    if (index == 0 && !binary.data)
        return asset_fail(log, document->path,
                          "%s has no uri, and the file has no binary chunk. It may be cut short: "
                          "copy or export it again.",
                          place);
    if (index == 0)
        *bytes = binary;
    return true;
}

/// A buffer's stated length may be wrong either way. What counts is that its views are whole.
static bool check_stored_range(const gltf_document *document, const json_t *range, size_t view,
                               asset_log *log)
{
    int32_t buffer = gltf_index(json_object_get(range, "buffer"),
                                json_array_size(gltf_list(document, "buffers")));
    size_t offset = 0;
    size_t length = 0;
    if (buffer == YURE_NONE || !gltf_size(range, "byteOffset", &offset) ||
        !gltf_size(range, "byteLength", &length))
        return asset_fail(
            log, document->path,
            "bufferViews[%zu]: its buffer, byteOffset or byteLength is not valid. Export it again.",
            view);
    size_t size = document->buffers[buffer].size;
    if (offset + length > size)
        return asset_fail(log, document->path,
                          "bufferViews[%zu] ends at byte %zu, but buffers[%d] has %zu. The data is "
                          "cut short: copy or export it again.",
                          view, offset + length, buffer, size);
    return true;
}

static bool read_buffers(gltf_document *document, byte_span binary, asset_log *log)
{
    const json_t *views = gltf_list(document, "bufferViews");
    size_t count = json_array_size(gltf_list(document, "buffers"));
    document->buffers = pool_alloc(&document->pool, count, sizeof *document->buffers);
    document->views = pool_alloc(&document->pool, json_array_size(views), sizeof *document->views);
    document->accessors =
        pool_alloc(&document->pool, json_array_size(gltf_list(document, "accessors")),
                   sizeof *document->accessors);
    for (size_t i = 0; i < count; ++i)
        if (!read_buffer(document, i, binary, log))
            return false;
    for (size_t i = 0; i < json_array_size(views); ++i) {
        const json_t *view = json_array_get(views, i);
        const json_t *packed = gltf_meshopt(view);
        if (!check_stored_range(document, packed ? packed : view, i, log))
            return false;
    }
    return true;
}

gltf_document *gltf_parse(const char *path, byte_span bytes, asset_log *log)
{
    gltf_document *document = asset_alloc(1, sizeof *document);
    document->path = pool_text(&document->pool, path);
    document->bytes_read = bytes.size;
    document->side_files = json_array();
    glb_chunks chunks = {.json = bytes};
    asset_pool text_pool = {0};
    byte_span text = {0};
    bool parsed = (!span_starts_with(bytes, "glTF") || split_glb(path, bytes, &chunks, log)) &&
                  text_decode(path, chunks.json, &text_pool, &text, log) &&
                  parse_json(document, text, log);
    pool_release(&text_pool);
    if (parsed && check_lists(document, log) && read_buffers(document, chunks.binary, log))
        return document;
    gltf_destroy(document);
    return NULL;
}

void gltf_destroy(gltf_document *document)
{
    if (!document)
        return;
    json_decref(document->root);
    json_decref(document->losses);
    json_decref(document->side_files);
    pool_release(&document->pool);
    free(document);
}
