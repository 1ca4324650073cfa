// The rig's colliders, as a host changes them in play.
#include "node/node.h"

#include "base/float_mode.h"

static bool check_index(yure_checker *check, const yure_node *node, uint32_t collider)
{
    if (yure_check_present(check, "node", node) && collider >= node->rig->collider_count)
        yure_refuse(check, YURE_ERROR_NOT_FOUND, "collider",
                    "there is no collider %u; the rig has %u", (unsigned)collider,
                    (unsigned)node->rig->collider_count);
    return node && yure_passed(check);
}

static YURE_OUTLINE void set_shape(yure_checker *check, yure_node *node, int32_t slot,
                                   const yure_shape *shape)
{
    const yure_rig *rig = node->rig;
    yure_solid solid = yure_get_solid(&rig->mounts[yure_row_of(slot)].solids, yure_lane_of(slot));
    if (shape) {
        if (!yure_check_shape(check, shape))
            return;
        const yure_shape fitted = yure_shape_in_component(
            shape, rig->colliders[slot].bone != YURE_NONE, rig->rules.factors.definition);
        if (!yure_check_shape(check, &fitted))
            return;
        solid = yure_solid_from(&fitted);
    }
    const yure_solid_row before = node->own_solids[yure_row_of(slot)];
    yure_set_solid(node->own_solids, slot, &solid);
    if (yure_hash_bytes(0, &before, sizeof before) !=
        yure_hash_bytes(0, &node->own_solids[yure_row_of(slot)], sizeof before))
        node->collider_states[slot].has_changed = node->state->has_own_colliders = true;
}

yure_result yure_node_set_collider(yure_node *node, uint32_t collider, const yure_shape *shape,
                                   yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!check_index(&check, node, collider))
        return check.result;
    const uint64_t host_mode = yure_enter_default_float_mode();
    set_shape(&check, node, (int32_t)collider, shape);
    yure_restore_float_mode(host_mode);
    return check.result;
}

yure_result yure_node_enable_collider(yure_node *node, uint32_t collider, bool enabled,
                                      yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    if (!check_index(&check, node, collider))
        return check.result;
    node->collider_states[collider].is_off = !enabled;
    node->state->has_own_colliders |= !enabled;
    return YURE_OK;
}
