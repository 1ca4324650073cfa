// All that lies outside a sphere, which has no axis, or a capsule. It keeps particles in.
#include "rig/shapes.h"

static const yure_shape_rules *wall_of(const yure_solid *hollow)
{
    return yure_is_zero(hollow->axis) ? &yure_sphere_rules : &yure_capsule_rules;
}

static void write_hollow(const yure_solid *solid, yure_shape *shape)
{
    wall_of(solid)->write(solid, shape);
    shape->inside = true;
}

static float distance_to_hollow(const yure_solid *solid, vec3s point)
{
    return -yure_capsule_rules.distance(solid, point);
}

static void draw_hollow(yure_pen pen, const yure_solid *solid, float reach)
{
    wall_of(solid)->draw(pen, solid, reach);
}

const yure_shape_rules yure_hollow_rules = {.kind = YURE_NONE,
                                            .write = write_hollow,
                                            .distance = distance_to_hollow,
                                            .draw = draw_hollow,
                                            .harm = "shuts out",
                                            .mend = "it keeps particles in, so enlarge"};
