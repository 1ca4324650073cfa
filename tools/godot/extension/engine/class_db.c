#include "class_db.h"

#include <stdlib.h>
#include <string.h>

/// Godot keeps a pointer to each of these until its class is removed.
typedef struct bound_method {
    method_info info;
    uint32_t parameter_count;
    struct bound_method *next;
} bound_method;

typedef struct bound_class {
    const char *name;
    bound_method *methods;
    char *about, *method_help, *member_help; ///< XML. Only the editor has any.
    struct bound_class *previous;
} bound_class;

static bound_class *latest;

typedef struct property_texts {
    gd_name name, class_name;
    gd_string hint;
} property_texts;

GDExtensionPropertyInfo property_describe(const property_info *property)
{
    property_texts *texts = gd_allocate(1, sizeof *texts);
    texts->name = gd_name_from(property->name ? property->name : "");
    texts->class_name = gd_name_from(property->type == GD_TYPE(OBJECT) ? property->hint_text : "");
    texts->hint = gd_string_from(property->hint_text);
    return (GDExtensionPropertyInfo){.type = property->type,
                                     .name = &texts->name,
                                     .class_name = &texts->class_name,
                                     .hint = property->hint,
                                     .hint_string = &texts->hint,
                                     .usage = property->usage ? property->usage : USAGE_DEFAULT};
}

void property_release(const GDExtensionPropertyInfo *description)
{
    property_texts *texts = description->name;
    gd_release_name(texts->name);
    gd_release_name(texts->class_name);
    gd_release_string(texts->hint);
    free(texts);
}

// Help

// `format` takes a name and a text. The editor fills in types and defaults itself.
static void add_help(char **xml, const char *format, const char *name, const char *help)
{
    if (!help || !gd_is_in_editor())
        return;
    gd_variant text = gd_text(help);
    char *escaped = gd_take_text(GD_ASK(&text, "xml_escape"));
    char *element = gd_format(format, name, escaped), *before = *xml;
    *xml = gd_format("%s%s", before ? before : "", element);
    free(before);
    free(element);
    free(escaped);
    gd_drop(text);
}

void classes_load_help(void)
{
    const GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load =
        (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)(void (*)(void))gd.find(
            "editor_help_load_xml_from_utf8_chars");
    for (const bound_class *each = latest; each && load; each = each->previous) {
        char *xml = gd_format("%s<methods>%s</methods><members>%s</members></class>", each->about,
                              each->method_help ? each->method_help : "", each->member_help);
        load(xml);
        free(xml);
    }
}

// Calls

// Typed scripts come this way, with arguments that the engine has checked. The only objects that
// methods return are resources, which are counted.
static void call_typed(void *bound, GDExtensionClassInstancePtr self,
                       const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result)
{
    const bound_method *method = bound;
    gd_variant wrapped[MAX_PARAMETERS] = {0}, value = {0};
    for (uint32_t i = 0; i < method->parameter_count; ++i)
        wrapped[i] = gd_wrap(method->info.parameters[i].type, arguments[i]);
    method->info.run(&(method_call){{self}, method->info.subject, wrapped, &value});
    for (uint32_t i = 0; i < method->parameter_count; ++i)
        gd_drop(wrapped[i]);
    if (method->info.result.type == GD_TYPE(OBJECT)) {
        gd.ref_set_object(result, gd_is_set(&value) ? gd_take_object(gd_copy(&value)) : NULL);
        gd_drop(value);
    } else if (!GD_HAS_TYPE(&value, NIL)) {
        gd_unwrap(value, result);
    }
}

static bool convert(const gd_variant *given, const property_info *wanted, gd_variant *converted)
{
    if (wanted->type != GD_TYPE(OBJECT))
        return gd_convert(given, wanted->type, converted);
    *converted = gd_copy(given);
    return !gd_is_set(converted) || gd_is_a(converted, wanted->hint_text);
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
    for (int32_t i = 0; i < expected; ++i)
        if (!convert(arguments[i], &method->info.parameters[i], &converted[i]))
            return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i,
                                          method->info.parameters[i].type};
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

static void call_untyped(void *bound, GDExtensionClassInstancePtr self,
                         const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                         GDExtensionVariantPtr result, GDExtensionCallError *error)
{
    const bound_method *method = bound;
    gd_variant converted[MAX_PARAMETERS] = {0}, value = {0};
    *error = convert_arguments(method, arguments, count, converted);
    if (error->error == GDEXTENSION_CALL_OK)
        method->info.run(&(method_call){{self}, method->info.subject, converted, &value});
    for (uint32_t i = 0; i < method->parameter_count; ++i)
        gd_drop(converted[i]);
    // Variants share a packed array, through which a script could change ours unnoticed.
    const bool is_packed = gd.variant_get_type(&value) >= GD_TYPE(PACKED_BYTE_ARRAY);
    *(gd_variant *)result = is_packed ? GD_ASK(&value, "duplicate") : gd_copy(&value);
    gd_drop(value);
}

// Registering

void class_begin(const char *name, const char *parent, GDExtensionClassCreationInfo5 *info,
                 const char *help)
{
    bound_class *added = gd_allocate(1, sizeof *added);
    *added = (bound_class){.name = name, .previous = latest};
    latest = added;
    add_help(&added->about, "<class name=\"%s\"><brief_description>%s</brief_description>", name,
             help);
    const gd_name own_class = gd_name_from(name), parent_class = gd_name_from(parent);
    info->is_exposed = true;
    gd.classdb_register_extension_class5(gd.library, &own_class, &parent_class, info);
    gd_release_name(own_class);
    gd_release_name(parent_class);
}

void class_add_method(const method_info *method)
{
    bound_method *bound = gd_allocate(1, sizeof *bound);
    *bound = (bound_method){.info = *method, .next = latest->methods};
    latest->methods = bound;
    add_help(&latest->method_help, "<method name=\"%s\"><description>%s</description></method>",
             method->name, method->help);

    GDExtensionPropertyInfo parameters[MAX_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata metadata[MAX_PARAMETERS] = {0};
    uint32_t count = 0;
    for (; count < MAX_PARAMETERS && method->parameters[count].name; ++count)
        parameters[count] = property_describe(&method->parameters[count]);
    bound->parameter_count = count;
    GDExtensionPropertyInfo result = property_describe(&method->result);
    gd_name class_name = gd_name_from(latest->name), name = gd_name_from(method->name);
    gd.classdb_register_extension_class_method(
        gd.library, &class_name,
        &(GDExtensionClassMethodInfo){.name = &name,
                                      .method_userdata = bound,
                                      .call_func = call_untyped,
                                      .ptrcall_func = call_typed,
                                      .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                      .has_return_value = method->result.type != GD_TYPE(NIL),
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

// Adds the method VERB_PROPERTY, and returns its name. One that no script could spell is private.
static gd_name add_accessor(const char *verb, const char *property, method_info method)
{
    char *text = gd_format("%s%s_%s", strchr(property, '/') ? "_" : "", verb, property);
    method.name = text;
    if (method.run)
        class_add_method(&method);
    const gd_name name = gd_name_from(text);
    free(text);
    return name;
}

void class_add_property(const property_info *property, method_fn *set, method_fn *get,
                        const void *subject)
{
    property_info value = {.name = "value", .type = property->type};
    if (value.type == GD_TYPE(OBJECT))
        memcpy(value.hint_text, property->hint_text, sizeof value.hint_text);
    const gd_name setter =
        add_accessor("set", property->name,
                     (method_info){.run = set, .parameters = {value}, .subject = subject});
    const gd_name getter = add_accessor(
        "get", property->name, (method_info){.run = get, .result = value, .subject = subject});
    const gd_name class_name = gd_name_from(latest->name);
    const GDExtensionPropertyInfo description = property_describe(property);
    gd.classdb_register_extension_class_property(gd.library, &class_name, &description, &setter,
                                                 &getter);
    add_help(&latest->member_help, "<member name=\"%s\" type=\"\">%s</member>", property->name,
             property->help);
    property_release(&description);
    gd_release_name(class_name);
    gd_release_name(setter);
    gd_release_name(getter);
}

void class_add_group(const char *heading)
{
    const gd_name class_name = gd_name_from(latest->name);
    const gd_string text = gd_string_from(heading), no_prefix = {0};
    gd.classdb_register_extension_class_property_group(gd.library, &class_name, &text, &no_prefix);
    gd_release_string(text);
    gd_release_name(class_name);
}

void classes_remove(void)
{
    while (latest) {
        bound_class *removed = latest;
        const gd_name name = gd_name_from(removed->name);
        gd.classdb_unregister_extension_class(gd.library, &name);
        gd_release_name(name);
        while (removed->methods) {
            bound_method *next = removed->methods->next;
            free(removed->methods);
            removed->methods = next;
        }
        latest = removed->previous;
        free(removed->about);
        free(removed->method_help);
        free(removed->member_help);
        free(removed);
    }
}

// Instances

// A variant of a new resource would count it, and free it when dropped, so this makes none.
GDExtensionObjectPtr class_construct(const char *name, const char *parent, void *instance,
                                     GDExtensionObjectPtr *object, bool notify)
{
    static const GDExtensionInstanceBindingCallbacks NO_CALLBACKS;
    const gd_name own_class = gd_name_from(name), parent_class = gd_name_from(parent);
    *object = gd.classdb_construct_object2(&parent_class);
    gd.object_set_instance(*object, &own_class, instance);
    gd.object_set_instance_binding(*object, gd.library, instance, &NO_CALLBACKS);
    gd_release_name(own_class);
    gd_release_name(parent_class);
    const int64_t postinitialize = 0;
    if (notify)
        gd.object_method_bind_ptrcall(
            gd_method_bind("Object", "notification", 4023243586), *object,
            (GDExtensionConstTypePtr[]){&postinitialize, &(GDExtensionBool){false}}, NULL);
    return *object;
}

void *class_instance(gd_variant *object, const char *name)
{
    if (!gd_is_a(object, name))
        return NULL;
    return gd.object_get_instance_binding(gd_take_object(gd_copy(object)), gd.library, NULL);
}
