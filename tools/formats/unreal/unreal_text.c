#include "unreal_text.h"

#include "unreal_pins.h"

#include <string.h>
#include <strings.h>

#define NODE_CLASS "AnimGraphNode_KawaiiPhysics"

typedef struct text_reader {
    unreal_parser *parser;
    unreal_text *text;
    size_t depth;
    size_t node_depth; ///< Of the open node's block; 0 outside one.
    uint32_t node_line;
    unreal_node node;
    unreal_graph graph;
    unreal_block *block; ///< The open node's, or else the last to begin.
    bool has_properties;
} text_reader;

/// What follows the prefix, or NULL.
static const char *after(const char *line, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncasecmp(line, prefix, length) == 0 ? line + length : NULL;
}

/// The word after a marker such as ` Name=`, without its quotes. Empty if there is none.
static const char *word_after(asset_pool *pool, const char *line, const char *marker)
{
    const char *start = strstr(line, marker);
    if (!start)
        return "";
    start += strlen(marker);
    start += *start == '"';
    size_t length = strcspn(start, "\" ,)");
    return memcpy(pool_alloc(pool, length + 1, 1), start, length);
}

static bool read_bindings(text_reader *reader, const char *map)
{
    const unreal_value *bindings = unreal_parse_value(reader->parser, map);
    for (const unreal_value *pair = bindings ? bindings->first : NULL; pair; pair = pair->next) {
        if (!pair->first)
            continue;
        unreal_value *bound = unreal_new_value(reader->parser, pair->first->text, "");
        bound->next = reader->node.linked;
        reader->node.linked = bound;
    }
    return bindings != NULL;
}

/// What any block may hold.
static void read_wiring(text_reader *reader, const char *line)
{
    const char *fields = after(line, "CustomProperties Pin");
    if (fields)
        unreal_graph_add_pin(&reader->graph, reader->block,
                             word_after(reader->parser->pool, fields, "PinId="), fields);
    if (!after(line, "FunctionReference=") || !strstr(line, "/Script/Engine.Kismet"))
        return;
    const char *function = word_after(reader->parser->pool, line, "MemberName=");
    if (strcmp(function, "MakeVector") == 0 || strcmp(function, "MakeRotator") == 0)
        reader->block->maker = MAKES_STRUCT;
    else if (after(function, "MakeLiteral"))
        reader->block->maker = MAKES_SAME;
}

static bool read_property(text_reader *reader, const char *line)
{
    const char *rest = after(line, "PropertyBindings=");
    if (rest)
        return read_bindings(reader, rest);
    if (reader->depth != reader->node_depth)
        return true;
    reader->has_properties = true;
    if (after(line, "Node=") || after(line, "Node ="))
        return (reader->node.settings = unreal_parse_value(reader->parser, line)) != NULL;
    if (after(line, "ShowPinForProperties")) {
        reader->node.lists_properties = true;
        reader->node.lists_legacy_gravity |= strstr(line, "=\"bUseLegacyGravity\"") != NULL;
    }
    read_wiring(reader, line);
    return true;
}

static void open_block(text_reader *reader, const char *name, const char *class_name)
{
    reader->block = pool_alloc(reader->parser->pool, 1, sizeof *reader->block);
    reader->block->name = name;
    if (strstr(class_name, "K2Node_Knot"))
        reader->block->maker = MAKES_SAME;
    else if (strstr(class_name, "K2Node_MakeStruct"))
        reader->block->maker = MAKES_STRUCT;
    else if (strstr(class_name, "K2Node_MakeArray"))
        reader->block->maker = MAKES_ARRAY;
    if (!strstr(class_name, NODE_CLASS))
        return;
    reader->node = (unreal_node){.name = *name ? name : "KawaiiPhysics", .block = reader->block};
    reader->node_depth = reader->depth;
    reader->node_line = reader->parser->line;
    reader->has_properties = false;
}

static void close_node(text_reader *reader)
{
    reader->node_depth = 0;
    if (!reader->has_properties) // An exported graph declares each node before it defines it.
        return;
    unreal_node *node = &reader->node;
    if (!node->settings)
        node->settings = unreal_new_value(reader->parser, "Node", "");
    unreal_text *text = reader->text;
    text->nodes = asset_grow(text->nodes, text->node_count, sizeof *text->nodes);
    text->nodes[text->node_count++] = *node;
}

static void begin_object(text_reader *reader, const char *line)
{
    ++reader->depth;
    if (reader->node_depth > 0)
        return;
    const char *name = word_after(reader->parser->pool, line, " Name=");
    const char *class_name = word_after(reader->parser->pool, line, " Class=");
    open_block(reader, name, *class_name ? class_name : name);
}

/// Outside any block there may be a link asset's array, or a node's `Node=` line alone.
static bool read_loose_line(text_reader *reader, const char *line)
{
    if (after(line, "((BoneReference")) {
        const unreal_text *text = reader->text;
        if (text->node_count == 0 || text->nodes[text->node_count - 1].link_asset)
            return asset_fail(reader->parser->log, NULL,
                              "%s:%u: these links follow no node of their own. Paste a link "
                              "asset's array after the node that uses it",
                              reader->parser->file, reader->parser->line);
        unreal_node *node = &text->nodes[text->node_count - 1];
        return (node->link_asset = unreal_parse_value(reader->parser, line)) != NULL;
    }
    if (after(line, "Node=")) {
        open_block(reader, "", NODE_CLASS);
        if (!read_property(reader, line))
            return false;
        close_node(reader);
    }
    return true;
}

static bool read_line(text_reader *reader, const char *line)
{
    if (after(line, "Begin Object")) {
        begin_object(reader, line);
    } else if (after(line, "End Object") && reader->depth > 0) {
        if (reader->depth-- == reader->node_depth)
            close_node(reader);
    } else if (reader->node_depth > 0) {
        return !*line || read_property(reader, line);
    } else if (reader->depth == 0) {
        return read_loose_line(reader, line);
    } else {
        read_wiring(reader, line);
    }
    return true;
}

/// A web page or a chat that the text went through may have made its spaces no-break ones.
static void mend_spaces(char *text)
{
    char *kept = text;
    for (; *text; ++text) {
        bool is_no_break = text[0] == '\xC2' && text[1] == '\xA0';
        text += is_no_break;
        *kept++ = (char)(is_no_break ? ' ' : *text);
    }
    *kept = '\0';
}

bool unreal_parse_text(unreal_parser *parser, char *decoded, unreal_text *text)
{
    *text = (unreal_text){0};
    text_reader reader = {.parser = parser, .text = text, .graph = {.parser = parser}};
    mend_spaces(decoded);
    bool read = true;
    for (char *line = decoded; read && *line;) {
        char *end = line + strcspn(line, "\n");
        char *next = end + (*end == '\n');
        *end = '\0';
        ++parser->line;
        read = read_line(&reader, line + strspn(line, " \t"));
        line = next;
    }
    for (uint32_t i = 0; read && i < text->node_count; ++i)
        read = unreal_graph_apply(&reader.graph, &text->nodes[i]);
    unreal_graph_release(&reader.graph);
    if (text->nodes)
        pool_adopt(parser->pool, text->nodes);
    if (read && reader.node_depth > 0)
        return asset_fail(parser->log, NULL,
                          "%s:%u: this node has no \"End Object\", so the text is cut short. Copy "
                          "it again",
                          parser->file, reader.node_line);
    if (read && text->node_count == 0)
        return asset_fail(parser->log, parser->file,
                          "it holds no KawaiiPhysics node. Select the nodes in Unreal's AnimGraph, "
                          "copy them, and paste them into a text file");
    return read;
}
