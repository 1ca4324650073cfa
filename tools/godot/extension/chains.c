#include "chains.h"

#include <stdlib.h>
#include <string.h>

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

yure_tuning chain_edited(const chain *self, yure_tuning tuning)
{
    for (uint32_t field = 0; yure_tuning_field(field); ++field)
        if (chain_is_edited(self, field))
            memcpy(member(&tuning, field), member(&self->edits, field), size_of(field));
    return tuning;
}

void chain_end_edit(chain *self, uint32_t field)
{
    self->edited &= ~((uint64_t)1 << field);
}

void chain_edit(chain *self, uint32_t field, const gd_variant *value)
{
    void *edit = member(&self->edits, field);
    field_store(yure_tuning_field(field), edit, value);
    self->edited |= (uint64_t)1 << field;
    const bool knows_base = self->index != YURE_NONE || !*self->key;
    if (knows_base && memcmp(edit, member(&self->base, field), size_of(field)) == 0)
        chain_end_edit(self, field);
}

gd_variant tuning_value(const yure_tuning *tuning, uint32_t field)
{
    return field_value(yure_tuning_field(field), member(tuning, field));
}

int32_t tuning_field_named(const char *name)
{
    for (uint32_t field = 0; yure_tuning_field(field); ++field)
        if (strcmp(yure_tuning_field(field)->name, name) == 0)
            return (int32_t)field;
    return YURE_NONE;
}
