// Gives each draft its row and lane.
//
// Within a depth, taller strands come first and siblings keep their parents' order. A strand then
// stays in one lane from root to tip, and the lanes that end early are the last of their row.
#include "compile/builder.h"

// Bit fields of a sort key, lowest first.
enum { INDEX_BITS = 18, SLOT_BITS = 21, HEIGHT_BITS = 18 };
enum { GROUP_SHIFT = INDEX_BITS + SLOT_BITS + HEIGHT_BITS };

static uint64_t sort_key(const yure_builder *builder, uint32_t index)
{
    const yure_draft *draft = &builder->drafts[index];
    const uint64_t group = (uint64_t)draft->role << 2U |
                           (uint64_t)(draft->kind == YURE_PARTICLE_SUBDIVISION) << 1U |
                           draft->detached;
    const uint64_t shortness = (1U << HEIGHT_BITS) - 1 - draft->height;
    const uint64_t parent_slot = (uint32_t)builder->drafts[draft->parent].slot;
    return ((group << HEIGHT_BITS | shortness) << SLOT_BITS | parent_slot) << INDEX_BITS | index;
}

// Packs the drafts whose indices are in `keys` into new rows.
static void pack_tier(yure_builder *builder, uint64_t *keys, uint32_t count)
{
    yure_rig *rig = builder->rig;
    for (uint32_t i = 0; i < count; ++i)
        keys[i] = sort_key(builder, (uint32_t)keys[i]);
    yure_sort_keys(keys, count);
    int lane = YURE_LANES;
    for (uint32_t i = 0; i < count; ++i, ++lane) {
        if (lane == YURE_LANES || keys[i] >> GROUP_SHIFT != keys[i - 1] >> GROUP_SHIFT) {
            lane = 0;
            ++rig->all_rows;
        }
        yure_draft *draft = &builder->drafts[keys[i] & ((1U << INDEX_BITS) - 1)];
        draft->slot = yure_slot(rig->all_rows - 1, lane);
        rig->root_rows = draft->role == YURE_ROLE_ROOT ? rig->all_rows : rig->root_rows;
        rig->tree_rows = draft->role < YURE_ROLE_BRIDGE ? rig->all_rows : rig->tree_rows;
        rig->state_rows = draft->role < YURE_ROLE_FOLLOWER ? rig->all_rows : rig->state_rows;
    }
}

// Bridges and followers need no order among themselves, and share a tier after the deepest.
static uint32_t tier_of(const yure_draft *draft, uint32_t last_tier)
{
    return draft->role < YURE_ROLE_BRIDGE ? draft->depth : last_tier;
}

bool yure_build_slots(yure_builder *builder)
{
    const uint32_t count = builder->draft_count;
    uint32_t last_tier = 0;
    for (uint32_t i = 0; i < count; ++i)
        last_tier =
            builder->drafts[i].depth >= last_tier ? builder->drafts[i].depth + 1 : last_tier;
    uint32_t *ends = YURE_TAKE(&builder->work, last_tier + 2, uint32_t);
    uint64_t *keys = YURE_TAKE(&builder->work, count, uint64_t);
    if (!yure_has_memory(builder))
        return false;

    for (uint32_t i = 0; i < count; ++i)
        ++ends[tier_of(&builder->drafts[i], last_tier) + 1];
    for (uint32_t tier = 1; tier <= last_tier; ++tier)
        ends[tier] += ends[tier - 1];
    for (uint32_t i = 0; i < count; ++i)
        keys[ends[tier_of(&builder->drafts[i], last_tier)]++] = i;
    for (uint32_t tier = 0, start = 0; tier <= last_tier; start = ends[tier++])
        pack_tier(builder, keys + start, ends[tier] - start);
    return true;
}
