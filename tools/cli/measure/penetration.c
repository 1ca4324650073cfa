#include "penetration.h"

static double capsule_depth(const yure_shape *shape, dvec3 point)
{
    dvec3 from = dvec3_from_floats(shape->from);
    dvec3 axis = dvec3_sub(dvec3_from_floats(shape->to), from), offset = dvec3_sub(point, from);
    double square = dvec3_dot(axis, axis);
    double share = square > 0 ? fmin(1, fmax(0, dvec3_dot(offset, axis) / square)) : 0;
    double taper = shape->tapered ? shape->radius_to - shape->radius : 0;
    return shape->radius + share * taper - dvec3_distance(offset, dvec3_scale(axis, share));
}

static double box_depth(const yure_shape *shape, dvec3 point)
{
    dvec3 local = dquat_rotate(dquat_inverse(dquat_from_floats(shape->rotation)),
                               dvec3_sub(point, dvec3_from_floats(shape->center)));
    const float *half = shape->half_extents;
    return fmin(half[0] - fabs(local.x), fmin(half[1] - fabs(local.y), half[2] - fabs(local.z)));
}

/// Positive on the side that chains must stay out of.
static double point_depth(const yure_shape *shape, dvec3 point)
{
    double side = shape->inside ? -1 : 1;
    if (shape->kind == YURE_SHAPE_CAPSULE)
        return side * capsule_depth(shape, point);
    if (shape->kind == YURE_SHAPE_BOX)
        return box_depth(shape, point);
    dvec3 offset = dvec3_sub(point, dvec3_from_floats(shape->center));
    if (shape->kind == YURE_SHAPE_PLANE)
        return -dvec3_dot(offset, dvec3_unit(dvec3_from_floats(shape->normal)));
    return side * (shape->radius - dvec3_length(offset));
}

/// The most that depth can change over one unit of distance.
static double steepest_slope(const yure_shape *shape)
{
    if (shape->kind != YURE_SHAPE_CAPSULE || !shape->tapered)
        return 1;
    double length = dvec3_distance(dvec3_from_floats(shape->from), dvec3_from_floats(shape->to));
    return length > 0 ? 1 + fabsf(shape->radius_to - shape->radius) / length : 1;
}

double segment_depth(const yure_shape *shape, dvec3 from, dvec3 to, double known)
{
    enum { HALVINGS = 20 };
    double reach = steepest_slope(shape) * dvec3_distance(from, to) / 2;
    double share = 0.5, depth = point_depth(shape, dvec3_lerp(from, to, share));
    if (depth + reach <= known)
        return known;
    known = fmax(known, fmax(point_depth(shape, from), point_depth(shape, to)));

    // Along a line, depth in a convex shape has one summit, which lies within `step` of `share`.
    double step = 0.5;
    for (int i = 0; i < HALVINGS && depth + 2 * step * reach > known; ++i) {
        step /= 2;
        double before = point_depth(shape, dvec3_lerp(from, to, share - step));
        double after = point_depth(shape, dvec3_lerp(from, to, share + step));
        if (fmax(before, after) > depth) {
            share += before > after ? -step : step;
            depth = fmax(before, after);
        }
    }
    return fmax(known, depth);
}

void depth_gauge_init(depth_gauge *gauge, const sway_layout *layout, const loaded_scene *scene,
                      asset_pool *pool)
{
    uint32_t count = scene->info.collider_count;
    *gauge = (depth_gauge){layout, pool_alloc(pool, count, sizeof *gauge->colliders), count,
                           pool_alloc(pool, (size_t)layout->chain_count * count, sizeof(bool))};
    for (uint32_t i = 0; i < count; ++i) {
        yure_world_collider_init(&gauge->colliders[i], sizeof *gauge->colliders);
        for (uint32_t chain = 0; chain < layout->chain_count; ++chain)
            gauge->meets[chain * count + i] =
                yure_rig_chain_meets(scene->rig, layout->chains[chain].rig_index, i);
    }
}

typedef struct depth_probe {
    const depth_gauge *gauge;
    uint32_t collider_count;
    double millimetres; ///< In a unit of the scene.
    moment now;
    chain_measures *results;
} depth_probe;

/// `first` and `second` are the points whose chains the segment belongs to.
static void probe_segment(const depth_probe *probe, const sway_point *first,
                          const sway_point *second, dvec3 from, dvec3 to)
{
    const depth_gauge *gauge = probe->gauge;
    peak *worst = &probe->results[second->chain].of[MEASURE_PENETRATION];
    for (uint32_t i = 0; i < probe->collider_count; ++i) {
        if (!gauge->meets[first->chain * gauge->collider_count + i] ||
            !gauge->meets[second->chain * gauge->collider_count + i])
            continue;
        const yure_world_collider *collider = &gauge->colliders[i];
        dvec3 origin = {collider->origin[0], collider->origin[1], collider->origin[2]};
        dvec3 start = dvec3_sub(from, origin);
        // The animation alone places a root, so no solver can mend the depth that it has.
        double excused =
            first->parent == YURE_NONE ? fmax(0, point_depth(&collider->shape, start)) : 0;
        double known = excused + fmax(0, worst->value) / probe->millimetres;
        double depth = segment_depth(&collider->shape, start, dvec3_sub(to, origin), known);
        if (depth > known || isnan(worst->value))
            *worst = (peak){(depth - excused) * probe->millimetres, probe->now, second->name};
    }
}

void depth_gauge_add(const depth_gauge *gauge, const scene_player *player, moment now,
                     const dvec3 *positions, chain_measures *results)
{
    const sway_layout *layout = gauge->layout;
    double metre = player->scene->info.units_per_meter * world_mean_scale(&player->component);
    uint32_t count = yure_node_get_colliders(player->node, gauge->colliders, gauge->collider_count,
                                             sizeof *gauge->colliders);
    if (count == 0 || metre == 0)
        return;
    depth_probe probe = {gauge, count, 1000 / metre, now, results};
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        const sway_point *point = &layout->points[i];
        if (point->parent != YURE_NONE)
            probe_segment(&probe, &layout->points[point->parent], point, positions[point->parent],
                          positions[i]);
    }
    for (uint32_t i = 0; i < layout->link_count; ++i) {
        const link_end *ends = layout->links[i].ends;
        probe_segment(&probe, &layout->points[ends[0].point], &layout->points[ends[1].point],
                      layout_link_position(layout, positions, ends[0]),
                      layout_link_position(layout, positions, ends[1]));
    }
}
