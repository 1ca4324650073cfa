#include "mesh_cuts.h"

#include "cli/console/message.h"
#include "formats/gltf/gltf_skin.h"
#include "run.h"

#include <stdlib.h>

/// Frames are looked at no more often than this in a second.
static const double LOOK_RATE = 61;
/// With no limit to hold, frames times triangles are kept to this, which takes a few seconds.
static const double UNGATED_WORK = 6e7;

/// Flesh that jiggles is a part of the body. A bone below a chain rides on it.
static int32_t *find_chains_of_nodes(comparison *results)
{
    const sway_layout *layout = &results->layout;
    const skeleton_tree *skeleton = &results->scene->model->skeleton;
    int32_t *chain_of = pool_alloc(&results->pool, skeleton->node_count, sizeof *chain_of);
    for (uint32_t node = 0; node < skeleton->node_count; ++node)
        chain_of[node] = YURE_NONE;
    for (const sway_point *point = layout->points; point < layout->points + layout->point_count;
         ++point)
        if (layout->chains[point->chain].stretch == 0)
            chain_of[point->bone] = (int32_t)point->chain;
    for (uint32_t i = 0; i < skeleton->node_count; ++i) {
        int32_t node = skeleton->order[i], parent = skeleton->nodes[node].parent;
        if (chain_of[node] == YURE_NONE && parent != YURE_NONE)
            chain_of[node] = chain_of[parent];
    }
    return chain_of;
}

uint32_t mesh_cuts_find(const comparison *results, const scene_player *player,
                        const mesh_cut **cuts)
{
    return cut_gauge_find(results->meshes.gauge, player->world,
                          scene_metre(player->scene, &player->component), cuts);
}

/// Counts frames, each once.
typedef struct cut_tally {
    size_t frames, last_look;
    peak depth;
} cut_tally;

static void tally_cut(cut_tally *tally, size_t look, peak depth)
{
    tally->frames += tally->last_look != look;
    tally->last_look = look;
    if (depth.value > tally->depth.value)
        tally->depth = depth;
}

static int order_places(const void *first, const void *second)
{
    const cut_place *a = first, *b = second;
    double lead = a->share != b->share ? a->share - b->share : a->depth.value - b->depth.value;
    return (lead < 0) - (lead > 0);
}

/// `tallies` has for each chain one for each node, and then one for all.
static void sum_up(comparison *results, comparison_row *row, const cut_tally *tallies, size_t looks)
{
    size_t nodes = results->scene->model->skeleton.node_count;
    for (uint32_t chain = 0; chain < results->layout.chain_count; ++chain) {
        if (!cut_gauge_watches(results->meshes.gauge, (int32_t)chain))
            continue;
        const cut_tally *tally = &tallies[chain * (nodes + 1)];
        for (size_t node = 0; node < nodes; ++node, ++tally) {
            if (tally->frames == 0)
                continue;
            row->cuts = asset_grow(row->cuts, row->cut_count, sizeof *row->cuts);
            row->cuts[row->cut_count++] =
                (cut_place){chain, 100 * (double)tally->frames / (double)looks, tally->depth};
        }
        peak *of = row->chains[chain].of;
        of[MEASURE_CUT] = of[MEASURE_CUT_FRAMES] = tally->depth;
        of[MEASURE_CUT_FRAMES].value = 100 * (double)tally->frames / (double)looks;
    }
    if (row->cuts)
        qsort(pool_adopt(&results->pool, row->cuts), row->cut_count, sizeof *row->cuts,
              order_places);
}

static bool measure_row(comparison *results, comparison_row *row, double look_rate)
{
    const skeleton_tree *skeleton = &results->scene->model->skeleton;
    size_t width = skeleton->node_count + 1, looks = 0;
    cut_tally *tallies = asset_alloc(results->layout.chain_count * width, sizeof *tallies);
    double next_time = 0;
    scene_run run;
    for (run_start(&run, results, row->mode, &row->rate); run_next(&run);) {
        if (run.now.time < next_time)
            continue;
        next_time = run.now.time + 1 / look_rate;
        looks += 1;
        const mesh_cut *cut = NULL;
        for (uint32_t left = mesh_cuts_find(results, &run.player, &cut); left > 0; --left, ++cut) {
            peak depth = {1000 * cut->depth, run.now, skeleton->nodes[cut->node].name};
            cut_tally *of_chain = &tallies[(size_t)cut->chain * width];
            tally_cut(&of_chain[cut->node], looks, depth);
            tally_cut(&of_chain[skeleton->node_count], looks, depth);
        }
    }
    sum_up(results, row, tallies, looks);
    free(tallies);
    return run_finish(&run);
}

static bool has_gate(const comparison *results)
{
    return !isnan(results->limits.of[MEASURE_CUT]) ||
           !isnan(results->limits.of[MEASURE_CUT_FRAMES]);
}

bool mesh_cuts_prepare(comparison *results)
{
    const loaded_scene *scene = results->scene;
    compared_meshes *meshes = &results->meshes;
    asset_log log = PRINTING_LOG;
    if (!model_read_skin(scene->model, &meshes->skin, &log)) {
        if (has_gate(results))
            return FAIL("%s", log.error.message);
        print_warning("%s. So cuts are not measured", log.error.message);
        return true;
    }
    if (meshes->skin.triangle_count == 0)
        return true;
    meshes->gauge =
        cut_gauge_create(&meshes->skin, &scene->model->skeleton, find_chains_of_nodes(results),
                         scene_metre(scene, &scene->component.rest), &scene->model->arena);
    layout_find_end_markers(&results->layout, &scene->model->skeleton, &meshes->skin,
                            &results->pool);
    return true;
}

bool mesh_cuts_measure(comparison *results)
{
    const compared_meshes *meshes = &results->meshes;
    if (!meshes->gauge)
        return true;
    if (!has_gate(results))
        return measure_row(
            results, &results->rows[nearest_gated_row(results, results->reference_rate.fps)],
            fmin(LOOK_RATE, UNGATED_WORK / meshes->skin.triangle_count / results->end));
    for (comparison_row *row = results->rows; row < results->rows + results->row_count; ++row)
        if (row->gated && !measure_row(results, row, LOOK_RATE))
            return false;
    return true;
}
