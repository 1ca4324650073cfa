// All that lies behind a plane.
#include "rig/shapes.h"

static void check_plane(yure_checker *check, const yure_shape *shape)
{
    yure_check_vector(check, "center", shape->center);
    yure_check_vector(check, "normal", shape->normal);
    if (!(glms_vec3_norm2(yure_vec3_from(shape->normal)) > FLT_MIN))
        yure_refuse(check, YURE_ERROR_RANGE, "normal",
                    "is zero; point it towards the plane's free side");
}

static yure_solid read_plane(const yure_shape *shape)
{
    return (yure_solid){.form = YURE_FORM_PLANE,
                        .origin = yure_vec3_from(shape->center),
                        .axis = yure_unit_or(yure_vec3_from(shape->normal), yure_vec3(0, 0, 1)),
                        .rotation = YURE_NO_TURN};
}

static void write_plane(const yure_solid *solid, yure_shape *shape)
{
    shape->kind = YURE_SHAPE_PLANE;
    yure_vec3_to(solid->origin, shape->center);
    yure_vec3_to(yure_unit_or(solid->axis, yure_vec3(0, 0, 1)), shape->normal);
}

static float distance_to_plane(const yure_solid *solid, vec3s point)
{
    return glms_vec3_dot(glms_vec3_sub(point, solid->origin),
                         yure_unit_or(solid->axis, solid->axis));
}

static void draw_plane(yure_pen pen, const yure_solid *solid, float reach)
{
    vec3s basis[3];
    yure_find_basis(solid->axis, basis);
    yure_draw_arc(pen, solid->origin, glms_vec3_scale(basis[0], reach),
                  glms_vec3_scale(basis[1], reach), 0, 1);
    yure_draw_line(pen, solid->origin, yure_add_scaled(solid->origin, basis[2], reach / 2));
}

const yure_shape_rules yure_plane_rules = {.kind = YURE_SHAPE_PLANE,
                                           .check = check_plane,
                                           .read = read_plane,
                                           .write = write_plane,
                                           .distance = distance_to_plane,
                                           .draw = draw_plane,
                                           .harm = "swallows",
                                           .mend = "the root is behind it, so turn"};
