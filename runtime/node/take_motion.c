// Hands a node's motion to a node of another rig. The next frame places the particles that are new.
#include "node/node.h"

#include "base/float_mode.h"

#include <string.h>

// The same bone's particle in another rig; for a tip or a subdivision, the one as far after it.
static const yure_particle *counterpart(const yure_rig *rig, uint32_t index, const yure_rig *other)
{
    const yure_particle *own = &rig->particles[index];
    const int32_t of_bone = other->bones[own->bone].particle;
    const int32_t match = of_bone + ((int32_t)index - rig->bones[own->bone].particle);
    if (of_bone == YURE_NONE || own->kind == YURE_PARTICLE_BRIDGE ||
        match >= (int32_t)other->particle_count)
        return NULL;
    const yure_particle *found = &other->particles[match];
    return found->bone == own->bone && found->kind == own->kind ? found : NULL;
}

static void take_particles(yure_node *node, const yure_node *from)
{
    const yure_rig *rig = node->rig;
    yure_vec3_row *const targets[] = {yure_points_now(node), yure_points_before(node),
                                      node->frame_pose, node->step_pose};
    const yure_vec3_row *const sources[] = {
        yure_points_now(from), yure_points_before(from), from->frame_pose,
        from->state->step_is_frame ? from->frame_pose : from->step_pose};
    memset(node->loose_rolls, 0, rig->tree_rows);
    node->state->has_loose_rolls = from->state->has_loose_rolls;
    for (uint32_t i = 0; i < rig->particle_count && rig->particles[i].kind != YURE_PARTICLE_BRIDGE;
         ++i) {
        const yure_particle *match = counterpart(rig, i, from->rig);
        if (match && yure_has_slot(from->loose_rolls, match->slot)) {
            yure_add_slot(node->loose_rolls, rig->particles[i].slot);
            yure_set_quat(node->rolls, rig->particles[i].slot,
                          yure_get_quat(from->rolls, match->slot));
        }
        for (int array = 0; array < 4; ++array)
            yure_set_vec3(targets[array], rig->particles[i].slot,
                          match ? yure_get_vec3(sources[array], match->slot)
                                : yure_vec3(YURE_UNPLACED, 0, 0));
    }
}

static void take_pins(yure_node *node, const yure_node *from)
{
    for (uint32_t i = 0; i < from->state->pin_count; ++i) {
        const yure_pin *pin = &from->pins[i];
        const yure_particle *match = counterpart(from->rig, (uint32_t)pin->particle, node->rig);
        if (match)
            (void)yure_node_pin(node, (uint32_t)(match - node->rig->particles), pin->space,
                                pin->position, NULL);
    }
}

// Whether two rigs have the same kind of collider or marker on the same bone in these slots.
static bool are_alike(const yure_rig *rig, int32_t slot, const yure_rig *other, int32_t other_slot)
{
    if (other_slot == YURE_NONE || yure_row_of(other_slot) >= other->mount_rows)
        return false;
    const yure_mount_row *a = &rig->mounts[yure_row_of(slot)];
    const yure_mount_row *b = &other->mounts[yure_row_of(other_slot)];
    const int lane = yure_lane_of(slot);
    const int other_lane = yure_lane_of(other_slot);
    return a->offsets[lane] == b->offsets[other_lane] &&
           a->solids.form.of[lane] == b->solids.form.of[other_lane] &&
           (a->unmounted >> lane & 1U) == (b->unmounted >> other_lane & 1U);
}

static void take_solid(yure_node *node, int32_t slot, const yure_node *from, int32_t from_slot)
{
    yure_solid at_frame = {.origin = yure_vec3(YURE_UNPLACED, 0, 0)};
    yure_solid at_step = at_frame;
    if (are_alike(node->rig, slot, from->rig, from_slot)) {
        at_frame = yure_get_solid(from->frame_solids, from_slot);
        at_step =
            from->state->step_is_frame ? at_frame : yure_get_solid(from->step_solids, from_slot);
    }
    yure_set_solid(node->frame_solids, slot, &at_frame);
    yure_set_solid(node->step_solids, slot, &at_step);
}

// Colliders keep their past by index, and base bones from any chain that had the same one.
static void take_solids(yure_node *node, const yure_node *from)
{
    const yure_rig *rig = node->rig;
    for (int32_t slot = 0; slot < yure_slot(rig->mount_rows, 0); ++slot)
        take_solid(node, slot, from, slot);
    for (uint32_t chain = 0; chain < rig->chain_count; ++chain) {
        const int32_t marker = rig->chains[chain].base_marker;
        node->chains[chain] = (yure_chain_state){.last_carry = YURE_NO_MOTION};
        for (uint32_t other = 0; other < from->rig->chain_count && marker != YURE_NONE; ++other)
            if (are_alike(rig, marker, from->rig, from->rig->chains[other].base_marker)) {
                take_solid(node, marker, from, from->rig->chains[other].base_marker);
                node->chains[chain].last_carry = from->chains[other].last_carry;
                break;
            }
    }
}

static void delay(yure_envelope *envelope, double seconds)
{
    envelope->start += seconds;
    envelope->end += seconds;
}

// The rig's forces follow the new clock. Effects that the host added keep the time that they had.
static void take_clock(yure_node *node, yure_clock clock)
{
    yure_set_step_length(&clock, node->state->clock.step_length);
    const double shift = yure_clock_now(&clock) - yure_clock_now(&node->state->clock);
    node->state->clock = clock;
    for (uint32_t i = 0; i < YURE_MAX_OVERRIDES; ++i)
        delay(&node->overrides[i].envelope, shift);
    for (uint32_t i = node->rig->force_count; i < node->force_slots; ++i) {
        delay(&node->forces[i].envelope, shift);
        node->forces[i].clock_shift -= shift * node->forces[i].force.time_scale;
    }
}

static YURE_OUTLINE void take_motion(yure_node *node, const yure_node *from)
{
    const yure_node_state *source = from->state;
    yure_node_state *state = node->state;
    take_particles(node, from);
    take_pins(node, from);
    take_clock(node, source->clock);
    take_solids(node, from);
    state->where = source->where;
    state->size = source->size;
    state->size_pivot = source->size_pivot;
    state->last_step = source->last_step;
    state->last_motion = source->last_motion;
    state->travel_watch = source->travel_watch;
    state->travel_pace = source->travel_pace;
    state->flight = source->flight;
    state->lod_fade = source->lod_fade;
    state->has_last_frame = source->started;
    state->started = state->adopted = source->started;
    state->step_is_frame = false;
    state->warm_up_steps = source->started ? 0 : state->warm_up_steps;
}

yure_result yure_node_take_motion(yure_node *node, const yure_node *from, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!yure_check_present(&check, "node", node) || !yure_check_present(&check, "from", from) ||
        node == from)
        return check.result;
    if (from->rig->bone_count != node->rig->bone_count) {
        yure_refuse(&check, YURE_ERROR_BONE, "from",
                    "its skeleton has %u bones, and this node's %u",
                    (unsigned)from->rig->bone_count, (unsigned)node->rig->bone_count);
        return check.result;
    }
    const uint64_t host_mode = yure_enter_default_float_mode();
    take_motion(node, from);
    yure_restore_float_mode(host_mode);
    return YURE_OK;
}
