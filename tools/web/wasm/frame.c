// One frame. Its numbers cross in memory, since JavaScript may box a float that it passes.
#include "binding.h"

#include <cglm/quat.h>
#include <math.h>

void WEB_IMPORT(draw_line)(void *user, int32_t kind, const float from[3], const float to[3]);

/// All doubles, in the order of `Input` in src/module.ts.
static struct {
    double component[4][4]; ///< Its world matrix, by columns.
    double ground[4][4];
    double wind[3];
    double delta_time, max_substeps, fixed_substepping, hold, teleport, cut, draw, lod, colliders,
        has_ground;
} input;

/// All doubles, in the order of `Counter` in src/module.ts.
static struct {
    double steps, discarded_time, teleported, particles, resting_particles, contacts;
    double total_steps, total_discarded_time;
} output;

void *WEB_EXPORT(frame_input)(void)
{
    return &input;
}

void place_matrix(double columns[4][4], yure_placement *placement)
{
    mat3 axes;
    for (int axis = 0; axis < 3; ++axis) {
        const double *column = columns[axis];
        glm_vec3_copy((vec3){(float)column[0], (float)column[1], (float)column[2]}, axes[axis]);
        placement->scale[axis] = glm_vec3_norm(axes[axis]);
        placement->position[axis] = columns[3][axis];
        glm_vec3_normalize(axes[axis]);
    }
    const float handedness = glm_mat3_det(axes);
    if (!(fabsf(handedness) > 0))
        return;
    if (handedness < 0) {
        placement->scale[0] = -placement->scale[0];
        glm_vec3_negate(axes[0]);
    }
    versor rotation;
    glm_mat3_quat(axes, rotation);
    glm_quat_normalize(rotation);
    for (int i = 0; i < 4; ++i)
        placement->rotation[i] = rotation[i];
}

static int32_t whole_number(double number)
{
    return (int32_t)fmin(fmax(number, INT32_MIN), INT32_MAX);
}

/// The runtime leaves out the bones that a LOD lacks, and the host copies back every one.
static void start_from_animation(web_sway *sway)
{
    const yure_rig_info info = info_of(sway->rig);
    for (uint32_t i = 0; i < info.written_bone_count; ++i)
        sway->frame.out_pose[info.written_bones[i]] = sway->pose[info.written_bones[i]];
}

bool WEB_EXPORT(evaluate)(web_sway *sway)
{
    yure_settings *settings = &sway->settings;
    settings->fixed_substepping = input.fixed_substepping != 0;
    settings->max_substeps = whole_number(input.max_substeps);
    settings->presentation = input.hold != 0 ? YURE_PRESENTATION_HOLD : YURE_PRESENTATION_SMOOTH;

    yure_frame *frame = &sway->frame;
    frame->delta_time = input.delta_time;
    frame->teleport = input.teleport != 0;
    frame->cut = input.cut != 0;
    frame->draw_line = input.draw != 0 ? host_draw_line : NULL;
    for (int axis = 0; axis < 3; ++axis)
        frame->wind[axis] = (float)input.wind[axis];
    frame->colliders = web_outside;
    frame->collider_count = (uint32_t)input.colliders;
    frame->lod = whole_number(input.lod);
    place_matrix(input.component, &frame->component);
    static yure_placement ground = {.rotation = {0, 0, 0, 1}};
    frame->ground = input.has_ground != 0 ? &ground : NULL;
    if (frame->ground)
        place_matrix(input.ground, &ground);
    if (frame->lod > 0)
        start_from_animation(sway);
    return yure_node_evaluate(sway->node, frame, &web_error) == YURE_OK;
}

void *WEB_EXPORT(counters)(const web_sway *sway)
{
    yure_counters counters;
    yure_node_get_counters(sway->node, &counters, sizeof counters);
    output.steps = counters.steps;
    output.discarded_time = counters.discarded_time;
    output.teleported = counters.teleported;
    output.particles = counters.particles;
    output.resting_particles = counters.resting_particles;
    output.contacts = counters.contacts;
    output.total_steps = (double)counters.total_steps;
    output.total_discarded_time = counters.total_discarded_time;
    return &output;
}
