// Commits a frame: breaks in the motion, warm-up, and the steps that the clock has planned.
#include "frame/frame.h"

yure_moment yure_frame_moment(const yure_evaluation *in)
{
    const yure_scratch *scratch = &in->scratch;
    return (yure_moment){.pose = scratch->pose.positions,
                         .rotations = scratch->pose.rotations,
                         .solids = scratch->solids,
                         .placement = YURE_NO_MOTION};
}

// This frame's steps, any that it overlaps, and the next.
static uint8_t steps_to_steady(const yure_plan *plan)
{
    return (uint8_t)(plan->steps + (plan->carried > 0) + 1);
}

// The last frame's component as seen from this one's, for as much of the way as is felt.
static yure_rigid find_travel(const yure_evaluation *in, yure_node *node, const yure_plan *plan)
{
    const yure_rules *rules = &in->rig->rules;
    yure_node_state *state = node->state;
    const double seconds = plan->kept + plan->lost;
    yure_rigid travel;
    const bool is_known = yure_find_travel(&state->where, &in->where, &travel);
    const float limit = rules->teleport_distance * in->size;
    const double steps =
        seconds > state->clock.step_length ? seconds / state->clock.step_length : 1;
    const bool teleported =
        in->frame->teleport ||
        (rules->teleport_distance > 0 &&
         glms_vec3_norm2(glms_vec3_mul(travel.offset, in->per_scale)) > limit * limit) ||
        (rules->teleport_angle > 0 &&
         yure_turns_beyond(travel.turn, rules->teleport_angle * steps));
    node->counters.teleported = teleported;
    state->total_teleports += teleported;
    if ((teleported || !is_known) && seconds > 0)
        state->unsteady_steps = steps_to_steady(plan);
    // A hitch in a run passes the threshold too. The way is not to be trusted, but a sudden lull
    // would swing the chains, so they go on feeling what they last felt.
    if (teleported && !in->frame->teleport && plan->lost > 0)
        return yure_travel_beyond(state->last_motion,
                                  (float)(1 - plan->kept / fmax(state->clock.last_length, 1e-4)));
    if (teleported || seconds == 0)
        return YURE_NO_MOTION;
    return plan->lost > 0 ? yure_travel_left(travel, (float)(plan->lost / seconds)) : travel;
}

static void carry_over_breaks(const yure_evaluation *in, yure_node *node, const yure_plan *plan,
                              bool warms_up)
{
    if (in->frame->cut || warms_up || plan->kept == 0) {
        if (yure_pose_changed(in, node))
            yure_carry_chains(in, node, 1);
    } else if (plan->lost > 0) {
        yure_carry_chains(in, node, (float)(plan->lost / (plan->lost + plan->kept)));
    }
}

static void warm_up(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                    yure_step *step, bool is_windy)
{
    yure_node_state *state = node->state;
    const yure_counters before = node->counters;
    step->to = yure_frame_moment(in);
    step->to.placement = step->from.placement;
    step->to.air = is_windy ? in->scratch.wind : NULL;
    for (; state->warm_up_steps > 0; --state->warm_up_steps)
        yure_take_step(in, node, resting, step, state->clock.step_length, false);
    node->counters = before;
}

// The inputs at a fraction of the way from the last frame's to this one's.
static yure_moment sample_moment(const yure_evaluation *in, const yure_node *node,
                                 const yure_step *step, yure_rigid travel, float fraction,
                                 bool is_windy)
{
    const yure_scratch *scratch = &in->scratch;
    const yure_kernels *kernels = in->kernels;
    yure_moment moment = yure_frame_moment(in);
    moment.air = is_windy ? scratch->wind : NULL;
    if (fraction == 1)
        return moment;
    const int spare = step->from.pose == scratch->step_poses[0];
    kernels->blend_points(in->rig, node->frame_pose, moment.pose, fraction,
                          scratch->step_poses[spare]);
    kernels->blend_solids(in->solid_rows, node->frame_solids, moment.solids, fraction,
                          scratch->step_solids[spare]);
    moment.pose = scratch->step_poses[spare];
    moment.solids = scratch->step_solids[spare];
    moment.placement = yure_travel_left(travel, fraction);
    if (node->state->has_rotations) {
        kernels->blend_rotations(in->rig, in->rig->tree_rows, node->rotations, moment.rotations,
                                 fraction, scratch->step_rotations);
        moment.rotations = scratch->step_rotations;
    }
    if (is_windy) {
        kernels->blend_points(in->rig, node->wind, scratch->wind, fraction, scratch->air);
        moment.air = scratch->air;
    }
    return moment;
}

static void count_frame(const yure_evaluation *in, yure_node *node, const yure_plan *plan)
{
    node->state->clock.carried = plan->carried;
    node->state->total_steps += plan->steps;
    node->state->total_discarded_time += plan->lost;
    node->counters.steps = plan->steps;
    node->counters.discarded_time = plan->lost;
    node->counters.hit_substep_cap = plan->lost > 0;
    node->counters.colliders = in->rig->collider_count + in->frame->collider_count;
    const uint32_t least = in->rig->rules.divides ? (uint32_t)in->rig->rules.min_micro_steps : 1;
    if (plan->steps > 0 && node->counters.micro_steps < least)
        node->counters.micro_steps = least;
}

void yure_advance(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                  yure_step *step, const yure_plan *plan, const yure_vec3_row *wind)
{
    yure_node_state *state = node->state;
    const bool warms_up = state->warm_up_steps > 0;
    const bool passes_time = plan->kept > 0 || warms_up;
    if (in->size != 1 || state->size != 1)
        yure_follow_size(in, node);
    const bool starts = !state->started;
    if (starts || state->adopted)
        yure_start_at_rest(in, node);
    const yure_rigid travel = find_travel(in, node, plan);
    if (in->frame->collider_count + state->outside_count > 0)
        yure_admit_colliders(in, node);
    carry_over_breaks(in, node, plan, warms_up);
    yure_find_resting(in, node, resting, step);

    const bool is_windy = passes_time && yure_prepare_wind(in, node, wind);
    step->from.pose = state->step_is_frame ? node->frame_pose : node->step_pose;
    step->from.solids = state->step_is_frame ? node->frame_solids : node->step_solids;
    step->from.placement = state->step_is_frame ? travel : yure_rigid_mul(travel, state->last_step);
    if (warms_up)
        YURE_IN_ZONE(in, "WarmUp", warm_up(in, node, resting, step, is_windy));
    if (starts)
        state->fresh_steps = steps_to_steady(plan);
    step->is_legacy = plan->is_legacy;
    for (uint32_t i = 0; i < plan->steps; ++i) {
        step->to = sample_moment(in, node, step, travel, yure_step_fraction(plan, i), is_windy);
        YURE_IN_ZONE(in, "Step", yure_take_step(in, node, resting, step, plan->length, false));
    }
    if (passes_time)
        yure_remember_wind(in, node, wind);
    yure_remember_frame(in, node, step, plan->carried == 0);
    count_frame(in, node, plan);
}
