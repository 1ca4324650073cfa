// Runs the links: sweeps until they converge, explicit springs, and the bridges' feedback.
#include "solve/stages.h"

// Takes the islands whose corrections are all short enough out of the next sweep.
static bool drop_converged(const yure_evaluation *in, yure_step *step, float *residual)
{
    const yure_rig *rig = in->rig;
    const yure_scratch *scratch = &in->scratch;
    const float tolerance = rig->rules.link_tolerance * in->size;
    memset(scratch->island_converging, 0, rig->island_count);
    *residual = 0;
    for (uint32_t b = 0; b < rig->batch_count; ++b)
        FOR_EACH_BIT (lane, step->active_links[b]) {
            const float correction = scratch->corrections[b].of[lane];
            scratch->island_converging[rig->batches[b].islands[lane]] |= correction > tolerance;
            *residual = glm_max(correction, *residual);
        }
    yure_mask_islands(rig, scratch->island_converging, scratch->converging);
    step->active_links = scratch->converging.links;
    return *residual > tolerance;
}

void yure_solve_links(const yure_evaluation *in, yure_node *node, yure_step *step, int32_t sweeps)
{
    const uint8_t *all_links = step->active_links;
    yure_float_row *corrections =
        in->rig->rules.link_tolerance > 0 ? in->scratch.corrections : NULL;
    float residual = 0;
    int32_t done = 0;
    do
        in->kernels->sweep_links(step, in->scratch.multipliers, done++ == 0, corrections);
    while ((!corrections || drop_converged(in, step, &residual)) && done < sweeps);
    step->active_links = all_links;
    if (!step->info.trial) {
        node->counters.link_sweeps += (uint32_t)done;
        node->counters.link_residual = residual;
    }
}

void yure_remember_coasting(const yure_evaluation *in, const yure_step *step)
{
    in->kernels->add_scaled(step, step->now, step->before, -1, in->scratch.velocity);
}

// Velocity Verlet in micro-steps, with velocities in distance per whole step. All that the step
// does besides the springs acts as one steady acceleration, chosen so that a particle without
// springs ends exactly where the undivided step put it.
//
// Positions alone cannot show how fast a spring moves at the end of a step, so the rest of its
// velocity is carried in the node.
static void integrate(const yure_evaluation *in, yure_node *node, const yure_step *step,
                      uint32_t count, const yure_float_row *softenings)
{
    const yure_kernels *kernels = in->kernels;
    yure_vec3_row *velocity = in->scratch.velocity;
    yure_vec3_row *acceleration = in->scratch.acceleration;
    yure_vec3_row *carry = node->spring_carry;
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
    if (step->info.trial)
        return;
    kernels->add_scaled(step, velocity, acceleration, -0.5F, velocity);
    kernels->add_scaled(step, step->next, step->now, -1, acceleration);
    kernels->add_scaled(step, velocity, acceleration, -1, carry);
}

// A spring is stable below two radians of its oscillation in a micro-step. At the very limit any
// disturbance is amplified many times over, so stay a little short of it.
static float stable_count(const yure_evaluation *in, const yure_step *step, uint32_t island)
{
    return in->rig->islands[island].spring_frequency * step->length / 1.9F;
}

void yure_integrate_springs(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    const yure_rig *rig = in->rig;
    const float least = (float)rig->rules.min_micro_steps;
    const float most = (float)rig->rules.max_micro_steps;
    uint16_t *counts = in->scratch.island_counts;
    yure_float_row *softenings = in->scratch.softenings;
    for (uint32_t i = 0; i < rig->island_count; ++i) {
        const bool awake = yure_is_awake(step, i);
        const float needed = awake ? stable_count(in, step, i) : 0;
        counts[i] = (uint16_t)(needed > 0 ? glm_clamp(ceilf(needed), least, most) : 0);
        yure_note_micro_steps(node, step, counts[i], needed);
    }
    for (uint32_t b = 0; b < rig->batch_count; ++b)
        for (int lane = 0; lane < YURE_LANES; ++lane) {
            const float needed = stable_count(in, step, (uint32_t)rig->batches[b].islands[lane]);
            softenings[b].of[lane] = needed > most ? (most / needed) * (most / needed) : 1;
        }
    for (uint32_t count = yure_activate_next_count(in, step, 0); count;
         count = yure_activate_next_count(in, step, count))
        integrate(in, node, step, count, softenings);
    yure_copy_points(step->next, step->pose, rig->root_rows);
}

// Each end moves by the weighted mean of the pushes that its bridges took.
void yure_feed_back_bridges(const yure_evaluation *in, const yure_step *step)
{
    const yure_rig *rig = in->rig;
    const float tiny = step->shortest / 10;
    yure_vec3_row *offers =
        (yure_vec3_row *)memset(in->scratch.offers, 0, rig->tree_rows * sizeof *offers);
    yure_float_row *weights =
        (yure_float_row *)memset(in->scratch.offer_weights, 0, rig->tree_rows * sizeof *weights);
    for (uint32_t r = rig->tree_rows; r < rig->state_rows; ++r)
        FOR_EACH_BIT (lane, step->active[r]) {
            const vec3s push =
                glms_vec3_sub(yure_get_vec3(&step->next[r], lane),
                              yure_get_vec3(&in->scratch.bridge_spots[r - rig->tree_rows], lane));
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
void yure_recall_lost_roots(const yure_evaluation *in, const yure_step *step)
{
    const float farthest = 100 * (in->rig->extent + in->rig->reach) * step->size;
    for (uint32_t r = 0; r < in->rig->root_rows; ++r)
        FOR_EACH_BIT (lane, step->active[r]) {
            const vec3s pose = yure_get_vec3(&step->pose[r], lane);
            const vec3s stray = glms_vec3_sub(yure_get_vec3(&step->next[r], lane), pose);
            if (!(glms_vec3_norm2(stray) <= farthest * farthest))
                yure_set_vec3(&step->next[r], lane, pose);
        }
}
