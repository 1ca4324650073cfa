// The library's one export, which addon/yure.gdextension names.
#include "modifier.h"
#include "monitors.h"
#include "project_settings.h"

#include <stdlib.h>

YURE_EXPORT GDExtensionBool yure_godot_init(GDExtensionInterfaceGetProcAddress find,
                                            GDExtensionClassLibraryPtr library,
                                            GDExtensionInitialization *initialization);

// The inspector's tooltips and the class's help page, from the folder above the library's.
static void load_help(void)
{
    const GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load_xml =
        (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)(void (*)(void))gd.find(
            "editor_help_load_xml_from_utf8_chars");
    gd_string library;
    gd.get_library_path(gd.library, &library);
    gd_variant file = gd_wrap(GD_TYPE(STRING), &library);
    char *folder = gd_take_text(GD_ASK(&file, "get_base_dir"));
    char *path = gd_format("%s/../help.xml", folder);
    char *xml = gd_take_text(gd_call_static("FileAccess", "get_file_as_string", path));
    if (load_xml && *xml)
        load_xml(xml);
    free(xml);
    free(path);
    free(folder);
    gd_drop(file);
    gd_release_string(library);
}

static void initialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_EDITOR && is_in_editor())
        load_help();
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
