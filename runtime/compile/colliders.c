// Mounts colliders and markers on their bones, and works out which lanes meet which collider.
#include "compile/builder.h"

#include <string.h>

static void mount(yure_builder *builder, int32_t slot, int32_t bone, const yure_solid *solid)
{
    yure_mount_row *row = &builder->rig->mounts[yure_row_of(slot)];
    const int lane = yure_lane_of(slot);
    yure_set_solid(&row->solids, lane, solid);
    // An unmounted lane still reads a bone, and then ignores it.
    row->offsets[lane] =
        (bone == YURE_NONE ? builder->drafts[0].bone : bone) * YURE_TRANSFORM_FLOATS;
    vec3s per_scale = glms_vec3_one();
    for (int axis = 0; axis < 3 && bone != YURE_NONE; ++axis)
        per_scale.raw[axis] = yure_per_amount(fabsf(builder->rest[bone].scale[axis]));
    yure_set_vec3(&row->per_rest_scale, lane, per_scale);
    row->unmounted |= (uint32_t)(bone == YURE_NONE) << lane;
}

// Gives a bone a marker after the colliders, unless it has one. `markers` holds each slot plus 1.
static int32_t marker_for(int32_t *markers, int32_t bone, int32_t *slots)
{
    if (bone == YURE_NONE)
        return YURE_NONE;
    if (markers[bone] == 0)
        markers[bone] = ++*slots;
    return markers[bone] - 1;
}

static bool build_mounts(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    const yure_solid marker = {.rotation = YURE_NO_TURN};
    int32_t *markers = YURE_TAKE(&builder->work, rig->bone_count, int32_t);
    rig->root_markers =
        YURE_TAKE(&rig->pool, rig->has_strands ? rig->root_rows * YURE_LANES : 0, int32_t);
    rig->sync_count = builder->def->sync_count;
    rig->syncs = YURE_TAKE(&rig->pool, rig->sync_count, yure_sync);
    rig->colliders = YURE_TAKE(&rig->pool, rig->collider_count, yure_collider);
    if (!yure_has_memory(builder))
        return false;
    int32_t slots = (int32_t)rig->collider_count;
    for (int32_t i = 0; i < (int32_t)rig->chain_count; ++i)
        rig->chains[i].base_marker =
            marker_for(markers, yure_chain_def_at(builder, i)->base_bone, &slots);
    rig->has_base_bones = slots > (int32_t)rig->collider_count;
    for (int32_t i = 0; i < (int32_t)rig->chain_count; ++i)
        rig->chains[i].pin_marker = marker_for(markers, builder->def->chains[i].pin_to, &slots);
    for (uint32_t i = 0; i < rig->sync_count; ++i)
        rig->syncs[i].marker = marker_for(markers, builder->def->syncs[i].bone, &slots);

    for (uint32_t i = 0; i < rig->particle_count && rig->has_strands; ++i) {
        const yure_draft *root = &builder->drafts[i];
        const int32_t parent = rig->bones[root->bone].parent;
        if (root->role == YURE_ROLE_ROOT)
            rig->root_markers[root->slot] =
                marker_for(markers, parent == YURE_NONE ? root->bone : parent, &slots);
    }

    rig->mount_rows = yure_rows_for((uint32_t)slots);
    rig->mounts = YURE_TAKE(&rig->pool, rig->mount_rows, yure_mount_row);
    if (!yure_has_memory(builder))
        return false;
    for (int32_t i = 0; i < (int32_t)rig->collider_count; ++i) {
        const yure_draft_collider *collider = &builder->colliders[i];
        const char *name = builder->def->colliders[collider->source].name;
        rig->colliders[i].bone = collider->bone;
        rig->colliders[i].name = collider->source == i ? yure_keep_name(builder, name)
                                                       : rig->colliders[collider->source].name;
        mount(builder, i, collider->bone, &collider->solid);
    }
    for (uint32_t bone = 0; bone < rig->bone_count; ++bone)
        if (markers[bone] > 0)
            mount(builder, markers[bone] - 1, (int32_t)bone, &marker);
    for (; slots % YURE_LANES != 0; ++slots)
        mount(builder, slots, YURE_NONE, &marker);
    return true;
}

static void fill_chain_meets(const yure_builder *builder, int32_t index)
{
    const yure_rig *rig = builder->rig;
    const yure_chain_def *chain = yure_chain_def_at(builder, index);
    uint8_t *meets = rig->chain_meets + (size_t)index * rig->collider_count;
    memset(meets, chain->all_colliders, rig->collider_count);
    for (uint32_t i = 0; i < chain->collider_count; ++i)
        meets[chain->colliders[i]] = true;
    for (uint32_t i = builder->def->collider_count; i < rig->collider_count; ++i)
        meets[i] = meets[builder->colliders[i].source];
}

static bool build_sets(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    bool has_sets = false;
    for (int32_t i = 0; i < (int32_t)rig->chain_count; ++i)
        has_sets |= !yure_chain_def_at(builder, i)->all_colliders;
    if (!has_sets)
        return true;
    rig->chain_meets =
        YURE_TAKE(&rig->pool, (size_t)rig->chain_count * rig->collider_count, uint8_t);
    rig->meets = YURE_TAKE(&rig->pool, (size_t)rig->collider_count * rig->state_rows, uint8_t);
    if (!yure_has_memory(builder))
        return false;
    for (int32_t i = 0; i < (int32_t)rig->chain_count; ++i)
        fill_chain_meets(builder, i);
    for (uint32_t collider = 0; collider < rig->collider_count; ++collider)
        for (uint32_t i = 0; i < rig->particle_count; ++i) {
            const yure_particle *particle = &rig->particles[i];
            if (yure_rig_chain_meets(rig, (uint32_t)particle->chain, collider))
                yure_add_slot(rig->meets + (size_t)collider * rig->state_rows, particle->slot);
        }
    return true;
}

// Against the first gravity; with none, the axis along which the first chain stands off the origin.
static vec3s find_up(const yure_builder *builder)
{
    const yure_rig *rig = builder->rig;
    for (const yure_tuning *tuning = rig->tunings; tuning < rig->tunings + rig->chain_count;
         ++tuning) {
        const vec3s up = glms_vec3_negate(yure_vec3_from(tuning->gravity));
        if (!yure_is_zero(up))
            return tuning->gravity_space == YURE_SPACE_WORLD ? yure_unrotate(rig->rules.upright, up)
                                                             : up;
    }
    vec3s up = builder->drafts[0].position;
    const float height = glms_vec3_max(glms_vec3_abs(up));
    for (int axis = 0; axis < 3; ++axis)
        up.raw[axis] = fabsf(up.raw[axis]) < height ? 0 : up.raw[axis];
    return up;
}

// A plane on no bone is the ground if it is nearer level than upright.
static void find_ground(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    const vec3s up = yure_unit_or(find_up(builder), glms_vec3_zero());
    for (uint32_t i = 0; i < rig->collider_count; ++i) {
        const yure_solid *solid = &builder->colliders[i].solid;
        const vec3s normal = yure_unit_or(solid->axis, solid->axis);
        rig->colliders[i].is_ground = rig->colliders[i].bone == YURE_NONE &&
                                      yure_form_is(solid->form, YURE_HALF_SPACE) &&
                                      glms_vec3_dot(normal, up) > GLM_SQRT1_2f;
        if (rig->colliders[i].is_ground)
            rig->up = up;
    }
}

bool yure_build_colliders(yure_builder *builder)
{
    if (!build_mounts(builder))
        return false;
    if (builder->rig->rules.swept) // KawaiiPhysics's planes go wherever the component does.
        find_ground(builder);
    return build_sets(builder);
}
