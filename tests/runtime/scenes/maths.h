/// Plain maths in double, which shares nothing with the runtime's. Angles are in degrees.
#ifndef YURE_TESTS_RUNTIME_SCENES_MATHS_H
#define YURE_TESTS_RUNTIME_SCENES_MATHS_H

#include "vec.h"

#include <yure/base.h>

typedef struct quat {
    double x, y, z, w;
} quat;

typedef struct xform {
    vec translation;
    quat rotation;
    vec scale;
} xform;

#define NO_TURN ((quat){0, 0, 0, 1})

/// Eases from 0 at `start` to 1 at `end`.
double eased(double time, double start, double end);

/// Zero stays zero.
vec v_unit(vec v);
double v_angle(vec a, vec b);

quat q_load(const float from[4]);
void q_store(quat q, float to[4]);
quat q_about(vec axis, double angle);
/// Applies `b` first.
quat q_mul(quat a, quat b);
quat q_inverse(quat q);
quat q_slerp(quat a, quat b, double t);
/// The shortest turn from one direction to another.
quat q_arc(vec from, vec to);
vec q_rotate(quat q, vec v);
/// 0 to 180, whatever the signs.
double q_angle(quat a, quat b);

xform x_load(const yure_transform *from);
void x_store(xform x, yure_transform *to);
xform x_load_placement(const yure_placement *from);
void x_store_placement(xform x, yure_placement *to);
vec x_point(xform x, vec point);
vec x_inverse_point(xform x, vec point);
/// Exact when the parent's scale is uniform but for its signs.
xform x_compose(xform parent, xform child);
xform x_blend(xform a, xform b, double t);

/// Seeded numbers, the same on every machine. Start from `dice d = {seed};`.
typedef struct dice {
    uint64_t state;
} dice;

double roll(dice *d, double low, double high);
/// 0 to count - 1.
int roll_index(dice *d, int count);
/// Each component within `size` of zero.
vec roll_vec(dice *d, double size);
quat roll_turn(dice *d, double most_angle);

#endif
