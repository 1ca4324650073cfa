// The public face of starting rigs: yure/fit.h.
#include "authoring/skin.h"
#include "config/buffer.h"
#include "starter.h"

#include <math.h>
#include <string.h>
#include <yure/units.h>

#define LEAST_FIT_DEF YURE_SIZE_THROUGH(yure_fit_def, allocator)

struct yure_fit {
    yure_allocator allocator;
    yure_text rig, summary;
};

void yure_fit_def_init(yure_fit_def *def, size_t size)
{
    yure_init_sized(def, size, &(yure_fit_def){.size = sizeof *def, .component_scale = 1});
}

static bool refuse(asset_log *log, yure_result code, const char *message)
{
    yure_problem(&log->error, code, (yure_place){0}, "%s", message);
    return false;
}

static bool are_bones(const int32_t *bones, uint32_t count, uint32_t bone_count)
{
    for (uint32_t i = 0; i < count; ++i)
        if (!bones || (uint32_t)bones[i] >= bone_count)
            return false;
    return true;
}

static bool is_sound(const yure_transform *transform)
{
    return are_sound(transform->translation, 3) && are_sound(transform->rotation, 4) &&
           are_sound(transform->scale, 3);
}

static bool check_def(const yure_fit_def *def, asset_log *log)
{
    if (def->bone_count == 0 || !def->bones || def->bones->size < YURE_LEAST_BONE_DEF)
        return refuse(log, YURE_ERROR_ARGUMENT,
                      "bones: pass an array that yure_bone_def_init has filled in");
    if (def->bone_count > YURE_MAX_BONES)
        return refuse(log, YURE_ERROR_LIMIT, "bone_count: it is past YURE_MAX_BONES");
    if (!are_bones(def->roots, def->root_count, def->bone_count) ||
        !are_bones(def->excluded, def->excluded_count, def->bone_count))
        return refuse(log, YURE_ERROR_BONE, "roots, excluded: one is not a bone of the skeleton");
    if (!are_sound(def->up, 3) || !are_sound(def->world_up, 3) ||
        !are_sound(&def->component_scale, 1))
        return refuse(log, YURE_ERROR_RANGE, "up, world_up, component_scale: pass finite numbers");
    for (size_t i = 0; i < (size_t)def->pose_count * def->bone_count; ++i)
        if (!def->poses || !is_sound(&def->poses[i]))
            return refuse(log, YURE_ERROR_RANGE, "poses: pass a finite transform for each bone");
    return true;
}

static bool read_skeleton(const yure_fit_def *def, yure_arena *arena, skeleton_tree *skeleton,
                          asset_log *log)
{
    skeleton->node_count = def->bone_count;
    skeleton->nodes = yure_arena_array(arena, def->bone_count, sizeof *skeleton->nodes);
    if (!skeleton->nodes)
        return asset_out_of_memory(log);
    for (uint32_t i = 0; i < def->bone_count; ++i) {
        const yure_bone_def *bone = yure_sized_at(def->bones, i);
        if (!is_sound(&bone->rest))
            return refuse(log, YURE_ERROR_RANGE, "bones: a rest transform is huge, or not finite");
        skeleton->nodes[i] = (skeleton_node){.name = bone->name ? bone->name : "",
                                             .parent = bone->parent,
                                             .rest = local_from_floats(&bone->rest)};
    }
    skeleton_link_children(skeleton, NULL);
    if (!skeleton_build(skeleton, arena, log))
        return false;
    return skeleton_measure(skeleton, arena) || asset_out_of_memory(log);
}

/// A host's bones may be all of a scene's nodes. Its meshes tell which are joints, and which only
/// hold a mesh, as a file does. That bears on the size and the roles. False when memory has run
/// out.
static bool mark_mesh_nodes(const yure_fit_def *def, skeleton_tree *skeleton, yure_arena *arena)
{
    for (uint32_t i = 0; i < def->mesh_count; ++i) {
        const yure_mesh *mesh = yure_sized_at(def->meshes, i);
        for (uint32_t joint = 0; mesh->joint_bones && joint < mesh->joint_count; ++joint) {
            if (mesh->joint_bones[joint] == YURE_NONE)
                continue;
            skeleton_node *node = &skeleton->nodes[mesh->joint_bones[joint]];
            node->is_joint |= mesh->joints != NULL;
            node->has_mesh |= mesh->joints == NULL && joint == 0;
        }
    }
    for (int role = 0; role < ROLE_COUNT; ++role)
        skeleton->roles[role] = YURE_NONE;
    return skeleton_measure(skeleton, arena);
}

static bool fill(yure_fit *fit, const yure_fit_def *def, yure_arena *arena, asset_log *log)
{
    skeleton_tree skeleton = {0};
    figure_study study = {.skeleton = &skeleton,
                          .poses = def->poses,
                          .pose_count = def->pose_count,
                          .up = dvec3_unit(dvec3_from_floats(def->up))};
    if (!check_def(def, log) || !read_skeleton(def, arena, &skeleton, log) ||
        !skin_merge(&skeleton, def->meshes, def->mesh_count, arena, &study.skin, log))
        return false;
    bool *taken = yure_arena_array(arena, def->bone_count, sizeof *taken);
    if (!taken || !mark_mesh_nodes(def, &skeleton, arena) || !study_figure(&study, arena))
        return asset_out_of_memory(log);
    for (uint32_t i = 0; i < def->excluded_count; ++i)
        taken[def->excluded[i]] = true;

    starter_request request = {.skeleton = &skeleton,
                               .bones = def->bones,
                               .bone_count = def->bone_count,
                               .roots = def->roots,
                               .root_count = def->root_count,
                               .study = &study,
                               .taken = taken,
                               .world_up = dvec3_from_floats(def->world_up)};
    if (fabsf(def->component_scale - 1) > 0.01F)
        request.units_per_meter =
            yure_guess_units(def->bones, def->bone_count, def->component_scale);
    yure_rig_def rig;
    if (starter_rig(&request, arena, &rig, &log->error) != YURE_OK)
        return false;
    if (rig.chain_count == 0)
        return refuse(log, YURE_ERROR_NOT_FOUND, "nothing seems to sway. Choose a chain's root");
    const char *lines = starter_summary(&skeleton, &rig, arena);
    if (!lines)
        return asset_out_of_memory(log);
    yure_buffer summary = {.text.allocator = def->allocator};
    yure_buffer_add_string(&summary, lines);
    rig.allocator = def->allocator;
    return yure_buffer_finish(&summary, &fit->summary, &log->error) == YURE_OK &&
           yure_rig_file_write(&rig, &fit->rig, &log->error) == YURE_OK;
}

yure_result yure_fit_create(const yure_fit_def *def, yure_fit **fit, yure_error *error)
{
    if (!def || def->size < LEAST_FIT_DEF || !fit)
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0},
                            "pass a definition that yure_fit_def_init has filled in, and the "
                            "address of a pointer");
    yure_fit_def own;
    yure_fit_def_init(&own, sizeof own);
    yure_lay_over(&own, def);
    yure_fit *made = yure_config_allocate(&own.allocator, sizeof *made);
    if (!made)
        return yure_out_of_memory(error);
    *made = (yure_fit){.allocator = own.allocator};

    yure_arena arena = {.allocator = own.allocator};
    asset_log log = {0};
    bool filled = fill(made, &own, &arena, &log);
    yure_arena_release(&arena);
    if (filled) {
        *fit = made;
        return YURE_OK;
    }
    yure_fit_destroy(made);
    if (error)
        *error = log.error;
    return (yure_result)log.error.code;
}

const char *yure_fit_rig_text(const yure_fit *fit)
{
    return fit ? fit->rig.bytes : NULL;
}

const char *yure_fit_summary(const yure_fit *fit)
{
    return fit ? fit->summary.bytes : NULL;
}

void yure_fit_destroy(yure_fit *fit)
{
    if (!fit)
        return;
    yure_text_release(&fit->rig);
    yure_text_release(&fit->summary);
    const yure_allocator allocator = fit->allocator;
    yure_config_release(&allocator, fit, sizeof *fit);
}
