#include "own_springs.h"

#include "authoring/unique_names.h"
#include "cli/console/message.h"
#include "cli/console/text_builder.h"
#include "formats/vrm/vrm.h"
#include "formats/vrm/vrm_baked.h"

#include <stdlib.h>
#include <string.h>

static void give_way_to_chains(asset_model *model, const yure_rig_def *def)
{
    const skeleton_tree *skeleton = &model->skeleton;
    bool *taken = asset_alloc(skeleton->node_count, sizeof *taken);
    for (const yure_chain_def *chain = def->chains; chain < def->chains + def->chain_count; ++chain)
        for (uint32_t i = 0; i < chain->root_count; ++i)
            taken[chain->roots[i]] = true;
    for (uint32_t rank = 0; rank < skeleton->node_count; ++rank) {
        int32_t node = skeleton->order[rank], parent = skeleton->nodes[node].parent;
        taken[node] |= parent != YURE_NONE && taken[parent];
    }
    size_t count = vrm_set_springs_aside(model, taken);
    if (count > 0)
        print_warning("%s: --chain takes the place of %zu spring%s of its own, on the same bones",
                      model->path, count, plural(count));
    free(taken);
}

static void *join(asset_pool *pool, const void *first, size_t first_count, const void *second,
                  size_t second_count, size_t size)
{
    char *both = pool_alloc(pool, first_count + second_count, size);
    if (first_count > 0)
        memcpy(both, first, first_count * size);
    if (second_count > 0)
        memcpy(both + first_count * size, second, second_count * size);
    return both;
}

/// Each side keeps to its own colliders, and so moves as it does alone.
static void append_rig(asset_model *model, yure_rig_def *def, const yure_rig_def *springs)
{
    asset_pool *pool = &model->pool;
    yure_chain_def *chains = join(pool, def->chains, def->chain_count, springs->chains,
                                  springs->chain_count, sizeof *chains);
    yure_name_index chain_names = {0}, collider_names = {0};
    for (uint32_t i = 0; i < def->chain_count + springs->chain_count; ++i) {
        yure_chain_def *chain = &chains[i];
        chain->name = name_by_count(&chain_names, &model->arena, i,
                                    chain->name ? chain->name : def->bones[chain->roots[0]].name);
        uint32_t count = chain->all_colliders ? def->collider_count : chain->collider_count;
        int32_t first = i < def->chain_count ? 0 : (int32_t)def->collider_count;
        int32_t *met = pool_alloc(pool, count, sizeof *met);
        for (uint32_t j = 0; j < count; ++j)
            met[j] = chain->all_colliders ? (int32_t)j : first + chain->colliders[j];
        chain->all_colliders = false;
        chain->colliders = met;
        chain->collider_count = count;
    }
    if (def->link_count == 0) // A skirt needs swept contact more than the springs need their own.
        def->contact = springs->contact;
    def->chains = chains;
    def->chain_count += springs->chain_count;

    yure_collider_def *colliders =
        join(pool, def->colliders, def->collider_count, springs->colliders, springs->collider_count,
             sizeof *colliders);
    def->colliders = colliders;
    def->collider_count += springs->collider_count;
    for (uint32_t i = 0; i < def->collider_count; ++i)
        colliders[i].name = name_by_count(&collider_names, &model->arena, i, colliders[i].name);
}

bool own_springs_add(asset_model *model, yure_rig_def *def)
{
    if (def->chain_count > 0)
        give_way_to_chains(model, def);
    if (!vrm_has_springs(model))
        return true;
    asset_log log = PRINTING_LOG;
    yure_rig_def springs;
    if (!vrm_read_springs(model, &springs, &log))
        return FAIL("%s", log.error.message);
    if (def->chain_count == 0) {
        *def = springs;
        return true;
    }
    append_rig(model, def, &springs);
    return true;
}
