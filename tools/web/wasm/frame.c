// One frame. Its numbers cross in memory, since JavaScript may box a float that it passes.
#include "binding.h"

#include <cglm/quat.h>
#include <math.h>

void WEB_IMPORT(draw_line)(void *user, int32_t kind, const float from[3], const float to[3]);

/// All doubles, in the order of `Input` in src/module.ts.
static struct {
    double component[4][4]; ///< Its world matrix, by columns.
    double wind[3];
    double delta_time, max_substeps, fixed_substepping, hold, teleport, cut, draw;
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

/// A component that is scaled to nothing has no rotation to find, and keeps its last.
static void place_component(yure_placement *component)
{
    mat3 axes;
    for (int axis = 0; axis < 3; ++axis) {
        const double *column = input.component[axis];
        glm_vec3_copy((vec3){(float)column[0], (float)column[1], (float)column[2]}, axes[axis]);
        component->scale[axis] = glm_vec3_norm(axes[axis]);
        component->position[axis] = input.component[3][axis];
        glm_vec3_normalize(axes[axis]);
    }
    const float handedness = glm_mat3_det(axes);
    if (!(fabsf(handedness) > 0))
        return;
    if (handedness < 0) {
        component->scale[0] = -component->scale[0];
        glm_vec3_negate(axes[0]);
    }
    versor rotation;
    glm_mat3_quat(axes, rotation);
    glm_quat_normalize(rotation);
    for (int i = 0; i < 4; ++i)
        component->rotation[i] = rotation[i];
}

bool WEB_EXPORT(evaluate)(web_sway *sway)
{
    yure_settings *settings = &sway->settings;
    settings->fixed_substepping = input.fixed_substepping != 0;
    settings->max_substeps = (int32_t)fmin(fmax(input.max_substeps, INT32_MIN), INT32_MAX);
    settings->presentation = input.hold != 0 ? YURE_PRESENTATION_HOLD : YURE_PRESENTATION_SMOOTH;

    yure_frame *frame = &sway->frame;
    frame->delta_time = input.delta_time;
    frame->teleport = input.teleport != 0;
    frame->cut = input.cut != 0;
    frame->draw_line = input.draw != 0 ? host_draw_line : NULL;
    for (int axis = 0; axis < 3; ++axis)
        frame->wind[axis] = (float)input.wind[axis];
    place_component(&frame->component);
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
