/// Makes the JSON values that Jansson has no one call for.
#ifndef YURE_FORMATS_IO_JSON_VALUES_H
#define YURE_FORMATS_IO_JSON_VALUES_H

#include <jansson.h>
#include <stdint.h>

/// Takes over `item`, adds it to the object's list of that name, and returns its index.
int32_t json_list_add(json_t *object, const char *list, json_t *item);

/// JSON holds only UTF-8, so any other byte is shown as in \x94. NULL gives null.
json_t *json_from_text(const char *raw);

json_t *json_from_floats(const float *values, size_t count);

/// What is not finite gives null.
json_t *json_from_measure(double value);

#endif
