// The strand model's step: every bone pulls on its parent as its parent pulls on it.
//
// Each particle first coasts, at its last speed against its tree's root. The step then finds the
// shifts from there that cost least in inertia, shape and damping while every bone keeps its
// length. From tip to root, all that hangs from a particle reduces to a 3x3 inertia and a load on
// it. From root to tip, each bone then follows from its parent's shift. docs/architecture.md has
// the terms.

// A linear map, by its columns.
typedef struct wide3x3 {
    wide3 x, y, z;
} wide3x3;

YURE_INLINE wide3 times(const wide3x3 *map, wide3 v)
{
    return add_scaled3(add_scaled3(scale3(map->x, v.x), map->y, v.y), map->z, v.z);
}

YURE_INLINE wide3 times_transposed(const wide3x3 *map, wide3 v)
{
    return (wide3){dot3(map->x, v), dot3(map->y, v), dot3(map->z, v)};
}

YURE_INLINE wide3x3 plus_identity(wide3x3 map)
{
    map.x.x = add(map.x.x, one());
    map.y.y = add(map.y.y, one());
    map.z.z = add(map.z.z, one());
    return map;
}

// Where a point that is at rest in the felt world goes in a step, in the component.
typedef struct felt_map {
    wide3x3 turn; // as a displacement
    wide3 move;
} felt_map;

YURE_INLINE felt_map share_of(const yure_affine *motion, wide of_move, wide of_turn)
{
    return (felt_map){{scale3(splat3(motion->columns[0]), of_turn),
                       scale3(splat3(motion->columns[1]), of_turn),
                       scale3(splat3(motion->columns[2]), of_turn)},
                      scale3(splat3(motion->offset), of_move)};
}

YURE_INLINE void add_carry(felt_map *map, const yure_affine *carry, wide share)
{
    const felt_map carried = share_of(carry, share, share);
    map->turn = (wide3x3){add3(map->turn.x, carried.turn.x), add3(map->turn.y, carried.turn.y),
                          add3(map->turn.z, carried.turn.z)};
    map->move = add3(map->move, carried.move);
}

// How a pack feels the component's motion, in this step and the one before.
typedef struct feeling {
    felt_map now, before;
    // The share of its root's travel that the air takes from a particle in a step.
    wide trailing, trailing_by_damping;
} feeling;

// KawaiiPhysics's default world damping, 0.8, sways a chain about as its real inertia would. So
// there a strand feels all acceleration; above, less; and below, it also trails in the still air.
// `own` is NULL for the plain kind of inertia.
YURE_INLINE feeling feel(const yure_step *step, const yure_inertia_step *own,
                         const yure_tuned_row *tuned, int lane)
{
    const bool in_world = own && !own->felt;
    const wide gain = splat(own && own->accelerates ? 1 : 5);
    const wide move = in_world ? gain : mul(load1(&tuned->follow_move, lane), gain);
    const wide of_move = lesser(move, one());
    const wide of_turn =
        in_world ? one() : lesser(mul(load1(&tuned->follow_turn, lane), gain), one());
    feeling felt = {share_of(own ? &own->motion : &step->motion, of_move, of_turn),
                    share_of(own ? &own->motion_before : &step->motion_before, of_move, of_turn),
                    zero(), mul(sub(move, of_move), splat(step->length / 2))};
    if (own && own->carried && !in_world) {
        add_carry(&felt.now, &own->carry, sub(one(), of_turn));
        add_carry(&felt.before, &own->carry_before, sub(one(), of_turn));
    }
    if (own && own->accelerates) {
        felt.trailing = splat(own->air_drag * YURE_TUNED_RATE * step->length);
        felt.trailing_by_damping = zero();
    }
    return felt;
}

YURE_INLINE wide3 root_spin(const yure_step *step, const yure_lane_map *root, int lane)
{
    if (!YURE_RARELY(root->row == YURE_NONE))
        return load3(&step->strands[root->row].spin, lane);
    const yure_vec3_row *first = &step->strands->spin;
    int32_t at[WIDTH];
    locate(root->slots + lane, sizeof *step->strands, at);
    return (wide3){pick(first->x, at), pick(first->y, at), pick(first->z, at)};
}

// Damping slows a strand against a frame that goes with its root, and turns with it about the
// vertical. So neither a run nor a spin drags it, while a body that leans leaves it hanging.
YURE_INLINE wide3 damping_spin(const yure_step *step, const felt_map *felt, size_t r, int lane)
{
    const wide3x3 *m = &felt->turn;
    const wide3 of_world = {sub(m->y.z, m->z.y), sub(m->z.x, m->x.z), sub(m->x.y, m->y.x)};
    const wide3 spin =
        add_scaled3(root_spin(step, &step->rig->strands[r].root, lane), of_world, splat(-0.5F));
    const wide3 down = BY_CHAIN3(step->chains, down, &step->rig->rows[r], lane);
    return choose3(below(zero(), norm2(down)), scale3(down, dot3(down, spin)), spin);
}

// How far a vector moves in a small turn that starts where it is. The transpose gives the opposite
// of its move in one that ends there.
YURE_INLINE wide3x3 chord_map(wide3 spin)
{
    const wide3 half = scale3(spin, splat(0.5F));
    const wide3 own = mul3(half, spin);
    const wide xy = mul(half.x, spin.y);
    const wide xz = mul(half.x, spin.z);
    const wide yz = mul(half.y, spin.z);
    return (wide3x3){{negate(add(own.y, own.z)), add(xy, spin.z), sub(xz, spin.y)},
                     {sub(xy, spin.z), negate(add(own.x, own.z)), add(yz, spin.x)},
                     {add(xz, spin.y), sub(yz, spin.x), negate(add(own.x, own.y))}};
}

// What the particles under a pack's roots share, for as far as their world damping is the same.
typedef struct root_ride {
    wide follow_move, follow_turn;
    wide3 next, now, before;
    wide3x3 turn, turn_before, chord;
    wide3 push, trailing_by_damping;
    wide3 holder, posed_holder; // of the row in hand: turned about the root, and in the last pose
} root_ride;

YURE_INLINE void find_ride(const yure_step *step, const yure_inertia_step *own, size_t r, int lane,
                           root_ride *ride)
{
    const yure_lane_map *root = &step->rig->strands[r].root;
    const feeling felt = feel(step, own, &step->tuned[r], lane);
    const wide3 next = fetch3(step->pose, root, lane);
    const wide3 now = fetch3(step->now, root, lane);
    const wide3 before = fetch3(step->before, root, lane);
    const wide3x3 turn = plus_identity(felt.now.turn);
    const wide3 travel = sub3(sub3(next, now), add3(times(&felt.now.turn, now), felt.now.move));
    const wide3 travel_before =
        sub3(sub3(now, before), add3(times(&felt.before.turn, before), felt.before.move));
    wide3 jolt = sub3(travel, scale3(times(&turn, travel_before), splat(step->coast)));
    if (YURE_RARELY(step->is_first)) // The pose may be under way already, as the component may.
        jolt = zero3();

    ride->follow_move = load1(&step->tuned[r].follow_move, lane);
    ride->follow_turn = load1(&step->tuned[r].follow_turn, lane);
    ride->next = next;
    ride->now = now;
    ride->before = before;
    ride->turn = turn;
    ride->turn_before = plus_identity(felt.before.turn);
    ride->chord = chord_map(damping_spin(step, &felt.now, r, lane));
    ride->push = sub3(BY_CHAIN3(step->chains, push, &step->rig->rows[r], lane),
                      add_scaled3(jolt, travel, felt.trailing));
    ride->trailing_by_damping = scale3(travel, felt.trailing_by_damping);
    const yure_lane_map *holder = &step->rig->strands[r].holder;
    ride->holder = times(&turn, sub3(fetch3(step->now, holder, lane), now));
    ride->posed_holder = fetch3(step->from.pose, holder, lane);
}

YURE_INLINE bool has_lanes(const yure_step *step, int32_t r, int lane)
{
    return r != YURE_NONE && (uint32_t)step->active[r] >> lane;
}

YURE_INLINE bool shares_ride(const yure_step *step, const root_ride *ride, size_t r, int lane)
{
    const yure_tuned_row *tuned = &step->tuned[r];
    const wide of_move = absolute(sub(load1(&tuned->follow_move, lane), ride->follow_move));
    const wide of_turn = absolute(sub(load1(&tuned->follow_turn, lane), ride->follow_turn));
    return !(bits_of(below(zero(), add(of_move, of_turn))) & pack_of(step->rig->live[r], lane));
}

// Starts the lanes' particles off, and writes where they coast to.
YURE_INLINE void coast_pack(const yure_step *step, root_ride *ride, uint32_t bits, size_t r,
                            int lane)
{
    const yure_strand_row *strand = &step->rig->strands[r];
    yure_strand_work *work = &step->strands[r];
    const wide3 reach = sub3(load3(&step->now[r], lane), ride->now);
    const wide3 reach_before = sub3(load3(&step->before[r], lane), ride->before);
    const wide3 travel =
        scale3(times(&ride->turn, sub3(reach, times(&ride->turn_before, reach_before))),
               splat(step->coast));
    const wide3 carried = times(&ride->turn, reach);
    store3_where(bits, &step->next[r], lane, add3(ride->next, add3(carried, travel)));

    const wide3 slip = add3(travel, times_transposed(&ride->chord, carried));
    const wide damping = load1(&step->tuned[r].air_damping, lane);
    const wide slowing = lesser(mul(damping, splat(step->length)), one());
    wide3 push =
        sub3(ride->push, add_scaled3(scale3(slip, slowing), ride->trailing_by_damping, damping));
    if (step->pushes)
        push = add3(push, load3(&step->pushes[r], lane));
    const wide mass = load1(&strand->mass, lane);
    store3_where(bits, &work->hung.load, lane, scale3(push, mass));
    store3(&work->hung.diagonal, lane, (wide3){mass, mass, mass});
    store3(&work->hung.mixed, lane, zero3());

    const wide3 posed = load3(&step->from.pose[r], lane);
    const wide3 bone = sub3(carried, ride->holder);
    const wide3 bend = sub3(bone, times(&ride->turn, sub3(posed, ride->posed_holder)));
    ride->holder = carried;
    ride->posed_holder = posed;
    store3_where(bits, &work->hung.bone, lane, bone);
    // Nothing here waits for this root and quotient. In the solve, everything would.
    store1_where(bits, &work->hung.per_length, lane,
                 over(one(), greater(root(norm2(bone)), splat(step->shortest))));
    store3_where(bits, &work->hung.bend, lane, bend);
    store3_where(bits, &work->hung.spun, lane, add3(bend, times(&ride->chord, bend)));
}

// Down the rows that have the roots of the first. `bits` is a constant where it can be.
YURE_INLINE void coast_run(const yure_step *step, const yure_inertia_step *own, uint32_t bits,
                           int32_t first, int lane)
{
    for (int32_t r = first; has_lanes(step, r, lane);) {
        root_ride ride; // Were its address given to a call, each row would copy it.
        find_ride(step, own, r, lane, &ride);
        do {
            coast_pack(step, &ride, bits, r, lane);
            r = step->rig->strands[r].next_in_run;
        } while (has_lanes(step, r, lane) && shares_ride(step, &ride, r, lane));
    }
}

static YURE_OUTLINE void coast_own_run(const yure_step *step, uint32_t r)
{
    for (uint32_t left = step->active[r]; left;) {
        int32_t like = 0;
        const uint32_t lanes = lanes_alike(&step->rig->rows[r], step->inertia, left, &like);
        FOR_EACH_PACK (lane, lanes)
            coast_run(step, &step->inertia[like], pack_of(lanes, lane), (int32_t)r, lane);
        left &= ~lanes;
    }
}

// `next` may be `before`, so this comes before the roots move.
static void coast_strands(const yure_step *shared)
{
    const yure_step step = *shared;
    const yure_rig *rig = step.rig;
    for (uint32_t r = rig->root_rows, end = rig->tree_rows; r < end; ++r) {
        if (!rig->strands[r].starts_run)
            continue;
        if (YURE_RARELY(step.needs & YURE_NEEDS_OWN_INERTIA))
            coast_own_run(shared, r);
        else
            FOR_EACH_PACK (lane, step.active[r])
                coast_run(&step, NULL, WHOLE_PACK, (int32_t)r, lane);
    }
}
