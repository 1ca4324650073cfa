// Builds a figure's skeleton, and describes it.
#include "figure.h"

#include "authoring/humanoid.h"
#include "authoring/unique_names.h"

#include <string.h>

/// All doubles, in the order of `describe` in src/workshop.ts.
typedef struct node_row {
    double parent, is_joint, has_mesh;
    local_transform rest;
} node_row;

web_figure *web_figure_create(const char *path)
{
    web_figure *figure = web_allocate(sizeof *figure);
    if (figure)
        *figure = (web_figure){.skeleton.path = path,
                               .clip = {.name = "", .source = YURE_NONE},
                               .arena.allocator = WEB_ALLOCATOR,
                               .log.warn = host_warn};
    return figure;
}

void WEB_EXPORT(figure_destroy)(web_figure *figure)
{
    yure_arena_release(&figure->arena);
    web_release(figure, sizeof *figure);
}

bool figure_check(web_figure *figure, bool succeeded)
{
    if (figure->arena.failed)
        succeeded = asset_out_of_memory(&figure->log);
    if (!succeeded)
        web_error = figure->log.error;
    return succeeded;
}

/// `names` holds one string after another, and must outlast the figure.
bool WEB_EXPORT(figure_build)(web_figure *figure, uint32_t count, const char *names,
                              const node_row *rows, const int32_t *sequence)
{
    skeleton_tree *skeleton = &figure->skeleton;
    skeleton->nodes = yure_arena_array(&figure->arena, count, sizeof *skeleton->nodes);
    if (!skeleton->nodes)
        return figure_check(figure, false);
    skeleton->node_count = count;
    for (uint32_t i = 0; i < count; ++i, names += strlen(names) + 1) {
        skeleton->nodes[i] = (skeleton_node){.name = names,
                                             .parent = (int32_t)rows[i].parent,
                                             .rest = rows[i].rest,
                                             .is_joint = rows[i].is_joint != 0,
                                             .has_mesh = rows[i].has_mesh != 0};
        // As the tool reads it, or the two would fit capsules a millimetre apart.
        skeleton->nodes[i].rest.rotation = dquat_unit(rows[i].rest.rotation);
    }
    skeleton_link_children(skeleton, sequence);
    return figure_check(figure, skeleton_build(skeleton, &figure->arena, &figure->log));
}

void WEB_EXPORT(figure_set_role)(web_figure *figure, const char *name, bool old_thumbs,
                                 uint32_t node)
{
    int role = humanoid_role_named(name, old_thumbs);
    if (role != YURE_NONE && node < figure->skeleton.node_count)
        figure->skeleton.roles[role] = (int32_t)node;
}

/// Returns doubles, which `Figure` in src/figure.ts reads.
const void *WEB_EXPORT(figure_measure)(web_figure *figure)
{
    static struct {
        double is_humanoid;
        dquat facing;
    } measures;
    const skeleton_tree *skeleton = &figure->skeleton;
    if (!figure_check(figure, skeleton_measure(&figure->skeleton, &figure->arena)))
        return NULL;
    measures.is_humanoid = skeleton_is_humanoid(skeleton);
    measures.facing = humanoid_facing(skeleton);
    return &measures;
}

const char *WEB_EXPORT(figure_node_name)(const web_figure *figure, uint32_t node)
{
    return figure->skeleton.nodes[node].name;
}

int32_t WEB_EXPORT(figure_role_node)(const web_figure *figure, int role)
{
    return figure->skeleton.roles[role];
}

/// NULL past the last.
const char *WEB_EXPORT(role_name)(int role)
{
    return role < ROLE_COUNT ? humanoid_role_name(role) : NULL;
}

/// What the tool calls the next of a file's clips.
const char *WEB_EXPORT(figure_name_clip)(web_figure *figure, uint32_t index, const char *wanted)
{
    const char *name = name_by_index(&figure->clip_names, &figure->arena, index, wanted, "clip");
    return figure_check(figure, true) ? name : NULL;
}

/// What a new chain or collider is called beside `count` others, whose names follow one another.
const char *WEB_EXPORT(figure_unused_name)(web_figure *figure, const char *wanted, uint32_t count,
                                           const char *taken)
{
    yure_name_index names = {0};
    for (uint32_t i = 0; i < count; ++i, taken += strlen(taken) + 1)
        name_claim(&names, &figure->arena, i, taken);
    const char *name = name_by_count(&names, &figure->arena, count, wanted);
    return figure_check(figure, true) ? name : NULL;
}
