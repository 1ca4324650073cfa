// Swept contact's pushes on whole links.

typedef struct rail {
    wide3 ends[2];
    wide3 middle, span;
    wide radius;
} rail;

YURE_INLINE void set_ends(rail *link, wide3 first, wide3 second)
{
    link->ends[0] = first;
    link->ends[1] = second;
    link->span = sub3(second, first);
    link->middle = add_scaled3(first, link->span, splat(0.5F));
}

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

// The squared distance from a core is convex along a link, so its slope in the middle bounds it. A
// box counts as the sphere around it.
YURE_INLINE uint32_t may_touch(const yure_obstacle *obstacle, const rail *link)
{
    wide along;
    const wide3 offset =
        from_core(obstacle, has_traits(obstacle, YURE_SPANS), link->middle, &along);
    const wide clear = add(link->radius, splat(obstacle->widest));
    return bits_of(below(sub(norm2(offset), square(clear)), absolute(dot3(offset, link->span))));
}

// The links of a batch whose end is among these lanes.
static uint32_t ends_among(const uint8_t *lanes, const yure_link_batch *batch, int end)
{
    uint32_t links = 0;
    YURE_UNROLL
    for (int lane = 0; lane < YURE_LANES; ++lane)
        links |= (uint32_t)yure_has_slot(lanes, batch->slots[end][lane]) << lane;
    return links;
}

// Those of `bits` that have an end in a chain that meets the obstacle.
YURE_INLINE uint32_t links_meeting(const yure_obstacle *obstacle, const yure_link_batch *batch,
                                   int lane, uint32_t bits)
{
    if (!YURE_RARELY(obstacle->meets))
        return bits;
    return bits &
           pack_of(ends_among(obstacle->meets, batch, 0) | ends_among(obstacle->meets, batch, 1),
                   lane);
}

// Pushes the link's deepest point out, sharing the push between the ends that can move.
YURE_INLINE uint32_t clear_link(const yure_obstacle *obstacle, const yure_link_batch *batch,
                                int lane, rail *link, uint32_t bits)
{
    const wide3 start = link->ends[0];
    wide along;
    proximity near;
    if (has_traits(obstacle, YURE_ROUND)) {
        ball core;
        const wide shift = has_traits(obstacle, YURE_ROUND | YURE_SPANS) && obstacle->tapers
                               ? taper_shift(obstacle, link->middle, link->radius)
                               : zero();
        along = deepest_in_round(obstacle, start, link->span, guarded(norm2(link->span)), zero(),
                                 shift, &core);
        const wide3 offset = add_scaled3(sub3(start, core.center), link->span, along);
        bits &= bits_of(below(norm2(offset), square(add(core.radius, link->radius))));
        if (!bits)
            return 0;
        const wide distance = root(guarded(norm2(offset)));
        near = (proximity){sub(distance, core.radius), way_out(obstacle, offset, distance)};
    } else {
        near = kernels_of(obstacle)->deepest(obstacle, start, link->span, zero(), &along);
        bits &= bits_of(below(near.distance, link->radius));
    }
    bits = links_meeting(obstacle, batch, lane, bits);
    const wide_mask moves[2] = {mask_of(bits & pack_of(~batch->rooted[0], lane)),
                                mask_of(bits & pack_of(~batch->rooted[1], lane))};
    const wide first = zero_unless(moves[0], sub(one(), along));
    const wide second = zero_unless(moves[1], along);
    const wide leverage = greater(add(square(first), square(second)), splat(0.25F));
    const wide3 push = scale3(near.normal, over(sub(link->radius, near.distance), leverage));
    set_ends(link, choose3(moves[0], add_scaled3(start, push, first), start),
             choose3(moves[1], add_scaled3(link->ends[1], push, second), link->ends[1]));
    return bits;
}

// Marks the particles that it moves.
YURE_INLINE void clear_link_pack(yure_step *step, const yure_clearing *clearing,
                                 const yure_link_batch *batch, int lane, uint32_t bits,
                                 float thickness)
{
    const yure_obstacle *last = step->obstacles + step->obstacle_count;
    rail link;
    set_ends(&link, load_ends(step->next, batch, 0, lane), load_ends(step->next, batch, 1, lane));
    link.radius = mul(lesser(radius_at_end(step->tuned, batch, 0, lane),
                             radius_at_end(step->tuned, batch, 1, lane)),
                      splat(thickness));
    uint32_t pushed = 0;
    for (const yure_obstacle *obstacle = step->obstacles; obstacle < last; ++obstacle) {
        const uint32_t close = bits & may_touch(obstacle, &link);
        if (close && has_traits(obstacle, YURE_BOUNDED))
            pushed |= clear_link(obstacle, batch, lane, &link, close);
    }
    if (!pushed)
        return;
    YURE_UNROLL
    for (int end = 0; end < 2; ++end) {
        uint32_t ends = pushed & pack_of(~batch->rooted[end], lane);
        store_ends(ends, step->next, batch, end, lane, link.ends[end]);
        for (; ends; ends &= ends - 1)
            yure_add_slot(clearing->moved, batch->slots[end][lane + lowest_bit(ends)]);
    }
    step->contacts += note_contacts(pushed, batch->islands + lane, clearing->touched);
}

// Returns whether any link was pushed.
static bool clear_links(yure_step *step, const yure_clearing *clearing, const yure_tier *tier,
                        float thickness)
{
    const yure_rig *rig = step->rig;
    const uint32_t contacts = step->contacts;
    bool has_any = false;
    bool has_all = true;
    for (uint32_t r = tier->first_row; r < tier->end_row; ++r) {
        has_any |= clearing->lanes[r] != 0;
        has_all &= clearing->lanes[r] == rig->live[r];
        clearing->moved[r] = 0;
    }
    for (uint32_t b = tier->first_batch; b < tier->end_batch && has_any; ++b) {
        const yure_link_batch *batch = &rig->contact_batches[b];
        uint32_t movable = 0;
        for (int end = 0; end < 2; ++end)
            movable |= ~batch->rooted[end] &
                       (has_all ? YURE_ALL_LANES : ends_among(clearing->lanes, batch, end));
        movable &= rig->live_contacts[b];
        FOR_EACH_PACK (lane, movable)
            clear_link_pack(step, clearing, batch, lane, pack_of(movable, lane), thickness);
    }
    return step->contacts != contacts;
}
