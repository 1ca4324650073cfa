/// What the pins of a copied graph hold, with wires followed to the nodes that make constants.
#ifndef YURE_FORMATS_UNREAL_UNREAL_PINS_H
#define YURE_FORMATS_UNREAL_UNREAL_PINS_H

#include "unreal_text.h"

/// What a block of the text does with its input pins.
typedef enum unreal_maker {
    MAKES_UNKNOWN, ///< Its value is known only in play.
    MAKES_SAME,    ///< A reroute node or a literal.
    MAKES_STRUCT,
    MAKES_ARRAY,
} unreal_maker;

typedef struct unreal_block {
    const char *name;
    unreal_maker maker;
    struct unreal_pin *first_pin, *last_pin;
} unreal_block;

/// Zero but for `parser` is an empty graph.
typedef struct unreal_graph {
    unreal_parser *parser;
    struct json_t *by_link; ///< The index in `pins` of each "BlockName PinId".
    struct unreal_pin **pins;
    uint32_t pin_count;
    size_t bytes_read; ///< Wires can lead to one pin many times.
    bool failed;
} unreal_graph;

/// Keeps a pin's bracketed fields unread, since most pins of a graph have no bearing.
void unreal_graph_add_pin(unreal_graph *graph, unreal_block *block, const char *id,
                          const char *fields);

/// Puts the values of a node's pins before its settings, and lists what only play can tell.
bool unreal_graph_apply(unreal_graph *graph, unreal_node *node);

void unreal_graph_release(unreal_graph *graph);

#endif
