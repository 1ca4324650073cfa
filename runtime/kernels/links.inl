// Links, as XPBD constraints and as explicit springs. Every particle has unit mass.

typedef struct link_pack {
    const int32_t *slots[2];
    wide3 ends[2];
    wide3 direction; // from the first end to the second
    wide stretch;
    uint32_t bits; // the lanes that have a direction
} link_pack;

YURE_INLINE link_pack load_links(const yure_step *step, uint32_t b, int lane)
{
    const yure_link_batch *batch = &step->rig->batches[b];
    link_pack links = {.slots = {batch->slots[0] + lane, batch->slots[1] + lane}};
    links.ends[0] = pick3(step->next, links.slots[0]);
    links.ends[1] = pick3(step->next, links.slots[1]);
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
static void sweep_links(const yure_step *step, yure_float_row *multipliers, bool is_first,
                        yure_float_row *corrections)
{
    const float length = glm_max(step->length, 1e-4F);
    const wide per_time_squared = splat(1 / (length * length));
    for (uint32_t b = 0; b < step->rig->batch_count; ++b)
        FOR_EACH_PACK (lane, step->active_links[b]) {
            const link_pack links = load_links(step, b, lane);
            const wide softness =
                mul(load1(&step->rig->batches[b].compliance, lane), per_time_squared);
            const wide multiplier = is_first ? zero() : load1(&multipliers[b], lane);
            uint32_t acting = links.bits;
            if (YURE_RARELY(step->slack_links))
                acting &=
                    ~(pack_of(step->slack_links[b], lane) & bits_of(below(links.stretch, zero())));
            const wide change =
                zero_unless(mask_of(acting), over(sub(links.stretch, mul(softness, multiplier)),
                                                  add(splat(2), softness)));
            const wide3 correction = scale3(links.direction, change);
            store1(&multipliers[b], lane, add(multiplier, change));
            if (corrections)
                store1(&corrections[b], lane, absolute(change));
            put3(links.bits, step->next, links.slots[0], add3(links.ends[0], correction));
            put3(links.bits, step->next, links.slots[1], sub3(links.ends[1], correction));
        }
}

// Changes velocities, in distance per whole step, by the springs' forces over `duration` seconds.
// `softening` scales their stiffness. The damper is implicit, so no amount of it can blow up.
static void kick_springs(const yure_step *step, float duration, float softening,
                         yure_vec3_row *velocities)
{
    const wide twice_ratio = splat(2 * step->rig->rules.link_damping * duration);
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
            const wide stiffness = over(splat(softening), compliance);
            const wide damping = mul(twice_ratio, root(over(stiffness, greater(mobility, one()))));
            const wide3 first = pick3(velocities, links.slots[0]);
            const wide3 second = pick3(velocities, links.slots[1]);
            const wide parting = dot3(sub3(second, first), links.direction);
            const wide impulse =
                over(add(mul(mul(stiffness, splat(duration * step->length)), links.stretch),
                         mul(damping, parting)),
                     add(one(), mul(damping, mobility)));
            const wide3 kick = scale3(links.direction, impulse);
            put3(links.bits & free[0], velocities, links.slots[0], add3(first, kick));
            put3(links.bits & free[1], velocities, links.slots[1], sub3(second, kick));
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
