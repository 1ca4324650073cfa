// Warns of rigs that work, but not as their authors would hope.
#include "rig/builder.h"

static void warn_if_swallowing(const yure_builder *builder, uint32_t index)
{
    const yure_rig *rig = builder->rig;
    const yure_draft_collider *collider = &builder->colliders[index];
    const yure_solid solid =
        collider->bone == YURE_NONE
            ? collider->solid
            : yure_transform_solid(collider->solid, &builder->rest[collider->bone], 1);
    const char *name = rig->names + rig->colliders[index].name;
    const float rounding = 1e-5F * rig->rules.units_per_meter;
    for (uint32_t i = 0; i < rig->particle_count; ++i) {
        const yure_draft *root = &builder->drafts[i];
        if (root->kind != YURE_PARTICLE_ROOT ||
            !yure_rig_chain_meets(rig, (uint32_t)root->chain, index) ||
            yure_solid_distance(&solid, root->position) > -rounding)
            continue;
        yure_warn(builder,
                  "colliders[%d]%s%.80s%s swallows the chain root %s in the rest pose, so the "
                  "chain's first bones are pushed aside; shrink or move it, or leave it out of "
                  "that chain's colliders",
                  (int)collider->source, *name ? " (\"" : "", name, *name ? "\")" : "",
                  yure_bone_label(rig, root->bone).text);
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
