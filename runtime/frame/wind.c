// The scene's wind: asked for once in a frame, and blended from the last frame's by the steps.
#include "frame/frame.h"

static bool feels_wind(const yure_work *work)
{
    const yure_node *node = work->node;
    bool feels = (work->step.needs & YURE_NEEDS_WIND) != 0;
    for (uint32_t i = 0; i < node->force_slots && node->state->force_count > 0; ++i)
        feels |= node->forces[i].handle && node->forces[i].force.kind == YURE_FORCE_WIND;
    return feels;
}

static void fill_evenly(const yure_work *work)
{
    yure_vec3_row *rows = work->scratch.wind;
    for (int lane = 0; lane < YURE_LANES; ++lane)
        yure_set_vec3(rows, lane, yure_vec3_from(work->frame->wind));
    for (uint32_t r = 1; r < work->rig->tree_rows; ++r)
        rows[r] = rows[0];
}

static bool moves(const yure_rig *rig, uint32_t particle)
{
    return rig->rows[yure_row_of(rig->particles[particle].slot)].moves;
}

static bool sample_wind(const yure_work *work, yure_checker *check)
{
    const yure_rig *rig = work->rig;
    double *positions = work->scratch.batch;
    float *velocities = (float *)(positions + 3 * (size_t)rig->particle_count);
    size_t count = 0;
    for (uint32_t i = 0; i < rig->particle_count; ++i)
        if (moves(rig, i)) {
            yure_to_world(work, YURE_NO_MOTION,
                          yure_get_vec3(work->scratch.pose.positions, rig->particles[i].slot),
                          positions + 3 * count);
            memcpy(velocities + 3 * count++, work->frame->wind, sizeof work->frame->wind);
        }
    work->frame->sample_wind(work->frame->user, positions, velocities, (uint32_t)count);
    yure_check_in(check, "frame", YURE_NONE, NULL);
    for (uint32_t i = 0; i < rig->particle_count; ++i)
        if (moves(rig, i) && yure_check_vector(check, "sample_wind's answer", velocities)) {
            yure_set_vec3(work->scratch.wind, rig->particles[i].slot, yure_vec3_from(velocities));
            velocities += 3;
        }
    return yure_passed(check);
}

bool yure_ask_for_wind(yure_work *work, yure_checker *check, const yure_vec3_row **wind)
{
    const yure_frame *frame = work->frame;
    *wind = NULL;
    if ((!frame->sample_wind && yure_is_zero(yure_vec3_from(frame->wind))) || !feels_wind(work))
        return true;
    *wind = work->scratch.wind;
    fill_evenly(work);
    bool answered = true;
    if (frame->sample_wind)
        YURE_IN_ZONE(work, "SampleWind", answered = sample_wind(work, check));
    return answered;
}

bool yure_prepare_wind(yure_work *work, const yure_vec3_row *wind)
{
    yure_node *node = work->node;
    yure_node_state *state = node->state;
    const size_t bytes = work->rig->tree_rows * sizeof *node->wind;
    if (!state->knows_wind)
        yure_remember_wind(work, wind);
    if (!wind && !state->has_wind)
        return false;
    if (!wind)
        memset(work->scratch.wind, 0, bytes);
    if (!state->has_wind)
        memset(node->wind, 0, bytes);
    if ((work->rig->rules.sleeps || work->rig->rules.swept) &&
        work->kernels->points_differ(work->rig, node->wind, work->scratch.wind))
        state->disturbed = true;
    return true;
}

void yure_remember_wind(yure_work *work, const yure_vec3_row *wind)
{
    work->node->state->knows_wind = true;
    work->node->state->has_wind = wind != NULL;
    if (wind)
        yure_copy_points(work->node->wind, wind, work->rig->tree_rows);
}
