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

/// Only for a limb. A flat trunk bulges on both sides, where no one capsule fits better than
/// another.
static void add_bulge(fitting *fit, uint32_t index, int32_t only, capsule shape,
                      const ball *obstacles, uint32_t count)
{
    const starter_work *work = fit->work;
    const body_part *part = &work->parts[index];
    dvec3 *bulge = yure_arena_array(work->arena, part->point_count, sizeof *bulge);
    uint32_t bulge_count = 0;
    for (uint32_t i = 0; bulge && i < part->point_count; ++i)
        if (capsule_gap(&shape, part->points[i]) > BULGE_HEIGHT * capsule_mean_radius(&shape))
            bulge[bulge_count++] = part->points[i];
    if (bulge_count <= BULGE_SHARE * part->point_count)
        return;
    capsule_give_way(&shape, bulge, bulge_count, obstacles, count);
    add_shape(fit, index, only, shape, obstacles, count);
}

/// `obstacles` has room for every chain's samples.
static void add_part(fitting *fit, uint32_t index, int32_t only, ball *obstacles)
{
    const starter_work *work = fit->work;
    const body_part *part = &work->parts[index];
    uint32_t count = 0;
    bool is_met = false, is_touched = false;
    for (uint32_t chain = 0; chain < work->def->chain_count; ++chain) {
        const chain_plan *plan = &work->plans[chain];
        for (uint32_t i = 0; is_for(fit, index, only, chain) && i < plan->sample_count; ++i) {
            double gap = capsule_gap(&part->shape, plan->room[i].center) - plan->room[i].radius;
            is_met = true;
            is_touched |= gap < 0;
            if (gap < capsule_mean_radius(&part->shape))
                obstacles[count++] = plan->room[i];
        }
    }
    capsule shape = part->shape;
    if (is_touched)
        capsule_give_way(&shape, part->points, part->point_count, obstacles, count);
    if (!is_met || !add_shape(fit, index, only, shape, obstacles, count))
        return;
    if (is_touched && work->study->bones[part->node].limb != YURE_NONE)
        add_bulge(fit, index, only, shape, obstacles, count);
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
