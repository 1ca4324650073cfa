// Decisions are made island by island, and reach the kernels as masks of lanes. So what a strand
// does never depends on which others share its row.
#include "solve/stages.h"

static uint8_t lanes_of(const uint8_t *islands, const int32_t *by_lane, uint32_t live)
{
    uint32_t lanes = 0;
    YURE_UNROLL
    for (int lane = 0; lane < YURE_LANES; ++lane)
        lanes |= (uint32_t)islands[by_lane[lane]] << lane;
    return (uint8_t)(lanes & live);
}

static void copy_or_clear(uint8_t *to, const uint8_t *from, size_t count, bool copies)
{
    if (count > 0 && copies)
        memcpy(to, from, count);
    else if (count > 0)
        memset(to, 0, count);
}

// Each island's flag is 0 or 1. The masks' `links` may be NULL.
void yure_mask_islands(const yure_rig *rig, const uint8_t *islands, yure_masks masks)
{
    const uint32_t batches = masks.links ? rig->batch_count : 0;
    if (!memchr(islands, !islands[0], rig->island_count)) {
        copy_or_clear(masks.rows, rig->live, rig->all_rows, islands[0]);
        copy_or_clear(masks.links, rig->live_links, batches, islands[0]);
        return;
    }
    for (uint32_t r = 0; r < rig->all_rows; ++r)
        masks.rows[r] = lanes_of(islands, rig->rows[r].islands, rig->live[r]);
    for (uint32_t b = 0; b < batches; ++b)
        masks.links[b] = lanes_of(islands, rig->batches[b].islands, rig->live_links[b]);
}

void yure_activate(const yure_evaluation *in, yure_step *step, const uint8_t *islands,
                   yure_masks masks)
{
    yure_mask_islands(in->rig, islands, masks);
    step->active = masks.rows;
    step->active_links = masks.links;
}

const float *yure_greatest_by_island(const yure_evaluation *in, const yure_step *step,
                                     const yure_float_row *measures, uint32_t rows)
{
    float *greatest = in->scratch.island_measures;
    for (uint32_t i = 0; i < in->rig->island_count; ++i)
        greatest[i] = -1;
    for (uint32_t r = 0; r < rows; ++r) {
        const yure_row *row = &in->rig->rows[r];
        const uint32_t lanes = step->active[r];
        if (row->island != YURE_NONE &&
            lanes == YURE_ALL_LANES) { // Kept in a register, this is several times as fast.
            float most = greatest[row->island];
            YURE_UNROLL
            for (int lane = 0; lane < YURE_LANES; ++lane)
                most = glm_max(measures[r].of[lane], most);
            greatest[row->island] = most;
            continue;
        }
        FOR_EACH_BIT (lane, lanes)
            greatest[row->islands[lane]] =
                glm_max(measures[r].of[lane], greatest[row->islands[lane]]);
    }
    return greatest;
}

uint32_t yure_activate_next_count(const yure_evaluation *in, yure_step *step, uint32_t after)
{
    const uint16_t *counts = in->scratch.island_counts;
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < in->rig->island_count; ++i)
        least = counts[i] > after && counts[i] < least ? counts[i] : least;
    if (least == UINT32_MAX) {
        yure_activate_awake(step);
        return 0;
    }
    for (uint32_t i = 0; i < in->rig->island_count; ++i)
        in->scratch.island_chosen[i] = counts[i] == least;
    yure_activate(in, step, in->scratch.island_chosen, in->scratch.chosen);
    return least;
}

void yure_note_micro_steps(yure_node *node, const yure_step *step, uint32_t used, float needed)
{
    yure_counters *counters = &node->counters;
    const uint32_t wanted = (uint32_t)glm_min(ceilf(needed), 1e9F);
    if (step->info.trial)
        return;
    counters->micro_steps = used > counters->micro_steps ? used : counters->micro_steps;
    counters->micro_steps_needed =
        wanted > counters->micro_steps_needed ? wanted : counters->micro_steps_needed;
    counters->hit_micro_step_ceiling |= wanted > used;
}
