#include "maths.h"

#include <math.h>

static const double degree = M_PI / 180;

double eased(double time, double start, double end)
{
    double t = clamped((time - start) / (end - start), 0, 1);
    return t * t * (3 - 2 * t);
}

vec v_unit(vec v)
{
    double length = v_length(v);
    return length > 0 ? v_times(v, 1 / length) : v;
}

double v_angle(vec a, vec b)
{
    return atan2(v_length(v_cross(a, b)), v_dot(a, b)) / degree;
}

static vec imaginary(quat q)
{
    return VEC(q.x, q.y, q.z);
}

static quat normalised(vec v, double w)
{
    double length = sqrt(v_dot(v, v) + w * w);
    return length == 0 ? NO_TURN : (quat){v.x / length, v.y / length, v.z / length, w / length};
}

quat q_load(const float from[4])
{
    return normalised(v_load(from), from[3]);
}

void q_store(quat q, float to[4])
{
    v_store(imaginary(q), to);
    to[3] = (float)q.w;
}

quat q_about(vec axis, double angle)
{
    return normalised(v_times(v_unit(axis), sin(angle * degree / 2)), cos(angle * degree / 2));
}

quat q_mul(quat a, quat b)
{
    vec u = imaginary(a), v = imaginary(b);
    vec sum = v_add(v_add(v_times(v, a.w), v_times(u, b.w)), v_cross(u, v));
    return (quat){sum.x, sum.y, sum.z, a.w * b.w - v_dot(u, v)};
}

quat q_inverse(quat q)
{
    return (quat){-q.x, -q.y, -q.z, q.w};
}

quat q_slerp(quat a, quat b, double t)
{
    quat turn = q_mul(b, q_inverse(a));
    return q_mul(q_about(v_times(imaginary(turn), turn.w < 0 ? -1 : 1), t * q_angle(a, b)), a);
}

quat q_arc(vec from, vec to)
{
    return normalised(v_cross(from, to), v_length(from) * v_length(to) + v_dot(from, to));
}

vec q_rotate(quat q, vec v)
{
    return imaginary(q_mul(q_mul(q, (quat){v.x, v.y, v.z, 0}), q_inverse(q)));
}

double q_angle(quat a, quat b)
{
    quat turn = q_mul(b, q_inverse(a));
    return 2 * atan2(v_length(imaginary(turn)), fabs(turn.w)) / degree;
}

xform x_load(const yure_transform *from)
{
    return (xform){v_load(from->translation), q_load(from->rotation), v_load(from->scale)};
}

void x_store(xform x, yure_transform *to)
{
    v_store(x.translation, to->translation);
    q_store(x.rotation, to->rotation);
    v_store(x.scale, to->scale);
}

xform x_load_placement(const yure_placement *from)
{
    const double *at = from->position;
    return (xform){{at[0], at[1], at[2]}, q_load(from->rotation), v_load(from->scale)};
}

void x_store_placement(xform x, yure_placement *to)
{
    to->position[0] = x.translation.x;
    to->position[1] = x.translation.y;
    to->position[2] = x.translation.z;
    q_store(x.rotation, to->rotation);
    v_store(x.scale, to->scale);
}

vec x_point(xform x, vec point)
{
    return v_add(x.translation, q_rotate(x.rotation, v_mul(x.scale, point)));
}

vec x_inverse_point(xform x, vec point)
{
    return v_div(q_rotate(q_inverse(x.rotation), v_sub(point, x.translation)), x.scale);
}

xform x_compose(xform parent, xform child)
{
    // A mirror reflects the child's axis of rotation, and reverses the sense of its turn.
    double x = copysign(1, parent.scale.x), y = copysign(1, parent.scale.y);
    double z = copysign(1, parent.scale.z);
    quat q = child.rotation;
    quat reflected = {q.x * y * z, q.y * x * z, q.z * x * y, q.w};
    return (xform){x_point(parent, child.translation), q_mul(parent.rotation, reflected),
                   v_mul(parent.scale, child.scale)};
}

xform x_blend(xform a, xform b, double t)
{
    return (xform){v_lerp(a.translation, b.translation, t), q_slerp(a.rotation, b.rotation, t),
                   v_lerp(a.scale, b.scale, t)};
}

// SplitMix64.
double roll(dice *d, double low, double high)
{
    uint64_t bits = d->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return low + (high - low) * ldexp((double)((bits ^ bits >> 31) >> 11), -53);
}

int roll_index(dice *d, int count)
{
    return (int)roll(d, 0, count);
}

vec roll_vec(dice *d, double size)
{
    double x = roll(d, -size, size);
    double y = roll(d, -size, size);
    return VEC(x, y, roll(d, -size, size));
}

quat roll_turn(dice *d, double most_angle)
{
    vec axis = roll_vec(d, 1);
    return q_about(axis, roll(d, -most_angle, most_angle));
}
