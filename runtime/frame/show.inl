// From the simulated state to what is shown.

// Writes to `next` the blend of `now` and a trial state, at full length from the roots outwards.
static void blend_states(const yure_step *shared, const yure_vec3_row *trial, float fraction)
{
    const yure_step step = *shared;
    const yure_rig *rig = step.rig;
    const bool hands_down = rig->has_riders;
    if (hands_down)
        clear_root_swings(shared);
    for (uint32_t r = 0; r < rig->root_rows; ++r)
        FOR_EACH_PACK (lane, step.active[r]) {
            const wide3 blend =
                lerp3(load3(&step.now[r], lane), load3(&trial[r], lane), splat(fraction));
            store3(&step.next[r], lane, rig->has_linked_roots ? blend : load3(&step.pose[r], lane));
        }
    for (uint32_t r = rig->root_rows, end = rig->tree_rows; r < end; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_PACK (lane, step.active[r]) {
            const wide3 blend =
                lerp3(load3(&step.now[r], lane), load3(&trial[r], lane), splat(fraction));
            const bone_pack bone = load_bone(&step, blend, row, r, lane);
            store3(&step.next[r], lane, add3(bone.parent, at_length(&step, &bone, row, lane)));
        }
        if (hands_down)
            hand_down(shared, r);
    }
}

static void find_swings(const yure_step *shared, const yure_vec3_row *positions)
{
    const yure_step step = *shared;
    const yure_row *rows = step.rig->rows;
    clear_root_swings(&step);
    for (uint32_t r = step.rig->root_rows, end = step.rig->tree_rows; r < end; ++r)
        swing_row(&step, shared, positions, &rows[r], r);
}

// Blends from the animation by alpha, bone by bone in the parent's space, as engines blend poses.
static void fade(const yure_step *step, float alpha, const yure_vec3_row *positions,
                 yure_vec3_row *faded, yure_quat_row *faded_swings)
{
    const yure_rig *rig = step->rig;
    for (uint32_t r = 0; r < rig->tree_rows; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_PACK (lane, step->active[r]) {
            if (r < rig->root_rows) {
                store3(&faded[r], lane, load3(&step->pose[r], lane));
                store4(&faded_swings[r], lane, no_turn());
                continue;
            }
            wide3 offset = from_parent(step->pose, row, r, lane);
            wide4 swing;
            if (row->role == YURE_ROLE_RIDER) {
                swing = fetch4(faded_swings, &row->below, lane);
            } else {
                const wide share = mul(splat(alpha), BY_CHAIN(step->tunings, alpha, row, lane));
                const wide4 whole = load4(&step->swings[r], lane);
                const wide4 own =
                    then_turn(whole, inverse(fetch4(step->swings, &row->parent, lane)));
                swing = unit4(then_turn(nlerp(no_turn(), own, share),
                                        fetch4(faded_swings, &row->parent, lane)));
                offset = lerp3(offset, rotate(inverse(whole), from_parent(positions, row, r, lane)),
                               share);
            }
            store4(&faded_swings[r], lane, swing);
            store3(&faded[r], lane, add3(fetch3(faded, &row->parent, lane), rotate(swing, offset)));
        }
    }
}
