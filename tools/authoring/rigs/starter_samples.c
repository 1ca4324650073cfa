// Where each chain lies at rest: along its bones and tips, and across its links.
#include "starter_parts.h"

#include <math.h>

enum { FEWEST_PIECES = 4, MOST_PIECES = 12 };

/// A share of the size. With samples farther apart, a collider would poke out between two.
static const double SPACING = 0.015;

/// The runtime gives a last bone a tip of this share of the bone before.
static const double USUAL_TIP = 0.5;

static chain_plan *plan_of(const starter_work *work, int32_t node)
{
    return &work->plans[work->strands[work->strand_of[node]].chain];
}

static double bone_before(const starter_work *work, int32_t node)
{
    int32_t parent = work->skeleton->nodes[node].parent;
    return parent == YURE_NONE
               ? 0
               : dvec3_distance(study_place(work->study, node), study_place(work->study, parent));
}

/// On from the parent would be straight out of the skull, for a lock that hangs on it.
static void aim_lone_tips(const figure_study *study, yure_chain_def *chain)
{
    dvec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < chain->root_count; ++i)
        sum = dvec3_add(sum, study_own_direction(study, chain->roots[i]));
    dvec3_to_floats(dvec3_unit(sum), chain->tip_axis);
    for (int axis = 0; axis < 3; ++axis)
        chain->tip_axis[axis] = roundf(100 * chain->tip_axis[axis]) / 100 + 0;
}

/// A tip ends where the flesh does.
static void fit_tip(const starter_work *work, chain_plan *plan, yure_chain_def *chain)
{
    const bone_facts *bones = work->study->bones;
    double usual = 0, flesh = 0;
    for (uint32_t i = 0; i < chain->root_count; ++i) {
        int32_t last = bones[chain->roots[i]].last;
        usual += USUAL_TIP * bone_before(work, last) / chain->root_count;
        flesh += bones[last].overhang / chain->root_count;
    }
    bool is_lone = bones[chain->roots[0]].segments == 0;
    if (bones[chain->roots[0]].moves_flesh && plan->form != FORM_FLESH && (!is_lone || flesh > 0))
        chain->tip_length = starter_round(fmax(flesh, is_lone ? 0 : usual / 5) / work->scale);
    if (is_lone && flesh > 0 && plan->form != FORM_FLESH)
        aim_lone_tips(work->study, chain);
    plan->tip = chain->tip_length * work->scale;
}

static chain_sample joint_sample(const starter_work *work, int32_t node)
{
    const loose_strand *strand = &work->strands[work->strand_of[node]];
    double whole = strand->length + plan_of(work, node)->tip;
    return (chain_sample){study_place(work->study, node), work->arcs[node],
                          whole > 0 ? fmin(work->arcs[node] / whole, 1) : 0, node, true};
}

static chain_sample tip_sample(const starter_work *work, int32_t node)
{
    chain_sample sample = joint_sample(work, node);
    double tip = plan_of(work, node)->tip;
    tip = tip > 0 ? tip : USUAL_TIP * bone_before(work, node);
    const dvec3 axis = dvec3_from_floats(work->chains[plan_of(work, node) - work->plans].tip_axis);
    const dvec3 aim = dvec3_sub(world_point(&work->skeleton->rest_world[node], axis), sample.at);
    const dvec3 along =
        dvec3_length(axis) > 0 ? dvec3_unit(aim) : study_direction(work->study, node);
    sample.at = dvec3_add(sample.at, dvec3_scale(along, tip));
    sample.arc += tip;
    sample.rate = 1;
    return sample;
}

static chain_sample between(chain_sample from, chain_sample to, double share)
{
    return (chain_sample){dvec3_lerp(from.at, to.at, share), from.arc + (to.arc - from.arc) * share,
                          fmax(from.rate, to.rate), from.node, false};
}

static void add_sample(const starter_work *work, chain_sample sample)
{
    chain_plan *plan = plan_of(work, sample.node);
    chain_sample *samples =
        yure_arena_grow(work->arena, plan->samples, plan->sample_count, sizeof sample);
    if (!samples)
        return;
    plan->samples = samples;
    samples[plan->sample_count++] = sample;
}

/// A tail grows out of the body, so samples close to its root would thin it for nothing.
static int pieces_between(const starter_work *work, chain_sample from, chain_sample to)
{
    if (plan_of(work, from.node)->form == FORM_TAIL)
        return FEWEST_PIECES;
    const double wanted = ceil(dvec3_distance(from.at, to.at) / (SPACING * work->size));
    return (int)fmin(fmax(wanted, FEWEST_PIECES), MOST_PIECES);
}

static void add_span(const starter_work *work, chain_sample from, chain_sample to)
{
    for (int i = 1, count = pieces_between(work, from, to); i < count; ++i)
        add_sample(work, between(from, to, (double)i / count));
}

static void sample_bone(const starter_work *work, int32_t node)
{
    const chain_sample joint = joint_sample(work, node);
    add_sample(work, joint);
    if (work->strands[work->strand_of[node]].root != node)
        add_span(work, joint_sample(work, work->skeleton->nodes[node].parent), joint);
    if (work->study->bones[node].onward == YURE_NONE) {
        add_span(work, joint, tip_sample(work, node));
        add_sample(work, tip_sample(work, node));
    }
}

static chain_sample end_of(const starter_work *work, int32_t node)
{
    int32_t onward = work->study->bones[node].onward;
    return onward == YURE_NONE ? tip_sample(work, node) : joint_sample(work, onward);
}

static void sample_cloth(const starter_work *work, int32_t a, int32_t b)
{
    const bone_facts *bones = work->study->bones;
    plan_of(work, a)->is_cloth = true;
    for (; a != YURE_NONE && b != YURE_NONE; a = bones[a].onward, b = bones[b].onward)
        for (int i = 1, count = pieces_between(work, joint_sample(work, a), end_of(work, a));
             i <= count; ++i) {
            const double share = (double)i / count;
            add_span(work, between(joint_sample(work, a), end_of(work, a), share),
                     between(joint_sample(work, b), end_of(work, b), share));
        }
}

void starter_sample_chains(starter_work *work)
{
    const yure_rig_def *def = work->def;
    for (uint32_t i = 0; i < def->chain_count; ++i)
        fit_tip(work, &work->plans[i], &work->chains[i]);
    for (int32_t node = 0; node < (int32_t)work->skeleton->node_count; ++node)
        if (work->strand_of[node] != YURE_NONE &&
            (!work->study->bones[node].is_attachment || work->arcs[node] == 0))
            sample_bone(work, node);
    for (uint32_t i = 0; i < def->link_count; ++i) {
        const yure_link_def *link = &def->links[i];
        if (link->kind == YURE_LINK_PAIR)
            add_span(work, joint_sample(work, link->bones[0]), joint_sample(work, link->bones[1]));
        for (uint32_t pair = link->open; pair < link->ring_count; ++pair)
            sample_cloth(work, link->ring[pair],
                         link->ring[(pair + link->ring_count - 1) % link->ring_count]);
    }
}
