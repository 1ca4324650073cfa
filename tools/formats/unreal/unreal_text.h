/// Unreal's clipboard text as trees of values. It knows the syntax, and none of the settings.
#ifndef YURE_FORMATS_UNREAL_UNREAL_TEXT_H
#define YURE_FORMATS_UNREAL_UNREAL_TEXT_H

#include "authoring/log.h"
#include "formats/io/memory.h"

enum { UNREAL_MAX_DEPTH = 32, UNREAL_MAX_VALUES = 1000000 };

/// `Key=text`, `Key=(children)` or `Key=text(children)`. The items of an array have an empty key.
typedef struct unreal_value {
    const char *key;
    const char *text; ///< Without quotes and escapes.
    struct unreal_value *parent, *first, *next;
    uint32_t line;
    bool has_brackets;
    bool seen;    ///< Something has looked it up.
    bool settled; ///< Nothing below it needs looking up.
} unreal_value;

/// A KawaiiPhysics node.
typedef struct unreal_node {
    const char *name;
    struct unreal_block *block;
    /// The value of `Node=`, with those of its pins put before the fields that they replace.
    unreal_value *settings;
    unreal_value *linked;     ///< A list whose keys are the settings that only play supplies.
    unreal_value *link_asset; ///< An array of links that was pasted after it, or NULL.
    bool lists_properties, lists_legacy_gravity; ///< In its ShowPinForProperties lines.
} unreal_node;

typedef struct unreal_text {
    unreal_node *nodes;
    uint32_t node_count;
} unreal_text;

typedef struct unreal_parser {
    const char *file;
    asset_pool *pool;
    asset_log *log;
    uint32_t line;
    uint32_t value_count;
} unreal_parser;

/// A value on the parser's line, with no children yet.
unreal_value *unreal_new_value(const unreal_parser *parser, const char *key, const char *text);

/// Parses one value that ends with its string. NULL on failure.
unreal_value *unreal_parse_value(unreal_parser *parser, const char *text);

/// Finds the nodes in decoded text, and cuts that text into lines.
bool unreal_parse_text(unreal_parser *parser, char *decoded, unreal_text *text);

/// A struct's field, in any case, or NULL. `parent` may be NULL. The field counts as seen.
unreal_value *unreal_field(const unreal_value *parent, const char *key);

#endif
