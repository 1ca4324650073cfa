// How the component's motion, and a base bone's, displaces chains.
#include "solve/stages.h"

#include "base/series.h"

// The motion's displacement of each point, in the component's own units and handedness.
void yure_feel_motion(const yure_evaluation *in, const yure_rigid *motion, yure_affine *map)
{
    *map =
        yure_displacement((yure_rigid){glms_vec3_mul(motion->offset, in->per_scale), motion->turn});
    const float *scale = in->where.scale;
    if (scale[0] == scale[1] && scale[0] == scale[2]) // An even scale leaves turns as they are.
        return;
    for (int axis = 0; axis < 3; ++axis)
        map->columns[axis] =
            glms_vec3_mul(glms_vec3_scale(map->columns[axis], scale[axis]), in->per_scale);
}

// a + b * scale
static yure_affine add_maps(const yure_affine *a, const yure_affine *b, float scale)
{
    yure_affine sum = {.offset = yure_add_scaled(a->offset, b->offset, scale)};
    for (int axis = 0; axis < 3; ++axis)
        sum.columns[axis] = yure_add_scaled(a->columns[axis], b->columns[axis], scale);
    return sum;
}

// The vector after the turn whose displacement is given.
static vec3s turned(const yure_affine *turn, vec3s v)
{
    return glms_vec3_add(v, yure_apply_linear(turn, v));
}

static yure_affine capped_motion(const yure_evaluation *in, const yure_tuning *tuning,
                                 yure_rigid motion, float seconds)
{
    yure_quat *q = &motion.turn;
    const float half_turns = tuning->max_turn_speed * seconds / 720;
    const float most = half_turns > 0 && half_turns < 0.25F ? (float)yure_sine(half_turns) : 1;
    const float sine = sqrtf(q->x * q->x + q->y * q->y + q->z * q->z);
    if (sine > most) {
        const float share = most / sine;
        *q = (yure_quat){q->x * share, q->y * share, q->z * share,
                         copysignf(sqrtf(1 - most * most), q->w)};
    }
    yure_affine map;
    yure_feel_motion(in, &motion, &map);
    if (tuning->space != YURE_SPACE_WORLD)
        map.offset = glms_vec3_mul(map.offset, yure_vec3_from(tuning->move_scale));
    const float farthest = tuning->max_speed * seconds * in->size;
    const float distance = glms_vec3_norm(map.offset);
    if (tuning->max_speed > 0 && distance > farthest)
        map.offset = glms_vec3_scale(map.offset, farthest / distance);
    return map;
}

// Takes a point on the base bone from where the last step had it to where this one does.
static yure_rigid base_carry(const yure_step *step, int32_t marker)
{
    const yure_solid from = yure_get_solid(step->from.solids, marker);
    const yure_solid to = yure_get_solid(step->to.solids, marker);
    const yure_quat turn =
        yure_quat_unit(yure_quat_mul(to.rotation, yure_quat_inverse(from.rotation)));
    return (yure_rigid){glms_vec3_sub(to.origin, yure_rotate(turn, from.origin)), turn};
}

void yure_remember_base_bones(const yure_evaluation *in, yure_node *node, const yure_step *step)
{
    for (uint32_t chain = 0; chain < in->rig->chain_count; ++chain)
        if (in->rig->chains[chain].base_marker != YURE_NONE)
            node->chains[chain].last_carry = base_carry(step, in->rig->chains[chain].base_marker);
}

// Replaces each felt displacement by its change since the last step: what a free body's Verlet step
// comes to in a moving frame, with the centrifugal and Coriolis terms.
static void feel_acceleration(const yure_step *step, const yure_tuning *tuning,
                              const yure_affine *motion, yure_affine before, yure_inertia_step *out)
{
    const yure_affine none = {0};
    const float coast = step->coast;
    const vec3s move_before = before.offset;
    yure_affine spin = *motion;
    spin.offset = before.offset = glms_vec3_zero();
    before = add_maps(&before, &out->carry_before, -1);
    before.offset = turned(motion, before.offset);
    for (int axis = 0; axis < 3; ++axis)
        before.columns[axis] =
            glms_vec3_add(turned(motion, before.columns[axis]), spin.columns[axis]);

    out->accelerates = true;
    out->drag = out->turn;
    out->drag.offset = glms_vec3_add(out->drag.offset, out->move);
    out->drag = add_maps(&none, &out->drag, tuning->air_drag);
    out->move = yure_add_scaled(out->move, turned(motion, move_before), -coast);
    out->turn = add_maps(&out->turn, &spin, coast);
    out->turn_before = add_maps(&none, &before, -coast);
}

static vec3s spin_of(const yure_step *step, int32_t marker)
{
    const uint32_t r = yure_row_of(marker);
    const int lane = yure_lane_of(marker);
    const yure_quat turn =
        yure_quat_mul(yure_get_quat(&step->to.solids[r].rotation, lane),
                      yure_quat_inverse(yure_get_quat(&step->from.solids[r].rotation, lane)));
    return glms_vec3_scale(yure_vec3(turn.x, turn.y, turn.z), 2 * turn.w);
}

void yure_prepare_strands(const yure_evaluation *in, const yure_node *node, yure_step *step)
{
    const yure_rig *rig = in->rig;
    const yure_affine none = {0};
    step->is_first = node->state->fresh_steps > 0;
    if (step->is_first || node->state->unsteady_steps > 0)
        step->motion_before = add_maps(&none, &step->motion, 1 / glm_max(step->coast, 1e-6F));
    else
        yure_feel_motion(in, &node->state->last_motion, &step->motion_before);
    int32_t marker = YURE_NONE;
    vec3s spin = glms_vec3_zero();
    for (uint32_t r = 0; r < rig->root_rows; ++r)
        for (int lane = 0; lane < YURE_LANES; ++lane) {
            const int32_t own = rig->root_markers[yure_slot(r, lane)];
            if (own != marker && yure_has_slot(&rig->live[r], lane)) {
                marker = own;
                spin = spin_of(step, marker);
            }
            yure_set_vec3(&step->strands[r].spin, lane, spin);
        }
}

static void prepare_inertia(const yure_evaluation *in, const yure_node *node, const yure_step *step,
                            uint32_t chain, yure_inertia_step *out)
{
    const yure_node_state *state = node->state;
    const yure_tuning *tuning = &step->tunings[chain];
    const int32_t marker = in->rig->chains[chain].base_marker;
    const yure_affine none = {0};
    const yure_affine motion = capped_motion(in, tuning, step->travel, step->length);
    // Across a teleport the last motion says nothing, so assume that it was like this one.
    // So too at the start, except in the world, where chains begin at rest.
    const yure_affine before =
        state->unsteady_steps > 0 || (state->fresh_steps > 0 && tuning->space != YURE_SPACE_WORLD)
            ? add_maps(&none, &motion, 1 / glm_max(step->coast, 1e-6F))
            : capped_motion(in, tuning, state->last_motion, (float)state->clock.last_length);
    *out = (yure_inertia_step){.like = (int32_t)chain, .move = motion.offset, .turn = motion};
    out->turn.offset = glms_vec3_zero();
    out->motion = motion;
    out->motion_before = before;
    out->air_drag = tuning->air_drag;
    if (tuning->space == YURE_SPACE_WORLD) {
        out->carried = true;
        out->carry = motion;
        out->carry_before = before;
        return;
    }
    out->felt = true;
    if (tuning->space == YURE_SPACE_BONE && marker != YURE_NONE) {
        out->carried = true;
        out->carry = yure_displacement(base_carry(step, marker));
        out->carry_before = yure_displacement(node->chains[chain].last_carry);
        out->turn = add_maps(&out->turn, &out->carry, -1);
    }
    if (tuning->inertia == YURE_INERTIA_ACCELERATION)
        feel_acceleration(step, tuning, &motion, before, out);
}

static bool move_alike(const yure_evaluation *in, const yure_step *step, uint32_t one,
                       uint32_t other)
{
    const yure_tuning *a = &step->tunings[one];
    const yure_tuning *b = &step->tunings[other];
    return a->space == b->space && a->inertia == b->inertia && a->air_drag == b->air_drag &&
           a->max_speed == b->max_speed && a->max_turn_speed == b->max_turn_speed &&
           glms_vec3_eqv(yure_vec3_from(a->move_scale), yure_vec3_from(b->move_scale)) &&
           in->rig->chains[one].base_marker == in->rig->chains[other].base_marker;
}

void yure_add_inertia(const yure_evaluation *in, const yure_node *node, const yure_step *step)
{
    yure_inertia_step *chains = in->scratch.inertia;
    for (uint32_t chain = 0; chain < in->rig->chain_count; ++chain)
        if (chain > 0 && move_alike(in, step, chain, chain - 1))
            chains[chain].like = chains[chain - 1].like;
        else
            prepare_inertia(in, node, step, chain, &chains[chain]);
    in->kernels->add_inertia(step, chains);
}

const yure_vec3_row *yure_find_waiting(const yure_evaluation *in, const yure_step *step)
{
    yure_vec3_row *waiting = in->scratch.waiting;
    if (!(step->needs & YURE_NEEDS_OWN_INERTIA))
        return step->now;
    in->kernels->carry_points(step, in->scratch.inertia, waiting);
    return waiting;
}
