#include "scene_hints.h"

#include "cli/console/message.h"
#include "cli/console/shell.h"
#include "config/text.h"

#include <math.h>
#include <stdlib.h>

/// This many model sizes from the origin, a float's rounding starts to show in the sway.
static const double FAR_IN_SIZES = 500;

/// A node above the chains that ends the clip away from where it began, or YURE_NONE.
static int32_t find_travelling_root(const loaded_scene *scene)
{
    const yure_rig_info *info = &scene->info;
    bool *leads = asset_alloc(info->bone_count, sizeof *leads);
    for (uint32_t i = 0; i < info->read_bone_count; ++i)
        leads[info->read_bones[i]] = true;
    for (uint32_t i = 0; i < info->written_bone_count; ++i)
        leads[info->written_bones[i]] = false;
    int32_t found = YURE_NONE;
    for (uint32_t i = 0; i < scene->playback.root_count && found == YURE_NONE; ++i)
        if (leads[scene->playback.roots[i].node])
            found = scene->playback.roots[i].node;
    free(leads);
    return found;
}

/// Chains in the world feel all motion, whichever node is the component.
static bool has_world_damping(const loaded_scene *scene)
{
    yure_chain_info chain;
    for (uint32_t i = 0; yure_rig_get_chain(scene->rig, i, &chain, sizeof chain); ++i)
        if (chain.tuning.space == YURE_SPACE_COMPONENT)
            return true;
    return false;
}

static void hint_at_travelling_root(const loaded_scene *scene)
{
    bool matters = scene->component.node == YURE_NONE && !scene->options->component &&
                   has_world_damping(scene);
    int32_t node = matters ? find_travelling_root(scene) : YURE_NONE;
    if (node == YURE_NONE)
        return;
    const char *name = scene->model->skeleton.nodes[node].name;
    print_warning("%s: \"%s\" travels, and the chains feel all of that. If the game moves the "
                  "character instead, world damping hides most of it: add --component %s to match",
                  scene->model->path, yure_show(name).text, shell_word(&scene->model->pool, name));
}

static void hint_at_far_scene(const loaded_scene *scene)
{
    const asset_model *model = scene->model;
    if (scene->component.node != YURE_NONE || scene->info.written_bone_count == 0 ||
        model->skeleton.size == 0)
        return;
    const world_transform *rest = model->skeleton.rest_world;
    double distance = dvec3_length(rest[scene->info.written_bones[0]].position);
    if (distance > FAR_IN_SIZES * model->skeleton.size)
        print_warning("%s: the chains lie %.4g units from the origin, where rounding shakes them. "
                      "Name a node of the character with --component",
                      model->path, distance);
}

void scene_print_hints(const loaded_scene *scene)
{
    hint_at_travelling_root(scene);
    hint_at_far_scene(scene);
}
