// A particle's swing is the turn from its animated offset to its simulated one. It is what turns
// the bone that aims at the particle.

// The shortest turn between two offsets, not normalised. `stubby` gets the lanes with no direction.
YURE_INLINE wide4 arc(wide3 animated, wide3 offset, wide shortest, uint32_t bits, uint32_t *stubby)
{
    const wide animated_squared = norm2(animated);
    const wide squared = norm2(offset);
    const wide product = root(mul(animated_squared, squared));
    const wide4 turn = with_w(cross3(animated, offset), add(product, dot3(animated, offset)));
    const wide_mask is_stubby = below(lesser(animated_squared, squared), mul(shortest, shortest));
    const wide_mask opposite = at_most(turn.w, mul(product, splat(1e-6F)));
    *stubby = 0;
    if (!YURE_RARELY(bits_of(either(is_stubby, opposite)) & bits))
        return turn;
    *stubby = bits_of(is_stubby);
    return choose4(is_stubby, no_turn(),
                   choose4(opposite, with_w(across3(animated), zero()), turn));
}

YURE_INLINE wide4 spring_swing(const yure_step *step, wide4 inherited, wide3 rest, wide3 offset,
                               uint32_t bits)
{
    uint32_t stubby = 0;
    return unit4(then_turn(inherited, arc(rest, offset, splat(step->shortest), bits, &stubby)));
}

// A VRM bone swings from where its parent's swing has put it. KawaiiPhysics's does not, unless it
// is too short to have a direction of its own.
YURE_INLINE wide4 swing_of(const yure_step *step, const yure_vec3_row *positions,
                           const yure_row *row, uint32_t r, int lane)
{
    if (YURE_RARELY(row->role == YURE_ROLE_RIDER))
        return fetch4(step->swings, &row->below, lane);
    const wide3 animated = from_parent(step->pose, row, r, lane);
    const wide3 offset = from_parent(positions, row, r, lane);
    const uint32_t bits = pack_of(row->live, lane);
    uint32_t stubby = 0;
    if (YURE_RARELY(row->role == YURE_ROLE_SPRING)) {
        const wide4 inherited = fetch4(step->swings, &row->parent, lane);
        return spring_swing(step, inherited, rotate(inherited, animated), offset, bits);
    }
    const wide4 swing = unit4(arc(animated, offset, splat(step->shortest), bits, &stubby));
    if (YURE_RARELY(stubby))
        return choose4(mask_of(stubby), fetch4(step->swings, &row->parent, lane), swing);
    return swing;
}

// The mean swing goes in the first child's place, which is where the branching bone aims.
static YURE_OUTLINE void average_forks(const yure_rig *rig, uint32_t r, yure_quat_row *swings)
{
    for (uint32_t f = rig->rows[r - 1].fork_end; f < rig->rows[r].fork_end; ++f) {
        const yure_prong *prongs = &rig->prongs[rig->forks[f].first];
        const yure_quat first = yure_get_quat(swings, prongs[0].slot);
        yure_quat sum = {0, 0, 0, 0};
        for (uint32_t i = 0; i < rig->forks[f].count; ++i) {
            const yure_quat swing = yure_get_quat(swings, prongs[i].slot);
            const float alike =
                (swing.x * first.x + swing.y * first.y) + (swing.z * first.z + swing.w * first.w);
            const float weight =
                (alike < 0) != (first.w < 0) ? -prongs[i].weight : prongs[i].weight;
            sum = (yure_quat){sum.x + swing.x * weight, sum.y + swing.y * weight,
                              sum.z + swing.z * weight, sum.w + swing.w * weight};
        }
        yure_set_quat(swings, prongs[0].slot, yure_quat_unit(sum));
    }
}

// roll.inl
static YURE_OUTLINE void roll_row(const yure_step *step, const yure_vec3_row *positions,
                                  uint32_t r);

// `step` may be a copy of `shared`, which stays in registers as long as no call is given it.
YURE_INLINE void swing_row(const yure_step *step, const yure_step *shared,
                           const yure_vec3_row *positions, const yure_row *row, uint32_t r)
{
    FOR_EACH_PACK (lane, step->active[r])
        store4(&step->swings[r], lane, swing_of(step, positions, row, r, lane));
    if (YURE_RARELY(step->rolls.any))
        roll_row(shared, positions, r);
    if (YURE_RARELY(row->fork_end != row[-1].fork_end) && step->active[r])
        average_forks(step->rig, r, step->swings);
}

YURE_INLINE void clear_root_swings(const yure_step *step)
{
    for (uint32_t r = 0; r < step->rig->root_rows; ++r)
        FOR_EACH_PACK (lane, step->rig->live[r])
            store4(&step->swings[r], lane, no_turn());
}

YURE_INLINE bool swings_in_step(const yure_rig *rig)
{
    return rig->has_springs || rig->has_riders || rig->limits;
}

// Ends a row of a pass from root to tip, for rigs whose later rows depend on its swings.
static YURE_OUTLINE void hand_down(const yure_step *step, uint32_t r)
{
    yure_step plain;
    if (YURE_RARELY(step->unturned)) { // Swings are from the animation, as they will be shown.
        plain = *step;
        plain.pose = step->unturned;
        step = &plain;
    }
    const yure_row *row = &step->rig->rows[r];
    swing_row(step, step, step->next, row, r);
    FOR_EACH_PACK (lane, row->role == YURE_ROLE_RIDER ? step->active[r] : 0) {
        const wide3 offset =
            rotate(load4(&step->swings[r], lane), from_parent(step->pose, row, r, lane));
        store3_where(pack_of(step->active[r], lane), &step->next[r], lane,
                     add3(fetch3(step->next, &row->parent, lane), offset));
    }
}
