// Finds the jumps in a frame, the component's and the pose's, and what is felt in their place.
#include "frame/frame.h"

// Metres a second, reached at once from a standstill. Gameplay moves the component, and may start a
// dash in one frame. Animation is smoother.
static const float COMPONENT_START_SPEED = 22;
static const float POSE_START_SPEED = 12;

// Whether the motion passes a threshold that the rig sets.
static bool passes_threshold(const yure_evaluation *in, const yure_node *node,
                             const yure_rigid *travel, double seconds)
{
    const yure_rules *rules = &in->rig->rules;
    const float limit = rules->teleport_distance * in->size;
    return (rules->teleport_distance > 0 &&
            glms_vec3_norm2(glms_vec3_mul(travel->offset, in->per_scale)) > limit * limit) ||
           (rules->teleport_angle > 0 &&
            yure_turns_beyond(travel->turn, rules->teleport_angle *
                                                fmax(seconds / node->state->clock.step_length, 1)));
}

// This frame's steps, any that it overlaps, and the next.
uint8_t yure_steps_to_steady(const yure_plan *plan)
{
    return (uint8_t)(plan->steps + (plan->carried > 0) + 1);
}

static yure_verdict judge_travel(const yure_evaluation *in, yure_node *node, const yure_plan *plan,
                                 yure_rigid *travel)
{
    const yure_rules *rules = &in->rig->rules;
    yure_node_state *state = node->state;
    const double seconds = plan->kept + plan->lost;
    const bool is_known = yure_find_travel(&state->where, &in->where, travel);
    const bool is_told = in->frame->teleport || passes_threshold(in, node, travel, seconds);
    if (seconds == 0) {
        *travel = YURE_NO_MOTION;
        return (yure_verdict){.share = !is_told, .jumps = is_told};
    }
    const yure_allowance allowance = {
        .meter = rules->units_per_meter * in->size * yure_magnitude(in->where.scale),
        .start_speed = rules->teleport_distance < 0 ? COMPONENT_START_SPEED : 0,
        .watches_turns = rules->teleport_angle < 0};
    yure_verdict verdict = yure_judge_frame(&state->travel_watch, &state->travel_pace, travel, 1,
                                            &allowance, (float)seconds, is_told || !is_known);
    if (is_told || !is_known) {
        state->unsteady_steps = yure_steps_to_steady(plan);
        verdict.jumps = is_told;
    }
    state->travel_watch.is_set &= is_known;
    return verdict;
}

static yure_verdict judge_pose(const yure_evaluation *in, yure_node *node, double seconds)
{
    const yure_rig *rig = in->rig;
    const yure_pose_rows *pose = &in->scratch.pose;
    const yure_allowance allowance = {.meter = rig->rules.units_per_meter * in->size,
                                      .start_speed =
                                          rig->rules.teleport_distance != 0 ? POSE_START_SPEED : 0,
                                      .watches_turns = rig->rules.teleport_angle != 0,
                                      .loops = true};
    for (uint32_t i = 0; i < rig->anchor_count; ++i)
        in->scratch.anchor_motions[i] =
            yure_rigid_between(yure_anchor_in(rig, node->frame_pose, node->rotations, i),
                               yure_anchor_in(rig, pose->positions, pose->rotations, i));
    yure_verdict verdict =
        yure_judge_frame(&node->state->pose_watch, node->anchor_paces, in->scratch.anchor_motions,
                         rig->anchor_count, &allowance, (float)seconds, in->frame->cut);
    verdict.jumps = in->frame->cut ? 0 : verdict.jumps;
    return verdict;
}

void yure_forget_pace(yure_node *node, bool of_travel)
{
    yure_node_state *state = node->state;
    memset(node->anchor_paces, 0, node->rig->anchor_count * sizeof *node->anchor_paces);
    state->pose_watch = (yure_watch){0};
    if (of_travel) {
        state->travel_watch = (yure_watch){0};
        state->travel_pace = (yure_pace){0};
    }
}

void yure_find_breaks(const yure_evaluation *in, yure_node *node, const yure_plan *plan,
                      yure_breaks *breaks)
{
    yure_node_state *state = node->state;
    const double seconds = plan->kept + plan->lost;
    const yure_verdict of_travel = judge_travel(in, node, plan, &breaks->travel);
    const yure_verdict of_pose =
        seconds > 0 ? judge_pose(in, node, seconds) : (yure_verdict){.share = 1};
    breaks->teleported = of_travel.share < 1;
    breaks->cut = of_pose.share < 1;
    node->counters.teleported = of_travel.jumps > 0 || of_pose.jumps > 0;
    state->total_teleports += node->counters.teleported;
    state->total_teleports -= (of_travel.jumps < 0 || of_pose.jumps < 0) && state->total_teleports;
    if (plan->lost == 0)
        return;
    const float lost = (float)(plan->lost / seconds);
    breaks->travel = yure_travel_left(breaks->travel, lost);
    for (uint32_t i = 0; i < in->rig->anchor_count; ++i)
        in->scratch.anchor_motions[i] = yure_travel_left(in->scratch.anchor_motions[i], lost);
}
