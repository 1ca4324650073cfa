// What swept contact needs of linked chains: their links by depth, each with its panel.
#include "compile/builder.h"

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

static uint64_t pair_key(int32_t a, int32_t b)
{
    return a < b ? (uint64_t)a << 32U | (uint32_t)b : (uint64_t)b << 32U | (uint32_t)a;
}

static bool are_linked(const yure_builder *builder, const uint64_t *pairs, int32_t a, int32_t b)
{
    uint32_t low = 0;
    for (uint32_t high = builder->link_count; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(pairs[middle] <= pair_key(a, b) ? &low : &high) = middle;
    }
    return pairs[low] == pair_key(a, b);
}

static void put_in_garment(yure_garment_row *row, int lane, const yure_wearing *worn)
{
    if (row->end_garment == 0 || worn->garment <= row->first_garment)
        row->first_garment = worn->garment - 1;
    row->end_garment = worn->garment > row->end_garment ? worn->garment : row->end_garment;
    row->garment.of[lane] = (float)worn->garment;
    row->cos.of[lane] = worn->out.x;
    row->sin.of[lane] = worn->out.y;
    row->top.of[lane] = worn->top;
    row->bottom.of[lane] = worn->bottom;
}

// Only what has panels is left to its garment's rules.
static void wear_panel(yure_rig *rig, const yure_draft *const ends[2], uint32_t batch, int lane)
{
    yure_garments *garments = &rig->garments;
    const yure_wearing *a = &ends[0]->worn;
    const yure_wearing *b = &ends[1]->worn;
    const yure_wearing worn = {a->garment, yure_unit_or(glms_vec3_add(a->out, b->out), a->out),
                               glm_min(a->top, b->top), (a->bottom + b->bottom) / 2};
    const yure_garment *garment = &garments->list[a->garment - 1];
    put_in_garment(&garments->links[batch], lane, &worn);
    for (int end = 0; end < 2; ++end) {
        const int32_t slot = ends[end]->slot;
        if (ends[end]->hangs && rig->rows[yure_row_of(slot)].moves)
            put_in_garment(&garments->rows[yure_row_of(slot)], yure_lane_of(slot),
                           &ends[end]->worn);
        for (uint32_t i = 0; i < garment->limb_count; ++i)
            yure_add_slot(garments->wearers + (size_t)garment->limbs[i].collider * rig->state_rows,
                          slot);
    }
}

static void put_panel(const yure_builder *builder, const uint64_t *pairs,
                      const yure_link_info *link, uint32_t depth, uint32_t batch, int lane)
{
    yure_rig *rig = builder->rig;
    const yure_draft *ends[2];
    yure_link_info above = *link;
    bool is_cell = true;
    for (int end = 0; end < 2; ++end) {
        ends[end] = &builder->drafts[link->particles[end]];
        const bool moves = !yure_is_pinned(ends[end]) && ends[end]->depth == depth;
        above.particles[end] = moves ? ends[end]->parent : link->particles[end];
        is_cell &= moves;
    }
    yure_put_link_in_lane(builder, &rig->parent_batches[batch], lane, &above, 0);
    yure_put_link_in_lane(builder, &rig->contact_batches[batch], lane, link, depth);
    yure_add_lane(&rig->live_contacts[batch], lane);
    is_cell &= depth == 1 || are_linked(builder, pairs, above.particles[0], above.particles[1]);
    if (is_cell)
        yure_add_lane(&rig->cells[batch], lane);
    if (is_cell && ends[0]->worn.garment > 0)
        wear_panel(rig, ends, batch, lane);
}

// Counts the batches and the tiers, and fills them in once they have their memory. Links between
// roots are left out: contact moves no root, and each row of a tier must have parents.
static uint32_t pack_contacts(yure_builder *builder, const uint64_t *keys, const uint64_t *pairs,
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
        put_panel(builder, pairs, &builder->links[keys[i] & KEY_FIELD].info, depth, batches - 1,
                  lane);
    }
    return batches;
}

static void find_grandparents(yure_builder *builder)
{
    const yure_rig *rig = builder->rig;
    const yure_draft *drafts = builder->drafts;
    for (uint32_t r = 0; r < rig->tree_rows && rig->garments.count > 0; ++r) {
        yure_lane_map *map = &rig->garments.rows[r].grandparent;
        for (int lane = 0; lane < YURE_LANES; ++lane)
            map->slots[lane] =
                drafts[drafts[drafts[rig->extras[r].particles[lane]].parent].parent].slot;
        yure_find_straight_map(map, rig->live[r]);
    }
}

bool yure_build_contact_batches(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    if (!rig->rules.swept || builder->link_count == 0)
        return true;
    uint64_t *keys = YURE_TAKE(&builder->work, builder->link_count, uint64_t);
    uint64_t *pairs = YURE_TAKE(&builder->work, builder->link_count, uint64_t);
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
    for (uint32_t i = 0; i < builder->link_count; ++i) {
        keys[i] = contact_key(builder, i, waves_taken);
        pairs[i] =
            pair_key(builder->links[i].info.particles[0], builder->links[i].info.particles[1]);
    }
    yure_sort_keys(pairs, builder->link_count);
    yure_sort_keys(keys, builder->link_count);

    const uint32_t batches = pack_contacts(builder, keys, pairs, rows_by_depth);
    rig->tiers = YURE_TAKE(&rig->pool, rig->tier_count, yure_tier);
    rig->contact_batches = YURE_TAKE(&rig->pool, batches, yure_link_batch);
    rig->parent_batches = YURE_TAKE(&rig->pool, batches, yure_link_batch);
    rig->live_contacts = YURE_TAKE(&rig->pool, batches, uint8_t);
    rig->cells = YURE_TAKE(&rig->pool, batches, uint8_t);
    rig->garments.links =
        YURE_TAKE(&rig->pool, rig->garments.count ? batches : 0, yure_garment_row);
    if (!yure_has_memory(builder))
        return false;
    pack_contacts(builder, keys, pairs, rows_by_depth);
    find_grandparents(builder);
    yure_find_link_windows(rig->contact_batches, rig->live_contacts, batches);
    yure_find_link_windows(rig->parent_batches, rig->live_contacts, batches);
    return true;
}
