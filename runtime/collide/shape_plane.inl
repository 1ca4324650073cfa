// Contact with a plane.

static proximity probe_plane(const yure_obstacle *obstacle, wide3 point)
{
    const wide3 normal = splat3(obstacle->solid.axis);
    return (proximity){dot3(sub3(point, splat3(obstacle->solid.origin)), normal), normal};
}

// A particle far behind the plane is left there, unless it crossed on its way from `came_from`.
static uint32_t push_from_plane(const yure_obstacle *obstacle, const pushed_pack *pack,
                                uint32_t bits, wide3 *point)
{
    const wide3 normal = splat3(obstacle->solid.axis);
    const wide3 origin = splat3(obstacle->solid.origin);
    const wide height = dot3(sub3(*point, origin), normal);
    const wide share = over(height, sub(height, dot3(sub3(pack->came_from, origin), normal)));
    const wide_mask crossed = both(below(splat(-1e-4F), share), below(share, splat(1 + 1e-4F)));
    bits &= bits_of(either(below(absolute(height), pack->radius), crossed));
    *point = choose3(mask_of(bits), add_scaled3(*point, normal, sub(pack->radius, height)), *point);
    return bits;
}

static void collide_plane(yure_step *step, const yure_obstacle *obstacle,
                          const yure_vec3_row *came_from, uint8_t *touched)
{
    collide_by(push_from_plane, step, obstacle, came_from, touched);
}

static uint32_t turn_from_plane(const yure_obstacle *obstacle, rod *bone, uint32_t bits)
{
    return comply(bone, beside_parent(bone, probe_plane(obstacle, bone->parent)), bits);
}

static const shape_kernels plane_kernels = {probe_plane, collide_plane, turn_from_plane, NULL};
