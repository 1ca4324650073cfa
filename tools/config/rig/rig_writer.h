/// Puts single values into a rig file's tree. `key` is NULL inside a list.
#ifndef YURE_CONFIG_RIG_WRITER_H
#define YURE_CONFIG_RIG_WRITER_H

#include "config/json.h"
#include "rig_format.h"

typedef struct rig_writer {
    yure_rig_def def;
    yure_json_builder tree;
    rig_names names;
    yure_error error; ///< The first.
} rig_writer;

/// Records why the definition cannot be written, unless there is a cause already.
void yure_put_refusal(rig_writer *writer, const char *key, yure_result code, const char *cause);

/// Starts an array or an object, which yure_json_close ends.
void yure_put_open(rig_writer *writer, const char *key, yure_json_type type);

void yure_put_string(rig_writer *writer, const char *key, const char *string);

void yure_put_number(rig_writer *writer, const char *key, double number);

void yure_put_floats(rig_writer *writer, const char *key, const float *numbers, size_t count);

void yure_put_choice(rig_writer *writer, const char *key, const char *const *choices,
                     int32_t chosen);

/// By name where that reads back as the same item, and otherwise by index.
void yure_put_reference(rig_writer *writer, const char *key, const yure_name_index *names,
                        int32_t item);

void yure_put_bones(rig_writer *writer, const char *key, const int32_t *bones, uint32_t count);

#endif
