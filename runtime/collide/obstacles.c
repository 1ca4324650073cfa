// Picks the colliders that are near the chains, and poses them for the kernels.
#include "collide/contact.h"

// Readies the obstacle's solid for the kernels.
YURE_INLINE void prepare(yure_obstacle *obstacle)
{
    yure_solid *solid = &obstacle->solid;
    obstacle->widest = glm_max(solid->radius, solid->radius_to);
    if (yure_form_is(solid->form, YURE_SPANS)) {
        const float span_squared = glms_vec3_norm2(solid->axis);
        obstacle->per_span_squared = span_squared > 1e-20F ? 1 / span_squared : 0;
        obstacle->per_axis = glms_vec3_scale(solid->axis, obstacle->per_span_squared);
        if (obstacle->per_span_squared == 0)
            solid->radius = solid->radius_to = obstacle->widest;
        if (YURE_RARELY(!yure_is_zero(solid->squash)))
            solid->rotation = yure_quat_unit(solid->rotation);
    } else if (yure_form_is(solid->form, YURE_EDGED)) {
        solid->rotation = yure_quat_unit(solid->rotation);
        solid->axis = glms_vec3_abs(solid->axis);
    } else if (yure_form_is(solid->form, YURE_HALF_SPACE)) {
        solid->axis = yure_unit_or(solid->axis, glms_vec3_zero());
    }
    obstacle->tapers = solid->radius != solid->radius_to;
    obstacle->is_even = yure_form_is(solid->form, YURE_ROUND) && !obstacle->tapers;
}

// A push can carry a particle out of the box and into a later collider, so the box must grow by
// wherever this one could push it.
static void allow_for_pushes(yure_box *box, const yure_solid *solid, float particle_radius)
{
    if (yure_form_is(solid->form, YURE_HALF_SPACE)) {
        const vec3s half = glms_vec3_scale(glms_vec3_sub(box->high, box->low), 0.5F);
        const vec3s normal = yure_unit_or(solid->axis, solid->axis);
        const float lowest = yure_solid_distance(solid, glms_vec3_add(box->low, half)) -
                             glms_vec3_dot(half, glms_vec3_abs(normal));
        const vec3s lift = glms_vec3_scale(normal, glm_max(particle_radius - lowest, 0));
        box->low = glms_vec3_minv(box->low, glms_vec3_add(box->low, lift));
        box->high = glms_vec3_maxv(box->high, glms_vec3_add(box->high, lift));
        return;
    }
    const float reach = !yure_form_is(solid->form, YURE_BOUNDED)
                            ? 0
                            : glm_max(solid->radius, solid->radius_to) + particle_radius;
    const vec3s end = yure_form_is(solid->form, YURE_SPANS)
                          ? glms_vec3_add(solid->origin, solid->axis)
                          : solid->origin;
    box->low = glms_vec3_minv(box->low, glms_vec3_subs(glms_vec3_minv(solid->origin, end), reach));
    box->high =
        glms_vec3_maxv(box->high, glms_vec3_adds(glms_vec3_maxv(solid->origin, end), reach));
}

// NULL for all.
YURE_INLINE const uint8_t *lanes_meeting(const yure_evaluation *in, int32_t slot)
{
    const yure_rig *rig = in->rig;
    const int32_t outside = slot - yure_slot(rig->mount_rows, 0);
    if (outside >= 0 && in->has_outside_sets)
        return in->scratch.outside_meets + (size_t)outside * rig->state_rows;
    return rig->meets && slot < (int32_t)rig->collider_count
               ? rig->meets + (size_t)slot * rig->state_rows
               : NULL;
}

YURE_INLINE void add_obstacle(const yure_evaluation *in, yure_step *step,
                              const yure_solid_row *solids, int32_t slot)
{
    yure_obstacle *obstacle = &step->obstacles[step->obstacle_count++];
    obstacle->slot = slot;
    obstacle->fraction = 1;
    obstacle->swings = false;
    obstacle->meets = lanes_meeting(in, slot);
    obstacle->wearers = in->rig->garments.count > 0 && slot < (int32_t)in->rig->collider_count
                            ? in->rig->garments.wearers + (size_t)slot * in->rig->state_rows
                            : NULL;
    obstacle->solid = yure_get_solid(solids, slot);
    prepare(obstacle);
}

bool yure_find_obstacles(const yure_evaluation *in, yure_step *step, const yure_solid_row *from,
                         const yure_solid_row *to)
{
    step->obstacle_count = 0;
    if (in->solid_rows == 1) { // For so few, culling costs more than it saves.
        for (int32_t slot = 0; slot < YURE_LANES; ++slot)
            if (to->form.of[slot] != YURE_FORM_NONE)
                add_obstacle(in, step, to, slot);
        return step->obstacle_count > 0;
    }
    yure_box box = in->kernels->enclose(step, from != NULL);
    const float particle_radius = box.margin;
    if (from)
        box.margin += in->rig->reach * step->size;
    const bool keeps_lengths = in->rig->rules.swept; // so no push takes a chain past its reach
    for (uint32_t r = 0; r < in->solid_rows; ++r) {
        const yure_solid_row *start = from ? &from[r] : &to[r];
        uint32_t near = in->kernels->overlaps(start, &to[r], &box);
        for (uint32_t fresh = keeps_lengths ? 0 : near; fresh; near |= fresh) {
            FOR_EACH_BIT (lane, fresh) {
                const yure_solid solid = yure_get_solid(&to[r], lane);
                allow_for_pushes(&box, &solid, particle_radius);
            }
            fresh = near == YURE_ALL_LANES ? 0 : in->kernels->overlaps(start, &to[r], &box) & ~near;
        }
        FOR_EACH_BIT (lane, near)
            add_obstacle(in, step, to, yure_slot(r, lane));
    }
    return step->obstacle_count > 0;
}

// Sets the obstacle's spin, and returns its rotation at that fraction of the step.
static yure_quat turn_obstacle(yure_obstacle *obstacle, yure_quat from, yure_quat to,
                               float fraction, float share)
{
    const yure_quat turn = yure_quat_mul(to, yure_quat_inverse(from));
    const vec3s spin = glms_vec3_scale(yure_vec3(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    const vec3s part = glms_vec3_scale(spin, fraction);
    const yure_quat part_turn = {part.x, part.y, part.z, glm_lerp(1, fabsf(turn.w), fraction)};
    obstacle->spin = glms_vec3_scale(spin, 2 * share);
    return fraction < 1 ? yure_quat_mul(part_turn, from) : to;
}

static void measure_travel(const yure_step *step, yure_obstacle *obstacle, float share)
{
    const yure_solid_row *from = &step->from.solids[yure_row_of(obstacle->slot)];
    const yure_solid_row *to = &step->to.solids[yure_row_of(obstacle->slot)];
    const int lane = yure_lane_of(obstacle->slot);
    const vec3s axis = yure_get_vec3(&to->axis, lane);
    const vec3s travel = glms_vec3_scale(
        glms_vec3_sub(yure_get_vec3(&to->origin, lane), yure_get_vec3(&from->origin, lane)), share);
    const vec3s axis_travel =
        glms_vec3_scale(glms_vec3_sub(axis, yure_get_vec3(&from->axis, lane)), share);
    obstacle->travel = travel;
    obstacle->axis_travel = axis_travel;
    obstacle->sweep = glms_vec3_norm(travel) + glms_vec3_norm(axis_travel);
    obstacle->swings = yure_form_is(obstacle->solid.form, YURE_ROUND | YURE_SPANS) &&
                       8 * glms_vec3_norm2(axis_travel) > glms_vec3_norm2(axis);
}

void yure_move_obstacles(yure_step *step, float fraction, float share)
{
    const bool has_friction = step->needs & YURE_NEEDS_FRICTION;
    for (uint32_t i = 0; i < step->obstacle_count; ++i) {
        yure_obstacle *obstacle = &step->obstacles[i];
        const bool turns = has_friction || !yure_form_is(obstacle->solid.form, YURE_ROUND);
        measure_travel(step, obstacle, share);
        if (!turns && fraction == obstacle->fraction)
            continue;
        const yure_solid from = yure_get_solid(step->from.solids, obstacle->slot);
        yure_solid solid = yure_get_solid(step->to.solids, obstacle->slot);
        if (turns)
            solid.rotation =
                turn_obstacle(obstacle, from.rotation, solid.rotation, fraction, share);
        if (fraction == obstacle->fraction)
            continue;
        obstacle->fraction = fraction;
        if (fraction < 1) {
            solid.origin = yure_lerp(from.origin, solid.origin, fraction);
            solid.axis = yure_lerp(from.axis, solid.axis, fraction);
            solid.radius = glm_lerp(from.radius, solid.radius, fraction);
            solid.radius_to = glm_lerp(from.radius_to, solid.radius_to, fraction);
            solid.squash = yure_lerp(from.squash, solid.squash, fraction);
        }
        obstacle->solid = solid;
        prepare(obstacle);
    }
}
