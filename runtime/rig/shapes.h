// Colliders in one form for all shapes, so that they are placed, blended and culled in lanes.
//
// All that is particular to a shape is in its row of YURE_EACH_FORM, in collide/shape_NAME.c, and,
// for the kernels, in shape_NAME.inl. Other code asks for traits, never for a form.
#ifndef YURE_RIG_SHAPES_H
#define YURE_RIG_SHAPES_H

#include "rig/lanes.h"

#include "base/check.h"
#include "base/pen.h"

#include <yure/collider.h>

typedef enum yure_trait {
    YURE_BOUNDED = 1 << 0,    // It lies within its radii of its origin or its span, and so bulges.
    YURE_ROUND = 1 << 1,      // It is all that lies there. The kernels inline these.
    YURE_SPANS = 1 << 2,      // Its axis runs from its origin to its other end.
    YURE_EDGED = 1 << 3,      // Its axis is its half extents, along its rotation's axes.
    YURE_HALF_SPACE = 1 << 4, // Its axis is its normal, and it has no radius.
} yure_trait;

#define YURE_EACH_FORM(X)                                       \
    X(SPHERE, sphere, YURE_BOUNDED | YURE_ROUND)                \
    X(CAPSULE, capsule, YURE_BOUNDED | YURE_ROUND | YURE_SPANS) \
    X(BOX, box, YURE_BOUNDED | YURE_EDGED)                      \
    X(PLANE, plane, YURE_HALF_SPACE)                            \
    X(HOLLOW, hollow, YURE_SPANS)                               \
    X(SQUASHED, squashed, YURE_BOUNDED | YURE_SPANS)

#define YURE_FORM_VALUE(NAME, name, traits) YURE_FORM_##NAME,
typedef enum yure_form {
    YURE_FORM_NONE, // an empty lane, or a marker that only tracks a bone
    YURE_EACH_FORM(YURE_FORM_VALUE) YURE_FORM_COUNT
} yure_form;

// Whether a form has all these traits. For constant traits it folds to a comparison or two.
YURE_INLINE bool yure_form_is(yure_form form, unsigned wanted)
{
#define YURE_FORM_MATCHES(NAME, name, traits) \
    || (((unsigned)(traits)&wanted) == wanted && form == YURE_FORM_##NAME)
    return false YURE_EACH_FORM(YURE_FORM_MATCHES);
}

typedef struct yure_solid {
    yure_form form;
    vec3s origin;
    vec3s axis;              // see yure_trait
    float radius, radius_to; // at the origin, and at the span's end
    yure_quat rotation;
    vec3s squash; // the share of its radii that is lost along each of its rotation's axes
} yure_solid;

// A solid that is flattened further keeps this much squash, and so some thickness.
#define YURE_MOST_SQUASH 0.98F

// Every lane of these is defined, dead ones too.
typedef struct yure_solid_row {
    yure_float_row form, radius, radius_to;
    yure_vec3_row origin, axis;
    yure_quat_row rotation;
    yure_vec3_row squash;
} yure_solid_row;

typedef struct yure_shape_rules {
    // The yure_shape_kind that `check` and `read` take, or YURE_NONE when another form's do.
    int32_t kind;
    void (*check)(yure_checker *check, const yure_shape *shape);
    yure_solid (*read)(const yure_shape *shape);
    void (*write)(const yure_solid *solid, yure_shape *shape); // over one of zeros
    float (*distance)(const yure_solid *solid, vec3s point);
    // `reach` is how much to show of what has no end.
    void (*draw)(yure_pen pen, const yure_solid *solid, float reach);
    const char *harm, *mend; // what it does to a chain's root that it covers, and the way out
} yure_shape_rules;

#define YURE_FORM_RULES(NAME, name, traits) extern const yure_shape_rules yure_##name##_rules;
YURE_EACH_FORM(YURE_FORM_RULES)

extern const yure_shape_rules *const yure_shapes[YURE_FORM_COUNT];

bool yure_check_shape(yure_checker *check, const yure_shape *shape);

yure_solid yure_solid_from(const yure_shape *shape);

// Members that the shape's kind does not use are zero.
void yure_solid_to(const yure_solid *solid, yure_shape *shape);

// Sizes scale by `size`, since a radius cannot follow an uneven scale.
yure_solid yure_transform_solid(yure_solid solid, const yure_transform *transform, float size);
yure_solid yure_move_solid(yure_solid solid, yure_rigid motion);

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
                        .rotation = yure_get_quat(&row->rotation, lane),
                        .squash = yure_get_vec3(&row->squash, lane)};
}

void yure_set_solid(yure_solid_row *rows, int32_t slot, const yure_solid *solid);

#endif
