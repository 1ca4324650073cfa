// Contact with the inside of a sphere or a capsule.

static proximity probe_hollow(const yure_obstacle *obstacle, wide3 point)
{
    const ball near = nearest_ball(obstacle, point);
    const wide3 offset = sub3(point, near.center);
    const wide distance = root(guarded(norm2(offset)));
    return (proximity){sub(near.radius, distance),
                       sub3(zero3(), way_out(obstacle, offset, distance))};
}

static uint32_t push_into_hollow(const yure_obstacle *obstacle, const pushed_pack *pack,
                                 uint32_t bits, wide3 *point)
{
    const ball hollow = nearest_ball(obstacle, *point);
    const wide3 offset = sub3(*point, hollow.center);
    const wide room = greater(sub(hollow.radius, pack->radius), zero());
    bits &= bits_of(below(mul(room, room), norm2(offset)));
    *point = choose3(mask_of(bits), add_scaled3(hollow.center, unit3(offset), room), *point);
    return bits;
}

static void collide_hollow(yure_step *step, const yure_obstacle *obstacle,
                           const yure_vec3_row *came_from, uint8_t *touched)
{
    collide_by(push_into_hollow, step, obstacle, came_from, touched);
}

static uint32_t turn_into_hollow(const yure_obstacle *obstacle, rod *bone, uint32_t bits)
{
    const ball hollow = nearest_ball(obstacle, add3(bone->parent, bone->offset));
    const wide3 in = sub3(hollow.center, bone->parent);
    const wide room = greater(sub(hollow.radius, bone->radius), zero());
    const wide reach = mul(sub(add(norm2(in), bone->squared), square(room)), splat(0.5F));
    return comply(bone, (demand){in, reach}, bits);
}

static const shape_kernels hollow_kernels = {probe_hollow, collide_hollow, turn_into_hollow, NULL};
