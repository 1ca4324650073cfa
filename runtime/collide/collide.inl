// Point contact, as KawaiiPhysics has it: each obstacle pushes each particle once, in list order.

// Returns how many lanes were pushed.
YURE_INLINE uint32_t note_contacts(uint32_t bits, const int32_t *islands, uint8_t *touched)
{
    if (YURE_RARELY(touched))
        FOR_EACH_BIT (bit, bits)
            touched[islands[bit]] = true;
    return count_bits(bits);
}

// A particle against a round obstacle. This test is the hottest code of a frame.
typedef struct graze {
    wide3 offset; // from the nearest point of the core
    wide squared, clear;
    uint32_t inside;
} graze;

YURE_INLINE graze graze_of(const yure_obstacle *obstacle, bool has_span, bool tapers, wide3 point,
                           wide radius)
{
    wide along;
    graze test = {.offset = from_core(obstacle, has_span, point, &along)};
    test.squared = norm2(test.offset);
    test.clear = add(radius_along(obstacle, along, tapers), radius);
    test.inside = bits_of(below(test.squared, mul(test.clear, test.clear)));
    return test;
}

// Returns the lanes of `bits` that it pushed, and writes only those.
YURE_INLINE uint32_t push_from_ball(const yure_obstacle *obstacle, const graze *test, uint32_t bits,
                                    wide3 *point)
{
    bits &= test->inside;
    if (!has_traits(obstacle, YURE_SPANS)) // A particle at a sphere's very centre stays.
        bits &= bits_of(below(splat(TINY_SQUARED), test->squared));
    const wide distance = root(guarded(test->squared));
    const wide3 normal = way_out(obstacle, test->offset, distance);
    *point =
        choose3(mask_of(bits), add_scaled3(*point, normal, sub(test->clear, distance)), *point);
    return bits;
}

YURE_INLINE uint32_t colliding_bits(const yure_step *step, const yure_obstacle *obstacle,
                                    uint32_t r, int lane)
{
    return pack_of(lanes_meeting(step, obstacle, r) & step->rig->point_lanes[r], lane);
}

// The flags are constants in each caller, which leaves one shape's test in the loop. Masks are
// consulted only for the few packs that touch.
YURE_INLINE void collide_round(yure_step *step, const yure_obstacle *obstacle, bool has_span,
                               bool tapers, uint8_t *touched)
{
    const yure_obstacle constants = *obstacle;
    const yure_rig *rig = step->rig;
    const uint8_t *active = step->active;
    const yure_tuned_row *tuned = step->tuned;
    yure_vec3_row *next = step->next;
    for (size_t r = rig->root_rows, end = rig->state_rows; r < end; ++r)
        FOR_EACH_PACK (lane, active[r]) {
            wide3 point = load3(&next[r], lane);
            const graze test =
                graze_of(&constants, has_span, tapers, point, load1(&tuned[r].radius, lane));
            if (!YURE_RARELY(test.inside))
                continue;
            const uint32_t bits = push_from_ball(
                obstacle, &test, colliding_bits(step, obstacle, (uint32_t)r, lane), &point);
            store3(&next[r], lane, point);
            step->contacts += note_contacts(bits, rig->rows[r].islands + lane, touched);
        }
}

// One pack of particles, as a shape's push sees it.
typedef struct pushed_pack {
    wide3 came_from;
    wide radius;
    wide tiny; // a length that has no direction
} pushed_pack;

// Returns the lanes of `bits` that it pushed, and writes only those.
typedef uint32_t push_fn(const yure_obstacle *obstacle, const pushed_pack *pack, uint32_t bits,
                         wide3 *point);

// `push` is a constant in each caller.
YURE_INLINE void collide_by(push_fn *push, yure_step *step, const yure_obstacle *obstacle,
                            const yure_vec3_row *came_from, uint8_t *touched)
{
    for (uint32_t r = step->rig->root_rows; r < step->rig->state_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r]) {
            const pushed_pack pack = {load3(&came_from[r], lane),
                                      load1(&step->tuned[r].radius, lane),
                                      splat(step->shortest / 10)};
            wide3 point = load3(&step->next[r], lane);
            const uint32_t bits =
                push(obstacle, &pack, colliding_bits(step, obstacle, r, lane), &point);
            store3(&step->next[r], lane, point);
            step->contacts += note_contacts(bits, step->rig->rows[r].islands + lane, touched);
        }
}

static void collide(yure_step *step, const yure_vec3_row *came_from, uint8_t *touched)
{
    for (uint32_t i = 0; i < step->obstacle_count; ++i) {
        const yure_obstacle *obstacle = &step->obstacles[i];
        if (obstacle->widest > 0 || has_traits(obstacle, YURE_HALF_SPACE))
            kernels_of(obstacle)->collide(step, obstacle, came_from, touched);
    }
}
