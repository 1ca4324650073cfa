// The scene's wind: asked for once in a frame, and blended from the last frame's by the steps.
#include "frame/frame.h"

static bool feels_wind(const yure_node *node)
{
    bool feels = (node->state->needs & YURE_NEEDS_WIND) != 0;
    for (uint32_t i = 0; i < node->force_slots && node->state->force_count > 0; ++i)
        feels |= node->forces[i].handle && node->forces[i].force.kind == YURE_FORCE_WIND;
    return feels;
}

static void fill_evenly(const yure_evaluation *in)
{
    yure_vec3_row *rows = in->scratch.wind;
    for (int lane = 0; lane < YURE_LANES; ++lane)
        yure_set_vec3(rows, lane, yure_vec3_from(in->frame->wind));
    for (uint32_t r = 1; r < in->rig->tree_rows; ++r)
        rows[r] = rows[0];
}

static bool moves(const yure_rig *rig, uint32_t particle)
{
    return rig->rows[yure_row_of(rig->particles[particle].slot)].moves;
}

static bool sample_wind(const yure_evaluation *in, yure_checker *check)
{
    const yure_rig *rig = in->rig;
    double *positions = (double *)in->scratch.batch;
    float *velocities = (float *)(positions + 3 * (size_t)rig->particle_count);
    size_t count = 0;
    for (uint32_t i = 0; i < rig->particle_count; ++i)
        if (moves(rig, i)) {
            yure_to_world(in, YURE_NO_MOTION,
                          yure_get_vec3(in->scratch.pose.positions, rig->particles[i].slot),
                          positions + 3 * count);
            memcpy(velocities + 3 * count++, in->frame->wind, sizeof in->frame->wind);
        }
    in->frame->sample_wind(in->frame->user, positions, velocities, (uint32_t)count);
    yure_check_in(check, "frame", YURE_NONE, NULL);
    for (uint32_t i = 0; i < rig->particle_count; ++i)
        if (moves(rig, i) && yure_check_vector(check, "sample_wind's answer", velocities)) {
            yure_set_vec3(in->scratch.wind, rig->particles[i].slot, yure_vec3_from(velocities));
            velocities += 3;
        }
    return yure_passed(check);
}

bool yure_ask_for_wind(const yure_evaluation *in, const yure_node *node, yure_checker *check,
                       const yure_vec3_row **wind)
{
    const yure_frame *frame = in->frame;
    *wind = NULL;
    if ((!frame->sample_wind && yure_is_zero(yure_vec3_from(frame->wind))) || !feels_wind(node))
        return true;
    *wind = in->scratch.wind;
    fill_evenly(in);
    bool answered = true;
    if (frame->sample_wind)
        YURE_IN_ZONE(in, "SampleWind", answered = sample_wind(in, check));
    return answered;
}

bool yure_prepare_wind(const yure_evaluation *in, yure_node *node, const yure_vec3_row *wind)
{
    yure_node_state *state = node->state;
    const size_t bytes = in->rig->tree_rows * sizeof *node->wind;
    if (!state->knows_wind)
        yure_remember_wind(in, node, wind);
    if (!wind && !state->has_wind)
        return false;
    if (!wind)
        memset(in->scratch.wind, 0, bytes);
    if (!state->has_wind)
        memset(node->wind, 0, bytes);
    if (in->kernels->points_differ(in->rig, node->wind, in->scratch.wind))
        state->disturbed = true;
    return true;
}

void yure_remember_wind(const yure_evaluation *in, yure_node *node, const yure_vec3_row *wind)
{
    node->state->knows_wind = true;
    node->state->has_wind = wind != NULL;
    if (wind)
        yure_copy_points(node->wind, wind, in->rig->tree_rows);
}
