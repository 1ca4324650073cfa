// Every length is a share of the character's size, so a model sways alike in any units.
#include "authoring/bone_name.h"
#include "chain_kind.h"
#include "config/problem.h"
#include "starter_parts.h"

#include <math.h>
#include <yure/units.h>

/// In a figure 1.7 m tall: a radius of 2 cm, and a tip of 7 cm on a lone bone.
static const double RADIUS_SHARE = 0.012, LONE_TIP_SHARE = 0.04;

float starter_round(double value)
{
    if (value == 0 || !isfinite(value))
        return 0;
    double step = pow(10, floor(log10(fabs(value))) - 1);
    return (float)(round(value / step) * step);
}

static bool is_named(const char *bone_name, const char *any_of)
{
    bone_words words = bone_name_words(bone_name);
    return bone_words_have(&words, any_of);
}

bool starter_is_skirt(const char *bone_name)
{
    return is_named(bone_name, "skirt dress coat robe kilt");
}

/// Measures each chain from its root to its farthest bone, and notes which chain each node is in.
static double *measure_chains(starter_work *work)
{
    const skeleton_tree *skeleton = work->skeleton;
    double *lengths = yure_arena_array(work->arena, work->def->chain_count, sizeof *lengths);
    double *paths = yure_arena_array(work->arena, skeleton->node_count, sizeof *paths);
    if (!lengths || !paths)
        return NULL;
    for (uint32_t i = 0; i < skeleton->node_count; ++i) {
        int32_t node = skeleton->order[i], parent = skeleton->nodes[node].parent;
        if (work->chain_of[node] != YURE_NONE || parent == YURE_NONE ||
            work->chain_of[parent] == YURE_NONE)
            continue;
        int32_t chain = work->chain_of[node] = work->chain_of[parent];
        paths[node] =
            paths[parent] + dvec3_distance(work->rest[node].position, work->rest[parent].position);
        lengths[chain] = fmax(lengths[chain], paths[node]);
    }
    return lengths;
}

static void tune_chain(const starter_work *work, double length, yure_chain_def *chain)
{
    yure_tuning *tuning = &chain->tuning;
    const chain_kind *kind = chain_kind_of(work->skeleton->nodes[chain->roots[0]].name);
    yure_tuning_apply_preset(tuning, kind ? kind->preset : "tail", NULL);
    if (length < 1e-4 * work->size) {
        length = LONE_TIP_SHARE * work->size;
        if (tuning->stretch == 0) // With a tip, flesh would turn instead of bobbing.
            chain->tip_length = starter_round(length / work->scale);
    }
    tuning->radius = starter_round(fmin(RADIUS_SHARE * work->size, length / 4) / work->scale);

    // The modelled shape stays while the character stands, and sags as it leans.
    float gravity = starter_round(9.8 / 1.7 * work->size / work->scale);
    dvec3_to_floats(dvec3_scale(work->skeleton->up, -gravity), tuning->gravity);
    tuning->gravity_compensation = 1;
}

dvec3 starter_tip(const starter_work *work, int32_t node)
{
    int32_t parent = work->skeleton->nodes[node].parent;
    dvec3 at = work->rest[node].position;
    if (parent == YURE_NONE)
        return at;
    dvec3 onward = dvec3_unit(dvec3_sub(at, work->rest[parent].position));
    double length = work->chains[work->chain_of[node]].tip_length * work->scale;
    return dvec3_add(at, dvec3_scale(onward, length));
}

static void add_chains(starter_work *work, const starter_request *request, int32_t *roots)
{
    for (uint32_t node = 0; node < work->skeleton->node_count; ++node)
        work->chain_of[node] = YURE_NONE;
    for (uint32_t i = 0; i < request->root_count; ++i) {
        if (work->chain_of[request->roots[i]] != YURE_NONE)
            continue;
        uint32_t index = work->def->chain_count++;
        roots[index] = request->roots[i];
        work->chain_of[roots[index]] = (int32_t)index;
        yure_chain_def *chain = &work->chains[index];
        yure_chain_def_init(chain, sizeof *chain, work->def->units_per_meter);
        chain->roots = &roots[index];
        chain->root_count = 1;
    }
    double *lengths = measure_chains(work);
    for (uint32_t i = 0; lengths && i < work->def->chain_count; ++i)
        tune_chain(work, lengths[i], &work->chains[i]);
}

yure_result starter_rig(const starter_request *request, yure_arena *arena, yure_rig_def *def,
                        yure_error *error)
{
    const skeleton_tree *skeleton = request->skeleton;
    starter_work work = {
        .skeleton = skeleton,
        .rest = skeleton->rest_world,
        .size = skeleton->size > 0 ? skeleton->size : skeleton->units_per_meter,
        .scale = request->component_scale > 0 ? request->component_scale : 1,
        .chain_of = yure_arena_array(arena, skeleton->node_count, sizeof(int32_t)),
        .chains = yure_arena_array(arena, request->root_count, sizeof(yure_chain_def)),
        .def = def,
        .arena = arena,
    };
    int32_t *roots = yure_arena_array(arena, request->root_count, sizeof *roots);
    if (arena->failed)
        return yure_out_of_memory(error);
    const double units =
        fabs(work.scale - 1) < 0.01
            ? skeleton->units_per_meter
            : yure_guess_units(request->bones, request->bone_count, (float)work.scale);
    yure_rig_def_init(def, sizeof *def, starter_round(units));
    def->bones = request->bones;
    def->bone_count = request->bone_count;
    def->chains = work.chains;

    add_chains(&work, request, roots);
    if (request->dress) {
        starter_fit_colliders(&work);
        starter_link_skirt(&work);
    }
    return arena->failed ? yure_out_of_memory(error) : YURE_OK;
}
