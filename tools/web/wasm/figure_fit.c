// Fits a whole rig to a figure, as `yure rig` does.
#include "authoring/motion/poses.h"
#include "authoring/rigs/starter.h"
#include "figure.h"

const yure_mesh *figure_meshes(web_figure *figure, const mesh_row *rows, uint32_t count)
{
    yure_mesh *meshes = yure_arena_array(&figure->arena, count, sizeof *meshes);
    for (uint32_t i = 0; meshes && i < count; ++i) {
        yure_mesh *mesh = &meshes[i];
        yure_mesh_init(mesh, sizeof *mesh);
        mesh->vertex_count = rows[i].vertex_count;
        mesh->index_count = rows[i].index_count;
        mesh->joint_count = rows[i].joint_count;
        mesh->positions = rows[i].positions;
        mesh->indices = rows[i].indices;
        mesh->joints = rows[i].joints;
        mesh->weights = rows[i].weights;
        mesh->joint_bones = rows[i].joint_bones;
        mesh->inverse_binds = rows[i].inverse_binds;
    }
    return meshes;
}

/// Sets the figure's clip aside for fitting, and starts another.
bool WEB_EXPORT(figure_keep_clip)(web_figure *figure)
{
    figure->kept_clips = yure_arena_grow(&figure->arena, figure->kept_clips,
                                         figure->kept_clip_count, sizeof figure->clip);
    if (!figure_check(figure, true))
        return false;
    figure->kept_clips[figure->kept_clip_count++] = figure->clip;
    figure->clip = (model_clip){.name = "", .source = YURE_NONE};
    return true;
}

/// Returns the rig file's text, or NULL. Its summary comes as a warning.
const char *WEB_EXPORT(figure_fit)(web_figure *figure, const mesh_row *meshes, uint32_t mesh_count)
{
    const skeleton_tree *skeleton = &figure->skeleton;
    yure_arena *arena = &figure->arena;
    figure_study study = {.skeleton = skeleton};
    study.poses = sample_poses(skeleton, figure->kept_clips, figure->kept_clip_count, arena,
                               &study.pose_count);
    const yure_mesh *skin = figure_meshes(figure, meshes, mesh_count);
    const starter_request request = {.skeleton = skeleton,
                                     .bones = skeleton_bone_defs(skeleton, arena),
                                     .bone_count = skeleton->node_count,
                                     .study = &study};
    yure_rig_def def;
    bool fitted = !arena->failed &&
                  skin_merge(skeleton, skin, mesh_count, arena, &study.skin, &figure->log) &&
                  study_figure(&study, arena) &&
                  starter_rig(&request, arena, &def, &figure->log.error) == YURE_OK;
    if (fitted && def.chain_count == 0) {
        figure->log.error = (yure_error){YURE_ERROR_NOT_FOUND,
                                         "nothing seems to sway; choose a chain's root by hand"};
        fitted = false;
    }
    const char *summary = fitted ? starter_summary(skeleton, &def, arena) : NULL;
    if (!figure_check(figure, fitted))
        return NULL;
    host_warn(NULL, summary);
    return figure_write_rig(figure, &def);
}
