#include "measures.h"

#define COLLIDERS "a rig with colliders, played by yure rather than recorded"
#define MESHES "a model whose meshes follow both a chain and the body, played by yure"

const measure_names MEASURES[MEASURE_COUNT] = {
    {"drift_percent", "drift", "%", "drift", "drift", "a frame"},
    {"rms_percent", "rms", "%", NULL, NULL, NULL},
    {"judder", "judder", "x", "judder", "judder", "two frames after the first half second"},
    {"stretch_percent", "stretch", "%", "stretch", "stretch", "a bone whose length is fixed"},
    {"penetration_mm", "inside", " mm", "penetration", "penetration", COLLIDERS},
    {"deep_frames_percent", "deep", "%", "deep_frames", "the share of frames over 5 mm deep",
     COLLIDERS},
    {"tangle_seconds", "tangle", " s", "tangle", "the time for which a limb stays outside",
     "linked strands in " COLLIDERS},
    {"spin_degrees", "spin", " deg", "spin", "a bone's spin about itself",
     "two frames of a strand's rotations"},
    {"cut_mm", "cut", " mm", "cut", "its mesh's depth in the body's", MESHES},
    {"cut_frames_percent", "cutting", "%", "cut_frames",
     "the share of frames in which its mesh cuts the body's", MESHES},
};
