// One step, fixed or legacy, committed or trial: the order of its stages.
#include "collide/contact.h"
#include "solve/stages.h"

#include "base/series.h"

// The pose as the sync bones lean it.
static const yure_vec3_row *sync_targets(const yure_evaluation *in, const yure_step *step)
{
    const yure_rig *rig = in->rig;
    yure_vec3_row *targets = in->scratch.targets;
    yure_copy_points(targets, step->to.pose, rig->tree_rows);
    for (uint32_t i = 0; i < rig->sync_count; ++i) {
        const yure_sync *sync = &rig->syncs[i];
        const vec3s source = yure_get_solid(step->to.solids, sync->marker).origin;
        const vec3s travel = yure_add_scaled(source, sync->rest, -in->size);
        const float distance = glms_vec3_norm(travel) / glm_max(in->size, FLT_MIN);
        vec3s shift =
            glms_vec3_scale(glms_vec3_mul(travel, sync->scale),
                            yure_read_spans(rig->spans, sync->distance_curve, distance, 1));
        for (int axis = 0; axis < 3; ++axis) {
            const int32_t counted = shift.raw[axis] > 0 ? YURE_SYNC_POSITIVE : YURE_SYNC_NEGATIVE;
            if (sync->directions[axis] != YURE_SYNC_BOTH && sync->directions[axis] != counted)
                shift.raw[axis] = 0;
        }
        if (!yure_is_zero(shift))
            in->kernels->sync(step, sync, source, shift, targets);
    }
    if (rig->has_subdivisions)
        in->kernels->pose_between(rig, targets, NULL);
    return targets;
}

static void move_freely(const yure_evaluation *in, const yure_node *node, yure_step *step)
{
    const yure_rig *rig = in->rig;
    if (rig->rules.explicit_links)
        yure_remember_coasting(in, step);
    if (rig->has_placed)
        step->waiting = yure_find_waiting(in, step);
    if (rig->has_strands) {
        yure_prepare_strands(in, node, step);
        in->kernels->coast_strands(step);
        yure_hold_pins(in, node, step);
    }
    in->kernels->move(step);
    if (rig->has_strands)
        in->kernels->solve_strands(step);
    if (rig->has_placed)
        in->kernels->place_between(step, rig->root_rows, rig->tree_rows);
    if (rig->state_rows > rig->tree_rows) {
        in->kernels->place_between(step, rig->tree_rows, rig->state_rows);
        yure_copy_points(in->scratch.bridge_spots, step->next + rig->tree_rows,
                         rig->state_rows - rig->tree_rows);
    }
}

static void solve_links(const yure_evaluation *in, yure_node *node, yure_step *step, int32_t sweeps)
{
    if (in->rig->batch_count > 0 && sweeps > 0 && !in->rig->rules.explicit_links)
        YURE_IN_ZONE(in, "Links", yure_solve_links(in, node, step, sweeps));
}

// Strands leave their solve within their cones and at their lengths.
static bool keeps_limits(const yure_evaluation *in, const yure_step *step, bool has_colliders)
{
    const yure_rig *rig = in->rig;
    return rig->has_only_strands && !rig->limits && rig->batch_count == 0 &&
           !(step->needs & (YURE_NEEDS_PLANE | YURE_NEEDS_HINGE)) && !in->frame->sweep_world &&
           (rig->rules.swept || !has_colliders);
}

static void limit(const yure_evaluation *in, const yure_node *node, yure_step *step)
{
    if (YURE_RARELY(node->state->easing) && (step->needs & (YURE_NEEDS_PLANE | YURE_NEEDS_HINGE)))
        yure_limit_with_slack(in, node, step);
    else
        in->kernels->limit(step);
}

static void simulate(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    const yure_rig *rig = in->rig;
    const bool has_colliders = rig->collider_count + in->frame->collider_count > 0;
    step->obstacle_count = 0;
    if (rig->sync_count > 0)
        YURE_IN_ZONE(in, "SyncBones", step->pose = sync_targets(in, step));
    if (YURE_RARELY(rig->passenger_count > 0))
        yure_turn_riding_pose(in, step);
    yure_prepare_chains(in, node, step);
    YURE_IN_ZONE(in, "Forces", yure_add_forces(in, node, step));
    YURE_IN_ZONE(in, "Move", move_freely(in, node, step));
    if (rig->rules.explicit_links)
        YURE_IN_ZONE(in, "Springs", yure_integrate_springs(in, node, step));
    solve_links(in, node, step, rig->rules.sweeps_before);
    if (has_colliders && !rig->rules.swept)
        YURE_IN_ZONE(in, "Collide", yure_point_contact(in, node, step));
    if (in->frame->sweep_world)
        YURE_IN_ZONE(in, "SweepWorld", yure_sweep_world(in, step));
    if (rig->state_rows > rig->tree_rows)
        yure_feed_back_bridges(in, step);
    solve_links(in, node, step, rig->rules.sweeps_after);
    // A dragged root would jolt its strand, and swept contact could not show its first bone whole.
    if ((rig->rules.swept || rig->has_strands) && rig->has_linked_roots)
        yure_copy_points(step->next, step->pose, rig->root_rows);
    else if (rig->has_linked_roots)
        yure_recall_lost_roots(in, step);
    if (!keeps_limits(in, step, has_colliders))
        YURE_IN_ZONE(in, "Limits", limit(in, node, step));
    if (YURE_RARELY(rig->layers.cell_rows > 0))
        YURE_IN_ZONE(in, "Over", yure_lie_over(in, step));
    if (has_colliders && rig->rules.swept)
        YURE_IN_ZONE(in, "SweptContact", yure_swept_contact(in, node, step));
    if (step->give && !step->info.trial)
        in->kernels->measure_give(step, node->give);
    step->pose = step->to.pose;
    step->unturned = NULL;
}

// Only what is read before it is written: clearing all of it would cost a small rig dearly.
void yure_open_step(const yure_evaluation *in, const yure_node *node, yure_step *step)
{
    step->rig = in->rig;
    step->tunings = yure_tunings_of(node);
    step->needs = node->state->needs;
    step->size = in->size;
    step->shortest = in->shortest;
    if (in->rig->limits)
        step->mirror = in->mirror;
    step->unturned = NULL;
    step->chains = in->scratch.chains;
    step->swings = in->scratch.swings;
    step->inertia = in->scratch.inertia;
    step->strands = in->scratch.strands;
    step->obstacles = in->scratch.obstacles;
    step->bounds = in->scratch.bounds;
    step->near = in->scratch.near;
    step->give = step->needs & YURE_NEEDS_CONE ? node->give : NULL;
    step->is_legacy = step->is_slow = step->is_wedged = step->has_tuned_rows = false;
    step->frame_end = 0;
}

void yure_set_roll_time(const yure_node *node, yure_step *step, double seconds)
{
    const double half_turns = fmin(seconds, 0.5) / 2; // at one turn a second
    step->rolls = (yure_rolls){node->state->has_loose_rolls, node->loose_rolls, node->rolls, 1, 0};
    if (!step->rolls.any)
        return;
    step->rolls.most_cos = (float)yure_cosine(half_turns);
    step->rolls.most_sin = (float)yure_sine(half_turns);
}

static void begin_step(const yure_evaluation *in, const yure_node *node, yure_step *step,
                       double length, bool is_trial)
{
    const yure_node_state *state = node->state;
    const yure_clock *clock = &state->clock;
    step->info = (yure_step_info){clock->time + length, (float)length, is_trial};
    step->travel = yure_rigid_between(step->from.placement, step->to.placement);
    step->length = (float)length;
    step->coast =
        length == clock->last_length ? 1 : (float)(length / fmax(clock->last_length, 1e-4));
    step->pose = step->to.pose;
    step->rotations = step->to.rotations;
    step->now = yure_points_now(node);
    step->before = yure_points_before(node);
    step->next = is_trial ? in->scratch.trial : yure_points_before(node);
    yure_feel_motion(in, &step->travel, &step->motion);
    step->contacts = 0;
    step->is_slow = is_trial;
    step->is_wedged = false;
    yure_set_roll_time(node, step, is_trial ? clock->carried : length);
}

// Dust is many steps of decay away from a denormal, so an occasional sweep will do.
static void sweep_dust(const yure_evaluation *in, yure_node *node, const yure_step *step)
{
    const int steps_between_sweeps = 8;
    node->state->dust_clock = (uint8_t)((node->state->dust_clock + 1) % steps_between_sweeps);
    if (node->state->dust_clock > 0)
        return;
    in->kernels->sweep_dust(step, node->points[0]);
    in->kernels->sweep_dust(step, node->points[1]);
    if (node->spring_carry)
        in->kernels->sweep_dust(step, node->spring_carry);
}

static void commit(const yure_evaluation *in, yure_node *node, yure_step *step, double length)
{
    yure_node_state *state = node->state;
    if (in->rig->has_base_bones)
        yure_remember_base_bones(in, node, step);
    state->last_motion = step->travel;
    state->clock.time += length;
    state->clock.last_length = length;
    state->unsteady_steps = (uint8_t)(state->unsteady_steps - (state->unsteady_steps > 0));
    state->fresh_steps = (uint8_t)(state->fresh_steps - (state->fresh_steps > 0));
    state->unsettled_steps = (uint8_t)(state->unsettled_steps - (state->unsettled_steps > 0));
    state->disturbed = state->lengths_are_off = false;
    if (state->force_count > 0 || state->override_count > 0)
        yure_retire_effects(node);
    node->counters.contacts += step->contacts;
    step->from = step->to;
}

void yure_take_step(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                    yure_step *step, double length, bool is_trial)
{
    begin_step(in, node, step, length, is_trial);
    yure_tune_step(in, node, step);
    const bool is_still = !is_trial && resting->is_still && !node->state->disturbed &&
                          !yure_effects_vary(in, node, step);
    if (is_still && yure_is_at_rest(node)) {
        yure_count_resting_step(node, step);
        commit(in, node, step, length);
        return;
    }
    if (in->rig->rules.sleeps && !is_trial)
        yure_wake_disturbed(in, node, resting, step);
    else if (in->rig->rules.sleeps && resting->has_resting)
        yure_wake_for_trial(in, node, resting, step);
    if (resting->has_active && !is_trial)
        sweep_dust(in, node, step);
    if (resting->has_active && YURE_RARELY(in->rig->layers.turn_count > 0))
        yure_step_in_turns(in, node, step, simulate);
    else if (resting->has_active)
        simulate(in, node, step);
    if (is_trial)
        return;
    // When all sleep under a still pose, the particles need not even be copied.
    if (resting->has_active || resting->has_muted || resting->pose_moved) {
        if (resting->has_resting)
            yure_follow_pose(in, step, step->from.pose);
        node->state->newest = !node->state->newest;
        node->state->has_loose_rolls = in->kernels->keep_rolls(step, yure_points_now(node));
    }
    if (in->rig->rules.sleeps)
        yure_doze(in, node, resting, step);
    if (is_still)
        yure_watch_rest(in, node, resting, step);
    else
        node->state->rest_time = 0;
    commit(in, node, step, length);
}
