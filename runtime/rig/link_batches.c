// Groups linked trees into islands, and schedules links so that solving them eight at a time gives
// the result of solving them one by one in list order.
#include "rig/builder.h"

static int32_t find_leader(int32_t *leaders, int32_t tree)
{
    while (leaders[tree] != tree)
        tree = leaders[tree] = leaders[leaders[tree]];
    return tree;
}

bool yure_build_islands(yure_builder *builder)
{
    yure_draft *drafts = builder->drafts;
    int32_t *leaders = YURE_TAKE(&builder->work, builder->draft_count, int32_t);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < builder->draft_count; ++i)
        leaders[i] = drafts[i].root;
    for (uint32_t i = 0; i < builder->link_count; ++i) {
        const int32_t a = find_leader(leaders, builder->links[i].info.particles[0]);
        const int32_t b = find_leader(leaders, builder->links[i].info.particles[1]);
        leaders[a > b ? a : b] = a > b ? b : a; // The earliest particle leads.
    }
    for (int32_t i = 0; i < (int32_t)builder->draft_count; ++i) {
        const int32_t leader = find_leader(leaders, i);
        drafts[i].island =
            leader == i ? (int32_t)builder->rig->island_count++ : drafts[leader].island;
    }
    return true;
}

static bool is_pinned(const yure_draft *draft)
{
    return draft->role == YURE_ROLE_ROOT || draft->role == YURE_ROLE_RIDER;
}

// By Gershgorin's theorem no mode is faster than the root of the stiffness at a link's two ends.
static void bound_frequencies(const yure_builder *builder, float *stiffness)
{
    for (uint32_t i = 0; i < builder->link_count; ++i) {
        const yure_link_info *link = &builder->links[i].info;
        for (int end = 0; end < 2; ++end)
            if (!is_pinned(&builder->drafts[link->particles[end]]))
                stiffness[link->particles[end]] +=
                    1 / glm_max(link->compliance, YURE_LEAST_COMPLIANCE);
    }
    for (uint32_t i = 0; i < builder->link_count; ++i) {
        const int32_t *ends = builder->links[i].info.particles;
        yure_island *island = &builder->rig->islands[builder->drafts[ends[0]].island];
        island->spring_frequency =
            glm_max(island->spring_frequency, sqrtf(stiffness[ends[0]] + stiffness[ends[1]]));
    }
}

// Ends above `depth` count as fixed. A batch's first link also fills the lanes that stay dead.
static void put_in_lane(const yure_builder *builder, yure_link_batch *batch, int first_lane,
                        const yure_link_info *link, uint32_t depth)
{
    for (int lane = first_lane; lane < (first_lane == 0 ? YURE_LANES : first_lane + 1); ++lane) {
        for (int end = 0; end < 2; ++end) {
            const yure_draft *draft = &builder->drafts[link->particles[end]];
            const uint32_t is_fixed = is_pinned(draft) || draft->depth < depth;
            batch->slots[end][lane] = draft->slot;
            batch->islands[lane] = draft->island;
            batch->rooted[end] = (batch->rooted[end] & ~(1U << lane)) | is_fixed << lane;
            builder->rig->has_linked_roots |= draft->role == YURE_ROLE_ROOT;
        }
        batch->length.of[lane] = link->length;
        batch->compliance.of[lane] = link->compliance;
    }
}

// A link's wave is one after that of the last earlier link that shares a particle with it.
static void find_waves(const yure_builder *builder, uint32_t *waves, uint32_t *next_wave,
                       uint32_t *wave_sizes)
{
    for (uint32_t i = 0; i < builder->link_count; ++i) {
        const int32_t *ends = builder->links[i].info.particles;
        waves[i] =
            next_wave[ends[0]] > next_wave[ends[1]] ? next_wave[ends[0]] : next_wave[ends[1]];
        next_wave[ends[0]] = next_wave[ends[1]] = waves[i] + 1;
        ++wave_sizes[waves[i]];
    }
}

static void find_window(const int32_t *slots, uint32_t live, yure_link_window *window)
{
    window->rows[0] = window->rows[1] = (int32_t)yure_row_of(slots[0]);
    FOR_EACH_BIT (link, live) {
        const int32_t row = (int32_t)yure_row_of(slots[link]);
        const int lane = yure_lane_of(slots[link]);
        const bool is_second = row != window->rows[0];
        if (is_second && window->in_second && row != window->rows[1]) {
            window->rows[0] = YURE_NONE;
            return;
        }
        window->rows[is_second] = row;
        window->in_second |= (uint32_t)is_second << link;
        window->taken[is_second] |= 1U << lane;
        window->lanes[link] = lane;
        window->links[is_second][lane] = link;
    }
}

static void find_windows(yure_link_batch *batches, const uint8_t *live, uint32_t count)
{
    for (uint32_t b = 0; b < count; ++b)
        for (int end = 0; end < 2; ++end)
            find_window(batches[b].slots[end], live[b], &batches[b].windows[end]);
}

bool yure_build_link_batches(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    const uint32_t count = rig->link_count = builder->link_count;
    uint32_t *waves = YURE_TAKE(&builder->work, count, uint32_t);
    uint32_t *places = YURE_TAKE(&builder->work, count, uint32_t);
    uint32_t *next_wave = YURE_TAKE(&builder->work, rig->particle_count, uint32_t);
    float *stiffness = YURE_TAKE(&builder->work, rig->particle_count, float);
    if (!yure_has_memory(builder))
        return false;
    find_waves(builder, waves, next_wave, places);
    for (uint32_t wave = 0; wave < count; ++wave) { // From each wave's size to its first place.
        const uint32_t size = places[wave];
        places[wave] = rig->batch_count * YURE_LANES;
        rig->batch_count += yure_rows_for(size);
    }

    rig->batches = YURE_TAKE(&rig->pool, rig->batch_count, yure_link_batch);
    rig->live_links = YURE_TAKE(&rig->pool, rig->batch_count, uint8_t);
    rig->links = YURE_TAKE(&rig->pool, count, yure_link_info);
    rig->islands = YURE_TAKE(&rig->pool, rig->island_count, yure_island);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t place = places[waves[i]]++;
        const uint32_t batch = place / YURE_LANES;
        const int lane = (int)(place % YURE_LANES);
        rig->links[i] = builder->links[i].info;
        put_in_lane(builder, &rig->batches[batch], lane, &rig->links[i], 0);
        if (rig->links[i].length > 0)
            yure_add_lane(&rig->live_links[batch], lane);
    }
    find_windows(rig->batches, rig->live_links, rig->batch_count);
    bound_frequencies(builder, stiffness);
    return true;
}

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

// Counts the batches and the tiers, and fills them in once they have their memory.
static uint32_t pack_contacts(yure_builder *builder, const uint64_t *keys,
                              const yure_tier *rows_by_depth)
{
    yure_rig *rig = builder->rig;
    uint32_t batches = 0;
    int lane = YURE_LANES;
    rig->tier_count = 0;
    for (uint32_t i = 0; i < builder->link_count; ++i, ++lane) {
        const uint32_t depth = depth_in(keys[i]);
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
        put_in_lane(builder, &rig->contact_batches[batches - 1], lane,
                    &builder->links[keys[i] & KEY_FIELD].info, depth);
        if (depth > 0)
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
    find_windows(rig->contact_batches, rig->live_contacts, batches);
    return true;
}
