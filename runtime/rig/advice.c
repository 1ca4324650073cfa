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

// Each bone follows its parent and never pulls back, so a long chain feeds its own waves faster
// than light damping drains them.
static float damping_to_settle(uint32_t bones)
{
    return bones <= 12 ? 0 : glm_min(0.0045F * (float)bones, 0.6F);
}

static void warn_if_fluttering(const yure_builder *builder, const yure_draft *root)
{
    const yure_chain_def *chain = yure_chain_def_at(builder, root->chain);
    const float needed = damping_to_settle(root->height);
    if (chain->model == YURE_MODEL_KAWAII && chain->tuning.damping < needed)
        yure_warn(builder,
                  "chains[%d]: the chain under %s is %u bones long, and with damping %g it may "
                  "flutter for ever; raise damping to %.2g, or simulate fewer bones",
                  (int)root->chain, yure_bone_label(builder->rig, root->bone).text,
                  (unsigned)root->height, (double)chain->tuning.damping, (double)needed);
}

void yure_give_advice(const yure_builder *builder)
{
    if (!builder->def->warn)
        return;
    for (uint32_t i = 0; i < builder->rig->collider_count; ++i)
        warn_if_swallowing(builder, i);
    int32_t last_chain = YURE_NONE;
    for (uint32_t i = 0; i < builder->rig->particle_count; ++i) {
        const yure_draft *draft = &builder->drafts[i];
        if (draft->kind == YURE_PARTICLE_ROOT && draft->chain != last_chain &&
            damping_to_settle(draft->height) > 0) {
            warn_if_fluttering(builder, draft);
            last_chain = draft->chain;
        }
    }
}
