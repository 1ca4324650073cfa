// All that lies within a radius of a point.
#include "rig/shapes.h"

static void check_sphere(yure_checker *check, const yure_shape *shape)
{
    yure_check_vector(check, "center", shape->center);
    yure_check_amount(check, "radius", shape->radius);
}

static yure_solid read_sphere(const yure_shape *shape)
{
    return (yure_solid){.form = shape->inside ? YURE_FORM_HOLLOW : YURE_FORM_SPHERE,
                        .origin = yure_vec3_from(shape->center),
                        .radius = shape->radius,
                        .radius_to = shape->radius,
                        .rotation = YURE_NO_TURN};
}

static void write_sphere(const yure_solid *solid, yure_shape *shape)
{
    shape->kind = YURE_SHAPE_SPHERE;
    yure_vec3_to(solid->origin, shape->center);
    shape->radius = solid->radius;
}

static float distance_to_sphere(const yure_solid *solid, vec3s point)
{
    return glms_vec3_distance(point, solid->origin) - solid->radius;
}

static void draw_sphere(yure_pen pen, const yure_solid *solid, float reach)
{
    (void)reach;
    yure_draw_ball(pen, solid->origin, solid->axis, solid->radius);
}

const yure_shape_rules yure_sphere_rules = {.kind = YURE_SHAPE_SPHERE,
                                            .check = check_sphere,
                                            .read = read_sphere,
                                            .write = write_sphere,
                                            .distance = distance_to_sphere,
                                            .draw = draw_sphere,
                                            .harm = "swallows",
                                            .mend = "shrink"};
