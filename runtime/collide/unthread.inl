// Takes linked chains off a collider that stands through them, as a thigh does through the skirt of
// a character that starts seated. Pushes alone would leave some links above it and some below.

static proximity deepest_on(const yure_obstacle *obstacle, wide3 start, wide3 end, wide *along)
{
    return kernels_of(obstacle)->deepest(obstacle, start, sub3(end, start), zero(), along);
}

// The cloth between a link and the parents of its ends. An end that cannot move is its own parent.
typedef struct panel {
    wide3 ends[2], parents[2];
    wide3 draped[2]; // each bone as animated, leaning the way that its parent has been pushed
} panel;

static panel load_panel(const yure_step *step, const yure_link_batch *batch, int lane)
{
    panel cloth;
    for (int end = 0; end < 2; ++end) {
        int32_t parents[WIDTH];
        for (int i = 0; i < WIDTH; ++i) {
            const int32_t slot = batch->slots[end][lane + i];
            parents[i] = batch->rooted[end] >> (lane + i) & 1U
                             ? slot
                             : step->rig->rows[yure_row_of(slot)].parent.slots[yure_lane_of(slot)];
        }
        const wide3 posed_parent = pick3(step->pose, parents);
        cloth.ends[end] = load_ends(step->next, batch, end, lane);
        cloth.parents[end] = pick3(step->next, parents);
        cloth.draped[end] = add3(sub3(load_ends(step->pose, batch, end, lane), posed_parent),
                                 sub3(cloth.parents[end], posed_parent));
    }
    return cloth;
}

// Where the obstacle pierces the panel, lays it along the tangent plane on the parents' side.
// Returns those lanes of `bits`.
static uint32_t drape(const yure_obstacle *obstacle, panel *cloth, uint32_t bits)
{
    wide along, unused;
    const proximity below_it = deepest_on(obstacle, cloth->ends[0], cloth->ends[1], &along);
    const wide3 top = lerp3(cloth->parents[0], cloth->parents[1], along);
    const wide3 bottom = lerp3(cloth->ends[0], cloth->ends[1], along);
    const proximity above_it = probe(obstacle, top);
    bits &= bits_of(below(deepest_on(obstacle, top, bottom, &unused).distance, zero())) &
            bits_of(below(dot3(below_it.normal, above_it.normal), splat(0.1F)));
    for (int end = 0; end < 2; ++end) {
        const wide3 level = reject3(cloth->draped[end], above_it.normal);
        cloth->draped[end] = choose3(mask_of(bits), level, cloth->draped[end]);
        cloth->ends[end] =
            choose3(mask_of(bits), add3(cloth->parents[end], level), cloth->ends[end]);
    }
    return bits;
}

// Marks the particles that it moves, whose bones then need their lengths back.
static void unthread_links(yure_step *step, const yure_clearing *clearing, const yure_tier *tier)
{
    const yure_obstacle *last = step->obstacles + step->obstacle_count;
    memset(clearing->moved + tier->first_row, 0, tier->end_row - tier->first_row);
    for (uint32_t b = tier->first_batch; b < tier->end_batch; ++b) {
        const yure_link_batch *batch = &step->rig->contact_batches[b];
        const uint32_t live = step->rig->live_contacts[b] & ends_among(clearing->lanes, batch, 0);
        FOR_EACH_PACK (lane, live) {
            panel cloth = load_panel(step, batch, lane);
            uint32_t draped = 0;
            for (const yure_obstacle *obstacle = step->obstacles; obstacle < last; ++obstacle)
                if (has_traits(obstacle, YURE_BOUNDED))
                    draped |= drape(obstacle, &cloth,
                                    links_meeting(obstacle, batch, lane, pack_of(live, lane)));
            for (int end = 0; end < 2; ++end) {
                const uint32_t ends = draped & pack_of(~batch->rooted[end], lane);
                put3(ends, step->next, batch->slots[end] + lane, cloth.ends[end]);
                FOR_EACH_BIT (i, ends)
                    yure_add_slot(clearing->moved, batch->slots[end][lane + i]);
            }
        }
    }
}
