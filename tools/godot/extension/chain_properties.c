// The properties chains/NAME/FIELD: each setting of each of the rig's chains, for one character.
#include "modifier.h"

#include <stdlib.h>
#include <string.h>

static const char PREFIX[] = "chains/";

typedef struct chain_field {
    chain *chain; ///< NULL if the property is not one of these.
    uint32_t field;
} chain_field;

// A scene sets its properties before the node has a skeleton, so `add` takes any chain's name.
static chain_field locate(modifier *self, GDExtensionConstStringNamePtr name, bool add)
{
    chain_field found = {0};
    char *path = gd_take_text(gd_wrap(GD_TYPE(STRING_NAME), name));
    char *key = strncmp(path, PREFIX, strlen(PREFIX)) == 0 ? path + strlen(PREFIX) : NULL;
    char *slash = key ? strchr(key, '/') : NULL;
    const int32_t field = slash && slash > key ? tuning_field_named(slash + 1) : YURE_NONE;
    if (field != YURE_NONE) {
        *slash = 0;
        if (self->simulation.skeleton.object || !add)
            modifier_prepare(self);
        found.chain = (add ? chains_find_or_add : chains_find)(&self->chains, key);
        found.field = (uint32_t)field;
    }
    free(path);
    return found;
}

static bool exists(chain_field at)
{
    return at.chain && (at.chain->index != YURE_NONE || chain_is_edited(at.chain, at.field));
}

static GDExtensionBool set(void *self, GDExtensionConstStringNamePtr name,
                           GDExtensionConstVariantPtr value)
{
    const chain_field at = locate(self, name, true);
    gd_variant converted = {0};
    if (!at.chain)
        return false;
    if (gd.variant_get_type(value) == GD_TYPE(NIL))
        chain_end_edit(at.chain, at.field);
    else if (gd_convert(value, field_type(yure_tuning_field(at.field)), &converted))
        chain_edit(at.chain, at.field, &converted);
    else
        return false;
    gd_drop(converted);
    modifier_note_edit(self, at.chain);
    return true;
}

static GDExtensionBool get(void *self, GDExtensionConstStringNamePtr name,
                           GDExtensionVariantPtr result)
{
    const chain_field at = locate(self, name, false);
    if (!exists(at))
        return false;
    const yure_tuning tuning = chain_edited(at.chain, at.chain->base);
    gd_drop(*(gd_variant *)result);
    *(gd_variant *)result = tuning_value(&tuning, at.field);
    return true;
}

static GDExtensionBool can_revert(void *self, GDExtensionConstStringNamePtr name)
{
    return exists(locate(self, name, false));
}

// To the rig file's value; or, for a chain that the file no longer has, to null.
static GDExtensionBool get_revert(void *self, GDExtensionConstStringNamePtr name,
                                  GDExtensionVariantPtr result)
{
    const chain_field at = locate(self, name, false);
    if (!exists(at))
        return false;
    gd_drop(*(gd_variant *)result);
    *(gd_variant *)result =
        at.chain->index == YURE_NONE ? (gd_variant){0} : tuning_value(&at.chain->base, at.field);
    return true;
}

// Only edits are saved with the scene, so that all else follows the rig file.
static GDExtensionPropertyInfo describe(chain_field at)
{
    property_info property = field_property(yure_tuning_field(at.field));
    char *path = gd_format("%s%s/%s", PREFIX, at.chain->key, property.name);
    property.name = path;
    property.usage = chain_is_edited(at.chain, at.field) ? USAGE_DEFAULT : USAGE_EDITOR;
    const GDExtensionPropertyInfo description = property_describe(&property);
    free(path);
    return description;
}

// In the rig file's order, and then those that it lacks.
static int compare_chains(const void *first, const void *second)
{
    const chain *a = *(chain *const *)first, *b = *(chain *const *)second;
    if (a->index == b->index)
        return strcmp(a->key, b->key);
    return (uint32_t)a->index < (uint32_t)b->index ? -1 : 1;
}

static const GDExtensionPropertyInfo *list(void *instance, uint32_t *count)
{
    modifier *self = instance;
    modifier_prepare(self);
    const uint32_t chain_count = self->chains.count - 1;
    chain **sorted = gd_allocate(chain_count, sizeof(chain *));
    memcpy(sorted, self->chains.all + 1, chain_count * sizeof(chain *));
    qsort(sorted, chain_count, sizeof(chain *), compare_chains);

    GDExtensionPropertyInfo *properties =
        gd_allocate((size_t)chain_count * MAX_FIELDS + 1, sizeof *properties);
    properties[0] = property_describe(&(property_info){
        .name = "This Character Only", .hint_text = "chains/", .usage = USAGE_GROUP});
    *count = 1;
    for (uint32_t i = 0; i < chain_count; ++i)
        for (chain_field at = {sorted[i], 0}; yure_tuning_field(at.field); ++at.field)
            if (exists(at))
                properties[(*count)++] = describe(at);
    free(sorted);
    return properties;
}

static void release_list(void *self, const GDExtensionPropertyInfo *properties, uint32_t count)
{
    (void)self;
    for (uint32_t i = 0; i < count; ++i)
        property_release(&properties[i]);
    free((void *)properties);
}

void modifier_offer_chain_properties(GDExtensionClassCreationInfo5 *info)
{
    info->set_func = set;
    info->get_func = get;
    info->property_can_revert_func = can_revert;
    info->property_get_revert_func = get_revert;
    info->get_property_list_func = list;
    info->free_property_list_func = release_list;
}
