// Links, as XPBD constraints and as explicit springs. Every particle has unit mass.

#if defined(HAS_PERMUTE)
YURE_INLINE wide3 permute3(wide3 v, const int32_t *lanes)
{
    return (wide3){permute(v.x, lanes), permute(v.y, lanes), permute(v.z, lanes)};
}
#endif

YURE_INLINE wide3 load_ends(const yure_vec3_row *rows, const yure_link_batch *batch, int end,
                            int lane)
{
#if defined(HAS_PERMUTE)
    const yure_link_window *window = &batch->windows[end];
    if (window->rows[0] != YURE_NONE)
        return choose3(mask_of(window->in_second),
                       permute3(load3(&rows[window->rows[1]], 0), window->lanes),
                       permute3(load3(&rows[window->rows[0]], 0), window->lanes));
#endif
    return pick3(rows, batch->slots[end] + lane);
}

// Outside `bits`, the values must be those that were loaded.
YURE_INLINE void store_ends(uint32_t bits, yure_vec3_row *rows, const yure_link_batch *batch,
                            int end, int lane, wide3 v)
{
#if defined(HAS_PERMUTE)
    const yure_link_window *window = &batch->windows[end];
    if (window->rows[0] != YURE_NONE) {
        YURE_UNROLL
        for (int i = 0; i < 2; ++i) {
            yure_vec3_row *row = &rows[window->rows[i]];
            store3(
                row, 0,
                choose3(mask_of(window->taken[i]), permute3(v, window->links[i]), load3(row, 0)));
        }
        return;
    }
#endif
    put3(bits, rows, batch->slots[end] + lane, v);
}

YURE_INLINE void move_ends(uint32_t bits, yure_vec3_row *rows, const yure_link_batch *batch,
                           int end, int lane, wide3 loaded, wide3 moved)
{
    store_ends(bits, rows, batch, end, lane,
               bits == WHOLE_PACK ? moved : choose3(mask_of(bits), moved, loaded));
}

typedef struct link_pack {
    wide3 ends[2];
    wide3 direction; // from the first end to the second
    wide stretch;
    uint32_t bits; // the lanes that have a direction
} link_pack;

YURE_INLINE link_pack load_links(const yure_step *step, uint32_t b, int lane)
{
    const yure_link_batch *batch = &step->rig->batches[b];
    link_pack links;
    links.ends[0] = load_ends(step->next, batch, 0, lane);
    links.ends[1] = load_ends(step->next, batch, 1, lane);
    const wide3 span = sub3(links.ends[1], links.ends[0]);
    const wide squared = norm2(span);
    const wide distance = root(guarded(squared));
    links.direction = scale3(span, over(one(), distance));
    links.stretch = sub(distance, mul(load1(&batch->length, lane), splat(step->size)));
    links.bits =
        pack_of(step->active_links[b], lane) & bits_of(below(splat(TINY_SQUARED), squared));
    return links;
}

// `corrections` may be NULL.
static void sweep_links(const yure_step *shared, yure_float_row *multipliers, bool is_first,
                        yure_float_row *corrections)
{
    const yure_step copy = *shared;
    const yure_step *step = &copy;
    const yure_link_batch *batches = step->rig->batches;
    const float length = glm_max(step->length, 1e-4F);
    const wide per_time_squared = splat(1 / (length * length));
    for (uint32_t b = 0, end = step->rig->batch_count; b < end; ++b)
        FOR_EACH_PACK (lane, step->active_links[b]) {
            const link_pack links = load_links(step, b, lane);
            const wide softness = mul(load1(&batches[b].compliance, lane), per_time_squared);
            const wide multiplier = is_first ? zero() : load1(&multipliers[b], lane);
            const wide change =
                zero_unless(mask_of(links.bits), over(sub(links.stretch, mul(softness, multiplier)),
                                                      add(splat(2), softness)));
            const wide3 correction = scale3(links.direction, change);
            store1(&multipliers[b], lane, add(multiplier, change));
            if (corrections)
                store1(&corrections[b], lane, absolute(change));
            move_ends(links.bits, step->next, &batches[b], 0, lane, links.ends[0],
                      add3(links.ends[0], correction));
            move_ends(links.bits, step->next, &batches[b], 1, lane, links.ends[1],
                      sub3(links.ends[1], correction));
        }
}

// Restoring bone lengths winds springs up again in every step, and a stiff one would turn that into
// lasting thrashing. So ringing that is too fast for steps to show, or softened, is always damped.
YURE_INLINE wide damping_ratio(const yure_step *step, wide frequency, wide softening)
{
    const float half_cycle = 3.1416F;
    const wide least = greater(splat(step->rig->rules.link_damping),
                               zero_unless(below(softening, one()), splat(0.5F)));
    const wide too_fast = sub(mul(frequency, splat(step->length)), splat(half_cycle));
    return greater(least, mul(too_fast, splat(0.1F)));
}

// Changes velocities, in distance per whole step, by the springs' forces over `duration` seconds.
// `softenings` scale their stiffness. The damper is implicit, so no amount of it can blow up.
static void kick_springs(const yure_step *step, float duration, const yure_float_row *softenings,
                         yure_vec3_row *velocities)
{
    for (uint32_t b = 0; b < step->rig->batch_count; ++b) {
        const yure_link_batch *batch = &step->rig->batches[b];
        FOR_EACH_PACK (lane, step->active_links[b]) {
            const link_pack links = load_links(step, b, lane);
            const uint32_t free[2] = {pack_of(~batch->rooted[0], lane),
                                      pack_of(~batch->rooted[1], lane)};
            const wide mobility =
                add(zero_unless(mask_of(free[0]), one()), zero_unless(mask_of(free[1]), one()));
            const wide compliance =
                greater(load1(&batch->compliance, lane), splat(YURE_LEAST_COMPLIANCE));
            const wide softening = load1(&softenings[b], lane);
            const wide stiffness = over(softening, compliance);
            const wide3 first = load_ends(velocities, batch, 0, lane);
            const wide3 second = load_ends(velocities, batch, 1, lane);
            const wide ratio = damping_ratio(step, root(mul(stiffness, mobility)), softening);
            const wide damping = mul(mul(ratio, splat(2 * duration)),
                                     root(over(stiffness, greater(mobility, one()))));
            const wide parting = dot3(sub3(second, first), links.direction);
            const wide impulse =
                over(add(mul(mul(stiffness, splat(duration * step->length)), links.stretch),
                         mul(damping, parting)),
                     add(one(), mul(damping, mobility)));
            const wide3 kick = scale3(links.direction, impulse);
            move_ends(links.bits & free[0], velocities, batch, 0, lane, first, add3(first, kick));
            move_ends(links.bits & free[1], velocities, batch, 1, lane, second, sub3(second, kick));
        }
    }
}

// out = from + rate * scale, in the active lanes. Any of the three may be the same rows.
static void add_scaled_rows(const yure_step *step, const yure_vec3_row *from,
                            const yure_vec3_row *rate, float scale, yure_vec3_row *out)
{
    for (uint32_t r = 0; r < step->rig->state_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r])
            store3_where(pack_of(step->active[r], lane), &out[r], lane,
                         add_scaled3(load3(&from[r], lane), load3(&rate[r], lane), splat(scale)));
}
