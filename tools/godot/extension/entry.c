// The library's one export, which addon/yure.gdextension names.
#include "modifier.h"
#include "monitors.h"
#include "project_settings.h"

YURE_EXPORT GDExtensionBool yure_godot_init(GDExtensionInterfaceGetProcAddress find,
                                            GDExtensionClassLibraryPtr library,
                                            GDExtensionInitialization *initialization);

static void initialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    skeleton_find_methods();
    modifier_find_methods();
    modifier_register_class();
    project_settings_register();
    monitors_register();
}

static void deinitialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    monitors_remove();
    project_settings_release();
    class_remove();
}

GDExtensionBool yure_godot_init(GDExtensionInterfaceGetProcAddress find,
                                GDExtensionClassLibraryPtr library,
                                GDExtensionInitialization *initialization)
{
    *initialization = (GDExtensionInitialization){.minimum_initialization_level =
                                                      GDEXTENSION_INITIALIZATION_SCENE,
                                                  .initialize = initialize,
                                                  .deinitialize = deinitialize};
    return gd_load(find, library);
}
