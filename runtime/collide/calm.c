// Watches for inputs that have died down, and then stills the swept chains that touch something.
// Contact, limits and links each have the last word in turn, so a taut skirt can gain a little
// energy in every step, and flap.
#include "solve/work.h"

// Metres a second. Under slow inputs, such as an idle pose, a chain that flaps would be noticed.
// Inputs that count as still drive no sway worth keeping.
static const float SLOW_SPEED = 0.1F;
static const float STILL_SPEED = 0.005F;

// Each gives the farthest that anything moves in this step, or stops at more than `enough`.

static float pose_travel(yure_work *work, float enough)
{
    const yure_rig *rig = work->rig;
    if (!work->kernels->points_differ(rig, work->moment.pose, work->last.pose))
        return 0;
    work->kernels->measure_gaps(rig, work->moment.pose, work->last.pose, work->scratch.measures);
    float squared = 0;
    for (uint32_t r = 0; r < rig->tree_rows && squared <= enough * enough; ++r)
        FOR_EACH_BIT (lane, rig->live[r])
            squared = glm_max(work->scratch.measures[r].of[lane], squared);
    return sqrtf(squared);
}

static float solid_travel(const yure_work *work, float enough)
{
    if (!yure_solids_differ(work, work->moment.solids, work->last.solids))
        return 0;
    float most = 0;
    for (int32_t slot = 0; slot < (int32_t)work->solid_rows * YURE_LANES && most <= enough;
         ++slot) {
        const yure_solid was = yure_get_solid(work->last.solids, slot);
        const yure_solid is = yure_get_solid(work->moment.solids, slot);
        const yure_quat turn = yure_quat_mul(is.rotation, yure_quat_inverse(was.rotation));
        const float lever =
            is.form == YURE_FORM_NONE ? work->rig->reach * work->step.size : is.radius;
        const float travel = glms_vec3_distance(is.origin, was.origin) +
                             glms_vec3_distance(is.axis, was.axis) + fabsf(is.radius - was.radius) +
                             fabsf(is.radius_to - was.radius_to) +
                             2 * lever * glms_vec3_norm(yure_vec3(turn.x, turn.y, turn.z));
        most = glm_max(travel, most);
    }
    return most;
}

static float input_travel(yure_work *work, float enough)
{
    float turn = 0;
    float most = yure_shared_travel(work, &turn);
    if (most <= enough)
        most = glm_max(solid_travel(work, enough), most);
    if (most <= enough)
        most = glm_max(pose_travel(work, enough), most);
    return most;
}

static uint16_t count_on(uint16_t steps, bool lasts)
{
    return lasts ? (uint16_t)(steps + (steps < UINT16_MAX)) : 0;
}

void yure_watch_calm(yure_work *work)
{
    const yure_step *step = &work->step;
    yure_node_state *state = work->node->state;
    const float per_speed = work->rig->rules.units_per_meter * step->size * step->length;
    const float travel = input_travel(work, SLOW_SPEED * per_speed);
    const bool is_slow =
        travel <= SLOW_SPEED * per_speed && !state->disturbed && !yure_effects_vary(work);
    const bool was_calm = yure_is_calm(work);
    state->slow_steps = count_on(state->slow_steps, is_slow);
    state->calm_steps = count_on(state->calm_steps, is_slow && travel <= STILL_SPEED * per_speed);
    // The host's world may move without a sign, so nothing that sweeps it may freeze.
    if (yure_is_calm(work) && travel <= yure_creep_left(work) && !work->frame->sweep_world)
        state->creep += travel;
    else if (was_calm)
        yure_thaw(work);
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
                         yure_points_before(work->node), work->scratch.measures);
    yure_count_reversals(work, work->scratch.measures);
    yure_activate_awake(work);
}

void yure_thaw_picture(yure_work *work)
{
    const float enough = yure_creep_left(work);
    if (solid_travel(work, enough) > enough || pose_travel(work, enough) > enough)
        yure_set_frozen(work, false);
}
