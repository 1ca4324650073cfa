// The library's one export, which yure.gdextension names.
#include "collider.h"
#include "godot/extension/engine/project_settings.h"
#include "modifier.h"
#include "monitors.h"
#include "record.h"

YURE_EXPORT GDExtensionBool yure_godot_init(GDExtensionInterfaceGetProcAddress find,
                                            GDExtensionClassLibraryPtr library,
                                            GDExtensionInitialization *initialization);

static void initialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_EDITOR && gd_is_in_editor())
        classes_load_help();
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    skeleton_find_methods();
    modifier_find_methods();
    transform_find_methods();
    records_register();
    collider_register_class();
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
    classes_remove();
    records_release();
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
