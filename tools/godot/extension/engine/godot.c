#include "godot.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ARGUMENTS = 4 };

gd_interface gd;

bool gd_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library)
{
    bool complete = true;
    gd.library = library;
    gd.find = find;
#define GD_FIND(name, type)                                            \
    gd.name = (GDExtensionInterface##type)(void (*)(void))find(#name); \
    complete = complete && gd.name;
    GD_FUNCTIONS(GD_FIND)
#undef GD_FIND
    return complete;
}

static void *allocated(void *memory)
{
    if (!memory) {
        gd.print_warning("Out of memory", "YureModifier3D", "addons/yure", 0, false);
        abort();
    }
    return memory;
}

void *gd_allocate(size_t count, size_t size)
{
    return allocated(calloc(count ? count : 1, size));
}

void *gd_reallocate(void *memory, size_t count, size_t size)
{
    return allocated(realloc(memory, count * size));
}

char *gd_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = gd_allocate(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void gd_validate_name(char *name)
{
    for (char *at = name; (at = strpbrk(at, "/:"));)
        *at = '_';
}

gd_string gd_string_from(const char *text)
{
    gd_string string;
    gd.string_new_with_utf8_chars(&string, text);
    return string;
}

gd_name gd_name_from(const char *text)
{
    gd_name name;
    gd.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void gd_release_string(gd_string string)
{
    gd.variant_get_ptr_destructor(GD_TYPE(STRING))(&string);
}

void gd_release_name(gd_name name)
{
    gd.variant_get_ptr_destructor(GD_TYPE(STRING_NAME))(&name);
}

gd_variant gd_wrap(GDExtensionVariantType type, const void *value)
{
    gd_variant variant;
    gd.get_variant_from_type_constructor(type)(&variant, (void *)value);
    return variant;
}

static gd_variant construct(GDExtensionVariantType type, const GDExtensionConstVariantPtr *from,
                            int32_t count)
{
    gd_variant variant = {0};
    GDExtensionCallError error;
    gd.variant_construct(type, &variant, from, count, &error);
    return variant;
}

gd_variant gd_empty(GDExtensionVariantType type)
{
    return construct(type, NULL, 0);
}

gd_variant gd_copy(const gd_variant *variant)
{
    gd_variant copy;
    gd.variant_new_copy(&copy, variant);
    return copy;
}

gd_variant gd_bool(bool value)
{
    return gd_wrap(GD_TYPE(BOOL), &(GDExtensionBool){value});
}

gd_variant gd_int(int64_t value)
{
    return gd_wrap(GD_TYPE(INT), &value);
}

gd_variant gd_float(double value)
{
    return gd_wrap(GD_TYPE(FLOAT), &value);
}

gd_variant gd_text(const char *text)
{
    const gd_string string = gd_string_from(text);
    const gd_variant variant = gd_wrap(GD_TYPE(STRING), &string);
    gd_release_string(string);
    return variant;
}

gd_variant gd_vector(const float vector[3])
{
    return gd_wrap(GD_TYPE(VECTOR3), vector);
}

gd_variant gd_new(const char *class_name)
{
    gd_variant classes = gd_singleton("ClassDB");
    return GD_CALL(&classes, "instantiate", gd_text(class_name));
}

gd_variant gd_object(GDExtensionObjectPtr object)
{
    return gd_wrap(GD_TYPE(OBJECT), &object);
}

gd_variant gd_singleton(const char *name)
{
    const gd_name key = gd_name_from(name);
    GDExtensionObjectPtr object = gd.global_get_singleton(&key);
    gd_release_name(key);
    return gd_object(object);
}

static gd_variant method_callable(GDExtensionObjectPtr object, const char *method)
{
    const gd_variant owner = gd_object(object), name = gd_text(method);
    const gd_variant callable =
        construct(GD_TYPE(CALLABLE), (GDExtensionConstVariantPtr[]){&owner, &name}, 2);
    gd_drop(name);
    return callable;
}

bool gd_is_set(const gd_variant *variant)
{
    return gd.variant_booleanize(variant);
}

bool gd_is_a(gd_variant *variant, const char *class_name)
{
    return GD_HAS_TYPE(variant, OBJECT) && gd_is_set(variant) &&
           gd_take_bool(GD_CALL(variant, "is_class", gd_text(class_name)));
}

bool gd_convert(const gd_variant *variant, GDExtensionVariantType type, gd_variant *converted)
{
    if (!gd.variant_can_convert_strict(gd.variant_get_type(variant), type))
        return false;
    *converted = construct(type, (GDExtensionConstVariantPtr[]){variant}, 1);
    return gd.variant_get_type(converted) == type;
}

void *gd_inside(gd_variant *variant)
{
    return gd.variant_get_ptr_internal_getter(gd.variant_get_type(variant))(variant);
}

void gd_drop(gd_variant variant)
{
    gd.variant_destroy(&variant);
}

static void take(gd_variant variant, GDExtensionVariantType type, void *value)
{
    gd.get_variant_to_type_constructor(type)(value, &variant);
    gd_drop(variant);
}

void gd_unwrap(gd_variant variant, void *value)
{
    const GDExtensionVariantType type = gd.variant_get_type(&variant);
    const GDExtensionPtrDestructor release = gd.variant_get_ptr_destructor(type);
    if (release)
        release(value);
    take(variant, type, value);
}

bool gd_take_bool(gd_variant variant)
{
    GDExtensionBool value = 0;
    take(variant, GD_TYPE(BOOL), &value);
    return value;
}

int64_t gd_take_int(gd_variant variant)
{
    int64_t value = 0;
    take(variant, GD_TYPE(INT), &value);
    return value;
}

double gd_take_float(gd_variant variant)
{
    double value = 0;
    take(variant, GD_TYPE(FLOAT), &value);
    return value;
}

void gd_take_vector(gd_variant variant, float vector[3])
{
    take(variant, GD_TYPE(VECTOR3), vector);
}

GDExtensionObjectPtr gd_take_object(gd_variant variant)
{
    GDExtensionObjectPtr object = NULL;
    take(variant, GD_TYPE(OBJECT), &object);
    return object;
}

char *gd_take_text(gd_variant variant)
{
    gd_string string = {0};
    gd.variant_stringify(&variant, &string);
    const GDExtensionInt length = gd.string_to_utf8_chars(&string, NULL, 0);
    char *text = gd_allocate((size_t)length + 1, 1);
    gd.string_to_utf8_chars(&string, text, length);
    gd_release_string(string);
    gd_drop(variant);
    return text;
}

gd_variant gd_call(gd_variant *self, const char *method, gd_variant *arguments, size_t count)
{
    GDExtensionConstVariantPtr pointers[MAX_ARGUMENTS] = {0};
    for (size_t i = 0; i < count; ++i)
        pointers[i] = &arguments[i];
    const gd_name name = gd_name_from(method);
    gd_variant result = {0};
    GDExtensionCallError error = {0};
    gd.variant_call(self, &name, pointers, (GDExtensionInt)count, &result, &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        char *message = gd_format("Yure could not call %s() in this version of Godot.", method);
        gd_warn(message);
        free(message);
    }
    gd_release_name(name);
    for (size_t i = 0; i < count; ++i)
        gd_drop(arguments[i]);
    return result;
}

int64_t gd_size(gd_variant *array)
{
    return gd_is_set(array) ? gd_take_int(GD_ASK(array, "size")) : 0;
}

gd_variant gd_at(gd_variant *array, int64_t index)
{
    return GD_CALL(array, "get", gd_int(index));
}

gd_variant gd_get(gd_variant *owner, const char *key)
{
    return GD_CALL(owner, "get", gd_text(key));
}

void gd_set(gd_variant *owner, const char *key, gd_variant value)
{
    GD_DO(owner, "set", gd_text(key), value);
}

void gd_watch(gd_variant *source, const char *signal, int argument_count,
              GDExtensionObjectPtr listener, const char *method)
{
    gd_variant plain = method_callable(listener, method);
    const gd_variant callable =
        argument_count > 0 ? GD_CALL(&plain, "unbind", gd_int(argument_count)) : gd_copy(&plain);
    if (!gd_take_bool(GD_CALL(source, "is_connected", gd_text(signal), gd_copy(&callable))))
        GD_DO(source, "connect", gd_text(signal), gd_copy(&callable));
    gd_drop(callable);
    gd_drop(plain);
}

gd_variant gd_call_static(const char *class_name, const char *method, const char *argument)
{
    gd_variant classes = gd_singleton("ClassDB");
    return GD_CALL(&classes, "class_call_static", gd_text(class_name), gd_text(method),
                   gd_text(argument));
}

GDExtensionMethodBindPtr gd_method_bind(const char *class_name, const char *method, int64_t hash)
{
    const gd_name owner = gd_name_from(class_name), name = gd_name_from(method);
    GDExtensionMethodBindPtr bind = gd.classdb_get_method_bind(&owner, &name, hash);
    gd_release_name(owner);
    gd_release_name(name);
    return bind;
}

bool gd_is_in_editor(void)
{
    gd_variant engine = gd_singleton("Engine");
    return gd_take_bool(GD_ASK(&engine, "is_editor_hint"));
}

void gd_warn(const char *message)
{
    gd.print_warning(message, "YureModifier3D", "addons/yure", 0, false);
}
