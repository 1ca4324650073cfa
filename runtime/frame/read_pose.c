// Brings the host's pose and colliders into lanes, in the component's space.
#include "frame/frame.h"

#include "frame/check_frame.h"

const yure_transform *yure_whole_pose(const yure_evaluation *in)
{
    return in->frame->lod > in->rig->lowest_lod ? in->scratch.patched : in->frame->pose;
}

// A bone that has vanished at this LOD keeps its rest offset from its parent.
static void patch_vanished_bones(const yure_evaluation *in)
{
    const yure_rig *rig = in->rig;
    const yure_frame *frame = in->frame;
    yure_transform *patched = in->scratch.patched;
    for (uint32_t i = 0; i < rig->read_count; ++i) {
        const int32_t index = rig->read_bones[i];
        const yure_bone *bone = &rig->bones[index];
        if (bone->max_lod >= frame->lod)
            patched[index] = frame->pose[index];
        else if (frame->pose_space == YURE_POSE_LOCAL || bone->parent == YURE_NONE)
            patched[index] = bone->rest;
        else
            patched[index] = yure_compose(&patched[bone->parent], &bone->rest);
    }
}

static const yure_transform *compose_support(const yure_evaluation *in, const yure_transform *pose)
{
    const yure_rig *rig = in->rig;
    yure_transform *support = in->scratch.support;
    support[rig->bone_count] = YURE_IDENTITY;
    for (uint32_t i = 0; i < rig->support_count; ++i) {
        const int32_t bone = rig->support_bones[i];
        const int32_t parent = rig->bones[bone].parent;
        support[bone] =
            parent == YURE_NONE ? pose[bone] : yure_compose(&support[parent], &pose[bone]);
    }
    return support;
}

static bool refuse_pose(const yure_evaluation *in, yure_checker *check)
{
    const yure_rig *rig = in->rig;
    for (uint32_t i = 0; i < rig->read_count && yure_passed(check); ++i) {
        const int32_t bone = rig->read_bones[i];
        const yure_transform *transform = &yure_whole_pose(in)[bone];
        const char *name = rig->names + rig->bones[bone].name;
        yure_check_in(check, "frame.pose", bone, *name ? name : NULL);
        yure_check_vector(check, "translation", transform->translation);
        yure_check_rotation(check, "rotation", transform->rotation);
        yure_check_vector(check, "scale", transform->scale);
    }
    yure_check_in(check, "frame", YURE_NONE, NULL);
    return yure_refuse(check, YURE_ERROR_RANGE, "pose",
                       "composed, its bones pass %g in size or drift from unit rotations; check "
                       "its scales and quaternions",
                       (double)YURE_MAX_MAGNITUDE);
}

static YURE_OUTLINE bool place_own_solids(const yure_evaluation *in, const yure_node *node,
                                          const yure_transform *pose)
{
    yure_rig own = *in->rig;
    own.mounts = (yure_mount_row *)memcpy(in->scratch.mounts, own.mounts,
                                          own.mount_rows * sizeof *own.mounts);
    for (uint32_t r = 0; r < yure_rows_for(own.collider_count); ++r)
        own.mounts[r].solids = node->own_solids[r];
    for (int32_t slot = 0; slot < (int32_t)own.collider_count; ++slot)
        if (node->collider_states[slot].is_off)
            own.mounts[yure_row_of(slot)].solids.form.of[yure_lane_of(slot)] = YURE_FORM_NONE;
    return in->kernels->place_solids(&own, pose, in->scratch.solids);
}

static bool place_solids(const yure_evaluation *in, const yure_node *node,
                         const yure_transform *pose)
{
    return YURE_RARELY(node->state->has_own_colliders)
               ? place_own_solids(in, node, pose)
               : in->kernels->place_solids(in->rig, pose, in->scratch.solids);
}

static void find_outside_meets(yure_evaluation *in, uint32_t index,
                               const yure_world_collider *collider)
{
    const yure_rig *rig = in->rig;
    for (uint32_t i = 0; i < in->frame->collider_count && !in->has_outside_sets; ++i)
        memcpy(in->scratch.outside_meets + (size_t)i * rig->state_rows, rig->live, rig->state_rows);
    in->has_outside_sets = true;
    uint8_t *meets = (uint8_t *)memset(in->scratch.outside_meets + (size_t)index * rig->state_rows,
                                       0, rig->state_rows);
    for (uint32_t n = 0; n < collider->chain_count; ++n)
        for (uint32_t i = 0; i < rig->particle_count; ++i)
            if (rig->particles[i].chain == collider->chains[n])
                yure_add_slot(meets, rig->particles[i].slot);
}

static void place_outside_colliders(yure_evaluation *in)
{
    const yure_frame *frame = in->frame;
    const double *origin = in->where.component.position;
    yure_transform unscale = YURE_IDENTITY;
    yure_vec3_to(in->per_scale, unscale.scale);
    for (uint32_t i = 0; i < yure_rows_for(frame->collider_count) * YURE_LANES; ++i) {
        yure_solid solid = {.rotation = YURE_NO_TURN};
        if (i < frame->collider_count) {
            yure_world_collider copy;
            const yure_world_collider *collider = yure_frame_collider(frame, i, &copy);
            yure_transform unturn = YURE_IDENTITY;
            yure_quat_to(yure_quat_inverse(yure_world_rotation(&in->where)), unturn.rotation);
            if (collider->chain_count > 0)
                find_outside_meets(in, i, collider);
            solid = yure_solid_from(&collider->shape);
            for (int axis = 0; axis < 3; ++axis)
                solid.origin.raw[axis] =
                    (float)(collider->origin[axis] - origin[axis] + solid.origin.raw[axis]);
            solid = yure_transform_solid(yure_transform_solid(solid, &unturn, 1), &unscale,
                                         yure_magnitude(unscale.scale));
        }
        yure_set_solid(in->scratch.solids, yure_slot(in->rig->mount_rows, 0) + (int32_t)i, &solid);
    }
}

// A size of 1 lets the node share the rig's tuned rows.
static float snapped(float size)
{
    return fabsf(size - 1) < 1e-4F ? 1 : size;
}

bool yure_read_pose(yure_evaluation *in, const yure_node *node, yure_checker *check)
{
    const yure_rig *rig = in->rig;
    const yure_kernels *kernels = in->kernels;
    const yure_pose_rows *rows = &in->scratch.pose;
    const bool is_local = in->frame->pose_space == YURE_POSE_LOCAL;
    if (in->frame->lod > rig->lowest_lod)
        patch_vanished_bones(in);
    const yure_transform *pose = yure_whole_pose(in);
    const yure_transform *support = is_local ? compose_support(in, pose) : pose;
    const float *scale = support[rig->size_bone].scale;
    const bool gathered = is_local ? kernels->gather_local(rig, pose, support, rows)
                                   : kernels->gather(rig, pose, rows);
    if (!gathered ||
        !(fabsf(scale[0]) + fabsf(scale[1]) + fabsf(scale[2]) <= 3 * YURE_MAX_MAGNITUDE) ||
        (rig->mount_rows > 0 && !place_solids(in, node, support)))
        return refuse_pose(in, check);
    if (rig->has_subdivisions)
        kernels->pose_between(rig, rows->positions, rows->rotations);
    in->has_outside_sets = false;
    if (in->frame->collider_count > 0)
        place_outside_colliders(in);
    if (in->frame->ground && !yure_is_zero(rig->up))
        yure_place_given_ground(in);

    if (rig->limits || rig->layers.cell_rows > 0)
        in->mirror = yure_signs_of(scale);
    // From a bone above the chains, so that scaling the skeleton is like scaling the component.
    const float size = in->size = snapped(yure_girth(scale) * rig->per_rest_size);
    in->thickness = snapped(yure_thickness(scale) * rig->per_rest_thickness);
    in->shortest = glm_max(1e-5F * rig->rules.units_per_meter * size, 1e-8F);
    for (int axis = 0; axis < 3; ++axis) {
        const float per_scale = in->per_scale.raw[axis];
        in->force_scale.raw[axis] =
            rig->rules.scale_forces ? copysignf(size, per_scale) : per_scale;
    }
    return true;
}
