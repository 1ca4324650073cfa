// The component's way through the world, as steps feel it.
//
// World transforms are compared in double once a frame. All that follows is relative to this
// frame's component, where float is as exact 20 km out as at the origin.
#ifndef YURE_CLOCK_TRAVEL_H
#define YURE_CLOCK_TRAVEL_H

#include "base/geometry.h"

#include <yure/frame.h>

// A rigid world transform, with a unit rotation.
typedef struct yure_stance {
    double position[3];
    double rotation[4];
} yure_stance;

// Where things stood in a frame.
typedef struct yure_whereabouts {
    yure_stance component, reference;
    float scale[3];
    uint32_t has_reference, reference_id, unused;
} yure_whereabouts;

void yure_find_whereabouts(const yure_frame *frame, yure_whereabouts *where);

// The last frame's component as seen from this one's, in world units, less the reference's motion.
// False where that has no meaning: the reference is another, or the scale has collapsed.
bool yure_find_travel(const yure_whereabouts *last, const yure_whereabouts *now,
                      yure_rigid *travel);

// Whether a turn is wider than an angle, by the shorter way round.
bool yure_turns_beyond(yure_quat turn, double degrees);

// What is left of the travel at a fraction of the frame: all at 0, none at 1.
yure_rigid yure_travel_left(yure_rigid travel, float fraction);

// Goes on from `from` through the present, to `reach` times the way between them.
yure_rigid yure_travel_beyond(yure_rigid from, float reach);

// 1 / the scale, or 1 on an axis that has collapsed.
vec3s yure_per_scale(const yure_whereabouts *where);

yure_quat yure_world_rotation(const yure_whereabouts *where);

#endif
