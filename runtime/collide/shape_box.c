// A box. Its radii are its reach to its corners.
#include "rig/shapes.h"

static void check_box(yure_checker *check, const yure_shape *shape)
{
    for (int axis = 0; axis < 3; ++axis)
        yure_check_amount(check, "half_extents", shape->half_extents[axis]);
    yure_check_vector(check, "center", shape->center);
    yure_check_rotation(check, "rotation", shape->rotation);
}

static yure_solid read_box(const yure_shape *shape)
{
    const vec3s half = yure_vec3_from(shape->half_extents);
    return (yure_solid){.form = YURE_FORM_BOX,
                        .origin = yure_vec3_from(shape->center),
                        .axis = half,
                        .radius = glms_vec3_norm(half),
                        .radius_to = glms_vec3_norm(half),
                        .rotation = yure_quat_unit(yure_quat_from(shape->rotation))};
}

static void write_box(const yure_solid *solid, yure_shape *shape)
{
    shape->kind = YURE_SHAPE_BOX;
    yure_vec3_to(solid->origin, shape->center);
    yure_vec3_to(solid->axis, shape->half_extents);
    yure_quat_to(yure_quat_unit(solid->rotation), shape->rotation);
}

static float distance_to_box(const yure_solid *solid, vec3s point)
{
    const vec3s local = yure_unrotate(solid->rotation, glms_vec3_sub(point, solid->origin));
    const vec3s beyond = glms_vec3_sub(glms_vec3_abs(local), solid->axis);
    return glms_vec3_norm(glms_vec3_maxv(beyond, glms_vec3_zero())) +
           glm_min(glms_vec3_max(beyond), 0);
}

static vec3s box_corner(const yure_solid *box, unsigned signs)
{
    const vec3s sides = yure_vec3(signs & 1U ? 1 : -1, signs & 2U ? 1 : -1, signs & 4U ? 1 : -1);
    return glms_vec3_add(box->origin, yure_rotate(box->rotation, glms_vec3_mul(box->axis, sides)));
}

static void draw_box(yure_pen pen, const yure_solid *solid, float reach)
{
    (void)reach;
    for (unsigned signs = 0; signs < 8; ++signs)
        for (unsigned axis = 1; axis < 8; axis *= 2)
            if (!(signs & axis))
                yure_draw_line(pen, box_corner(solid, signs), box_corner(solid, signs | axis));
}

const yure_shape_rules yure_box_rules = {.kind = YURE_SHAPE_BOX,
                                         .check = check_box,
                                         .read = read_box,
                                         .write = write_box,
                                         .distance = distance_to_box,
                                         .draw = draw_box,
                                         .harm = "swallows",
                                         .mend = "shrink"};
