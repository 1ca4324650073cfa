// Swept contact on cloth. A panel is the surface between a link and the parents of its two ends,
// which are final. It leaves an obstacle by turning its two bones.

// Shares of the thinner end's radius: at the link, at the parents, and at the far and near ends of
// a diagonal. Each is below what it adjoins, so that no two pushes fight at rest.
static const float LINK_SHARE = 0.9F;
static const float PARENTS_SHARE = 0.6F;
static const float DIAGONAL_SHARES[2] = {0.4F, 0.6F};

// Of all those, in every round but the first.
static const float LATER_PANEL_SHARE = 0.5F;

// Cloth stays out of a wedge behind each limb, whose faces rise this much for each step across.
static const float SHADOW_SLOPE = 1.5F;

typedef struct panel {
    wide3 parents[2], ends[2]; // An end that cannot move is its own parent.
    wide radius;
    wide_mask is_cell;  // or it is a link alone
    bool has_diagonals; // not at the roots, which a raised limb may swallow
    uint32_t pushed;
    wide deepest; // of those pushes
} panel;

// Where a segment is deepest in an obstacle.
typedef struct touch {
    uint32_t bits;
    wide along, depth;
    wide3 normal;
} touch;

YURE_INLINE wide radius_at_end(const yure_tuned_row *tuned, const yure_link_batch *batch, int end,
                               int lane)
{
#if defined(HAS_PERMUTE)
    const yure_link_window *window = &batch->windows[end];
    if (window->rows[0] != YURE_NONE)
        return choose(mask_of(window->in_second),
                      permute(load1(&tuned[window->rows[1]].radius, 0), window->lanes),
                      permute(load1(&tuned[window->rows[0]].radius, 0), window->lanes));
#endif
    int32_t at[WIDTH];
    locate(batch->slots[end] + lane, sizeof *tuned, at);
    return pick(tuned->radius.of, at);
}

static YURE_OUTLINE uint32_t each_end_among(const uint8_t *lanes, const int32_t *slots)
{
    uint32_t links = 0;
    YURE_UNROLL
    for (int lane = 0; lane < YURE_LANES; ++lane)
        links |= (uint32_t)yure_has_slot(lanes, slots[lane]) << lane;
    return links;
}

// The links of a batch whose end is among these lanes. Mostly that is all of them, or none.
YURE_INLINE uint32_t ends_among(const uint8_t *lanes, const yure_link_batch *batch, int end)
{
    const yure_link_window *window = &batch->windows[end];
    if (window->rows[0] != YURE_NONE) {
        const uint32_t first = lanes[window->rows[0]] & window->taken[0];
        const uint32_t second = lanes[window->rows[1]] & window->taken[1];
        if (!(first | second))
            return 0;
        if (first == window->taken[0] && second == window->taken[1])
            return YURE_ALL_LANES;
    }
    return each_end_among(lanes, batch->slots[end]);
}

// Those of `bits` that have an end in a chain that meets the obstacle.
YURE_INLINE uint32_t links_meeting(const yure_obstacle *obstacle, const yure_link_batch *batch,
                                   int lane, uint32_t bits)
{
    if (!obstacle->meets)
        return bits;
    return bits &
           pack_of(ends_among(obstacle->meets, batch, 0) | ends_among(obstacle->meets, batch, 1),
                   lane);
}

// No turn can help a start that is buried. Its clearance then counts for less and less, which moves
// the touch to the end, where a turn has leverage.
YURE_INLINE touch touch_round(const yure_obstacle *obstacle, wide3 start, wide3 span, wide at_start,
                              wide at_end, uint32_t bits)
{
    const float aversion = 6;
    touch near = {0, zero(), zero(), zero3()};
    const wide squared =
        norm2(from_core(obstacle, has_traits(obstacle, YURE_SPANS), start, &near.along));
    const wide radius = radius_along(obstacle, near.along, obstacle->tapers);
    const wide clear = square(add(radius, at_start));
    const wide widening = add(sub(square(add(radius, at_end)), clear),
                              mul(greater(sub(clear, squared), zero()), splat(aversion)));
    ball core;
    near.along =
        deepest_in_round(obstacle, start, span, guarded(norm2(span)), widening,
                         obstacle->tapers ? taper_shift(obstacle, start, at_end) : zero(), &core);
    const wide3 offset = add_scaled3(sub3(start, core.center), span, near.along);
    const wide wanted =
        sub(square(add(core.radius, at_end)), mul(sub(one(), near.along), widening));
    near.bits = bits & bits_of(below(norm2(offset), wanted));
    if (!near.bits)
        return near;
    const wide distance = root(guarded(norm2(offset)));
    near.depth = sub(root(greater(wanted, zero())), distance);
    near.normal = way_out(obstacle, offset, distance);
    return near;
}

YURE_INLINE touch find_touch(const yure_obstacle *obstacle, wide3 start, wide3 end, wide at_start,
                             wide at_end, uint32_t bits)
{
    if (has_traits(obstacle, YURE_ROUND))
        return touch_round(obstacle, start, sub3(end, start), at_start, at_end, bits);
    wide along;
    const proximity near = kernels_of(obstacle)->deepest(obstacle, start, sub3(end, start),
                                                         sub(at_end, at_start), &along);
    const wide depth = sub(lerp(at_start, at_end, along), near.distance);
    return (touch){bits & bits_of(below(zero(), depth)), along, depth, near.normal};
}

// How far along the link it is nearest the obstacle.
YURE_INLINE wide nearest_on_link(const yure_obstacle *obstacle, const panel *cloth)
{
    const wide3 span = sub3(cloth->ends[1], cloth->ends[0]);
    ball core;
    wide along;
    if (has_traits(obstacle, YURE_ROUND))
        return deepest_in_round(obstacle, cloth->ends[0], span, guarded(norm2(span)), zero(),
                                zero(), &core);
    kernels_of(obstacle)->deepest(obstacle, cloth->ends[0], span, zero(), &along);
    return along;
}

// Turns both bones by the least that lifts a point out, `across` the panel and `near->along` down
// it. A deep touch or a short lever is only eased, since a full answer would overshoot and chatter.
static void turn_panel(panel *cloth, const touch *near, wide across)
{
    const wide levers[2] = {mul(sub(one(), across), near->along), mul(across, near->along)};
    wide3 offsets[2];
    wide3 ways[2];
    wide squared[2];
    wide yield = splat(0.01F);
    YURE_UNROLL
    for (int end = 0; end < 2; ++end) {
        offsets[end] = sub3(cloth->ends[end], cloth->parents[end]);
        squared[end] = norm2(offsets[end]);
        const wide along = over(dot3(near->normal, offsets[end]), guarded(squared[end]));
        ways[end] = scale3(sub3(near->normal, scale3(offsets[end], along)),
                           zero_unless(below(zero(), squared[end]), levers[end]));
        yield = add(yield, norm2(ways[end]));
    }
    const wide longest = root(guarded(greater(squared[0], squared[1])));
    const wide amount = over(near->depth, add(yield, over(mul(near->depth, splat(0.3F)), longest)));
    YURE_UNROLL
    for (int end = 0; end < 2; ++end) {
        const wide3 turned = add_scaled3(offsets[end], ways[end], amount);
        const wide ratio = root(over(squared[end], guarded(norm2(turned))));
        cloth->ends[end] = choose3(
            mask_of(near->bits), add_scaled3(cloth->parents[end], turned, ratio), cloth->ends[end]);
    }
    cloth->pushed |= near->bits;
    cloth->deepest = greater(zero_unless(mask_of(near->bits), near->depth), cloth->deepest);
}

// How far a bent joint draws back the wedge of the limb under it: from cloth that may still lie on
// the limb above, and from cloth that it folds towards, which may pass over its end.
YURE_INLINE wide drawn_back(const yure_posed_limb *limb, wide bend, wide bottom)
{
    const wide early = greater(sub(splat(limb->rest->top), bottom), zero());
    return add(mul(absolute(bend), add(early, early)),
               mul(greater(negate(bend), zero()), splat(limb->fold)));
}

// Lifts the link over a limb that it was modelled beside, from however far behind.
YURE_INLINE void leave_shadow(const yure_posed_limb *limb, const yure_garment_row *worn, int lane,
                              float share, panel *cloth, uint32_t bits)
{
    const wide bottom = load1(&worn->bottom, lane);
    bits &= bits_of(either(at_most(bottom, splat(limb->rest->bottom)),
                           at_most(load1(&worn->top, lane), splat(YURE_FAR_UP))));
    if (!bits)
        return;
    const wide cos = load1(&worn->cos, lane);
    const wide sin = load1(&worn->sin, lane);
    const wide3 side =
        add_scaled3(scale3(splat3(limb->sides[0]), cos), splat3(limb->sides[1]), sin);
    const wide3 first = sub3(cloth->ends[0], splat3(limb->start));
    const wide3 span = sub3(cloth->ends[1], cloth->ends[0]);
    const wide room =
        sub(splat(limb->radius * share),
            add(dot3(first, side), drawn_back(limb, outward(limb->bend, cos, sin), bottom)));
    const wide rise = dot3(span, side);
    bits &= bits_of(below(lesser(rise, zero()), room));
    if (!bits)
        return;
    const wide3 beside = cross3(splat3(limb->along), side);
    const wide run = dot3(span, beside);
    const wide across =
        clamp(over(negate(mul(dot3(first, beside), run)), guarded(square(run))), zero(), one());
    const wide3 point = add_scaled3(first, span, across);
    const wide along = dot3(point, splat3(limb->along));
    const wide past = sub(along, clamp(along, zero(), splat(limb->length)));
    const wide off_ridge = root(add(square(dot3(point, beside)), square(past)));
    const wide depth = sub(sub(room, mul(rise, across)), mul(off_ridge, splat(SHADOW_SLOPE)));
    const touch near = {bits & bits_of(below(zero(), depth)), one(), depth, side};
    if (near.bits)
        turn_panel(cloth, &near, across);
}

// False where a plane between the obstacle and a point has all four corners beyond it, by a share
// of the cloth's radius. A box counts as the sphere around it.
YURE_INLINE uint32_t may_touch(const yure_obstacle *obstacle, const panel *cloth, wide3 point,
                               float share)
{
    wide along;
    const wide3 out = from_core(obstacle, has_traits(obstacle, YURE_SPANS), point, &along);
    const wide nearest = lesser(lesser(dot3(cloth->ends[0], out), dot3(cloth->ends[1], out)),
                                lesser(dot3(cloth->parents[0], out), dot3(cloth->parents[1], out)));
    const wide gap = sub(nearest, dot3(sub3(point, out), out));
    const wide clear = add(mul(cloth->radius, splat(share)), splat(obstacle->widest));
    return bits_of(at_most(mul(gap, absolute(gap)), mul(square(clear), norm2(out))));
}

YURE_INLINE wide3 middle_of(const panel *cloth)
{
    return scale3(
        add3(add3(cloth->ends[0], cloth->ends[1]), add3(cloth->parents[0], cloth->parents[1])),
        splat(0.25F));
}

// These hold a twisted panel clear, whichever way a mesh cuts it into triangles.
YURE_INLINE void clear_diagonals(const yure_obstacle *obstacle, panel *cloth, uint32_t bits)
{
    for (int end = 0; end < 2; ++end) {
        const touch near = find_touch(obstacle, cloth->parents[!end], cloth->ends[end],
                                      mul(cloth->radius, splat(DIAGONAL_SHARES[0])),
                                      mul(cloth->radius, splat(DIAGONAL_SHARES[1])), bits);
        if (near.bits)
            turn_panel(cloth, &near, splat((float)end));
    }
}

// The line down the panel that is nearest the obstacle finds a knee between the edges.
YURE_INLINE void clear_panel(const yure_obstacle *obstacle, panel *cloth, uint32_t bits)
{
    const wide across = nearest_on_link(obstacle, cloth);
    const wide3 end = lerp3(cloth->ends[0], cloth->ends[1], across);
    const wide3 start =
        choose3(cloth->is_cell, lerp3(cloth->parents[0], cloth->parents[1], across), end);
    const wide thickness = mul(cloth->radius, splat(LINK_SHARE));
    touch near =
        find_touch(obstacle, start, end,
                   choose(cloth->is_cell, mul(cloth->radius, splat(PARENTS_SHARE)), thickness),
                   thickness, bits);
    near.along = choose(cloth->is_cell, near.along, one());
    if (near.bits)
        turn_panel(cloth, &near, across);
    bits &= bits_of(cloth->is_cell);
    if (!bits || !cloth->has_diagonals)
        return;
    bits &= may_touch(obstacle, cloth, lerp3(start, end, near.along), DIAGONAL_SHARES[1]);
    if (bits)
        clear_diagonals(obstacle, cloth, bits);
}

// Asks for a `share` of the full clearance. Marks as unsure the ends that it pushes so far that the
// next round, which asks for less, may find something.
static void clear_panel_pack(yure_step *step, const yure_clearing *clearing, uint32_t b, int lane,
                             uint32_t bits, float share)
{
    const yure_rig *rig = step->rig;
    const yure_link_batch *batch = &rig->contact_batches[b];
    const wide radius = lesser(radius_at_end(step->tuned, batch, 0, lane),
                               radius_at_end(step->tuned, batch, 1, lane));
    panel cloth;
    for (int end = 0; end < 2; ++end) {
        cloth.ends[end] = load_ends(step->next, batch, end, lane);
        cloth.parents[end] = load_ends(step->next, &rig->parent_batches[b], end, lane);
    }
    cloth.radius = mul(radius, splat(share));
    cloth.is_cell = mask_of(pack_of(rig->cells[b], lane));
    cloth.has_diagonals = b >= rig->tiers[0].end_batch || rig->tiers[0].first_row > rig->root_rows;
    cloth.pushed = 0;
    cloth.deepest = zero();
    const yure_garment_row *worn = clearing->garments ? &rig->garments.links[b] : NULL;
    for (uint32_t g = worn ? worn->first_garment : 0; worn && g < worn->end_garment; ++g)
        for (uint32_t i = 0; i < clearing->garments[g].limb_count; ++i)
            leave_shadow(&clearing->garments[g].limbs[i], worn, lane,
                         glm_max(share, LATER_PANEL_SHARE), &cloth,
                         bits & lanes_in_garment(worn, g, lane));
    const wide reach =
        add(add(root(norm2(sub3(cloth.parents[1], cloth.parents[0]))), add(radius, radius)),
            root(greater(norm2(sub3(cloth.ends[0], cloth.parents[0])),
                         norm2(sub3(cloth.ends[1], cloth.parents[1])))));
    for (uint32_t i = 0, count = list_near(step, cloth.parents[0], reach, bits); i < count; ++i) {
        const yure_obstacle *obstacle = step->near[i];
        uint32_t close =
            has_traits(obstacle, YURE_BOUNDED) ? links_meeting(obstacle, batch, lane, bits) : 0;
        if (close)
            close &= may_touch(obstacle, &cloth, middle_of(&cloth), LINK_SHARE);
        if (close)
            clear_panel(obstacle, &cloth, close);
    }
    if (!cloth.pushed)
        return;
    const wide cushion =
        mul(radius, splat(clearing->rounds < clearing->passes ? 1 : 1 - LATER_PANEL_SHARE));
    const uint32_t unsure = bits_of(below(add(cushion, splat(10 * step->shortest)), cloth.deepest));
    for (int end = 0; end < 2; ++end) {
        const uint32_t ends = cloth.pushed & pack_of(~batch->rooted[end], lane);
        const wide3 loaded = load_ends(step->next, batch, end, lane);
        store_ends(ends, step->next, batch, end, lane,
                   choose3(mask_of(ends), cloth.ends[end], loaded));
        for (uint32_t left = ends & unsure; left; left &= left - 1)
            yure_add_slot(clearing->unsure, batch->slots[end][lane + lowest_bit(left)]);
    }
    step->contacts += count_bits(cloth.pushed);
}

// Clears the panels that have an end among `lanes`. Returns whether it is unsure of any.
static bool clear_panels(yure_step *step, const yure_clearing *clearing, const yure_tier *tier,
                         const uint8_t *lanes, float share)
{
    const yure_rig *rig = step->rig;
    bool has_any = false;
    bool has_all = true;
    for (uint32_t r = tier->first_row; r < tier->end_row; ++r) {
        has_any |= lanes[r] != 0;
        has_all &= lanes[r] == rig->live[r];
        clearing->unsure[r] = 0;
    }
    for (uint32_t b = tier->first_batch; b < tier->end_batch && has_any; ++b) {
        const yure_link_batch *batch = &rig->contact_batches[b];
        uint32_t movable = 0;
        for (int end = 0; end < 2; ++end)
            movable |=
                ~batch->rooted[end] & (has_all ? YURE_ALL_LANES : ends_among(lanes, batch, end));
        movable &= rig->live_contacts[b];
        FOR_EACH_PACK (lane, movable)
            if (pack_of(movable, lane))
                clear_panel_pack(step, clearing, b, lane, pack_of(movable, lane), share);
    }
    uint32_t unsure = 0;
    for (uint32_t r = tier->first_row; r < tier->end_row; ++r)
        unsure |= clearing->unsure[r];
    return unsure != 0;
}
