// Contact with a box.

// The outward normal of the face nearest a point inside a box. Ties go to X, then Y.
YURE_INLINE wide3 nearest_face(wide3 local, wide3 half)
{
    const wide3 room = sub3(half, absolute3(local));
    const wide_mask is_x = both(at_most(room.x, room.y), at_most(room.x, room.z));
    const wide3 y_or_z =
        choose3(at_most(room.y, room.z), (wide3){zero(), with_sign_of(one(), local.y), zero()},
                (wide3){zero(), zero(), with_sign_of(one(), local.z)});
    return choose3(is_x, (wide3){with_sign_of(one(), local.x), zero(), zero()}, y_or_z);
}

YURE_INLINE wide3 clamp_to_box(wide3 local, wide3 half)
{
    return lesser3(greater3(local, sub3(zero3(), half)), half);
}

static inline proximity probe_in_box(const yure_obstacle *obstacle, wide3 local)
{
    const wide3 half = splat3(obstacle->solid.axis);
    const wide3 outside = sub3(local, clamp_to_box(local, half));
    const wide3 beyond = sub3(absolute3(local), half);
    const wide squared = norm2(outside);
    const wide_mask is_out = below(splat(TINY_SQUARED), squared);
    const wide distance = root(guarded(squared));
    return (proximity){
        choose(is_out, distance, greater(beyond.x, greater(beyond.y, beyond.z))),
        choose3(is_out, scale3(outside, over(one(), distance)), nearest_face(local, half))};
}

static proximity probe_box(const yure_obstacle *obstacle, wide3 point)
{
    return probe_convex(probe_in_box, obstacle, point);
}

// A particle whose centre is inside moves only by its radius, away from the box's centre.
static uint32_t push_from_box(const yure_obstacle *obstacle, const pushed_pack *pack, uint32_t bits,
                              wide3 *point)
{
    const wide3 half = splat3(obstacle->solid.axis);
    const wide3 local = into_solid(obstacle, *point);
    const wide3 nearest = clamp_to_box(local, half);
    const wide3 outside = sub3(local, nearest);
    bits &= bits_of(at_most(norm2(outside), mul(pack->radius, pack->radius)));
    if (!bits)
        return 0;
    const wide3 buried =
        choose3(below(square(pack->tiny), norm2(local)), local, nearest_face(local, half));
    const wide3 normal = unit3(choose3(below(square(pack->tiny), norm2(outside)), outside, buried));
    const wide3 pushed =
        rotate(splat4(obstacle->solid.rotation), add_scaled3(nearest, normal, pack->radius));
    *point = choose3(mask_of(bits), add3(splat3(obstacle->solid.origin), pushed), *point);
    return bits;
}

static void collide_box(yure_step *step, const yure_obstacle *obstacle,
                        const yure_vec3_row *came_from, uint8_t *touched)
{
    collide_by(push_from_box, step, obstacle, came_from, touched);
}

static proximity deepest_in_box(const yure_obstacle *obstacle, wide3 start, wide3 span,
                                wide widening, wide *along)
{
    return deepest_in_convex(probe_in_box, obstacle, start, span, widening, along);
}

static const shape_kernels box_kernels = {probe_box, collide_box, turn_from_convex, deepest_in_box};
