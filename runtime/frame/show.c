// From the state after the steps to the host's pose. Nothing here changes the node's motion.
#include "frame/frame.h"

// A share of the way from the state to another, at this frame's lengths.
static void show_blend(yure_work *work, const yure_vec3_row *towards, float share)
{
    yure_step *step = &work->step;
    step->pose = work->scratch.pose.positions;
    step->now = yure_points_now(work->node);
    step->next = work->scratch.shown;
    if (work->has_active)
        work->kernels->blend_states(step, towards, share);
    if (work->has_resting)
        yure_follow_pose(work, work->last.pose);
}

// Takes a trial step, with inputs that go on from the last step's through this frame's, and blends
// towards it. The blend's own inputs are then this frame's, so nothing is shown late.
static void look_ahead(yure_work *work, float lag)
{
    const yure_node *node = work->node;
    const yure_scratch *scratch = &work->scratch;
    const float share = glm_max(lag, (float)YURE_SNAP); // or the inputs would go on without bound
    const float reach = 1 / share;
    work->moment = yure_frame_moment(work);
    if (work->has_active) {
        work->kernels->blend_points(work->rig, work->last.pose, work->moment.pose, reach,
                                    scratch->step_poses[0]);
        work->kernels->blend_solids(work->solid_rows, work->last.solids, work->moment.solids, reach,
                                    scratch->step_solids[0]);
        work->moment.pose = scratch->step_poses[0];
        work->moment.solids = scratch->step_solids[0];
        work->moment.placement = yure_travel_beyond(work->last.placement, reach);
        work->moment.air = node->state->has_wind ? node->wind : NULL;
        yure_take_step(work, node->state->clock.step_length, true);
    }
    show_blend(work, scratch->trial, share);
}

static void push_out(yure_work *work)
{
    const yure_rig *rig = work->rig;
    yure_step *step = &work->step;
    yure_copy_points(step->next, step->pose, rig->root_rows);
    if (rig->state_rows > rig->tree_rows)
        work->kernels->place_between(step, rig->tree_rows, rig->state_rows);
    work->moment = yure_frame_moment(work);
    yure_clear_picture(work);
}

// Settings as the last step would have them, for a frame that took none.
static void tune_for_showing(yure_work *work)
{
    work->info = (yure_step_info){.time = yure_clock_now(&work->node->state->clock), .trial = true};
    work->step.length = 0;
    work->is_legacy = false;
    yure_tune_step(work);
}

static const yure_vec3_row *find_positions(yure_work *work, const yure_settings *settings)
{
    const yure_rig *rig = work->rig;
    const yure_node_state *state = work->node->state;
    const bool looks_ahead =
        state->clock.carried > 0 && settings->presentation == YURE_PRESENTATION_SMOOTH;
    // In a calm all frames do, or a wedged chain would flicker between its state and its picture.
    const bool pushes_out = rig->rules.swept && work->solid_rows > 0 && work->has_active &&
                            (state->clock.carried > 0 ||
                             state->unsettled_steps == YURE_UNSETTLED_STEPS || yure_is_calm(work));
    yure_step *step = &work->step;
    step->pose = work->scratch.pose.positions;
    step->now = yure_points_now(work->node);
    step->next = work->scratch.shown;
    work->node->counters.looked_ahead = looks_ahead;
    const bool mends_lengths = state->lengths_are_off && state->clock.carried == 0;
    if (!looks_ahead && !pushes_out && !mends_lengths)
        return step->now;
    if (looks_ahead) {
        YURE_IN_ZONE(work, "LookAhead",
                     look_ahead(work, (float)(state->clock.carried / state->clock.step_length)));
    } else {
        tune_for_showing(work);
        yure_copy_points(step->next, step->now, rig->state_rows);
        if (mends_lengths)
            show_blend(work, step->now, 0);
    }
    if (pushes_out)
        YURE_IN_ZONE(work, "SweptContact", push_out(work));
    return step->next;
}

// A stretched tip shows as its bone's scale: longer along it, and thinner to keep the volume.
static void scale_jigglers(const yure_work *work, const yure_picture *picture)
{
    const yure_rig *rig = work->rig;
    for (uint32_t i = 0; i < rig->jiggler_count; ++i) {
        const yure_jiggler *jiggler = &rig->jigglers[i];
        const yure_tuning *tuning =
            &work->step.tunings[rig->rows[yure_row_of(jiggler->tip_slot)]
                                    .chains[yure_lane_of(jiggler->tip_slot)]];
        const float animated =
            glms_vec3_distance(yure_get_vec3(picture->pose->positions, jiggler->tip_slot),
                               yure_get_vec3(picture->pose->positions, jiggler->slot));
        if (tuning->stretch + tuning->squash == 0 || animated < work->step.shortest ||
            !yure_has_slot(picture->lanes, jiggler->slot))
            continue;
        const float shown = glms_vec3_distance(yure_get_vec3(picture->positions, jiggler->tip_slot),
                                               yure_get_vec3(picture->positions, jiggler->slot));
        const float along =
            glm_clamp(shown / animated, glm_max(1 - tuning->squash, 0.01F), 1 + tuning->stretch);
        const int32_t offset =
            rig->rows[yure_row_of(jiggler->slot)].offsets[yure_lane_of(jiggler->slot)];
        for (int axis = 0; axis < 3; ++axis)
            picture->out[offset / YURE_TRANSFORM_FLOATS].scale[axis] *=
                jiggler->along >> axis & 1U ? along : 1 / sqrtf(along);
    }
}

static void copy_written_bones(const yure_rig *rig, const yure_frame *frame,
                               const yure_transform *from)
{
    yure_transform *out = frame->out_pose;
    const int32_t *bones = rig->written_bones;
    const bool all_exist = frame->lod <= rig->lowest_lod;
    for (uint32_t i = 0, count = from == out ? 0 : rig->written_count; i < count; ++i)
        if (all_exist || rig->bones[bones[i]].max_lod >= frame->lod)
            out[bones[i]] = from[bones[i]];
}

void yure_pass_pose_through(const yure_rig *rig, const yure_frame *frame)
{
    copy_written_bones(rig, frame, frame->pose);
}

// Leaves muted islands out of the picture.
static const uint8_t *find_written_lanes(yure_work *work)
{
    const yure_rig *rig = work->rig;
    const yure_scratch *scratch = &work->scratch;
    work->step.active = work->has_muted ? scratch->shown_lanes : rig->live;
    for (uint32_t r = 0; r < rig->all_rows && work->has_muted; ++r) {
        scratch->shown_lanes[r] = (uint8_t)(rig->live[r] & ~(uint32_t)scratch->muted[r]);
        scratch->written_lanes[r] = scratch->shown_lanes[r] & rig->bone_lanes[r];
    }
    return work->has_muted ? scratch->written_lanes : rig->bone_lanes;
}

// Whether the last step has left the very swings that this picture needs.
static bool has_swings_of_step(const yure_work *work, const yure_vec3_row *positions)
{
    const yure_rig *rig = work->rig;
    return rig->has_springs && !rig->rules.swept && rig->sync_count == 0 && !work->has_resting &&
           work->node->counters.steps > 0 && work->node->state->step_is_frame &&
           positions == yure_points_now(work->node);
}

// A sleeping character under a still pose shows the same swings again.
static void find_still_swings(yure_work *work, const yure_vec3_row *positions)
{
    const yure_rig *rig = work->rig;
    yure_step *step = &work->step;
    yure_still_picture *still = &work->node->still;
    step->swings = still->swings;
    if (still->shortest == step->shortest &&
        !work->kernels->points_differ(rig, still->pose, step->pose) &&
        !work->kernels->points_differ(rig, still->positions, positions))
        return;
    still->shortest = step->shortest;
    yure_copy_points(still->pose, step->pose, rig->tree_rows);
    yure_copy_points(still->positions, positions, rig->tree_rows);
    work->kernels->find_swings(step, positions);
}

static void compose_picture(yure_work *work, yure_picture *picture)
{
    const yure_rig *rig = work->rig;
    const yure_scratch *scratch = &work->scratch;
    const yure_node_state *state = work->node->state;
    picture->lanes = find_written_lanes(work);
    if (!work->has_active && !work->has_muted && rig->rules.sleeps)
        find_still_swings(work, picture->positions);
    else if (!has_swings_of_step(work, picture->positions))
        work->kernels->find_swings(&work->step, picture->positions);
    picture->swings = work->step.swings;
    if (state->alpha < 1 || (work->step.needs & YURE_NEEDS_BLEND)) {
        work->kernels->fade(&work->step, state->alpha, picture->positions, scratch->spare[0],
                            scratch->faded_swings);
        picture->positions = scratch->spare[0];
        picture->swings = scratch->faded_swings;
    } else if (rig->has_linked_roots ||
               (picture->positions != scratch->shown && !state->step_is_frame) ||
               work->node->counters.steps == 0) {
        // Roots are drawn at the pose, wherever links or a held step have their particles.
        if (picture->positions != scratch->shown)
            yure_copy_points(scratch->shown, picture->positions, rig->tree_rows);
        yure_copy_points(scratch->shown, scratch->pose.positions, rig->root_rows);
        picture->positions = scratch->shown;
    }
}

static void write_pose(const yure_work *work, yure_picture *picture)
{
    const yure_frame *frame = work->frame;
    const bool is_patched = yure_whole_pose(work) != frame->pose;
    picture->out = is_patched ? work->scratch.patched : frame->out_pose;
    if (!is_patched)
        yure_pass_pose_through(work->rig, frame);
    if (frame->pose_space == YURE_POSE_LOCAL)
        work->kernels->scatter_local(picture);
    else
        work->kernels->scatter(picture);
    if (work->step.needs & YURE_NEEDS_JIGGLE)
        scale_jigglers(work, picture);
    if (is_patched)
        copy_written_bones(work->rig, frame, picture->out);
}

void yure_present(yure_work *work, const yure_settings *settings)
{
    const yure_scratch *scratch = &work->scratch;
    if (work->has_frozen && work->node->state->clock.carried > 0) {
        work->moment = yure_frame_moment(work);
        yure_thaw_picture(work);
    }
    const yure_vec3_row *positions = find_positions(work, settings);
    yure_picture picture = {.rig = work->rig,
                            .pose = &scratch->pose,
                            .positions = positions,
                            .support = scratch->support,
                            .turned = scratch->turned};
    yure_begin_zone(work, "Yure_WritePose");
    compose_picture(work, &picture);
    write_pose(work, &picture);
    yure_end_zone(work, "Yure_WritePose");
    if (work->frame->draw_line) {
        tune_for_showing(work);
        yure_draw(work, positions);
    }
}
