// Every length is a share of the character's size, so a model sways alike in any units.
#include "authoring/study/suggest.h"
#include "config/problem.h"
#include "starter_parts.h"

#include <math.h>
#include <yure/units.h>

/// In a figure 1.7 m tall: a radius of 2 cm, and a tip of 7 cm on a lone bone.
static const double RADIUS_SHARE = 0.012, LONE_TIP_SHARE = 0.04;

/// A root this deep in the body, as a share of its radius, would hollow out the collider.
static const double BURIED_SHARE = 0.3;

float starter_round(double value)
{
    if (value == 0 || !isfinite(value))
        return 0;
    double step = pow(10, floor(log10(fabs(value))) - 1);
    return (float)(round(value / step) * step);
}

void starter_add_chain(starter_work *work, const int32_t *roots, uint32_t count)
{
    uint32_t index = work->def->chain_count++;
    yure_chain_def *chain = &work->chains[index];
    yure_chain_def_init(chain, sizeof *chain, work->def->units_per_meter);
    chain->roots = roots;
    chain->root_count = count;
    for (uint32_t i = 0; i < count; ++i) {
        loose_strand *strand = &work->strands[work->strand_of[roots[i]]];
        strand->chain = index;
        work->plans[index].form = strand->kind.form;
        work->plans[index].length = fmax(work->plans[index].length, strand->length);
    }
}

/// Notes which strand each node is in, and measures them.
static void measure_strands(starter_work *work)
{
    const skeleton_tree *skeleton = work->skeleton;
    for (uint32_t node = 0; node < skeleton->node_count; ++node) {
        work->strand_of[node] = YURE_NONE;
        work->arcs[node] = 0;
    }
    for (uint32_t i = 0; i < work->strand_count; ++i) {
        work->strand_of[work->strands[i].root] = (int32_t)i;
        work->strands[i].length = 0;
    }
    for (uint32_t i = 0; i < skeleton->node_count; ++i) {
        int32_t node = skeleton->order[i], parent = skeleton->nodes[node].parent;
        if (work->strand_of[node] != YURE_NONE || parent == YURE_NONE ||
            work->strand_of[parent] == YURE_NONE)
            continue;
        loose_strand *strand = &work->strands[work->strand_of[node] = work->strand_of[parent]];
        work->arcs[node] =
            work->arcs[parent] + dvec3_distance(skeleton->rest_world[node].position,
                                                skeleton->rest_world[parent].position);
        strand->length = fmax(strand->length, work->arcs[node]);
    }
}

/// Until measure_strands, `strand_of` only marks the roots.
static void add_strand(starter_work *work, int32_t root)
{
    if (work->strand_of[root] != 0)
        return;
    work->strand_of[root] = 1;
    const bone_words words = bone_name_words(work->skeleton->nodes[root].name);
    work->strands[work->strand_count++] = (loose_strand){
        .root = root, .kind = work->study ? named_kind(work->study, root) : chain_kind_of(&words)};
}

/// A chosen bone that gathers hair or cloth stands for its strands.
static void add_chosen(starter_work *work, int32_t chosen)
{
    const figure_study *study = work->study;
    const skeleton_node *nodes = work->skeleton->nodes;
    if (!study || study->bones[chosen].branches < 2 || !only_gathers(study, chosen) ||
        (!study->bones[chosen].kind.label &&
         study_droop(study, study->bones[chosen].onward) < 0.5)) {
        add_strand(work, chosen);
        return;
    }
    uint32_t end = nodes[chosen].rank + nodes[chosen].descendants;
    for (uint32_t rank = nodes[chosen].rank + 1; rank <= end; ++rank) {
        int32_t node = work->skeleton->order[rank];
        if (only_gathers(study, node) || study->bones[node].is_attachment)
            continue;
        add_strand(work, node);
        rank += nodes[node].descendants;
    }
}

static void list_strands(starter_work *work)
{
    const starter_request *request = work->request;
    for (uint32_t i = 0; i < request->root_count; ++i)
        add_chosen(work, request->roots[i]);
    uint32_t count = 0;
    const chain_suggestion *found =
        work->study && request->root_count == 0
            ? suggest_chains(work->study, request->taken, work->arena, &count)
            : NULL;
    for (uint32_t i = 0; found && i < count; ++i)
        add_strand(work, found[i].root);
    measure_strands(work);
}

static chain_form form_by_shape(const figure_study *study, int32_t root)
{
    const bone_facts *facts = &study->bones[root];
    bool hangs = study_droop(study, root) > 0.5;
    if (facts->anchor != YURE_NONE && study->bones[facts->anchor].zone == ZONE_HEAD)
        return hangs || facts->segments > 3 ? FORM_HAIR : FORM_EAR;
    if (facts->solidity == 0)
        return hangs && facts->alike > 1 ? FORM_CLOTH : FORM_TAIL;
    // Where few strands share a skirt, each one's cloth curves too far round to look flat.
    return hangs && (facts->solidity < 0 || facts->alike > 0) ? FORM_CLOTH : FORM_TAIL;
}

/// A round collider takes in the waist of a skirt on flat hips, so only a spoke of cloth counts.
static bool is_buried(const starter_work *work, int32_t node, chain_form form)
{
    if (form == FORM_CLOTH && dvec3_dot(study_direction(work->study, node), work->study->up) < -0.5)
        return false;
    for (const body_part *part = work->parts; part < work->parts + work->part_count; ++part)
        if (part->node == work->study->bones[node].anchor)
            return capsule_gap(&part->shape, study_place(work->study, node)) <
                   -BURIED_SHARE * capsule_mean_radius(&part->shape);
    return false;
}

/// A bun, a tuft, or the loop of a bow.
static bool holds_itself_up(const figure_study *study, const loose_strand *strand)
{
    const uint32_t segments = study->bones[strand->root].segments;
    const bool rises = study_droop(study, strand->root) < 0;
    const double slope = dvec3_dot(study_direction(study, strand->root), study->up);
    if (strand->kind.form == FORM_HAIR)
        return rises && (segments == 1 || slope > 0.5);
    return strand->kind.form == FORM_STRAP && (segments <= 2 ? slope > -0.5 : rises && slope > 0.5);
}

/// Hair that is rooted inside the skull sways from where it comes out.
static void settle_strand(const starter_work *work, loose_strand *strand)
{
    const bone_facts *bones = work->study->bones;
    if (strand->kind.form == FORM_UNKNOWN)
        strand->kind = (chain_kind){.form = form_by_shape(work->study, strand->root)};
    if (holds_itself_up(work->study, strand))
        strand->kind.form = FORM_EAR;
    bool lies_on_body = strand->kind.form == FORM_HAIR || strand->kind.form == FORM_CLOTH;
    while (lies_on_body && work->request->root_count == 0 && bones[strand->root].segments > 2 &&
           bones[strand->root].forks == 1 && is_buried(work, strand->root, strand->kind.form))
        strand->root = bones[strand->root].onward;
}

static void tune_chain(const starter_work *work, const chain_plan *plan, yure_chain_def *chain)
{
    yure_tuning *tuning = &chain->tuning;
    yure_tuning_apply_preset(tuning, chain_form_preset(plan->form), NULL);
    double length = plan->length;
    if (length < 1e-4 * work->size) {
        length = LONE_TIP_SHARE * work->size;
        if (tuning->stretch == 0) // With a tip, flesh would turn instead of bobbing.
            chain->tip_length = starter_round(length / work->scale);
    }
    tuning->radius = starter_round(fmin(RADIUS_SHARE * work->size, length / 4) / work->scale);

    // The modelled shape stays while the character stands, and sags as it leans.
    float gravity = starter_round(9.8 / 1.7 * work->size / work->scale);
    dvec3 up = work->study ? work->study->up : work->skeleton->up;
    if (dvec3_length(work->request->world_up) > 0)
        up = dvec3_unit(work->request->world_up);
    dvec3_to_floats(dvec3_scale(up, -gravity), tuning->gravity);
    tuning->gravity_compensation = 1;
}

static void add_chains(starter_work *work)
{
    if (work->study) {
        work->parts = find_body_parts(work->study, work->strand_of, work->arena, &work->part_count);
        for (uint32_t i = 0; work->parts && i < work->strand_count; ++i)
            settle_strand(work, &work->strands[i]);
        measure_strands(work);
        starter_sew_garments(work);
    } else {
        for (uint32_t i = 0; i < work->strand_count; ++i)
            starter_add_chain(work, &work->strands[i].root, 1);
    }
    for (uint32_t i = 0; i < work->def->chain_count; ++i)
        tune_chain(work, &work->plans[i], &work->chains[i]);
}

static double find_units(const starter_work *work)
{
    const starter_request *request = work->request;
    if (request->units_per_meter > 0)
        return request->units_per_meter;
    return fabs(work->scale - 1) < 0.01
               ? work->skeleton->units_per_meter
               : yure_guess_units(request->bones, request->bone_count, (float)work->scale);
}

yure_result starter_rig(const starter_request *request, yure_arena *arena, yure_rig_def *def,
                        yure_error *error)
{
    const skeleton_tree *skeleton = request->skeleton;
    starter_work work = {
        .request = request,
        .study = request->study,
        .skeleton = skeleton,
        .size = skeleton->size > 0 ? skeleton->size : skeleton->units_per_meter,
        .scale = request->component_scale > 0 ? request->component_scale : 1,
        .strands = yure_arena_array(arena, skeleton->node_count, sizeof(loose_strand)),
        .strand_of = yure_arena_array(arena, skeleton->node_count, sizeof(int32_t)),
        .arcs = yure_arena_array(arena, skeleton->node_count, sizeof(double)),
        .def = def,
        .arena = arena,
    };
    if (arena->failed)
        return yure_out_of_memory(error);
    list_strands(&work);
    if (work.study && work.strand_count > STARTER_MAX_STRANDS)
        return yure_problem(error, YURE_ERROR_LIMIT, (yure_place){0},
                            "%u strands would sway, and the limit is %d. Choose fewer by hand",
                            work.strand_count, STARTER_MAX_STRANDS);
    work.chains = yure_arena_array(arena, work.strand_count, sizeof *work.chains);
    work.plans = yure_arena_array(arena, work.strand_count, sizeof *work.plans);
    yure_rig_def_init(def, sizeof *def, starter_round(find_units(&work)));
    def->bones = request->bones;
    def->bone_count = request->bone_count;
    def->chains = work.chains;

    void (*const steps[])(starter_work *) = {
        add_chains,        starter_sample_chains, starter_find_layers, starter_find_meetings,
        starter_fit_radii, starter_fit_colliders, starter_suit_tunings};
    size_t step_count = work.study ? sizeof steps / sizeof *steps : 1;
    for (size_t i = 0; i < step_count && work.strand_count > 0 && !arena->failed; ++i)
        steps[i](&work);
    return arena->failed ? yure_out_of_memory(error) : YURE_OK;
}
