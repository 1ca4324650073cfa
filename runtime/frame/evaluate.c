// One frame, from the host's pose to the host's pose.
#include "frame/frame.h"

#include "base/float_mode.h"

static const yure_settings DEFAULT_SETTINGS = {
    .size = sizeof(yure_settings), .fixed_substepping = true, .max_substeps = 4};

static double scaled_time(const yure_node *node, const yure_frame *frame)
{
    const double longest = 1e9; // seconds: any hitch, and still far from overflow
    return (frame->delta_time < longest ? frame->delta_time : longest) * node->state->time_scale;
}

static bool is_switched_off(const yure_node *node, const yure_frame *frame)
{
    return node->state->alpha == 0 || !(node->state->needs & YURE_NEEDS_RUNNING) ||
           frame->lod > node->rig->rules.lod_threshold;
}

// Time passes for forces and overrides, and the chains will start again from the pose.
static void idle(yure_node *node, const yure_frame *frame)
{
    if (node->state->started)
        yure_node_reset(node);
    node->state->clock.time += scaled_time(node, frame);
    yure_retire_effects(node);
    node->counters = (yure_counters){.resting_particles = node->rig->particle_count};
    yure_pass_pose_through(node->rig, frame);
}

// Only what is read before it is written: clearing all of the work would cost a small rig dearly.
static void begin_work(yure_work *work, yure_node *node, const yure_frame *frame, int32_t simd)
{
    yure_carver carver = {.buffer = yure_align(frame->scratch)};
    yure_lay_out_scratch(node, &carver, &work->scratch);
    work->node = node;
    work->rig = node->rig;
    work->frame = frame;
    work->kernels = yure_kernels_for(simd);
    work->where = yure_whereabouts_in(frame);
    work->per_scale = yure_per_scale(&work->where);
    work->solid_rows = yure_solid_rows(node, frame->collider_count);
    work->is_legacy = work->has_tuned_rows = false;
    yure_step *step = &work->step;
    step->rig = node->rig;
    step->tunings = yure_tunings_of(node);
    step->needs = node->state->needs;
    step->chains = work->scratch.chains;
    step->swings = work->scratch.swings;
    step->obstacles = work->scratch.obstacles;
    step->give = step->needs & YURE_NEEDS_CONE ? node->give : NULL;
}

static void simulate(yure_work *work, yure_checker *check, const yure_settings *settings,
                     int32_t simd)
{
    yure_node *node = work->node;
    const yure_plan plan =
        yure_plan_frame(&node->state->clock, settings, scaled_time(node, work->frame));
    const yure_vec3_row *wind = NULL;
    bool is_sound = false;
    YURE_IN_ZONE(work, "ReadPose", is_sound = yure_read_pose(work, check));
    if (!is_sound || ((plan.kept > 0 || node->state->warm_up_steps > 0) &&
                      !yure_ask_for_wind(work, check, &wind)))
        return;
    node->counters = (yure_counters){.simd = simd};
    yure_advance(work, &plan, wind);
    yure_present(work, settings);
}

static YURE_OUTLINE void evaluate(yure_checker *check, yure_node *node, const yure_frame *frame)
{
    if (!yure_check_frame(check, node, frame))
        return;
    if (is_switched_off(node, frame)) {
        idle(node, frame);
        return;
    }
    const yure_settings *settings = frame->settings ? frame->settings : &DEFAULT_SETTINGS;
    const int32_t simd = settings->simd == YURE_SIMD_AUTO ? node->rig->simd : settings->simd;
    yure_work work;
    begin_work(&work, node, frame, simd);
    YURE_IN_ZONE(&work, "Evaluate", simulate(&work, check, settings, simd));
}

yure_result yure_node_evaluate(yure_node *node, const yure_frame *frame, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    const uint64_t host_mode = yure_enter_default_float_mode();
    evaluate(&check, node, frame);
    yure_restore_float_mode(host_mode);
    return check.result;
}
