// VRMC_node_constraint. Constraints run before springs, so they can move chains and colliders.
#include "formats/gltf/gltf.h"
#include "vrm.h"

#include <math.h>
#include <string.h>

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
        model->constraints = yure_arena_grow(&model->arena, model->constraints,
                                             model->constraint_count, sizeof constraint);
        model->constraints[model->constraint_count++] = constraint;
    }
}
