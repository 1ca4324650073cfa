#include "model.h"

#include <stdlib.h>

/// Each pass settles one more link of constraints that follow other constrained nodes.
enum { MAX_PASSES = 8 };

/// The node's rotation at full weight.
static dquat constrained(const asset_model *model, const node_constraint *constraint,
                         const local_transform *pose, const world_transform *world)
{
    const skeleton_node *node = &model->skeleton.nodes[constraint->node];
    dquat rest = node->rest.rotation;
    dquat source = pose[constraint->source].rotation;
    dquat from_source_rest = dquat_inverse(model->skeleton.nodes[constraint->source].rest.rotation);
    if (constraint->kind == CONSTRAINT_ROTATION)
        return dquat_mul(rest, dquat_mul(from_source_rest, source));
    if (constraint->kind == CONSTRAINT_ROLL) {
        dquat turn =
            dquat_mul(dquat_inverse(rest), dquat_mul(dquat_mul(source, from_source_rest), rest));
        dquat swing = dquat_between(constraint->axis, dquat_rotate(turn, constraint->axis));
        return dquat_mul(rest, dquat_mul(dquat_inverse(swing), turn));
    }
    dquat parent = node->parent == YURE_NONE ? DQUAT_IDENTITY : world[node->parent].rotation;
    dvec3 to_source =
        dvec3_sub(world[constraint->source].position, world[constraint->node].position);
    return dquat_mul(dquat_between(dquat_rotate(rest, constraint->axis),
                                   dquat_rotate(dquat_inverse(parent), to_source)),
                     rest);
}

void model_apply_constraints(const asset_model *model, local_transform *pose)
{
    if (model->constraint_count == 0)
        return;
    world_transform *world = asset_alloc(model->skeleton.node_count, sizeof *world);
    bool changed = true;
    for (int pass = 0; changed && pass < MAX_PASSES; ++pass) {
        skeleton_compose(&model->skeleton, pose, NULL, world);
        changed = false;
        for (uint32_t i = 0; i < model->constraint_count; ++i) {
            const node_constraint *constraint = &model->constraints[i];
            dquat rotation =
                dquat_slerp(model->skeleton.nodes[constraint->node].rest.rotation,
                            constrained(model, constraint, pose, world), constraint->weight);
            changed |= dquat_angle(rotation, pose[constraint->node].rotation) > 1e-9;
            pose[constraint->node].rotation = rotation;
        }
    }
    free(world);
}
