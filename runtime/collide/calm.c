// Watches for inputs that have died down, and then stills the swept chains that touch something.
// Contact, limits and links each have the last word in turn, so a taut skirt can gain a little
// energy in every step, and flap.
#include "solve/stages.h"

// Metres a second. Under slow inputs, such as an idle pose, a chain that flaps would be noticed.
// Inputs that count as still drive no sway worth keeping.
static const float SLOW_SPEED = 0.1F;
static const float STILL_SPEED = 0.005F;

// Each gives the farthest that anything moves in this step, or stops at more than `enough`.

static float pose_travel(const yure_evaluation *in, const yure_step *step, float enough)
{
    const yure_rig *rig = in->rig;
    if (!in->kernels->points_differ(rig, step->to.pose, step->from.pose))
        return 0;
    in->kernels->measure_gaps(rig, step->to.pose, step->from.pose, in->scratch.measures);
    float squared = 0;
    for (uint32_t r = 0; r < rig->tree_rows && squared <= enough * enough; ++r)
        FOR_EACH_BIT (lane, rig->live[r])
            squared = glm_max(in->scratch.measures[r].of[lane], squared);
    return sqrtf(squared);
}

static float solid_travel(const yure_evaluation *in, const yure_step *step, float enough)
{
    if (!yure_solids_differ(in, step->to.solids, step->from.solids))
        return 0;
    float most = 0;
    for (int32_t slot = 0; slot < (int32_t)in->solid_rows * YURE_LANES && most <= enough; ++slot) {
        const yure_solid was = yure_get_solid(step->from.solids, slot);
        const yure_solid is = yure_get_solid(step->to.solids, slot);
        const yure_quat turn = yure_quat_mul(is.rotation, yure_quat_inverse(was.rotation));
        const float lever = is.form == YURE_FORM_NONE ? in->rig->reach * in->size : is.radius;
        const float travel = glms_vec3_distance(is.origin, was.origin) +
                             glms_vec3_distance(is.axis, was.axis) + fabsf(is.radius - was.radius) +
                             fabsf(is.radius_to - was.radius_to) +
                             is.radius * glms_vec3_distance(is.squash, was.squash) +
                             2 * lever * glms_vec3_norm(yure_vec3(turn.x, turn.y, turn.z));
        most = glm_max(travel, most);
    }
    return most;
}

static float input_travel(const yure_evaluation *in, const yure_step *step, float enough)
{
    float turn = 0;
    float most = yure_shared_travel(in, step, &turn);
    if (most <= enough)
        most = glm_max(solid_travel(in, step, enough), most);
    if (most <= enough)
        most = glm_max(pose_travel(in, step, enough), most);
    return most;
}

static uint16_t count_on(uint16_t steps, bool lasts)
{
    return lasts ? (uint16_t)(steps + (steps < UINT16_MAX)) : 0;
}

void yure_watch_calm(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                     yure_step *step)
{
    yure_node_state *state = node->state;
    const float per_speed = in->rig->rules.units_per_meter * step->size * step->length;
    const float travel = input_travel(in, step, SLOW_SPEED * per_speed);
    const bool is_slow =
        travel <= SLOW_SPEED * per_speed && !state->disturbed && !yure_effects_vary(in, node, step);
    const bool was_calm = yure_is_calm(in, node);
    state->slow_steps = count_on(state->slow_steps, is_slow);
    state->calm_steps = count_on(state->calm_steps, is_slow && travel <= STILL_SPEED * per_speed);
    // The host's world may move without a sign, so nothing that sweeps it may freeze.
    if (yure_is_calm(in, node) && travel <= yure_creep_left(in, node) && !in->frame->sweep_world)
        state->creep += travel;
    else if (was_calm)
        yure_thaw(in, node, resting, step);
    if (!yure_is_calm(in, node))
        return;
    memset(in->scratch.island_touched, 0, in->rig->island_count);
    // The step is about to overwrite `before`.
    in->kernels->add_scaled(step, step->now, step->before, -1, in->scratch.last_travel);
}

void yure_calm(const yure_evaluation *in, yure_node *node, yure_resting *resting, yure_step *step)
{
    yure_activate(in, step, in->scratch.island_touched, in->scratch.chosen);
    in->kernels->brake(step, in->scratch.last_travel, node->state->calm_steps,
                       yure_points_before(node), in->scratch.measures);
    yure_count_reversals(in, node, resting, step, in->scratch.measures);
    yure_activate_awake(step);
}

void yure_thaw_picture(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                       yure_step *step)
{
    const float enough = yure_creep_left(in, node);
    if (solid_travel(in, step, enough) > enough || pose_travel(in, step, enough) > enough)
        yure_set_frozen(in, node, resting, step, false);
}
