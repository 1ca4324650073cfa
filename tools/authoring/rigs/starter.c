// Every length is a share of the character's size, so a model sways alike in any units.
#include "authoring/bone_name.h"
#include "chain_kind.h"
#include "config/problem.h"
#include "starter_parts.h"

#include <math.h>
#include <yure/units.h>

/// In a figure 1.7 m tall: a radius of 2 cm, and a tip of 7 cm on a lone bone.
static const double RADIUS_SHARE = 0.012, LONE_TIP_SHARE = 0.04;

/// A body's jolts throw a short chain through a wide angle, and there it turns chaotic. So chains
/// grow firmer from the first of these shares of the size down to the second.
static const double LONG_CHAIN_SHARE = 0.25, SHORT_CHAIN_SHARE = 0.07;
static const double FIRM_DAMPING = 0.4, FIRM_STIFFNESS = 0.4;

/// Long chains feed their own waves unless damping grows with the count of bones.
static const double DAMPING_PER_BONE = 0.006, MOST_DAMPING = 0.65;

typedef struct chain_shape {
    double length;    ///< From the root to the farthest last bone.
    uint32_t depth;   ///< The most bones on such a path.
    double last_bone; ///< The shortest bone that leads to a last bone.
    bool has_end_markers;
} chain_shape;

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

/// Measures all chains in one pass, and notes which chain each node belongs to.
static chain_shape *measure_chains(starter_work *work)
{
    const skeleton_tree *skeleton = work->skeleton;
    chain_shape *shapes = yure_arena_array(work->arena, work->def->chain_count, sizeof *shapes);
    chain_shape *paths = yure_arena_array(work->arena, skeleton->node_count, sizeof *paths);
    if (!shapes || !paths)
        return NULL;
    for (uint32_t i = 0; i < skeleton->node_count; ++i) {
        int32_t node = skeleton->order[i], parent = skeleton->nodes[node].parent;
        if (work->chain_of[node] != YURE_NONE || parent == YURE_NONE ||
            work->chain_of[parent] == YURE_NONE)
            continue;
        work->chain_of[node] = work->chain_of[parent];
        double bone = dvec3_distance(work->rest[node].position, work->rest[parent].position);
        paths[node].length = paths[parent].length + bone;
        paths[node].depth = paths[parent].depth + 1;

        chain_shape *shape = &shapes[work->chain_of[node]];
        shape->length = fmax(shape->length, paths[node].length);
        shape->depth = paths[node].depth > shape->depth ? paths[node].depth : shape->depth;
        if (skeleton->nodes[node].descendants > 0)
            continue;
        shape->has_end_markers |= is_named(skeleton->nodes[node].name, "end leaf nub tip site");
        if (shape->last_bone == 0 || (bone > 0 && bone < shape->last_bone))
            shape->last_bone = bone;
    }
    return shapes;
}

/// A last bone has flesh on it and needs a tip to aim at, unless it only marks where flesh ends.
static double tip_length(const starter_work *work, const chain_shape *shape)
{
    if (shape->length < 1e-4 * work->size)
        return LONE_TIP_SHARE * work->size;
    return shape->has_end_markers ? 0 : shape->last_bone;
}

static float firmer(float value, double firm_value, double firmness)
{
    return starter_round(value + fmax(0, firm_value - value) * firmness);
}

static void tune_chain(const starter_work *work, const chain_shape *shape, yure_chain_def *chain)
{
    yure_tuning *tuning = &chain->tuning;
    const char *name = work->skeleton->nodes[chain->roots[0]].name;
    const chain_kind *kind = chain_kind_of(name);
    yure_tuning_apply_preset(tuning, kind ? kind->preset : "tail", NULL);
    if (starter_is_skirt(name)) { // Trailing a steady walk would press it through the legs.
        tuning->inertia = YURE_INERTIA_ACCELERATION;
        tuning->air_drag = 0.02F;
    }

    double tip = tip_length(work, shape);
    double length = shape->length + tip;
    double bones = shape->depth + (tip > 0);
    double firmness =
        log(LONG_CHAIN_SHARE * work->size / length) / log(LONG_CHAIN_SHARE / SHORT_CHAIN_SHARE);
    firmness = tuning->stretch > 0 ? 0 : fmin(fmax(firmness, 0), 1); // Flesh is meant to wobble.
    tuning->damping = firmer(tuning->damping, FIRM_DAMPING, firmness);
    tuning->damping = firmer(tuning->damping, fmin(DAMPING_PER_BONE * bones, MOST_DAMPING), 1);
    tuning->stiffness = firmer(tuning->stiffness, FIRM_STIFFNESS, firmness);

    chain->tip_length = starter_round(tip / work->scale);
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
    chain_shape *shapes = measure_chains(work);
    for (uint32_t i = 0; shapes && i < work->def->chain_count; ++i)
        tune_chain(work, &shapes[i], &work->chains[i]);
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
