// Every shape's kernels, by form.
#include "collide/convex.inl"

#include "collide/shape_box.inl"
#include "collide/shape_capsule.inl"
#include "collide/shape_hollow.inl"
#include "collide/shape_plane.inl"
#include "collide/shape_sphere.inl"
#include "collide/shape_squashed.inl"

#define KERNELS_OF(NAME, name, traits) [YURE_FORM_##NAME] = &name##_kernels,
static const shape_kernels *const SHAPES[YURE_FORM_COUNT] = {NULL, YURE_EACH_FORM(KERNELS_OF)};

static const shape_kernels *kernels_of(const yure_obstacle *obstacle)
{
    return SHAPES[obstacle->solid.form];
}
