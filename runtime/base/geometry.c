#include "base/geometry.h"

vec3s yure_untransform_vector(const yure_transform *transform, vec3s v)
{
    v = yure_unrotate(yure_quat_from(transform->rotation), v);
    for (int axis = 0; axis < 3; ++axis)
        if (fabsf(transform->scale[axis]) > 1 / YURE_MAX_MAGNITUDE)
            v.raw[axis] /= transform->scale[axis];
    return v;
}

yure_transform yure_compose(const yure_transform *parent, const yure_transform *child)
{
    yure_transform out;
    const yure_quat turn = yure_quat_reflect(yure_quat_from(child->rotation), parent->scale);
    yure_vec3_to(yure_transform_point(parent, yure_vec3_from(child->translation)), out.translation);
    yure_quat_to(yure_quat_mul(yure_quat_from(parent->rotation), turn), out.rotation);
    for (int axis = 0; axis < 3; ++axis)
        out.scale[axis] = parent->scale[axis] * child->scale[axis];
    return out;
}

yure_rigid yure_rigid_mul(yure_rigid a, yure_rigid b)
{
    return (yure_rigid){glms_vec3_add(a.offset, yure_rotate(a.turn, b.offset)),
                        yure_quat_mul(a.turn, b.turn)};
}

yure_rigid yure_rigid_inverse(yure_rigid motion)
{
    return (yure_rigid){glms_vec3_negate(yure_unrotate(motion.turn, motion.offset)),
                        yure_quat_inverse(motion.turn)};
}

yure_affine yure_displacement(yure_rigid motion)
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
