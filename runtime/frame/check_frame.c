#include "frame/check_frame.h"

#include "simd/kernels.h"

static bool take_settings(yure_checker *check, const yure_settings *settings, yure_settings *own)
{
    yure_settings_init(own, sizeof *own);
    return yure_take_sized(check, "settings", own, settings, YURE_LEAST_SETTINGS);
}

static bool check_settings(yure_checker *check, const yure_settings *settings, uint32_t backends)
{
    yure_check_range(check, "max_substeps", settings->max_substeps, 1, YURE_MAX_SUBSTEPS);
    yure_check_range(check, "presentation", settings->presentation, YURE_PRESENTATION_SMOOTH,
                     YURE_PRESENTATION_HOLD);
    if (yure_check_range(check, "simd", settings->simd, YURE_SIMD_AUTO, YURE_SIMD_WASM) &&
        !(backends >> settings->simd & 1U))
        yure_refuse(check, YURE_ERROR_UNSUPPORTED, "simd", "%s cannot run here; use auto",
                    yure_simd_name(settings->simd));
    return yure_passed(check);
}

yure_result yure_settings_check(const yure_settings *settings, yure_error *error)
{
    yure_checker check = yure_checker_for(error);
    yure_settings own;
    if (take_settings(&check, settings, &own))
        check_settings(&check, &own, yure_available_backends());
    return check.result;
}

static void check_world_colliders(yure_checker *check, const yure_node *node,
                                  const yure_frame *frame)
{
    if (frame->collider_count > node->collider_capacity)
        yure_refuse(check, YURE_ERROR_LIMIT, "colliders",
                    "%u are more than the node's collider_capacity, %u; raise that",
                    (unsigned)frame->collider_count, (unsigned)node->collider_capacity);
    yure_check_sized_array(check, "colliders", frame->colliders, frame->collider_count,
                           YURE_MAX_COLLIDERS, YURE_LEAST_WORLD_COLLIDER);
    for (uint32_t i = 0; i < frame->collider_count && yure_passed(check); ++i) {
        yure_world_collider copy;
        const yure_world_collider *collider = yure_frame_collider(frame, i, &copy);
        yure_check_in(check, "frame.colliders", (int32_t)i, NULL);
        yure_check_position(check, "origin", collider->origin);
        yure_check_shape(check, &collider->shape);
        yure_check_array(check, "chains", collider->chains, collider->chain_count, YURE_MAX_CHAINS);
        for (uint32_t n = 0; n < collider->chain_count && yure_passed(check); ++n)
            yure_check_range(check, "chains", collider->chains[n], 0,
                             (double)node->rig->chain_count - 1);
    }
}

static bool check_frame(yure_checker *check, const yure_node *node, const yure_frame *frame)
{
    if (frame->settings && !check_settings(check, frame->settings, node->rig->backends))
        return false;
    yure_check_in(check, "frame", YURE_NONE, NULL);
    if (!(frame->delta_time >= 0 && frame->delta_time <= DBL_MAX))
        yure_refuse(check, YURE_ERROR_RANGE, "delta_time",
                    "%g is no duration; use finite seconds, 0 or more", frame->delta_time);
    yure_check_present(check, "pose", frame->pose);
    yure_check_present(check, "out_pose", frame->out_pose);
    if (frame->bone_count < node->rig->bone_count)
        yure_refuse(check, YURE_ERROR_ARGUMENT, "bone_count", "%u is fewer than the rig's %u bones",
                    (unsigned)frame->bone_count, (unsigned)node->rig->bone_count);
    if (frame->out_particles && frame->particle_count < node->rig->particle_count)
        yure_refuse(check, YURE_ERROR_ARGUMENT, "particle_count",
                    "%u is fewer than the rig's %u particles", (unsigned)frame->particle_count,
                    (unsigned)node->rig->particle_count);
    yure_check_range(check, "pose_space", frame->pose_space, YURE_POSE_COMPONENT, YURE_POSE_LOCAL);
    yure_check_range(check, "lod", frame->lod, 0, INT32_MAX);
    yure_check_present(check, "scratch", frame->scratch);
    if (frame->scratch_size < node->scratch_size)
        yure_refuse(check, YURE_ERROR_ARGUMENT, "scratch_size",
                    "%lu bytes are too few; this node needs %lu",
                    (unsigned long)frame->scratch_size, (unsigned long)node->scratch_size);
    yure_check_position(check, "component.position", frame->component.position);
    yure_check_rotation(check, "component.rotation", frame->component.rotation);
    yure_check_vector(check, "component.scale", frame->component.scale);
    if (frame->reference) {
        yure_check_position(check, "reference.position", frame->reference->position);
        yure_check_rotation(check, "reference.rotation", frame->reference->rotation);
    }
    if (frame->ground) {
        yure_check_position(check, "ground.position", frame->ground->position);
        yure_check_rotation(check, "ground.rotation", frame->ground->rotation);
    }
    yure_check_vector(check, "wind", frame->wind);
    if (frame->collider_count > 0)
        check_world_colliders(check, node, frame);
    return yure_passed(check);
}

static YURE_OUTLINE const yure_frame *copy_frame(yure_checker *check, const yure_frame *frame,
                                                 yure_frame_copy *copy)
{
    yure_frame_init(&copy->frame, sizeof copy->frame);
    if (yure_take_sized(check, "frame", &copy->frame, frame, YURE_LEAST_FRAME) &&
        copy->frame.settings && take_settings(check, copy->frame.settings, &copy->settings))
        copy->frame.settings = &copy->settings;
    return &copy->frame;
}

const yure_frame *yure_take_frame(yure_checker *check, const yure_node *node,
                                  const yure_frame *frame, yure_frame_copy *copy)
{
    if (!yure_check_present(check, "node", node))
        return NULL;
    if (YURE_RARELY(!frame || frame->size != sizeof *frame ||
                    (frame->settings && frame->settings->size != sizeof *frame->settings)))
        frame = copy_frame(check, frame, copy);
    return yure_passed(check) && check_frame(check, node, frame) ? frame : NULL;
}
