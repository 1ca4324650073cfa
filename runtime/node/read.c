// What a host can read back from a node.
#include "node/node.h"

#include "base/float_mode.h"

void yure_node_get_counters(const yure_node *node, yure_counters *counters, size_t size)
{
    const yure_node_state *state = node->state;
    yure_counters known = node->counters;
    known.particles = node->rig->particle_count;
    known.forces = state->force_count;
    known.carried_time = state->clock.carried;
    known.time = state->clock.time;
    known.total_steps = state->total_steps;
    known.total_teleports = state->total_teleports;
    known.total_discarded_time = state->total_discarded_time;
    known.bytes = node->pool.bytes;
    yure_copy_out(counters, size, &known, sizeof known);
}

float yure_node_get_alpha(const yure_node *node)
{
    return node->state->alpha;
}

float yure_node_get_time_scale(const yure_node *node)
{
    return node->state->time_scale;
}

bool yure_node_get_particle(const yure_node *node, uint32_t index, float position[3])
{
    if (index >= node->rig->particle_count)
        return false;
    yure_vec3_to(yure_get_vec3(yure_points_now(node), node->rig->particles[index].slot), position);
    return true;
}

static YURE_OUTLINE uint32_t write_colliders(const yure_node *node, char *out, uint32_t capacity,
                                             size_t stride)
{
    const yure_whereabouts *where = &node->state->where;
    yure_transform to_world = {.scale = {where->scale[0], where->scale[1], where->scale[2]}};
    yure_quat_to(yure_world_rotation(where), to_world.rotation);
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->rig->collider_count; ++i) {
        yure_solid solid = yure_get_solid(node->frame_solids, (int32_t)i);
        if (solid.form == YURE_FORM_NONE || ++count > capacity)
            continue;
        if (node->collider_states[i].sways)
            solid = yure_move_solid(solid, node->collider_states[i].sway);
        solid = yure_transform_solid(solid, &to_world, yure_magnitude(where->scale));
        const double *origin = where->component.position;
        yure_world_collider known = {.size = (uint32_t)stride,
                                     .id = (uint32_t)node->rig->fingerprint + i,
                                     .origin = {origin[0], origin[1], origin[2]}};
        yure_solid_to(&solid, &known.shape);
        yure_copy_out(out + (count - 1) * stride, stride, &known, sizeof known);
    }
    return count;
}

uint32_t yure_node_get_colliders(const yure_node *node, yure_world_collider *colliders,
                                 uint32_t capacity, size_t stride)
{
    if (!node->state->started || node->state->adopted)
        return 0;
    const uint64_t host_mode = yure_enter_default_float_mode();
    const uint32_t count =
        write_colliders(node, (char *)colliders, colliders ? capacity : 0, stride);
    yure_restore_float_mode(host_mode);
    return count;
}
