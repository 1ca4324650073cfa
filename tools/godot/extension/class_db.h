/// Describes the class's methods and properties to Godot.
#ifndef YURE_GODOT_CLASS_DB_H
#define YURE_GODOT_CLASS_DB_H

#include "godot.h"

#define CLASS_NAME "YureModifier3D"

/// Godot's PropertyHint and PropertyUsageFlags.
enum { HINT_NONE = 0, HINT_RANGE = 1, HINT_ENUM = 2, HINT_FILE = 13, HINT_TYPE_STRING = 23 };
enum { USAGE_STORAGE = 2, USAGE_EDITOR = 4, USAGE_DEFAULT = USAGE_STORAGE | USAGE_EDITOR };

enum { MAX_PARAMETERS = 4 };

typedef struct modifier modifier;

/// One call from a script or the engine. Values are in the form that gd_wrap takes.
typedef struct method_call {
    modifier *self;
    const void *subject; ///< The method's.
    const GDExtensionConstTypePtr *arguments;
    void *result;
} method_call;

typedef void method_fn(const method_call *call);

typedef struct property_info {
    const char *name;
    GDExtensionVariantType type;
    uint32_t hint;
    const char *hint_text;
} property_info;

typedef struct method_info {
    const char *name;
    method_fn *run;
    GDExtensionVariantType result;
    property_info parameters[MAX_PARAMETERS]; ///< Up to the first with no name.
    const void *subject;                      ///< Lets one function serve several methods.
} method_info;

void class_add_method(const method_info *method);

/// Adds the property, with the methods set_NAME and get_NAME.
void class_add_property(const property_info *property, method_fn *set, method_fn *get,
                        const void *subject);

/// Puts the properties that follow under a heading in the inspector.
void class_add_group(const char *heading);

void class_remove(void);

GDExtensionPropertyInfo property_describe(const property_info *property, uint32_t usage);
void property_release(const GDExtensionPropertyInfo *description);

#endif
