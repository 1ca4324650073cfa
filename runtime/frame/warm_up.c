// Extra steps on this frame's pose, with the character going on as it goes now. So a runner is
// first seen in her running shape.
#include "frame/frame.h"

// The pose's travel counts, as in a clip with root motion. Its turning seldom lasts.
static bool pose_travels(const yure_evaluation *in, const yure_node *node)
{
    bool travels = false;
    for (uint32_t i = 0; i < in->rig->anchor_count; ++i)
        travels |= !yure_is_zero(node->anchor_paces[i].felt.move);
    return travels;
}

static yure_moment pose_ago(const yure_evaluation *in, const yure_node *node, double seconds)
{
    if (seconds == 0 || !pose_travels(in, node))
        return yure_frame_moment(in);
    for (uint32_t i = 0; i < in->rig->anchor_count; ++i)
        in->scratch.anchor_motions[i] = (yure_rigid){
            glms_vec3_scale(node->anchor_paces[i].felt.move, (float)seconds), YURE_NO_TURN};
    return yure_pose_before(in);
}

void yure_plan_second_warm_up(const yure_evaluation *in, yure_node *node)
{
    yure_node_state *state = node->state;
    const yure_stride *travel = &state->travel_pace.felt;
    if (!state->travel_watch.is_set || !state->pose_watch.is_set)
        return;
    if (state->warm_up_steps == 0 &&
        (!yure_is_zero(travel->move) || !yure_is_zero(travel->turn) || pose_travels(in, node))) {
        // It covers the same time again, so that it uses up no force, and shifts no wind.
        state->warm_up_steps = state->blind_steps;
        state->clock.time =
            fmax(state->clock.time - state->blind_steps * state->clock.step_length, 0);
    }
    state->blind_steps = 0;
}

// Leaves the chains where the last step would have, `seconds` before this frame's pose.
static void step_back(const yure_evaluation *in, yure_node *node, double seconds)
{
    if (!pose_travels(in, node))
        return;
    const uint8_t unsettled_steps = node->state->unsettled_steps;
    const yure_moment before = pose_ago(in, node, seconds);
    yure_carry_chains(in, node, &before);
    node->state->unsettled_steps = unsettled_steps; // The colliders have come along.
}

void yure_warm_up(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                  yure_step *step, const yure_vec3_row *air, double seconds)
{
    yure_node_state *state = node->state;
    const yure_counters before = node->counters;
    const double length = state->clock.step_length;
    const double carried = state->clock.carried;
    state->blind_steps = state->pose_watch.is_set ? 0 : state->warm_up_steps;
    if (!state->step_is_frame) {
        yure_copy_points(node->frame_pose, node->step_pose, in->rig->tree_rows);
        yure_copy_solids(in, node->frame_solids, node->step_solids);
        state->step_is_frame = true;
    }
    step->to = yure_frame_moment(in);
    step->to.air = air;
    for (; state->warm_up_steps > 0; --state->warm_up_steps) {
        step_back(in, node, length);
        const yure_rigid travel = yure_motion_at(&state->travel_pace, (float)length);
        yure_begin_at_last_step(node, &travel, step);
        yure_take_step(in, node, resting, step, length, false);
        yure_set_last_frame(in, node, &step->to);
    }
    node->counters = before;

    step_back(in, node, carried + seconds);
    if (carried > 0) {
        const yure_moment last_frame = pose_ago(in, node, seconds);
        yure_copy_points(node->step_pose, node->frame_pose, in->rig->tree_rows);
        yure_copy_solids(in, node->step_solids, node->frame_solids);
        yure_set_last_frame(in, node, &last_frame);
        state->last_step = yure_motion_at(&state->travel_pace, (float)carried);
        state->step_is_frame = false;
    }
}
