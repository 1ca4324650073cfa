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

// Each of these returns the lanes of `bits` that it pushed, and writes only those.

YURE_INLINE uint32_t push_from_ball(const yure_obstacle *obstacle, const graze *test, uint32_t bits,
                                    wide3 *point)
{
    bits &= test->inside;
    if (obstacle->solid.form == YURE_FORM_SPHERE) // A particle at its very centre stays.
        bits &= bits_of(below(splat(TINY_SQUARED), test->squared));
    const wide distance = root(guarded(test->squared));
    const wide3 normal = way_out(obstacle, test->offset, distance);
    *point =
        choose3(mask_of(bits), add_scaled3(*point, normal, sub(test->clear, distance)), *point);
    return bits;
}

YURE_INLINE uint32_t push_into_hollow(const yure_obstacle *obstacle, wide radius, uint32_t bits,
                                      wide3 *point)
{
    const ball hollow = nearest_ball(obstacle, *point);
    const wide3 offset = sub3(*point, hollow.center);
    const wide room = greater(sub(hollow.radius, radius), zero());
    bits &= bits_of(below(mul(room, room), norm2(offset)));
    *point = choose3(mask_of(bits), add_scaled3(hollow.center, unit3(offset), room), *point);
    return bits;
}

// A particle whose centre is inside moves only by its radius, away from the box's centre.
YURE_INLINE uint32_t push_from_box(const yure_obstacle *obstacle, wide radius, wide tiny,
                                   uint32_t bits, wide3 *point)
{
    const wide3 half = splat3(obstacle->solid.axis);
    const wide3 local = into_box(obstacle, *point);
    const wide3 nearest = clamp_to_box(local, half);
    const wide3 outside = sub3(local, nearest);
    bits &= bits_of(at_most(norm2(outside), mul(radius, radius)));
    if (!bits)
        return 0;
    const wide3 buried =
        choose3(below(mul(tiny, tiny), norm2(local)), local, nearest_face(local, half));
    const wide3 normal = unit3(choose3(below(mul(tiny, tiny), norm2(outside)), outside, buried));
    const wide3 pushed =
        rotate(splat4(obstacle->solid.rotation), add_scaled3(nearest, normal, radius));
    *point = choose3(mask_of(bits), add3(splat3(obstacle->solid.origin), pushed), *point);
    return bits;
}

// A particle far behind the plane is left there, unless it crossed on its way from `came_from`.
YURE_INLINE uint32_t push_from_plane(const yure_obstacle *obstacle, wide radius, wide3 came_from,
                                     uint32_t bits, wide3 *point)
{
    const wide3 normal = splat3(obstacle->solid.axis);
    const wide3 origin = splat3(obstacle->solid.origin);
    const wide height = dot3(sub3(*point, origin), normal);
    const wide share = over(height, sub(height, dot3(sub3(came_from, origin), normal)));
    const wide_mask crossed = both(below(splat(-1e-4F), share), below(share, splat(1 + 1e-4F)));
    bits &= bits_of(either(below(absolute(height), radius), crossed));
    *point = choose3(mask_of(bits), add_scaled3(*point, normal, sub(radius, height)), *point);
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

static YURE_OUTLINE void collide_other(yure_step *step, const yure_obstacle *obstacle,
                                       const yure_vec3_row *came_from, uint8_t *touched)
{
    for (uint32_t r = step->rig->root_rows; r < step->rig->state_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r]) {
            const wide radius = load1(&step->tuned[r].radius, lane);
            wide3 point = load3(&step->next[r], lane);
            uint32_t bits = colliding_bits(step, obstacle, r, lane);
            if (obstacle->solid.form == YURE_FORM_HOLLOW)
                bits = push_into_hollow(obstacle, radius, bits, &point);
            else if (obstacle->solid.form == YURE_FORM_BOX)
                bits = push_from_box(obstacle, radius, splat(step->shortest / 10), bits, &point);
            else
                bits = push_from_plane(obstacle, radius, load3(&came_from[r], lane), bits, &point);
            store3(&step->next[r], lane, point);
            step->contacts += note_contacts(bits, step->rig->rows[r].islands + lane, touched);
        }
}

static void collide(yure_step *step, const yure_vec3_row *came_from, uint8_t *touched)
{
    for (uint32_t i = 0; i < step->obstacle_count; ++i) {
        const yure_obstacle *obstacle = &step->obstacles[i];
        const yure_solid *solid = &obstacle->solid;
        if (solid->form != YURE_FORM_PLANE && solid->radius <= 0 && solid->radius_to <= 0)
            continue;
        if (solid->form == YURE_FORM_SPHERE)
            collide_round(step, obstacle, false, false, touched);
        else if (solid->form == YURE_FORM_CAPSULE && !obstacle->tapers)
            collide_round(step, obstacle, true, false, touched);
        else if (solid->form == YURE_FORM_CAPSULE)
            collide_round(step, obstacle, true, true, touched);
        else
            collide_other(step, obstacle, came_from, touched);
    }
}
