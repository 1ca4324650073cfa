// Gives each chain the parts of the body that it can reach. So that none disturbs the modelled
// pose, first the chain's radius gives way where it lies close, and then the collider.
#include "authoring/unique_names.h"
#include "starter_parts.h"

#include <math.h>

/// How far a place on a strand strays, as a share of its distance from the root: from the modelled
/// pose, and from the pose of a clip.
static const double SWING = 1, SWING_IN_CLIP = 0.5;

/// A leg swings likewise, by this share of the distance from its top.
static const double STRIDE = 0.5;

/// How deep a chain lies in a part, as shares of its radius. Up to the first, the part gives way
/// for all chains. Up to the second, this one gets a smaller copy. Deeper, it was modelled inside
/// the body, as a tail's root is, and passes through. Cloth never does.
static const double SHARED_DEPTH = 0.2, DEEPEST = 0.5;

/// A chain's radius gives way down to this share.
static const double LEAST_RADIUS = 0.25;

enum { RADIUS_KEYS = 5 };

typedef enum meeting { MEETS_NOT, MEETS_SHARED, MEETS_COPY } meeting;

typedef struct fitting {
    starter_work *work;
    unsigned char *meetings; ///< By chain, then by part and last the floor: a `meeting`.
    yure_collider_def *colliders;
    int32_t **met; ///< By chain.
    yure_name_index names;
} fitting;

static unsigned char *meetings_of(const fitting *fit, uint32_t chain)
{
    return fit->meetings + (size_t)chain * (fit->work->part_count + 1);
}

static dvec3 middle_of(const capsule *shape)
{
    return dvec3_lerp(shape->ends[0], shape->ends[1], 0.5);
}

/// Animators let hands pass through skirts, and a belly that bends over a skirt would swallow its
/// roots. So what hangs meets nothing that is above it.
static bool may_meet(const starter_work *work, uint32_t chain, const body_part *part)
{
    const figure_study *study = work->study;
    const bone_facts *facts = &study->bones[part->node];
    const int32_t root = work->chains[chain].roots[0];
    const chain_form form = work->plans[chain].form;
    if (form == FORM_FLESH || form == FORM_EAR)
        return false;
    if (part->node == study->bones[root].anchor || facts->is_leg || study->hips == YURE_NONE)
        return true;
    double level = study_level(study, study_place(study, root));
    if (facts->limb == YURE_NONE)
        return !study->is_upright || study_droop(study, root) < 0.5 ||
               study_level(study, middle_of(&part->shape)) < level;
    int32_t anchor = study->bones[root].anchor;
    if (anchor != YURE_NONE && study->bones[anchor].limb != YURE_NONE)
        return study->bones[anchor].limb == facts->limb;
    return facts->zone == ZONE_LIMB &&
           level > study_level(study, study_place(study, facts->limb)) - 0.1 * study->height;
}

static capsule posed_capsule(const starter_work *work, const body_part *part,
                             const world_transform *world)
{
    capsule shape = part->shape;
    for (int end = 0; end < 2; ++end)
        shape.ends[end] = world_point(
            &world[part->node],
            world_point_to_local(&work->skeleton->rest_world[part->node], shape.ends[end]));
    return shape;
}

/// With no part, to the floor.
static double gap_to(const starter_work *work, const capsule *shape, dvec3 point)
{
    return shape ? capsule_gap(shape, point) : study_level(work->study, point);
}

/// `slack` is how far the shape itself may move.
static bool can_reach(const starter_work *work, const chain_plan *plan, const capsule *shape,
                      const world_transform *world, double swing, double slack)
{
    for (uint32_t i = 0; i < plan->sample_count; ++i) {
        const chain_sample *sample = &plan->samples[i];
        if (!sample->is_joint)
            continue;
        const world_transform *rest = &work->skeleton->rest_world[sample->node];
        dvec3 at = world_point(&world[sample->node], world_point_to_local(rest, sample->at));
        dvec3 root = world[work->strands[work->strand_of[sample->node]].root].position;
        double margin = slack + work->study->bones[sample->node].thickness;
        if (gap_to(work, shape, at) < swing * sample->arc + margin &&
            gap_to(work, shape, root) < sample->arc + margin)
            return true;
    }
    return false;
}

/// An arm that is modelled outstretched comes down beside a cape.
static double slack_of(const starter_work *work, const chain_plan *plan, const body_part *part)
{
    const bone_facts *facts = &work->study->bones[part->node];
    if (facts->limb == YURE_NONE || (!facts->is_leg && plan->form != FORM_CLOTH))
        return 0;
    return STRIDE * dvec3_distance(study_place(work->study, facts->limb), middle_of(&part->shape));
}

static void find_meetings(const fitting *fit, const world_transform *world, bool is_rest)
{
    const starter_work *work = fit->work;
    double swing = is_rest ? SWING : SWING_IN_CLIP;
    for (uint32_t chain = 0; chain < work->def->chain_count; ++chain) {
        const chain_plan *plan = &work->plans[chain];
        unsigned char *meetings = meetings_of(fit, chain);
        for (uint32_t i = 0; i < work->part_count; ++i) {
            const body_part *part = &work->parts[i];
            if (meetings[i] || !may_meet(work, chain, part))
                continue;
            const capsule shape = posed_capsule(work, part, world);
            bool holds_it = part->node == work->study->bones[work->chains[chain].roots[0]].anchor;
            meetings[i] = holds_it || can_reach(work, plan, &shape, world, swing,
                                                is_rest ? slack_of(work, plan, part) : 0);
        }
        // Knees bend, and bring a hem down.
        double crouch = is_rest ? 0.12 * work->study->height : 0;
        if (work->study->hips != YURE_NONE && plan->form != FORM_FLESH && plan->form != FORM_EAR)
            meetings[work->part_count] |= can_reach(work, plan, NULL, world, swing, crouch);
    }
}

static void find_meetings_in_poses(const fitting *fit)
{
    const figure_study *study = fit->work->study;
    size_t count = study->skeleton->node_count;
    local_transform *local = yure_arena_array(fit->work->arena, count, sizeof *local);
    world_transform *world = yure_arena_array(fit->work->arena, count, sizeof *world);
    for (size_t pose = 0; local && world && pose < study->pose_count; ++pose) {
        for (size_t node = 0; node < count; ++node)
            local[node] = local_from_floats(&study->poses[pose * count + node]);
        skeleton_compose(study->skeleton, local, NULL, world);
        find_meetings(fit, world, false);
    }
}

static meeting judge_depth(const chain_plan *plan, const capsule *shape)
{
    double depth = 0;
    for (uint32_t i = 0; i < plan->sample_count; ++i)
        depth = fmax(depth, -capsule_gap(shape, plan->samples[i].at) / capsule_mean_radius(shape));
    if (depth > (plan->form == FORM_TAIL ? SHARED_DEPTH : DEEPEST) && plan->form != FORM_CLOTH)
        return MEETS_NOT;
    return depth > SHARED_DEPTH ? MEETS_COPY : MEETS_SHARED;
}

/// A place between two keys.
typedef struct key_place {
    int key;
    double share;
} key_place;

static key_place place_of(double rate)
{
    int key = (int)fmin(rate * (RADIUS_KEYS - 1), RADIUS_KEYS - 2);
    return (key_place){key, rate * (RADIUS_KEYS - 1) - key};
}

static double radius_at(const double *radii, key_place at)
{
    return radii[at.key] + (radii[at.key + 1] - radii[at.key]) * at.share;
}

/// A tail is as thick as its flesh. Hair and cloth get at least the usual margin.
static void measure_radii(const starter_work *work, uint32_t chain, double *radii)
{
    const chain_plan *plan = &work->plans[chain];
    for (int key = 0; key < RADIUS_KEYS; ++key)
        radii[key] = work->chains[chain].tuning.radius * work->scale;
    for (uint32_t i = 0; i < plan->sample_count && !plan->is_cloth; ++i) {
        const chain_sample *sample = &plan->samples[i];
        const bone_facts *facts = &work->study->bones[sample->node];
        double *radius = &radii[lround(sample->rate * (RADIUS_KEYS - 1))];
        if (facts->solidity > 0 || plan->form == FORM_TAIL)
            *radius = fmax(*radius, plan->form == FORM_TAIL ? facts->girth : facts->thickness);
    }
}

static void narrow_radii(const starter_work *work, uint32_t chain, const capsule *shape,
                         double *radii)
{
    const chain_plan *plan = &work->plans[chain];
    double least = LEAST_RADIUS * work->chains[chain].tuning.radius * work->scale;
    for (uint32_t i = 0; i < plan->sample_count; ++i) {
        key_place at = place_of(plan->samples[i].rate);
        double excess =
            radius_at(radii, at) - fmax(gap_to(work, shape, plan->samples[i].at), least);
        double shares[2] = {1 - at.share, at.share};
        for (int side = 0; side < 2 && excess > 0; ++side)
            radii[at.key + side] = fmax(
                least, radii[at.key + side] -
                           excess * shares[side] / (shares[0] * shares[0] + shares[1] * shares[1]));
    }
}

/// Leaves in `radii` what the rounded values come to.
static void store_radii(const starter_work *work, yure_chain_def *chain, double *radii)
{
    double widest = 0;
    for (int key = 0; key < RADIUS_KEYS; ++key)
        widest = fmax(widest, radii[key]);
    chain->tuning.radius = starter_round(widest / work->scale);
    double radius = chain->tuning.radius * work->scale, factors[RADIUS_KEYS];
    yure_key *keys = yure_arena_array(work->arena, RADIUS_KEYS, sizeof *keys);
    if (!keys || radius <= 0)
        return;
    for (int key = 0; key < RADIUS_KEYS; ++key) {
        factors[key] = fmin(fmax(floor(20 * radii[key] / widest + 0.01), 1) / 20, 1);
        radii[key] = factors[key] * radius;
    }
    uint32_t count = 0;
    for (int key = 0; key < RADIUS_KEYS; ++key)
        if ((key > 0 && factors[key] != factors[key - 1]) ||
            (key + 1 < RADIUS_KEYS && factors[key] != factors[key + 1]))
            keys[count++] = (yure_key){(float)key / (RADIUS_KEYS - 1), (float)factors[key],
                                       YURE_INTERPOLATION_LINEAR, 0, 0};
    chain->curves[YURE_SETTING_RADIUS] = (yure_curve){keys, count};
}

static void fit_radius(const fitting *fit, uint32_t chain)
{
    const starter_work *work = fit->work;
    chain_plan *plan = &work->plans[chain];
    unsigned char *meetings = meetings_of(fit, chain);
    double radii[RADIUS_KEYS];
    if (plan->form == FORM_FLESH || plan->form == FORM_EAR)
        return;
    measure_radii(work, chain, radii);
    for (uint32_t i = 0; i <= work->part_count; ++i) {
        const capsule *shape = i < work->part_count ? &work->parts[i].shape : NULL;
        if (meetings[i] && shape)
            meetings[i] = (unsigned char)judge_depth(plan, shape);
        if (meetings[i])
            narrow_radii(work, chain, shape, radii);
    }
    store_radii(work, &work->chains[chain], radii);
    plan->room = yure_arena_array(work->arena, plan->sample_count, sizeof *plan->room);
    for (uint32_t i = 0; plan->room && i < plan->sample_count; ++i)
        plan->room[i] =
            (ball){plan->samples[i].at, radius_at(radii, place_of(plan->samples[i].rate))};
}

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
        dvec3 center = store_point(work, space, middle_of(&shape), stored->center);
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
    return only == YURE_NONE ? meetings_of(fit, chain)[part] == MEETS_SHARED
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
    yure_collider_def collider;
    yure_collider_def_init(&collider, sizeof collider);
    collider.bone = part->node;
    collider.name = work->skeleton->nodes[part->node].name;
    if (is_met && store_shape(work, part->node, shape, obstacles, count, &collider.shape))
        add_collider(fit, collider, index, only);
}

static void add_floor(fitting *fit)
{
    const starter_work *work = fit->work;
    const figure_study *study = work->study;
    double lowest = INFINITY;
    for (uint32_t chain = 0; chain < work->def->chain_count; ++chain) {
        const chain_plan *plan = &work->plans[chain];
        for (uint32_t i = 0; meetings_of(fit, chain)[work->part_count] && i < plan->sample_count;
             ++i)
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
                   .meetings =
                       yure_arena_array(work->arena, def->chain_count, work->part_count + 1),
                   .met = yure_arena_array(work->arena, def->chain_count, sizeof(int32_t *))};
    ball *obstacles = yure_arena_array(work->arena, sample_count, sizeof *obstacles);
    if (work->arena->failed)
        return;
    find_meetings(&fit, work->skeleton->rest_world, true);
    find_meetings_in_poses(&fit);
    for (uint32_t chain = 0; chain < def->chain_count; ++chain)
        fit_radius(&fit, chain);
    if (work->arena->failed)
        return;
    for (uint32_t part = 0; part < work->part_count; ++part) {
        add_part(&fit, part, YURE_NONE, obstacles);
        for (uint32_t chain = 0; chain < def->chain_count; ++chain)
            if (meetings_of(&fit, chain)[part] == MEETS_COPY)
                add_part(&fit, part, (int32_t)chain, obstacles);
    }
    add_floor(&fit);
    for (uint32_t chain = 0; chain < def->chain_count; ++chain)
        work->chains[chain].all_colliders =
            work->chains[chain].collider_count == def->collider_count;
}
