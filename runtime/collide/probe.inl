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

typedef struct rod rod;

// What each shape_NAME.inl gives the kernels.
typedef struct shape_kernels {
    proximity (*probe)(const yure_obstacle *obstacle, wide3 point);
    // Point contact: pushes every active particle once.
    void (*collide)(yure_step *step, const yure_obstacle *obstacle, const yure_vec3_row *came_from,
                    uint8_t *touched);
    // Swept contact: turns a bone clear, and returns the lanes of `bits` that turned.
    uint32_t (*turn_bone)(const yure_obstacle *obstacle, rod *bone, uint32_t bits);
    // Where a segment is deepest, from 0 to 1 along it, once its radius has grown by `widening` at
    // its end. Only for a bounded shape.
    proximity (*deepest)(const yure_obstacle *obstacle, wide3 start, wide3 span, wide widening,
                         wide *along);
} shape_kernels;

static const shape_kernels *kernels_of(const yure_obstacle *obstacle);

YURE_INLINE proximity probe(const yure_obstacle *obstacle, wide3 point)
{
    return kernels_of(obstacle)->probe(obstacle, point);
}

YURE_INLINE bool has_traits(const yure_obstacle *obstacle, unsigned traits)
{
    return yure_form_is(obstacle->solid.form, traits);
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
    return has_traits(obstacle, YURE_SPANS) ? ball_on_capsule(obstacle, point)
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

static proximity probe_round(const yure_obstacle *obstacle, wide3 point)
{
    const ball near = nearest_ball(obstacle, point);
    const wide3 offset = sub3(point, near.center);
    const wide distance = root(guarded(norm2(offset)));
    return (proximity){sub(distance, near.radius), way_out(obstacle, offset, distance)};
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
    if (has_traits(obstacle, YURE_ROUND | YURE_SPANS)) {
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

static proximity deepest_on_round(const yure_obstacle *obstacle, wide3 start, wide3 span,
                                  wide widening, wide *along)
{
    (void)widening; // Bones leave round shapes by a way of their own.
    ball core;
    *along = deepest_in_round(obstacle, start, span, guarded(norm2(span)), zero(), zero(), &core);
    return probe_round(obstacle, add_scaled3(start, span, *along));
}

// From the nearest point of a round obstacle's core to the point.
YURE_INLINE wide3 from_core(const yure_obstacle *obstacle, bool has_span, wide3 point, wide *along)
{
    const wide3 offset = sub3(point, splat3(obstacle->solid.origin));
    *along = has_span ? along_capsule(obstacle, offset) : zero();
    return has_span ? sub3(offset, scale3(splat3(obstacle->solid.axis), *along)) : offset;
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
