#include "rig/rig.h"

#include "base/float_mode.h"

#include <stdio.h>
#include <string.h>

yure_label yure_bone_label(const yure_rig *rig, int32_t bone)
{
    yure_label label;
    const char *name = rig->names + rig->bones[bone].name;
    if (*name != '\0')
        (void)snprintf(label.text, sizeof label.text, "\"%.80s\"", name);
    else
        (void)snprintf(label.text, sizeof label.text, "bone %d", (int)bone);
    return label;
}

void yure_rig_get_info(const yure_rig *rig, yure_rig_info *info, size_t size)
{
    const yure_rig_info known = {.bone_count = rig->bone_count,
                                 .chain_count = rig->chain_count,
                                 .particle_count = rig->particle_count,
                                 .simulated_bone_count = rig->simulated_bone_count,
                                 .collider_count = rig->collider_count,
                                 .link_count = rig->link_count,
                                 .force_count = rig->force_count,
                                 .read_bones = rig->read_bones,
                                 .read_bone_count = rig->read_count,
                                 .written_bones = rig->written_bones,
                                 .written_bone_count = rig->written_count,
                                 .units_per_meter = rig->rules.units_per_meter,
                                 .target_framerate = rig->rules.target_framerate,
                                 .bytes = rig->pool.bytes + rig->home.bytes,
                                 .length_factor = rig->rules.factors.definition};
    yure_copy_out(info, size, &known, sizeof known);
}

bool yure_rig_get_chain(const yure_rig *rig, uint32_t index, yure_chain_info *info, size_t size)
{
    if (index >= rig->chain_count)
        return false;
    const uint64_t host_mode = yure_enter_default_float_mode();
    const yure_chain_info known = {rig->names + rig->chains[index].name, rig->chains[index].model,
                                   yure_tuning_as_authored(&rig->rules, &rig->tunings[index])};
    yure_restore_float_mode(host_mode);
    yure_copy_out(info, size, &known, sizeof known);
    return true;
}

int32_t yure_rig_find_chain(const yure_rig *rig, const char *name)
{
    for (uint32_t i = 0; name && i < rig->chain_count; ++i)
        if (strcmp(name, rig->names + rig->chains[i].name) == 0)
            return (int32_t)i;
    return YURE_NONE;
}

bool yure_rig_get_particle(const yure_rig *rig, uint32_t index, yure_particle_info *info,
                           size_t size)
{
    if (index >= rig->particle_count)
        return false;
    const yure_particle *particle = &rig->particles[index];
    const uint32_t row = yure_row_of(particle->slot);
    const int lane = yure_lane_of(particle->slot);
    yure_particle_info known = {.kind = particle->kind,
                                .bone = particle->bone,
                                .chain = particle->chain,
                                .parent = particle->parent,
                                .length = particle->length,
                                .radius = rig->tuned[row].radius.of[lane],
                                .linked = particle->linked};
    yure_vec3_to(yure_get_vec3(&rig->extras[row].tip_offset, lane), known.tip_offset);
    yure_copy_out(info, size, &known, sizeof known);
    return true;
}

bool yure_rig_get_link(const yure_rig *rig, uint32_t index, yure_link_info *info, size_t size)
{
    if (index >= rig->link_count)
        return false;
    yure_copy_out(info, size, &rig->links[index], sizeof rig->links[index]);
    return true;
}

bool yure_rig_get_collider(const yure_rig *rig, uint32_t index, yure_collider_def *def, size_t size)
{
    if (index >= rig->collider_count)
        return false;
    const yure_collider *collider = &rig->colliders[index];
    const yure_solid solid =
        yure_get_solid(&rig->mounts[index / YURE_LANES].solids, (int32_t)(index % YURE_LANES));
    yure_collider_def known = {.size = (uint32_t)size,
                               .name = collider->name ? rig->names + collider->name : NULL,
                               .bone = collider->bone};
    yure_solid_to(&solid, &known.shape);
    yure_copy_out(def, size, &known, sizeof known);
    return true;
}

bool yure_rig_chain_meets(const yure_rig *rig, uint32_t chain, uint32_t collider)
{
    return chain < rig->chain_count && collider < rig->collider_count &&
           (!rig->chain_meets || rig->chain_meets[chain * rig->collider_count + collider]);
}

bool yure_rig_particle_meets(const yure_rig *rig, uint32_t particle, uint32_t collider)
{
    return particle < rig->particle_count && collider < rig->collider_count &&
           (!rig->meets || yure_has_slot(rig->meets + (size_t)collider * rig->state_rows,
                                         rig->particles[particle].slot));
}
