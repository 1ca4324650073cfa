// VRMC_node_constraint. Constraints run before springs, so they can move chains and colliders.
#include "formats/gltf/gltf.h"
#include "vrm.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Each pass settles one more link of constraints that follow other constrained nodes.
enum { MAX_PASSES = 8 };

/// "Y" for a roll; "PositiveY" or "NegativeY" for an aim.
static dvec3 axis_named(const char *name)
{
    const char *letter = *name ? name + strlen(name) - 1 : name;
    double sign = strncmp(name, "Negative", strlen("Negative")) == 0 ? -1 : 1;
    return (dvec3){*letter == 'X' ? sign : 0, *letter == 'Y' ? sign : 0, *letter == 'Z' ? sign : 0};
}

static bool read_constraint(const asset_model *model, const json_t *choice,
                            node_constraint *constraint)
{
    static const char *const kinds[] = {
        [CONSTRAINT_ROLL] = "roll", [CONSTRAINT_AIM] = "aim", [CONSTRAINT_ROTATION] = "rotation"};
    for (constraint_kind kind = CONSTRAINT_ROLL; kind <= CONSTRAINT_ROTATION; ++kind) {
        const json_t *entry = json_object_get(choice, kinds[kind]);
        if (!entry)
            continue;
        const json_t *weight = json_object_get(entry, "weight");
        constraint->kind = kind;
        constraint->source =
            gltf_index(json_object_get(entry, "source"), model->skeleton.node_count);
        constraint->axis =
            axis_named(gltf_text(entry, kind == CONSTRAINT_ROLL ? "rollAxis" : "aimAxis"));
        constraint->weight =
            json_is_number(weight) ? fmin(fmax(json_number_value(weight), 0), 1) : 1;
        return constraint->source != YURE_NONE && constraint->source != constraint->node &&
               (kind == CONSTRAINT_ROTATION || dvec3_length(constraint->axis) > 0);
    }
    return false;
}

void vrm_read_constraints(asset_model *model, asset_log *log)
{
    const json_t *nodes = gltf_list(model->document, "nodes");
    for (uint32_t rank = 0; rank < model->skeleton.node_count; ++rank) {
        node_constraint constraint = {.node = model->skeleton.order[rank]};
        const json_t *extension =
            gltf_extension(json_array_get(nodes, (size_t)constraint.node), "VRMC_node_constraint");
        if (!extension)
            continue;
        if (!read_constraint(model, json_object_get(extension, "constraint"), &constraint)) {
            asset_warn(log, model->path,
                       "nodes[%d]: its constraint is skipped, since it lacks a source or an axis.",
                       constraint.node);
            continue;
        }
        model->constraints =
            asset_grow(model->constraints, model->constraint_count, sizeof constraint);
        model->constraints[model->constraint_count++] = constraint;
    }
    pool_adopt(&model->pool, model->constraints);
}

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

void vrm_apply_constraints(const asset_model *model, local_transform *pose)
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
