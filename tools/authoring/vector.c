// Vectors and quaternions in double, which cglm lacks.
#include "transform.h"

#include <math.h>

dvec3 dvec3_unit(dvec3 v)
{
    double length = dvec3_length(v);
    return length > 0 ? dvec3_scale(v, 1 / length) : v;
}

dvec3 dvec3_across(dvec3 v, dvec3 unit_axis)
{
    return dvec3_sub(v, dvec3_scale(unit_axis, dvec3_dot(v, unit_axis)));
}

dvec3 dvec3_nearest_axis(dvec3 v)
{
    if (fabs(v.x) > fabs(v.y) && fabs(v.x) > fabs(v.z))
        return (dvec3){copysign(1, v.x), 0, 0};
    if (fabs(v.z) > fabs(v.y))
        return (dvec3){0, 0, copysign(1, v.z)};
    return (dvec3){0, v.y < 0 ? -1 : 1, 0};
}

void dvec3_to_floats(dvec3 v, float out[3])
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

bool same_floats(const float a[3], const float b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static double dquat_dot(dquat a, dquat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static dquat dquat_scale(dquat q, double factor)
{
    return (dquat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

dquat dquat_mul(dquat a, dquat b)
{
    return (dquat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

dquat dquat_inverse(dquat q)
{
    return (dquat){-q.x, -q.y, -q.z, q.w};
}

dquat dquat_unit(dquat q)
{
    double length = sqrt(dquat_dot(q, q));
    return length > 0 ? dquat_scale(q, 1 / length) : DQUAT_IDENTITY;
}

dvec3 dquat_rotate(dquat q, dvec3 v)
{
    dvec3 axis = {q.x, q.y, q.z};
    dvec3 twice = dvec3_scale(dvec3_cross(axis, v), 2);
    return dvec3_add(v, dvec3_add(dvec3_scale(twice, q.w), dvec3_cross(axis, twice)));
}

dquat dquat_about(dvec3 axis, double radians)
{
    dvec3 v = dvec3_scale(dvec3_unit(axis), sin(radians / 2));
    return dquat_unit((dquat){v.x, v.y, v.z, cos(radians / 2)});
}

dquat dquat_between(dvec3 from, dvec3 to)
{
    from = dvec3_unit(from);
    to = dvec3_unit(to);
    dvec3 axis = dvec3_cross(from, to);
    double w = 1 + dvec3_dot(from, to);
    if (w < 1e-12) {
        axis = dvec3_cross(from, fabs(from.x) < 0.5 ? (dvec3){1, 0, 0} : (dvec3){0, 0, 1});
        w = 0;
    }
    return dquat_unit((dquat){axis.x, axis.y, axis.z, w});
}

dquat dquat_from_axes(dvec3 x, dvec3 y, dvec3 z)
{
    // Each case builds on the largest component, which keeps its precision.
    if (x.x + y.y + z.z > 0)
        return dquat_unit((dquat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return dquat_unit((dquat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return dquat_unit((dquat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return dquat_unit((dquat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

dquat dquat_align(dquat q, dquat near)
{
    return dquat_dot(q, near) < 0 ? dquat_scale(q, -1) : q;
}

dquat dquat_slerp(dquat a, dquat b, double share)
{
    b = dquat_align(b, a);
    double cosine = dquat_dot(a, b);
    double of_a = 1 - share;
    double of_b = share;
    if (cosine < 1 - 1e-9) {
        double angle = acos(cosine);
        of_a = sin(of_a * angle);
        of_b = sin(of_b * angle);
    }
    a = dquat_scale(a, of_a);
    b = dquat_scale(b, of_b);
    return dquat_unit((dquat){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w});
}

double dquat_angle(dquat a, dquat b)
{
    dquat turn = dquat_mul(dquat_inverse(a), b);
    return 2 * atan2(dvec3_length((dvec3){turn.x, turn.y, turn.z}), fabs(turn.w));
}

dquat dquat_from_floats(const float q[4])
{
    return dquat_unit((dquat){q[0], q[1], q[2], q[3]});
}

void dquat_to_floats(dquat q, float out[4])
{
    dvec3_to_floats((dvec3){q.x, q.y, q.z}, out);
    out[3] = (float)q.w;
}
