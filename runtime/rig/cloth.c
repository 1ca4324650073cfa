// What swept contact needs of linked chains: their links by depth, and the joints that may fold.
#include "rig/builder.h"

// Contact meets links depth by depth, in any order within one. A key holds, from the top, a link's
// depth, its wave among those that share no moving end, and its index.
enum { KEY_FIELD_BITS = 20, KEY_FIELD = (1 << KEY_FIELD_BITS) - 1 };

static uint64_t contact_key(const yure_builder *builder, uint32_t index, uint64_t *waves_taken)
{
    const int32_t *ends = builder->links[index].info.particles;
    const uint32_t depths[2] = {builder->drafts[ends[0]].depth, builder->drafts[ends[1]].depth};
    const uint32_t depth = depths[0] > depths[1] ? depths[0] : depths[1];
    uint64_t taken = 0;
    for (int end = 0; end < 2; ++end)
        taken |= depths[end] == depth ? waves_taken[ends[end]] : 0;
    uint64_t wave = 0;
    while (wave < 64 && (taken >> wave & 1U))
        ++wave;
    for (int end = 0; end < 2 && wave < 64; ++end)
        waves_taken[ends[end]] |= (uint64_t)(depths[end] == depth) << wave;
    wave += wave == 64 ? index : 0; // A particle with more links than that gives each its own.
    return ((uint64_t)depth << KEY_FIELD_BITS | wave) << KEY_FIELD_BITS | index;
}

static uint32_t depth_in(uint64_t key)
{
    return (uint32_t)(key >> 2 * KEY_FIELD_BITS);
}

// Counts the batches and the tiers, and fills them in once they have their memory. Links between
// roots are left out: contact moves no root, and each row of a tier must have parents.
static uint32_t pack_contacts(yure_builder *builder, const uint64_t *keys,
                              const yure_tier *rows_by_depth)
{
    yure_rig *rig = builder->rig;
    uint32_t batches = 0;
    int lane = YURE_LANES;
    rig->tier_count = 0;
    for (uint32_t i = 0; i < builder->link_count; ++i, ++lane) {
        const uint32_t depth = depth_in(keys[i]);
        if (depth == 0)
            continue;
        const bool starts_tier = i == 0 || depth != depth_in(keys[i - 1]);
        if (starts_tier || lane == YURE_LANES ||
            keys[i] >> KEY_FIELD_BITS != keys[i - 1] >> KEY_FIELD_BITS) {
            lane = 0;
            ++batches;
        }
        rig->tier_count += starts_tier;
        if (!rig->tiers)
            continue;
        yure_tier *tier = &rig->tiers[rig->tier_count - 1];
        *tier = (yure_tier){rows_by_depth[depth].first_row, rows_by_depth[depth].end_row,
                            starts_tier ? batches - 1 : tier->first_batch, batches};
        yure_put_link_in_lane(builder, &rig->contact_batches[batches - 1], lane,
                              &builder->links[keys[i] & KEY_FIELD].info, depth);
        yure_add_lane(&rig->live_contacts[batches - 1], lane);
    }
    return batches;
}

bool yure_build_contact_batches(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    if (!rig->rules.swept || builder->link_count == 0)
        return true;
    uint64_t *keys = YURE_TAKE(&builder->work, builder->link_count, uint64_t);
    uint64_t *waves_taken = YURE_TAKE(&builder->work, rig->particle_count, uint64_t);
    yure_tier *rows_by_depth =
        YURE_TAKE(&builder->work, 2 * (size_t)rig->particle_count, yure_tier);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t r = 0; r < rig->tree_rows; ++r) {
        yure_tier *rows = &rows_by_depth[builder->drafts[rig->extras[r].particles[0]].depth];
        rows->first_row = rows->end_row > 0 ? rows->first_row : r;
        rows->end_row = r + 1;
    }
    for (uint32_t i = 0; i < builder->link_count; ++i)
        keys[i] = contact_key(builder, i, waves_taken);
    yure_sort_keys(keys, builder->link_count);

    const uint32_t batches = pack_contacts(builder, keys, rows_by_depth);
    rig->tiers = YURE_TAKE(&rig->pool, rig->tier_count, yure_tier);
    rig->contact_batches = YURE_TAKE(&rig->pool, batches, yure_link_batch);
    rig->live_contacts = YURE_TAKE(&rig->pool, batches, uint8_t);
    if (!yure_has_memory(builder))
        return false;
    pack_contacts(builder, keys, rows_by_depth);
    yure_find_link_windows(rig->contact_batches, rig->live_contacts, batches);
    return true;
}

static void fill_fold_row(const yure_builder *builder, uint32_t r, yure_fold_row *fold)
{
    const yure_rig *rig = builder->rig;
    const yure_row *row = &rig->rows[r];
    for (int lane = 0; lane < YURE_LANES; ++lane) {
        const yure_draft *draft = &builder->drafts[rig->extras[r].particles[lane]];
        const yure_draft *parent = &builder->drafts[draft->parent];
        fold->grandparent.slots[lane] = builder->drafts[parent->parent].slot;
        if (row->moves && parent->role != YURE_ROLE_ROOT && rig->islands[draft->island].has_links)
            fold->lanes |= 1U << lane;
    }
    yure_find_straight_map(&fold->grandparent, row->live);
}

bool yure_build_folds(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    if (rig->tier_count == 0)
        return true;
    rig->folds = YURE_TAKE(&rig->pool, rig->tree_rows, yure_fold_row);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r)
        fill_fold_row(builder, r, &rig->folds[r]);
    return true;
}
