// Finds where a figure's garments cut its body. Unlike a figure, a gauge lasts from task to task.
#include "authoring/cuts/cuts.h"

#include "figure.h"

#include <string.h>

void WEB_IMPORT(cut)(double x, double y, double z, double depth, int32_t chain, int32_t node);

typedef struct web_gauge {
    web_figure figure; ///< Its names have gone.
    skin_mesh skin;
    cut_gauge *gauge; ///< NULL without meshes.
    world_transform *world;
    double metre;
} web_gauge;

void WEB_EXPORT(cuts_destroy)(web_gauge *gauge)
{
    yure_arena_release(&gauge->figure.arena);
    web_release(gauge, sizeof *gauge);
}

static bool prepare(web_gauge *gauge, const mesh_row *rows, uint32_t count, const int32_t *chain_of)
{
    web_figure *figure = &gauge->figure;
    const skeleton_tree *skeleton = &figure->skeleton;
    const yure_mesh *meshes = figure_meshes(figure, rows, count);
    const size_t size = skeleton->node_count * sizeof *chain_of;
    int32_t *kept = yure_arena_array(&figure->arena, 1, size);
    gauge->world = yure_arena_array(&figure->arena, skeleton->node_count, sizeof *gauge->world);
    if (figure->arena.failed ||
        !skin_merge(skeleton, meshes, count, &figure->arena, &gauge->skin, &figure->log))
        return false;
    if (gauge->skin.triangle_count > 0)
        gauge->gauge = cut_gauge_create(&gauge->skin, skeleton, memcpy(kept, chain_of, size),
                                        gauge->metre, &figure->arena);
    return true;
}

/// Takes over all that the figure holds.
web_gauge *WEB_EXPORT(cuts_create)(web_figure *figure, const mesh_row *meshes, uint32_t mesh_count,
                                   const int32_t *chain_of, double metre)
{
    web_gauge *gauge = web_allocate(sizeof *gauge);
    if (!gauge)
        return NULL;
    *gauge = (web_gauge){.figure = *figure, .metre = metre};
    figure->arena = (yure_arena){.allocator = WEB_ALLOCATOR};
    if (figure_check(&gauge->figure, prepare(gauge, meshes, mesh_count, chain_of)))
        return gauge;
    web_cuts_destroy(gauge);
    return NULL;
}

bool WEB_EXPORT(cuts_watch)(const web_gauge *gauge, int32_t chain)
{
    return gauge->gauge && cut_gauge_watches(gauge->gauge, chain);
}

/// Tells the host of each cut in a pose.
void WEB_EXPORT(cuts_find)(web_gauge *gauge, const local_transform *pose)
{
    if (!gauge->gauge)
        return;
    skeleton_compose(&gauge->figure.skeleton, pose, NULL, gauge->world);
    const mesh_cut *cut = NULL;
    uint32_t left = cut_gauge_find(gauge->gauge, gauge->world, gauge->metre, &cut);
    for (; left > 0; --left, ++cut)
        host_cut(cut->position.x, cut->position.y, cut->position.z, cut->depth, cut->chain,
                 cut->node);
}
