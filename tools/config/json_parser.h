/// All that the rig reader needs of a JSON library. json_parser_jansson.c provides it; a platform
/// without Jansson links another file in its place.
#ifndef YURE_CONFIG_JSON_PARSER_H
#define YURE_CONFIG_JSON_PARSER_H

#include "json.h"

typedef struct yure_json_fault {
    uint32_t line, column; ///< From 1, or 0 if unknown.
    char cause[160];
} yure_json_fault;

/// Parses UTF-8, and gives each value to yure_json_add and yure_json_close in document order.
/// Depth, size and repeated keys have been checked already. Returns YURE_OK,
/// YURE_ERROR_OUT_OF_MEMORY, or YURE_ERROR_FORMAT with the fault.
yure_result yure_json_parse(const char *text, size_t length, yure_json_builder *builder,
                            yure_json_fault *fault);

#endif
