#include "rig_view.h"

#include "rig_format.h"

#include <string.h>

/// A list of sized structs in its owner. Its view lies directly after it in memory, which tells a
/// view from an array of the host's own.
typedef struct sized_list {
    size_t items, count; ///< Offsets in the owner.
    size_t host_size;    ///< An offset in yure_def_sizes.
    const struct sized_list *inner;
} sized_list;

#define LIST(owner, items, count, size) \
    offsetof(owner, items), offsetof(owner, count), offsetof(yure_def_sizes, size)

static const sized_list JOINTS = {LIST(yure_chain_def, joints, joint_count, joint), NULL};
static const sized_list TARGETS = {LIST(yure_sync_def, targets, target_count, sync_target), NULL};
static const sized_list LISTS[] = {{LIST(yure_rig_def, bones, bone_count, bone), NULL},
                                   {LIST(yure_rig_def, chains, chain_count, chain), &JOINTS},
                                   {LIST(yure_rig_def, colliders, collider_count, collider), NULL},
                                   {LIST(yure_rig_def, links, link_count, link), NULL},
                                   {LIST(yure_rig_def, syncs, sync_count, sync), &TARGETS},
                                   {LIST(yure_rig_def, forces, force_count, force), NULL},
                                   {LIST(yure_rig_def, presets, preset_count, preset), NULL}};
enum { LIST_COUNT = sizeof LISTS / sizeof LISTS[0] };

static uint32_t padded(size_t size)
{
    return (uint32_t)((size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *));
}

yure_def_sizes yure_first_def_sizes(void)
{
    return (yure_def_sizes){.size = sizeof(yure_def_sizes),
                            .rig = padded(YURE_LEAST_RIG_DEF),
                            .bone = padded(YURE_LEAST_BONE_DEF),
                            .chain = padded(YURE_LEAST_CHAIN_DEF),
                            .joint = padded(YURE_LEAST_JOINT_DEF),
                            .collider = padded(YURE_LEAST_COLLIDER_DEF),
                            .link = padded(YURE_LEAST_LINK_DEF),
                            .sync = padded(YURE_LEAST_SYNC_DEF),
                            .sync_target = padded(YURE_LEAST_SYNC_TARGET),
                            .force = padded(YURE_LEAST_FORCE_DEF),
                            .preset = padded(YURE_LEAST_PRESET_DEF)};
}

static uint32_t number_at(const void *owner, size_t offset)
{
    return yure_size_of((const char *)owner + offset);
}

static char *items_of(const void *owner, const sized_list *list)
{
    char *items = NULL;
    memcpy(&items, (const char *)owner + list->items, sizeof items);
    return items;
}

static void set_items(void *owner, const sized_list *list, const char *items)
{
    memcpy((char *)owner + list->items, &items, sizeof items);
}

// NOLINTNEXTLINE(misc-no-recursion): two deep.
static void view_list(yure_arena *arena, const sized_list *list, const yure_def_sizes *sizes,
                      void *owner, void *view)
{
    const size_t count = number_at(owner, list->count);
    if (count == 0)
        return;
    const size_t size = yure_size_of(items_of(owner, list));
    const uint32_t host_size = number_at(sizes, list->host_size);
    char *items = (char *)yure_arena_array(arena, count, size + host_size);
    if (!items)
        return;
    char *views = items + count * size;
    set_items(owner, list, (const char *)memcpy(items, items_of(owner, list), count * size));
    set_items(view, list, views);
    for (size_t i = 0; i < count; ++i) {
        yure_rig_copy_element(views + i * host_size, host_size, items, (uint32_t)i);
        if (list->inner)
            view_list(arena, list->inner, sizes, items + i * size, views + i * host_size);
    }
}

static bool are_released(const yure_def_sizes *sizes)
{
    const yure_def_sizes first = yure_first_def_sizes();
    for (size_t offset = sizeof first.size; offset < sizeof first; offset += sizeof(uint32_t))
        if (number_at(sizes, offset) < number_at(&first, offset))
            return false;
    return true;
}

yure_rig_def *yure_view_def(yure_arena *arena, yure_rig_def *def, const yure_def_sizes *host)
{
    const yure_def_sizes own = YURE_DEF_SIZES;
    yure_def_sizes known = own;
    const yure_def_sizes *sizes = &known;
    if (!host || host->size < YURE_SIZE_THROUGH(yure_def_sizes, preset))
        return NULL;
    yure_lay_over(&known, host);
    if (!are_released(sizes))
        return NULL;
    if (memcmp(sizes, &own, sizeof own) == 0)
        return def;
    yure_rig_def *view = (yure_rig_def *)yure_arena_array(arena, 1, sizes->rig);
    if (!view)
        return NULL;
    yure_rig_copy_element(view, sizes->rig, def, 0);
    for (size_t i = 0; i < LIST_COUNT; ++i)
        view_list(arena, &LISTS[i], sizes, def, view);
    return arena->failed ? NULL : view;
}

/// `merged` has the view's members already. An array of the host's own stays as it is.
// NOLINTNEXTLINE(misc-no-recursion)
static void merge_list(yure_arena *arena, const sized_list *list, const void *owner, void *merged)
{
    const char *items = items_of(owner, list);
    const char *views = items_of(merged, list);
    const size_t known = number_at(owner, list->count);
    const size_t count = number_at(merged, list->count);
    if (count == 0 || count > known || views != items + known * yure_size_of(items))
        return;
    const size_t size = yure_size_of(items);
    char *copies = (char *)yure_arena_array(arena, count, size);
    if (!copies)
        return;
    set_items(merged, list, (const char *)memcpy(copies, items, count * size));
    for (size_t i = 0; i < count; ++i) {
        yure_lay_over(copies + i * size, yure_sized_at(views, i));
        if (list->inner)
            merge_list(arena, list->inner, items + i * size, copies + i * size);
    }
}

yure_rig_def yure_merge_view(yure_arena *arena, const yure_rig_def *def, const yure_rig_def *view)
{
    yure_rig_def merged = *def;
    if (!view || view == def)
        return merged;
    yure_lay_over(&merged, view);
    for (size_t i = 0; i < LIST_COUNT; ++i)
        merge_list(arena, &LISTS[i], def, &merged);
    return merged;
}
