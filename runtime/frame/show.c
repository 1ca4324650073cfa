// From the state after the steps to the host's pose. Nothing here changes the node's motion.
#include "frame/frame.h"

#include "collide/contact.h"

// A share of the way from the state to another, at this frame's lengths.
static void show_blend(const yure_evaluation *in, const yure_node *node,
                       const yure_resting *resting, yure_step *step, const yure_vec3_row *towards,
                       float share)
{
    step->pose = in->scratch.pose.positions;
    step->now = yure_points_now(node);
    step->next = in->scratch.shown;
    if (resting->has_active)
        in->kernels->blend_states(step, towards, share);
    if (resting->has_resting)
        yure_follow_pose(in, step, step->from.pose);
}

// Takes a trial step, with inputs that go on from the last step's through this frame's, and blends
// towards it. The blend's own inputs are then this frame's, so nothing is shown late.
static void look_ahead(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                       yure_step *step, float lag)
{
    const yure_scratch *scratch = &in->scratch;
    const float share = glm_max(lag, (float)YURE_SNAP); // or the inputs would go on without bound
    const float reach = 1 / share;
    step->to = yure_frame_moment(in);
    if (resting->has_active || yure_may_wake(in, node, step)) {
        in->kernels->blend_points(in->rig, step->from.pose, step->to.pose, reach,
                                  scratch->step_poses[0]);
        in->kernels->blend_solids(in->solid_rows, step->from.solids, step->to.solids, reach,
                                  scratch->step_solids[0]);
        step->to.pose = scratch->step_poses[0];
        step->to.solids = scratch->step_solids[0];
        step->to.placement = yure_travel_beyond(step->from.placement, reach);
        step->to.air = node->state->has_wind ? node->wind : NULL;
        yure_take_step(in, node, resting, step, node->state->clock.step_length, true);
    }
    show_blend(in, node, resting, step, scratch->trial, share);
}

static void push_out(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    const yure_rig *rig = in->rig;
    yure_copy_points(step->next, step->pose, rig->root_rows);
    if (rig->state_rows > rig->tree_rows)
        in->kernels->place_between(step, rig->tree_rows, rig->state_rows);
    step->to = yure_frame_moment(in);
    if (YURE_RARELY(rig->layers.carried_count > 0))
        yure_picture_in_turns(in, node, step, yure_clear_picture);
    else
        yure_clear_picture(in, node, step);
}

// Settings as the last step would have them, for a frame that took none.
static void tune_for_showing(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    step->info = (yure_step_info){.time = yure_clock_now(&node->state->clock), .trial = true};
    step->length = 0;
    step->is_legacy = false;
    yure_tune_step(in, node, step);
}

static const yure_vec3_row *find_positions(const yure_evaluation *in, yure_node *node,
                                           yure_resting *resting, yure_step *step,
                                           const yure_settings *settings)
{
    const yure_rig *rig = in->rig;
    const yure_node_state *state = node->state;
    // A force or an override may be about to end the rest.
    const bool rests = yure_is_at_rest(node) && state->force_count + state->override_count == 0;
    const bool looks_ahead =
        !rests && state->clock.carried > 0 && settings->presentation == YURE_PRESENTATION_SMOOTH;
    const bool pushes_out =
        !rests && rig->rules.swept && in->solid_rows > 0 &&
        (state->clock.carried > 0 || state->unsettled_steps == YURE_UNSETTLED_STEPS);
    step->pose = in->scratch.pose.positions;
    step->now = yure_points_now(node);
    step->next = in->scratch.shown;
    node->counters.looked_ahead = looks_ahead;
    const bool mends_lengths = state->lengths_are_off && state->clock.carried == 0;
    if (!looks_ahead && !(pushes_out && resting->has_active) && !mends_lengths)
        return step->now;
    if (looks_ahead) {
        YURE_IN_ZONE(in, "LookAhead",
                     look_ahead(in, node, resting, step,
                                (float)(state->clock.carried / state->clock.step_length)));
    } else {
        tune_for_showing(in, node, step);
        yure_copy_points(step->next, step->now, rig->state_rows);
        if (mends_lengths)
            show_blend(in, node, resting, step, step->now, 0);
    }
    // Between two states that are clear and near each other, the blend is clear too.
    const bool is_clear =
        step->is_slow && state->unsettled_steps == 0 && rig->layers.carried_count == 0;
    if (pushes_out && resting->has_active && !is_clear)
        YURE_IN_ZONE(in, "SweptContact", push_out(in, node, step));
    return step->next;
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
static const uint8_t *find_written_lanes(const yure_evaluation *in, const yure_resting *resting,
                                         yure_step *step)
{
    const yure_rig *rig = in->rig;
    const yure_scratch *scratch = &in->scratch;
    step->active = resting->has_muted ? scratch->shown_lanes : rig->live;
    for (uint32_t r = 0; r < rig->all_rows && resting->has_muted; ++r) {
        scratch->shown_lanes[r] = (uint8_t)(rig->live[r] & ~(uint32_t)scratch->muted[r]);
        scratch->written_lanes[r] = scratch->shown_lanes[r] & rig->bone_lanes[r];
    }
    return resting->has_muted ? scratch->written_lanes : rig->bone_lanes;
}

// Whether the last step has left the very swings that this picture needs.
static bool has_swings_of_step(const yure_evaluation *in, const yure_node *node,
                               const yure_resting *resting, const yure_vec3_row *positions)
{
    const yure_rig *rig = in->rig;
    return rig->has_springs && !rig->rules.swept && rig->sync_count == 0 &&
           rig->layers.turn_count == 0 && !yure_is_at_rest(node) && !resting->has_resting &&
           node->counters.steps > 0 && node->state->step_is_frame &&
           positions == yure_points_now(node);
}

// A sleeping character under a still pose shows the same swings again.
static void find_still_swings(const yure_evaluation *in, yure_node *node, yure_step *step,
                              const yure_vec3_row *positions)
{
    const yure_rig *rig = in->rig;
    yure_still_picture *still = &node->still;
    step->swings = still->swings;
    if (still->shortest == step->shortest &&
        !in->kernels->points_differ(rig, still->pose, step->pose) &&
        !in->kernels->points_differ(rig, still->positions, positions))
        return;
    still->shortest = step->shortest;
    yure_copy_points(still->pose, step->pose, rig->tree_rows);
    yure_copy_points(still->positions, positions, rig->tree_rows);
    in->kernels->find_swings(step, positions);
}

static void compose_picture(const yure_evaluation *in, yure_node *node, const yure_resting *resting,
                            yure_step *step, yure_picture *picture)
{
    const yure_rig *rig = in->rig;
    const yure_scratch *scratch = &in->scratch;
    const yure_node_state *state = node->state;
    picture->lanes = find_written_lanes(in, resting, step);
    if (!resting->has_active && !resting->has_muted && rig->rules.sleeps)
        find_still_swings(in, node, step, picture->positions);
    else if (!has_swings_of_step(in, node, resting, picture->positions))
        in->kernels->find_swings(step, picture->positions);
    picture->swings = step->swings;
    const float alpha = yure_shown_alpha(state);
    if (alpha < 1 || (step->needs & YURE_NEEDS_BLEND)) {
        in->kernels->fade(step, alpha, picture->positions, scratch->faded, scratch->faded_swings);
        picture->positions = scratch->faded;
        picture->swings = scratch->faded_swings;
    } else if (rig->has_linked_roots ||
               (picture->positions != scratch->shown && !state->step_is_frame) ||
               node->counters.steps == 0) {
        // Roots are drawn at the pose, wherever links or a held step have their particles.
        if (picture->positions != scratch->shown)
            yure_copy_points(scratch->shown, picture->positions, rig->tree_rows);
        yure_copy_points(scratch->shown, scratch->pose.positions, rig->root_rows);
        picture->positions = scratch->shown;
    }
}

static void write_pose(const yure_evaluation *in, const yure_step *step, yure_picture *picture)
{
    const yure_frame *frame = in->frame;
    const bool is_patched = yure_whole_pose(in) != frame->pose;
    picture->out = is_patched ? in->scratch.patched : frame->out_pose;
    if (!is_patched)
        yure_pass_pose_through(in->rig, frame);
    if (step->needs & YURE_NEEDS_JIGGLE)
        yure_unturn_bobbing(in, step, picture);
    if (frame->pose_space == YURE_POSE_LOCAL)
        in->kernels->scatter_local(picture);
    else
        in->kernels->scatter(picture);
    if (in->has_lifts && frame->pose_space == YURE_POSE_LOCAL)
        yure_show_lifts(in, picture);
    if (step->needs & YURE_NEEDS_JIGGLE)
        yure_show_jiggle(in, step, picture);
    if (is_patched)
        copy_written_bones(in->rig, frame, picture->out);
}

void yure_show_particles(const yure_evaluation *in, const yure_vec3_row *positions,
                         const uint8_t *lanes)
{
    const yure_rig *rig = in->rig;
    yure_vec3_row *shown = in->scratch.trial;
    yure_copy_points(shown, in->scratch.pose.positions, rig->tree_rows);
    for (uint32_t r = 0; r < rig->tree_rows; ++r)
        FOR_EACH_BIT (lane, lanes[r])
            yure_set_vec3(&shown[r], lane, yure_get_vec3(&positions[r], lane));
    yure_place_bridges(in, shown);
    for (size_t i = 0; i < rig->particle_count; ++i)
        yure_vec3_to(yure_get_vec3(shown, rig->particles[i].slot),
                     in->frame->out_particles + 3 * i);
}

void yure_present(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                  yure_step *step, const yure_settings *settings)
{
    const yure_scratch *scratch = &in->scratch;
    step->rotations = scratch->pose.rotations;
    yure_set_roll_time(node, step, node->state->clock.carried);
    const yure_vec3_row *positions = find_positions(in, node, resting, step, settings);
    yure_picture picture = {.rig = in->rig,
                            .pose = &scratch->pose,
                            .positions = positions,
                            .support = scratch->support,
                            .turned = scratch->turned};
    yure_begin_zone(in, "Yure_WritePose");
    compose_picture(in, node, resting, step, &picture);
    write_pose(in, step, &picture);
    if (YURE_RARELY(in->rig->layers.carried_count > 0))
        yure_show_carried(in, node, step, &picture);
    if (YURE_RARELY(in->frame->out_particles))
        yure_show_particles(in, picture.positions, step->active);
    yure_end_zone(in, "Yure_WritePose");
    if (in->frame->draw_line) {
        tune_for_showing(in, node, step);
        yure_draw(in, node, resting, step, positions);
    }
}
