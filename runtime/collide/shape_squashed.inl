// Contact with a squashed sphere or capsule.

// Unsquashed, the point has a nearest place on the surface. This measures from the tangent plane
// there, which is exact on the surface and errs towards contact elsewhere.
static proximity probe_in_squashed(const yure_obstacle *obstacle, wide3 local)
{
    const yure_solid *solid = &obstacle->solid;
    const vec3s unsquash =
        glms_vec3_div(glms_vec3_one(), glms_vec3_sub(glms_vec3_one(), solid->squash));
    const vec3s span = glms_vec3_mul(yure_unrotate(solid->rotation, solid->axis), unsquash);
    const float per_span_squared = 1 / glm_max(glms_vec3_norm2(span), TINY_SQUARED);
    const wide3 point = mul3(local, splat3(unsquash));
    const wide along =
        clamp(mul(dot3(point, splat3(span)), splat(per_span_squared)), zero(), one());
    const wide3 offset = sub3(point, scale3(splat3(span), along));
    const wide squared = norm2(offset);
    const wide3 out =
        choose3(below(splat(TINY_SQUARED), squared), unit3(offset), (wide3){one(), zero(), zero()});
    const wide3 slope = mul3(out, splat3(unsquash));
    const wide per_slope = over(one(), root(norm2(slope)));
    return (proximity){mul(sub(root(squared), radius_along(obstacle, along, true)), per_slope),
                       scale3(slope, per_slope)};
}

static proximity probe_squashed(const yure_obstacle *obstacle, wide3 point)
{
    return probe_convex(probe_in_squashed, obstacle, point);
}

static uint32_t push_from_squashed(const yure_obstacle *obstacle, const pushed_pack *pack,
                                   uint32_t bits, wide3 *point)
{
    const proximity near = probe_squashed(obstacle, *point);
    bits &= bits_of(below(near.distance, pack->radius));
    *point = choose3(mask_of(bits),
                     add_scaled3(*point, near.normal, sub(pack->radius, near.distance)), *point);
    return bits;
}

static void collide_squashed(yure_step *step, const yure_obstacle *obstacle,
                             const yure_vec3_row *came_from, uint8_t *touched)
{
    collide_by(push_from_squashed, step, obstacle, came_from, touched);
}

static proximity deepest_in_squashed(const yure_obstacle *obstacle, wide3 start, wide3 span,
                                     wide widening, wide *along)
{
    return deepest_in_convex(probe_in_squashed, obstacle, start, span, widening, along);
}

static const shape_kernels squashed_kernels = {probe_squashed, collide_squashed, turn_from_convex,
                                               deepest_in_squashed};
