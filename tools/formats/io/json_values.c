#include "json_values.h"

#include "file.h"

#include <math.h>
#include <string.h>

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
    json_t *string = json_string(raw);
    if (string)
        return string;
    asset_pool pool = {0};
    asset_log log = {0};
    byte_span text = {0};
    if (text_decode("", (byte_span){(const uint8_t *)raw, strlen(raw)}, &pool, &text, &log))
        string = json_string((const char *)text.data);
    pool_release(&pool);
    return string ? string : json_string("");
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
