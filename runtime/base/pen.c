#include "base/pen.h"

#include "base/series.h"

void yure_draw_line(yure_pen pen, vec3s from, vec3s to)
{
    pen.frame->draw_line(pen.frame->user, (int32_t)pen.kind, from.raw, to.raw);
}

vec3s yure_on_circle(vec3s center, vec3s u, vec3s v, double turns)
{
    return yure_add_scaled(yure_add_scaled(center, u, (float)yure_cosine(turns)), v,
                           (float)yure_sine(turns));
}

void yure_draw_arc(yure_pen pen, vec3s center, vec3s u, vec3s v, double from_turns, double to_turns)
{
    const int segments = pen.kind == YURE_LINE_COLLIDER ? 24 : 12;
    vec3s last = yure_on_circle(center, u, v, from_turns);
    for (int i = 1; i <= segments; ++i) {
        const vec3s next =
            yure_on_circle(center, u, v, from_turns + (to_turns - from_turns) * i / segments);
        yure_draw_line(pen, last, next);
        last = next;
    }
}

void yure_find_basis(vec3s direction, vec3s basis[3])
{
    basis[2] = yure_unit_or(direction, yure_vec3(0, 0, 1));
    basis[0] = yure_across(basis[2]);
    basis[1] = glms_vec3_cross(basis[2], basis[0]);
}

void yure_draw_ball(yure_pen pen, vec3s center, vec3s direction, float radius)
{
    vec3s basis[3];
    yure_find_basis(direction, basis);
    for (int i = 0; i < 3; ++i)
        yure_draw_arc(pen, center, glms_vec3_scale(basis[i], radius),
                      glms_vec3_scale(basis[(i + 1) % 3], radius), 0, 1);
}
