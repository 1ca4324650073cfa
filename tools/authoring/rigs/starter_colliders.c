// Turns the parts that chains meet into colliders, which give way to the modelled pose.
#include "authoring/unique_names.h"
#include "starter_parts.h"

#include <math.h>

/// Under tight cloth, one capsule cannot cover a part. A second takes the flesh that stands out by
/// this share of the radius, if that is over this share of it.
static const double BULGE_HEIGHT = 0.07, BULGE_SHARE = 0.01;

typedef struct fitting {
    starter_work *work;
    yure_collider_def *colliders;
    int32_t **met; ///< By chain.
    yure_name_index names;
} fitting;

/// About a millimetre of a human figure, in a space of that scale.
static double finest_step(const starter_work *work, double scale)
{
    return pow(10, floor(log10(work->size / scale)) - 3);
}

/// Rounds a point to what the file will say, which it leaves in `stored`.
static dvec3 store_point(const starter_work *work, const world_transform *space, dvec3 point,
                         float stored[3])
{
    dvec3 local = world_point_to_local(space, point);
    double step = finest_step(work, world_mean_scale(space));
    dvec3 steps = {round(local.x / step), round(local.y / step), round(local.z / step)};
    dvec3_to_floats(dvec3_scale(dvec3_add(steps, (dvec3){0, 0, 0}), step), stored);
    return world_point(space, dvec3_from_floats(stored));
}

/// Shrinks it by what is left to clear the obstacles. False if nothing is left.
static bool store_shape(const starter_work *work, int32_t node, capsule shape,
                        const ball *obstacles, uint32_t count, yure_shape *stored)
{
    const world_transform *space = &work->skeleton->rest_world[node];
    double radius = capsule_mean_radius(&shape), step = finest_step(work, work->scale);
    if (dvec3_distance(shape.ends[0], shape.ends[1]) < radius / 5) {
        dvec3 center = store_point(work, space, capsule_middle(&shape), stored->center);
        shape = (capsule){{center, center}, {radius, radius}};
        stored->kind = YURE_SHAPE_SPHERE;
    } else {
        shape.ends[0] = store_point(work, space, shape.ends[0], stored->from);
        shape.ends[1] = store_point(work, space, shape.ends[1], stored->to);
        stored->kind = YURE_SHAPE_CAPSULE;
    }
    double depth = 0, radii[2];
    for (uint32_t i = 0; i < count; ++i)
        depth = fmax(depth, obstacles[i].radius - capsule_gap(&shape, obstacles[i].center));
    for (int end = 0; end < 2; ++end)
        radii[end] = floor((shape.radii[end] - depth) / work->scale / step) * step;
    stored->radius = (float)radii[0];
    stored->tapered = radii[0] != radii[1];
    stored->radius_to = stored->tapered ? (float)radii[1] : 0;
    return radii[0] > 0 && radii[1] > 0;
}

/// For the chains that share the part, or with `only` for that chain's copy.
static bool is_for(const fitting *fit, uint32_t part, int32_t only, uint32_t chain)
{
    return only == YURE_NONE ? fit->work->plans[chain].meetings[part] == MEETS_SHARED
                             : chain == (uint32_t)only;
}

static void add_collider(fitting *fit, yure_collider_def collider, uint32_t part, int32_t only)
{
    starter_work *work = fit->work;
    yure_rig_def *def = work->def;
    yure_collider_def *colliders =
        yure_arena_grow(work->arena, fit->colliders, def->collider_count, sizeof collider);
    if (!colliders || def->collider_count == YURE_MAX_COLLIDERS)
        return;
    uint32_t index = def->collider_count++;
    collider.name = name_by_count(&fit->names, work->arena, index, collider.name);
    colliders[index] = collider;
    def->colliders = fit->colliders = colliders;
    for (uint32_t chain = 0; chain < def->chain_count; ++chain) {
        uint32_t *count = &work->chains[chain].collider_count;
        int32_t *met = is_for(fit, part, only, chain)
                           ? yure_arena_grow(work->arena, fit->met[chain], *count, sizeof *met)
                           : NULL;
        if (!met)
            continue;
        met[(*count)++] = (int32_t)index;
        work->chains[chain].colliders = fit->met[chain] = met;
    }
}

static bool add_shape(fitting *fit, uint32_t part, int32_t only, capsule shape,
                      const ball *obstacles, uint32_t count)
{
    const starter_work *work = fit->work;
    yure_collider_def collider;
    yure_collider_def_init(&collider, sizeof collider);
    collider.bone = work->parts[part].node;
    collider.name = work->skeleton->nodes[collider.bone].name;
    if (!store_shape(work, collider.bone, shape, obstacles, count, &collider.shape))
        return false;
    add_collider(fit, collider, part, only);
    return true;
}

/// A part as one collider has left it.
typedef struct covering {
    uint32_t part;
    int32_t only;
    capsule shape;
    const ball *obstacles;
    uint32_t obstacle_count;
} covering;

/// Adds a collider, from `start`, for the bare flesh that lies below `top` and not behind the
/// middle as seen along `side`.
static void cover_bulge(fitting *fit, const covering *first, capsule start, double top, dvec3 side)
{
    const starter_work *work = fit->work;
    const body_part *part = &work->parts[first->part];
    const capsule *shape = &first->shape;
    dvec3 *bulge = yure_arena_array(work->arena, part->point_count, sizeof *bulge);
    uint32_t count = 0;
    for (const dvec3 *at = part->points; bulge && at < part->points + part->point_count; ++at)
        if (capsule_gap(shape, *at) > BULGE_HEIGHT * capsule_mean_radius(shape) &&
            study_level(work->study, *at) < top &&
            dvec3_dot(dvec3_sub(*at, capsule_middle(shape)), side) >= 0)
            bulge[count++] = *at;
    if (count <= BULGE_SHARE * part->point_count)
        return;
    capsule_give_way(&start, bulge, count, first->obstacles, first->obstacle_count);
    add_shape(fit, first->part, first->only, start, first->obstacles, first->obstacle_count);
}

/// From the first leg's top to the second's.
static dvec3 span_of_legs(const figure_study *study)
{
    dvec3 span = {0, 0, 0};
    for (int32_t node = 0, count = 0; node < (int32_t)study->skeleton->node_count; ++node)
        if (study->bones[node].is_leg && study->bones[node].limb == node && ++count <= 2)
            span = dvec3_sub(study_place(study, node), span);
    return span;
}

/// A pelvis is too flat for one capsule under a skirt, so the seat and the belly each get their
/// own.
static void cover_pelvis(fitting *fit, const covering *first)
{
    const figure_study *study = fit->work->study;
    const dvec3 across = dvec3_unit(span_of_legs(study));
    double top = -INFINITY;
    for (uint32_t i = 0; i < first->obstacle_count; ++i)
        top = fmax(top, study_level(study, first->obstacles[i].center));
    const double radius = capsule_mean_radius(&first->shape);
    for (int sign = -1; sign <= 1; sign += 2) {
        const dvec3 side = dvec3_scale(dvec3_cross(across, study->up), sign);
        const dvec3 middle =
            dvec3_add(capsule_middle(&first->shape), dvec3_scale(side, radius / 3));
        const dvec3 half = dvec3_scale(across, radius / 3);
        const capsule start = {{dvec3_sub(middle, half), dvec3_add(middle, half)},
                               {radius * 2 / 3, radius * 2 / 3}};
        cover_bulge(fit, first, start, top, side);
    }
}

/// `obstacles` has room for every chain's samples.
static void add_part(fitting *fit, uint32_t index, int32_t only, ball *obstacles)
{
    const starter_work *work = fit->work;
    const body_part *part = &work->parts[index];
    uint32_t count = 0;
    bool is_met = false, is_touched = false, is_under_skirt = false;
    for (uint32_t chain = 0; chain < work->def->chain_count; ++chain) {
        const chain_plan *plan = &work->plans[chain];
        for (uint32_t i = 0; is_for(fit, index, only, chain) && i < plan->sample_count; ++i) {
            double gap = capsule_gap(&part->shape, plan->room[i].center) - plan->room[i].radius;
            is_met = true;
            is_touched |= gap < 0;
            is_under_skirt |= gap < 0 && plan->is_skirt;
            if (gap < capsule_mean_radius(&part->shape))
                obstacles[count++] = plan->room[i];
        }
    }
    covering first = {index, only, part->shape, obstacles, count};
    if (is_touched)
        capsule_give_way(&first.shape, part->points, part->point_count, obstacles, count);
    if (!is_met || !add_shape(fit, index, only, first.shape, obstacles, count))
        return;
    if (is_touched && work->study->bones[part->node].limb != YURE_NONE)
        cover_bulge(fit, &first, first.shape, INFINITY, (dvec3){0, 0, 0});
    else if (is_under_skirt && work->study->bones[part->node].zone == ZONE_TRUNK)
        cover_pelvis(fit, &first);
}

static void add_floor(fitting *fit)
{
    const starter_work *work = fit->work;
    const figure_study *study = work->study;
    double lowest = INFINITY;
    for (uint32_t chain = 0; chain < work->def->chain_count; ++chain) {
        const chain_plan *plan = &work->plans[chain];
        for (uint32_t i = 0; plan->meetings[work->part_count] && i < plan->sample_count; ++i)
            lowest = fmin(lowest, study_level(study, plan->room[i].center) - plan->room[i].radius);
    }
    if (isinf(lowest))
        return;
    // Soles are seldom exactly at the origin's level, where a game's ground is.
    double level = fabs(study->floor) < 0.01 * study->height ? 0 : study->floor;
    level = fmin(level, study->floor + lowest - finest_step(work, 1));
    const world_transform space =
        work->request->component ? *work->request->component : WORLD_IDENTITY;
    dvec3 center =
        dvec3_add(dvec3_across(space.position, study->up), dvec3_scale(study->up, level));
    dvec3 normal = dvec3_unit(world_point_to_local(&space, dvec3_add(space.position, study->up)));
    yure_collider_def collider;
    yure_collider_def_init(&collider, sizeof collider);
    collider.name = "floor";
    collider.shape.kind = YURE_SHAPE_PLANE;
    store_point(work, &space, center, collider.shape.center);
    dvec3 steps = {round(1e4 * normal.x), round(1e4 * normal.y), round(1e4 * normal.z)};
    dvec3_to_floats(dvec3_scale(dvec3_add(steps, (dvec3){0, 0, 0}), 1e-4), collider.shape.normal);
    add_collider(fit, collider, work->part_count, YURE_NONE);
}

void starter_fit_colliders(starter_work *work)
{
    yure_rig_def *def = work->def;
    size_t sample_count = 0;
    for (uint32_t chain = 0; chain < def->chain_count; ++chain)
        sample_count += work->plans[chain].sample_count;
    fitting fit = {.work = work,
                   .met = yure_arena_array(work->arena, def->chain_count, sizeof(int32_t *))};
    ball *obstacles = yure_arena_array(work->arena, sample_count, sizeof *obstacles);
    if (work->arena->failed)
        return;
    for (uint32_t part = 0; part < work->part_count; ++part) {
        add_part(&fit, part, YURE_NONE, obstacles);
        for (uint32_t chain = 0; chain < def->chain_count; ++chain)
            if (work->plans[chain].meetings[part] == MEETS_COPY)
                add_part(&fit, part, (int32_t)chain, obstacles);
    }
    add_floor(&fit);
    for (uint32_t chain = 0; chain < def->chain_count; ++chain)
        work->chains[chain].all_colliders =
            work->chains[chain].collider_count == def->collider_count;
}
