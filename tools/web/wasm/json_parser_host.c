// The rig reader's JSON parser, in place of Jansson: src/json.ts parses, and calls back.
#include "binding.h"
#include "config/json_parser.h"

#include <stdio.h>

bool WEB_IMPORT(parse_json)(const char *text, size_t length);

static yure_json_builder *current_builder;
static yure_json_fault *current_fault;

void WEB_EXPORT(json_add)(const char *key, yure_json_type type, double number, const char *string)
{
    yure_json_add(current_builder, key, type, number, string);
}

void WEB_EXPORT(json_close)(void)
{
    yure_json_close(current_builder);
}

void WEB_EXPORT(json_fail)(uint32_t line, uint32_t column, const char *cause)
{
    current_fault->line = line;
    current_fault->column = column;
    (void)snprintf(current_fault->cause, sizeof current_fault->cause, "%s", cause);
}

yure_result yure_json_parse(const char *text, size_t length, yure_json_builder *builder,
                            yure_json_fault *fault)
{
    current_builder = builder;
    current_fault = fault;
    return host_parse_json(text, length) ? YURE_OK : YURE_ERROR_FORMAT;
}
