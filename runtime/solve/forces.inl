// Displacements by forces and by chains' own kinds of inertia. None runs unless a rig asks for it.

YURE_INLINE uint32_t moving_lanes(const yure_step *step, uint32_t r)
{
    return step->rig->rows[r].moves ? step->active[r] : 0U;
}

YURE_INLINE bool is_strand(const yure_step *step, size_t r)
{
    return step->rig->rows[r].role == YURE_ROLE_STRAND;
}

YURE_INLINE void add_push(const yure_step *step, uint32_t bits, uint32_t r, int lane, wide3 push)
{
    store3_where(bits, &step->pushes[r], lane, add3(load3(&step->pushes[r], lane), push));
}

// The state is always in the component's space, and `before` in that of a step earlier. A chain
// that lives in another space is carried by that space's motion, and coasts on its velocity there.
YURE_INLINE wide3 inertia_of(const yure_step *step, const yure_inertia_step *inertia, uint32_t r,
                             int lane)
{
    const yure_tuned_row *tuned = &step->tuned[r];
    const wide3 now = load3(&step->now[r], lane);
    const wide3 before = load3(&step->before[r], lane);
    wide3 push = zero3();
    if (inertia->carried) {
        const wide3 carried_before = apply_affine(&inertia->carry_before, before);
        const wide3 travel = sub3(sub3(now, before), carried_before);
        const wide3 change = sub3(apply_linear(&inertia->carry, travel), carried_before);
        push = add_scaled3(apply_affine(&inertia->carry, now), change,
                           mul(load1(&tuned->keep, lane), splat(step->coast)));
    }
    if (!inertia->felt)
        return push;
    wide3 turn = apply_affine(&inertia->turn, now);
    if (inertia->accelerates) {
        turn = add3(turn, apply_affine(&inertia->turn_before, before));
        push = add3(push, apply_affine(&inertia->drag, now));
    }
    push = add_scaled3(push, splat3(inertia->move), load1(&tuned->follow_move, lane));
    return add_scaled3(push, turn, load1(&tuned->follow_turn, lane));
}

// Of the lanes in `lanes`, those whose inertia is that of the first.
static uint32_t lanes_alike(const yure_row *row, const yure_inertia_step *chains, uint32_t lanes,
                            int32_t *like)
{
    if (row->chain != YURE_NONE) {
        *like = chains[row->chain].like;
        return lanes;
    }
    uint32_t alike = 0;
    FOR_EACH_BIT (lane, lanes) {
        const int32_t own = chains[row->chains[lane]].like;
        *like = alike ? *like : own;
        alike |= (uint32_t)(own == *like) << lane;
    }
    return alike;
}

static void add_inertia(const yure_step *step, const yure_inertia_step *chains)
{
    for (uint32_t r = step->rig->root_rows; r < step->rig->tree_rows; ++r)
        for (uint32_t left = is_strand(step, r) ? 0 : moving_lanes(step, r); left;) {
            int32_t like = 0;
            const uint32_t lanes = lanes_alike(&step->rig->rows[r], chains, left, &like);
            FOR_EACH_PACK (lane, lanes)
                add_push(step, pack_of(lanes, lane), r, lane,
                         inertia_of(step, &chains[like], r, lane));
            left &= ~lanes;
        }
}

static void carry_points(const yure_step *step, const yure_inertia_step *chains, yure_vec3_row *out)
{
    for (uint32_t r = step->rig->root_rows; r < step->rig->state_rows; ++r)
        for (uint32_t left = step->active[r]; left;) {
            int32_t like = 0;
            const uint32_t lanes = lanes_alike(&step->rig->rows[r], chains, left, &like);
            FOR_EACH_PACK (lane, lanes) {
                const wide3 now = load3(&step->now[r], lane);
                store3_where(pack_of(lanes, lane), &out[r], lane,
                             add3(now, apply_affine(&chains[like].carry, now)));
            }
            left &= ~lanes;
        }
}

static void add_wind(const yure_step *step, const yure_vec3_row *air)
{
    for (uint32_t r = step->rig->root_rows; r < step->rig->tree_rows; ++r) {
        const yure_row *row = &step->rig->rows[r];
        FOR_EACH_PACK (lane, moving_lanes(step, r)) {
            const wide4 turn = with_w(BY_CHAIN3(step->chains, wind_turn, row, lane),
                                      BY_CHAIN(step->chains, wind_turn[3], row, lane));
            add_push(step, WHOLE_PACK, r, lane,
                     scale3(rotate(turn, load3(&air[r], lane)),
                            BY_CHAIN(step->chains, wind_gain, row, lane)));
        }
    }
}

YURE_INLINE wide read_spans(const yure_span *spans, uint32_t count, wide at)
{
    wide value = splat(count > 0 ? spans[0].terms[0] : 1);
    for (uint32_t i = 0; i < count; ++i) {
        const float *terms = spans[i].terms;
        const wide x = sub(at, splat(spans[i].start));
        const wide inner =
            add(splat(terms[1]), mul(x, add(splat(terms[2]), mul(x, splat(terms[3])))));
        value = choose(at_most(zero(), x), add(splat(terms[0]), mul(x, inner)), value);
    }
    return value;
}

static void add_force(const yure_step *step, const yure_force_step *force)
{
    for (uint32_t r = step->rig->root_rows; r < step->rig->tree_rows; ++r) {
        const uint32_t lanes = moving_lanes(step, r) & force->lanes[r];
        FOR_EACH_PACK (lane, lanes) {
            const wide rate = load1(&step->rig->extras[r].length_rate, lane);
            wide strength = splat(force->steady);
            if (force->ripple != 0) {
                const wide phase =
                    sub(splat(force->ripple_phase), mul(rate, splat(force->ripple_delay)));
                strength = add(strength, mul(splat(force->ripple), sine(phase)));
            }
            wide3 vector = splat3(force->vector);
            if (force->air)
                vector = rotate(splat4(force->air_turn), load3(&force->air[r], lane));
            else if (force->in_bone_space)
                vector = rotate(load4(&step->rotations[r], lane), vector);
            strength = mul(strength, read_spans(force->length_curve, force->span_count, rate));
            if (is_strand(step, r))
                strength = mul(strength, splat(force->in_strands));
            add_push(step, pack_of(lanes, lane), r, lane, scale3(vector, strength));
        }
    }
}

// Takes away the gravity under which the chain was modelled, which turns with its bones.
static void compensate_gravity(const yure_step *step)
{
    for (uint32_t r = step->rig->root_rows; r < step->rig->tree_rows; ++r) {
        const yure_row *row = &step->rig->rows[r];
        FOR_EACH_PACK (lane, moving_lanes(step, r)) {
            const wide4 since_rest = then_turn(load4(&step->rig->extras[r].unrest, lane),
                                               fetch4(step->rotations, &row->above, lane));
            const wide3 modelled = rotate(since_rest, BY_CHAIN3(step->chains, modelled, row, lane));
            add_push(step, WHOLE_PACK, r, lane, sub3(zero3(), modelled));
        }
    }
}
