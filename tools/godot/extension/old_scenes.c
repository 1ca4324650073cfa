// Godot saves only the properties that differ from their defaults, so a scene would change with
// them. The hidden property scene_format says which defaults a scene was saved against.
#include "modifier.h"

/// Version 1.0 saved no format. Its root bones had KawaiiPhysics's model.
enum { SCENE_FORMAT = 2 };

static bool has_scene_file(gd_variant *node)
{
    gd_variant path = GD_ASK(node, "get_scene_file_path");
    const bool is_empty = gd_take_bool(GD_ASK(&path, "is_empty"));
    gd_drop(path);
    return !is_empty;
}

static bool was_loaded(const modifier *self)
{
    gd_variant node = gd_object(self->object), owner = GD_ASK(&node, "get_owner");
    return has_scene_file(&node) || (gd_take_object(gd_copy(&owner)) && has_scene_file(&owner));
}

int32_t modifier_model(modifier *self)
{
    if (!self->is_current && was_loaded(self)) {
        self->model = YURE_MODEL_KAWAII;
        self->is_current = self->is_stale = true;
    }
    return (int32_t)self->model;
}

static void set_format(const method_call *call)
{
    call->self->is_current = true;
}

// Godot takes the default from an instance of its own, which has no name.
static void get_format(const method_call *call)
{
    gd_variant node = gd_object(call->self->object), name = GD_ASK(&node, "get_name");
    *call->result = gd_int(gd_is_set(&name) ? SCENE_FORMAT : 0);
    gd_drop(name);
}

void modifier_register_scene_format(void)
{
    static const property_info FORMAT = {.name = "scene_format",
                                         .type = GD_TYPE(INT),
                                         .usage = USAGE_STORAGE,
                                         .help =
                                             "Keeps a saved scene's motion when defaults change."};
    class_add_property(&FORMAT, set_format, get_format, NULL);
}
