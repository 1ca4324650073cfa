// Into how many parts each island divides a step for contact.
#include "collide/contact.h"
#include "solve/stages.h"

// Swept contact's own limits, when the rig has no automatic substeps. Whatever starts outside a
// collider, and travels less than their summed radii, is still on the same side of its core.
enum { MOST_SWEPT_PARTS = 32 };
static const float SWEPT_STRIDE = 0.75F;

// 1, 2, 3, 4, 6, 8, 12 and so on: few enough counts that islands share passes.
static uint32_t next_swept_count(uint32_t count)
{
    const bool is_power_of_two = (count & (count - 1)) == 0;
    return count + (is_power_of_two ? (count + 1) / 2 : count / 3);
}

static uint32_t swept_count(float needed)
{
    uint32_t count = 1;
    while ((float)count < needed && count < MOST_SWEPT_PARTS)
        count = next_swept_count(count);
    return count;
}

static bool count_swept_parts(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    yure_float_row *measures = in->scratch.measures;
    const bool hurries =
        in->kernels->survey_crossings(step, SWEPT_STRIDE, measures, in->scratch.hurried);
    step->is_slow &= !hurries && !yure_any_swings(step);
    if (!hurries)
        return false;
    const float *travel = yure_greatest_by_island(in, step, measures, in->rig->state_rows);
    for (uint32_t i = 0; i < in->rig->island_count; ++i) {
        const bool awake = yure_is_awake(step, i);
        const float needed = awake ? sqrtf(travel[i]) / SWEPT_STRIDE : 0;
        in->scratch.island_counts[i] = (uint16_t)(awake ? swept_count(needed) : 0);
        yure_note_micro_steps(node, step, in->scratch.island_counts[i], needed);
    }
    return true;
}

bool yure_count_picture_parts(const yure_evaluation *in, yure_step *step)
{
    yure_float_row *measures = in->scratch.measures;
    yure_move_obstacles(step, 1, 1);
    if (!in->kernels->survey_crossings(step, SWEPT_STRIDE, measures, in->scratch.hurried))
        return false;
    const float *travel = yure_greatest_by_island(in, step, measures, in->rig->state_rows);
    for (uint32_t i = 0; i < in->rig->island_count; ++i)
        in->scratch.island_counts[i] =
            (uint16_t)swept_count(sqrtf(glm_max(travel[i], 0)) / SWEPT_STRIDE);
    return true;
}

// Automatic substeps: 0 where no collider is near.
static void count_micro_steps(const yure_evaluation *in, yure_node *node, const yure_step *step)
{
    const yure_rules *rules = &in->rig->rules;
    in->kernels->survey(step, YURE_SURVEY_RADII, in->scratch.measures);
    const float *travel =
        yure_greatest_by_island(in, step, in->scratch.measures, in->rig->state_rows);
    for (uint32_t i = 0; i < in->rig->island_count; ++i) {
        const float needed = sqrtf(glm_max(travel[i], 0)) / rules->cfl;
        const float count =
            glm_clamp(ceilf(needed), (float)rules->min_micro_steps, (float)rules->max_micro_steps);
        in->scratch.island_counts[i] = (uint16_t)(travel[i] >= 0 ? count : 0);
        yure_note_micro_steps(node, step, in->scratch.island_counts[i], needed);
    }
}

bool yure_count_parts(const yure_evaluation *in, yure_node *node, yure_step *step)
{
    yure_move_obstacles(step, 1, 1);
    if (!in->rig->rules.divides)
        return count_swept_parts(in, node, step);
    count_micro_steps(in, node, step);
    return true;
}
