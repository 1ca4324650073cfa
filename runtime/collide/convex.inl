// Contact with any bounded convex shape, from a probe alone.

// Takes a point in the solid's own axes, and gives a normal in them. It is a constant in each
// caller.
typedef proximity local_probe(const yure_obstacle *obstacle, wide3 local);

YURE_INLINE wide3 into_solid(const yure_obstacle *obstacle, wide3 point)
{
    return rotate(inverse(splat4(obstacle->solid.rotation)),
                  sub3(point, splat3(obstacle->solid.origin)));
}

YURE_INLINE proximity probe_convex(local_probe *probe_in, const yure_obstacle *obstacle,
                                   wide3 point)
{
    const proximity local = probe_in(obstacle, into_solid(obstacle, point));
    return (proximity){local.distance, rotate(splat4(obstacle->solid.rotation), local.normal)};
}

// Where a segment stands, at the point `along` it that is deepest once its radius has
// grown by `widening` at its end. The distance is convex along a segment, so halving on its slope
// closes in on that point. The two sides are then blended until the slope is level, which keeps the
// way out from jumping, even across an edge.
YURE_INLINE proximity deepest_in_convex(local_probe *probe_in, const yure_obstacle *obstacle,
                                        wide3 start, wide3 span, wide widening, wide *along)
{
    const wide3 from = into_solid(obstacle, start);
    const wide3 way = rotate(inverse(splat4(obstacle->solid.rotation)), span);
    wide low = zero();
    wide high = one();
    for (int i = 0; i < 10; ++i) {
        const wide middle = mul(add(low, high), splat(0.5F));
        const wide slope = dot3(probe_in(obstacle, add_scaled3(from, way, middle)).normal, way);
        const wide_mask descends = at_most(slope, widening);
        low = choose(descends, middle, low);
        high = choose(descends, high, middle);
    }
    const proximity before = probe_in(obstacle, add_scaled3(from, way, low));
    const proximity after = probe_in(obstacle, add_scaled3(from, way, high));
    const wide fall = greater(sub(widening, dot3(before.normal, way)), zero());
    const wide rise = greater(sub(dot3(after.normal, way), widening), zero());
    const wide share = over(fall, guarded(add(fall, rise)));
    const wide3 normal = lerp3(before.normal, after.normal, share);
    const wide per_length = over(one(), root(greater(norm2(normal), splat(0.25F))));
    *along = lerp(low, high, share);
    return (proximity){mul(lerp(before.distance, after.distance, share), per_length),
                       rotate(splat4(obstacle->solid.rotation), scale3(normal, per_length))};
}

// Lifts the bone's end by the depth at `along`, less what the parent's own depth makes impossible.
// The passes add up. The whole turn at once would fling a bone that meets an edge near its parent.
static demand off_surface(const rod *bone, proximity at_parent, proximity near, wide along)
{
    const wide at_start = lesser(bone->waist, at_parent.distance);
    const wide depth = sub(lerp(at_start, bone->radius, along), near.distance);
    return (demand){near.normal, add(dot3(near.normal, bone->offset), depth)};
}

// Whether a bone's centre line goes in at one face of a shape and on towards the opposite one. At
// its deepest, the way out then leads away from its parent, or the two faces' normals cancel.
static wide_mask skewers(proximity at_parent, proximity deepest)
{
    return both(both(below(deepest.distance, zero()), below(zero(), at_parent.distance)),
                either(below(dot3(deepest.normal, at_parent.normal), splat(-0.5F)),
                       below(norm2(deepest.normal), splat(0.9F))));
}

static uint32_t turn_from_convex(const yure_obstacle *obstacle, rod *bone, uint32_t bits)
{
    const proximity parent = probe(obstacle, bone->parent);
    bits &= bits_of(below(parent.distance, add(root(bone->squared), bone->radius)));
    if (!bits)
        return 0;
    wide along;
    const proximity midway = kernels_of(obstacle)->deepest(
        obstacle, bone->parent, bone->offset,
        sub(bone->radius, lesser(bone->waist, parent.distance)), &along);
    const uint32_t returns = bits & bits_of(skewers(parent, midway));
    uint32_t turned = comply(bone, off_surface(bone, parent, midway, along), bits & ~returns);
    turned |= comply(bone, beside_parent(bone, parent), returns);
    const proximity end = probe(obstacle, add3(bone->parent, bone->offset));
    return turned | comply(bone, off_surface(bone, parent, end, one()), bits);
}
