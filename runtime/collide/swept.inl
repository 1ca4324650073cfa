// Swept contact's order of work: from root to tip, each depth is made clear before the next is hung
// from it.

// Panels and bones take turns until neither is pushed far. Bones have the last word.
static void clear_tier(yure_step *step, const yure_clearing *clearing, const yure_tier *tier)
{
    const uint32_t first = tier->first_row;
    for (uint32_t r = first; r < tier->end_row; ++r)
        hang_row(step, clearing, r);
    if (YURE_RARELY(clearing->came_from)) // Friction goes by the bones' own pushes.
        clear_bones(step, clearing, clearing->lanes, 0, first, tier->end_row);
    const uint8_t *lanes = clearing->lanes;
    for (int round = 0;; ++round) {
        const float share = round > 0 ? LATER_PANEL_SHARE : 1;
        const bool is_unsure =
            round < clearing->rounds &&
            clear_panels(step, clearing, tier, lanes, clearing->first_pass > 0 ? 0 : share);
        clear_bones(step, clearing, lanes, round > 0 || clearing->first_pass > 0, first,
                    tier->end_row);
        if (!is_unsure)
            return;
        step->is_slow = false;
        if (round + 1 == clearing->rounds) {
            step->is_wedged |= clearing->rounds < clearing->passes; // It was spared the rest.
            return;
        }
        memcpy(clearing->again + first, clearing->unsure + first, tier->end_row - first);
        lanes = clearing->again;
    }
}

static void clear(yure_step *step, const yure_clearing *clearing)
{
    const yure_rig *rig = step->rig;
    uint32_t done = rig->root_rows;
    bound_obstacles(step, 0);
    if (swings_in_step(rig))
        clear_root_swings(step);
    for (const yure_tier *tier = rig->tiers; tier < rig->tiers + rig->tier_count; ++tier) {
        clear_bones(step, clearing, clearing->lanes, clearing->first_pass, done, tier->first_row);
        clear_tier(step, clearing, tier);
        done = tier->end_row;
    }
    clear_bones(step, clearing, clearing->lanes, clearing->first_pass, done, rig->tree_rows);
}
