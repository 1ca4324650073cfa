// Where points and segments stand against an obstacle.

typedef struct proximity {
    wide distance; // from the surface; negative inside
    wide3 normal;  // the way out
} proximity;

// A sphere, or the one along a capsule that matters to some point.
typedef struct ball {
    wide3 center;
    wide radius;
    wide along; // the capsule, from 0 to 1
} ball;

YURE_INLINE bool is_round(const yure_obstacle *obstacle)
{
    return yure_is_round(&obstacle->solid);
}

YURE_INLINE uint32_t lanes_meeting(const yure_step *step, const yure_obstacle *obstacle, size_t r)
{
    return obstacle->meets ? step->active[r] & obstacle->meets[r] : step->active[r];
}

YURE_INLINE ball sphere_of(const yure_obstacle *obstacle)
{
    return (ball){splat3(obstacle->solid.origin), splat(obstacle->solid.radius), zero()};
}

YURE_INLINE wide along_capsule(const yure_obstacle *obstacle, wide3 from_origin)
{
    return clamp(dot3(from_origin, splat3(obstacle->per_axis)), zero(), one());
}

YURE_INLINE wide radius_along(const yure_obstacle *obstacle, wide along, bool tapers)
{
    const wide radius = splat(obstacle->solid.radius);
    return tapers ? lerp(radius, splat(obstacle->solid.radius_to), along) : radius;
}

YURE_INLINE ball ball_on_capsule(const yure_obstacle *obstacle, wide3 point)
{
    const wide3 origin = splat3(obstacle->solid.origin);
    const wide along = along_capsule(obstacle, sub3(point, origin));
    return (ball){add_scaled3(origin, splat3(obstacle->solid.axis), along),
                  radius_along(obstacle, along, obstacle->tapers), along};
}

YURE_INLINE ball nearest_ball(const yure_obstacle *obstacle, wide3 point)
{
    const yure_form form = obstacle->solid.form;
    return form == YURE_FORM_CAPSULE || form == YURE_FORM_HOLLOW ? ball_on_capsule(obstacle, point)
                                                                 : sphere_of(obstacle);
}

// The way out for a point on a capsule's axis or at a sphere's centre: the solid's own X.
static vec3s way_off_axis(const yure_solid *solid)
{
    const vec3s axis = yure_unit_or(solid->axis, glms_vec3_zero());
    const vec3s x = yure_rotate(solid->rotation, yure_vec3(1, 0, 0));
    const vec3s across = yure_add_scaled(x, axis, -glms_vec3_dot(x, axis));
    return glms_vec3_norm2(across) > 0.01F ? yure_unit_or(across, x) : yure_across(axis);
}

// The direction of `offset` from a round obstacle's core, given its length.
YURE_INLINE wide3 way_out(const yure_obstacle *obstacle, wide3 offset, wide distance)
{
    const wide_mask on_core = at_most(distance, splat(1e-6F * obstacle->solid.radius + 2e-15F));
    const wide3 normal = scale3(offset, over(one(), distance));
    if (YURE_RARELY(bits_of(on_core)))
        return choose3(on_core, splat3(way_off_axis(&obstacle->solid)), normal);
    return normal;
}

YURE_INLINE wide with_sign_of(wide value, wide sign)
{
    return choose(below(sign, zero()), negate(value), value);
}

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
YURE_INLINE proximity probe_box(wide3 local, wide3 half)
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

static proximity probe(const yure_obstacle *obstacle, wide3 point)
{
    const yure_solid *solid = &obstacle->solid;
    if (solid->form == YURE_FORM_PLANE)
        return (proximity){dot3(sub3(point, splat3(solid->origin)), splat3(solid->axis)),
                           splat3(solid->axis)};
    if (solid->form == YURE_FORM_BOX) {
        const proximity local = probe_box(into_box(obstacle, point), splat3(solid->axis));
        return (proximity){local.distance, rotate(splat4(solid->rotation), local.normal)};
    }
    const ball near = nearest_ball(obstacle, point);
    const wide3 offset = sub3(point, near.center);
    const wide distance = root(guarded(norm2(offset)));
    const wide3 outward = way_out(obstacle, offset, distance);
    if (solid->form == YURE_FORM_HOLLOW)
        return (proximity){sub(near.radius, distance), sub3(zero3(), outward)};
    return (proximity){sub(distance, near.radius), outward};
}

// A sphere near this point touches a tapered capsule on a ball that is nearer the thick end than
// the point is. This gives how much, as a share of the axis.
YURE_INLINE wide taper_shift(const yure_obstacle *obstacle, wide3 point, wide radius)
{
    const yure_solid *solid = &obstacle->solid;
    return mul(add(ball_on_capsule(obstacle, point).radius, radius),
               splat((solid->radius_to - solid->radius) * obstacle->per_span_squared));
}

// How far along the segment from `start` it is deepest in a round obstacle, from 0 to 1, and the
// obstacle's ball there. Its squared clearance grows evenly, by `widening` at its end. `shift` is
// the taper's.
YURE_INLINE wide deepest_in_round(const yure_obstacle *obstacle, wide3 start, wide3 span,
                                  wide squared, wide widening, wide shift, ball *near)
{
    const wide per_squared = over(one(), squared);
    *near = sphere_of(obstacle);
    const wide3 to_core = sub3(near->center, start);
    wide reach = add(dot3(to_core, span), mul(widening, splat(0.5F)));
    if (obstacle->solid.form == YURE_FORM_CAPSULE) {
        // The nearest point on the capsule's axis to the segment's line, then on the segment to
        // that, and so once more, which is exact for two segments.
        const wide3 axis = splat3(obstacle->solid.axis);
        const wide per_axis = splat(obstacle->per_span_squared);
        const wide shared = dot3(span, axis);
        const wide behind = sub(mul(dot3(to_core, axis), per_axis), shift);
        const wide slope = mul(shared, per_axis);
        const wide skew = sub(squared, mul(slope, shared));
        const wide on_lines =
            over(sub(reach, mul(shared, behind)), greater(skew, mul(squared, splat(1e-5F))));
        near->along = clamp(sub(mul(clamp(on_lines, zero(), one()), slope), behind), zero(), one());
        near->center = add_scaled3(near->center, axis, near->along);
        near->radius = radius_along(obstacle, near->along, obstacle->tapers);
        reach = add(reach, mul(near->along, shared));
    }
    return clamp(mul(reach, per_squared), zero(), one());
}

// From the nearest point of a round obstacle's core to the point.
YURE_INLINE wide3 from_core(const yure_obstacle *obstacle, bool has_span, wide3 point, wide *along)
{
    const wide3 offset = sub3(point, splat3(obstacle->solid.origin));
    *along = has_span ? along_capsule(obstacle, offset) : zero();
    return has_span ? sub3(offset, scale3(splat3(obstacle->solid.axis), *along)) : offset;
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
        const wide slope = dot3(probe_box(add_scaled3(from, way, middle), half).normal, way);
        const wide_mask descends = at_most(slope, widening);
        low = choose(descends, middle, low);
        high = choose(descends, high, middle);
    }
    const proximity before = probe_box(add_scaled3(from, way, low), half);
    const proximity after = probe_box(add_scaled3(from, way, high), half);
    const wide fall = greater(sub(widening, dot3(before.normal, way)), zero());
    const wide rise = greater(sub(dot3(after.normal, way), widening), zero());
    const wide share = over(fall, guarded(add(fall, rise)));
    const wide3 normal = lerp3(before.normal, after.normal, share);
    const wide per_length = over(one(), root(greater(norm2(normal), splat(0.25F))));
    *along = lerp(low, high, share);
    return (proximity){mul(lerp(before.distance, after.distance, share), per_length),
                       rotate(splat4(obstacle->solid.rotation), scale3(normal, per_length))};
}

// How far the obstacle's surface near a point moves.
YURE_INLINE wide3 surface_travel(const yure_obstacle *obstacle, wide3 point, bool with_spin)
{
    const ball near = nearest_ball(obstacle, point);
    const wide3 travel =
        add_scaled3(splat3(obstacle->travel), splat3(obstacle->axis_travel), near.along);
    return with_spin ? add3(travel, cross3(splat3(obstacle->spin), sub3(point, near.center)))
                     : travel;
}
