// Bones, chains and colliders are referred to by name, or by index where a name will not do.
#include "config/text.h"
#include "rig_reader.h"
#include "rig_spelling.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool to_index(rig_reader *reader, const yure_json *value, const yure_name_index *names,
                     const char *noun, int32_t *found)
{
    if (value->number < 0 || value->number >= names->count || value->number != floor(value->number))
        return yure_read_fail(reader, value, YURE_ERROR_NOT_FOUND,
                              "no %s has this index; give a name in quotes, or a whole number "
                              "from 0 and below %u",
                              noun, (unsigned)names->count);
    *found = (int32_t)value->number;
    return true;
}

typedef struct spelling {
    char text[YURE_MAX_NAME_LENGTH + 1];
} spelling;

/// How the host's skeleton spells a name or a pattern of the file.
static spelling host_spelling(const rig_reader *reader, const char *name)
{
    spelling host;
    (void)snprintf(host.text, sizeof host.text, "%s", name);
    if (reader->source->resolve_name)
        reader->source->resolve_name(reader->source->resolve_user, host.text, sizeof host.text);
    host.text[sizeof host.text - 1] = '\0';
    yure_spell_as_bones(reader->bones, reader->bone_count, host.text);
    return host;
}

void yure_read_respell_component(rig_reader *reader)
{
    const yure_name_index *bones = &reader->names.bones;
    const char **name = &reader->def->component;
    int32_t bone =
        *name ? yure_name_index_find(bones, host_spelling(reader, *name).text) : YURE_NONE;
    if (bone != YURE_NONE)
        *name = bones->names[bone];
}

/// Finds the first item of a name.
static bool to_first(rig_reader *reader, const yure_json *value, const yure_name_index *names,
                     const char *noun, int32_t *found)
{
    if (value->type == YURE_JSON_NUMBER)
        return to_index(reader, value, names, noun, found);
    if (value->type != YURE_JSON_STRING) {
        char expected[32];
        (void)snprintf(expected, sizeof expected, "the name of a %s", noun);
        return yure_read_mismatch(reader, value, expected);
    }
    *found = yure_name_index_find(names, value->string);
    // A chain without a name of its own goes by a bone's.
    if (*found == YURE_NONE && names != &reader->names.colliders &&
        strlen(value->string) <= YURE_MAX_NAME_LENGTH)
        *found = yure_name_index_find(names, host_spelling(reader, value->string).text);
    if (*found != YURE_NONE)
        return true;
    yure_result code = names == &reader->names.bones ? YURE_ERROR_BONE : YURE_ERROR_NOT_FOUND;
    const char *nearest = yure_name_index_nearest(names, value->string);
    if (!nearest)
        return yure_read_fail(reader, value, code,
                              "no %s is named \"%s\", nor has any a name; name the one you mean",
                              noun, yure_show(value->string).text);
    return yure_read_fail(reader, value, code, "no %s is named \"%s\"; did you mean \"%s\"?", noun,
                          yure_show(value->string).text, yure_show(nearest).text);
}

static bool to_only(rig_reader *reader, const yure_json *value, const yure_name_index *names,
                    const char *noun, int32_t *found)
{
    if (!to_first(reader, value, names, noun, found))
        return false;
    if (value->type == YURE_JSON_NUMBER || names->next[*found] == YURE_NONE)
        return true;
    yure_result code = names == &reader->names.bones ? YURE_ERROR_BONE : YURE_ERROR_FORMAT;
    return yure_read_fail(reader, value, code,
                          "\"%s\" is ambiguous: %ss %d and %d both have that name; rename one, or "
                          "write its index in place of the name",
                          yure_show(value->string).text, noun, (int)*found,
                          (int)names->next[*found]);
}

static bool to_bones(rig_reader *reader, const yure_json *list, int32_t *bones)
{
    for (const yure_json *value = list->first; value; value = value->next)
        if (!to_only(reader, value, &reader->names.bones, "bone", &bones[value->index]))
            return false;
    return true;
}

static bool to_bone_pair(rig_reader *reader, const yure_json *list, int32_t *bones)
{
    if (list->type != YURE_JSON_ARRAY || list->count != 2)
        return yure_read_mismatch(reader, list, "a list of two bones");
    return to_bones(reader, list, bones);
}

bool yure_read_bone(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    return to_only(reader, value, &reader->names.bones, "bone",
                   (int32_t *)rig_member(item, key->offset));
}

bool yure_read_bones(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    int32_t *bones = (int32_t *)yure_read_array(reader, key, value, sizeof *bones);
    if (!bones)
        return false;
    yure_read_store_array(key, item, bones, value->count);
    return to_bones(reader, value, bones);
}

bool yure_read_bone_pairs(rig_reader *reader, const rig_key *key, const yure_json *value,
                          void *item)
{
    int32_t(*pairs)[2] = (int32_t(*)[2])yure_read_array(reader, key, value, sizeof *pairs);
    if (!pairs)
        return false;
    yure_read_store_array(key, item, pairs, value->count);
    for (const yure_json *pair = value->first; pair; pair = pair->next)
        if (!to_bone_pair(reader, pair, pairs[pair->index]))
            return false;
    return true;
}

static bool to_chain(rig_reader *reader, const yure_json *value, int32_t *chain)
{
    rig_names *names = &reader->names;
    if (!names->chains.names && !yure_rig_index_chains(names, reader->def, reader->arena))
        return false;
    return to_only(reader, value, &names->chains, "chain", chain);
}

bool yure_read_chain(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    return to_chain(reader, value, (int32_t *)rig_member(item, key->offset));
}

bool yure_read_over(rig_reader *reader, const yure_json *chains)
{
    const rig_key key = {.limit = YURE_MAX_LAYERS,
                         .offset = offsetof(yure_chain_def, over),
                         .count_offset = offsetof(yure_chain_def, over_count)};
    for (const yure_json *chain = chains ? chains->first : NULL; chain; chain = chain->next) {
        const yure_json *list = yure_json_member(chain, "over");
        if (!list)
            continue;
        int32_t *over = (int32_t *)yure_read_array(reader, &key, list, sizeof *over);
        if (!over)
            return false;
        yure_read_store_array(&key, (void *)&reader->def->chains[chain->index], over, list->count);
        for (const yure_json *name = list->first; name; name = name->next)
            if (!to_chain(reader, name, &over[name->index]))
                return false;
    }
    return true;
}

/// Marks a collider, or all that share a name.
static bool mark_colliders(rig_reader *reader, const yure_json *value, bool *marked)
{
    const yure_name_index *names = &reader->names.colliders;
    int32_t collider = YURE_NONE;
    if (!to_first(reader, value, names, "collider", &collider))
        return false;
    do {
        marked[collider] = true;
        collider = names->next[collider];
    } while (value->type == YURE_JSON_STRING && collider != YURE_NONE);
    return true;
}

bool yure_read_colliders(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    rig_names *names = &reader->names;
    if (!names->colliders.names && !yure_rig_index_colliders(names, reader->def, reader->arena))
        return false;
    if (!yure_read_array(reader, key, value, 0))
        return false;
    bool marked[YURE_MAX_COLLIDERS] = {0};
    for (const yure_json *element = value->first; element; element = element->next)
        if (!mark_colliders(reader, element, marked))
            return false;

    int32_t *colliders =
        (int32_t *)yure_arena_array(reader->arena, names->colliders.count, sizeof *colliders);
    if (!colliders)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < names->colliders.count; ++i)
        if (marked[i])
            colliders[count++] = (int32_t)i;
    yure_read_store_array(key, item, colliders, count);
    ((yure_chain_def *)item)->all_colliders = false;
    return true;
}

bool yure_read_link_bones(rig_reader *reader, const rig_key *key, const yure_json *value,
                          void *item)
{
    return to_bone_pair(reader, value, (int32_t *)rig_member(item, key->offset));
}

bool yure_read_link_patterns(rig_reader *reader, const rig_key *key, const yure_json *value,
                             void *item)
{
    if (value->type != YURE_JSON_ARRAY || value->count != 2)
        return yure_read_mismatch(reader, value, "a list of two patterns");
    const char **patterns = (const char **)rig_member(item, key->offset);
    for (const yure_json *end = value->first; end; end = end->next) {
        const char **pattern = &patterns[end->index];
        const rig_key itself = {0};
        if (!yure_read_name(reader, &itself, end, pattern))
            return false;
        const spelling host = host_spelling(reader, *pattern);
        *pattern = yure_arena_string(reader->arena, host.text, strlen(host.text));
    }
    return true;
}

bool yure_read_link_ring(rig_reader *reader, const rig_key *key, const yure_json *value, void *item)
{
    if (value->type == YURE_JSON_ARRAY)
        return yure_read_bones(reader, key, value, item);
    int32_t index = YURE_NONE;
    if (!to_chain(reader, value, &index))
        return false;
    const yure_chain_def *chain = &reader->def->chains[index];
    if (chain->root_count < 2)
        return yure_read_fail(reader, value, YURE_ERROR_BONE,
                              "that chain has fewer than two roots; name one with several, or "
                              "list the root bones here, in order around the body");
    yure_read_store_array(key, item, chain->roots, chain->root_count);
    return true;
}
