// Which parts of the body each chain can reach, and whether the floor.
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
static const double SHARED_DEPTH = 0.3, DEEPEST = 0.5;

/// A forearm or a foot that only the end of a strand could graze is left out.
static const double USEFUL_LENGTH = 0.8;

/// Above the hip joints, as a share of the height. A cape hangs from higher up.
static const double HIGHEST_WAIST = 0.15;

/// A belt or a pouch that hangs outside a cloth would pin it against the legs, and so would cloth
/// that stays with the animation.
static bool would_pin(const starter_work *work, const chain_plan *plan, const body_part *part)
{
    const figure_study *study = work->study;
    const bone_facts *facts = &study->bones[part->node];
    if (!plan->is_cloth || facts->zone != ZONE_NONE || facts->anchor == YURE_NONE)
        return false;
    if (facts->kind.form == FORM_CLOTH)
        return true;
    const dvec3 middle = capsule_middle(&part->shape);
    const chain_sample *nearest = plan->samples;
    for (const chain_sample *at = plan->samples; at < plan->samples + plan->sample_count; ++at)
        if (dvec3_distance(at->at, middle) < dvec3_distance(nearest->at, middle))
            nearest = at;
    const dvec3 outward =
        dvec3_across(dvec3_sub(nearest->at, study_place(study, facts->anchor)), study->up);
    return dvec3_dot(dvec3_sub(middle, nearest->at), outward) > 0;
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
    const int32_t anchor = study->bones[root].anchor;
    if (part->node == study->hips && anchor != YURE_NONE && study->bones[anchor].is_leg)
        return true; // A thigh swings its skirt against them.
    double level = study_level(study, study_place(study, root));
    if (facts->limb == YURE_NONE)
        return !study->is_upright ||
               study_level(study, capsule_middle(&part->shape)) <
                   level + (study_droop(study, root) < 0.5 ? work->plans[chain].length / 2 : 0);
    if (anchor != YURE_NONE && study->bones[anchor].limb != YURE_NONE)
        return study->bones[anchor].limb == facts->limb;
    return facts->zone == ZONE_LIMB &&
           level > study_level(study, study_place(study, facts->limb)) - 0.05 * study->height;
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

double starter_gap(const starter_work *work, const capsule *shape, dvec3 point)
{
    return shape ? capsule_gap(shape, point) : study_level(work->study, point);
}

/// `slack` is how far the shape itself may move, and `length` the share of a strand that counts.
static bool can_reach(const starter_work *work, const chain_plan *plan, const capsule *shape,
                      const world_transform *world, double swing, double slack, double length)
{
    for (uint32_t i = 0; i < plan->sample_count; ++i) {
        const chain_sample *sample = &plan->samples[i];
        if (!sample->is_joint)
            continue;
        const world_transform *rest = &work->skeleton->rest_world[sample->node];
        dvec3 at = world_point(&world[sample->node], world_point_to_local(rest, sample->at));
        dvec3 root = world[work->strands[work->strand_of[sample->node]].root].position;
        double margin = slack + work->study->bones[sample->node].thickness;
        if (starter_gap(work, shape, at) < swing * sample->arc + margin &&
            starter_gap(work, shape, root) < length * sample->arc + margin)
            return true;
    }
    return false;
}

/// An arm that is modelled outstretched comes down beside a cape, and brings its sleeve to the
/// hips.
static double slack_of(const starter_work *work, uint32_t chain, const body_part *part)
{
    const chain_plan *plan = &work->plans[chain];
    const bone_facts *facts = &work->study->bones[part->node];
    const int32_t root = work->chains[chain].roots[0], arm = study_arm_of(work->study, root);
    if (arm != YURE_NONE && facts->limb != arm && plan->form == FORM_CLOTH)
        return dvec3_distance(study_place(work->study, arm), study_place(work->study, root));
    if (facts->limb == YURE_NONE || (!facts->is_leg && plan->form != FORM_CLOTH))
        return 0;
    return STRIDE *
           dvec3_distance(study_place(work->study, facts->limb), capsule_middle(&part->shape));
}

/// A fish does not, nor a rope.
static bool stands_on_floor(const figure_study *study)
{
    return study->hips != YURE_NONE ||
           (study->skin.vertex_count > 0 && fabs(study->floor) < 0.02 * study->height);
}

static void find_meetings(const starter_work *work, const world_transform *world, bool is_rest)
{
    double swing = is_rest ? SWING : SWING_IN_CLIP;
    for (uint32_t chain = 0; chain < work->def->chain_count; ++chain) {
        const chain_plan *plan = &work->plans[chain];
        unsigned char *meetings = plan->meetings;
        for (uint32_t i = 0; i < work->part_count; ++i) {
            const body_part *part = &work->parts[i];
            if (meetings[i] || !may_meet(work, chain, part))
                continue;
            const capsule shape = posed_capsule(work, part, world);
            int32_t limb = work->study->bones[part->node].limb;
            bool holds_it = part->node == work->study->bones[work->chains[chain].roots[0]].anchor;
            meetings[i] =
                holds_it || can_reach(work, plan, &shape, world, swing,
                                      is_rest ? slack_of(work, chain, part) : 0,
                                      limb == YURE_NONE || limb == part->node ? 1 : USEFUL_LENGTH);
        }
        // Knees bend, and bring a hem down.
        double crouch = is_rest ? 0.12 * work->study->height : 0;
        if (stands_on_floor(work->study) && plan->form != FORM_FLESH && plan->form != FORM_EAR)
            meetings[work->part_count] |= can_reach(work, plan, NULL, world, swing, crouch, 1);
    }
}

static void find_meetings_in_poses(const starter_work *work)
{
    const figure_study *study = work->study;
    size_t count = study->skeleton->node_count;
    local_transform *local = yure_arena_array(work->arena, count, sizeof *local);
    world_transform *world = yure_arena_array(work->arena, count, sizeof *world);
    for (size_t pose = 0; local && world && pose < study->pose_count; ++pose) {
        for (size_t node = 0; node < count; ++node)
            local[node] = local_from_floats(&study->poses[pose * count + node]);
        skeleton_compose(study->skeleton, local, NULL, world);
        find_meetings(work, world, false);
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

static bool is_skirt(const starter_work *work, uint32_t chain)
{
    const figure_study *study = work->study;
    const int32_t root = work->chains[chain].roots[0], anchor = study->bones[root].anchor;
    if (!work->plans[chain].is_cloth || anchor == YURE_NONE ||
        study->bones[anchor].zone != ZONE_TRUNK)
        return false;
    for (uint32_t i = 0; i < work->part_count; ++i) {
        const bone_facts *part = &study->bones[work->parts[i].node];
        if (work->plans[chain].meetings[i] && part->is_leg)
            return study_level(study, study_place(study, root)) <
                   study_level(study, study_place(study, part->limb)) +
                       HIGHEST_WAIST * study->height;
    }
    return false;
}

void starter_find_meetings(starter_work *work)
{
    chain_plan *end = work->plans + work->def->chain_count;
    for (chain_plan *plan = work->plans; plan < end; ++plan)
        plan->meetings = yure_arena_array(work->arena, work->part_count + 1, 1);
    if (work->arena->failed)
        return;
    find_meetings(work, work->skeleton->rest_world, true);
    find_meetings_in_poses(work);
    for (chain_plan *plan = work->plans; plan < end; ++plan)
        for (uint32_t i = 0; i < work->part_count; ++i)
            if (plan->meetings[i])
                plan->meetings[i] = would_pin(work, plan, &work->parts[i])
                                        ? MEETS_NOT
                                        : (unsigned char)judge_depth(plan, &work->parts[i].shape);
    for (uint32_t chain = 0; chain < work->def->chain_count; ++chain)
        work->plans[chain].is_skirt = is_skirt(work, chain);
}
