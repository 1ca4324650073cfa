// Contact within one step. When it is divided, particles march from `now` to where the undivided
// step put them, while the colliders move through the same step. So a chain that touches nothing
// keeps its path, at any count.
#include "collide/contact.h"
#include "solve/stages.h"

// One sweep over the links of the islands that point contact has pushed.
static void relax_touched_links(const yure_evaluation *in, const yure_step *step)
{
    const yure_rig *rig = in->rig;
    yure_step copy = *step;
    if (rig->batch_count == 0 || rig->rules.explicit_links ||
        rig->rules.sweeps_before + rig->rules.sweeps_after == 0)
        return;
    yure_mask_islands(rig, in->scratch.island_touched, in->scratch.touched);
    copy.active_links = in->scratch.touched.links;
    in->kernels->sweep_links(&copy, in->scratch.multipliers, true, NULL);
}

// Panels get fewer in a step. More would only fight harder where a limb leaves no way out, and what
// is left is taken up in the next step. Only a limb that leaps needs as many.
enum { MOST_PASSES = 8 };

static yure_clearing thorough_clearing(const yure_evaluation *in, const yure_step *step)
{
    return (yure_clearing){.lanes = step->active,
                           .garments = yure_pose_garments(in, step),
                           .passes = MOST_PASSES,
                           .rounds = 2,
                           .unsure = in->scratch.unsure,
                           .again = in->scratch.again};
}

// A step may end with bones and panels short of their full clearance. Asking no more here leaves
// such a state as it is, so that it looks the same in frames with a look ahead and in frames
// without.
static void settle(const yure_evaluation *in, yure_step *step)
{
    yure_clearing clearing = thorough_clearing(in, step);
    clearing.first_pass = 1;
    if (!yure_any_swings(step)) // Only a limb that leaps can have changed sides since the step.
        clearing.garments = NULL;
    clearing.rounds = step->is_wedged ? 0 : MOST_PASSES; // Another try would only jerk it about.
    in->kernels->clear(step, &clearing);
}

// Only what hurries need march.
static const uint8_t *find_marching(const yure_evaluation *in, const yure_step *step)
{
    if (in->rig->rules.divides)
        return step->active;
    for (uint32_t r = 0; r < in->rig->tree_rows; ++r)
        in->scratch.marching[r] = in->scratch.hurried[r] & step->active[r];
    return in->scratch.marching;
}

// Before the last part, it is enough that everything stays too far from a core to cross it in the
// next.
static void resolve_part(const yure_evaluation *in, yure_step *step, const yure_vec3_row *came_from,
                         bool is_last)
{
    if (!in->rig->rules.swept) {
        in->kernels->collide(step, came_from, in->scratch.island_touched);
        return;
    }
    yure_clearing clearing = thorough_clearing(in, step);
    clearing.came_from = step->needs & YURE_NEEDS_FRICTION ? came_from : NULL;
    clearing.drapes = is_last && clearing.garments && step->next != in->scratch.shown;
    clearing.clinging = step->length;
    clearing.rounds = yure_any_swings(step) ? MOST_PASSES : clearing.rounds;
    if (!is_last) {
        clearing.lanes = find_marching(in, step);
        clearing.passes = clearing.rounds = 1;
    }
    in->kernels->clear(step, &clearing);
}

static void march(const yure_evaluation *in, yure_step *step, uint32_t count)
{
    const yure_rig *rig = in->rig;
    yure_vec3_row *stride = in->scratch.stride;
    yure_vec3_row *came_from = in->scratch.came_from;
    const float share = 1 / (float)count;
    const bool pins_roots = rig->rules.swept || !rig->has_linked_roots;
    const bool reads_path = !rig->rules.swept || (step->needs & YURE_NEEDS_FRICTION);
    if (!rig->rules.swept)
        memset(in->scratch.island_touched, 0, rig->island_count);
    in->kernels->add_scaled(step, step->next, step->now, -1, stride);
    in->kernels->add_scaled(step, step->now, stride, 0, step->next);
    for (uint32_t part = 1; part <= count; ++part) {
        if (reads_path)
            yure_copy_points(came_from, step->next, rig->state_rows);
        in->kernels->add_scaled(step, step->next, stride, share, step->next);
        if (part > 1 && !rig->rules.swept)
            relax_touched_links(in, step);
        if (pins_roots && (part == count || rig->has_linked_roots))
            in->kernels->pin_roots(step, part == count ? 1 : (float)part * share);
        yure_move_obstacles(step, part == count ? 1 : (float)part * share, share);
        resolve_part(in, step, came_from, part == count);
    }
}

// A plane looks at where a particle came from, in the space that its chain lives in.
static const yure_vec3_row *path_start(const yure_evaluation *in, const yure_step *step)
{
    for (uint32_t i = 0; i < step->obstacle_count; ++i)
        if (yure_form_is(step->obstacles[i].solid.form, YURE_HALF_SPACE))
            return yure_find_waiting(in, step);
    return step->now;
}

static void march_all(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    if (!yure_count_parts(in, node, step)) {
        resolve_part(in, step, step->now, true);
        return;
    }
    // The undivided islands come first, while the obstacles still stand at the step's end.
    for (uint32_t count = yure_activate_next_count(in, step, 0); count;
         count = yure_activate_next_count(in, step, count))
        if (count == 1)
            resolve_part(in, step, in->rig->rules.swept ? step->now : path_start(in, step), true);
        else
            march(in, step, count);
}

void yure_point_contact(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    const yure_rig *rig = in->rig;
    // VRM chains collide later, wherever their lengths then put them.
    const yure_solid_row *from = rig->rules.divides || rig->has_springs ? step->from.solids : NULL;
    if (!yure_find_obstacles(in, step, from, step->to.solids))
        return;
    if (rig->rules.divides)
        march_all(in, node, step);
    else if (rig->has_point_lanes)
        in->kernels->collide(step, path_start(in, step), NULL);
}

// At a start, a garment is laid along the limbs that are raised, as if it had clung to them for a
// while. Pushed out alone, it would crumple on either side of them.
static void lift_out(const yure_evaluation *in, const yure_node_state *state, yure_step *step)
{
    yure_clearing clearing = thorough_clearing(in, step);
    clearing.drapes = clearing.garments != NULL;
    clearing.rounds = MOST_PASSES;
    if (clearing.drapes && state->fresh_steps > 0 &&
        state->unsettled_steps == YURE_UNSETTLED_STEPS) {
        clearing.unworn = step->now;
        clearing.clinging = 0.05F;
    }
    in->kernels->clear(step, &clearing);
}

// Moves the step's start out of the colliders, and its end by as much, so that no speed is gained.
static void lift_buried(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    const yure_step whole = *step;
    yure_vec3_row *lifted = in->scratch.lifted;
    yure_vec3_row *stride = in->scratch.stride;
    yure_copy_points(lifted, step->now, in->rig->state_rows);
    step->next = lifted;
    step->pose = step->from.pose;
    yure_move_obstacles(step, 0, 0);
    lift_out(in, node->state, step);
    *step = whole;
    in->kernels->add_scaled(step, lifted, step->now, -1, stride);
    in->kernels->add_scaled(step, step->next, stride, 1, step->next);
    step->now = lifted;
    if (!step->info.trial)
        yure_copy_points(yure_points_now(node), lifted, in->rig->state_rows);
}

void yure_swept_contact(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    if (!yure_find_obstacles(in, step, step->from.solids, step->to.solids))
        return;
    const bool lifts = node->state->unsettled_steps > 0;
    if (lifts)
        lift_buried(in, node, step);
    march_all(in, node, step);
    if (lifts) { // Lifted chains need their lengths back even where nothing is near them now.
        yure_move_obstacles(step, 1, 0);
        settle(in, step);
    }
    step->now = yure_points_now(node);
}

// A blend of two states can cut a corner that the step went around, so what hurries marches there.
void yure_clear_picture(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    if (!yure_find_obstacles(in, step, step->from.solids, step->to.solids))
        return;
    if (node->state->unsettled_steps == YURE_UNSETTLED_STEPS) // No step has lifted it yet.
        lift_out(in, node->state, step);
    else if (yure_count_picture_parts(in, step))
        for (uint32_t count = yure_activate_next_count(in, step, 1); count;
             count = yure_activate_next_count(in, step, count))
            march(in, step, count);
    settle(in, step);
}
