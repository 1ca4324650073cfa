// The methods that scripts call.
#include "modifier.h"
#include "monitors.h"

static void reset(const method_call *call)
{
    modifier_reset(call->self);
}

static void teleport(const method_call *call)
{
    call->self->teleport = true;
}

static void cut(const method_call *call)
{
    call->self->cut = true;
}

static void reload(const method_call *call)
{
    modifier_invalidate(call->self);
}

static float number(const method_call *call, int index)
{
    return (float)*(const double *)call->arguments[index];
}

static void add_gust(const method_call *call)
{
    yure_node *node = modifier_prepare(call->self);
    yure_error error;
    if (node && yure_node_add_gust(node, call->arguments[0], number(call, 1), number(call, 2),
                                   number(call, 3), NULL, &error) != YURE_OK)
        modifier_announce(call->self, error.message);
}

static void add_impulse(const method_call *call)
{
    yure_node *node = modifier_prepare(call->self);
    yure_error error;
    if (node && yure_node_add_impulse(node, call->arguments[0], &error) != YURE_OK)
        modifier_announce(call->self, error.message);
}

static void get_warnings(const method_call *call)
{
    gd_unwrap(modifier_warnings(call->self), call->result);
}

static void get_counters(const method_call *call)
{
    gd_unwrap(monitors_of(call->self), call->result);
}

void modifier_register_methods(void)
{
    static const method_info METHODS[] = {
        {.name = "reset", .run = reset},
        {.name = "teleport", .run = teleport},
        {.name = "cut", .run = cut},
        {.name = "reload", .run = reload},
        {.name = "add_gust",
         .run = add_gust,
         .parameters = {{.name = "velocity", .type = GD_TYPE(VECTOR3)},
                        {.name = "rise", .type = GD_TYPE(FLOAT)},
                        {.name = "hold", .type = GD_TYPE(FLOAT)},
                        {.name = "decay", .type = GD_TYPE(FLOAT)}}},
        {.name = "add_impulse",
         .run = add_impulse,
         .parameters = {{.name = "velocity", .type = GD_TYPE(VECTOR3)}}},
        {.name = "get_warnings", .run = get_warnings, .result = GD_TYPE(PACKED_STRING_ARRAY)},
        {.name = "get_counters", .run = get_counters, .result = GD_TYPE(DICTIONARY)},
    };
    for (size_t i = 0; i < GD_COUNT(METHODS); ++i)
        class_add_method(&METHODS[i]);
}
