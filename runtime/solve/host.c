// The host's callbacks that run in every step. Answers that are not finite are ignored.
#include "solve/stages.h"

static bool is_usable(vec3s v)
{
    return glms_vec3_norm2(v) < FLT_MAX;
}

void yure_add_custom_force(const yure_evaluation *in, const yure_step *step)
{
    const yure_rig *rig = in->rig;
    yure_force_sample *samples = (yure_force_sample *)in->scratch.batch;
    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->particle_count; ++i) {
        const int32_t slot = rig->particles[i].slot;
        if (!rig->rows[yure_row_of(slot)].moves || !yure_has_slot(step->active, slot))
            continue;
        const vec3s now = yure_get_vec3(step->now, slot);
        const vec3s travel = glms_vec3_sub(now, yure_get_vec3(step->before, slot));
        samples[count] =
            (yure_force_sample){.particle = (int32_t)i, .bone = rig->particles[i].bone};
        yure_vec3_to(now, samples[count].position);
        yure_vec3_to(glms_vec3_scale(travel, step->coast / glm_max(step->length, FLT_MIN)),
                     samples[count++].velocity);
    }
    in->frame->custom_force(in->frame->user, &step->info, samples, count);
    for (uint32_t i = 0; i < count; ++i) {
        const vec3s acceleration = yure_vec3_from(samples[i].acceleration);
        if (!is_usable(acceleration) || (uint32_t)samples[i].particle >= rig->particle_count)
            continue;
        const int32_t slot = rig->particles[samples[i].particle].slot;
        yure_set_vec3(step->pushes, slot,
                      yure_add_scaled(yure_get_vec3(step->pushes, slot), acceleration,
                                      step->length * step->length));
    }
}

void yure_to_world(const yure_evaluation *in, yure_rigid placement, vec3s point, double out[3])
{
    const vec3s scaled = glms_vec3_mul(point, yure_vec3_from(in->where.scale));
    const vec3s offset =
        yure_rotate(yure_world_rotation(&in->where),
                    glms_vec3_add(placement.offset, yure_rotate(placement.turn, scaled)));
    for (int axis = 0; axis < 3; ++axis)
        out[axis] = in->where.component.position[axis] + offset.raw[axis];
}

vec3s yure_from_world(const yure_evaluation *in, yure_rigid placement, const double point[3])
{
    const double *origin = in->where.component.position;
    const vec3s offset = yure_vec3((float)(point[0] - origin[0]), (float)(point[1] - origin[1]),
                                   (float)(point[2] - origin[2]));
    const vec3s in_frame =
        glms_vec3_sub(yure_unrotate(yure_world_rotation(&in->where), offset), placement.offset);
    return glms_vec3_mul(yure_unrotate(placement.turn, in_frame), in->per_scale);
}

// The particle's radius, or 0 if it takes no part in the sweep.
static float swept_radius(const yure_step *step, int32_t slot)
{
    const bool collides =
        step->rig->rows[yure_row_of(slot)].collides && yure_has_slot(step->active, slot);
    return collides ? step->tuned[yure_row_of(slot)].radius.of[yure_lane_of(slot)] : 0;
}

void yure_sweep_world(const yure_evaluation *in, yure_step *step)
{
    const yure_rig *rig = in->rig;
    yure_sweep *sweeps = (yure_sweep *)in->scratch.batch;
    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->particle_count; ++i) {
        const int32_t slot = rig->particles[i].slot;
        if (!(swept_radius(step, slot) > 0))
            continue;
        yure_sweep *sweep = &sweeps[count++];
        *sweep = (yure_sweep){.radius = swept_radius(step, slot) * yure_magnitude(in->where.scale),
                              .bone = rig->particles[i].bone};
        yure_to_world(in, step->from.placement, yure_get_vec3(step->now, slot), sweep->from);
        yure_to_world(in, step->to.placement, yure_get_vec3(step->next, slot), sweep->to);
    }
    if (count == 0)
        return;
    in->frame->sweep_world(in->frame->user, &step->info, sweeps, count);
    for (uint32_t i = 0; i < rig->particle_count; ++i) {
        const int32_t slot = rig->particles[i].slot;
        if (!(swept_radius(step, slot) > 0))
            continue;
        const yure_sweep *sweep = sweeps++;
        if (sweep->hit && is_usable(yure_from_world(in, step->to.placement, sweep->to))) {
            yure_set_vec3(step->next, slot, yure_from_world(in, step->to.placement, sweep->to));
            ++step->contacts;
        }
    }
}
