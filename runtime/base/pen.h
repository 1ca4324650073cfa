// The figures that debug lines are made of.
#ifndef YURE_BASE_PEN_H
#define YURE_BASE_PEN_H

#include "base/geometry.h"

#include <yure/frame.h>

typedef struct yure_pen {
    const yure_frame *frame;
    yure_line_kind kind;
} yure_pen;

void yure_draw_line(yure_pen pen, vec3s from, vec3s to);

// From `u` towards `v`, which are across each other and as long as the radius.
vec3s yure_on_circle(vec3s center, vec3s u, vec3s v, double turns);
void yure_draw_arc(yure_pen pen, vec3s center, vec3s u, vec3s v, double from_turns,
                   double to_turns);

// Three unit vectors across each other, the last along `direction`.
void yure_find_basis(vec3s direction, vec3s basis[3]);

// Three circles, one of them around `direction`.
void yure_draw_ball(yure_pen pen, vec3s center, vec3s direction, float radius);

#endif
