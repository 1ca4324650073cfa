// Debug lines for what a frame has shown.
#include "frame/frame.h"

#include "base/series.h"

typedef struct pen {
    const yure_frame *frame;
    yure_line_kind kind;
} pen;

static void line(pen with, vec3s from, vec3s to)
{
    with.frame->draw_line(with.frame->user, (int32_t)with.kind, from.raw, to.raw);
}

// From `u` towards `v`, which are across each other and as long as the radius.
static vec3s on_circle(vec3s center, vec3s u, vec3s v, double turns)
{
    return yure_add_scaled(yure_add_scaled(center, u, (float)yure_cosine(turns)), v,
                           (float)yure_sine(turns));
}

static void arc(pen with, vec3s center, vec3s u, vec3s v, double from_turns, double to_turns)
{
    const int segments = with.kind == YURE_LINE_COLLIDER ? 24 : 12;
    vec3s last = on_circle(center, u, v, from_turns);
    for (int i = 1; i <= segments; ++i) {
        const vec3s next =
            on_circle(center, u, v, from_turns + (to_turns - from_turns) * i / segments);
        line(with, last, next);
        last = next;
    }
}

// Three unit vectors across each other, the last along `direction`.
static void find_basis(vec3s direction, vec3s basis[3])
{
    basis[2] = yure_unit_or(direction, yure_vec3(0, 0, 1));
    basis[0] = yure_across(basis[2]);
    basis[1] = glms_vec3_cross(basis[2], basis[0]);
}

static void sphere(pen with, vec3s center, vec3s direction, float radius)
{
    vec3s basis[3];
    find_basis(direction, basis);
    for (int i = 0; i < 3; ++i)
        arc(with, center, glms_vec3_scale(basis[i], radius),
            glms_vec3_scale(basis[(i + 1) % 3], radius), 0, 1);
}

static void capsule(pen with, const yure_solid *solid)
{
    const vec3s end = glms_vec3_add(solid->origin, solid->axis);
    vec3s basis[3];
    find_basis(solid->axis, basis);
    sphere(with, solid->origin, solid->axis, solid->radius);
    sphere(with, end, solid->axis, solid->radius_to);
    for (int side = 0; side < 4; ++side) {
        const vec3s out = on_circle(glms_vec3_zero(), basis[0], basis[1], side / 4.0);
        line(with, yure_add_scaled(solid->origin, out, solid->radius),
             yure_add_scaled(end, out, solid->radius_to));
    }
}

static vec3s corner(const yure_solid *box, unsigned signs)
{
    const vec3s sides = yure_vec3(signs & 1U ? 1 : -1, signs & 2U ? 1 : -1, signs & 4U ? 1 : -1);
    return glms_vec3_add(box->origin, yure_rotate(box->rotation, glms_vec3_mul(box->axis, sides)));
}

static void collider(const yure_evaluation *in, const yure_solid *solid)
{
    const pen with = {in->frame, YURE_LINE_COLLIDER};
    if (yure_has_span(solid))
        capsule(with, solid);
    else if (solid->form == YURE_FORM_SPHERE || solid->form == YURE_FORM_HOLLOW)
        sphere(with, solid->origin, solid->axis, solid->radius);
    for (unsigned signs = 0; signs < 8 && solid->form == YURE_FORM_BOX; ++signs)
        for (unsigned axis = 1; axis < 8; axis *= 2)
            if (!(signs & axis))
                line(with, corner(solid, signs), corner(solid, signs | axis));
    if (solid->form == YURE_FORM_PLANE) {
        const float radius = in->rig->reach * in->size;
        vec3s basis[3];
        find_basis(solid->axis, basis);
        arc(with, solid->origin, glms_vec3_scale(basis[0], radius),
            glms_vec3_scale(basis[1], radius), 0, 1);
        line(with, solid->origin, yure_add_scaled(solid->origin, basis[2], radius / 2));
    }
}

// A cone, a plane or a hinge, at half the bone's length.
static void limits(const yure_evaluation *in, const yure_step *step, const yure_particle *particle,
                   vec3s apex)
{
    const pen with = {in->frame, YURE_LINE_LIMIT};
    const yure_pose_rows *pose = &in->scratch.pose;
    const yure_tuning *tuning = &step->tunings[particle->chain];
    const yure_tuned_row *tuned = &step->tuned[yure_row_of(particle->slot)];
    const int lane = yure_lane_of(particle->slot);
    const int32_t parent = in->rig->particles[particle->parent].slot;
    const vec3s half = glms_vec3_scale(glms_vec3_sub(yure_get_vec3(pose->positions, particle->slot),
                                                     yure_get_vec3(pose->positions, parent)),
                                       0.5F);
    vec3s basis[3];
    if (tuned->cone_cos.of[lane] >= -1) {
        const float radius = glms_vec3_norm(half) * tuned->cone_sin.of[lane];
        const vec3s center = yure_add_scaled(apex, half, tuned->cone_cos.of[lane]);
        find_basis(half, basis);
        const vec3s u = glms_vec3_scale(basis[0], radius);
        const vec3s v = glms_vec3_scale(basis[1], radius);
        arc(with, center, u, v, 0, 1);
        for (int side = 0; side < 4; ++side)
            line(with, apex, on_circle(center, u, v, side / 4.0));
    }
    vec3s axis = yure_vec3_from(tuning->hinge_axis);
    if (yure_is_zero(axis) && tuning->planar != YURE_AXIS_NONE)
        axis.raw[tuning->planar - YURE_AXIS_X] = 1;
    if (yure_is_zero(axis))
        return;
    axis = yure_rotate(yure_get_quat(pose->rotations, parent), yure_unit_or(axis, axis));
    const vec3s side = glms_vec3_cross(axis, half);
    arc(with, apex, glms_vec3_cross(side, axis), side, tuning->hinge_min / 360.0,
        tuning->hinge_max / 360.0);
}

// Where gravity, wind and forces would take the particle in a tenth of a second from rest.
static void force(const yure_evaluation *in, const yure_node *node, const yure_step *step,
                  const yure_particle *particle, vec3s position)
{
    const float steps = (float)(0.1 / node->state->clock.step_length);
    vec3s push = yure_vec3_from(in->scratch.chains[particle->chain].push);
    if (step->pushes)
        push = glms_vec3_add(push, yure_get_vec3(step->pushes, particle->slot));
    if (!yure_is_zero(push))
        line((pen){in->frame, YURE_LINE_FORCE}, position,
             yure_add_scaled(position, push, steps * steps / 2));
}

static vec3s position_of(const yure_rig *rig, const yure_vec3_row *positions, int32_t particle)
{
    const int32_t slot = rig->particles[particle].slot;
    if (rig->particles[particle].kind != YURE_PARTICLE_BRIDGE)
        return yure_get_vec3(positions, slot);
    const uint32_t r = yure_row_of(slot);
    const int lane = yure_lane_of(slot);
    return yure_lerp(yure_get_vec3(positions, rig->rows[r].above.slots[lane]),
                     yure_get_vec3(positions, rig->rows[r].below.slots[lane]),
                     rig->extras[r].fraction.of[lane]);
}

void yure_draw(const yure_evaluation *in, const yure_node *node, const yure_resting *resting,
               const yure_step *step, const yure_vec3_row *positions)
{
    const yure_rig *rig = in->rig;
    const yure_frame *frame = in->frame;
    const bool has_stepped =
        resting->has_active && (node->counters.steps > 0 || node->counters.looked_ahead);
    for (int32_t i = 0; i < (int32_t)rig->particle_count; ++i) {
        const yure_particle *particle = &rig->particles[i];
        const yure_row *row = &rig->rows[yure_row_of(particle->slot)];
        const vec3s position = position_of(rig, positions, i);
        const float radius =
            step->tuned[yure_row_of(particle->slot)].radius.of[yure_lane_of(particle->slot)];
        if (row->collides && radius > 0)
            sphere((pen){frame, YURE_LINE_PARTICLE}, position, glms_vec3_zero(), radius);
        if (particle->parent == YURE_NONE)
            continue;
        line((pen){frame, YURE_LINE_BONE}, position_of(rig, positions, particle->parent), position);
        if (row->collides)
            limits(in, step, particle, position_of(rig, positions, particle->parent));
        if (row->moves && has_stepped)
            force(in, node, step, particle, position);
    }
    for (uint32_t i = 0; i < rig->link_count; ++i)
        line((pen){frame, YURE_LINE_LINK}, position_of(rig, positions, rig->links[i].particles[0]),
             position_of(rig, positions, rig->links[i].particles[1]));
    for (int32_t slot = 0; slot < yure_slot(in->solid_rows, 0); ++slot) {
        const yure_solid solid = yure_get_solid(in->scratch.solids, slot);
        collider(in, &solid);
    }
}
