// Freezes a swept island that the brake cannot still, until the inputs move. One that is wedged
// between colliders, or taut over them, may have no position that a step leaves unchanged.
#include "solve/stages.h"

// A chain that slides into place turns back a few times at most.
enum { FREEZING_REVERSALS = 8 };

// Metres: the least move in a step that has a direction worth counting, and how far the inputs may
// creep before frozen islands must answer.
static const float LEAST_MOVE = 1e-6F;
static const float MOST_CREEP = 2e-4F;

static float in_units(const yure_evaluation *in, float metres)
{
    return metres * in->rig->rules.units_per_meter * in->size;
}

bool yure_is_frozen(const yure_island_state *island)
{
    return island->reversals >= FREEZING_REVERSALS;
}

bool yure_find_frozen(const yure_evaluation *in, const yure_node *node)
{
    bool found = false;
    if (yure_is_calm(in, node) && !node->state->disturbed)
        for (uint32_t i = 0; i < in->rig->island_count; ++i)
            found |= yure_is_frozen(&node->islands[i]);
    return found;
}

// Whole numbers add up alike in any order, so it does not matter how the lanes were dealt.
static const float *sum_by_island(const yure_evaluation *in, const yure_step *step,
                                  const yure_float_row *progress)
{
    const yure_rig *rig = in->rig;
    const float per_move = 1 / glm_max(in_units(in, LEAST_MOVE), FLT_MIN);
    const float most_moves = 4096;
    float *sums = (float *)memset(in->scratch.island_measures, 0, rig->island_count * sizeof *sums);
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r)
        FOR_EACH_BIT (lane, step->active[r])
            sums[rig->rows[r].islands[lane]] +=
                truncf(glm_clamp(progress[r].of[lane] * per_move, -most_moves, most_moves));
    return sums;
}

void yure_count_reversals(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                          yure_step *step, const yure_float_row *progress)
{
    const float *sums = sum_by_island(in, step, progress);
    bool froze = false;
    for (uint32_t i = 0; i < in->rig->island_count; ++i) {
        yure_island_state *island = &node->islands[i];
        const bool went_forward = island->reversals % 2 == 0;
        if (went_forward ? sums[i] < 0 : sums[i] > 0) {
            ++island->reversals;
            froze |= yure_is_frozen(island);
        }
    }
    if (froze)
        yure_set_frozen(in, node, resting, step, true);
}

float yure_creep_left(const yure_evaluation *in, const yure_node *node)
{
    return in_units(in, MOST_CREEP) - node->state->creep;
}

void yure_thaw(const yure_evaluation *in, yure_node *node, yure_resting *resting, yure_step *step)
{
    node->state->creep = 0;
    for (uint32_t i = 0; i < in->rig->island_count; ++i)
        node->islands[i].reversals = 0;
    if (resting->has_frozen)
        yure_set_frozen(in, node, resting, step, false);
}
