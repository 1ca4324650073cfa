// One step, fixed or legacy, committed or trial: the order of its stages.
#include "solve/work.h"

// The pose as the sync bones lean it.
static const yure_vec3_row *sync_targets(yure_work *work)
{
    const yure_rig *rig = work->rig;
    yure_vec3_row *targets = work->scratch.targets;
    yure_copy_points(targets, work->moment.pose, rig->tree_rows);
    for (uint32_t i = 0; i < rig->sync_count; ++i) {
        const yure_sync *sync = &rig->syncs[i];
        const vec3s source = yure_get_solid(work->moment.solids, sync->marker).origin;
        const vec3s travel = yure_add_scaled(source, sync->rest, -work->step.size);
        const float distance = glms_vec3_norm(travel) / glm_max(work->step.size, FLT_MIN);
        vec3s shift =
            glms_vec3_scale(glms_vec3_mul(travel, sync->scale),
                            yure_read_spans(rig->spans, sync->distance_curve, distance, 1));
        for (int axis = 0; axis < 3; ++axis) {
            const int32_t counted = shift.raw[axis] > 0 ? YURE_SYNC_POSITIVE : YURE_SYNC_NEGATIVE;
            if (sync->directions[axis] != YURE_SYNC_BOTH && sync->directions[axis] != counted)
                shift.raw[axis] = 0;
        }
        if (!yure_is_zero(shift))
            work->kernels->sync(&work->step, sync, source, shift, targets);
    }
    if (rig->has_subdivisions)
        work->kernels->pose_between(rig, targets, NULL);
    return targets;
}

static void move_freely(yure_work *work)
{
    const yure_rig *rig = work->rig;
    yure_step *step = &work->step;
    if (rig->rules.explicit_links)
        yure_remember_coasting(work);
    if (rig->has_placed)
        step->waiting = yure_find_waiting(work);
    work->kernels->move(step);
    if (rig->has_placed)
        work->kernels->place_between(step, rig->root_rows, rig->tree_rows);
    if (rig->state_rows > rig->tree_rows) {
        work->kernels->place_between(step, rig->tree_rows, rig->state_rows);
        yure_copy_points(work->scratch.bridge_spots, step->next + rig->tree_rows,
                         rig->state_rows - rig->tree_rows);
    }
}

static void solve_links(yure_work *work, int32_t sweeps)
{
    if (work->rig->batch_count > 0 && sweeps > 0 && !work->rig->rules.explicit_links)
        YURE_IN_ZONE(work, "Links", yure_solve_links(work, sweeps));
}

static void limit(yure_work *work)
{
    if (YURE_RARELY(work->node->state->easing) &&
        (work->step.needs & (YURE_NEEDS_PLANE | YURE_NEEDS_HINGE)))
        yure_limit_with_slack(work);
    else
        work->kernels->limit(&work->step);
}

static void simulate(yure_work *work)
{
    const yure_rig *rig = work->rig;
    yure_step *step = &work->step;
    const bool has_colliders = rig->collider_count + work->frame->collider_count > 0;
    step->obstacle_count = 0;
    if (rig->sync_count > 0)
        YURE_IN_ZONE(work, "SyncBones", step->pose = sync_targets(work));
    yure_prepare_chains(work);
    YURE_IN_ZONE(work, "Forces", yure_add_forces(work));
    YURE_IN_ZONE(work, "Move", move_freely(work));
    if (rig->rules.explicit_links)
        YURE_IN_ZONE(work, "Springs", yure_integrate_springs(work));
    solve_links(work, rig->rules.sweeps_before);
    if (has_colliders && !rig->rules.swept)
        YURE_IN_ZONE(work, "Collide", yure_point_contact(work));
    if (work->frame->sweep_world)
        YURE_IN_ZONE(work, "SweepWorld", yure_sweep_world(work));
    if (rig->state_rows > rig->tree_rows)
        yure_feed_back_bridges(work);
    solve_links(work, rig->rules.sweeps_after);
    if (rig->rules.swept && rig->has_linked_roots) // or the first bones could not be shown whole
        yure_copy_points(step->next, step->pose, rig->root_rows);
    else if (rig->has_linked_roots)
        yure_recall_lost_roots(work);
    YURE_IN_ZONE(work, "Limits", limit(work));
    if (has_colliders && rig->rules.swept)
        YURE_IN_ZONE(work, "SweptContact", yure_swept_contact(work));
    if (step->give && !work->info.trial)
        work->kernels->measure_give(step, work->node->give);
    step->pose = work->moment.pose;
}

static void begin_step(yure_work *work, double length, bool is_trial)
{
    const yure_node_state *state = work->node->state;
    const yure_clock *clock = &state->clock;
    yure_step *step = &work->step;
    work->info = (yure_step_info){clock->time + length, (float)length, is_trial};
    work->motion = yure_rigid_between(work->last.placement, work->moment.placement);
    work->motion_before = state->last_motion;
    step->length = (float)length;
    step->coast =
        length == clock->last_length ? 1 : (float)(length / fmax(clock->last_length, 1e-4));
    step->pose = work->moment.pose;
    step->rotations = work->moment.rotations;
    step->now = yure_points_now(work->node);
    step->before = yure_points_before(work->node);
    step->next = is_trial ? work->scratch.trial : yure_points_before(work->node);
    step->motion = yure_felt_motion(work, work->motion);
    step->contacts = 0;
}

// Dust is many steps of decay away from a denormal, so an occasional sweep will do.
static void sweep_dust(const yure_work *work)
{
    const int steps_between_sweeps = 8;
    yure_node *node = work->node;
    node->state->dust_clock = (uint8_t)((node->state->dust_clock + 1) % steps_between_sweeps);
    if (node->state->dust_clock > 0)
        return;
    work->kernels->sweep_dust(&work->step, node->points[0]);
    work->kernels->sweep_dust(&work->step, node->points[1]);
    if (node->spring_carry)
        work->kernels->sweep_dust(&work->step, node->spring_carry);
}

static void commit(yure_work *work, double length)
{
    yure_node *node = work->node;
    yure_node_state *state = node->state;
    if (work->rig->rules.sleeps)
        yure_doze(work);
    if (yure_is_calm(work))
        yure_calm(work);
    if (work->rig->has_base_bones)
        yure_remember_base_bones(work);
    state->last_motion = work->motion;
    state->clock.time += length;
    state->clock.last_length = length;
    state->unsteady_steps = (uint8_t)(state->unsteady_steps - (state->unsteady_steps > 0));
    state->fresh_steps = (uint8_t)(state->fresh_steps - (state->fresh_steps > 0));
    state->unsettled_steps = (uint8_t)(state->unsettled_steps - (state->unsettled_steps > 0));
    state->disturbed = state->lengths_are_off = false;
    if (state->force_count > 0 || state->override_count > 0)
        yure_retire_effects(node);
    node->counters.contacts += work->step.contacts;
    work->last = work->moment;
}

void yure_take_step(yure_work *work, double length, bool is_trial)
{
    begin_step(work, length, is_trial);
    yure_tune_step(work);
    if (work->rig->rules.sleeps && !is_trial)
        yure_wake_disturbed(work);
    if (work->has_active && !is_trial)
        sweep_dust(work);
    if (work->rig->rules.swept && !is_trial)
        yure_watch_calm(work);
    if (work->has_active)
        simulate(work);
    if (is_trial)
        return;
    // When all sleep under a still pose, the particles need not even be copied.
    if (work->has_active || work->has_muted || work->has_frozen || work->pose_moved) {
        if (work->has_resting)
            yure_follow_pose(work, work->last.pose);
        work->node->state->newest = !work->node->state->newest;
    }
    commit(work, length);
}
