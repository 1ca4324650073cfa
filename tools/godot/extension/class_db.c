#include "class_db.h"

#include <stdlib.h>

/// Godot keeps a pointer to each of these until the class is removed.
typedef struct bound_method {
    method_info info;
    uint32_t parameter_count;
    struct bound_method *next;
} bound_method;

static bound_method *bound_methods;

typedef struct property_texts {
    gd_name name, class_name;
    gd_string hint;
} property_texts;

GDExtensionPropertyInfo property_describe(const property_info *property, uint32_t usage)
{
    property_texts *texts = gd_allocate(1, sizeof *texts);
    texts->name = gd_name_from(property->name ? property->name : "");
    texts->hint = gd_string_from(property->hint_text ? property->hint_text : "");
    return (GDExtensionPropertyInfo){.type = property->type,
                                     .name = &texts->name,
                                     .class_name = &texts->class_name,
                                     .hint = property->hint,
                                     .hint_string = &texts->hint,
                                     .usage = usage};
}

void property_release(const GDExtensionPropertyInfo *description)
{
    property_texts *texts = description->name;
    gd_release_name(texts->name);
    gd_release_string(texts->hint);
    free(texts);
}

// Typed scripts come this way, with arguments that the engine has checked.
static void call_typed(void *bound, GDExtensionClassInstancePtr self,
                       const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result)
{
    const method_info *method = &((const bound_method *)bound)->info;
    method->run(&(method_call){self, method->subject, arguments, result});
}

static GDExtensionCallError convert_arguments(const bound_method *method,
                                              const GDExtensionConstVariantPtr *arguments,
                                              GDExtensionInt count, gd_variant *converted)
{
    const int32_t expected = (int32_t)method->parameter_count;
    if (count != expected)
        return (GDExtensionCallError){count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                       : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                                      0, expected};
    for (int32_t i = 0; i < expected; ++i) {
        const GDExtensionVariantType type = method->info.parameters[i].type;
        if (!gd_convert(arguments[i], type, &converted[i]))
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, type};
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

static void call_untyped(void *bound, GDExtensionClassInstancePtr self,
                         const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                         GDExtensionVariantPtr result, GDExtensionCallError *error)
{
    const bound_method *method = bound;
    gd_variant converted[MAX_PARAMETERS] = {0};
    *error = convert_arguments(method, arguments, count, converted);
    if (error->error == GDEXTENSION_CALL_OK) {
        GDExtensionConstTypePtr values[MAX_PARAMETERS] = {0};
        for (uint32_t i = 0; i < method->parameter_count; ++i)
            values[i] = gd_inside(&converted[i]);
        const bool returns = method->info.result != GD_TYPE(NIL);
        if (returns)
            *(gd_variant *)result = gd_empty(method->info.result);
        call_typed(bound, self, values, returns ? gd_inside(result) : NULL);
    }
    for (uint32_t i = 0; i < method->parameter_count; ++i)
        gd_drop(converted[i]);
}

void class_add_method(const method_info *method)
{
    bound_method *bound = gd_allocate(1, sizeof *bound);
    *bound = (bound_method){.info = *method, .next = bound_methods};
    bound_methods = bound;

    GDExtensionPropertyInfo parameters[MAX_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata metadata[MAX_PARAMETERS] = {0};
    uint32_t count = 0;
    for (; count < MAX_PARAMETERS && method->parameters[count].name; ++count)
        parameters[count] = property_describe(&method->parameters[count], USAGE_DEFAULT);
    bound->parameter_count = count;
    GDExtensionPropertyInfo result =
        property_describe(&(property_info){.type = method->result}, USAGE_DEFAULT);
    gd_name class_name = gd_name_from(CLASS_NAME), name = gd_name_from(method->name);
    gd.classdb_register_extension_class_method(
        gd.library, &class_name,
        &(GDExtensionClassMethodInfo){.name = &name,
                                      .method_userdata = bound,
                                      .call_func = call_untyped,
                                      .ptrcall_func = call_typed,
                                      .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                      .has_return_value = method->result != GD_TYPE(NIL),
                                      .return_value_info = &result,
                                      .argument_count = count,
                                      .arguments_info = parameters,
                                      .arguments_metadata = metadata});
    gd_release_name(class_name);
    gd_release_name(name);
    property_release(&result);
    for (uint32_t i = 0; i < count; ++i)
        property_release(&parameters[i]);
}

// Adds the method VERB_PROPERTY, and returns its name.
static gd_name add_accessor(const char *verb, const char *property, method_info method)
{
    char *text = gd_format("%s_%s", verb, property);
    method.name = text;
    class_add_method(&method);
    const gd_name name = gd_name_from(text);
    free(text);
    return name;
}

void class_add_property(const property_info *property, method_fn *set, method_fn *get,
                        const void *subject)
{
    const property_info value = {.name = "value", .type = property->type};
    const gd_name setter =
        add_accessor("set", property->name,
                     (method_info){.run = set, .parameters = {value}, .subject = subject});
    const gd_name getter = add_accessor(
        "get", property->name, (method_info){.run = get, .result = value.type, .subject = subject});
    const gd_name class_name = gd_name_from(CLASS_NAME);
    const GDExtensionPropertyInfo description = property_describe(property, USAGE_DEFAULT);
    gd.classdb_register_extension_class_property(gd.library, &class_name, &description, &setter,
                                                 &getter);
    property_release(&description);
    gd_release_name(class_name);
    gd_release_name(setter);
    gd_release_name(getter);
}

void class_add_group(const char *heading)
{
    const gd_name class_name = gd_name_from(CLASS_NAME);
    const gd_string text = gd_string_from(heading), no_prefix = {0};
    gd.classdb_register_extension_class_property_group(gd.library, &class_name, &text, &no_prefix);
    gd_release_string(text);
    gd_release_name(class_name);
}

void class_remove(void)
{
    const gd_name class_name = gd_name_from(CLASS_NAME);
    gd.classdb_unregister_extension_class(gd.library, &class_name);
    gd_release_name(class_name);
    while (bound_methods) {
        bound_method *next = bound_methods->next;
        free(bound_methods);
        bound_methods = next;
    }
}
