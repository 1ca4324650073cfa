// The class as the engine sees it: instances, notifications and the methods that it overrides.
#include "modifier.h"
#include "monitors.h"

#include <stdlib.h>
#include <string.h>

#define PARENT_CLASS "SkeletonModifier3D"

enum notification {
    POSTINITIALIZE = 0,
    ENTER_TREE = 10,
    EXIT_TREE = 11,
    PAUSED = 14,
    UNPAUSED = 15,
    PARENTED = 18,
    UNPARENTED = 19,
    INTERNAL_PROCESS = 25,
    RESET_PHYSICS_INTERPOLATION = 2001,
    APPLICATION_FOCUS_IN = 2016,
};

static int32_t default_model(void)
{
    yure_chain_def defaults;
    yure_chain_def_init(&defaults, sizeof defaults, 1);
    return defaults.model;
}

static GDExtensionObjectPtr create(void *class_data, GDExtensionBool notify)
{
    (void)class_data;
    const gd_name parent_class = gd_name_from(PARENT_CLASS), own_class = gd_name_from(CLASS_NAME);
    modifier *self = gd_allocate(1, sizeof *self);
    *self = (modifier){.object = gd.classdb_construct_object2(&parent_class),
                       .rig_file = gd_text(""),
                       .root_bones = gd_empty(GD_TYPE(PACKED_STRING_ARRAY)),
                       .model = default_model(),
                       .scale = 1,
                       .time_scale = 1,
                       .chains = chains_create(),
                       .is_stale = true};
    gd.object_set_instance(self->object, &own_class, self);
    gd_release_name(parent_class);
    gd_release_name(own_class);
    gd_variant node = gd_object(self->object);
    if (notify)
        GD_DO(&node, "notification", gd_int(POSTINITIALIZE));
    return self->object;
}

static void destroy(void *class_data, GDExtensionClassInstancePtr instance)
{
    (void)class_data;
    modifier *self = instance;
    simulation_release(&self->simulation);
    chains_release(&self->chains);
    gd_drop(self->rig_file);
    gd_drop(self->root_bones);
    free(self);
}

static void enter_tree(modifier *self)
{
    gd_variant node = gd_object(self->object);
    GD_DO(&node, "set_process_internal", gd_bool(true));
    modifier_model(self);
    self->is_current = true; // A scene's nodes have their owner by now, and a new one has not.
    modifier_reset(self);
    monitors_include(self);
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
        if (is_in_editor())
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
    GDExtensionClassCreationInfo5 info = {.is_exposed = true,
                                          .create_instance_func = create,
                                          .free_instance_func = destroy,
                                          .notification_func = notify,
                                          .get_virtual_func = find_override,
                                          .validate_property_func = modifier_adjust_property};
    modifier_offer_chain_properties(&info);
    const gd_name parent_class = gd_name_from(PARENT_CLASS), own_class = gd_name_from(CLASS_NAME);
    gd.classdb_register_extension_class5(gd.library, &own_class, &parent_class, &info);
    gd_release_name(parent_class);
    gd_release_name(own_class);
    modifier_register_methods();
    modifier_register_scene_format();
    modifier_register_properties();
}
