// Takes in a host's frame, whichever headers it was compiled with.
#ifndef YURE_FRAME_CHECK_FRAME_H
#define YURE_FRAME_CHECK_FRAME_H

#include "node/node.h"

// Room for the copies of structs whose size is not this library's.
typedef struct yure_frame_copy {
    yure_frame frame;
    yure_settings settings;
} yure_frame_copy;

// Checks the frame's plain values, and returns it or its copy; NULL if it is refused. The pose is
// checked as it is gathered.
const yure_frame *yure_take_frame(yure_checker *check, const yure_node *node,
                                  const yure_frame *frame, yure_frame_copy *copy);

// One of a checked frame's colliders, or its copy.
static inline const yure_world_collider *
yure_frame_collider(const yure_frame *frame, uint32_t index, yure_world_collider *copy)
{
    if (!YURE_RARELY(yure_size_of(frame->colliders) != sizeof *copy))
        return &frame->colliders[index];
    yure_world_collider_init(copy, sizeof *copy);
    yure_lay_over(copy, yure_sized_at(frame->colliders, index));
    return copy;
}

#endif
