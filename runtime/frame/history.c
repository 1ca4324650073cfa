// The inputs of the last frame and of the last step, which the node keeps to blend from.
#include "frame/frame.h"

#include "frame/check_frame.h"

void yure_place_bridges(const yure_evaluation *in, yure_vec3_row *points)
{
    const yure_step step = {.rig = in->rig, .active = in->rig->live, .next = points};
    in->kernels->place_between(&step, in->rig->tree_rows, in->rig->state_rows);
}

// Whether steps read the bones' rotations, and not only their positions.
static bool needs_rotations(const yure_node *node)
{
    bool needs =
        node->rig->limits ||
        (node->state->needs & (YURE_NEEDS_PLANE | YURE_NEEDS_HINGE | YURE_NEEDS_COMPENSATION)) != 0;
    needs |= node->state->has_loose_rolls != 0;
    for (uint32_t i = 0; i < node->force_slots && node->state->force_count > 0; ++i)
        needs |= node->forces[i].handle && node->forces[i].force.space == YURE_SPACE_BONE;
    return needs;
}

static void remember_inputs(const yure_evaluation *in, yure_node *node)
{
    const yure_rig *rig = in->rig;
    node->state->has_rotations = needs_rotations(node);
    node->state->lod = in->frame->lod;
    yure_copy_points(node->frame_pose, in->scratch.pose.positions, rig->tree_rows);
    memcpy(node->rotations, in->scratch.pose.rotations,
           (node->state->has_rotations ? rig->tree_rows : rig->root_rows) *
               sizeof *node->rotations);
    yure_copy_solids(in, node->frame_solids, in->scratch.solids);
}

// Forgets all that steps have learnt besides the particles' positions.
static void forget_steps(const yure_evaluation *in, yure_node *node)
{
    const yure_rig *rig = in->rig;
    for (uint32_t chain = 0; chain < rig->chain_count && !node->state->adopted; ++chain)
        node->chains[chain] = (yure_chain_state){.last_carry = YURE_NO_MOTION};
    if (node->islands)
        memset(node->islands, 0, rig->island_count * sizeof *node->islands);
    if (node->spring_carry)
        memset(node->spring_carry, 0, rig->state_rows * sizeof *node->spring_carry);
    for (uint32_t slot = 0; slot < rig->tree_rows * YURE_LANES && node->give; ++slot)
        node->give[slot / YURE_LANES].of[slot % YURE_LANES] = 1;
    node->state->easing = node->state->knows_wind = node->state->has_wind = false;
    node->state->lengths_are_off = false;
    node->state->unsteady_steps = 0;
    node->state->outside_count = 0;
    yure_unsettle(node);
}

// A new particle hangs from its parent as animated, now and in the past.
static void place_new_particles(const yure_evaluation *in, yure_vec3_row *points)
{
    const yure_rig *rig = in->rig;
    const yure_vec3_row *pose = in->scratch.pose.positions;
    for (uint32_t i = 0; i < rig->particle_count; ++i) {
        const yure_particle *particle = &rig->particles[i];
        if (particle->kind == YURE_PARTICLE_BRIDGE ||
            yure_get_vec3(points, particle->slot).x != YURE_UNPLACED)
            continue;
        vec3s point = yure_get_vec3(pose, particle->slot);
        if (particle->parent != YURE_NONE) {
            const int32_t parent = rig->particles[particle->parent].slot;
            point = glms_vec3_add(yure_get_vec3(points, parent),
                                  glms_vec3_sub(point, yure_get_vec3(pose, parent)));
        }
        yure_set_vec3(points, particle->slot, point);
    }
}

static void place_unplaced(const yure_evaluation *in, yure_node *node)
{
    yure_vec3_row *const arrays[] = {node->points[0], node->points[1], node->frame_pose,
                                     node->step_pose};
    for (int i = 0; i < 4; ++i)
        place_new_particles(in, arrays[i]);
    yure_place_bridges(in, node->points[0]);
    yure_place_bridges(in, node->points[1]);
}

// Fills in what the other node could not give, so that this frame's motion is felt like any other.
static void complete_adoption(const yure_evaluation *in, yure_node *node)
{
    place_unplaced(in, node);
    memcpy(node->rotations, in->scratch.pose.rotations,
           in->rig->root_rows * sizeof *node->rotations);
    for (int32_t slot = 0; slot < yure_slot(in->rig->mount_rows, 0); ++slot)
        if (yure_get_solid(node->frame_solids, slot).origin.x == YURE_UNPLACED) {
            const yure_solid solid = yure_get_solid(in->scratch.solids, slot);
            yure_set_solid(node->frame_solids, slot, &solid);
            yure_set_solid(node->step_solids, slot, &solid);
        }
    node->state->has_rotations = node->state->adopted = false;
}

void yure_start_at_rest(const yure_evaluation *in, yure_node *node)
{
    const yure_rig *rig = in->rig;
    yure_node_state *state = node->state;
    forget_steps(in, node);
    if (state->adopted) {
        complete_adoption(in, node);
        return;
    }
    for (int i = 0; i < 2; ++i) {
        yure_copy_points(node->points[i], in->scratch.pose.positions, rig->tree_rows);
        yure_place_bridges(in, node->points[i]);
    }
    memset(node->loose_rolls, 0, rig->tree_rows);
    state->has_loose_rolls = false;
    state->flight = (yure_flight){.turn = YURE_NO_TURN};
    remember_inputs(in, node);
    state->where = in->where;
    state->last_step = state->last_motion = YURE_NO_MOTION;
    state->clock.last_length = state->clock.step_length;
    state->started = state->step_is_frame = true;
}

void yure_restart_chains(const yure_evaluation *in, yure_node *node)
{
    const yure_rig *rig = in->rig;
    yure_vec3_row *const arrays[] = {node->points[0], node->points[1], node->frame_pose,
                                     node->step_pose};
    for (uint32_t i = 0; i < rig->particle_count; ++i) {
        const yure_particle *particle = &rig->particles[i];
        const int32_t slot = particle->slot;
        const bool follows =
            particle->parent != YURE_NONE &&
            yure_get_vec3(arrays[0], rig->particles[particle->parent].slot).x == YURE_UNPLACED;
        if (particle->kind == YURE_PARTICLE_BRIDGE ||
            !(follows || node->chains[particle->chain].restarts))
            continue;
        for (int array = 0; array < 4; ++array)
            yure_set_vec3(arrays[array], slot, yure_vec3(YURE_UNPLACED, 0, 0));
        if (node->spring_carry)
            yure_set_vec3(node->spring_carry, slot, glms_vec3_zero());
        node->loose_rolls[yure_row_of(slot)] &= (uint8_t) ~(1U << yure_lane_of(slot));
        if (node->give)
            node->give[yure_row_of(slot)].of[yure_lane_of(slot)] = 1;
    }
    place_unplaced(in, node);
    for (uint32_t chain = 0; chain < rig->chain_count; ++chain)
        node->chains[chain].restarts = false;
    node->state->chains_restart = false;
    yure_unsettle(node);
}

// A collider that meets other chains than before is a new one to them.
static uint32_t identity_of(const yure_frame *frame, uint32_t index)
{
    yure_world_collider copy;
    const yure_world_collider *collider = yure_frame_collider(frame, index, &copy);
    const size_t size = collider->chain_count * sizeof *collider->chains;
    return size > 0 ? (uint32_t)yure_hash_bytes(collider->id, collider->chains, size)
                    : collider->id;
}

// One of the rig's has a past while the host changes it in every frame, or in none.
void yure_admit_changed_colliders(const yure_evaluation *in, yure_node *node)
{
    for (int32_t slot = 0; slot < (int32_t)in->rig->collider_count; ++slot) {
        yure_collider_state *state = &node->collider_states[slot];
        const yure_solid solid = yure_get_solid(in->scratch.solids, slot);
        const yure_form was = yure_get_solid(node->frame_solids, slot).form;
        if ((was == YURE_FORM_NONE) != (solid.form == YURE_FORM_NONE) ||
            (state->has_changed && (!state->had_changed || was != solid.form))) {
            yure_set_solid(node->frame_solids, slot, &solid);
            yure_set_solid(node->step_solids, slot, &solid);
            yure_unsettle(node);
        }
        state->had_changed = state->has_changed;
        state->has_changed = false;
    }
}

// A collider from outside has a past only if the last frame had the same one in its place.
void yure_admit_colliders(const yure_evaluation *in, yure_node *node, bool has_teleported)
{
    const yure_frame *frame = in->frame;
    node->state->disturbed |= frame->collider_count < node->state->outside_count;
    for (uint32_t i = 0; i < yure_rows_for(frame->collider_count) * YURE_LANES; ++i) {
        const int32_t slot = yure_slot(in->rig->mount_rows, 0) + (int32_t)i;
        const yure_solid solid = yure_get_solid(in->scratch.solids, slot);
        if (i < frame->collider_count) {
            const uint32_t id = identity_of(frame, i);
            if (i < node->state->outside_count && node->outside_ids[i] == id && !has_teleported &&
                yure_get_solid(node->frame_solids, slot).form == solid.form)
                continue;
            node->outside_ids[i] = id;
            yure_unsettle(node);
        }
        yure_set_solid(node->frame_solids, slot, &solid);
        yure_set_solid(node->step_solids, slot, &solid);
    }
    node->state->outside_count = frame->collider_count;
}

bool yure_pose_changed(const yure_evaluation *in, const yure_node *node)
{
    return in->kernels->points_differ(in->rig, node->frame_pose, in->scratch.pose.positions) ||
           yure_solids_differ(in, node->frame_solids, in->scratch.solids);
}

void yure_remember_frame(const yure_evaluation *in, yure_node *node, yure_step *step,
                         bool ends_on_step)
{
    yure_moment *last = &step->from;
    if (!ends_on_step && last->pose != node->step_pose) {
        yure_copy_points(node->step_pose, last->pose, in->rig->tree_rows);
        yure_copy_solids(in, node->step_solids, last->solids);
        last->pose = node->step_pose;
        last->solids = node->step_solids;
    }
    remember_inputs(in, node);
    node->state->step_is_frame = ends_on_step;
    node->state->has_last_frame = true;
    node->state->where = in->where;
    node->state->last_step = last->placement;
}
