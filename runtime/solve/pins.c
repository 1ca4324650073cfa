// Holds strands' particles: far ends at their chains' `pin_to` bones, and others where the host
// has pinned them. A pinned particle is a very heavy one, on its way to the pin.
#include "solve/stages.h"

// Against a strand's own mass. It leaves a gap of a few microns under gravity.
static const float HEAVINESS = 512;

// The fastest that a particle closes in on its pin, against its root, in its strand's lengths a
// second. The step is linear, and would go astray on a longer way.
static const float CLOSING_SPEED = 12;

static void hold(const yure_step *step, const yure_particle *particle, vec3s target, float share)
{
    const uint32_t r = yure_row_of(particle->slot);
    const int lane = yure_lane_of(particle->slot);
    const int32_t root = step->rig->strands[r].root.slots[lane];
    if (!yure_has_slot(step->active, particle->slot))
        return;
    const vec3s now = yure_get_vec3(step->now, particle->slot);
    const vec3s carried = glms_vec3_add(
        now, glms_vec3_sub(yure_get_vec3(step->pose, root), yure_get_vec3(step->now, root)));
    const vec3s way = glms_vec3_sub(yure_lerp(now, target, share), carried);
    const float most = CLOSING_SPEED * particle->length * step->size * step->length;
    const float distance = glms_vec3_norm(way);
    const vec3s goal = yure_add_scaled(carried, way, distance > most ? most / distance : 1);
    const vec3s shift = glms_vec3_sub(goal, yure_get_vec3(step->next, particle->slot));

    yure_add_vec3(&step->strands[r].hung.diagonal, lane, glms_vec3_fill(HEAVINESS));
    yure_add_vec3(&step->strands[r].hung.load, lane, glms_vec3_scale(shift, HEAVINESS));
}

// Where the pin is at the frame's end, in the component.
static vec3s place_of(const yure_evaluation *in, const yure_pin *pin)
{
    return pin->space == YURE_SPACE_WORLD
               ? yure_from_world(in, YURE_NO_MOTION, pin->position)
               : yure_vec3((float)pin->position[0], (float)pin->position[1],
                           (float)pin->position[2]);
}

void yure_hold_pins(const yure_evaluation *in, const yure_node *node, const yure_step *step)
{
    const yure_rig *rig = in->rig;
    for (uint32_t i = 0; i < rig->tie_count; ++i) {
        const yure_particle *end = &rig->particles[rig->ties[i]];
        hold(step, end, yure_get_solid(step->to.solids, rig->chains[end->chain].pin_marker).origin,
             1);
    }
    // The host pins once a frame, and each step goes its share of the way that is left.
    const double left = fmax(step->frame_end - node->state->clock.time, yure_snap_of(node));
    const float share =
        (float)(step->length / (step->info.trial ? left : fmax(left, step->length)));
    for (uint32_t i = 0; i < node->state->pin_count; ++i)
        hold(step, &rig->particles[node->pins[i].particle], place_of(in, &node->pins[i]), share);
}

static void give_way(const yure_rig *rig, int32_t particle, yure_tuned_row *tuned)
{
    for (; particle != YURE_NONE; particle = rig->particles[particle].parent) {
        const int32_t slot = rig->particles[particle].slot;
        const uint8_t role = rig->rows[yure_row_of(slot)].role;
        if (role != YURE_ROLE_STRAND && role != YURE_ROLE_PLACED)
            return;
        tuned[yure_row_of(slot)].cone_cos.of[yure_lane_of(slot)] = YURE_NO_CONE;
        tuned[yure_row_of(slot)].play.of[yure_lane_of(slot)] = 0;
    }
}

void yure_give_way_to_pins(const yure_node *node, yure_tuned_row *tuned)
{
    for (uint32_t i = 0; i < node->rig->tie_count; ++i)
        give_way(node->rig, node->rig->ties[i], tuned);
    for (uint32_t i = 0; i < node->state->pin_count; ++i)
        give_way(node->rig, node->pins[i].particle, tuned);
}
