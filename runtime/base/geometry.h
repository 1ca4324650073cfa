// Maths outside the wide kernels. Vectors are cglm's. Quaternions are our own, because cglm's take
// SIMD paths that fuse or reorder operations, and call the C library's trigonometry.
#ifndef YURE_BASE_GEOMETRY_H
#define YURE_BASE_GEOMETRY_H

#include "base/strict_float.h"

#include <cglm/struct/vec3.h>
#include <math.h>
#include <yure/base.h>

typedef struct yure_quat {
    float x, y, z, w;
} yure_quat;

// Maps v to offset + turn * v.
typedef struct yure_rigid {
    vec3s offset;
    yure_quat turn;
} yure_rigid;

// Maps v to offset + the columns weighted by v.
typedef struct yure_affine {
    vec3s columns[3];
    vec3s offset;
} yure_affine;

#define YURE_NO_TURN ((yure_quat){0, 0, 0, 1})
#define YURE_NO_MOTION ((yure_rigid){.turn = {0, 0, 0, 1}})
#define YURE_IDENTITY ((yure_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

YURE_INLINE vec3s yure_vec3(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

YURE_INLINE vec3s yure_vec3_from(const float v[3])
{
    return yure_vec3(v[0], v[1], v[2]);
}

YURE_INLINE void yure_vec3_to(vec3s v, float out[3])
{
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

YURE_INLINE bool yure_is_zero(vec3s v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

YURE_INLINE vec3s yure_add_scaled(vec3s a, vec3s b, float scale)
{
    return glms_vec3_add(a, glms_vec3_scale(b, scale));
}

YURE_INLINE vec3s yure_lerp(vec3s a, vec3s b, float t)
{
    return yure_add_scaled(a, glms_vec3_sub(b, a), t);
}

// The direction of v, or the fallback where it has none.
YURE_INLINE vec3s yure_unit_or(vec3s v, vec3s fallback)
{
    const float length_squared = glms_vec3_norm2(v);
    return length_squared > FLT_MIN ? glms_vec3_scale(v, 1 / sqrtf(length_squared)) : fallback;
}

// A unit vector across the unit vector v.
YURE_INLINE vec3s yure_across(vec3s v)
{
    const vec3s other = fabsf(v.x) < 0.7F ? yure_vec3(1, 0, 0) : yure_vec3(0, 1, 0);
    return yure_unit_or(yure_add_scaled(other, v, -glms_vec3_dot(other, v)), other);
}

// One number for the size that a scale gives.
YURE_INLINE float yure_magnitude(const float scale[3])
{
    return glm_max(fabsf(scale[0]), glm_max(fabsf(scale[1]), fabsf(scale[2])));
}

// -1 for each axis that a scale mirrors, and 1 for the others.
YURE_INLINE vec3s yure_signs_of(const float scale[3])
{
    return yure_vec3(scale[0] < 0 ? -1 : 1, scale[1] < 0 ? -1 : 1, scale[2] < 0 ? -1 : 1);
}

// The middle one of its three sizes. A squash or a stretch along one axis leaves the other two
// alike, and they are what a skirt's links lie along.
YURE_INLINE float yure_girth(const float scale[3])
{
    const float x = fabsf(scale[0]);
    const float y = fabsf(scale[1]);
    return glm_max(glm_min(x, y), glm_min(glm_max(x, y), fabsf(scale[2])));
}

// The mean of its two lesser sizes: a stretched chain gets no thicker, and a squashed one thinner.
YURE_INLINE float yure_thickness(const float scale[3])
{
    return (yure_girth(scale) + glms_vec3_min(glms_vec3_abs(yure_vec3_from(scale)))) / 2;
}

// 1 / a size. No size counts as unscaled.
YURE_INLINE float yure_per_amount(float size)
{
    return size > 1 / YURE_MAX_MAGNITUDE ? 1 / size : 1;
}

YURE_INLINE float yure_per_size(const yure_transform *transform)
{
    return yure_per_amount(yure_magnitude(transform->scale));
}

YURE_INLINE yure_quat yure_quat_from(const float q[4])
{
    return (yure_quat){q[0], q[1], q[2], q[3]};
}

YURE_INLINE void yure_quat_to(yure_quat q, float out[4])
{
    out[0] = q.x;
    out[1] = q.y;
    out[2] = q.z;
    out[3] = q.w;
}

YURE_INLINE yure_quat yure_quat_inverse(yure_quat q)
{
    return (yure_quat){-q.x, -q.y, -q.z, q.w};
}

// Applies b, then a. The terms are paired so that a turn times its inverse has no axis at all.
YURE_INLINE yure_quat yure_quat_mul(yure_quat a, yure_quat b)
{
    return (yure_quat){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
                       (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                       (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                       (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

YURE_INLINE yure_quat yure_quat_unit(yure_quat q)
{
    const float norm_squared = (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
    if (!(norm_squared > FLT_MIN))
        return YURE_NO_TURN;
    const float scale = 1 / sqrtf(norm_squared);
    return (yure_quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

YURE_INLINE vec3s yure_rotate(yure_quat q, vec3s v)
{
    const vec3s axis = yure_vec3(q.x, q.y, q.z);
    const vec3s twice = glms_vec3_scale(glms_vec3_cross(axis, v), 2);
    return glms_vec3_add(yure_add_scaled(v, twice, q.w), glms_vec3_cross(axis, twice));
}

YURE_INLINE vec3s yure_unrotate(yure_quat q, vec3s v)
{
    return yure_rotate(yure_quat_inverse(q), v);
}

// The turn q as seen in the mirror that a scale's negative axes make.
YURE_INLINE yure_quat yure_quat_reflect(yure_quat q, const float scale[3])
{
    const bool x = scale[0] < 0;
    const bool y = scale[1] < 0;
    const bool z = scale[2] < 0;
    return (yure_quat){y != z ? -q.x : q.x, x != z ? -q.y : q.y, x != y ? -q.z : q.z, q.w};
}

YURE_INLINE vec3s yure_transform_vector(const yure_transform *transform, vec3s v)
{
    return yure_rotate(yure_quat_from(transform->rotation),
                       glms_vec3_mul(yure_vec3_from(transform->scale), v));
}

YURE_INLINE vec3s yure_transform_point(const yure_transform *transform, vec3s v)
{
    return glms_vec3_add(yure_vec3_from(transform->translation),
                         yure_transform_vector(transform, v));
}

YURE_INLINE vec3s yure_apply_linear(const yure_affine *map, vec3s v)
{
    return yure_add_scaled(
        yure_add_scaled(glms_vec3_scale(map->columns[0], v.x), map->columns[1], v.y),
        map->columns[2], v.z);
}

// An axis of scale 0 loses nothing by staying unscaled.
vec3s yure_untransform_vector(const yure_transform *transform, vec3s v);

// Scales multiply axis by axis, without shear, as they do in most engines' skeletons.
yure_transform yure_compose(const yure_transform *parent, const yure_transform *child);

// Applies b, then a.
YURE_INLINE yure_rigid yure_rigid_mul(yure_rigid a, yure_rigid b)
{
    return (yure_rigid){glms_vec3_add(a.offset, yure_rotate(a.turn, b.offset)),
                        yure_quat_mul(a.turn, b.turn)};
}

// `from` as seen from `to`.
YURE_INLINE yure_rigid yure_rigid_between(yure_rigid from, yure_rigid to)
{
    const yure_quat unturn = yure_quat_inverse(to.turn);
    return (yure_rigid){yure_rotate(unturn, glms_vec3_sub(from.offset, to.offset)),
                        yure_quat_mul(unturn, from.turn)};
}

// How far a motion displaces each point: its matrix less the identity, so that small turns keep
// their precision.
YURE_INLINE yure_affine yure_displacement(yure_rigid motion)
{
    const yure_quat q = motion.turn;
    const float x = 2 * q.x;
    const float y = 2 * q.y;
    const float z = 2 * q.z;
    return (yure_affine){{yure_vec3(-(y * q.y + z * q.z), x * q.y + z * q.w, x * q.z - y * q.w),
                          yure_vec3(x * q.y - z * q.w, -(x * q.x + z * q.z), y * q.z + x * q.w),
                          yure_vec3(x * q.z + y * q.w, y * q.z - x * q.w, -(x * q.x + y * q.y))},
                         motion.offset};
}

#endif
