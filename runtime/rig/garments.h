// A garment is linked cloth that was modelled round limbs, as a skirt is round legs. Knowing which
// side of each limb every part belongs on, swept contact needs no memory, and so cannot tangle.
#ifndef YURE_RIG_GARMENTS_H
#define YURE_RIG_GARMENTS_H

#include "rig/shapes.h"

enum { YURE_MOST_LIMBS = 8 };

// The depth of a root, and of the top of a limb that has none above it.
#define YURE_FAR_UP (-1e20F)

// Depths are measured down the garment from its waist, at rest.
typedef struct yure_limb {
    int32_t collider;
    int32_t above;      // the limb that it is jointed to, or YURE_NONE
    uint32_t runs_back; // whether its capsule points at the waist
    float top, bottom;  // depths
    float carries;      // the depth to which cloth still lies along it when it is raised
    float raised;       // the fourth power of its lift at rest, up to which nothing clings
    float waist_margin; // that a waistband which rides up keeps from it
} yure_limb;

typedef struct yure_waist_root {
    int32_t slot;
    float aside[2]; // half of its piece of the waistband, in the axes across the garment
} yure_waist_root;

// Three roots give the waist's frame in any pose, and its axes are kept in that frame.
typedef struct yure_garment {
    int32_t corners[3], under_corners[3]; // slots of those roots, and of the particles under them
    vec3s axes[3];                        // two across the garment, then down it
    uint32_t first_root, root_count;      // in `roots`
    uint32_t limb_count;
    yure_limb limbs[YURE_MOST_LIMBS];
} yure_garment;

// Where the bones of a row, or the links of a batch, were modelled in their garments.
typedef struct yure_garment_row {
    uint32_t first_garment, end_garment;
    yure_float_row garment;     // its index plus 1, or 0
    yure_float_row cos, sin;    // of the way out, from the first axis
    yure_float_row top, bottom; // the depths of the bone's parent and of its end
    yure_lane_map grandparent;  // of a bone's end; the root where there is none
} yure_garment_row;

typedef struct yure_garments {
    uint32_t count;
    yure_garment *list;
    yure_waist_root *roots;
    yure_garment_row *rows, *links; // by row, and by contact batch
    uint8_t *wearers; // [collider * state_rows + row]: the lanes whose panels have it as a limb
} yure_garments;

// A limb at one moment.
typedef struct yure_posed_limb {
    const yure_limb *rest;
    vec3s start, along; // from the end that is nearer the waist
    float length, radius;
    float lift[2];  // along each axis across the garment: the sine of half its swing
    vec3s sides[2]; // those axes, as its swing has turned them
    float bend[2];  // away from each side, at the joint above: a sine
    float fold;     // 0 until it points back and up, and its length at 30 degrees of that
} yure_posed_limb;

typedef struct yure_posed_garment {
    vec3s axes[3];
    uint32_t limb_count;
    yure_posed_limb limbs[YURE_MOST_LIMBS];
} yure_posed_garment;

// From a limb's core to the piece of waistband that runs `aside` each way from a root, where the
// two are nearest. Also gives the limb's radius there.
static inline vec3s yure_limb_to_band(const yure_solid *limb, vec3s root, vec3s aside,
                                      float *radius)
{
    const float per_axis = 1 / glm_max(glms_vec3_norm2(limb->axis), FLT_MIN);
    const float per_aside = 1 / glm_max(glms_vec3_norm2(aside), FLT_MIN);
    const vec3s offset = glms_vec3_sub(root, limb->origin);
    float along = glm_clamp_zo(glms_vec3_dot(offset, limb->axis) * per_axis);
    const float across = glm_clamp(
        -glms_vec3_dot(yure_add_scaled(offset, limb->axis, -along), aside) * per_aside, -1, 1);
    const vec3s nearest = yure_add_scaled(offset, aside, across);
    along = glm_clamp_zo(glms_vec3_dot(nearest, limb->axis) * per_axis);
    *radius = glm_lerp(limb->radius, limb->radius_to, along);
    return yure_add_scaled(nearest, limb->axis, -along);
}

// The frame of three points: along the first two, across towards the third, and normal to both.
static inline void yure_frame_of(const vec3s corners[3], vec3s frame[3])
{
    const vec3s towards = glms_vec3_sub(corners[2], corners[0]);
    frame[0] = yure_unit_or(glms_vec3_sub(corners[1], corners[0]), glms_vec3_zero());
    frame[2] = yure_unit_or(glms_vec3_cross(frame[0], towards), glms_vec3_zero());
    frame[1] = glms_vec3_cross(frame[2], frame[0]);
}

#endif
