// The strand model's solve, after strand.inl has let the particles coast.

// What hangs from a point. Shifting the point by u costs u * inertia * u / 2 - load * u.
typedef struct burden {
    wide3x3 inertia;
    wide3 load;
} burden;

// map - a * transpose(b)
YURE_INLINE wide3x3 less_outer(const wide3x3 *map, wide3 a, wide3 b)
{
    return (wide3x3){sub3(map->x, scale3(a, b.x)), sub3(map->y, scale3(a, b.y)),
                     sub3(map->z, scale3(a, b.z))};
}

// A bone as it has coasted, apart from what hangs from it.
typedef struct coasted_bone {
    wide3 along, across[2];
    wide3 offset; // at its length
    wide3 spring, bending;
    wide growth, per_length, damping, borne;
} coasted_bone;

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
// Returns its offset.
YURE_INLINE wide3 let_turn(burden *hung, const coasted_bone *bone, wide stiffness, wide3 pull,
                           wide3 yields[2])
{
    const wide3 s = bone->across[0];
    const wide3 t = bone->across[1];
    const wide3 by_s = times(&hung->inertia, s);
    const wide3 by_t = times(&hung->inertia, t);
    const wide st = dot3(s, by_t);
    const wide ss = add(dot3(s, by_s), stiffness);
    const wide tt = add(dot3(t, by_t), stiffness);
    const wide per_determinant = over(one(), guarded(sub(mul(ss, tt), mul(st, st))));
    const wide3 force = add3(hung->load, pull);
    const wide s_force = dot3(s, force);
    const wide t_force = dot3(t, force);
    const wide s_move = mul(sub(mul(s_force, tt), mul(t_force, st)), per_determinant);
    const wide t_move = mul(sub(mul(t_force, ss), mul(s_force, st)), per_determinant);
    yields[0] = scale3(sub3(scale3(by_s, tt), scale3(by_t, st)), per_determinant);
    yields[1] = scale3(sub3(scale3(by_t, ss), scale3(by_s, st)), per_determinant);
    hung->load = sub3(hung->load, add_scaled3(scale3(by_s, s_move), by_t, t_move));
    hung->inertia = less_outer(&hung->inertia, by_s, yields[0]);
    hung->inertia = less_outer(&hung->inertia, by_t, yields[1]);
    return add_scaled3(add_scaled3(bone->offset, s, s_move), t, t_move);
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

// After let_turn, lets a bone change its length in the same way, and returns by how much. Where
// `force` would take it past its play, it is as much stiffer as just reaches the end.
YURE_INLINE wide let_stretch(burden *hung, wide3 along, wide stiffness, wide force,
                             const play *room, wide3 *yield)
{
    const wide3 by_along = times(&hung->inertia, along);
    const wide left = sub(choose(below(force, zero()), room->least, room->most), room->length);
    const wide softness = lesser(over(one(), add(dot3(along, by_along), stiffness)),
                                 over(absolute(left), greater(absolute(force), splat(1e-20F))));
    *yield = scale3(by_along, softness);
    hung->load = sub3(hung->load, scale3(*yield, force));
    hung->inertia = less_outer(&hung->inertia, by_along, *yield);
    return mul(force, softness);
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

// Also stores what hang_pack needs of it, sooner than hold that through the reduction. `room` is
// NULL unless bones jiggle, and a constant in each caller.
YURE_INLINE void read_bone(const yure_step *step, size_t r, int lane, coasted_bone *bone,
                           play *room)
{
    const yure_strand_row *strand = &step->rig->strands[r];
    const yure_tuned_row *tuned = &step->tuned[r];
    yure_strand_work *work = &step->strands[r];
    const wide3 was = load3(&work->hung.bone, lane);
    const wide per_length = load1(&work->hung.per_length, lane);
    const wide3 holder = fetch3(step->next, &strand->holder, lane);
    const wide3 coasted = sub3(load3(&step->next[r], lane), holder);
    const wide3 animated =
        sub3(load3(&step->pose[r], lane), fetch3(step->pose, &strand->holder, lane));
    wide squared = norm2(animated);
    if (room) {
        *room = find_play(step, root(norm2(was)), root(squared), r, lane);
        squared = choose(below(room->least, room->most), square(room->length), squared);
    }

    // The spring acts on the last bend, which is stable while the damping covers a step of it.
    const wide weight = mul(load1(&strand->weight, lane), splat(step->length));
    const wide rate = mul(load1(&tuned->pull, lane), splat(step->length));
    wide3 unsynced = animated;
    wide3 unbent = sub3(zero3(), load3(&work->hung.bend, lane));
    if (YURE_RARELY(step->pose != step->to.pose)) {
        unsynced =
            sub3(load3(&step->to.pose[r], lane), fetch3(step->to.pose, &strand->holder, lane));
        unbent = add3(unbent, sub3(animated, unsynced));
    }
    wide3 spring = scale3(unbent, mul(weight, rate));
    bone->damping = mul(weight, greater(load1(&tuned->inner_damping, lane), rate));
    bone->bending = sub3(sub3(coasted, unsynced), load3(&work->hung.spun, lane));

    // Gravity that is compensated for comes back along each animated bone, where it bends nothing.
    // So a strand keeps its modelled shape and still swings as a pendulum of its length.
    wide borne = zero();
    if (step->needs & YURE_NEEDS_COMPENSATION) {
        borne = mul(load1(&strand->borne, lane),
                    BY_CHAIN(step->chains, fall, &step->rig->rows[r], lane));
        if (room)
            borne = choose(below(room->least, room->most), zero(), borne);
        spring = add_scaled3(spring, animated, mul(borne, per_length));
    }

    // A bone that goes on turning falls short along its old direction: that is what flings it out.
    const wide3 along = scale3(was, per_length);
    const wide ahead = dot3(along, coasted);
    const wide aside = lesser(sub(norm2(coasted), square(ahead)), mul(squared, splat(0.5F)));
    bone->growth = sub(root(sub(squared, aside)), ahead);
    bone->offset = add_scaled3(coasted, along, bone->growth);
    bone->along = along;
    bone->spring = spring;
    bone->per_length = per_length;
    bone->borne = borne;
    find_tangents(along, &bone->across[0], &bone->across[1]);
    store3(&work->solved.ways[0], lane, bone->across[0]);
    store3(&work->solved.ways[1], lane, bone->across[1]);
    store3(&work->solved.holder, lane, holder);
}

YURE_INLINE void reduce_pack(const yure_step *step, play *room, size_t r, int lane)
{
    coasted_bone coasted;
    const coasted_bone *bone = &coasted;
    read_bone(step, r, lane, &coasted, room);
    yure_strand_work *work = &step->strands[r];
    const wide3 along = bone->along;
    const wide3 diagonal = load3(&work->hung.diagonal, lane);
    const wide3 mixed = load3(&work->hung.mixed, lane);
    burden hung = {{{diagonal.x, mixed.x, mixed.y},
                    {mixed.x, diagonal.y, mixed.z},
                    {mixed.y, mixed.z, diagonal.z}},
                   load3(&work->hung.load, lane)};
    const wide coasting_tension = dot3(along, hung.load);
    hung.load = sub3(hung.load, scale3(times(&hung.inertia, along), bone->growth));
    wide tension = dot3(along, hung.load);
    if (room)
        tension = choose(below(room->least, room->most), coasting_tension, tension);

    // Tension is a spring across the bone too: uncovered, it would make a taut chain zigzag.
    const wide damping =
        add(bone->damping, mul(absolute(add(tension, bone->borne)), bone->per_length));
    const wide3 pull = sub3(bone->spring, scale3(bone->bending, damping));
    wide3 yields[2];
    wide3 offset = let_turn(&hung, bone, damping, pull, yields);
    if (room) {
        const wide force = sub(dot3(along, add3(hung.load, pull)), mul(damping, bone->growth));
        const wide3 way = sub3(along, add_scaled3(scale3(bone->across[0], dot3(yields[0], along)),
                                                  bone->across[1], dot3(yields[1], along)));
        wide3 yield;
        offset = add_scaled3(offset, way, let_stretch(&hung, along, damping, force, room, &yield));
        store3(&work->solved.stretch_way, lane, way);
        store3(&work->solved.stretch_yield, lane, yield);
    }
    store3(&work->solved.yields[0], lane, yields[0]);
    store3(&work->solved.yields[1], lane, yields[1]);
    store3(&work->solved.offset, lane, offset);
    hand_up(step, &hung, r, lane);
}

YURE_INLINE uint32_t strand_lanes(const yure_step *step, size_t r)
{
    return is_strand(step, r) ? step->active[r] : 0U;
}

YURE_INLINE bool jiggles(const yure_step *step, size_t r)
{
    if (!YURE_RARELY(step->needs & YURE_NEEDS_JIGGLE))
        return false;
    const yure_row *row = &step->rig->rows[r];
    uint32_t lanes = 0;
    FOR_EACH_PACK (lane, row->live) {
        const wide most = greater(BY_CHAIN(step->tunings, stretch, row, lane),
                                  BY_CHAIN(step->tunings, squash, row, lane));
        lanes |= bits_of(below(zero(), most));
    }
    return lanes != 0;
}

static YURE_OUTLINE void reduce_jiggling_row(const yure_step *step, size_t r)
{
    play room;
    FOR_EACH_PACK (lane, strand_lanes(step, r))
        reduce_pack(step, &room, r, lane);
}

static YURE_OUTLINE void reduce_rows(const yure_step *shared)
{
    const yure_step step = *shared;
    for (size_t r = step.rig->tree_rows, end = step.rig->root_rows; r-- > end;)
        if (jiggles(&step, r))
            reduce_jiggling_row(shared, r);
        else
            FOR_EACH_PACK (lane, strand_lanes(&step, r))
                reduce_pack(&step, NULL, r, lane);
}

YURE_INLINE wide3 answer(const yure_vec3_row *way, const yure_vec3_row *yield, wide3 shift,
                         int lane)
{
    return scale3(load3(way, lane), dot3(load3(yield, lane), shift));
}

// The cone acts here already, so that the bones below answer to where it holds this one.
YURE_INLINE void hang_pack(const yure_step *step, size_t r, int lane)
{
    const yure_lane_map *holder = &step->rig->strands[r].holder;
    const yure_strand_work *work = &step->strands[r];
    bone_pack bone;
    bone.parent = fetch3(step->next, holder, lane);
    bone.animated = sub3(load3(&step->pose[r], lane), fetch3(step->pose, holder, lane));
    bone.animated_squared = norm2(bone.animated);
    const wide3 shift = sub3(bone.parent, load3(&work->solved.holder, lane));
    wide3 given = add3(answer(&work->solved.ways[0], &work->solved.yields[0], shift, lane),
                       answer(&work->solved.ways[1], &work->solved.yields[1], shift, lane));
    if (jiggles(step, r))
        given = add3(given,
                     answer(&work->solved.stretch_way, &work->solved.stretch_yield, shift, lane));
    set_offset(&bone, sub3(load3(&work->solved.offset, lane), given));
    if (step->needs & YURE_NEEDS_CONE)
        limit_cone(step, &bone, r, lane);
    store3(&step->next[r], lane,
           add3(bone.parent, at_length(step, &bone, &step->rig->rows[r], lane)));
}

static void solve_strands(const yure_step *shared)
{
    reduce_rows(shared);
    const yure_step step = *shared;
    const yure_rig *rig = step.rig;
    if (rig->has_riders)
        clear_root_swings(shared);
    for (uint32_t r = rig->root_rows, end = rig->tree_rows; r < end; ++r) {
        FOR_EACH_PACK (lane, strand_lanes(&step, r))
            hang_pack(&step, r, lane);
        if (rig->has_riders)
            hand_down(shared, r);
    }
}
