// The strand model's solve, after strand.inl has let the particles coast.

// What hangs from a point. Shifting the point by u costs u * inertia * u / 2 - load * u.
typedef struct burden {
    wide3x3 inertia;
    wide3 load;
} burden;

// A bone's offset, when its holder has shifted by u, is offset + response * u.
typedef struct answer {
    wide3x3 response;
    wide3 offset;
} answer;

// Two unit vectors across a unit vector and each other, with no branch (Duff and others, 2017).
YURE_INLINE void find_tangents(wide3 n, wide3 *first, wide3 *second)
{
    const wide sign = choose(below(n.z, zero()), splat(-1), one());
    const wide scale = over(splat(-1), add(sign, n.z));
    const wide xy = mul(mul(n.x, n.y), scale);
    const wide x = mul(sign, n.x);
    *first = (wide3){add(one(), mul(mul(x, n.x), scale)), mul(sign, xy), negate(x)};
    *second = (wide3){xy, add(sign, mul(mul(n.y, n.y), scale)), negate(n.y)};
}

// Lets a bone turn against a `stiffness` and a `pull`, so that its holder bears only the rest.
YURE_INLINE void let_turn(burden *hung, answer *bone, wide3 along, wide stiffness, wide3 pull)
{
    const wide3x3 none = {zero3(), zero3(), zero3()};
    wide3 s;
    wide3 t;
    find_tangents(along, &s, &t);
    const wide3 by_s = times(&hung->inertia, s);
    const wide3 by_t = times(&hung->inertia, t);
    const wide ss = add(dot3(s, by_s), stiffness);
    const wide tt = add(dot3(t, by_t), stiffness);
    const wide st = dot3(s, by_t);
    const wide per_determinant = over(one(), guarded(sub(mul(ss, tt), mul(st, st))));
    const wide3 s_yield = scale3(sub3(scale3(by_s, tt), scale3(by_t, st)), per_determinant);
    const wide3 t_yield = scale3(sub3(scale3(by_t, ss), scale3(by_s, st)), per_determinant);

    const wide3 force = add3(hung->load, pull);
    const wide s_force = dot3(s, force);
    const wide t_force = dot3(t, force);
    const wide s_move = mul(sub(mul(s_force, tt), mul(t_force, st)), per_determinant);
    const wide t_move = mul(sub(mul(t_force, ss), mul(s_force, st)), per_determinant);
    bone->offset = add_scaled3(add_scaled3(bone->offset, s, s_move), t, t_move);
    bone->response = less_outer(&none, s, s_yield);
    bone->response = less_outer(&bone->response, t, t_yield);
    hung->load = sub3(hung->load, add_scaled3(scale3(by_s, s_move), by_t, t_move));
    hung->inertia = less_outer(&hung->inertia, by_s, s_yield);
    hung->inertia = less_outer(&hung->inertia, by_t, t_yield);
}

// The lengths that a bone may take, and the nearest of them to its own.
typedef struct play {
    wide least, most, length;
} play;

YURE_INLINE play find_play(const yure_step *step, wide length, wide animated, size_t r, int lane)
{
    const yure_row *row = &step->rig->rows[r];
    const wide whole = mul(animated, load1(&step->tuned[r].play, lane));
    const wide least = sub(animated, mul(whole, BY_CHAIN(step->tunings, squash, row, lane)));
    const wide most = add(animated, mul(whole, BY_CHAIN(step->tunings, stretch, row, lane)));
    return (play){least, most, clamp(length, least, most)};
}

// After let_turn, lets a bone change its length in the same way. Where `force` would take it past
// its play, it is as much stiffer as just reaches the end.
YURE_INLINE void let_stretch(burden *hung, answer *bone, wide3 along, wide stiffness, wide force,
                             const play *room)
{
    const wide3 by_along = times(&hung->inertia, along);
    const wide left = sub(choose(below(force, zero()), room->least, room->most), room->length);
    const wide softness = lesser(over(one(), add(dot3(along, by_along), stiffness)),
                                 over(absolute(left), greater(absolute(force), splat(1e-20F))));
    const wide3 yield = scale3(by_along, softness);
    const wide3 way = add3(along, times(&bone->response, along));
    bone->offset = add_scaled3(bone->offset, way, mul(force, softness));
    bone->response = less_outer(&bone->response, way, yield);
    hung->load = sub3(hung->load, scale3(yield, force));
    hung->inertia = less_outer(&hung->inertia, by_along, yield);
}

static YURE_OUTLINE void hand_up_by_lane(yure_strand_work *sums, const int32_t *slots,
                                         uint32_t bits, const yure_strand_work *own)
{
    FOR_EACH_BIT (i, bits) {
        yure_strand_work *sum = &sums[yure_row_of(slots[i])];
        const int lane = yure_lane_of(slots[i]);
        yure_add_vec3(&sum->hung.diagonal, lane, yure_get_vec3(&own->hung.diagonal, i));
        yure_add_vec3(&sum->hung.mixed, lane, yure_get_vec3(&own->hung.mixed, i));
        yure_add_vec3(&sum->hung.load, lane, yure_get_vec3(&own->hung.load, i));
    }
}

// Siblings add up in the order of their lanes, at any width.
YURE_INLINE void hand_up(const yure_step *step, const burden *hung, size_t r, int lane)
{
    const yure_strand_row *strand = &step->rig->strands[r];
    const uint32_t bits = pack_of(strand->hands_up & step->active[r], lane);
    const wide3 diagonal = {hung->inertia.x.x, hung->inertia.y.y, hung->inertia.z.z};
    const wide3 mixed = {hung->inertia.x.y, hung->inertia.x.z, hung->inertia.y.z};
    if (!bits)
        return;
    if (YURE_RARELY(strand->holder.row == YURE_NONE)) {
        yure_strand_work own;
        store3(&own.hung.diagonal, 0, diagonal);
        store3(&own.hung.mixed, 0, mixed);
        store3(&own.hung.load, 0, hung->load);
        hand_up_by_lane(step->strands, strand->holder.slots + lane, bits, &own);
        return;
    }
    yure_strand_work *sum = &step->strands[strand->holder.row];
    store3_where(bits, &sum->hung.diagonal, lane, add3(load3(&sum->hung.diagonal, lane), diagonal));
    store3_where(bits, &sum->hung.mixed, lane, add3(load3(&sum->hung.mixed, lane), mixed));
    store3_where(bits, &sum->hung.load, lane, add3(load3(&sum->hung.load, lane), hung->load));
}

// `jiggles` is a constant in each caller.
YURE_INLINE void reduce_pack(const yure_step *step, bool jiggles, size_t r, int lane)
{
    const yure_strand_row *strand = &step->rig->strands[r];
    const yure_tuned_row *tuned = &step->tuned[r];
    yure_strand_work *work = &step->strands[r];
    const wide3 holder = fetch3(step->next, &strand->holder, lane);
    const wide3 coasted = sub3(load3(&step->next[r], lane), holder);
    const wide3 was = load3(&work->hung.bone, lane);
    const wide per_length = over(one(), greater(root(norm2(was)), splat(step->shortest)));
    const wide3 along = scale3(was, per_length);
    const wide3 animated =
        sub3(load3(&step->pose[r], lane), fetch3(step->pose, &strand->holder, lane));
    wide squared = norm2(animated);
    play room = {zero(), zero(), zero()};
    if (jiggles) {
        room = find_play(step, root(norm2(was)), root(squared), r, lane);
        squared = choose(below(room.least, room.most), square(room.length), squared);
    }
    const wide_mask gives = below(room.least, room.most);

    // A bone that goes on turning falls short along its old direction: that is what flings it out.
    const wide ahead = dot3(along, coasted);
    const wide aside = lesser(sub(norm2(coasted), square(ahead)), mul(squared, splat(0.5F)));
    const wide growth = sub(root(sub(squared, aside)), ahead);
    const wide3 diagonal = load3(&work->hung.diagonal, lane);
    const wide3 mixed = load3(&work->hung.mixed, lane);
    burden hung = {{{diagonal.x, mixed.x, mixed.y},
                    {mixed.x, diagonal.y, mixed.z},
                    {mixed.y, mixed.z, diagonal.z}},
                   load3(&work->hung.load, lane)};
    const wide coasting_tension = dot3(along, hung.load);
    hung.load = sub3(hung.load, scale3(times(&hung.inertia, along), growth));
    wide tension = dot3(along, hung.load);
    if (jiggles)
        tension = choose(gives, coasting_tension, tension);

    // Gravity that is compensated for comes back along each animated bone, where it bends nothing.
    // So a strand keeps its modelled shape and still swings as a pendulum of its length.
    wide3 hanging = zero3();
    if (step->needs & YURE_NEEDS_COMPENSATION) {
        wide borne = mul(load1(&strand->borne, lane),
                         BY_CHAIN(step->chains, fall, &step->rig->rows[r], lane));
        if (jiggles)
            borne = choose(gives, zero(), borne);
        hanging = scale3(animated, mul(borne, per_length));
        tension = add(tension, borne);
    }

    // The spring acts on the last bend, which is stable while the damping covers a step of it.
    // Tension is a spring across the bone too: uncovered, it would make a taut chain zigzag.
    const wide length = splat(step->length);
    const wide weight = mul(load1(&strand->weight, lane), length);
    const wide rate = mul(load1(&tuned->pull, lane), length);
    const wide damping = add(mul(weight, greater(load1(&tuned->inner_damping, lane), rate)),
                             mul(absolute(tension), per_length));
    const wide3 bend = load3(&work->hung.bend, lane);
    wide3 unsynced = animated;
    if (YURE_RARELY(step->pose != step->to.pose))
        unsynced =
            sub3(load3(&step->to.pose[r], lane), fetch3(step->to.pose, &strand->holder, lane));
    const wide3 bending = sub3(sub3(coasted, unsynced), add3(bend, load3(&work->hung.spun, lane)));
    const wide3 pull =
        sub3(add_scaled3(hanging, sub3(sub3(animated, unsynced), bend), mul(weight, rate)),
             scale3(bending, damping));

    answer bone = {.offset = add_scaled3(coasted, along, growth)};
    let_turn(&hung, &bone, along, damping, pull);
    if (jiggles)
        let_stretch(&hung, &bone, along, damping,
                    sub(dot3(along, add3(hung.load, pull)), mul(damping, growth)), &room);
    hand_up(step, &hung, r, lane);
    store3(&work->solved.response[0], lane, bone.response.x);
    store3(&work->solved.response[1], lane, bone.response.y);
    store3(&work->solved.response[2], lane, bone.response.z);
    store3(&work->solved.offset, lane, bone.offset);
    store3(&work->solved.holder, lane, holder);
}

static YURE_OUTLINE void reduce_jiggling_row(const yure_step *step, uint32_t r)
{
    FOR_EACH_PACK (lane, step->active[r])
        reduce_pack(step, true, r, lane);
}

// The cone acts here already, so that the bones below answer to where it holds this one.
YURE_INLINE void hang_pack(const yure_step *step, size_t r, int lane)
{
    const yure_lane_map *holder = &step->rig->strands[r].holder;
    const yure_strand_work *work = &step->strands[r];
    const wide3x3 response = {load3(&work->solved.response[0], lane),
                              load3(&work->solved.response[1], lane),
                              load3(&work->solved.response[2], lane)};
    bone_pack bone;
    bone.parent = fetch3(step->next, holder, lane);
    bone.animated = sub3(load3(&step->pose[r], lane), fetch3(step->pose, holder, lane));
    bone.animated_squared = norm2(bone.animated);
    set_offset(&bone, add3(load3(&work->solved.offset, lane),
                           times(&response, sub3(bone.parent, load3(&work->solved.holder, lane)))));
    if (step->needs & YURE_NEEDS_CONE)
        limit_cone(step, &bone, r, lane);
    store3(&step->next[r], lane,
           add3(bone.parent, at_length(step, &bone, &step->rig->rows[r], lane)));
}

static void solve_strands(const yure_step *shared)
{
    const yure_step step = *shared;
    const yure_rig *rig = step.rig;
    for (uint32_t r = rig->tree_rows; r-- > rig->root_rows;) {
        if (rig->rows[r].role != YURE_ROLE_STRAND)
            continue;
        if (YURE_RARELY(step.needs & YURE_NEEDS_JIGGLE))
            reduce_jiggling_row(shared, r);
        else
            FOR_EACH_PACK (lane, step.active[r])
                reduce_pack(&step, false, r, lane);
    }
    if (rig->has_riders)
        clear_root_swings(shared);
    for (uint32_t r = rig->root_rows, end = rig->tree_rows; r < end; ++r) {
        FOR_EACH_PACK (lane, rig->rows[r].role == YURE_ROLE_STRAND ? step.active[r] : 0)
            hang_pack(&step, r, lane);
        if (rig->has_riders)
            hand_down(shared, r);
    }
}
