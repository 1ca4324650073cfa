// Commits a frame: breaks in the motion, warm-up, and the steps that the clock has planned.
#include "frame/frame.h"

void yure_begin_at_last_step(const yure_node *node, const yure_rigid *travel, yure_step *step)
{
    const bool is_frame = node->state->step_is_frame;
    step->from.pose = is_frame ? node->frame_pose : node->step_pose;
    step->from.solids = is_frame ? node->frame_solids : node->step_solids;
    step->from.rotations = NULL;
    step->from.air = NULL;
    if (is_frame)
        step->from.placement = *travel;
    else
        step->from.placement = yure_rigid_mul(*travel, node->state->last_step);
}

// A node that starts has no past, unless it is reset in mid-run, and has a warm-up to use it.
static void begin_frame(const yure_evaluation *in, yure_node *node, const yure_plan *plan,
                        yure_breaks *breaks)
{
    yure_node_state *state = node->state;
    if (state->adopted) {
        yure_start_at_rest(in, node);
        yure_forget_pace(node, false);
    }
    if (state->warm_up_steps > 0 && plan->kept == 0)
        yure_forget_pace(node, true); // A paused character may not go on as it went.
    const bool looks_back = state->has_last_frame && state->warm_up_steps > 0 && plan->kept > 0;
    if (state->started || looks_back)
        yure_find_breaks(in, node, plan, breaks);
    if (state->started)
        return;
    yure_start_at_rest(in, node);
    if (looks_back && !breaks->teleported && !breaks->cut)
        return;
    yure_forget_pace(node, true);
    *breaks = (yure_breaks){.travel = YURE_NO_MOTION};
}

static void carry_over_breaks(const yure_evaluation *in, yure_node *node, const yure_plan *plan,
                              bool is_cut)
{
    yure_moment to;
    if (plan->kept == 0 || node->state->warm_up_steps > 0) {
        if (!yure_pose_changed(in, node))
            return;
        to = yure_frame_moment(in);
    } else if (is_cut) {
        to = yure_pose_before(in);
    } else if (plan->lost > 0) {
        to = yure_pose_between(in, node, (float)(plan->lost / (plan->lost + plan->kept)));
    } else {
        return;
    }
    yure_carry_chains(in, node, &to);
}

// The inputs at a fraction of the way from the last frame's to this one's.
static void sample_moment(const yure_evaluation *in, const yure_node *node, yure_step *step,
                          const yure_rigid *travel, float fraction, bool is_windy)
{
    const yure_scratch *scratch = &in->scratch;
    const yure_kernels *kernels = in->kernels;
    yure_moment *moment = &step->to;
    *moment = yure_frame_moment(in);
    moment->air = is_windy ? scratch->wind : NULL;
    if (fraction == 1)
        return;
    const int spare = step->from.pose == scratch->step_poses[0];
    moment->placement = yure_travel_left(*travel, fraction);
    kernels->blend_points(in->rig, node->frame_pose, moment->pose, fraction,
                          scratch->step_poses[spare]);
    kernels->blend_solids(in->solid_rows, node->frame_solids, moment->solids, fraction,
                          scratch->step_solids[spare]);
    moment->pose = scratch->step_poses[spare];
    moment->solids = scratch->step_solids[spare];
    if (node->state->has_rotations) {
        kernels->blend_rotations(in->rig, in->rig->tree_rows, node->rotations, moment->rotations,
                                 fraction, scratch->step_rotations);
        moment->rotations = scratch->step_rotations;
    }
    if (is_windy) {
        kernels->blend_points(in->rig, node->wind, scratch->wind, fraction, scratch->air);
        moment->air = scratch->air;
    }
}

static void count_frame(const yure_evaluation *in, yure_node *node, const yure_plan *plan)
{
    node->state->clock.carried = plan->carried;
    node->state->total_steps += plan->steps;
    node->state->total_discarded_time += plan->lost;
    node->counters.steps = plan->steps;
    node->counters.discarded_time = plan->lost;
    node->counters.hit_substep_cap = plan->lost > 0;
    if (yure_is_at_rest(node))
        node->counters.resting_particles = in->rig->particle_count;
    node->counters.colliders = in->rig->collider_count + in->frame->collider_count;
    const uint32_t least = in->rig->rules.divides ? (uint32_t)in->rig->rules.min_micro_steps : 1;
    if (plan->steps > 0 && node->counters.micro_steps < least)
        node->counters.micro_steps = least;
}

void yure_advance(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                  yure_step *step, const yure_plan *plan, const yure_vec3_row *wind)
{
    yure_node_state *state = node->state;
    if (in->size != 1 || state->size != 1)
        yure_follow_size(in, node);
    const bool starts = !state->started;
    yure_breaks breaks;
    begin_frame(in, node, plan, &breaks);
    const yure_rigid *travel = &breaks.travel;
    if (YURE_RARELY(state->blind_steps > 0))
        yure_plan_second_warm_up(in, node);
    if (in->frame->ground)
        state->flight.height = 0;
    else if (!yure_is_zero(in->rig->up))
        yure_leave_ground_behind(in, node, *travel, (float)plan->kept);
    if (YURE_RARELY(state->has_own_colliders))
        yure_admit_changed_colliders(in, node);
    if (in->frame->collider_count + state->outside_count > 0)
        yure_admit_colliders(in, node, breaks.teleported);
    carry_over_breaks(in, node, plan, breaks.cut);
    if (YURE_RARELY(state->chains_restart))
        yure_restart_chains(in, node);
    yure_find_resting(in, node, resting, step);

    const bool passes_time = plan->kept > 0 || state->warm_up_steps > 0;
    const bool is_windy = passes_time && yure_prepare_wind(in, node, wind);
    resting->is_still = !starts && !plan->is_legacy && yure_frame_is_still(in, node, travel);
    if (!resting->is_still)
        state->rest_time = 0;
    if (state->warm_up_steps > 0)
        YURE_IN_ZONE(
            in, "WarmUp",
            yure_warm_up(in, node, resting, step, is_windy ? in->scratch.wind : NULL, plan->kept));
    if (starts)
        state->fresh_steps = yure_steps_to_steady(plan);
    yure_begin_at_last_step(node, travel, step);
    step->is_legacy = plan->is_legacy;
    step->frame_end = state->clock.time + plan->steps * plan->length + plan->carried;
    for (uint32_t i = 0; i < plan->steps; ++i) {
        const float fraction = resting->is_still ? 1 : yure_step_fraction(plan, i);
        sample_moment(in, node, step, travel, fraction, is_windy);
        YURE_IN_ZONE(in, "Step", yure_take_step(in, node, resting, step, plan->length, false));
    }
    if (passes_time)
        yure_remember_wind(in, node, wind);
    yure_remember_frame(in, node, step, plan->carried == 0);
    count_frame(in, node, plan);
}
