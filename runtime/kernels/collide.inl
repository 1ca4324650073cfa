// Point contact, as KawaiiPhysics has it: each obstacle pushes each particle once, in list order.

// Returns how many lanes were pushed.
YURE_INLINE uint32_t note_contacts(uint32_t bits, const int32_t *islands, uint8_t *touched)
{
    FOR_EACH_BIT (bit, touched ? bits : 0)
        touched[islands[bit]] = true;
    return yure_count_lanes(bits);
}

// Each of these returns the lanes of `bits` that it pushed, and writes only those.

YURE_INLINE uint32_t push_from_ball(const yure_obstacle *obstacle, ball near, wide radius,
                                    uint32_t bits, wide3 *point)
{
    const wide3 offset = sub3(*point, near.center);
    const wide squared = norm2(offset);
    const wide clear = add(near.radius, radius);
    bits &= bits_of(below(squared, mul(clear, clear)));
    if (!bits)
        return 0;
    if (obstacle->solid.form == YURE_FORM_SPHERE) // A particle at its very centre stays.
        bits &= bits_of(below(splat(TINY_SQUARED), squared));
    const wide3 normal = way_out(obstacle, offset, root(guarded(squared)));
    *point = choose3(mask_of(bits), add_scaled3(near.center, normal, clear), *point);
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

// `form` is a constant in each caller, which leaves one shape's code in the loop.
YURE_INLINE uint32_t collide_with(const yure_step *step, const yure_obstacle *shared,
                                  yure_form form, const yure_vec3_row *came_from, uint8_t *touched)
{
    yure_obstacle obstacle = *shared;
    obstacle.solid.form = form;
    const uint8_t *colliding = step->rig->point_lanes;
    const yure_tuned_row *tuned = step->tuned;
    yure_vec3_row *next = step->next;
    uint32_t contacts = 0;
    for (uint32_t r = step->rig->root_rows, end = step->rig->state_rows; r < end; ++r) {
        const uint32_t lanes = lanes_meeting(step, &obstacle, r) & colliding[r];
        FOR_EACH_PACK (lane, lanes) {
            const wide radius = load1(&tuned[r].radius, lane);
            wide3 point = load3(&next[r], lane);
            uint32_t bits = pack_of(lanes, lane);
            if (form == YURE_FORM_HOLLOW)
                bits = push_into_hollow(&obstacle, radius, bits, &point);
            else if (form == YURE_FORM_BOX)
                bits = push_from_box(&obstacle, radius, splat(step->shortest / 10), bits, &point);
            else if (form == YURE_FORM_PLANE)
                bits = push_from_plane(&obstacle, radius, load3(&came_from[r], lane), bits, &point);
            else
                bits =
                    push_from_ball(&obstacle, nearest_ball(&obstacle, point), radius, bits, &point);
            if (bits) {
                store3(&next[r], lane, point);
                contacts += note_contacts(bits, step->rig->rows[r].islands + lane, touched);
            }
        }
    }
    return contacts;
}

static void collide(yure_step *step, const yure_vec3_row *came_from, uint8_t *touched)
{
    for (uint32_t i = 0; i < step->obstacle_count; ++i) {
        const yure_obstacle *obstacle = &step->obstacles[i];
        const yure_solid *solid = &obstacle->solid;
        if (solid->form == YURE_FORM_PLANE)
            step->contacts += collide_with(step, obstacle, YURE_FORM_PLANE, came_from, touched);
        else if (solid->radius <= 0 && solid->radius_to <= 0)
            continue;
        else if (solid->form == YURE_FORM_SPHERE)
            step->contacts += collide_with(step, obstacle, YURE_FORM_SPHERE, came_from, touched);
        else if (solid->form == YURE_FORM_CAPSULE)
            step->contacts += collide_with(step, obstacle, YURE_FORM_CAPSULE, came_from, touched);
        else if (solid->form == YURE_FORM_BOX)
            step->contacts += collide_with(step, obstacle, YURE_FORM_BOX, came_from, touched);
        else
            step->contacts += collide_with(step, obstacle, YURE_FORM_HOLLOW, came_from, touched);
    }
}
