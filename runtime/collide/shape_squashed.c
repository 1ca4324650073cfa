// A sphere or a capsule on a bone that is scaled unevenly. No host asks for one: placing makes it.
#include "rig/shapes.h"

static vec3s squashed(const yure_solid *solid, vec3s v)
{
    const vec3s local = yure_unrotate(solid->rotation, v);
    return yure_rotate(solid->rotation, glms_vec3_sub(local, glms_vec3_mul(local, solid->squash)));
}

// The largest sphere or capsule that fits inside.
static yure_solid inscribed(const yure_solid *solid)
{
    yure_solid round = *solid;
    round.form = yure_is_zero(solid->axis) ? YURE_FORM_SPHERE : YURE_FORM_CAPSULE;
    round.radius *= 1 - glms_vec3_max(solid->squash);
    round.radius_to *= 1 - glms_vec3_max(solid->squash);
    return round;
}

static void write_squashed(const yure_solid *solid, yure_shape *shape)
{
    const yure_solid round = inscribed(solid);
    yure_shapes[round.form]->write(&round, shape);
}

static float distance_to_squashed(const yure_solid *solid, vec3s point)
{
    const yure_solid round = inscribed(solid);
    return yure_solid_distance(&round, point);
}

static void draw_squashed(yure_pen pen, const yure_solid *solid, float reach)
{
    (void)reach;
    const vec3s ends[2] = {solid->origin, glms_vec3_add(solid->origin, solid->axis)};
    const float radii[2] = {solid->radius, solid->radius_to};
    const int end_count = yure_is_zero(solid->axis) ? 1 : 2;
    vec3s basis[3];
    yure_find_basis(solid->axis, basis);
    for (int i = 0; i < 3; ++i)
        basis[i] = squashed(solid, basis[i]);
    for (int end = 0; end < end_count; ++end)
        for (int i = 0; i < 3; ++i)
            yure_draw_arc(pen, ends[end], glms_vec3_scale(basis[i], radii[end]),
                          glms_vec3_scale(basis[(i + 1) % 3], radii[end]), 0, 1);
    for (int side = 0; side < 4 && end_count == 2; ++side) {
        const vec3s out = yure_on_circle(glms_vec3_zero(), basis[0], basis[1], side / 4.0);
        yure_draw_line(pen, yure_add_scaled(ends[0], out, radii[0]),
                       yure_add_scaled(ends[1], out, radii[1]));
    }
}

const yure_shape_rules yure_squashed_rules = {.kind = YURE_NONE,
                                              .write = write_squashed,
                                              .distance = distance_to_squashed,
                                              .draw = draw_squashed,
                                              .harm = "swallows",
                                              .mend = "shrink"};
