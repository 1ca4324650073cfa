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
    for (uint32_t i = 0; i < rig->particle_count && rig->particles[i].kind != YURE_PARTICLE_BRIDGE;
         ++i) {
        const yure_particle *match = counterpart(rig, i, from->rig);
        for (int array = 0; array < 4; ++array)
            yure_set_vec3(targets[array], rig->particles[i].slot,
                          match ? yure_get_vec3(sources[array], match->slot)
                                : yure_vec3(YURE_UNPLACED, 0, 0));
    }
}

// Colliders and base bones keep their past where both rigs have the same kinds on the same bones.
static bool take_solids(yure_node *node, const yure_node *from)
{
    const uint32_t rows = node->rig->mount_rows;
    bool alike =
        rows == from->rig->mount_rows && (!from->state->adopted || from->state->has_solids);
    for (uint32_t r = 0; r < rows && alike; ++r) {
        const yure_mount_row *own = &node->rig->mounts[r];
        const yure_mount_row *other = &from->rig->mounts[r];
        for (int lane = 0; lane < YURE_LANES; ++lane)
            alike &= own->offsets[lane] == other->offsets[lane] &&
                     own->solids.form.of[lane] == other->solids.form.of[lane];
        alike &= own->unmounted == other->unmounted;
    }
    if (!alike)
        return false;
    memcpy(node->frame_solids, from->frame_solids, rows * sizeof *node->frame_solids);
    memcpy(node->step_solids, from->state->step_is_frame ? from->frame_solids : from->step_solids,
           rows * sizeof *node->step_solids);
    return true;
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
    take_clock(node, source->clock);
    state->has_solids = take_solids(node, from);
    state->where = source->where;
    state->size = source->size;
    state->size_pivot = source->size_pivot;
    state->last_step = source->last_step;
    state->last_motion = source->last_motion;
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
