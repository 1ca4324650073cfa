/// Describes classes to Godot: their methods, their properties and their help pages.
#ifndef YURE_GODOT_CLASS_DB_H
#define YURE_GODOT_CLASS_DB_H

#include "godot.h"

/// Godot's PropertyHint, PropertyUsageFlags and notifications.
enum {
    HINT_NONE = 0,
    HINT_RANGE = 1,
    HINT_ENUM = 2,
    HINT_ENUM_SUGGESTION = 3,
    HINT_PHYSICS_LAYERS = 11,
    HINT_FILE = 13,
    HINT_RESOURCE_TYPE = 17,
    HINT_TYPE_STRING = 23,
    HINT_NODE_TYPES = 26,
};
enum {
    USAGE_STORAGE = 2,
    USAGE_EDITOR = 4,
    USAGE_DEFAULT = USAGE_STORAGE | USAGE_EDITOR,
    USAGE_CHECKABLE = 16,
    USAGE_CHECKED = 32,
    USAGE_GROUP = 64,
};
enum {
    ENTER_TREE = 10,
    EXIT_TREE = 11,
    PAUSED = 14,
    UNPAUSED = 15,
    PARENTED = 18,
    UNPARENTED = 19,
    CHILD_ORDER_CHANGED = 24,
    INTERNAL_PROCESS = 25,
    RESET_PHYSICS_INTERPOLATION = 2001,
    APPLICATION_FOCUS_IN = 2016,
};

enum { MAX_PARAMETERS = 4, MAX_HINT_LENGTH = 128 };

typedef struct modifier modifier;
typedef struct record record;
typedef struct collider collider;

/// One call from a script or the engine.
typedef struct method_call {
    union {
        modifier *self;
        record *record;
        collider *collider;
    };
    const void *subject;   ///< The method's.
    gd_variant *arguments; ///< Of the declared types. They are released after the call.
    gd_variant *result;    ///< Starts null.
} method_call;

typedef void method_fn(const method_call *call);

typedef struct property_info {
    const char *name;
    GDExtensionVariantType type;
    uint32_t hint;
    /// With no hint, what the editor plugin's picker offers: "bones", "chains" and the like.
    char hint_text[MAX_HINT_LENGTH];
    uint32_t usage; ///< 0 is USAGE_DEFAULT.
    const char *help;
} property_info;

typedef struct method_info {
    const char *name;
    method_fn *run;
    property_info result;
    property_info parameters[MAX_PARAMETERS]; ///< Up to the first with no name.
    const void *subject;                      ///< Lets one function serve several methods.
    const char *help;
} method_info;

/// Registers a class, to which the calls below then add. `name` must last.
void class_begin(const char *name, const char *parent, GDExtensionClassCreationInfo5 *info,
                 const char *help);

void class_add_method(const method_info *method);

/// Adds the property, with the methods set_NAME and get_NAME. With no functions, the parent class
/// must have those.
void class_add_property(const property_info *property, method_fn *set, method_fn *get,
                        const void *subject);

/// Puts the properties that follow under a heading in the inspector. "" ends it.
void class_add_group(const char *heading);

/// Hands the help to the editor, for its pages and the inspector's tooltips.
void classes_load_help(void);
void classes_remove(void);

/// Makes the engine's half of an instance, stores it in `object`, and returns it.
GDExtensionObjectPtr class_construct(const char *name, const char *parent, void *instance,
                                     GDExtensionObjectPtr *object, bool notify);

/// Our half of an object of that class. NULL for any other value.
void *class_instance(gd_variant *object, const char *name);

GDExtensionPropertyInfo property_describe(const property_info *property);
void property_release(const GDExtensionPropertyInfo *description);

#endif
