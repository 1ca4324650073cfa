#include "oracle.h"

static vec at_distance(vec from, vec towards, double distance)
{
    return v_add(from, v_times(v_unit(v_sub(towards, from)), distance));
}

static vec out_of_ball(vec center, vec x, double radius)
{
    return v_distance(x, center) < radius ? at_distance(center, x, radius) : x;
}

static vec by_sphere(const yure_shape *shape, vec x, double radius)
{
    vec center = v_load(shape->center);
    if (!shape->inside)
        return out_of_ball(center, x, shape->radius + radius);
    double room = fmax(shape->radius - radius, 0);
    return v_distance(x, center) >= room ? at_distance(center, x, room) : x;
}

static vec by_capsule(const yure_shape *shape, vec x, double radius)
{
    vec from = v_load(shape->from), to = v_load(shape->to), axis = v_sub(to, from);
    double t = clamped(v_dot(v_sub(x, from), axis) / v_dot(axis, axis), 0, 1);
    double taper = shape->tapered ? shape->radius_to - shape->radius : 0;
    return out_of_ball(v_lerp(from, to, t), x, shape->radius + taper * t + radius);
}

static vec by_box(const yure_shape *shape, vec x, double radius)
{
    xform box = {v_load(shape->center), q_load(shape->rotation), {1, 1, 1}};
    vec half = v_load(shape->half_extents), local = x_inverse_point(box, x);
    vec nearest = {clamped(local.x, -half.x, half.x), clamped(local.y, -half.y, half.y),
                   clamped(local.z, -half.z, half.z)};
    double gap = v_distance(local, nearest);
    if (gap > radius)
        return x;
    vec outward = v_unit(gap > 1e-6 ? v_sub(local, nearest) : local);
    return x_point(box, v_add(nearest, v_times(outward, radius)));
}

static vec by_plane(const yure_shape *shape, vec x, vec before, double radius)
{
    vec normal = v_unit(v_load(shape->normal));
    double height = v_dot(normal, v_sub(x, v_load(shape->center)));
    double crossing = height / v_dot(normal, v_sub(x, before));
    bool acts = fabs(height) < radius || (crossing > -1e-4 && crossing < 1 + 1e-4);
    return acts ? v_add(x, v_times(normal, radius - height)) : x;
}

vec oracle_push_out(const yure_shape *shape, vec x, vec before, double radius)
{
    switch (shape->kind) {
    case YURE_SHAPE_SPHERE:
        return by_sphere(shape, x, radius);
    case YURE_SHAPE_CAPSULE:
        return by_capsule(shape, x, radius);
    case YURE_SHAPE_BOX:
        return by_box(shape, x, radius);
    default:
        return by_plane(shape, x, before, radius);
    }
}
