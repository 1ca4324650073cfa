// Swept contact's order of work: bones and links by turns, from root to tip.

// Restoring the bones' lengths undoes part of the links' pushes, so the two take turns. Ever
// thinner links end that soon, unless a leg is really about to come through.
static void clear_tier(yure_step *step, const yure_clearing *clearing, const yure_tier *tier)
{
    float thickness = clearing->thickness;
    if (YURE_RARELY(clearing->unthreads)) {
        unthread_links(step, clearing, tier);
        clear_bones(step, clearing, clearing->moved, 1, tier->first_row, tier->end_row);
    }
    for (int round = 0; round < clearing->rounds; ++round) {
        if (!clear_links(step, clearing, tier, thickness))
            return;
        clear_bones(step, clearing, clearing->moved, 1, tier->first_row, tier->end_row);
        thickness *= round > 0 ? 0.5F : 1;
    }
}

// From root to tip, each depth is made clear before the next is hung from it.
static void clear(yure_step *step, const yure_clearing *clearing)
{
    const yure_rig *rig = step->rig;
    uint32_t done = rig->root_rows;
    if (swings_in_step(rig))
        clear_root_swings(step);
    for (uint32_t i = 0; i < rig->tier_count; ++i) {
        const yure_tier *tier = &rig->tiers[i];
        clear_bones(step, clearing, clearing->lanes, clearing->first_pass, done, tier->end_row);
        clear_tier(step, clearing, tier);
        done = tier->end_row;
    }
    clear_bones(step, clearing, clearing->lanes, clearing->first_pass, done, rig->tree_rows);
}
