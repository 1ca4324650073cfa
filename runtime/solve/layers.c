// Solves a step's islands in turns, and moves the colliders that they carry.
#include "solve/stages.h"

// How the sway has moved a bone from where it is animated.
static yure_rigid sway_of(const yure_step *step, const yure_carried *carried,
                          const yure_vec3_row *pose, const yure_vec3_row *points,
                          const yure_quat_row *swings)
{
    const yure_row *row = &step->rig->rows[yure_row_of(carried->aim)];
    const yure_tuning *tuning = &step->tunings[row->chains[yure_lane_of(carried->aim)]];
    const bool bobs = carried->may_bob && tuning->stretch + tuning->squash > 0;
    const int32_t pivot = bobs ? carried->aim : carried->slot;
    const yure_quat turn = yure_get_quat(swings, bobs ? carried->slot : carried->aim);
    return (yure_rigid){
        glms_vec3_sub(yure_get_vec3(points, pivot), yure_rotate(turn, yure_get_vec3(pose, pivot))),
        turn};
}

static void move_collider(yure_solid_row *solids, int32_t slot, yure_rigid motion)
{
    const yure_solid solid = yure_move_solid(yure_get_solid(solids, slot), motion);
    yure_set_solid(solids, slot, &solid);
}

// The moment's solids, in `out`, once its pose has swayed to `points`. `turn` may be YURE_NONE.
static const yure_solid_row *sway_solids(const yure_evaluation *in, const yure_step *step,
                                         const yure_moment *moment, const yure_vec3_row *points,
                                         int32_t turn, yure_solid_row *out)
{
    const yure_layers *layers = &in->rig->layers;
    if (layers->carried_count == 0)
        return moment->solids;
    yure_step whole = *step;
    whole.active = in->rig->live;
    whole.pose = moment->pose;
    whole.swings = in->scratch.layers.swings;
    in->kernels->find_swings(&whole, points);
    yure_copy_solids(in, out, moment->solids);
    for (uint32_t i = 0; i < layers->carried_count; ++i) {
        const yure_carried *carried = &layers->carried[i];
        if (!carried->stays || layers->islands[carried->island].turn != turn)
            move_collider(out, carried->collider,
                          sway_of(step, carried, moment->pose, points, whole.swings));
    }
    return out;
}

// Returns whether any island is left active.
static bool activate_turn(const yure_evaluation *in, yure_step *step, const uint8_t *awake,
                          uint32_t turn)
{
    const yure_layer_scratch *scratch = &in->scratch.layers;
    bool has_any = false;
    for (uint32_t i = 0; i < in->rig->island_count; ++i) {
        scratch->islands[i] = in->rig->layers.islands[i].turn == turn && (!awake || awake[i]);
        has_any |= scratch->islands[i];
    }
    yure_activate(in, step, scratch->islands, scratch->masks);
    step->awake_islands = scratch->islands;
    step->awake = step->active;
    step->awake_links = step->active_links;
    return has_any;
}

// Puts the step's colliders where `now` and `end` carry them, given the step as it came.
static void carry_colliders(const yure_evaluation *in, yure_step *step, const yure_step *given,
                            const yure_vec3_row *end, uint32_t turn)
{
    const yure_layer_scratch *scratch = &in->scratch.layers;
    step->from.solids =
        sway_solids(in, step, &given->from, given->now, (int32_t)turn, scratch->solids[0]);
    step->to.solids = sway_solids(in, step, &given->to, end, (int32_t)turn, scratch->solids[1]);
}

static void restore_step(yure_step *step, const yure_step *given)
{
    step->from = given->from;
    step->to = given->to;
    step->next = given->next;
    step->awake_islands = given->awake_islands;
    step->awake = given->awake;
    step->awake_links = given->awake_links;
    yure_activate_awake(step);
}

void yure_keep_active(const yure_evaluation *in, const yure_step *step)
{
    for (uint32_t r = 0; r < in->rig->state_rows; ++r) {
        yure_vec3_row *solved = &in->scratch.layers.solved[r];
        if (step->active[r] == in->rig->live[r])
            *solved = step->next[r];
        else
            FOR_EACH_BIT (lane, step->active[r])
                yure_set_vec3(solved, lane, yure_get_vec3(&step->next[r], lane));
    }
}

// Stages leave nothing of use outside the active lanes, so each turn works in rows of its own.
static void take_turns(const yure_evaluation *in, yure_node *node, yure_step *step,
                       yure_stage_fn *stages)
{
    const yure_rig *rig = in->rig;
    const yure_layer_scratch *scratch = &in->scratch.layers;
    const yure_step given = *step;
    for (uint32_t turn = 0; turn < rig->layers.turn_count; ++turn) {
        if (!activate_turn(in, step, given.awake_islands, turn))
            continue;
        carry_colliders(in, step, &given, scratch->solved, turn);
        yure_copy_points(scratch->working, scratch->solved, rig->state_rows);
        step->next = scratch->working;
        stages(in, node, step);
        yure_activate_awake(step);
        yure_keep_active(in, step);
    }
    restore_step(step, &given);
    yure_copy_points(step->next, scratch->solved, rig->state_rows);
}

void yure_step_in_turns(const yure_evaluation *in, yure_node *node, yure_step *step,
                        yure_stage_fn *stages)
{
    // Until its turn, and while it rests, an island keeps its sway and moves with the pose.
    yure_vec3_row *solved = in->scratch.layers.solved;
    yure_copy_points(solved, step->now, in->rig->state_rows);
    for (uint32_t r = 0; r < in->rig->tree_rows; ++r)
        for (int lane = 0; lane < YURE_LANES; ++lane) {
            solved[r].x[lane] += step->to.pose[r].x[lane] - step->from.pose[r].x[lane];
            solved[r].y[lane] += step->to.pose[r].y[lane] - step->from.pose[r].y[lane];
            solved[r].z[lane] += step->to.pose[r].z[lane] - step->from.pose[r].z[lane];
        }
    take_turns(in, node, step, stages);
}

void yure_picture_in_turns(const yure_evaluation *in, yure_node *node, yure_step *step,
                           yure_stage_fn *stages)
{
    yure_copy_points(in->scratch.layers.solved, step->next, in->rig->state_rows);
    take_turns(in, node, step, stages);
}

void yure_show_carried(const yure_evaluation *in, yure_node *node, const yure_step *step,
                       const yure_picture *picture)
{
    const yure_layers *layers = &in->rig->layers;
    for (uint32_t i = 0; i < layers->carried_count; ++i) {
        const yure_carried *carried = &layers->carried[i];
        yure_collider_state *state = &node->collider_states[carried->collider];
        state->sways = yure_has_slot(picture->lanes, carried->slot);
        if (!state->sways)
            continue;
        state->sway =
            sway_of(step, carried, picture->pose->positions, picture->positions, picture->swings);
        move_collider(in->scratch.solids, carried->collider, state->sway);
    }
}

// A sleeper cannot tell what an awake leader will do in this step. Leaders that come after it
// count only while they move, or two that wait for each other would never sleep.
bool yure_is_led_awake(const yure_evaluation *in, const yure_node *node, uint32_t island)
{
    const yure_island_turn *turns = in->rig->layers.islands;
    for (uint32_t i = 0; i < in->rig->island_count && turns[island].follows; ++i)
        if (turns[i].leads && in->scratch.island_active[i] &&
            (turns[i].turn < turns[island].turn || node->islands[i].still_time == 0))
            return true;
    return false;
}
