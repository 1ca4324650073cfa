// Swept contact's pushes on whole links.

typedef struct rail {
    wide3 ends[2];
    wide radius;
} rail;

YURE_INLINE wide radius_at(const yure_step *step, const yure_link_batch *batch, int end, int lane)
{
#if defined(HAS_PERMUTE)
    const yure_link_window *window = &batch->windows[end];
    if (window->rows[0] != YURE_NONE)
        return choose(mask_of(window->in_second),
                      permute(load1(&step->tuned[window->rows[1]].radius, 0), window->lanes),
                      permute(load1(&step->tuned[window->rows[0]].radius, 0), window->lanes));
#endif
    int32_t at[WIDTH];
    locate(batch->slots[end] + lane, sizeof *step->tuned, at);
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
                                int lane, rail *link, uint32_t bits)
{
    const wide3 span = sub3(link->ends[1], link->ends[0]);
    wide along;
    proximity near;
    if (is_round(obstacle)) {
        if (!(bits & may_touch(obstacle, link->ends[0], link->ends[1],
                               mul(norm2(span), splat(0.26F)), link->radius)))
            return 0;
        along = nearest_to_core(obstacle, link->ends[0], span, over(one(), guarded(norm2(span))));
        const wide3 point = add_scaled3(link->ends[0], span, along);
        const ball core = nearest_ball(obstacle, point);
        const wide3 offset = sub3(point, core.center);
        const wide clear = add(core.radius, link->radius);
        bits &= bits_of(below(norm2(offset), mul(clear, absolute(clear))));
        if (!bits)
            return 0;
        const wide distance = root(guarded(norm2(offset)));
        near = (proximity){sub(distance, core.radius), way_out(obstacle, offset, distance)};
    } else {
        along = deepest_in_box(obstacle, link->ends[0], span);
        near = probe(obstacle, add_scaled3(link->ends[0], span, along));
        bits &= bits_of(below(near.distance, link->radius));
    }
    bits = obstacle->meets ? links_meeting(obstacle, batch, lane, bits) : bits;
    const wide depth = zero_unless(mask_of(bits), sub(link->radius, near.distance));
    const wide first = zero_unless(mask_of(pack_of(~batch->rooted[0], lane)), sub(one(), along));
    const wide second = zero_unless(mask_of(pack_of(~batch->rooted[1], lane)), along);
    const wide leverage = greater(add(mul(first, first), mul(second, second)), splat(0.25F));
    const wide3 push = scale3(near.normal, over(depth, leverage));
    link->ends[0] = choose3(mask_of(bits), add_scaled3(link->ends[0], push, first), link->ends[0]);
    link->ends[1] = choose3(mask_of(bits), add_scaled3(link->ends[1], push, second), link->ends[1]);

    return bits;
}

// A link is `thickness` times as thick as its thinner end. Returns whether any was pushed.
static bool clear_links(yure_step *step, float thickness, uint8_t *touched)
{
    const uint32_t contacts = step->contacts;
    for (uint32_t b = 0; b < step->rig->batch_count; ++b) {
        const yure_link_batch *batch = &step->rig->batches[b];
        FOR_EACH_PACK (lane, step->active_links[b]) {
            const wide radius =
                lesser(radius_at(step, batch, 0, lane), radius_at(step, batch, 1, lane));
            rail link = {
                {load_ends(step->next, batch, 0, lane), load_ends(step->next, batch, 1, lane)},
                mul(radius, splat(thickness))};
            uint32_t pushed = 0;
            for (uint32_t i = 0; i < step->obstacle_count; ++i)
                if (step->obstacles[i].solid.form <= YURE_FORM_BOX) // The rest have no bulge.
                    pushed |= clear_link(&step->obstacles[i], batch, lane, &link,
                                         pack_of(step->active_links[b], lane));
            if (!pushed)
                continue;
            store_ends(pushed, step->next, batch, 0, lane, link.ends[0]);
            store_ends(pushed, step->next, batch, 1, lane, link.ends[1]);
            step->contacts += note_contacts(pushed, batch->islands + lane, touched);
        }
    }
    return step->contacts != contacts;
}
