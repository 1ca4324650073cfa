// Colliders in one form for all kinds, so that they are placed, blended and culled in lanes.
#ifndef YURE_RIG_SHAPES_H
#define YURE_RIG_SHAPES_H

#include "rig/lanes.h"

#include "base/check.h"

#include <yure/collider.h>

typedef enum yure_form {
    YURE_FORM_NONE, // an empty lane, or a marker that only tracks a bone
    YURE_FORM_SPHERE,
    YURE_FORM_CAPSULE,
    YURE_FORM_BOX,
    YURE_FORM_PLANE,
    YURE_FORM_HOLLOW, // the inside of a sphere, which has no axis, or of a capsule
} yure_form;

typedef struct yure_solid {
    yure_form form;
    vec3s origin;
    vec3s axis;              // a capsule's span, a plane's normal, or a box's half extents
    float radius, radius_to; // a box's reach to its corners
    yure_quat rotation;
} yure_solid;

// Every lane of these is defined, dead ones too.
typedef struct yure_solid_row {
    yure_float_row form, radius, radius_to;
    yure_vec3_row origin, axis;
    yure_quat_row rotation;
} yure_solid_row;

// Whether it is all that lies within a radius of a core: a point or a segment.
static inline bool yure_is_round(const yure_solid *solid)
{
    return solid->form == YURE_FORM_SPHERE || solid->form == YURE_FORM_CAPSULE;
}

// Whether it runs from its origin along its axis.
static inline bool yure_has_span(const yure_solid *solid)
{
    return solid->form == YURE_FORM_CAPSULE ||
           (solid->form == YURE_FORM_HOLLOW && !yure_is_zero(solid->axis));
}

bool yure_check_shape(yure_checker *check, const yure_shape *shape);

yure_solid yure_solid_from(const yure_shape *shape);

// Members that the shape's kind does not use are zero.
void yure_solid_to(const yure_solid *solid, yure_shape *shape);

// Sizes scale by `size`, since a radius cannot follow an uneven scale.
yure_solid yure_transform_solid(yure_solid solid, const yure_transform *transform, float size);

// Negative inside the solid.
float yure_solid_distance(const yure_solid *solid, vec3s point);

YURE_INLINE yure_solid yure_get_solid(const yure_solid_row *rows, int32_t slot)
{
    const yure_solid_row *row = &rows[yure_row_of(slot)];
    const int lane = yure_lane_of(slot);
    return (yure_solid){.form = (yure_form)(int)row->form.of[lane],
                        .origin = yure_get_vec3(&row->origin, lane),
                        .axis = yure_get_vec3(&row->axis, lane),
                        .radius = row->radius.of[lane],
                        .radius_to = row->radius_to.of[lane],
                        .rotation = yure_get_quat(&row->rotation, lane)};
}

void yure_set_solid(yure_solid_row *rows, int32_t slot, const yure_solid *solid);

#endif
