#include "config/encoding.h"
#include "config/problem.h"
#include "rig_writer.h"

#include <float.h>
#include <math.h>

void yure_put_refusal(rig_writer *writer, const char *key, yure_result code, const char *cause)
{
    if (writer->error.code != YURE_OK)
        return;
    char path[YURE_JSON_PATH_CAPACITY];
    yure_json_path(writer->tree.open, path);
    yure_problem(&writer->error, code, (yure_place){0}, "%s%s%s: %s", path, *path && key ? "." : "",
                 key ? key : "", cause);
}

void yure_put_open(rig_writer *writer, const char *key, yure_json_type type)
{
    yure_json_add(&writer->tree, key, type, 0, NULL);
}

void yure_put_string(rig_writer *writer, const char *key, const char *string)
{
    if (string && string[yure_utf8_span(string)])
        yure_put_refusal(writer, key, YURE_ERROR_FORMAT, "this text is not UTF-8; convert it");
    yure_json_add(&writer->tree, key, YURE_JSON_STRING, 0, string ? string : "");
}

void yure_put_number(rig_writer *writer, const char *key, double number)
{
    if (!(fabs(number) <= DBL_MAX))
        yure_put_refusal(writer, key, YURE_ERROR_RANGE,
                         "a number is not finite; set it to one that is");
    yure_json_add(&writer->tree, key, YURE_JSON_NUMBER, number, NULL);
}

void yure_put_floats(rig_writer *writer, const char *key, const float *numbers, size_t count)
{
    yure_put_open(writer, key, YURE_JSON_ARRAY);
    for (size_t i = 0; i < count; ++i)
        yure_put_number(writer, NULL, numbers[i]);
    yure_json_close(&writer->tree);
}

void yure_put_choice(rig_writer *writer, const char *key, const char *const *choices,
                     int32_t chosen)
{
    for (int32_t i = 0; choices[i]; ++i) {
        if (i == chosen) {
            yure_put_string(writer, key, choices[i]);
            return;
        }
    }
    yure_put_refusal(writer, key, YURE_ERROR_RANGE,
                     "not a value of its enumeration; set it to one");
}

void yure_put_reference(rig_writer *writer, const char *key, const yure_name_index *names,
                        int32_t item)
{
    if ((uint32_t)item >= names->count)
        yure_put_refusal(writer, key, YURE_ERROR_RANGE,
                         "an index is out of range; refer to one that exists");
    else if (yure_name_index_is_unique(names, item) &&
             !names->names[item][yure_utf8_span(names->names[item])])
        yure_put_string(writer, key, names->names[item]);
    else
        yure_put_number(writer, key, item);
}

void yure_put_bones(rig_writer *writer, const char *key, const int32_t *bones, uint32_t count)
{
    yure_put_open(writer, key, YURE_JSON_ARRAY);
    for (uint32_t i = 0; i < count; ++i)
        yure_put_reference(writer, NULL, &writer->names.bones, bones[i]);
    yure_json_close(&writer->tree);
}
