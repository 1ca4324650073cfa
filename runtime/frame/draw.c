// Debug lines for what a frame has shown.
#include "frame/frame.h"

#include "base/pen.h"
#include "base/series.h"

static void cone(yure_pen pen, vec3s apex, vec3s axis, float cosine, float sine)
{
    const float radius = glms_vec3_norm(axis) * sine;
    const vec3s center = yure_add_scaled(apex, axis, cosine);
    vec3s basis[3];
    yure_find_basis(axis, basis);
    const vec3s u = glms_vec3_scale(basis[0], radius);
    const vec3s v = glms_vec3_scale(basis[1], radius);
    yure_draw_arc(pen, center, u, v, 0, 1);
    for (int side = 0; side < 4; ++side)
        yure_draw_line(pen, apex, yure_on_circle(center, u, v, side / 4.0));
}

// The edge of a yure_limit.
static void range(const yure_evaluation *in, const yure_step *step, int32_t slot, vec3s apex,
                  float length)
{
    const yure_pen pen = {in->frame, YURE_LINE_LIMIT};
    const yure_limit_row *limit = &in->rig->limits[yure_row_of(slot)];
    const int lane = yure_lane_of(slot);
    const int32_t above = in->rig->rows[yure_row_of(slot)].above.slots[lane];
    const yure_quat turn = yure_quat_mul(yure_get_quat(step->swings, above),
                                         yure_get_quat(in->scratch.pose.rotations, above));
    const vec3s across =
        yure_rotate(turn, glms_vec3_mul(yure_get_vec3(&limit->hinge, lane), in->mirror));
    const vec3s x = glms_vec3_scale(across, length);
    const vec3s y = glms_vec3_scale(
        yure_rotate(turn, glms_vec3_mul(yure_get_vec3(&limit->middle, lane), in->mirror)), length);
    const vec3s z = glms_vec3_cross(across, y);
    const double angle = limit->angle.of[lane];
    const double yaw = limit->yaw.of[lane];
    if (limit->cones >> lane & 1U)
        cone(pen, apex, y, limit->angle_cos.of[lane], limit->angle_sin.of[lane]);
    for (int side = -1; side <= 1 && (limit->sphericals >> lane & 1U); side += 2) {
        const float radius = (float)yure_cosine(yaw);
        const vec3s stop = yure_on_circle(glms_vec3_zero(), y, z, side * angle);
        yure_draw_arc(pen, yure_add_scaled(apex, x, (float)side * limit->yaw_sin.of[lane]),
                      glms_vec3_scale(y, radius), glms_vec3_scale(z, radius), -angle, angle);
        yure_draw_line(pen, apex, yure_on_circle(apex, stop, x, yaw));
        if (yaw > 0) {
            yure_draw_arc(pen, apex, stop, x, -yaw, yaw);
            yure_draw_line(pen, apex, yure_on_circle(apex, stop, x, -yaw));
        }
    }
}

// A cone, a range, a plane or a hinge, at half the bone's length.
static void limits(const yure_evaluation *in, const yure_step *step, const yure_particle *particle,
                   vec3s apex)
{
    const yure_pen pen = {in->frame, YURE_LINE_LIMIT};
    const yure_pose_rows *pose = &in->scratch.pose;
    const yure_tuning *tuning = &step->tunings[particle->chain];
    const yure_tuned_row *tuned = &step->tuned[yure_row_of(particle->slot)];
    const int lane = yure_lane_of(particle->slot);
    const int32_t parent = in->rig->particles[particle->parent].slot;
    const vec3s half = glms_vec3_scale(glms_vec3_sub(yure_get_vec3(pose->positions, particle->slot),
                                                     yure_get_vec3(pose->positions, parent)),
                                       0.5F);
    if (tuned->cone_cos.of[lane] >= -1)
        cone(pen, apex, half, tuned->cone_cos.of[lane], tuned->cone_sin.of[lane]);
    if (in->rig->limits)
        range(in, step, particle->slot, apex, glms_vec3_norm(half));
    vec3s axis = yure_vec3_from(tuning->hinge_axis);
    if (yure_is_zero(axis) && tuning->planar != YURE_AXIS_NONE)
        axis.raw[tuning->planar - YURE_AXIS_X] = 1;
    if (yure_is_zero(axis))
        return;
    axis = yure_rotate(yure_get_quat(pose->rotations, parent), yure_unit_or(axis, axis));
    const vec3s side = glms_vec3_cross(axis, half);
    yure_draw_arc(pen, apex, glms_vec3_cross(side, axis), side, tuning->hinge_min / 360.0,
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
        yure_draw_line((yure_pen){in->frame, YURE_LINE_FORCE}, position,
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
            yure_draw_ball((yure_pen){frame, YURE_LINE_PARTICLE}, position, glms_vec3_zero(),
                           radius);
        if (particle->parent == YURE_NONE)
            continue;
        yure_draw_line((yure_pen){frame, YURE_LINE_BONE},
                       position_of(rig, positions, particle->parent), position);
        if (row->collides)
            limits(in, step, particle, position_of(rig, positions, particle->parent));
        if (row->moves && has_stepped)
            force(in, node, step, particle, position);
    }
    for (uint32_t i = 0; i < rig->link_count; ++i)
        yure_draw_line((yure_pen){frame, YURE_LINE_LINK},
                       position_of(rig, positions, rig->links[i].particles[0]),
                       position_of(rig, positions, rig->links[i].particles[1]));
    for (int32_t slot = 0; slot < yure_slot(in->solid_rows, 0); ++slot) {
        const yure_solid solid = yure_get_solid(in->scratch.solids, slot);
        if (solid.form != YURE_FORM_NONE)
            yure_shapes[solid.form]->draw((yure_pen){frame, YURE_LINE_COLLIDER}, &solid,
                                          rig->reach * in->size);
    }
}
