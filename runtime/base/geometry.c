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
