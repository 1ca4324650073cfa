// Schedules links so that solving them eight at a time gives the result of solving them one by one
// in list order.
#include "compile/builder.h"

// Added to the compliance of cloth, for the folds that a mesh does not model. A hem that kept its
// length could not take a stride, or flare in a spin.
static const float CLOTH_COMPLIANCE = 1.3e-3F;

// A hoop's pull on each strand grows with the square of the angle between two. One of under 8 would
// crumple over a stride, so it gives as much as one of twelve does.
static float cloth_compliance(const yure_draft_link *link)
{
    if (link->hoop >= 3 && link->hoop <= 7)
        return CLOTH_COMPLIANCE * (12 * 12) / (float)(link->hoop * link->hoop);
    return link->is_cloth ? CLOTH_COMPLIANCE : 0;
}

void yure_put_link_in_lane(const yure_builder *builder, yure_link_batch *batch, int first_lane,
                           const yure_link_info *link, uint32_t depth)
{
    for (int lane = first_lane; lane < (first_lane == 0 ? YURE_LANES : first_lane + 1); ++lane) {
        for (int end = 0; end < 2; ++end) {
            const yure_draft *draft = &builder->drafts[link->particles[end]];
            const uint32_t is_fixed = yure_is_pinned(draft) || draft->depth < depth;
            batch->slots[end][lane] = draft->slot;
            batch->islands[lane] = draft->island;
            batch->rooted[end] = (batch->rooted[end] & ~(1U << lane)) | is_fixed << lane;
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

void yure_find_link_windows(yure_link_batch *batches, const uint8_t *live, uint32_t count)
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
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t place = places[waves[i]]++;
        const uint32_t batch = place / YURE_LANES;
        const int lane = (int)(place % YURE_LANES);
        rig->links[i] = builder->links[i].info;
        yure_put_link_in_lane(builder, &rig->batches[batch], lane, &rig->links[i], 0);
        rig->batches[batch].compliance.of[lane] += cloth_compliance(&builder->links[i]);
        for (int end = 0; end < 2; ++end)
            rig->has_linked_roots |=
                builder->drafts[rig->links[i].particles[end]].role == YURE_ROLE_ROOT;
        if (rig->links[i].length > 0)
            yure_add_lane(&rig->live_links[batch], lane);
    }
    yure_find_link_windows(rig->batches, rig->live_links, rig->batch_count);
    return true;
}
