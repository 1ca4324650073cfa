// The host's pins.
#include "node/node.h"

bool yure_can_pin(const yure_rig *rig, uint32_t particle)
{
    return particle < rig->particle_count &&
           rig->rows[yure_row_of(rig->particles[particle].slot)].role == YURE_ROLE_STRAND;
}

static uint32_t find_pin(const yure_node *node, uint32_t particle)
{
    uint32_t i = 0;
    while (i < node->state->pin_count && node->pins[i].particle != (int32_t)particle)
        ++i;
    return i;
}

static bool check_pin(yure_checker *check, const yure_node *node, uint32_t particle, int32_t space,
                      const double position[3])
{
    if (!yure_check_present(check, "node", node) ||
        !yure_check_present(check, "position", position) ||
        !yure_check_range(check, "particle", particle, 0, node->rig->particle_count - 1) ||
        !yure_check_range(check, "space", space, YURE_SPACE_COMPONENT, YURE_SPACE_WORLD))
        return false;
    const double farthest = space == YURE_SPACE_WORLD ? FLT_MAX : YURE_MAX_MAGNITUDE;
    for (int axis = 0; axis < 3; ++axis)
        yure_check_range(check, "position", position[axis], -farthest, farthest);
    if (!yure_can_pin(node->rig, particle))
        return yure_refuse(check, YURE_ERROR_ARGUMENT, "particle",
                           "%u cannot be pinned; choose one that sways in the model \"strand\", "
                           "below its chain's root",
                           (unsigned)particle);
    if (find_pin(node, particle) == YURE_MAX_PINS)
        return yure_refuse(check, YURE_ERROR_RANGE, "particle",
                           "a node holds %d pins; release one first", YURE_MAX_PINS);
    return yure_passed(check);
}

yure_result yure_node_pin(yure_node *node, uint32_t particle, int32_t space,
                          const double position[3], yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!check_pin(&check, node, particle, space, position))
        return check.result;
    const uint32_t i = find_pin(node, particle);
    node->state->pin_count += i == node->state->pin_count;
    node->pins[i] = (yure_pin){(int32_t)particle, space, {position[0], position[1], position[2]}};
    node->state->disturbed = true;
    return YURE_OK;
}

void yure_node_release(yure_node *node, uint32_t particle)
{
    const uint32_t i = find_pin(node, particle);
    if (i == node->state->pin_count)
        return;
    node->pins[i] = node->pins[--node->state->pin_count];
    node->state->disturbed = true;
}
