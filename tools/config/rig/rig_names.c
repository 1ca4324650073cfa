#include "rig_format.h"

void yure_rig_copy_element(void *item, size_t item_size, const void *array, uint32_t index)
{
    *(uint32_t *)item = (uint32_t)item_size;
    yure_lay_over(item, yure_sized_at(array, index));
}

bool yure_rig_index_bones(rig_names *names, const yure_rig_def *def, yure_arena *arena)
{
    if (!yure_name_index_begin(&names->bones, arena, def->bone_count))
        return false;
    for (uint32_t i = 0; i < def->bone_count; ++i) {
        yure_bone_def bone = {0};
        yure_rig_copy_element(&bone, sizeof bone, def->bones, i);
        names->bones.names[i] = bone.name;
    }
    yure_name_index_finish(&names->bones);
    return true;
}

bool yure_rig_index_colliders(rig_names *names, const yure_rig_def *def, yure_arena *arena)
{
    if (!yure_name_index_begin(&names->colliders, arena, def->collider_count))
        return false;
    for (uint32_t i = 0; i < def->collider_count; ++i) {
        yure_collider_def collider = {0};
        yure_rig_copy_element(&collider, sizeof collider, def->colliders, i);
        names->colliders.names[i] = collider.name;
    }
    yure_name_index_finish(&names->colliders);
    return true;
}

/// A chain without a name goes by its first bone's, as it does in the runtime.
static const char *chain_name(const rig_names *names, const yure_chain_def *chain)
{
    if (chain->name)
        return chain->name;
    yure_joint_def first = {.bone = YURE_NONE};
    if (chain->root_count > 0 && chain->roots)
        first.bone = chain->roots[0];
    else if (chain->joint_count > 0 && chain->joints)
        yure_rig_copy_element(&first, sizeof first, chain->joints, 0);
    return (uint32_t)first.bone < names->bones.count ? names->bones.names[first.bone] : NULL;
}

bool yure_rig_index_chains(rig_names *names, const yure_rig_def *def, yure_arena *arena)
{
    if (!yure_name_index_begin(&names->chains, arena, def->chain_count))
        return false;
    for (uint32_t i = 0; i < def->chain_count; ++i) {
        yure_chain_def chain = {0};
        yure_rig_copy_element(&chain, sizeof chain, def->chains, i);
        names->chains.names[i] = chain_name(names, &chain);
    }
    yure_name_index_finish(&names->chains);
    return true;
}
