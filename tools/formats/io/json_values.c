#include "json_values.h"

#include "config/encoding.h"

#include <math.h>
#include <stdio.h>

int32_t json_list_add(json_t *object, const char *list, json_t *item)
{
    if (!json_is_array(json_object_get(object, list)))
        json_object_set_new(object, list, json_array());
    json_t *array = json_object_get(object, list);
    json_array_append_new(array, item);
    return (int32_t)json_array_size(array) - 1;
}

json_t *json_from_text(const char *raw)
{
    if (!raw)
        return json_null();
    yure_buffer shown = {0};
    for (size_t span = yure_utf8_span(raw); raw[span]; span = yure_utf8_span(raw += span + 1)) {
        char escape[8];
        (void)snprintf(escape, sizeof escape, "\\x%02x", (unsigned char)raw[span]);
        yure_buffer_add(&shown, raw, span);
        yure_buffer_add_string(&shown, escape);
    }
    yure_buffer_add_string(&shown, raw);
    json_t *string = json_string(shown.failed ? "" : shown.text.bytes);
    yure_text_release(&shown.text);
    return string;
}

json_t *json_from_floats(const float *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; ++i)
        json_array_append_new(array, json_real(isfinite(values[i]) ? values[i] : 0));
    return array;
}

json_t *json_from_measure(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}
