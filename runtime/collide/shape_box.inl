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

YURE_INLINE wide3 into_box(const yure_obstacle *obstacle, wide3 point)
{
    return rotate(inverse(splat4(obstacle->solid.rotation)),
                  sub3(point, splat3(obstacle->solid.origin)));
}

// In the box's own space.
YURE_INLINE proximity probe_in_box(wide3 local, wide3 half)
{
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
    const proximity local = probe_in_box(into_box(obstacle, point), splat3(obstacle->solid.axis));
    return (proximity){local.distance, rotate(splat4(obstacle->solid.rotation), local.normal)};
}

// A particle whose centre is inside moves only by its radius, away from the box's centre.
static uint32_t push_from_box(const yure_obstacle *obstacle, const pushed_pack *pack, uint32_t bits,
                              wide3 *point)
{
    const wide3 half = splat3(obstacle->solid.axis);
    const wide3 local = into_box(obstacle, *point);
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

// Where a segment stands against a box, at the point `along` it that is deepest once its radius has
// grown by `widening` at its end. The distance is convex along a segment, so halving on its slope
// closes in on that point. The two sides are then blended until the slope is level, which keeps the
// way out from jumping, even across an edge.
static proximity deepest_in_box(const yure_obstacle *obstacle, wide3 start, wide3 span,
                                wide widening, wide *along)
{
    const wide3 half = splat3(obstacle->solid.axis);
    const wide3 from = into_box(obstacle, start);
    const wide3 way = rotate(inverse(splat4(obstacle->solid.rotation)), span);
    wide low = zero();
    wide high = one();
    for (int i = 0; i < 10; ++i) {
        const wide middle = mul(add(low, high), splat(0.5F));
        const wide slope = dot3(probe_in_box(add_scaled3(from, way, middle), half).normal, way);
        const wide_mask descends = at_most(slope, widening);
        low = choose(descends, middle, low);
        high = choose(descends, high, middle);
    }
    const proximity before = probe_in_box(add_scaled3(from, way, low), half);
    const proximity after = probe_in_box(add_scaled3(from, way, high), half);
    const wide fall = greater(sub(widening, dot3(before.normal, way)), zero());
    const wide rise = greater(sub(dot3(after.normal, way), widening), zero());
    const wide share = over(fall, guarded(add(fall, rise)));
    const wide3 normal = lerp3(before.normal, after.normal, share);
    const wide per_length = over(one(), root(greater(norm2(normal), splat(0.25F))));
    *along = lerp(low, high, share);
    return (proximity){mul(lerp(before.distance, after.distance, share), per_length),
                       rotate(splat4(obstacle->solid.rotation), scale3(normal, per_length))};
}

static proximity deepest_on_box(const yure_obstacle *obstacle, wide3 start, wide3 span, wide *along)
{
    return deepest_in_box(obstacle, start, span, zero(), along);
}

// Lifts the bone's point at `along` to the tangent plane there, less what the parent's own depth
// makes impossible.
static demand off_surface(const rod *bone, proximity at_parent, proximity near, wide along)
{
    const wide at_start = lesser(bone->waist, at_parent.distance);
    const wide depth = sub(lerp(at_start, bone->radius, along), near.distance);
    return (demand){near.normal, add(dot3(near.normal, bone->offset),
                                     over(depth, greater(along, splat(0.05F))))};
}

// Whether a bone's centre line goes in at one face of a box and on towards the opposite one. At its
// deepest, the way out then leads away from its parent, or the two faces' normals cancel.
static wide_mask skewers(proximity at_parent, proximity deepest)
{
    return both(both(below(deepest.distance, zero()), below(zero(), at_parent.distance)),
                either(below(dot3(deepest.normal, at_parent.normal), splat(-0.5F)),
                       below(norm2(deepest.normal), splat(0.9F))));
}

static uint32_t turn_from_box(const yure_obstacle *obstacle, rod *bone, uint32_t bits)
{
    const proximity parent = probe_box(obstacle, bone->parent);
    bits &= bits_of(below(parent.distance, add(root(bone->squared), bone->radius)));
    if (!bits)
        return 0;
    wide along;
    const proximity midway =
        deepest_in_box(obstacle, bone->parent, bone->offset,
                       sub(bone->radius, lesser(bone->waist, parent.distance)), &along);
    const uint32_t returns = bits & bits_of(skewers(parent, midway));
    uint32_t turned = comply(bone, off_surface(bone, parent, midway, along), bits & ~returns);
    turned |= comply(bone, beside_parent(bone, parent), returns);
    const proximity end = probe_box(obstacle, add3(bone->parent, bone->offset));
    return turned | comply(bone, off_surface(bone, parent, end, one()), bits);
}

static const shape_kernels box_kernels = {probe_box, collide_box, turn_from_box, deepest_on_box};
