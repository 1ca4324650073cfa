// Runs the links: sweeps until they converge, explicit springs, and the bridges' feedback.
#include "solve/work.h"

// Takes the islands whose corrections are all short enough out of the next sweep.
static bool drop_converged(yure_work *work, float *residual)
{
    const yure_rig *rig = work->rig;
    const yure_scratch *scratch = &work->scratch;
    const float tolerance = rig->rules.link_tolerance * work->step.size;
    memset(scratch->island_converging, 0, rig->island_count);
    *residual = 0;
    for (uint32_t b = 0; b < rig->batch_count; ++b)
        FOR_EACH_BIT (lane, work->step.active_links[b]) {
            const float correction = scratch->corrections[b].of[lane];
            scratch->island_converging[rig->batches[b].islands[lane]] |= correction > tolerance;
            *residual = glm_max(correction, *residual);
        }
    yure_mask_islands(rig, scratch->island_converging, scratch->converging);
    work->step.active_links = scratch->converging.links;
    return *residual > tolerance;
}

void yure_solve_links(yure_work *work, int32_t sweeps)
{
    const uint8_t *all_links = work->step.active_links;
    yure_float_row *corrections =
        work->rig->rules.link_tolerance > 0 ? work->scratch.corrections : NULL;
    float residual = 0;
    int32_t done = 0;
    do
        work->kernels->sweep_links(&work->step, work->scratch.multipliers, done++ == 0,
                                   corrections);
    while ((!corrections || drop_converged(work, &residual)) && done < sweeps);
    work->step.active_links = all_links;
    if (!work->info.trial) {
        work->node->counters.link_sweeps += (uint32_t)done;
        work->node->counters.link_residual = residual;
    }
}

// The spare rows of the explicit springs.
enum { VELOCITY, ACCELERATION };

void yure_remember_coasting(yure_work *work)
{
    const yure_step *step = &work->step;
    work->kernels->add_scaled(step, step->now, step->before, -1, work->scratch.spare[VELOCITY]);
}

// Velocity Verlet in micro-steps, with velocities in distance per whole step. All that the step
// does besides the springs acts as one steady acceleration, chosen so that a particle without
// springs ends exactly where the undivided step put it.
//
// Positions alone cannot show how fast a spring moves at the end of a step, so the rest of its
// velocity is carried in the node.
static void integrate(yure_work *work, uint32_t count, const yure_float_row *softenings)
{
    const yure_step *step = &work->step;
    const yure_kernels *kernels = work->kernels;
    yure_vec3_row *velocity = work->scratch.spare[VELOCITY];
    yure_vec3_row *acceleration = work->scratch.spare[ACCELERATION];
    yure_vec3_row *carry = work->node->spring_carry;
    const float share = 1 / (float)count;
    kernels->add_scaled(step, step->next, step->now, -1, acceleration);
    kernels->add_scaled(step, acceleration, velocity, -step->coast, acceleration);
    kernels->add_scaled(step, velocity, carry, 1, velocity);
    kernels->add_scaled(step, velocity, velocity, step->coast - 1, velocity);
    kernels->add_scaled(step, velocity, acceleration, 0.5F, velocity);
    kernels->add_scaled(step, step->now, step->now, 0, step->next);
    for (uint32_t i = 0; i <= count; ++i) {
        const float kick = i == 0 || i == count ? share / 2 : share;
        kernels->add_scaled(step, velocity, acceleration, kick, velocity);
        kernels->kick_springs(step, kick * step->length, softenings, velocity);
        if (i < count)
            kernels->add_scaled(step, step->next, velocity, share, step->next);
    }
    if (work->info.trial)
        return;
    kernels->add_scaled(step, velocity, acceleration, -0.5F, velocity);
    kernels->add_scaled(step, step->next, step->now, -1, acceleration);
    kernels->add_scaled(step, velocity, acceleration, -1, carry);
}

// A spring is stable below two radians of its oscillation in a micro-step. At the very limit any
// disturbance is amplified many times over, so stay a little short of it.
static float stable_count(const yure_work *work, uint32_t island)
{
    return work->rig->islands[island].spring_frequency * work->step.length / 1.9F;
}

void yure_integrate_springs(yure_work *work)
{
    const yure_rig *rig = work->rig;
    const float least = (float)rig->rules.min_micro_steps;
    const float most = (float)rig->rules.max_micro_steps;
    uint16_t *counts = work->scratch.island_counts;
    yure_float_row *softenings = work->scratch.corrections; // of islands past the ceiling
    for (uint32_t i = 0; i < rig->island_count; ++i) {
        const bool awake = !work->has_resting || work->scratch.island_active[i];
        const float needed = awake ? stable_count(work, i) : 0;
        counts[i] = (uint16_t)(needed > 0 ? glm_clamp(ceilf(needed), least, most) : 0);
        yure_note_micro_steps(work, counts[i], needed);
    }
    for (uint32_t b = 0; b < rig->batch_count; ++b)
        for (int lane = 0; lane < YURE_LANES; ++lane) {
            const float needed = stable_count(work, (uint32_t)rig->batches[b].islands[lane]);
            softenings[b].of[lane] = needed > most ? (most / needed) * (most / needed) : 1;
        }
    for (uint32_t count = yure_activate_next_count(work, 0); count;
         count = yure_activate_next_count(work, count))
        integrate(work, count, softenings);
    yure_copy_points(work->step.next, work->step.pose, rig->root_rows);
}

// Each end moves by the weighted mean of the pushes that its bridges took.
void yure_feed_back_bridges(yure_work *work)
{
    const yure_rig *rig = work->rig;
    const yure_step *step = &work->step;
    const float tiny = step->shortest / 10;
    yure_vec3_row *offers = memset(work->scratch.spare[0], 0, rig->tree_rows * sizeof *offers);
    yure_float_row *weights = memset(work->scratch.measures, 0, rig->tree_rows * sizeof *weights);
    for (uint32_t r = rig->tree_rows; r < rig->state_rows; ++r)
        FOR_EACH_BIT (lane, step->active[r]) {
            const vec3s push =
                glms_vec3_sub(yure_get_vec3(&step->next[r], lane),
                              yure_get_vec3(&work->scratch.bridge_spots[r - rig->tree_rows], lane));
            const float fraction = rig->extras[r].fraction.of[lane];
            for (int end = 0; end < 2 && glms_vec3_max(glms_vec3_abs(push)) > tiny; ++end) {
                const int32_t slot =
                    (end == 0 ? rig->rows[r].above : rig->rows[r].below).slots[lane];
                const float weight = end == 0 ? 1 - fraction : fraction;
                yure_set_vec3(offers, slot,
                              yure_add_scaled(yure_get_vec3(offers, slot), push, weight));
                weights[yure_row_of(slot)].of[yure_lane_of(slot)] += weight;
            }
        }
    for (uint32_t r = 0; r < rig->tree_rows; ++r)
        FOR_EACH_BIT (lane, step->active[r])
            if (weights[r].of[lane] > 0)
                yure_set_vec3(
                    &step->next[r], lane,
                    yure_add_scaled(yure_get_vec3(&step->next[r], lane),
                                    yure_get_vec3(&offers[r], lane),
                                    rig->rules.bridge_feedback / glm_max(weights[r].of[lane], 1)));
}

// Every other particle ends a bone's length from its parent, whatever forces did. A root that links
// have dragged out of all proportion returns to the pose, or it would take its tree to infinity.
void yure_recall_lost_roots(yure_work *work)
{
    const yure_step *step = &work->step;
    const float farthest = 100 * (work->rig->extent + work->rig->reach) * step->size;
    for (uint32_t r = 0; r < work->rig->root_rows; ++r)
        FOR_EACH_BIT (lane, step->active[r]) {
            const vec3s pose = yure_get_vec3(&step->pose[r], lane);
            const vec3s stray = glms_vec3_sub(yure_get_vec3(&step->next[r], lane), pose);
            if (!(glms_vec3_norm2(stray) <= farthest * farthest))
                yure_set_vec3(&step->next[r], lane, pose);
        }
}
