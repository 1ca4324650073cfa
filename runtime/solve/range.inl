// Keeps a bone within its yure_limit. Where no edge is nearest, VRM chooses +Y, then +Z.

// The axes of a pack's limits. They turn with the bone as its parent's swing has left it.
typedef struct limit_axes {
    wide3 x, y, z;
} limit_axes;

YURE_INLINE limit_axes axes_of_limit(const yure_step *step, const yure_row *row,
                                     const yure_limit_row *limit, int lane)
{
    const wide4 turn = unit4(then_turn(fetch4(step->rotations, &row->above, lane),
                                       fetch4(step->swings, &row->above, lane)));
    const wide3 x = rotate(turn, mul3(load3(&limit->hinge, lane), splat3(step->mirror)));
    const wide3 y = rotate(turn, mul3(load3(&limit->middle, lane), splat3(step->mirror)));
    return (limit_axes){x, y, cross3(x, y)};
}

// Each of these takes a unit direction in the limit's axes, and returns the lanes that it moved.

YURE_INLINE wide_mask into_cone(const yure_limit_row *limit, int lane, wide3 *direction)
{
    const wide3 aside = {direction->x, zero(), direction->z};
    const wide3 way =
        choose3(below(splat(1e-12F), norm2(aside)), unit3(aside), (wide3){zero(), zero(), one()});
    const wide_mask outside = below(direction->y, load1(&limit->angle_cos, lane));
    *direction = scale3(way, load1(&limit->angle_sin, lane));
    direction->y = load1(&limit->angle_cos, lane);
    return outside;
}

YURE_INLINE wide_mask into_spherical(const yure_limit_row *limit, int lane, wide3 *direction)
{
    const wide most = load1(&limit->yaw_sin, lane);
    const wide yaw = clamp(direction->x, negate(most), most);
    const wide3 flat = {zero(), direction->y, direction->z};
    const wide3 pitch =
        choose3(below(splat(1e-12F), norm2(flat)), unit3(flat), (wide3){zero(), one(), zero()});
    const wide3 stop = {zero(), load1(&limit->angle_cos, lane),
                        with_sign_of(load1(&limit->angle_sin, lane), pitch.z)};
    const wide_mask overpitched = below(pitch.y, stop.y);
    const wide_mask outside = either(overpitched, below(most, absolute(direction->x)));
    *direction =
        scale3(choose3(overpitched, stop, pitch), root(greater(sub(one(), square(yaw)), zero())));
    direction->x = yaw;
    return outside;
}

// The offset keeps its length.
static YURE_OUTLINE void limit_range(const yure_step *step, wide3 *offset, size_t r, int lane)
{
    const yure_limit_row *limit = &step->rig->limits[r];
    const uint32_t cones = pack_of(limit->cones, lane);
    const uint32_t sphericals = pack_of(limit->sphericals, lane);
    if (!(cones | sphericals))
        return;
    const limit_axes axes = axes_of_limit(step, &step->rig->rows[r], limit, lane);
    const wide3 unit = unit3(*offset);
    wide3 in_cone = {dot3(unit, axes.x), dot3(unit, axes.y), dot3(unit, axes.z)};
    wide3 in_spherical = in_cone;
    const uint32_t moved = (bits_of(into_cone(limit, lane, &in_cone)) & cones) |
                           (bits_of(into_spherical(limit, lane, &in_spherical)) & sphericals);
    if (!moved)
        return;
    const wide3 held = scale3(choose3(mask_of(cones), in_cone, in_spherical), root(norm2(*offset)));
    *offset = choose3(
        mask_of(moved),
        add_scaled3(add_scaled3(scale3(axes.x, held.x), axes.y, held.y), axes.z, held.z), *offset);
}
