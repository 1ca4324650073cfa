/// The part of maths.h that measuring a scene spends its time in, and so is inline.
#ifndef YURE_TESTS_RUNTIME_SCENES_VEC_H
#define YURE_TESTS_RUNTIME_SCENES_VEC_H

#include <math.h>

typedef struct vec {
    double x, y, z;
} vec;

#define VEC(x, y, z) ((vec){x, y, z})

static inline double clamped(double value, double low, double high)
{
    if (value > high)
        return high;
    return value > low ? value : low;
}

/// The larger of two errors. Unlike fmax it keeps a NaN, so that a comparison with it fails.
static inline double worse(double a, double b)
{
    return isnan(a) || a > b ? a : b;
}

static inline vec v_load(const float from[3])
{
    return VEC(from[0], from[1], from[2]);
}

static inline void v_store(vec v, float to[3])
{
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

static inline vec v_add(vec a, vec b)
{
    return VEC(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec v_sub(vec a, vec b)
{
    return VEC(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec v_times(vec v, double factor)
{
    return VEC(v.x * factor, v.y * factor, v.z * factor);
}

static inline vec v_mul(vec a, vec b)
{
    return VEC(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline vec v_div(vec a, vec b)
{
    return VEC(a.x / b.x, a.y / b.y, a.z / b.z);
}

static inline vec v_cross(vec a, vec b)
{
    return VEC(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline vec v_lerp(vec a, vec b, double t)
{
    return v_add(a, v_times(v_sub(b, a), t));
}

static inline double v_dot(vec a, vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double v_length(vec v)
{
    return sqrt(v_dot(v, v));
}

static inline double v_distance(vec a, vec b)
{
    return v_length(v_sub(a, b));
}

#endif
