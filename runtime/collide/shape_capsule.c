// All that lies within a radius of a segment. The radius may change evenly along it.
#include "rig/shapes.h"

static void check_capsule(yure_checker *check, const yure_shape *shape)
{
    yure_check_vector(check, "from", shape->from);
    yure_check_vector(check, "to", shape->to);
    yure_check_amount(check, "radius", shape->radius);
    yure_check_amount(check, "radius_to", shape->tapered ? shape->radius_to : 0);
}

static yure_solid read_capsule(const yure_shape *shape)
{
    const vec3s from = yure_vec3_from(shape->from);
    return (yure_solid){.form = shape->inside ? YURE_FORM_HOLLOW : YURE_FORM_CAPSULE,
                        .origin = from,
                        .axis = glms_vec3_sub(yure_vec3_from(shape->to), from),
                        .radius = shape->radius,
                        .radius_to = shape->tapered ? shape->radius_to : shape->radius,
                        .rotation = YURE_NO_TURN};
}

static void write_capsule(const yure_solid *solid, yure_shape *shape)
{
    shape->kind = YURE_SHAPE_CAPSULE;
    yure_vec3_to(solid->origin, shape->from);
    yure_vec3_to(glms_vec3_add(solid->origin, solid->axis), shape->to);
    shape->radius = solid->radius;
    shape->radius_to = solid->radius_to;
    shape->tapered = solid->radius_to != solid->radius;
}

static float distance_to_capsule(const yure_solid *solid, vec3s point)
{
    const vec3s offset = glms_vec3_sub(point, solid->origin);
    const float span_squared = glm_max(glms_vec3_norm2(solid->axis), FLT_MIN);
    const float t = glm_clamp_zo(glms_vec3_dot(offset, solid->axis) / span_squared);
    return glms_vec3_norm(yure_add_scaled(offset, solid->axis, -t)) -
           glm_lerp(solid->radius, solid->radius_to, t);
}

static void draw_capsule(yure_pen pen, const yure_solid *solid, float reach)
{
    (void)reach;
    const vec3s end = glms_vec3_add(solid->origin, solid->axis);
    vec3s basis[3];
    yure_find_basis(solid->axis, basis);
    yure_draw_ball(pen, solid->origin, solid->axis, solid->radius);
    yure_draw_ball(pen, end, solid->axis, solid->radius_to);
    for (int side = 0; side < 4; ++side) {
        const vec3s out = yure_on_circle(glms_vec3_zero(), basis[0], basis[1], side / 4.0);
        yure_draw_line(pen, yure_add_scaled(solid->origin, out, solid->radius),
                       yure_add_scaled(end, out, solid->radius_to));
    }
}

const yure_shape_rules yure_capsule_rules = {.kind = YURE_SHAPE_CAPSULE,
                                             .check = check_capsule,
                                             .read = read_capsule,
                                             .write = write_capsule,
                                             .distance = distance_to_capsule,
                                             .draw = draw_capsule,
                                             .harm = "swallows",
                                             .mend = "shrink"};
