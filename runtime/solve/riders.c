// A chain that rides on another returns to a shape that has swung with its mount, whatever the two
// chains' models. The swing is that of the step before, so one pass still solves both.
#include "solve/stages.h"

void yure_turn_riding_pose(const yure_evaluation *in, yure_step *step)
{
    const yure_rig *rig = in->rig;
    const yure_vec3_row *pose = step->pose;
    yure_vec3_row *turned = in->scratch.riding_pose;
    step->pose = step->from.pose;
    in->kernels->find_swings(step, step->now);
    yure_copy_points(turned, pose, rig->tree_rows);
    for (uint32_t i = 0; i < rig->passenger_count; ++i) {
        const yure_passenger *passenger = &rig->passengers[i];
        if (!yure_has_slot(step->active, passenger->slot))
            continue;
        vec3s offset = glms_vec3_sub(yure_get_vec3(pose, passenger->slot),
                                     yure_get_vec3(pose, passenger->parent));
        if (passenger->rider != YURE_NONE)
            offset = yure_rotate(yure_get_quat(step->swings, passenger->rider), offset);
        yure_set_vec3(turned, passenger->slot,
                      glms_vec3_add(yure_get_vec3(turned, passenger->parent), offset));
    }
    step->unturned = pose;
    step->pose = turned;
}
