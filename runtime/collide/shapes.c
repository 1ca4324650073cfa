#include "rig/shapes.h"

#include <string.h>

// A damaged snapshot can leave a collider with no form.
#define RULES_OF(NAME, name, traits) [YURE_FORM_##NAME] = &yure_##name##_rules,
const yure_shape_rules *const yure_shapes[YURE_FORM_COUNT] = {[YURE_FORM_NONE] = &yure_sphere_rules,
                                                              YURE_EACH_FORM(RULES_OF)};

static const yure_shape_rules *rules_for(int32_t kind)
{
    for (int form = 0; form < YURE_FORM_COUNT && kind != YURE_NONE; ++form)
        if (yure_shapes[form]->kind == kind)
            return yure_shapes[form];
    return NULL;
}

bool yure_check_shape(yure_checker *check, const yure_shape *shape)
{
    const yure_shape_rules *rules = rules_for(shape->kind);
    if (!rules)
        return yure_refuse(check, YURE_ERROR_RANGE, "shape",
                           "kind %d is unknown; use a yure_shape_kind", (int)shape->kind);
    rules->check(check, shape);
    return yure_passed(check);
}

yure_solid yure_solid_from(const yure_shape *shape)
{
    return rules_for(shape->kind)->read(shape);
}

void yure_solid_to(const yure_solid *solid, yure_shape *shape)
{
    memset(shape, 0, sizeof *shape);
    shape->rotation[3] = 1;
    yure_shapes[solid->form]->write(solid, shape);
}

yure_solid yure_transform_solid(yure_solid solid, const yure_transform *transform, float size)
{
    solid.origin = yure_transform_point(transform, solid.origin);
    solid.axis = yure_form_is(solid.form, YURE_EDGED)
                     ? glms_vec3_scale(solid.axis, size)
                     : yure_transform_vector(transform, solid.axis);
    solid.radius *= size;
    solid.radius_to *= size;
    solid.rotation = yure_quat_mul(yure_quat_from(transform->rotation),
                                   yure_quat_reflect(solid.rotation, transform->scale));
    return solid;
}

yure_solid yure_move_solid(yure_solid solid, yure_rigid motion)
{
    yure_transform transform = YURE_IDENTITY;
    yure_vec3_to(motion.offset, transform.translation);
    yure_quat_to(motion.turn, transform.rotation);
    return yure_transform_solid(solid, &transform, 1);
}

float yure_solid_distance(const yure_solid *solid, vec3s point)
{
    return yure_shapes[solid->form]->distance(solid, point);
}

void yure_set_solid(yure_solid_row *rows, int32_t slot, const yure_solid *solid)
{
    yure_solid_row *row = &rows[yure_row_of(slot)];
    const int lane = yure_lane_of(slot);
    row->form.of[lane] = (float)solid->form;
    row->radius.of[lane] = solid->radius;
    row->radius_to.of[lane] = solid->radius_to;
    yure_set_vec3(&row->origin, lane, solid->origin);
    yure_set_vec3(&row->axis, lane, solid->axis);
    yure_set_quat(&row->rotation, lane, solid->rotation);
    yure_set_vec3(&row->squash, lane, solid->squash);
}
