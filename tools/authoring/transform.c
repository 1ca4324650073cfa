#include "transform.h"

#include <math.h>

yure_transform local_to_floats(const local_transform *local)
{
    yure_transform floats;
    dvec3_to_floats(local->translation, floats.translation);
    dquat_to_floats(local->rotation, floats.rotation);
    dvec3_to_floats(local->scale, floats.scale);
    return floats;
}

local_transform local_from_floats(const yure_transform *floats)
{
    return (local_transform){dvec3_from_floats(floats->translation),
                             dquat_from_floats(floats->rotation), dvec3_from_floats(floats->scale)};
}

local_transform local_from_matrix(const double matrix[16])
{
    dvec3 x = {matrix[0], matrix[1], matrix[2]};
    dvec3 y = {matrix[4], matrix[5], matrix[6]};
    dvec3 z = {matrix[8], matrix[9], matrix[10]};
    local_transform local = {{matrix[12], matrix[13], matrix[14]},
                             DQUAT_IDENTITY,
                             {dvec3_length(x), dvec3_length(y), dvec3_length(z)}};
    if (dvec3_dot(dvec3_cross(x, y), z) < 0) {
        local.scale.x = -local.scale.x;
        x = dvec3_scale(x, -1);
    }
    // A flattened axis has no direction of its own, but the other two give it.
    x = dvec3_unit(local.scale.x != 0 ? x : dvec3_cross(y, z));
    y = dvec3_unit(local.scale.y != 0 ? y : dvec3_cross(z, x));
    z = dvec3_unit(local.scale.z != 0 ? z : dvec3_cross(x, y));
    local.rotation = dquat_from_axes(x, y, z);
    return local;
}

static dvec3 world_vector(const world_transform *world, dvec3 v)
{
    return dvec3_add(dvec3_add(dvec3_scale(world->axes[0], v.x), dvec3_scale(world->axes[1], v.y)),
                     dvec3_scale(world->axes[2], v.z));
}

dvec3 world_point(const world_transform *world, dvec3 local_point)
{
    return dvec3_add(world->position, world_vector(world, local_point));
}

dvec3 world_point_to_local(const world_transform *world, dvec3 point)
{
    const dvec3 *axes = world->axes;
    dvec3 v = dvec3_sub(point, world->position);
    dvec3 across_x = dvec3_cross(axes[1], axes[2]);
    double volume = dvec3_dot(axes[0], across_x);
    if (volume == 0)
        return (dvec3){0, 0, 0};
    return (dvec3){dvec3_dot(v, across_x) / volume,
                   dvec3_dot(v, dvec3_cross(axes[2], axes[0])) / volume,
                   dvec3_dot(v, dvec3_cross(axes[0], axes[1])) / volume};
}

dquat dquat_mirror(dquat q, dvec3 scale)
{
    double x = scale.x < 0 ? -1 : 1;
    double y = scale.y < 0 ? -1 : 1;
    double z = scale.z < 0 ? -1 : 1;
    return (dquat){q.x * y * z, q.y * x * z, q.z * x * y, q.w};
}

world_transform world_compose(const world_transform *parent, const local_transform *local)
{
    dquat q = local->rotation;
    dvec3 s = local->scale;
    dvec3 x = {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w),
               2 * (q.x * q.z - q.y * q.w)};
    dvec3 y = {2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z),
               2 * (q.y * q.z + q.x * q.w)};
    return (world_transform){
        .position = world_point(parent, local->translation),
        .axes = {world_vector(parent, dvec3_scale(x, s.x)),
                 world_vector(parent, dvec3_scale(y, s.y)),
                 world_vector(parent, dvec3_scale(dvec3_cross(x, y), s.z))},
        .rotation = dquat_mul(parent->rotation, dquat_mirror(q, parent->scale)),
        .scale = {parent->scale.x * s.x, parent->scale.y * s.y, parent->scale.z * s.z},
    };
}

double world_mean_scale(const world_transform *world)
{
    return cbrt(fabs(world->scale.x * world->scale.y * world->scale.z));
}

yure_placement world_to_placement(const world_transform *world)
{
    yure_placement placement = {
        .position = {world->position.x, world->position.y, world->position.z}};
    dquat_to_floats(dquat_unit(world->rotation), placement.rotation);
    dvec3_to_floats(world->scale, placement.scale);
    return placement;
}
