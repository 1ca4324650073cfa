#include "unique_names.h"

#include <stdio.h>
#include <string.h>

static bool make_room(yure_name_index *names, yure_arena *arena, uint32_t item)
{
    if (item < names->count)
        return true;
    yure_name_index larger;
    if (!yure_name_index_begin(&larger, arena, 2 * item + 1))
        return false;
    for (uint32_t i = 0; i < names->count; ++i)
        larger.names[i] = names->names[i];
    yure_name_index_finish(&larger);
    *names = larger;
    return true;
}

static bool is_free(const yure_name_index *names, const char *name)
{
    return *name && yure_name_index_find(names, name) == YURE_NONE;
}

bool name_claim(yure_name_index *names, yure_arena *arena, uint32_t item, const char *name)
{
    if (!is_free(names, name) || !make_room(names, arena, item))
        return false;
    yure_name_index_add(names, (int32_t)item, name);
    return true;
}

/// The first of "stem", "stem_2", "stem_3" and so on that is free. NULL when memory has run out.
static const char *claim_counted(yure_name_index *names, yure_arena *arena, uint32_t item,
                                 const char *stem)
{
    char name[YURE_MAX_NAME_LENGTH];
    (void)snprintf(name, sizeof name, "%s", stem);
    for (unsigned count = 2; !is_free(names, name); ++count)
        (void)snprintf(name, sizeof name, "%.*s_%u", LONGEST_STEM + 16, stem, count);
    const char *kept = yure_arena_string(arena, name, strlen(name));
    return kept && name_claim(names, arena, item, kept) ? kept : NULL;
}

const char *name_by_count(yure_name_index *names, yure_arena *arena, uint32_t item,
                          const char *wanted)
{
    const char *name = claim_counted(names, arena, item, wanted);
    return name ? name : wanted;
}

const char *name_by_index(yure_name_index *names, yure_arena *arena, uint32_t item,
                          const char *wanted, const char *kind)
{
    char stem[YURE_MAX_NAME_LENGTH];
    (void)snprintf(stem, sizeof stem, "%.*s_%u", LONGEST_STEM, *wanted ? wanted : kind, item);
    const char *name = claim_counted(names, arena, item, is_free(names, wanted) ? wanted : stem);
    return name ? name : wanted;
}
