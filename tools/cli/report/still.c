#include "still.h"

#include "cli/measure/mesh_cuts.h"
#include "cli/measure/run.h"
#include "series.h"

#include <stdlib.h>

/// Of a finer model, a still has the triangles nearest to the cut. The page's take under 2 MB.
enum { MAX_TRIANGLES = 45000, PAGE_TRIANGLES = 90000 };

/// Positions are in metres from the deepest cut, to this precision.
static const double UNIT = 2e-4;

static size_t count_within(const skin_mesh *skin, const dvec3 *positions, double radius)
{
    size_t count = 0;
    for (uint32_t i = 0; i < skin->triangle_count; ++i)
        count += dvec3_length(positions[skin->triangles[i][0]]) <= radius;
    return count;
}

/// Each row is three corners, and then 1 for a garment or 0 for the body.
static json_t *pack_triangles(const compared_meshes *meshes, const dvec3 *positions)
{
    const skin_mesh *skin = &meshes->skin;
    double radius = 1e6;
    while (radius > UNIT && count_within(skin, positions, radius) > MAX_TRIANGLES)
        radius *= 0.8;
    series rows;
    series_begin(&rows, 10, 3, UNIT);
    for (uint32_t i = 0; i < skin->triangle_count && radius > UNIT; ++i) {
        const uint32_t *at = skin->triangles[i];
        if (!(dvec3_length(positions[at[0]]) <= radius))
            continue;
        bool sways = false;
        for (int corner = 0; corner < 3; ++corner) {
            series_add_point(&rows, positions[at[corner]]);
            sways |= cut_gauge_chain_of(meshes->gauge, at[corner]) != YURE_NONE;
        }
        series_add(&rows, sways);
    }
    return series_end(&rows);
}

static json_t *picture(const comparison *results, const comparison_row *row, const cut_place *place,
                       const scene_player *player)
{
    const skeleton_node *nodes = results->scene->model->skeleton.nodes;
    const mesh_cut *cuts = NULL, *deepest = &(mesh_cut){.depth = 0};
    uint32_t count = mesh_cuts_find(results, player, &cuts);
    for (const mesh_cut *cut = cuts; cut < cuts + count; ++cut)
        if (cut->chain == (int32_t)place->chain && nodes[cut->node].name == place->depth.bone &&
            cut->depth > deepest->depth)
            deepest = cut;

    const skin_mesh *skin = &results->meshes.skin;
    double scale = 1 / scene_metre(results->scene, &player->component);
    dvec3 *positions = asset_alloc(skin->vertex_count, sizeof *positions);
    skin_pose(skin, &results->scene->model->skeleton, player->world, positions);
    for (uint32_t i = 0; i < skin->vertex_count; ++i)
        positions[i] = dvec3_scale(dvec3_sub(positions[i], deepest->position), scale);
    json_t *triangles = pack_triangles(&results->meshes, positions);
    free(positions);

    series marks;
    series_begin(&marks, 3, 0, UNIT);
    for (uint32_t i = 0; i < count; ++i)
        series_add_point(&marks,
                         dvec3_scale(dvec3_sub(cuts[i].position, deepest->position), scale));
    return json_pack("{s:I, s:[fff], s:o, s:o}", "row", (json_int_t)(row - results->rows),
                     "outward", deepest->outward.x, deepest->outward.y, deepest->outward.z,
                     "triangles", triangles, "marks", series_end(&marks));
}

bool still_take(json_t *data, const comparison *results)
{
    json_t *stills = json_array();
    json_object_set_new(data, "stills", stills);
    const comparison_row *row = deepest_cut_row(results);
    if (!row)
        return true;
    double triangles = fmin(results->meshes.skin.triangle_count, MAX_TRIANGLES);
    size_t count = (size_t)fmin((double)row->cut_count, PAGE_TRIANGLES / triangles), left = count;
    for (size_t i = 0; i < count; ++i)
        json_array_append_new(stills, json_null());
    scene_run run;
    for (run_start(&run, results, row->mode, &row->rate); left > 0 && run_next(&run);) {
        for (size_t i = 0; i < count; ++i) {
            if (row->cuts[i].depth.at.frame == run.now.frame) {
                json_array_set_new(stills, i, picture(results, row, &row->cuts[i], &run.player));
                left -= 1;
            }
        }
    }
    return run_finish(&run);
}
