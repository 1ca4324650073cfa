/// Human figures in any naming, size and stance, and a motion capture of one.
#ifndef YURE_TESTS_FORMATS_FIGURE_H
#define YURE_TESTS_FORMATS_FIGURE_H

#include "formats/fixture.h"

typedef struct figure_style {
    /// Hips, spine, chest, neck and head, then collar, upper arm, lower arm, hand, upper leg, lower
    /// leg and foot. In those seven, % stands for the side. NULL gives VRM's names.
    const char *const *names;
    const char *sides[2];
    double scale;          ///< Of a figure whose hips are 1 high. 0 is 1.
    double arm_droop;      ///< Degrees below level.
    bool faces_back;       ///< Along -Z.
    bool twisted_bones;    ///< Gives every bone its own axes.
    const char *extension; ///< "VRMC_vrm" or "VRMC_vrm_animation", to declare roles.
} figure_style;

enum { FIGURE_HIPS = 0, FIGURE_CHEST = 2, FIGURE_LEFT_UPPER_ARM = 6, FIGURE_NODES = 19 };

gltf_builder figure_begin(figure_style style);

/// A BVH of a T-posed figure in its own units, with hips 20 high. Each frame is the hips' position,
/// their Z, Y and X turns, and the left upper arm's.
const char *figure_bvh(const char *frame_count, const char *frames);

#endif
