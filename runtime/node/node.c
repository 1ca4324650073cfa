// A node's life, and reading it back.
#include "node/node.h"

#include "base/float_mode.h"
#include "solve/scratch.h"

#include <string.h>

// What every frame touches comes first, so that a crowd's nodes each fill few cache lines.
static void lay_out(yure_node *node, const yure_node_def *def, yure_carver *carver)
{
    const yure_rig *rig = node->rig;
    const yure_rules *rules = &rig->rules;
    const uint32_t solid_rows = yure_solid_rows(node, def->collider_capacity);
    const size_t start = carver->used;
    node->force_slots = rig->force_count + def->force_capacity;
    node->collider_capacity = def->collider_capacity;
    node->state = YURE_CARVE(carver, 1, yure_node_state);
    node->points[0] = YURE_CARVE(carver, rig->state_rows, yure_vec3_row);
    node->points[1] = YURE_CARVE(carver, rig->state_rows, yure_vec3_row);
    node->frame_pose = YURE_CARVE(carver, rig->tree_rows, yure_vec3_row);
    node->frame_solids = YURE_CARVE(carver, solid_rows, yure_solid_row);
    node->rotations = YURE_CARVE(carver, rig->tree_rows, yure_quat_row);
    node->anchor_paces = YURE_CARVE(carver, rig->anchor_count, yure_pace);
    node->step_pose = YURE_CARVE(carver, rig->tree_rows, yure_vec3_row);
    node->step_solids = YURE_CARVE(carver, solid_rows, yure_solid_row);
    node->wind = YURE_CARVE(carver, rig->tree_rows, yure_vec3_row);
    node->loose_rolls = YURE_CARVE(carver, rig->tree_rows, uint8_t);
    node->rolls = YURE_CARVE(carver, rig->tree_rows, yure_quat_row);
    node->tunings = YURE_CARVE(carver, rig->chain_count, yure_tuning);
    node->chains = YURE_CARVE(carver, rig->chain_count, yure_chain_state);
    node->outside_ids = YURE_CARVE(carver, def->collider_capacity, uint32_t);
    node->collider_states = YURE_CARVE(carver, rig->collider_count, yure_collider_state);
    node->own_solids = YURE_CARVE(carver, yure_rows_for(rig->collider_count), yure_solid_row);
    node->overrides = YURE_CARVE(carver, YURE_MAX_OVERRIDES, yure_override_slot);
    node->forces = YURE_CARVE(carver, node->force_slots, yure_force_slot);
    node->force_lanes = YURE_CARVE(carver, (size_t)node->force_slots * rig->state_rows, uint8_t);
    if (rules->sleeps || rules->swept)
        node->islands = YURE_CARVE(carver, rig->island_count, yure_island_state);
    if (rules->swept)
        node->give = YURE_CARVE(carver, rig->tree_rows, yure_float_row);
    if (rig->has_strands)
        node->pins = YURE_CARVE(carver, YURE_MAX_PINS, yure_pin);
    if (rules->explicit_links)
        node->spring_carry = YURE_CARVE(carver, rig->state_rows, yure_vec3_row);
    if (def->tunable_curves)
        node->factors = YURE_CARVE(carver, rig->state_rows, yure_factor_row);
    node->saved_size = carver->used - start;
    if (rules->sleeps) {
        node->still.pose = YURE_CARVE(carver, rig->tree_rows, yure_vec3_row);
        node->still.positions = YURE_CARVE(carver, rig->tree_rows, yure_vec3_row);
        node->still.swings = YURE_CARVE(carver, rig->state_rows, yure_quat_row);
    }
}

static YURE_OUTLINE void start_node(yure_node *node)
{
    const yure_rig *rig = node->rig;
    yure_node_state *state = node->state;
    state->clock.step_length = 1.0 / rig->rules.target_framerate;
    state->alpha = rig->rules.alpha;
    state->lod_fade = -1;
    state->time_scale = rig->rules.time_scale;
    state->seed = (uint32_t)rig->rules.seed;
    state->needs = rig->needs;
    memcpy(node->tunings, rig->tunings, rig->chain_count * sizeof *rig->tunings);
    if (node->factors)
        memcpy(node->factors, rig->factors, rig->state_rows * sizeof *rig->factors);
    for (uint32_t r = 0; r < yure_rows_for(rig->collider_count); ++r)
        node->own_solids[r] = rig->mounts[r].solids;
    yure_start_rig_forces(node);
    yure_node_reset(node);

    yure_carver measure = {0};
    yure_scratch unused;
    yure_lay_out_scratch(node, &measure, &unused);
    node->scratch_size = measure.used + YURE_ALIGNMENT + node->block_size + YURE_ALIGNMENT;
}

// Fills in `own`, and returns the bytes that a node takes at an aligned address; 0 if refused.
static size_t measure_node(yure_checker *check, const yure_rig *rig, const yure_node_def *def,
                           yure_node_def *own)
{
    yure_node_def_init(own, sizeof *own);
    if (!yure_check_present(check, "rig", rig) ||
        (def && !yure_take_sized(check, "def", own, def, YURE_LEAST_NODE_DEF)) ||
        !yure_check_count(check, "force_capacity", own->force_capacity, YURE_MAX_FORCES) ||
        !yure_check_count(check, "collider_capacity", own->collider_capacity, YURE_MAX_COLLIDERS))
        return 0;
    yure_node unplaced = {.rig = rig};
    yure_carver carver = {0};
    (void)YURE_CARVE(&carver, 1, yure_node);
    lay_out(&unplaced, own, &carver);
    return carver.used;
}

static yure_node *place_node(const yure_rig *rig, const yure_node_def *def, char *zeroed,
                             const yure_pool *pool)
{
    yure_carver carver = {0};
    carver.buffer = zeroed;
    yure_node *node = YURE_CARVE(&carver, 1, yure_node);
    node->rig = rig;
    node->pool = *pool;
    lay_out(node, def, &carver);
    node->block_size = carver.used;
    const uint64_t host_mode = yure_enter_default_float_mode();
    start_node(node);
    yure_restore_float_mode(host_mode);
    return node;
}

yure_result yure_node_create(const yure_rig *rig, const yure_node_def *def, yure_node **node,
                             yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!yure_check_present(&check, "node", node))
        return check.result;
    *node = NULL;
    yure_node_def own;
    const size_t size = measure_node(&check, rig, def, &own);
    if (size == 0)
        return check.result;
    yure_pool pool = {.allocator = own.allocator.allocate ? own.allocator : rig->pool.allocator};
    char *memory = YURE_TAKE(&pool, size, char);
    if (memory)
        *node = place_node(rig, &own, memory, &pool);
    else
        yure_refuse(&check, YURE_ERROR_OUT_OF_MEMORY, NULL, "out of memory for the node");
    return check.result;
}

size_t yure_node_size(const yure_rig *rig, const yure_node_def *def)
{
    yure_checker quiet = yure_checker_for(NULL);
    yure_node_def own;
    const size_t size = measure_node(&quiet, rig, def, &own);
    return size > 0 ? size + YURE_ALIGNMENT : 0;
}

yure_result yure_node_create_in(const yure_rig *rig, const yure_node_def *def, void *memory,
                                size_t size, yure_node **node, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!yure_check_present(&check, "node", node))
        return check.result;
    *node = NULL;
    yure_node_def own;
    const size_t used = measure_node(&check, rig, def, &own);
    const yure_pool no_blocks = {.bytes = used + YURE_ALIGNMENT};
    if (used == 0 || !yure_check_present(&check, "memory", memory))
        return check.result;
    if (size < no_blocks.bytes)
        yure_refuse(&check, YURE_ERROR_ARGUMENT, "size",
                    "%lu bytes are too few; this node needs %lu", (unsigned long)size,
                    (unsigned long)no_blocks.bytes);
    else
        *node = place_node(rig, &own, (char *)memset(yure_align(memory), 0, used), &no_blocks);
    return check.result;
}

yure_node *yure_copy_node(const yure_node *node, void *scratch)
{
    const yure_node_def def = {.force_capacity = node->force_slots - node->rig->force_count,
                               .collider_capacity = node->collider_capacity,
                               .tunable_curves = node->factors != NULL};
    char *room = (char *)scratch + node->scratch_size - node->block_size - YURE_ALIGNMENT;
    yure_carver carver = {.buffer = (char *)memcpy(yure_align(room), node, node->block_size)};
    yure_node *copy = YURE_CARVE(&carver, 1, yure_node);
    lay_out(copy, &def, &carver);
    return copy;
}

void yure_node_destroy(yure_node *node)
{
    if (node)
        yure_pool_release(node->pool);
}

size_t yure_node_scratch_size(const yure_node *node)
{
    return node->scratch_size;
}

void yure_node_reset(yure_node *node)
{
    yure_node_state *state = node->state;
    state->started = false;
    state->adopted = false;
    state->clock.carried = 0;
    state->warm_up_steps = node->rig->rules.warm_up_steps;
    state->blind_steps = 0;
}

yure_result yure_node_reset_chain(yure_node *node, uint32_t chain, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (yure_check_present(&check, "node", node) &&
        yure_check_range(&check, "chain", chain, 0, node->rig->chain_count - 1))
        node->chains[chain].restarts = node->state->chains_restart = true;
    return check.result;
}

static void shift_point(double point[3], const double offset[3])
{
    for (int axis = 0; axis < 3; ++axis)
        point[axis] += offset[axis];
}

// All else that a node keeps is relative to its component.
static YURE_OUTLINE void shift_world(yure_node *node, const double offset[3])
{
    yure_node_state *state = node->state;
    shift_point(state->where.component.position, offset);
    if (state->where.has_reference)
        shift_point(state->where.reference.position, offset);
    for (uint32_t i = 0; i < state->pin_count; ++i)
        if (node->pins[i].space == YURE_SPACE_WORLD)
            shift_point(node->pins[i].position, offset);
    for (uint32_t i = 0; i < node->force_slots; ++i)
        if (node->forces[i].force.kind == YURE_FORCE_BLAST)
            shift_point(node->forces[i].blast.center, offset);
}

yure_result yure_node_shift_world(yure_node *node, const double offset[3], yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!yure_check_present(&check, "node", node) ||
        !yure_check_present(&check, "offset", offset) ||
        !yure_check_position(&check, "offset", offset))
        return check.result;
    const uint64_t host_mode = yure_enter_default_float_mode();
    shift_world(node, offset);
    yure_restore_float_mode(host_mode);
    return YURE_OK;
}

yure_result yure_node_warm_up(yure_node *node, int32_t steps, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (yure_check_present(&check, "node", node) &&
        yure_check_range(&check, "steps", steps, 0, YURE_MAX_WARM_UP_STEPS))
        node->state->warm_up_steps = steps;
    return check.result;
}

void yure_node_wake(yure_node *node)
{
    node->state->disturbed = true;
}
