// Gives the builder a definition in which every struct has this library's size, whichever headers
// the host was compiled with. Lists that are so already are read where they are.
#include "compile/builder.h"

typedef struct sized_list {
    const char *field;
    size_t items, count; // offsets in the owner
    size_t limit, least;
    const void *defaults; // an initialised element
    const struct sized_list *inner;
} sized_list;

#define IN(owner, items, count) #items, offsetof(owner, items), offsetof(owner, count)

static const void *items_of(const void *owner, const sized_list *list)
{
    const void *items = NULL;
    memcpy(&items, (const char *)owner + list->items, sizeof items);
    return items;
}

static uint32_t count_of(const void *owner, const sized_list *list)
{
    uint32_t count = 0;
    memcpy(&count, (const char *)owner + list->count, sizeof count);
    return count;
}

static bool check_list(yure_checker *check, const void *owner, const sized_list *list)
{
    return yure_check_sized_array(check, list->field, items_of(owner, list), count_of(owner, list),
                                  list->limit, list->least);
}

static bool is_current(const void *owner, const sized_list *list)
{
    return count_of(owner, list) == 0 ||
           yure_size_of(items_of(owner, list)) == yure_size_of(list->defaults);
}

// Points the owner at a copy of its list, and returns the copy. NULL when memory runs out.
static char *copy_list(yure_builder *builder, void *owner, const sized_list *list)
{
    const size_t size = yure_size_of(list->defaults);
    char *copies = (char *)yure_pool_take(&builder->work, count_of(owner, list), size);
    if (!yure_has_memory(builder))
        return NULL;
    for (uint32_t i = 0; i < count_of(owner, list); ++i)
        yure_lay_over(memcpy(copies + i * size, list->defaults, size),
                      yure_sized_at(items_of(owner, list), i));
    memcpy((char *)owner + list->items, &copies, sizeof copies);
    return copies;
}

static bool update_list(yure_builder *builder, yure_rig_def *def, const sized_list *list)
{
    yure_checker *check = builder->check;
    if (!check_list(check, def, list))
        return false;
    const uint32_t inner_lists = list->inner ? count_of(def, list) : 0;
    bool stays = is_current(def, list);
    for (uint32_t i = 0; i < inner_lists; ++i) {
        const void *item = yure_sized_at(items_of(def, list), i);
        yure_check_in(check, list->field, (int32_t)i, NULL);
        if (!check_list(check, item, list->inner))
            return false;
        stays &= is_current(item, list->inner);
    }
    yure_check_in(check, NULL, YURE_NONE, NULL);
    char *copies = stays ? NULL : copy_list(builder, def, list);
    for (size_t i = 0; copies && i < inner_lists; ++i)
        copy_list(builder, copies + i * yure_size_of(copies), list->inner);
    return yure_passed(check);
}

bool yure_copy_def(yure_builder *builder, const yure_rig_def *host, yure_rig_def *def)
{
    if (!yure_check_sized(builder->check, "def", host, YURE_LEAST_RIG_DEF) ||
        !yure_check_range(builder->check, "units_per_meter", host->units_per_meter, 1e-4F, 1e6F))
        return false;
    yure_rig_def_init(def, sizeof *def, host->units_per_meter);
    yure_lay_over(def, host);
    builder->def = def;
    builder->work.allocator = def->allocator;

    yure_bone_def bone;
    yure_chain_def chain;
    yure_joint_def joint;
    yure_collider_def collider;
    yure_link_def link;
    yure_sync_def sync;
    yure_sync_target target;
    yure_force_def force;
    yure_preset_def preset;
    yure_bone_def_init(&bone, sizeof bone);
    yure_chain_def_init(&chain, sizeof chain, def->units_per_meter);
    yure_joint_def_init(&joint, sizeof joint);
    yure_collider_def_init(&collider, sizeof collider);
    yure_link_def_init(&link, sizeof link);
    yure_sync_def_init(&sync, sizeof sync);
    yure_sync_target_init(&target, sizeof target);
    yure_force_def_init(&force, sizeof force);
    yure_preset_def_init(&preset, sizeof preset, def->units_per_meter);
    const sized_list joints = {IN(yure_chain_def, joints, joint_count), YURE_MAX_BONES,
                               YURE_LEAST_JOINT_DEF, &joint, NULL};
    const sized_list targets = {IN(yure_sync_def, targets, target_count), YURE_MAX_SYNCS,
                                YURE_LEAST_SYNC_TARGET, &target, NULL};
    const sized_list lists[] = {
        {IN(yure_rig_def, bones, bone_count), YURE_MAX_BONES, YURE_LEAST_BONE_DEF, &bone, NULL},
        {IN(yure_rig_def, chains, chain_count), YURE_MAX_CHAINS, YURE_LEAST_CHAIN_DEF, &chain,
         &joints},
        {IN(yure_rig_def, colliders, collider_count), YURE_MAX_COLLIDERS, YURE_LEAST_COLLIDER_DEF,
         &collider, NULL},
        {IN(yure_rig_def, links, link_count), YURE_MAX_LINKS, YURE_LEAST_LINK_DEF, &link, NULL},
        {IN(yure_rig_def, syncs, sync_count), YURE_MAX_SYNCS, YURE_LEAST_SYNC_DEF, &sync, &targets},
        {IN(yure_rig_def, forces, force_count), YURE_MAX_FORCES, YURE_LEAST_FORCE_DEF, &force,
         NULL},
        {IN(yure_rig_def, presets, preset_count), YURE_MAX_PRESETS, YURE_LEAST_PRESET_DEF, &preset,
         NULL}};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; ++i)
        if (!update_list(builder, def, &lists[i]))
            return false;
    return true;
}
