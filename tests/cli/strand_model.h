/// A small model for tests: a strand "b0" to "b4" that hangs from a body, which swings and turns
/// for two seconds. A marker, which is not above the strand, moves just as the body does.
#ifndef YURE_TESTS_CLI_STRAND_MODEL_H
#define YURE_TESTS_CLI_STRAND_MODEL_H

#include "authoring/transform.h"

typedef struct strand_style {
    dvec3 place;           ///< Of "stage", the parent of "body" and "marker".
    dvec3 scale;           ///< Of the stage. Zero is 1.
    bool body_vanishes;    ///< Its scale is 0 from 0.5 to 1 s.
    bool marker_vanishes;  ///< Likewise.
    double travel;         ///< How far the body goes along z.
    const char *root_name; ///< NULL is "b0".
} strand_style;

#define PLAIN_STRAND ((strand_style){.root_name = "b0"})

/// Writes it into the test's folder, and returns the path.
const char *strand_model(const char *name, strand_style style);

/// Writes a rig for it. `more` is text for the top level, such as "\"seed\": 1,".
const char *strand_rig(const char *more);

/// The arguments that play the plain model with that rig.
#define STRAND strand_model("strand.glb", PLAIN_STRAND), "--rig", strand_rig("")

#endif
