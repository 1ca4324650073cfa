// Under swept contact, stills touching chains that go on moving when nothing drives it. Contact,
// limits and links each have the last word in turn, so a taut skirt can gain a little energy in
// every step, and flap.
#include "step/work.h"

// Metres a second. Inputs that are slower than this count as still.
static const float STILL_SPEED = 0.005F;

static bool pose_moves(yure_work *work, float stride)
{
    const yure_rig *rig = work->rig;
    if (!work->kernels->points_differ(rig, work->moment.pose, work->last.pose))
        return false;
    work->kernels->measure_gaps(rig, work->moment.pose, work->last.pose, work->scratch.measures);
    for (uint32_t r = 0; r < rig->tree_rows; ++r)
        FOR_EACH_BIT (lane, rig->live[r])
            if (work->scratch.measures[r].of[lane] > stride * stride)
                return true;
    return false;
}

static bool solids_move(const yure_work *work, float stride)
{
    if (!yure_solids_differ(work, work->moment.solids, work->last.solids))
        return false;
    for (int32_t slot = 0; slot < (int32_t)work->solid_rows * YURE_LANES; ++slot) {
        const yure_solid was = yure_get_solid(work->last.solids, slot);
        const yure_solid is = yure_get_solid(work->moment.solids, slot);
        const yure_quat turn = yure_quat_mul(is.rotation, yure_quat_inverse(was.rotation));
        const float travel = glms_vec3_distance(is.origin, was.origin) +
                             glms_vec3_distance(is.axis, was.axis) + fabsf(is.radius - was.radius) +
                             fabsf(is.radius_to - was.radius_to) +
                             2 * is.radius * glms_vec3_norm(yure_vec3(turn.x, turn.y, turn.z));
        if (travel > stride)
            return true;
    }
    return false;
}

static bool is_driven(yure_work *work)
{
    const yure_step *step = &work->step;
    const float stride = STILL_SPEED * work->rig->rules.units_per_meter * step->size * step->length;
    float turn = 0;
    return yure_shared_travel(work, &turn) > stride || work->node->state->disturbed ||
           yure_effects_vary(work) || pose_moves(work, stride) || solids_move(work, stride);
}

void yure_watch_calm(yure_work *work)
{
    const yure_step *step = &work->step;
    uint16_t *steps = &work->node->state->calm_steps;
    *steps = is_driven(work) ? 0 : (uint16_t)(*steps + (*steps < UINT16_MAX));
    if (!yure_is_calm(work))
        return;
    memset(work->scratch.island_touched, 0, work->rig->island_count);
    // The step is about to overwrite `before`, and has no use for the trial's rows.
    work->kernels->add_scaled(step, step->now, step->before, -1, work->scratch.trial);
}

void yure_calm(yure_work *work)
{
    yure_activate(work, work->scratch.island_touched, work->scratch.chosen);
    work->kernels->brake(&work->step, work->scratch.trial, work->node->state->calm_steps,
                         yure_points_before(work->node));
    yure_activate_awake(work);
}
