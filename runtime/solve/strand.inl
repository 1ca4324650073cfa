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

// map - a * transpose(b)
YURE_INLINE wide3x3 less_outer(const wide3x3 *map, wide3 a, wide3 b)
{
    return (wide3x3){sub3(map->x, scale3(a, b.x)), sub3(map->y, scale3(a, b.y)),
                     sub3(map->z, scale3(a, b.z))};
}

// Where a point that is at rest in the felt world goes in a step, in the component.
typedef struct felt_map {
    wide3x3 turn; // as a displacement
    wide3 move;
} felt_map;

YURE_INLINE wide3 turned_by(const felt_map *map, wide3 v)
{
    return add3(v, times(&map->turn, v));
}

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
    wide trailing; // the share of its root's travel that the air takes from a particle in a step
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
    feeling felt = {
        share_of(own ? &own->motion : &step->motion, of_move, of_turn),
        share_of(own ? &own->motion_before : &step->motion_before, of_move, of_turn),
        mul(mul(sub(move, of_move), load1(&tuned->air_damping, lane)), splat(step->length / 2))};
    if (own && own->carried && !in_world) {
        add_carry(&felt.now, &own->carry, sub(one(), of_turn));
        add_carry(&felt.before, &own->carry_before, sub(one(), of_turn));
    }
    if (own && own->accelerates)
        felt.trailing = splat(own->air_drag * YURE_TUNED_RATE * step->length);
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

// How far a vector moves in a small turn that starts (`side` 0.5) or ends (-0.5) where it is.
YURE_INLINE wide3 chord(wide3 spin, wide3 v, float side)
{
    const wide3 tangent = cross3(spin, v);
    return add_scaled3(tangent, cross3(spin, tangent), splat(side));
}

// Starts the lanes' particles off, and writes where they coast to.
YURE_INLINE void coast_pack(const yure_step *step, const yure_inertia_step *own, uint32_t bits,
                            size_t r, int lane)
{
    const yure_strand_row *strand = &step->rig->strands[r];
    const yure_tuned_row *tuned = &step->tuned[r];
    const feeling felt = feel(step, own, tuned, lane);
    const wide coast = splat(step->coast);

    const wide3 root_next = fetch3(step->pose, &strand->root, lane);
    const wide3 root_now = fetch3(step->now, &strand->root, lane);
    const wide3 root_before = fetch3(step->before, &strand->root, lane);
    const wide3 root_travel =
        sub3(sub3(root_next, root_now), add3(times(&felt.now.turn, root_now), felt.now.move));
    const wide3 root_travel_before = sub3(
        sub3(root_now, root_before), add3(times(&felt.before.turn, root_before), felt.before.move));
    wide3 jolt = sub3(root_travel, scale3(turned_by(&felt.now, root_travel_before), coast));
    if (YURE_RARELY(step->is_first)) // The pose may be under way already, as the component may.
        jolt = zero3();

    const wide3 now = load3(&step->now[r], lane);
    const wide3 reach = sub3(now, root_now);
    const wide3 reach_before = sub3(load3(&step->before[r], lane), root_before);
    const wide3 travel =
        scale3(turned_by(&felt.now, sub3(reach, turned_by(&felt.before, reach_before))), coast);
    const wide3 carried = turned_by(&felt.now, reach);
    const wide3 spin = damping_spin(step, &felt.now, r, lane);
    const wide3 slip = sub3(travel, chord(spin, carried, -0.5F));
    const wide slowing = lesser(mul(load1(&tuned->air_damping, lane), splat(step->length)), one());
    wide3 push = sub3(BY_CHAIN3(step->chains, push, &step->rig->rows[r], lane),
                      add_scaled3(add_scaled3(jolt, slip, slowing), root_travel, felt.trailing));
    if (step->pushes)
        push = add3(push, load3(&step->pushes[r], lane));

    const wide3 bone = sub3(now, fetch3(step->now, &strand->holder, lane));
    const wide3 animated =
        sub3(load3(&step->from.pose[r], lane), fetch3(step->from.pose, &strand->holder, lane));
    const wide3 bend = turned_by(&felt.now, sub3(bone, animated));
    yure_strand_work *work = &step->strands[r];
    store3_where(bits, &work->hung.load, lane, scale3(push, load1(&strand->mass, lane)));
    store3_where(bits, &work->hung.bone, lane, turned_by(&felt.now, bone));
    store3_where(bits, &work->hung.bend, lane, bend);
    store3_where(bits, &work->hung.spun, lane, chord(spin, bend, 0.5F));
    store3_where(bits, &step->next[r], lane, add3(root_next, add3(carried, travel)));
}

static YURE_OUTLINE void coast_own_strands(const yure_step *step, uint32_t r)
{
    for (uint32_t left = step->active[r]; left;) {
        int32_t like = 0;
        const uint32_t lanes = lanes_alike(&step->rig->rows[r], step->inertia, left, &like);
        FOR_EACH_PACK (lane, lanes)
            coast_pack(step, &step->inertia[like], pack_of(lanes, lane), r, lane);
        left &= ~lanes;
    }
}

// `next` may be `before`, so this comes before the roots move.
static void coast_strands(const yure_step *shared)
{
    const yure_step step = *shared;
    const yure_rig *rig = step.rig;
    for (uint32_t r = rig->root_rows, end = rig->tree_rows; r < end; ++r) {
        if (rig->rows[r].role != YURE_ROLE_STRAND)
            continue;
        FOR_EACH_PACK (lane, step.active[r]) {
            const wide mass = load1(&rig->strands[r].mass, lane);
            store3(&step.strands[r].hung.diagonal, lane, (wide3){mass, mass, mass});
            store3(&step.strands[r].hung.mixed, lane, zero3());
            if (!(step.needs & YURE_NEEDS_OWN_INERTIA))
                coast_pack(&step, NULL, WHOLE_PACK, r, lane);
        }
        if (YURE_RARELY(step.needs & YURE_NEEDS_OWN_INERTIA))
            coast_own_strands(shared, r);
    }
}
