#include "transform.h"

#include <cglm/cglm.h>
#include <string.h>

static GDExtensionMethodBindPtr get_global_transform;

void transform_find_methods(void)
{
    get_global_transform =
        gd_method_bind("Node3D", "get_global_transform_interpolated", 4183770049);
}

yure_transform transform_from(const matrix *from)
{
    yure_transform to = {.rotation = {0, 0, 0, 1}};
    mat3 axes;
    memcpy(axes, from->rows, sizeof axes);
    glm_mat3_transpose(axes);
    const float sign = glm_mat3_det(axes) < 0 ? -1.0F : 1.0F;
    bool is_flat = false;
    for (int axis = 0; axis < 3; ++axis) {
        to.translation[axis] = from->origin[axis];
        to.scale[axis] = sign * glm_vec3_norm(axes[axis]);
        is_flat |= to.scale[axis] == 0;
        glm_vec3_divs(axes[axis], to.scale[axis], axes[axis]);
    }
    if (!is_flat) {
        versor rotation;
        glm_mat3_quat(axes, rotation);
        glm_quat_normalize(rotation);
        memcpy(to.rotation, rotation, sizeof to.rotation);
    }
    return to;
}

static void scale_and_turn(const yure_transform *transform, float vector[3])
{
    versor rotation; // cglm's are aligned.
    memcpy(rotation, transform->rotation, sizeof rotation);
    glm_vec3_mul(vector, (float *)transform->scale, vector);
    glm_quat_rotatev(rotation, vector, vector);
}

matrix matrix_from(const yure_transform *from)
{
    matrix to = MATRIX_IDENTITY;
    for (int axis = 0; axis < 3; ++axis)
        scale_and_turn(from, to.rows[axis]);
    glm_mat3_transpose(to.rows);
    memcpy(to.origin, from->translation, sizeof to.origin);
    return to;
}

static void turn(const yure_transform *transform, float rotation[4])
{
    versor outer, inner, both;
    memcpy(outer, transform->rotation, sizeof outer);
    memcpy(inner, rotation, sizeof inner);
    glm_quat_mul(outer, inner, both);
    memcpy(rotation, both, sizeof both);
}

void transform_point(const yure_transform *transform, float point[3])
{
    scale_and_turn(transform, point);
    glm_vec3_add(point, (float *)transform->translation, point);
}

void transform_shape(const yure_transform *transform, yure_shape *shape)
{
    transform_point(transform, shape->center);
    transform_point(transform, shape->from);
    transform_point(transform, shape->to);
    scale_and_turn(transform, shape->normal);
    shape->radius *= scale_magnitude(transform->scale);
    shape->radius_to *= scale_magnitude(transform->scale);
    for (int axis = 0; axis < 3; ++axis)
        shape->half_extents[axis] *= fabsf(transform->scale[axis]);
    turn(transform, shape->rotation);
}

yure_transform transform_compose(const yure_transform *outer, const yure_transform *inner)
{
    yure_transform both = *inner;
    transform_point(outer, both.translation);
    turn(outer, both.rotation);
    glm_vec3_mul(both.scale, (float *)outer->scale, both.scale);
    return both;
}

yure_transform transform_inverse(const yure_transform *rigid)
{
    yure_transform inverse = *rigid;
    glm_vec3_negate(inverse.rotation); // Its x, y and z.
    glm_vec3_negate(inverse.translation);
    scale_and_turn(&inverse, inverse.translation);
    return inverse;
}

float scale_magnitude(const float scale[3])
{
    return cbrtf(fabsf(scale[0] * scale[1] * scale[2]));
}

yure_transform node_transform(GDExtensionObjectPtr node)
{
    matrix world;
    gd.object_method_bind_ptrcall(get_global_transform, node, NULL, &world);
    return transform_from(&world);
}

yure_placement placement_from(yure_transform transform)
{
    const float *at = transform.translation;
    yure_placement placement = {.position = {at[0], at[1], at[2]}};
    memcpy(placement.rotation, transform.rotation, sizeof transform.rotation);
    memcpy(placement.scale, transform.scale, sizeof transform.scale);
    return placement;
}
