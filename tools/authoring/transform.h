/// Transforms in double, so that a scene far from the origin composes without loss.
#ifndef YURE_AUTHORING_TRANSFORM_H
#define YURE_AUTHORING_TRANSFORM_H

#include <yure/base.h>

#include <math.h>

typedef struct dvec3 {
    double x, y, z;
} dvec3;

typedef struct dquat {
    double x, y, z, w;
} dquat;

/// A node relative to its parent.
typedef struct local_transform {
    dvec3 translation;
    dquat rotation;
    dvec3 scale;
} local_transform;

/// A node in the scene.
typedef struct world_transform {
    dvec3 position;
    dvec3 axes[3]; ///< The exact matrix's columns, with any shear from uneven scales above.
    dquat rotation;
    dvec3 scale; ///< With `rotation`, equal to `axes` when there is no shear.
} world_transform;

#define DQUAT_IDENTITY ((dquat){0, 0, 0, 1})
#define LOCAL_IDENTITY ((local_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
#define WORLD_IDENTITY \
    ((world_transform){{0, 0, 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0, 1}, {1, 1, 1}})

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define FULL_TURN (360 * RADIANS_PER_DEGREE)

static inline dvec3 dvec3_add(dvec3 a, dvec3 b)
{
    return (dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec3 dvec3_sub(dvec3 a, dvec3 b)
{
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec3 dvec3_scale(dvec3 v, double factor)
{
    return (dvec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline dvec3 dvec3_cross(dvec3 a, dvec3 b)
{
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec3_dot(dvec3 a, dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double dvec3_length(dvec3 v)
{
    return sqrt(dvec3_dot(v, v));
}

static inline double dvec3_distance(dvec3 a, dvec3 b)
{
    return dvec3_length(dvec3_sub(a, b));
}

static inline dvec3 dvec3_lerp(dvec3 a, dvec3 b, double share)
{
    return dvec3_add(a, dvec3_scale(dvec3_sub(b, a), share));
}

/// Where on a segment from the origin to `end` a point is nearest, from 0 to 1.
static inline double dvec3_share_along(dvec3 point, dvec3 end)
{
    double square = dvec3_dot(end, end);
    return square > 0 ? fmin(fmax(dvec3_dot(point, end) / square, 0), 1) : 0;
}

static inline dvec3 dvec3_from_floats(const float v[3])
{
    return (dvec3){v[0], v[1], v[2]};
}

/// Zero stays zero.
dvec3 dvec3_unit(dvec3 v);
/// What is left of `v` without its part along the axis.
dvec3 dvec3_across(dvec3 v, dvec3 unit_axis);
/// The one of the six unit axes that points most nearly its way.
dvec3 dvec3_nearest_axis(dvec3 v);
void dvec3_to_floats(dvec3 v, float out[3]);
bool same_floats(const float a[3], const float b[3]);

/// Turns by `b`, then by `a`.
dquat dquat_mul(dquat a, dquat b);
dquat dquat_inverse(dquat q);
/// Zero becomes the identity.
dquat dquat_unit(dquat q);
dvec3 dquat_rotate(dquat q, dvec3 v);
dquat dquat_about(dvec3 axis, double radians);
/// The shortest turn from one direction to another.
dquat dquat_between(dvec3 from, dvec3 to);
/// The rotation whose matrix has these orthonormal, right-handed columns.
dquat dquat_from_axes(dvec3 x, dvec3 y, dvec3 z);
/// `q` or its negation, whichever is nearer to `near`.
dquat dquat_align(dquat q, dquat near);
/// Takes the short way, whatever the signs.
dquat dquat_slerp(dquat a, dquat b, double share);
/// A turn as seen from outside a parent whose scale may mirror it.
dquat dquat_mirror(dquat q, dvec3 scale);
/// In radians, 0 to pi.
double dquat_angle(dquat a, dquat b);
dquat dquat_from_floats(const float q[4]);
void dquat_to_floats(dquat q, float out[4]);

yure_transform local_to_floats(const local_transform *local);
local_transform local_from_floats(const yure_transform *floats);
/// Splits a column-major 4 x 4 matrix. Shear is lost.
local_transform local_from_matrix(const double matrix[16]);

world_transform world_compose(const world_transform *parent, const local_transform *local);
dvec3 world_point(const world_transform *world, dvec3 local_point);
/// The inverse of world_point. Zero where the transform is flat.
dvec3 world_point_to_local(const world_transform *world, dvec3 point);
double world_mean_scale(const world_transform *world);
yure_placement world_to_placement(const world_transform *world);

#endif
