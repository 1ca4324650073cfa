#include "rig/shapes.h"

#include <string.h>

bool yure_check_shape(yure_checker *check, const yure_shape *shape)
{
    switch (shape->kind) {
    case YURE_SHAPE_SPHERE:
        yure_check_vector(check, "center", shape->center);
        return yure_check_amount(check, "radius", shape->radius);
    case YURE_SHAPE_CAPSULE:
        yure_check_vector(check, "from", shape->from);
        yure_check_vector(check, "to", shape->to);
        yure_check_amount(check, "radius", shape->radius);
        return yure_check_amount(check, "radius_to", shape->tapered ? shape->radius_to : 0);
    case YURE_SHAPE_BOX:
        for (int axis = 0; axis < 3; ++axis)
            yure_check_amount(check, "half_extents", shape->half_extents[axis]);
        yure_check_vector(check, "center", shape->center);
        return yure_check_rotation(check, "rotation", shape->rotation);
    case YURE_SHAPE_PLANE:
        yure_check_vector(check, "center", shape->center);
        yure_check_vector(check, "normal", shape->normal);
        if (!(glms_vec3_norm2(yure_vec3_from(shape->normal)) > FLT_MIN))
            yure_refuse(check, YURE_ERROR_RANGE, "normal",
                        "is zero; point it towards the plane's free side");
        return yure_passed(check);
    default:
        return yure_refuse(check, YURE_ERROR_RANGE, "shape",
                           "kind %d is unknown; use a sphere, capsule, box or plane",
                           (int)shape->kind);
    }
}

yure_solid yure_solid_from(const yure_shape *shape)
{
    yure_solid solid = {.origin = yure_vec3_from(shape->center), .rotation = YURE_NO_TURN};
    switch (shape->kind) {
    case YURE_SHAPE_SPHERE:
        solid.form = shape->inside ? YURE_FORM_HOLLOW : YURE_FORM_SPHERE;
        solid.radius = solid.radius_to = shape->radius;
        break;
    case YURE_SHAPE_CAPSULE:
        solid.form = shape->inside ? YURE_FORM_HOLLOW : YURE_FORM_CAPSULE;
        solid.origin = yure_vec3_from(shape->from);
        solid.axis = glms_vec3_sub(yure_vec3_from(shape->to), solid.origin);
        solid.radius = shape->radius;
        solid.radius_to = shape->tapered ? shape->radius_to : shape->radius;
        break;
    case YURE_SHAPE_BOX:
        solid.form = YURE_FORM_BOX;
        solid.axis = yure_vec3_from(shape->half_extents);
        solid.radius = solid.radius_to = glms_vec3_norm(solid.axis);
        solid.rotation = yure_quat_unit(yure_quat_from(shape->rotation));
        break;
    default:
        solid.form = YURE_FORM_PLANE;
        solid.axis = yure_unit_or(yure_vec3_from(shape->normal), yure_vec3(0, 0, 1));
        break;
    }
    return solid;
}

void yure_solid_to(const yure_solid *solid, yure_shape *shape)
{
    memset(shape, 0, sizeof *shape);
    shape->rotation[3] = 1;
    yure_vec3_to(solid->origin, yure_has_span(solid) ? shape->from : shape->center);
    shape->inside = solid->form == YURE_FORM_HOLLOW;
    switch (yure_has_span(solid) ? YURE_FORM_CAPSULE : solid->form) {
    case YURE_FORM_CAPSULE:
        shape->kind = YURE_SHAPE_CAPSULE;
        yure_vec3_to(glms_vec3_add(solid->origin, solid->axis), shape->to);
        shape->radius = solid->radius;
        shape->radius_to = solid->radius_to;
        shape->tapered = solid->radius_to != solid->radius;
        break;
    case YURE_FORM_BOX:
        shape->kind = YURE_SHAPE_BOX;
        yure_vec3_to(solid->axis, shape->half_extents);
        yure_quat_to(yure_quat_unit(solid->rotation), shape->rotation);
        break;
    case YURE_FORM_PLANE:
        shape->kind = YURE_SHAPE_PLANE;
        yure_vec3_to(yure_unit_or(solid->axis, yure_vec3(0, 0, 1)), shape->normal);
        break;
    default:
        shape->kind = YURE_SHAPE_SPHERE;
        shape->radius = solid->radius;
        break;
    }
}

yure_solid yure_transform_solid(yure_solid solid, const yure_transform *transform, float size)
{
    solid.origin = yure_transform_point(transform, solid.origin);
    solid.axis = solid.form == YURE_FORM_BOX ? glms_vec3_scale(solid.axis, size)
                                             : yure_transform_vector(transform, solid.axis);
    solid.radius *= size;
    solid.radius_to *= size;
    solid.rotation = yure_quat_mul(yure_quat_from(transform->rotation),
                                   yure_quat_reflect(solid.rotation, transform->scale));
    return solid;
}

float yure_solid_distance(const yure_solid *solid, vec3s point)
{
    const vec3s offset = glms_vec3_sub(point, solid->origin);
    if (solid->form == YURE_FORM_PLANE)
        return glms_vec3_dot(offset, yure_unit_or(solid->axis, solid->axis));
    if (solid->form == YURE_FORM_BOX) {
        const vec3s beyond =
            glms_vec3_sub(glms_vec3_abs(yure_unrotate(solid->rotation, offset)), solid->axis);
        return glms_vec3_norm(glms_vec3_maxv(beyond, glms_vec3_zero())) +
               glm_min(glms_vec3_max(beyond), 0);
    }
    const float span_squared = glm_max(glms_vec3_norm2(solid->axis), FLT_MIN);
    const float t = glm_clamp_zo(glms_vec3_dot(offset, solid->axis) / span_squared);
    const float outside = glms_vec3_norm(yure_add_scaled(offset, solid->axis, -t)) -
                          glm_lerp(solid->radius, solid->radius_to, t);
    return solid->form == YURE_FORM_HOLLOW ? -outside : outside;
}

void yure_set_solid(yure_solid_row *rows, int32_t slot, const yure_solid *solid)
{
    yure_solid_row *row = &rows[yure_row_of(slot)];
    const int lane = yure_lane_of(slot);
    row->form.of[lane] = (float)solid->form;
    row->radius.of[lane] = solid->radius;
    row->radius_to.of[lane] = solid->radius_to;
    yure_set_vec3(&row->origin, lane, solid->origin);
    yure_set_vec3(&row->axis, lane, solid->axis);
    yure_set_quat(&row->rotation, lane, solid->rotation);
}
