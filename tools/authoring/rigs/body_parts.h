/// A body as capsules: one for each bone that carries much flesh.
#ifndef YURE_AUTHORING_RIGS_BODY_PARTS_H
#define YURE_AUTHORING_RIGS_BODY_PARTS_H

#include "authoring/study/study.h"
#include "capsule.h"

typedef struct body_part {
    int32_t node;
    capsule shape; ///< In the scene, at rest.
    dvec3 *points; ///< Some of its surface.
    uint32_t point_count;
} body_part;

/// Fits them to the skin, or where there is none to a body's usual proportions. `strand_of` is
/// YURE_NONE for each node that does not sway. NULL when memory has run out.
body_part *find_body_parts(const figure_study *study, const int32_t *strand_of, yure_arena *arena,
                           uint32_t *count);

#endif
