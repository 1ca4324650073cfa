/// Godot's extension interface, and a short way to call the engine by name.
///
/// A function that takes a gd_variant by value releases it. One that returns a gd_variant hands it
/// over. Calls by name are slow: what runs for each bone goes through method binds instead.
#ifndef YURE_GODOT_GODOT_H
#define YURE_GODOT_GODOT_H

#include <gdextension_interface.h>
#include <stdbool.h>
#include <stddef.h>

/// Godot's values as opaque bytes, in a single-precision build. All zeros is null, or empty.
typedef struct gd_variant {
    uint64_t opaque[3];
} gd_variant;

typedef struct gd_string {
    void *opaque;
} gd_string;

typedef struct gd_name {
    void *opaque;
} gd_name;

/// The interface's functions that the extension uses: each one's name and type.
#define GD_FUNCTIONS(X)                                                                            \
    X(callable_custom_create2, CallableCustomCreate2)                                              \
    X(classdb_construct_object2, ClassdbConstructObject2)                                          \
    X(classdb_get_method_bind, ClassdbGetMethodBind)                                               \
    X(classdb_register_extension_class5, ClassdbRegisterExtensionClass5)                           \
    X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)                \
    X(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty)            \
    X(classdb_register_extension_class_property_group, ClassdbRegisterExtensionClassPropertyGroup) \
    X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)                         \
    X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                            \
    X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                                \
    X(object_get_instance_binding, ObjectGetInstanceBinding)                                       \
    X(object_get_instance_id, ObjectGetInstanceId)                                                 \
    X(global_get_singleton, GlobalGetSingleton)                                                    \
    X(object_method_bind_ptrcall, ObjectMethodBindPtrcall)                                         \
    X(object_set_instance, ObjectSetInstance)                                                      \
    X(object_set_instance_binding, ObjectSetInstanceBinding)                                       \
    X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)                   \
    X(packed_float32_array_operator_index_const, PackedFloat32ArrayOperatorIndexConst)             \
    X(packed_int32_array_operator_index_const, PackedInt32ArrayOperatorIndexConst)                 \
    X(packed_vector3_array_operator_index, PackedVector3ArrayOperatorIndex)                        \
    X(packed_vector3_array_operator_index_const, PackedVector3ArrayOperatorIndexConst)             \
    X(ref_set_object, RefSetObject)                                                                \
    X(print_warning, PrintWarning)                                                                 \
    X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                                 \
    X(string_new_with_utf8_chars, StringNewWithUtf8Chars)                                          \
    X(string_to_utf8_chars, StringToUtf8Chars)                                                     \
    X(variant_booleanize, VariantBooleanize)                                                       \
    X(variant_call, VariantCall)                                                                   \
    X(variant_can_convert_strict, VariantCanConvertStrict)                                         \
    X(variant_construct, VariantConstruct)                                                         \
    X(variant_destroy, VariantDestroy)                                                             \
    X(variant_get_ptr_destructor, VariantGetPtrDestructor)                                         \
    X(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc)                               \
    X(variant_hash_compare, VariantHashCompare)                                                    \
    X(variant_get_type, VariantGetType)                                                            \
    X(variant_new_copy, VariantNewCopy)                                                            \
    X(variant_stringify, VariantStringify)

typedef struct gd_interface {
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfaceGetProcAddress find; ///< For functions that only the editor has.
#define GD_DECLARE(name, type) GDExtensionInterface##type name;
    GD_FUNCTIONS(GD_DECLARE)
#undef GD_DECLARE
} gd_interface;

extern gd_interface gd;

/// Fills in `gd`. False if the engine lacks a function.
bool gd_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

#define GD_TYPE(name) GDEXTENSION_VARIANT_TYPE_##name
#define GD_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Memory, to be freed with free(). Running out of it ends the process, as it does in the engine.

void *gd_allocate(size_t count, size_t size); ///< Zeroed.
void *gd_reallocate(void *memory, size_t count, size_t size);
char *gd_format(const char *format, ...);

// Strings and names

/// Replaces what Godot allows in neither a bone's name nor a property's, as its importers do.
void gd_validate_name(char *name);

gd_string gd_string_from(const char *text);
gd_name gd_name_from(const char *text);
void gd_release_string(gd_string string);
void gd_release_name(gd_name name);

// Variants

/// Copies a value as Godot passes it by pointer: a float is a double, an int has 64 bits.
gd_variant gd_wrap(GDExtensionVariantType type, const void *value);
gd_variant gd_empty(GDExtensionVariantType type);
gd_variant gd_copy(const gd_variant *variant);
gd_variant gd_bool(bool value);
gd_variant gd_int(int64_t value);
gd_variant gd_float(double value);
gd_variant gd_text(const char *text);
gd_variant gd_vector(const float vector[3]);
gd_variant gd_object(GDExtensionObjectPtr object); ///< Only a counted object's needs dropping.
gd_variant gd_new(const char *class_name);
gd_variant gd_singleton(const char *name);

#define GD_NULL ((gd_variant){0})
#define GD_HAS_TYPE(variant, name) (gd.variant_get_type(variant) == GD_TYPE(name))

/// False for null, zero and all that is empty.
bool gd_is_set(const gd_variant *variant);

/// Whether it is an object of that class, or of one derived from it.
bool gd_is_a(gd_variant *variant, const char *class_name);

/// Makes a variant of `type`. False if GDScript would not convert the value by itself.
bool gd_convert(const gd_variant *variant, GDExtensionVariantType type, gd_variant *converted);

/// The value inside, in the form that gd_wrap takes. It lasts as long as the variant.
void *gd_inside(gd_variant *variant);

/// Assigns to a value of the variant's own type, such as a method's result.
void gd_unwrap(gd_variant variant, void *value);

void gd_drop(gd_variant variant);
bool gd_take_bool(gd_variant variant);
int64_t gd_take_int(gd_variant variant);
double gd_take_float(gd_variant variant);
void gd_take_vector(gd_variant variant, float vector[3]);
GDExtensionObjectPtr gd_take_object(gd_variant variant);
char *gd_take_text(gd_variant variant); ///< UTF-8, to be freed.

// Calls

/// Releases the arguments, but not `self`.
gd_variant gd_call(gd_variant *self, const char *method, gd_variant *arguments, size_t count);

#define GD_ARGUMENTS(...) (gd_variant[]){__VA_ARGS__}, GD_COUNT(((gd_variant[]){__VA_ARGS__}))
#define GD_ASK(self, method) gd_call(self, method, NULL, 0)
#define GD_CALL(self, method, ...) gd_call(self, method, GD_ARGUMENTS(__VA_ARGS__))
#define GD_DO(self, method, ...) gd_drop(GD_CALL(self, method, __VA_ARGS__))

/// For an Array or a packed one.
int64_t gd_size(gd_variant *array);
gd_variant gd_at(gd_variant *array, int64_t index);

/// A Dictionary's value or an object's property. Null if there is none.
gd_variant gd_get(gd_variant *owner, const char *key);
void gd_set(gd_variant *owner, const char *key, gd_variant value);

/// Connects a signal to a method that takes none of its arguments, unless that has been done.
void gd_watch(gd_variant *source, const char *signal, int argument_count,
              GDExtensionObjectPtr listener, const char *method);

gd_variant gd_call_static(const char *class_name, const char *method, const char *argument);

/// `hash` stands for the method's signature, as `godot --dump-extension-api` lists it.
GDExtensionMethodBindPtr gd_method_bind(const char *class_name, const char *method, int64_t hash);

bool gd_is_in_editor(void);
void gd_warn(const char *message);

#endif
