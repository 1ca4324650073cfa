/// A JSON document as a plain tree in an arena, with the line of each value.
#ifndef YURE_CONFIG_JSON_H
#define YURE_CONFIG_JSON_H

#include "arena.h"
#include "buffer.h"

enum {
    YURE_JSON_MAX_DEPTH = 16,
    YURE_JSON_MAX_VALUES = 1000000,
    YURE_JSON_MAX_MEMBERS = 128, ///< In one object.
    YURE_JSON_PATH_CAPACITY = 128,
};

typedef enum yure_json_type {
    YURE_JSON_NULL,
    YURE_JSON_BOOL, ///< `number` is 0 or 1.
    YURE_JSON_NUMBER,
    YURE_JSON_STRING,
    YURE_JSON_ARRAY,
    YURE_JSON_OBJECT,
} yure_json_type;

typedef struct yure_json {
    yure_json_type type;
    uint32_t line;
    uint32_t count;  ///< Of children.
    uint32_t index;  ///< Among its parent's.
    const char *key; ///< NULL unless the parent is an object.
    const char *string;
    double number;
    struct yure_json *parent, *first, *last, *next;
} yure_json;

/// Grows a tree in document order. Once the arena has failed, it ignores all calls.
typedef struct yure_json_builder {
    yure_arena *arena;
    yure_json *root;
    yure_json *open; ///< The array or object that is being filled.
    uint32_t line;   ///< For the next value.
} yure_json_builder;

/// Adds a value. `key` must outlast the tree, `string` is copied, and either may be NULL. An array
/// or an object then takes the values that follow, until yure_json_close.
void yure_json_add(yure_json_builder *builder, const char *key, yure_json_type type, double number,
                   const char *string);

void yure_json_close(yure_json_builder *builder);

/// Takes back the last child, which followed `previous` (NULL if it was the only one).
void yure_json_drop_after(yure_json *parent, yure_json *previous);

/// NULL unless `object` is an object with that key.
const yure_json *yure_json_member(const yure_json *object, const char *key);

/// Writes where a value is, as in "chains[0].damping". The root's path is empty.
void yure_json_path(const yure_json *value, char path[YURE_JSON_PATH_CAPACITY]);

/// The value at such a path, or the last that exists on the way there.
const yure_json *yure_json_follow(const yure_json *root, const char *path);

/// Reads the source's decoded text, and leaves that as plain JSON: decimal commas become points.
yure_result yure_json_parse(const yure_source *source, yure_text *text, yure_arena *arena,
                            const yure_json **root, yure_error *error);

/// Decodes and parses.
yure_result yure_json_read(const yure_source *source, yure_arena *arena, const yure_json **root,
                           yure_error *error);

/// Prints for people to read and compare: what fits a line stays on one. Numbers that are not
/// 32-bit integers are printed as floats.
void yure_json_print(const yure_json *root, yure_buffer *buffer);

#endif
