// Checks a frame's plain values. The pose is checked as it is gathered.
#include "frame/frame.h"

bool yure_check_settings(yure_checker *check, const yure_settings *settings, uint32_t backends)
{
    if (!yure_check_sized(check, "settings", settings, sizeof *settings))
        return false;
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
    yure_check_settings(&check, settings, yure_available_backends());
    return check.result;
}

YURE_INLINE void check_position(yure_checker *check, const char *field, const double position[3])
{
    const double farthest = 1e15;
    if (YURE_RARELY(!(fabs(position[0]) + fabs(position[1]) + fabs(position[2]) <= farthest)))
        for (int axis = 0; axis < 3; ++axis)
            yure_check_range(check, field, position[axis], -farthest, farthest);
}

static void check_world_colliders(yure_checker *check, const yure_node *node,
                                  const yure_frame *frame)
{
    if (frame->collider_count > node->collider_capacity)
        yure_refuse(check, YURE_ERROR_LIMIT, "colliders",
                    "%u are more than the node's collider_capacity, %u; raise that",
                    (unsigned)frame->collider_count, (unsigned)node->collider_capacity);
    yure_check_sized_array(check, "colliders", frame->colliders, frame->collider_count,
                           YURE_MAX_COLLIDERS, sizeof *frame->colliders);
    for (uint32_t i = 0; i < frame->collider_count && yure_passed(check); ++i) {
        const yure_world_collider *collider = yure_sized_at(frame->colliders, i);
        yure_check_in(check, "frame.colliders", (int32_t)i, NULL);
        check_position(check, "origin", collider->origin);
        yure_check_shape(check, &collider->shape);
    }
}

bool yure_check_frame(yure_checker *check, const yure_node *node, const yure_frame *frame)
{
    if (!yure_check_present(check, "node", node) ||
        !yure_check_sized(check, "frame", frame, sizeof *frame) ||
        (frame->settings && !yure_check_settings(check, frame->settings, node->rig->backends)))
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
    yure_check_range(check, "pose_space", frame->pose_space, YURE_POSE_COMPONENT, YURE_POSE_LOCAL);
    yure_check_range(check, "lod", frame->lod, 0, INT32_MAX);
    yure_check_present(check, "scratch", frame->scratch);
    if (frame->scratch_size < node->scratch_size)
        yure_refuse(check, YURE_ERROR_ARGUMENT, "scratch_size",
                    "%lu bytes are too few; this node needs %lu",
                    (unsigned long)frame->scratch_size, (unsigned long)node->scratch_size);
    check_position(check, "component.position", frame->component.position);
    yure_check_rotation(check, "component.rotation", frame->component.rotation);
    yure_check_vector(check, "component.scale", frame->component.scale);
    if (frame->reference) {
        check_position(check, "reference.position", frame->reference->position);
        yure_check_rotation(check, "reference.rotation", frame->reference->rotation);
    }
    yure_check_vector(check, "wind", frame->wind);
    if (frame->collider_count > 0)
        check_world_colliders(check, node, frame);
    return yure_passed(check);
}
