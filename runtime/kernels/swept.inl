// Swept contact's pushes: whole bones and whole links against the obstacles.
//
// A bone leaves an obstacle by turning about its parent, so one pass from root to tip gives both
// clearance and full length. Each shape says how far the bone must reach along some direction.

// The offset must reach at least `reach` along the unit vector `away`.
typedef struct demand {
    wide3 away;
    wide reach;
} demand;

// A bone at its full length.
typedef struct rod {
    wide3 parent, offset;
    wide length, per_squared;
    wide radius;
} rod;

// How deep a push may leave things without being repeated. It keeps rounding from ever deciding.
YURE_INLINE wide slack_for(const yure_step *step, wide radius)
{
    return add(mul(radius, splat(0.02F)), splat(10 * step->shortest));
}

// Exact for a sphere: the bone ends on it, or, if long enough, grazes it. A bone whose parent is
// inside goes no deeper.
YURE_INLINE demand around_ball(const yure_obstacle *obstacle, const rod *bone, ball near)
{
    const wide3 out = sub3(bone->parent, near.center);
    const wide squared = guarded(norm2(out));
    const wide distance = root(squared);
    const wide clear = add(near.radius, bone->radius);
    const wide tangent_squared = sub(squared, mul(clear, clear));
    const wide length_squared = mul(bone->length, bone->length);
    const wide ending = mul(add(tangent_squared, length_squared), splat(-0.5F));
    const wide grazing = negate(mul(bone->length, root(greater(tangent_squared, zero()))));
    const wide needed =
        choose(below(length_squared, tangent_squared), ending, greater(ending, grazing));
    return (demand){way_out(obstacle, out, distance), over(needed, distance)};
}

YURE_INLINE demand within_hollow(const yure_obstacle *obstacle, const rod *bone)
{
    const ball hollow = nearest_ball(obstacle, add3(bone->parent, bone->offset));
    const wide3 in = sub3(hollow.center, bone->parent);
    const wide squared = guarded(norm2(in));
    const wide distance = root(squared);
    const wide room = greater(sub(hollow.radius, bone->radius), zero());
    const wide excess = sub(add(squared, mul(bone->length, bone->length)), mul(room, room));
    return (demand){way_out(obstacle, in, distance), over(excess, add(distance, distance))};
}

// Lifts the bone's point at `along` to the tangent plane there, less what the parent's own depth
// makes impossible. A bone that has gone through a thin box returns by its parent's side.
static demand off_surface(const yure_obstacle *obstacle, const rod *bone, wide along)
{
    const proximity at_parent = probe(obstacle, bone->parent);
    const proximity near = probe(obstacle, add_scaled3(bone->parent, bone->offset, along));
    const wide excused =
        mul(greater(sub(bone->radius, at_parent.distance), zero()), sub(one(), along));
    const wide depth = sub(sub(bone->radius, near.distance), excused);
    const wide reach =
        add(dot3(near.normal, bone->offset), over(depth, greater(along, splat(0.05F))));
    const wide_mask through = both(both(below(zero(), depth), below(zero(), at_parent.distance)),
                                   below(dot3(near.normal, at_parent.normal), splat(-0.5F)));
    return (demand){choose3(through, at_parent.normal, near.normal),
                    choose(through, sub(bone->radius, at_parent.distance), reach)};
}

// Turns the bone the least that meets the demand. Returns the lanes of `bits` that it turned.
YURE_INLINE uint32_t comply(rod *bone, demand wanted, uint32_t bits)
{
    bits &= bits_of(below(dot3(bone->offset, wanted.away), wanted.reach));
    if (!bits)
        return 0;
    const wide along = lesser(wanted.reach, bone->length);
    const wide aside =
        root(greater(mul(sub(bone->length, along), add(bone->length, along)), zero()));
    const wide3 turned =
        add_scaled3(scale3(wanted.away, along), direction_across(bone->offset, wanted.away), aside);
    bone->offset = choose3(mask_of(bits), turned, bone->offset);
    return bits;
}

// The lanes in which the bone is more than `slack` inside a round obstacle, and the ball there.
YURE_INLINE uint32_t sinks_into(const yure_obstacle *obstacle, const rod *bone, wide slack,
                                ball *near)
{
    const wide along = nearest_to_core(obstacle, bone->parent, bone->offset, bone->per_squared);
    const wide3 point = add_scaled3(bone->parent, bone->offset, along);
    *near = nearest_ball(obstacle, point);
    const wide clear = greater(sub(add(near->radius, bone->radius), slack), zero());
    return bits_of(below(norm2(sub3(point, near->center)), mul(clear, clear)));
}

static YURE_OUTLINE uint32_t clear_of_other(const yure_obstacle *obstacle, rod *bone, uint32_t bits)
{
    if (obstacle->solid.form == YURE_FORM_HOLLOW)
        return comply(bone, within_hollow(obstacle, bone), bits);
    if (obstacle->solid.form == YURE_FORM_PLANE) {
        const proximity parent = probe(obstacle, bone->parent);
        return comply(bone, (demand){parent.normal, sub(bone->radius, parent.distance)}, bits);
    }
    bits &= bits_of(below(probe(obstacle, bone->parent).distance, add(bone->length, bone->radius)));
    if (!bits)
        return 0;
    const wide along = deepest_in_box(obstacle, bone->parent, bone->offset);
    const uint32_t turned = comply(bone, off_surface(obstacle, bone, along), bits);
    return turned | comply(bone, off_surface(obstacle, bone, one()), bits);
}

YURE_INLINE uint32_t clear_of(const yure_obstacle *obstacle, rod *bone, wide slack, uint32_t bits)
{
    if (!is_round(obstacle))
        return clear_of_other(obstacle, bone, bits);
    ball near;
    bits &= sinks_into(obstacle, bone, slack, &near);
    if (!bits)
        return 0;
    const uint32_t turned = comply(bone, around_ball(obstacle, bone, near), bits);
    // Where the parent is the deepest point, the bone's end may still be inside further along.
    const uint32_t stuck = bits & ~turned;
    if (!stuck)
        return turned;
    near = nearest_ball(obstacle, add3(bone->parent, bone->offset));
    return turned | comply(bone, around_ball(obstacle, bone, near), stuck);
}

// Coulomb friction: takes back sliding over the obstacle, up to a share of the push.
static YURE_OUTLINE void grip(const yure_obstacle *obstacle, rod *bone, wide3 unpushed,
                              wide3 came_from, wide friction, uint32_t bits)
{
    const wide3 point = add3(bone->parent, bone->offset);
    const wide3 push = sub3(bone->offset, unpushed);
    const wide3 travel = sub3(sub3(point, came_from), surface_travel(obstacle, point, true));
    const wide3 slide = reject3(travel, unit3(push));
    const wide share = lesser(mul(friction, root(over(norm2(push), guarded(norm2(slide))))), one());
    const wide3 held = scale3(unit3(sub3(bone->offset, scale3(slide, share))), bone->length);
    bone->offset = choose3(both(mask_of(bits), below(zero(), friction)), held, bone->offset);
}

YURE_INLINE uint32_t clear_bone(yure_step *step, rod *bone, const yure_vec3_row *came_from,
                                uint32_t r, int lane)
{
    // Leaving one obstacle may enter another, or the same capsule further along.
    enum { ROUNDS = 4 };
    uint32_t touched = 0;
    uint32_t unsure = pack_of(step->active[r], lane);
    for (int round = 0; round < ROUNDS && unsure; ++round) {
        const wide slack = round == 0 ? zero() : slack_for(step, bone->radius);
        uint32_t turned = 0;
        for (uint32_t i = 0; i < step->obstacle_count; ++i) {
            const yure_obstacle *obstacle = &step->obstacles[i];
            const uint32_t bits = unsure & pack_of(lanes_meeting(step, obstacle, r), lane);
            const wide3 unpushed = bone->offset;
            const uint32_t pushed = bits ? clear_of(obstacle, bone, slack, bits) : 0;
            if (pushed && came_from && round == 0)
                grip(obstacle, bone, unpushed, load3(&came_from[r], lane),
                     BY_CHAIN(step->tunings, friction, &step->rig->rows[r], lane), pushed);
            turned |= pushed;
        }
        touched |= turned;
        unsure = turned;
    }
    return touched;
}

// `came_from` is where the particles were, for friction; or NULL.
static void clear_bones(yure_step *step, const yure_vec3_row *came_from, uint8_t *touched)
{
    const yure_rig *rig = step->rig;
    if (swings_in_step(rig))
        clear_root_swings(step);
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_PACK (lane, row->collides ? step->active[r] : 0) {
            const bone_pack loaded = load_bone(step, load3(&step->next[r], lane), row, r, lane);
            rod bone = {.parent = loaded.parent,
                        .offset = at_length(step, &loaded, row, lane),
                        .radius = load1(&step->tuned[r].radius, lane)};
            const wide squared = guarded(norm2(bone.offset));
            bone.length = root(squared);
            bone.per_squared = over(one(), squared);
            const uint32_t bits = clear_bone(step, &bone, came_from, r, lane);
            store3_where(pack_of(step->active[r], lane), &step->next[r], lane,
                         without_dust(step, add3(bone.parent, bone.offset)));
            step->contacts += note_contacts(bits, row->islands + lane, touched);
        }
        if (swings_in_step(rig))
            hand_down(step, r);
    }
}

YURE_INLINE wide radius_at(const yure_step *step, const int32_t *slots)
{
    int32_t at[WIDTH];
    locate(slots, sizeof *step->tuned, at);
    return pick(step->tuned->radius.of, at);
}

static uint32_t links_meeting(const yure_obstacle *obstacle, const yure_link_batch *batch, int lane,
                              uint32_t bits)
{
    uint32_t meeting = 0;
    FOR_EACH_BIT (bit, bits)
        meeting |= (uint32_t)(yure_has_slot(obstacle->meets, batch->slots[0][lane + bit]) ||
                              yure_has_slot(obstacle->meets, batch->slots[1][lane + bit]))
                   << bit;
    return meeting;
}

// Pushes the link's deepest point out, sharing the push between the ends that can move.
YURE_INLINE uint32_t clear_link(const yure_obstacle *obstacle, const yure_link_batch *batch,
                                int lane, wide3 ends[2], wide radius, uint32_t bits)
{
    const wide3 span = sub3(ends[1], ends[0]);
    const wide along = is_round(obstacle) ? nearest_to_core(obstacle, ends[0], span,
                                                            over(one(), guarded(norm2(span))))
                                          : deepest_in_box(obstacle, ends[0], span);
    const wide3 point = add_scaled3(ends[0], span, along);
    if (is_round(obstacle)) {
        const ball near = nearest_ball(obstacle, point);
        const wide clear = add(near.radius, radius);
        if (!(bits & bits_of(below(norm2(sub3(point, near.center)),
                                   mul(mul(clear, clear), splat(1.001F))))))
            return 0;
    }
    const proximity near = probe(obstacle, point);
    bits &= bits_of(below(near.distance, radius));
    bits = obstacle->meets ? links_meeting(obstacle, batch, lane, bits) : bits;
    const wide first = zero_unless(mask_of(pack_of(~batch->rooted[0], lane)), sub(one(), along));
    const wide second = zero_unless(mask_of(pack_of(~batch->rooted[1], lane)), along);
    const wide leverage = greater(add(mul(first, first), mul(second, second)), splat(0.25F));
    const wide3 push = scale3(near.normal, over(sub(radius, near.distance), leverage));
    ends[0] = choose3(mask_of(bits), add_scaled3(ends[0], push, first), ends[0]);
    ends[1] = choose3(mask_of(bits), add_scaled3(ends[1], push, second), ends[1]);
    return bits;
}

// Returns whether any link was pushed. A link is a little
// thinner than its ends, so that it is left alone where only they touch.
static bool clear_links(yure_step *step, uint8_t *touched)
{
    const uint32_t contacts = step->contacts;
    for (uint32_t b = 0; b < step->rig->batch_count; ++b) {
        const yure_link_batch *batch = &step->rig->batches[b];
        FOR_EACH_PACK (lane, step->active_links[b]) {
            const int32_t *slots[2] = {batch->slots[0] + lane, batch->slots[1] + lane};
            const wide thinner = lesser(radius_at(step, slots[0]), radius_at(step, slots[1]));
            const wide radius = sub(thinner, mul(slack_for(step, thinner), splat(4)));
            wide3 ends[2] = {pick3(step->next, slots[0]), pick3(step->next, slots[1])};
            uint32_t pushed = 0;
            for (uint32_t i = 0; i < step->obstacle_count; ++i)
                if (step->obstacles[i].solid.form <= YURE_FORM_BOX) // The rest have no bulge.
                    pushed |= clear_link(&step->obstacles[i], batch, lane, ends, radius,
                                         pack_of(step->active_links[b], lane));
            if (!pushed)
                continue;
            put3(pushed, step->next, slots[0], ends[0]);
            put3(pushed, step->next, slots[1], ends[1]);
            step->contacts += note_contacts(pushed, batch->islands + lane, touched);
        }
    }
    return step->contacts != contacts;
}

static void measure_give(const yure_step *step, yure_float_row *give)
{
    for (uint32_t r = step->rig->root_rows; r < step->rig->tree_rows; ++r)
        FOR_EACH_PACK (lane, step->rig->live[r]) {
            const wide3 animated = from_parent(step->pose, &step->rig->rows[r], r, lane);
            const wide3 offset = from_parent(step->next, &step->rig->rows[r], r, lane);
            const wide lengths = root(guarded(mul(norm2(animated), norm2(offset))));
            store1(&give[r], lane, over(dot3(animated, offset), lengths));
        }
}
