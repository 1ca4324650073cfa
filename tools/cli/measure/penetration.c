#include "penetration.h"

#include "authoring/rigs/capsule.h"

/// A frame in which a chain lies deeper than this many millimetres is a deep one.
static const double DEEP = 5;

static double capsule_depth(const yure_shape *shape, dvec3 point)
{
    const capsule solid = {{dvec3_from_floats(shape->from), dvec3_from_floats(shape->to)},
                           {shape->radius, shape->tapered ? shape->radius_to : shape->radius}};
    return -capsule_gap(&solid, point);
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

double segment_depth(const yure_shape *shape, dvec3 from, dvec3 to, double known)
{
    enum { HALVINGS = 20 };
    double reach = dvec3_distance(from, to) / 2;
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

/// Where a plane is deepest in a box: at the corner with which the box, as it shrinks, last touches
/// it.
static dvec3 box_summit(const yure_shape *shape, dvec3 on_plane, dvec3 normal)
{
    dvec3 center = dvec3_from_floats(shape->center);
    dquat rotation = dquat_from_floats(shape->rotation);
    double height = dvec3_dot(dvec3_sub(on_plane, center), normal);
    dvec3 n = dquat_rotate(dquat_inverse(rotation), height < 0 ? dvec3_scale(normal, -1) : normal);
    dvec3 half = dvec3_from_floats(shape->half_extents), slope = {fabs(n.x), fabs(n.y), fabs(n.z)};
    double depth = fmin((dvec3_dot(slope, half) - fabs(height)) / (slope.x + slope.y + slope.z),
                        fmin(half.x, fmin(half.y, half.z)));
    dvec3 corner = {copysign(half.x - depth, n.x), copysign(half.y - depth, n.y),
                    copysign(half.z - depth, n.z)};
    double reach = dvec3_dot(corner, n);
    return dvec3_add(
        center, dquat_rotate(rotation, dvec3_scale(corner, reach > 0 ? fabs(height) / reach : 0)));
}

/// Points of which one, dropped onto a plane, is its deepest. Returns their number.
static int list_summits(const yure_shape *shape, dvec3 on_plane, dvec3 normal, dvec3 summits[3])
{
    if (shape->kind != YURE_SHAPE_CAPSULE) {
        summits[0] = shape->kind == YURE_SHAPE_BOX ? box_summit(shape, on_plane, normal)
                                                   : dvec3_from_floats(shape->center);
        return 1;
    }
    summits[0] = dvec3_from_floats(shape->from);
    summits[1] = dvec3_from_floats(shape->to);
    double from = dvec3_dot(dvec3_sub(summits[0], on_plane), normal);
    double to = dvec3_dot(dvec3_sub(summits[1], on_plane), normal);
    if (from * to >= 0)
        return 2;
    summits[2] = dvec3_lerp(summits[0], summits[1], from / (from - to));
    return 3;
}

static bool is_left_of(dvec3 point, dvec3 from, dvec3 to, dvec3 normal)
{
    return dvec3_dot(dvec3_cross(dvec3_sub(to, from), dvec3_sub(point, from)), normal) > 0;
}

double triangle_depth(const yure_shape *shape, dvec3 a, dvec3 b, dvec3 c, double known)
{
    dvec3 normal = dvec3_unit(dvec3_cross(dvec3_sub(b, a), dvec3_sub(c, a))), summits[3];
    for (int i = list_summits(shape, a, normal, summits); i-- > 0;) {
        dvec3 point = dvec3_add(a, dvec3_across(dvec3_sub(summits[i], a), normal));
        if (is_left_of(point, a, b, normal) && is_left_of(point, b, c, normal) &&
            is_left_of(point, c, a, normal))
            known = fmax(known, point_depth(shape, point));
    }
    return segment_depth(shape, a, b,
                         segment_depth(shape, b, c, segment_depth(shape, c, a, known)));
}

void depth_gauge_init(depth_gauge *gauge, const sway_layout *layout, const loaded_scene *scene,
                      asset_pool *pool)
{
    uint32_t count = scene->info.collider_count;
    *gauge = (depth_gauge){
        .layout = layout,
        .colliders = pool_alloc(pool, count, sizeof *gauge->colliders),
        .collider_count = count,
        .rig = scene->rig,
        .depths = pool_alloc(pool, layout->chain_count, sizeof *gauge->depths),
        .deep_frames = pool_alloc(pool, layout->chain_count, sizeof *gauge->deep_frames),
    };
    for (uint32_t i = 0; i < count; ++i)
        yure_world_collider_init(&gauge->colliders[i], sizeof *gauge->colliders);
}

/// A bone, a link or a cell.
typedef struct probed_part {
    const sway_point *first,
        *second; ///< Of the two strands that it joins. It counts for the second.
    dvec3 corners[4];
    int corner_count;
} probed_part;

static double part_depth(const yure_shape *shape, const probed_part *part, dvec3 origin,
                         double known)
{
    dvec3 at[4] = {0};
    for (int i = 0; i < part->corner_count; ++i)
        at[i] = dvec3_sub(part->corners[i], origin);
    if (part->corner_count == 4)
        return triangle_depth(shape, at[0], at[1], at[2],
                              triangle_depth(shape, at[0], at[2], at[3], known));
    // The animation alone places a root, so no solver can mend the depth that it has.
    double excused = part->first->parent == YURE_NONE ? fmax(0, point_depth(shape, at[0])) : 0;
    double depth = segment_depth(shape, at[0], at[1], known + excused);
    return depth > known + excused ? depth - excused : known;
}

static void probe(depth_gauge *gauge, const probed_part *part)
{
    dvec3 middle = dvec3_lerp(part->corners[0], part->corners[part->corner_count / 2], 0.5);
    double radius = 0;
    for (int i = 0; i < part->corner_count; ++i)
        radius = fmax(radius, dvec3_distance(middle, part->corners[i]));
    peak *worst = &gauge->depths[part->second->chain];
    for (uint32_t i = 0; i < gauge->collider_count; ++i) {
        if (!yure_rig_particle_meets(gauge->rig, part->second->particle, i) ||
            (part->first->parent != YURE_NONE &&
             !yure_rig_particle_meets(gauge->rig, part->first->particle, i)))
            continue;
        const yure_world_collider *collider = &gauge->colliders[i];
        const yure_shape *shape = &collider->shape;
        dvec3 origin = {collider->origin[0], collider->origin[1], collider->origin[2]};
        double depth = fmax(0, worst->value);
        if (point_depth(shape, dvec3_sub(middle, origin)) + radius > depth)
            depth = part_depth(shape, part, origin, depth);
        peak_raise(worst, (peak){.value = depth, .bone = part->second->name});
    }
}

static bool is_in_first_row(const sway_layout *layout, link_end end)
{
    return layout->points[end.point].row + end.share < 2;
}

/// Cloth is measured below its first row of bones, which a raised thigh swallows with the roots.
static void probe_all(depth_gauge *gauge, const dvec3 *positions)
{
    const sway_layout *layout = gauge->layout;
    const sway_point *points = layout->points;
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        int32_t parent = points[i].parent;
        if (parent != YURE_NONE && (points[i].row > 1 || points[i].beside_count == 0))
            probe(gauge, &(probed_part){
                             &points[parent], &points[i], {positions[parent], positions[i]}, 2});
    }
    for (uint32_t i = 0; i < layout->link_count; ++i) {
        const link_end *ends = layout->links[i].ends;
        if (!is_in_first_row(layout, ends[0]) && !is_in_first_row(layout, ends[1]))
            probe(gauge, &(probed_part){&points[ends[0].point],
                                        &points[ends[1].point],
                                        {layout_link_position(layout, positions, ends[0]),
                                         layout_link_position(layout, positions, ends[1])},
                                        2});
    }
    for (uint32_t i = 0; i < layout->cell_count; ++i) {
        const uint32_t *at = layout->cells[i].corners;
        if (points[at[0]].row > 0)
            probe(gauge, &(probed_part){&points[at[3]],
                                        &points[at[2]],
                                        {positions[at[0]], positions[at[1]], positions[at[2]],
                                         positions[at[3]]},
                                        4});
    }
}

void depth_gauge_add(depth_gauge *gauge, const scene_player *player, moment now,
                     const dvec3 *positions, chain_measures *results)
{
    double metre = scene_metre(player->scene, &player->component);
    uint32_t count = yure_node_get_colliders(player->node, gauge->colliders, gauge->collider_count,
                                             sizeof *gauge->colliders);
    if (count == 0 || metre == 0)
        return;
    for (uint32_t chain = 0; chain < gauge->layout->chain_count; ++chain)
        gauge->depths[chain] = NO_PEAK;
    probe_all(gauge, positions);
    gauge->frames += 1;
    for (uint32_t chain = 0; chain < gauge->layout->chain_count; ++chain) {
        peak depth = {1000 * gauge->depths[chain].value / metre, now, gauge->depths[chain].bone};
        peak *of = results[chain].of;
        if (isnan(depth.value))
            continue;
        peak_raise(&of[MEASURE_PENETRATION], depth);
        gauge->deep_frames[chain] += depth.value > DEEP;
        of[MEASURE_DEEP_FRAMES] = of[MEASURE_PENETRATION];
        of[MEASURE_DEEP_FRAMES].value =
            100 * (double)gauge->deep_frames[chain] / (double)gauge->frames;
    }
}
