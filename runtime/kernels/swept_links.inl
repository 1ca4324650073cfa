// Swept contact's pushes on whole links, and their turns with the bones'.

typedef struct rail {
    wide3 ends[2];
    wide radius;
} rail;

// One end's values from rows that are `row_size` bytes apart.
YURE_INLINE wide at_ends(const yure_float_row *first, size_t row_size, const yure_link_batch *batch,
                         int end, int lane)
{
#if defined(HAS_PERMUTE)
    const yure_link_window *window = &batch->windows[end];
    const size_t stride = row_size / sizeof *first;
    if (window->rows[0] != YURE_NONE)
        return choose(mask_of(window->in_second),
                      permute(load1(first + stride * window->rows[1], 0), window->lanes),
                      permute(load1(first + stride * window->rows[0], 0), window->lanes));
#endif
    int32_t at[WIDTH];
    locate(batch->slots[end] + lane, row_size, at);
    return pick(first->of, at);
}

YURE_INLINE wide lesser_of_ends(const yure_float_row *first, size_t row_size,
                                const yure_link_batch *batch, int lane)
{
    return lesser(at_ends(first, row_size, batch, 0, lane),
                  at_ends(first, row_size, batch, 1, lane));
}

// A particle's room is its shortest tangent to an obstacle. A link or bone that is shorter than the
// rooms of its ends together is clear, which spares most a test against every obstacle. A box
// counts as the sphere around it. Lanes that are not active have all the room.
static void measure_room(const yure_step *step, const yure_clearing *clearing, uint32_t first_row,
                         uint32_t end_row)
{
    const yure_obstacle *last = step->obstacles + step->obstacle_count;
    // The sum of two rooms can still be squared. Inside an obstacle, the room is -plenty.
    const wide plenty = splat(1e18F);
    for (uint32_t r = first_row; r < end_row; ++r)
        FOR_EACH_PACK (lane, step->rig->live[r]) {
            const uint32_t bits = pack_of(step->active[r], lane);
            const wide3 point = load3(&step->next[r], lane);
            const wide radius =
                mul(load1(&step->tuned[r].radius, lane), splat(clearing->own_share));
            wide least = mul(plenty, plenty);
            for (const yure_obstacle *obstacle = bits ? step->obstacles : last; obstacle < last;
                 ++obstacle) {
                wide along;
                const wide clear = add(radius, splat(obstacle->widest * clearing->obstacle_share));
                const wide3 offset =
                    from_core(obstacle, obstacle->solid.form == YURE_FORM_CAPSULE, point, &along);
                least = obstacle->solid.form <= YURE_FORM_BOX
                            ? lesser(sub(norm2(offset), mul(clear, clear)), least)
                            : least;
            }
            const wide room = choose(below(zero(), least), root(guarded(least)), negate(plenty));
            store1(&clearing->room[r], lane, choose(mask_of(bits), room, add(plenty, plenty)));
        }
}

YURE_INLINE uint32_t lacks_room(wide3 span, wide first_room, wide second_room)
{
    const wide room = add(first_room, second_room);
    return bits_of(at_most(mul(room, absolute(room)), norm2(span)));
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
        along = nearest_to_core(obstacle, link->ends[0], span, guarded(norm2(span)));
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

// Marks the particles that it moves, and returns whether there are any.
static bool clear_links(yure_step *step, const yure_clearing *clearing, const yure_tier *tier,
                        float thickness)
{
    const uint32_t contacts = step->contacts;
    for (uint32_t b = tier->first_batch; b < tier->end_batch; ++b) {
        const yure_link_batch *batch = &step->rig->contact_batches[b];
        const uint32_t live = step->rig->live_contacts[b];
        FOR_EACH_PACK (lane, live) {
            rail link = {
                {load_ends(step->next, batch, 0, lane), load_ends(step->next, batch, 1, lane)},
                zero()};
            const uint32_t close =
                pack_of(live, lane) &
                lacks_room(sub3(link.ends[1], link.ends[0]),
                           at_ends(clearing->room, sizeof *clearing->room, batch, 0, lane),
                           at_ends(clearing->room, sizeof *clearing->room, batch, 1, lane));
            if (!close)
                continue;
            link.radius =
                mul(lesser_of_ends(&step->tuned->radius, sizeof *step->tuned, batch, lane),
                    splat(thickness));
            uint32_t pushed = 0;
            for (uint32_t i = 0; i < step->obstacle_count; ++i)
                if (step->obstacles[i].solid.form <= YURE_FORM_BOX) // The rest have no bulge.
                    pushed |= clear_link(&step->obstacles[i], batch, lane, &link, close);
            for (int end = 0; end < 2 && pushed; ++end) {
                const uint32_t moved = pushed & pack_of(~batch->rooted[end], lane);
                move_ends(moved, step->next, batch, end, lane,
                          load_ends(step->next, batch, end, lane), link.ends[end]);
                FOR_EACH_BIT (bit, moved)
                    yure_add_slot(clearing->moved, batch->slots[end][lane + bit]);
            }
            step->contacts += count_bits(pushed);
        }
    }
    return step->contacts != contacts;
}

// Restoring the bones' lengths undoes part of the links' pushes, so the two take turns. Ever
// thinner links end that soon, unless a leg is really about to come through.
static void clear_tier(yure_step *step, const yure_clearing *clearing, const yure_tier *tier)
{
    float thickness = clearing->thickness;
    for (int round = 0; round < clearing->rounds; ++round) {
        memset(clearing->moved + tier->first_row, 0, tier->end_row - tier->first_row);
        if (!clear_links(step, clearing, tier, thickness))
            return;
        clear_bones(step, NULL, clearing->moved, tier->first_row, tier->end_row);
        for (uint32_t r = tier->first_row; r < tier->end_row; ++r)
            if (clearing->moved[r])
                measure_room(step, clearing, r, r + 1);
        thickness *= round > 0 ? clearing->thinning : 1;
    }
}

// From root to tip, each depth is made clear before the next is hung from it.
static void clear(yure_step *step, const yure_clearing *clearing)
{
    const yure_rig *rig = step->rig;
    uint32_t done = rig->root_rows;
    if (swings_in_step(rig))
        clear_root_swings(step);
    measure_room(step, clearing, 0, rig->has_linked_roots ? done : 0);
    for (uint32_t i = 0; i < rig->tier_count; ++i) {
        const yure_tier *tier = &rig->tiers[i];
        clear_bones(step, clearing->came_from, step->active, done, tier->end_row);
        measure_room(step, clearing, done, tier->end_row);
        clear_tier(step, clearing, tier);
        done = tier->end_row;
    }
    clear_bones(step, clearing->came_from, step->active, done, rig->tree_rows);
}
