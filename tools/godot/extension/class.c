// The class as the engine sees it: instances, notifications and the methods that it overrides.
#include "modifier.h"
#include "monitors.h"

#include <stdlib.h>
#include <string.h>

#define PARENT_CLASS "SkeletonModifier3D"

static int32_t default_model(void)
{
    yure_chain_def defaults;
    yure_chain_def_init(&defaults, sizeof defaults, 1);
    return defaults.model;
}

static GDExtensionObjectPtr create(void *class_data, GDExtensionBool notify)
{
    (void)class_data;
    modifier *self = gd_allocate(1, sizeof *self);
    *self = (modifier){.model = default_model(),
                       .scale = 1,
                       .time_scale = 1,
                       .chains = chains_create(),
                       .is_stale = true};
    modifier_create_properties(self);
    return class_construct(MODIFIER_CLASS, PARENT_CLASS, self, &self->object, notify);
}

static void destroy(void *class_data, GDExtensionClassInstancePtr instance)
{
    (void)class_data;
    modifier *self = instance;
    simulation_release(&self->simulation);
    chains_release(&self->chains);
    physics_release(&self->physics);
    modifier_release_properties(self);
    free(self);
}

// The buttons and gizmos are an editor plugin's. It is enabled with the first modifier that is
// seen, so that unpacking the addon is all that installing takes.
static void enable_editor_plugin(void)
{
    static bool has_tried;
    if (has_tried || !gd_is_in_editor())
        return;
    has_tried = true;
    gd_variant editor = gd_singleton("EditorInterface");
    if (gd_take_bool(gd_call_static("FileAccess", "file_exists", "res://addons/yure/plugin.cfg")) &&
        !gd_take_bool(GD_CALL(&editor, "is_plugin_enabled", gd_text("yure"))))
        GD_DO(&editor, "call_deferred", gd_text("set_plugin_enabled"), gd_text("yure"),
              gd_bool(true));
}

static void enter_tree(modifier *self)
{
    gd_variant node = gd_object(self->object);
    GD_DO(&node, "set_process_internal", gd_bool(true));
    modifier_model(self);
    self->is_current = true; // A scene's nodes have their owner by now, and a new one has not.
    modifier_reset(self);
    monitors_include(self);
    enable_editor_plugin();
}

static void notify(GDExtensionClassInstancePtr instance, int32_t what, GDExtensionBool reversed)
{
    (void)reversed;
    modifier *self = instance;
    switch (what) {
    case ENTER_TREE:
        enter_tree(self);
        break;
    case EXIT_TREE:
        monitors_exclude(self);
        break;
    case PARENTED:
    case UNPARENTED:
        self->simulation.skeleton.object = NULL;
        self->is_stale = true;
        break;
    case CHILD_ORDER_CHANGED: // Its children are its colliders.
        modifier_invalidate(self);
        break;
    case INTERNAL_PROCESS: // Nothing tells an extension when `active` changes.
        if (self->has_started && !modifier_is_active(self))
            modifier_reset(self);
        break;
    case PAUSED:
        monitors_pause(self);
        break;
    case UNPAUSED:
        modifier_resume(self);
        break;
    case RESET_PHYSICS_INTERPOLATION:
        self->teleport = true;
        break;
    case APPLICATION_FOCUS_IN: // The rig file may have been saved in another program.
        if (gd_is_in_editor())
            modifier_change_chains(self);
        break;
    default:
        break;
    }
}

static void process(GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *arguments,
                    GDExtensionTypePtr result)
{
    (void)result;
    modifier_process(self, *(const double *)arguments[0]);
}

static void list_warnings(GDExtensionClassInstancePtr self,
                          const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result)
{
    (void)arguments;
    gd_unwrap(modifier_warnings(self), result);
}

static GDExtensionClassCallVirtual find_override(void *class_data,
                                                 GDExtensionConstStringNamePtr name, uint32_t hash)
{
    (void)class_data;
    (void)hash;
    char *text = gd_take_text(gd_wrap(GD_TYPE(STRING_NAME), name));
    GDExtensionClassCallVirtual found = NULL;
    if (strcmp(text, "_process_modification_with_delta") == 0)
        found = process;
    else if (strcmp(text, "_get_configuration_warnings") == 0)
        found = list_warnings;
    free(text);
    return found;
}

void modifier_register_class(void)
{
    GDExtensionClassCreationInfo5 info = {.create_instance_func = create,
                                          .free_instance_func = destroy,
                                          .notification_func = notify,
                                          .get_virtual_func = find_override,
                                          .validate_property_func = modifier_adjust_property};
    modifier_offer_chain_properties(&info);
    class_begin(MODIFIER_CLASS, PARENT_CLASS, &info,
                "Sways hair, skirts and tails, alike at any frame rate. Add it under a "
                "[Skeleton3D], and press Set Up Sway. Fixed substepping and max substeps are in "
                "Project Settings, under Animation.");
    modifier_register_methods();
    modifier_register_editing();
    modifier_register_scene_format();
    modifier_register_properties();
}
