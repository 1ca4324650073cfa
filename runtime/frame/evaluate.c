// One frame, from the host's pose to the host's pose.
#include "frame/frame.h"

#include "base/float_mode.h"
#include "collide/contact.h"
#include "frame/check_frame.h"

static const yure_settings DEFAULT_SETTINGS = {
    .size = sizeof(yure_settings), .fixed_substepping = true, .max_substeps = 4};

static double scaled_time(const yure_node *node, const yure_frame *frame)
{
    const double longest = 1e9; // seconds: any hitch, and still far from overflow
    return (frame->delta_time < longest ? frame->delta_time : longest) * node->state->time_scale;
}

// Where the fade at `lod_threshold` stands after this frame.
static float lod_fade_after(const yure_node *node, const yure_frame *frame)
{
    const double fade_time = 0.5; // seconds
    const float fade = node->state->lod_fade;
    const bool is_near = frame->lod <= node->rig->rules.lod_threshold;
    if (fade < 0 || fade == (float)is_near)
        return (float)is_near;
    const float change = (float)(scaled_time(node, frame) / fade_time);
    return glm_clamp_zo(is_near ? fade + change : fade - change);
}

static bool is_switched_off(const yure_node *node, const yure_frame *frame)
{
    return node->state->alpha == 0 || !(node->state->needs & YURE_NEEDS_RUNNING) ||
           (frame->lod > node->rig->rules.lod_threshold &&
            (!node->state->started || lod_fade_after(node, frame) == 0));
}

// Time passes for forces and overrides, and the chains will start again from the pose.
static void idle(yure_node *node, const yure_frame *frame)
{
    if (node->state->started)
        yure_node_reset(node);
    node->state->has_last_frame = false;
    node->state->lod_fade = frame->lod <= node->rig->rules.lod_threshold ? 1 : 0;
    node->state->clock.time += scaled_time(node, frame);
    yure_retire_effects(node);
    node->counters = (yure_counters){.resting_particles = node->rig->particle_count};
    yure_pass_pose_through(node->rig, frame);
}

// Only what is read before it is written: clearing all of it would cost a small rig dearly.
static void begin_evaluation(yure_evaluation *in, const yure_node *node, const yure_frame *frame,
                             int32_t simd)
{
    yure_carver carver = {.buffer = yure_align(frame->scratch)};
    yure_lay_out_scratch(node, &carver, &in->scratch);
    in->rig = node->rig;
    in->frame = frame;
    in->kernels = yure_kernels_for(simd);
    yure_find_whereabouts(frame, &in->where);
    in->per_scale = yure_per_scale(&in->where);
    in->solid_rows = yure_solid_rows(node, frame->collider_count);
    in->has_lifts = false;
}

static void simulate(yure_evaluation *in, yure_node *node, yure_checker *check,
                     const yure_settings *settings, int32_t simd)
{
    const yure_plan plan =
        yure_plan_frame(&node->state->clock, settings, scaled_time(node, in->frame));
    const yure_vec3_row *wind = NULL;
    bool is_sound = false;
    YURE_IN_ZONE(in, "ReadPose", is_sound = yure_read_pose(in, node, check));
    if (!is_sound || ((plan.kept > 0 || node->state->warm_up_steps > 0) &&
                      !yure_ask_for_wind(in, node, check, &wind)))
        return;

    yure_resting resting;
    yure_step step;
    memset(&node->counters, 0, offsetof(yure_counters, forces)); // The others are found when read.
    node->counters.simd = simd;
    node->state->lod_fade = lod_fade_after(node, in->frame);
    if ((node->state->needs & YURE_NEEDS_RIDING_UP) && in->rig->garments.count > 0)
        yure_ride_up(in, yure_tunings_of(node), yure_shown_alpha(node->state));
    yure_open_step(in, node, &step);
    yure_advance(in, node, &resting, &step, &plan, wind);
    yure_present(in, node, &resting, &step, settings);
}

static YURE_OUTLINE void evaluate(yure_checker *check, yure_node *node, const yure_frame *given)
{
    yure_frame_copy copy;
    const yure_frame *frame = yure_take_frame(check, node, given, &copy);
    if (!frame)
        return;
    const bool is_off = is_switched_off(node, frame);
    if (is_off && !frame->out_particles) {
        idle(node, frame);
        return;
    }
    const yure_settings *settings = frame->settings ? frame->settings : &DEFAULT_SETTINGS;
    const int32_t simd = settings->simd == YURE_SIMD_AUTO ? node->rig->simd : settings->simd;
    yure_evaluation in;
    begin_evaluation(&in, node, frame, simd);
    if (!is_off) {
        YURE_IN_ZONE(&in, "Evaluate", simulate(&in, node, check, settings, simd));
    } else if (yure_read_pose(&in, node, check)) {
        yure_show_particles(&in, in.scratch.pose.positions, node->rig->live);
        idle(node, frame);
    }
}

yure_result yure_node_evaluate(yure_node *node, const yure_frame *frame, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    const uint64_t host_mode = yure_enter_default_float_mode();
    evaluate(&check, node, frame);
    yure_restore_float_mode(host_mode);
    return check.result;
}
