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

static void put_in_lane(const yure_builder *builder, yure_link_batch *batch, int lane,
                        const yure_link_info *link)
{
    for (int end = 0; end < 2; ++end) {
        const yure_draft *draft = &builder->drafts[link->particles[end]];
        batch->slots[end][lane] = draft->slot;
        batch->islands[lane] = draft->island;
        batch->rooted[end] = (batch->rooted[end] & ~(1U << lane)) | (uint32_t)is_pinned(draft)
                                                                        << lane;
        builder->rig->has_linked_roots |= draft->role == YURE_ROLE_ROOT;
    }
    batch->length.of[lane] = link->length;
    batch->compliance.of[lane] = link->compliance;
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
        for (int fill = lane; fill < (lane == 0 ? YURE_LANES : lane + 1); ++fill)
            put_in_lane(builder, &rig->batches[batch], fill, &rig->links[i]);
        if (rig->links[i].length > 0)
            yure_add_lane(&rig->live_links[batch], lane);
    }
    for (uint32_t b = 0; b < rig->batch_count; ++b)
        for (int end = 0; end < 2; ++end)
            find_window(rig->batches[b].slots[end], rig->live_links[b],
                        &rig->batches[b].windows[end]);
    bound_frequencies(builder, stiffness);
    return true;
}
