#include "starting_rig.h"

#include "authoring/motion/poses.h"
#include "authoring/rigs/starter.h"
#include "cli/console/message.h"
#include "config/text.h"
#include "formats/gltf/gltf_skin.h"

#include <fnmatch.h>
#include <string.h>

figure_study study_model(asset_model *model, bool warns)
{
    figure_study study = {.skeleton = &model->skeleton};
    asset_log log = warns ? PRINTING_LOG : (asset_log){0};
    if (!model_read_skin(model, &study.skin, &log)) {
        study.skin = (skin_mesh){0};
        if (warns)
            print_warning("%s Meanwhile the rig is fitted to the bones alone.", log.error.message);
    }
    study.poses = sample_poses(&model->skeleton, model->clips, model->clip_count, &model->arena,
                               &study.pose_count);
    study_figure(&study, &model->arena);
    return study;
}

bool find_named_node(const asset_model *model, const char *source, const char *name, int32_t *node)
{
    *node = model_find_node(model, name);
    if (*node != YURE_NONE)
        return true;
    yure_nearest nearest = {.wanted = name};
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i)
        yure_nearest_offer(&nearest, model->skeleton.nodes[i].name);
    return FAIL("%s: %s: there is no bone \"%s\". Did you mean \"%s\"? \"yure inspect\" lists them",
                model->path, source, yure_show(name).text,
                yure_show(nearest.best ? nearest.best : "").text);
}

typedef struct root_list {
    int32_t *nodes;
    uint32_t count;
} root_list;

static void add_root(asset_model *model, root_list *roots, int32_t node)
{
    roots->nodes = yure_arena_grow(&model->arena, roots->nodes, roots->count, sizeof node);
    roots->nodes[roots->count++] = node;
}

/// A pattern chooses the topmost bones that match it, and no mesh that is named like them.
static bool add_roots(asset_model *model, const char *name, root_list *roots)
{
    const skeleton_tree *skeleton = &model->skeleton;
    uint32_t before = roots->count;
    bool is_pattern = strpbrk(name, "*?[") && model_find_node(model, name) == YURE_NONE;
    for (uint32_t rank = 0; is_pattern && rank < skeleton->node_count; ++rank) {
        const skeleton_node *node = &skeleton->nodes[skeleton->order[rank]];
        bool is_mesh = node->has_mesh && !node->is_joint && node->descendants == 0;
        if (is_mesh || fnmatch(name, node->name, 0) != 0)
            continue;
        add_root(model, roots, skeleton->order[rank]);
        rank += node->descendants;
    }
    if (roots->count > before)
        return true;
    int32_t node = YURE_NONE;
    if (!find_named_node(model, "--chain", name, &node))
        return false;
    add_root(model, roots, node);
    return true;
}

bool define_starting_rig(loaded_scene *scene)
{
    asset_model *model = scene->model;
    const text_list *names = &scene->options->chains;
    root_list roots = {0};
    for (size_t i = 0; i < names->count; ++i)
        if (!add_roots(model, names->items[i], &roots))
            return false;
    const figure_study study = scene->options->dress ? study_model(model, true) : (figure_study){0};
    starter_request request = {.skeleton = &model->skeleton,
                               .bones = scene->component.bones,
                               .bone_count = scene->component.bone_count,
                               .component_scale = world_mean_scale(&scene->component.rest),
                               .roots = roots.nodes,
                               .root_count = roots.count,
                               .study = study.bones ? &study : NULL,
                               .component = &scene->component.rest};
    yure_error error;
    return starter_rig(&request, &scene->arena, &scene->def, &error) == YURE_OK ||
           FAIL("%s: %s", model->path, error.message);
}
