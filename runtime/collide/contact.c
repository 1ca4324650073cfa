// Contact within one step. When it is divided, particles march from `now` to where the undivided
// step put them, while the colliders move through the same step. So a chain that touches nothing
// keeps its path, at any count.
#include "solve/work.h"

// The spare rows of a march.
enum { STRIDE, CAME_FROM, LIFTED };

// One sweep over the links of the islands that point contact has pushed.
static void relax_touched_links(yure_work *work)
{
    const yure_rig *rig = work->rig;
    yure_step step = work->step;
    if (rig->batch_count == 0 || rig->rules.explicit_links ||
        rig->rules.sweeps_before + rig->rules.sweeps_after == 0)
        return;
    yure_mask_islands(rig, work->scratch.island_touched, work->scratch.converging);
    step.active_links = work->scratch.converging.links;
    work->kernels->sweep_links(&step, work->scratch.multipliers, true, NULL);
}

// Links are thinner than their ends: enough to keep a leg from showing through, while they are left
// alone wherever the bones can do the work. Much thinner, and a hard kick can pass through them.
static const float LINK_THICKNESS = 0.5F;

static yure_clearing thorough_clearing(const yure_work *work, float thickness)
{
    return (yure_clearing){.lanes = work->step.active,
                           .passes = 8,
                           .rounds = 6,
                           .thickness = thickness,
                           .unthreads = work->node->state->unsettled_steps > 0,
                           .moved = work->scratch.converging.rows,
                           .touched = yure_is_calm(work) ? work->scratch.island_touched : NULL};
}

// A step may end with bones and links short of their full clearance. Asking no more here leaves
// such a state as it is, so that it looks the same in frames with a look ahead and in frames
// without.
static void settle(yure_work *work)
{
    yure_clearing clearing = thorough_clearing(work, 0);
    clearing.first_pass = 1;
    work->kernels->clear(&work->step, &clearing);
}

// Only what hurries need march. But under slow inputs all does, or a particle on the verge of
// hurrying would shake.
static const uint8_t *find_marching(const yure_work *work)
{
    if (work->rig->rules.divides || work->node->state->slow_steps > 0)
        return work->step.active;
    for (uint32_t r = 0; r < work->rig->tree_rows; ++r)
        work->scratch.marching[r] = work->scratch.hurried[r] & work->step.active[r];
    return work->scratch.marching;
}

// In a march of this many parts, links that get one turn in each fall behind a collider.
enum { LONG_MARCH = 4 };

// Before the last part, it is enough that everything stays too far from a core to cross it in the
// next.
static void resolve_part(yure_work *work, const yure_vec3_row *came_from, uint32_t part,
                         uint32_t count)
{
    if (!work->rig->rules.swept) {
        work->kernels->collide(&work->step, came_from, work->scratch.island_touched);
        return;
    }
    yure_clearing clearing = thorough_clearing(work, LINK_THICKNESS);
    clearing.came_from = work->step.needs & YURE_NEEDS_FRICTION ? came_from : NULL;
    if (part < count) {
        clearing.lanes = find_marching(work);
        clearing.passes = 1;
        clearing.rounds = count >= LONG_MARCH ? 2 : 1;
    }
    work->kernels->clear(&work->step, &clearing);
}

static void march(yure_work *work, uint32_t count)
{
    const yure_rig *rig = work->rig;
    const yure_step *step = &work->step;
    yure_vec3_row *stride = work->scratch.spare[STRIDE];
    yure_vec3_row *came_from = work->scratch.spare[CAME_FROM];
    const float share = 1 / (float)count;
    const bool pins_roots = rig->rules.swept || !rig->has_linked_roots;
    const bool reads_path = !rig->rules.swept || (step->needs & YURE_NEEDS_FRICTION);
    if (!rig->rules.swept)
        memset(work->scratch.island_touched, 0, rig->island_count);
    work->kernels->add_scaled(step, step->next, step->now, -1, stride);
    work->kernels->add_scaled(step, step->now, stride, 0, step->next);
    for (uint32_t part = 1; part <= count; ++part) {
        if (reads_path)
            yure_copy_points(came_from, step->next, rig->state_rows);
        work->kernels->add_scaled(step, step->next, stride, share, step->next);
        if (part > 1 && !rig->rules.swept)
            relax_touched_links(work);
        if (pins_roots && (part == count || rig->has_linked_roots))
            work->kernels->pin_roots(step, part == count ? 1 : (float)part * share);
        yure_move_obstacles(work, part == count ? 1 : (float)part * share, share);
        resolve_part(work, came_from, part, count);
    }
}

// A plane looks at where a particle came from, in the space that its chain lives in.
static const yure_vec3_row *path_start(yure_work *work)
{
    for (uint32_t i = 0; i < work->step.obstacle_count; ++i)
        if (work->step.obstacles[i].solid.form == YURE_FORM_PLANE)
            return yure_find_waiting(work);
    return work->step.now;
}

static void march_all(yure_work *work)
{
    yure_count_parts(work);
    // The undivided islands come first, while the obstacles still stand at the step's end.
    for (uint32_t count = yure_activate_next_count(work, 0); count;
         count = yure_activate_next_count(work, count))
        if (count == 1)
            resolve_part(work, work->rig->rules.swept ? work->step.now : path_start(work), 1, 1);
        else
            march(work, count);
}

void yure_point_contact(yure_work *work)
{
    const yure_rig *rig = work->rig;
    // VRM chains collide later, wherever their lengths then put them.
    const yure_solid_row *from = rig->rules.divides || rig->has_springs ? work->last.solids : NULL;
    if (!yure_find_obstacles(work, from, work->moment.solids))
        return;
    if (rig->rules.divides)
        march_all(work);
    else if (rig->has_point_lanes)
        work->kernels->collide(&work->step, path_start(work), NULL);
}

// Moves the step's start out of the colliders, and its end by as much, so that no speed is gained.
static void lift_buried(yure_work *work)
{
    yure_step *step = &work->step;
    const yure_step whole = *step;
    yure_vec3_row *lifted = work->scratch.spare[LIFTED];
    yure_vec3_row *lift = work->scratch.spare[STRIDE];
    yure_copy_points(lifted, step->now, work->rig->state_rows);
    step->next = lifted;
    step->pose = work->last.pose;
    yure_move_obstacles(work, 0, 0);
    const yure_clearing clearing = thorough_clearing(work, 0);
    work->kernels->clear(step, &clearing);
    *step = whole;
    work->kernels->add_scaled(step, lifted, step->now, -1, lift);
    work->kernels->add_scaled(step, step->next, lift, 1, step->next);
    step->now = lifted;
    if (!work->info.trial)
        yure_copy_points(yure_points_now(work->node), lifted, work->rig->state_rows);
}

void yure_swept_contact(yure_work *work)
{
    if (!yure_find_obstacles(work, work->last.solids, work->moment.solids))
        return;
    const bool lifts = work->node->state->unsettled_steps > 0;
    if (lifts)
        lift_buried(work);
    march_all(work);
    if (lifts) { // Lifted chains need their lengths back even where nothing is near them now.
        yure_move_obstacles(work, 1, 0);
        settle(work);
    }
    work->step.now = yure_points_now(work->node);
}

// A blend of two states can cut a corner that the step went around, so what hurries marches there.
void yure_clear_picture(yure_work *work)
{
    if (!yure_find_obstacles(work, work->last.solids, work->moment.solids))
        return;
    if (yure_count_picture_parts(work))
        for (uint32_t count = yure_activate_next_count(work, 1); count;
             count = yure_activate_next_count(work, count))
            march(work, count);
    settle(work);
    if (work->node->state->unsettled_steps > 0) // Leaving one leg can put a link through the other.
        settle(work);
}
