#include "chains.h"

#include <stdlib.h>
#include <string.h>

/// Past this a range is no use as a slider, so the inspector lets values run beyond its ends.
static const float WIDEST_SLIDER = 360;

chain_list chains_create(void)
{
    chain_list list = {.by_key = gd_empty(GD_TYPE(DICTIONARY))};
    chains_find_or_add(&list, "");
    return list;
}

void chains_release(chain_list *list)
{
    for (uint32_t i = 0; i < list->count; ++i) {
        free(list->all[i]->key);
        free(list->all[i]);
    }
    free(list->all);
    gd_drop(list->by_key);
}

chain *chains_find(chain_list *list, const char *key)
{
    const int64_t at = gd_take_int(GD_CALL(&list->by_key, "get", gd_text(key), gd_int(-1)));
    return at < 0 ? NULL : list->all[at];
}

chain *chains_find_or_add(chain_list *list, const char *key)
{
    chain *found = chains_find(list, key);
    if (found)
        return found;
    chain *added = gd_allocate(1, sizeof *added);
    added->key = gd_format("%s", key);
    added->index = YURE_NONE;
    yure_tuning_init(&added->base, 1);
    GD_DO(&list->by_key, "set", gd_text(key), gd_int(list->count));
    list->all = gd_reallocate(list->all, list->count + 1, sizeof(chain *));
    list->all[list->count++] = added;
    return added;
}

void chains_detach(chain_list *list)
{
    for (uint32_t i = 0; i < list->count; ++i)
        list->all[i]->index = YURE_NONE;
}

// A slash would start a section in the inspector, and a colon ends a name in an animation track.
chain *chains_attach(chain_list *list, const char *name, int32_t index)
{
    char *key = gd_format("%s", *name ? name : "chain");
    gd_validate_name(key);
    chain *found = chains_find_or_add(list, key);
    while (found->index != YURE_NONE) {
        free(key);
        key = gd_format("%s_%d", found->key, (int)index);
        found = chains_find_or_add(list, key);
    }
    free(key);
    found->index = index;
    return found;
}

static void *member(const yure_tuning *tuning, uint32_t field)
{
    return (char *)tuning + yure_tuning_field(field)->offset;
}

static size_t size_of(uint32_t field)
{
    return yure_tuning_field(field)->type == YURE_FIELD_VECTOR ? sizeof(float[3]) : sizeof(float);
}

bool chain_is_edited(const chain *self, uint32_t field)
{
    return self->edited >> field & 1U;
}

yure_tuning chain_tuning(const chain *self)
{
    yure_tuning tuning = self->base;
    for (uint32_t field = 0; yure_tuning_field(field); ++field)
        if (chain_is_edited(self, field))
            memcpy(member(&tuning, field), member(&self->edits, field), size_of(field));
    return tuning;
}

void chain_end_edit(chain *self, uint32_t field)
{
    self->edited &= ~((uint64_t)1 << field);
}

void chain_edit(chain *self, uint32_t field, const void *value)
{
    void *edit = member(&self->edits, field);
    switch (yure_tuning_field(field)->type) {
    case YURE_FIELD_FLOAT:
        *(float *)edit = (float)*(const double *)value;
        break;
    case YURE_FIELD_VECTOR:
        memcpy(edit, value, size_of(field));
        break;
    case YURE_FIELD_BOOL:
        *(int32_t *)edit = *(const GDExtensionBool *)value != 0;
        break;
    default:
        *(int32_t *)edit = (int32_t)(*(const int64_t *)value);
    }
    self->edited |= (uint64_t)1 << field;
    const bool knows_base = self->index != YURE_NONE || !*self->key;
    if (knows_base && memcmp(edit, member(&self->base, field), size_of(field)) == 0)
        chain_end_edit(self, field);
}

gd_variant field_value(const yure_tuning *tuning, uint32_t field)
{
    const void *value = member(tuning, field);
    switch (yure_tuning_field(field)->type) {
    case YURE_FIELD_FLOAT:
        return gd_float(*(const float *)value);
    case YURE_FIELD_VECTOR:
        return gd_wrap(GD_TYPE(VECTOR3), value);
    case YURE_FIELD_BOOL:
        return gd_bool(*(const int32_t *)value);
    default:
        return gd_int(*(const int32_t *)value);
    }
}

GDExtensionVariantType field_type(uint32_t field)
{
    static const GDExtensionVariantType TYPES[] = {[YURE_FIELD_FLOAT] = GD_TYPE(FLOAT),
                                                   [YURE_FIELD_VECTOR] = GD_TYPE(VECTOR3),
                                                   [YURE_FIELD_BOOL] = GD_TYPE(BOOL),
                                                   [YURE_FIELD_CHOICE] = GD_TYPE(INT)};
    return TYPES[yure_tuning_field(field)->type];
}

int32_t field_named(const char *name)
{
    for (uint32_t field = 0; yure_tuning_field(field); ++field)
        if (strcmp(yure_tuning_field(field)->name, name) == 0)
            return (int32_t)field;
    return YURE_NONE;
}

static char *choices_hint(const char *const *choices)
{
    gd_variant names = gd_empty(GD_TYPE(PACKED_STRING_ARRAY)), comma = gd_text(",");
    for (; *choices; ++choices) {
        gd_variant choice = gd_text(*choices);
        GD_DO(&names, "append", GD_ASK(&choice, "capitalize"));
        gd_drop(choice);
    }
    char *hint = gd_take_text(GD_CALL(&comma, "join", names));
    gd_drop(comma);
    return hint;
}

// Whole numbers only, since the host's locale may write a decimal comma.
static char *range_hint(const yure_field *field, bool may_pass_max)
{
    const bool open_below = field->min<-WIDEST_SLIDER, open_above = field->max> WIDEST_SLIDER;
    const int open_end = field->is_length ? 1 : (int)WIDEST_SLIDER;
    return gd_format("%d,%d,0.001%s%s%s", open_below ? -open_end : (int)field->min,
                     open_above ? open_end : (int)field->max, open_below ? ",or_less" : "",
                     open_above || may_pass_max ? ",or_greater" : "",
                     open_above ? ",hide_control" : "");
}

static const yure_field *model_field(void)
{
    uint32_t index = 0;
    while (yure_field_at(YURE_FIELDS_CHAIN, index)->offset != offsetof(yure_chain_def, model))
        ++index;
    return yure_field_at(YURE_FIELDS_CHAIN, index);
}

property_info model_property(void)
{
    return (property_info){"model", GD_TYPE(INT), HINT_ENUM, choices_hint(model_field()->choices)};
}

property_info field_property(uint32_t field, int32_t model)
{
    const yure_field *about = yure_tuning_field(field);
    property_info property = {.name = about->name, .type = field_type(field)};
    if (about->type == YURE_FIELD_CHOICE) {
        property.hint = HINT_ENUM;
        property.hint_text = choices_hint(about->choices);
    } else if (about->type == YURE_FIELD_FLOAT) {
        property.hint = HINT_RANGE;
        property.hint_text =
            range_hint(about, model == YURE_MODEL_VRM && field == YURE_SETTING_STIFFNESS);
    }
    return property;
}
