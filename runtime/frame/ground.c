// The ground stays where it is while the component is in the air.
#include "frame/frame.h"

// `stand` is the component on the ground as seen from where it is, in world units.
static void place_ground(const yure_evaluation *in, yure_rigid stand)
{
    const vec3s scale = yure_vec3_from(in->where.scale);
    for (int32_t slot = 0; slot < (int32_t)in->rig->collider_count; ++slot) {
        if (!in->rig->colliders[slot].is_ground)
            continue;
        yure_solid solid = yure_get_solid(in->scratch.solids, slot);
        if (!yure_form_is(solid.form, YURE_HALF_SPACE))
            continue;
        const vec3s point = glms_vec3_mul(
            glms_vec3_add(stand.offset,
                          yure_rotate(stand.turn, glms_vec3_mul(solid.origin, scale))),
            in->per_scale);
        const vec3s turned = yure_rotate(stand.turn, glms_vec3_mul(solid.axis, in->per_scale));
        solid.axis = yure_unit_or(glms_vec3_mul(turned, scale), solid.axis);
        // Its origin stays under the character, since steps blend a plane about it.
        solid.origin =
            yure_add_scaled(solid.origin, solid.axis,
                            glms_vec3_dot(glms_vec3_sub(point, solid.origin), solid.axis));
        yure_set_solid(in->scratch.solids, slot, &solid);
    }
}

void yure_place_given_ground(const yure_evaluation *in)
{
    const yure_frame standing = {.component = *in->frame->ground};
    yure_whereabouts ground;
    yure_find_whereabouts(&standing, &ground);
    yure_whereabouts now = in->where;
    yure_rigid stand;
    now.has_reference = now.reference_id = 0;
    if (yure_find_travel(&ground, &now, &stand))
        place_ground(in, stand);
}

// Against the first gravity, or else the rig's own up as the component stood. In world units.
static vec3s find_up(const yure_evaluation *in, const yure_node *node, yure_quat stood)
{
    const yure_tuning *tunings = yure_tunings_of(node);
    for (const yure_tuning *tuning = tunings; tuning < tunings + in->rig->chain_count; ++tuning) {
        const vec3s up =
            yure_unit_or(glms_vec3_negate(yure_vec3_from(tuning->gravity)), glms_vec3_zero());
        if (tuning->gravity_space == YURE_SPACE_WORLD && !yure_is_zero(up))
            return yure_unrotate(yure_world_rotation(&in->where), up);
    }
    return yure_rotate(stood, glms_vec3_mul(in->rig->up, yure_signs_of(in->where.scale)));
}

// Whatever flies speeds up or slows down. A character whose rise has kept within this many metres a
// second for this long is on a ledge, a slope or a lift, and the ground comes up to it.
static const float STEADY_SPEED = 0.2F;
static const float STEADY_TIME = 0.4F;

void yure_leave_ground_behind(const yure_evaluation *in, yure_node *node, yure_rigid travel,
                              float seconds)
{
    yure_flight *flight = &node->state->flight;
    const float scale = yure_magnitude(in->where.scale);
    const float meter = in->rig->rules.units_per_meter * in->size * scale;
    flight->turn =
        flight->height > 0 ? yure_quat_unit(yure_quat_mul(travel.turn, flight->turn)) : travel.turn;
    const vec3s up = find_up(in, node, flight->turn);
    const float rise = -glms_vec3_dot(travel.offset, up);
    float height = flight->height + rise;
    if (seconds > 0 && fabsf(rise / seconds - flight->speed) > STEADY_SPEED * meter) {
        flight->speed = rise / seconds;
        flight->steady_time = 0;
    }
    flight->steady_time = glm_min(flight->steady_time + seconds, STEADY_TIME);
    if (flight->steady_time == STEADY_TIME) {
        const float share = seconds / (seconds + STEADY_TIME / 2);
        height *= 1 - share;
        flight->turn = yure_travel_left((yure_rigid){.turn = flight->turn}, share).turn;
    }
    flight->height = height > in->shortest * scale ? height : 0;
    if (flight->height > 0)
        place_ground(in, (yure_rigid){glms_vec3_scale(up, -height), flight->turn});
}
