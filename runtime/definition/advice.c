// Warns of rigs that work, but not as their authors would hope.
#include "compile/builder.h"

// A VRM spring collides at its tails alone, and authors often bury its root in the head.
static bool is_displaced(const yure_builder *builder, const yure_draft *root,
                         const yure_solid *solid)
{
    const float rounding = 1e-5F * builder->rig->rules.units_per_meter;
    if (yure_solid_distance(solid, root->position) > -rounding)
        return false;
    if (yure_chain_def_at(builder, root->chain)->model != YURE_MODEL_VRM)
        return true;
    for (int32_t i = root->first_child; i != YURE_NONE; i = builder->drafts[i].next_sibling)
        if (yure_solid_distance(solid, builder->drafts[i].position) <= -rounding)
            return true;
    return false;
}

static void warn_if_swallowing(const yure_builder *builder, uint32_t index)
{
    const yure_rig *rig = builder->rig;
    const yure_draft_collider *collider = &builder->colliders[index];
    const yure_solid solid =
        collider->bone == YURE_NONE
            ? collider->solid
            : yure_transform_solid(collider->solid, &builder->rest[collider->bone], 1);
    const char *name = rig->names + rig->colliders[index].name;
    for (uint32_t i = 0; i < rig->particle_count; ++i) {
        const yure_draft *root = &builder->drafts[i];
        if (root->kind != YURE_PARTICLE_ROOT || !yure_rig_particle_meets(rig, i, index) ||
            !is_displaced(builder, root, &solid))
            continue;
        yure_warn(builder,
                  "colliders[%d]%s%.80s%s %s the chain root %s in the rest pose, so the chain's "
                  "first bones are pushed aside; %s or move it, or leave it out of that chain's "
                  "colliders",
                  (int)collider->source, *name ? " (\"" : "", name, *name ? "\")" : "",
                  yure_shapes[solid.form]->harm, yure_bone_label(rig, root->bone).text,
                  yure_shapes[solid.form]->mend);
        return;
    }
}

void yure_give_advice(const yure_builder *builder)
{
    if (!builder->def->warn)
        return;
    for (uint32_t i = 0; i < builder->rig->collider_count; ++i)
        warn_if_swallowing(builder, i);
}
