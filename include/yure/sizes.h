/// How the libraries read structs that were compiled against other headers. A host needs none of
/// it.
///
/// A struct that starts with `size` grows at its end. A library fills in its own from the init
/// function and lays the host's over it, so members that the host lacks keep their defaults.
/// A new member never goes in `padding`, where it would leave the size as it was.
#ifndef YURE_SIZES_H
#define YURE_SIZES_H

#include "base.h"

#include <string.h>

#define YURE_SIZE_THROUGH(type, member) (offsetof(type, member) + sizeof(((type *)0)->member))

// The bytes that the members of version 1.0 fill. A smaller struct was never initialised.
#define YURE_LEAST_BONE_DEF YURE_SIZE_THROUGH(yure_bone_def, max_lod)
#define YURE_LEAST_CHAIN_DEF YURE_SIZE_THROUGH(yure_chain_def, collider_count)
#define YURE_LEAST_COLLIDER_DEF YURE_SIZE_THROUGH(yure_collider_def, shape.normal)
#define YURE_LEAST_FORCE_DEF YURE_SIZE_THROUGH(yure_force_def, blend_out)
#define YURE_LEAST_FRAME YURE_SIZE_THROUGH(yure_frame, draw_line)
#define YURE_LEAST_JOINT_DEF YURE_SIZE_THROUGH(yure_joint_def, gravity)
#define YURE_LEAST_LINK_DEF YURE_SIZE_THROUGH(yure_link_def, bridges)
#define YURE_LEAST_NODE_DEF YURE_SIZE_THROUGH(yure_node_def, tunable_curves)
#define YURE_LEAST_OVERRIDE_DEF YURE_SIZE_THROUGH(yure_override_def, blend_out)
#define YURE_LEAST_PRESET_DEF YURE_SIZE_THROUGH(yure_preset_def, tuning)
#define YURE_LEAST_RIG_DEF YURE_SIZE_THROUGH(yure_rig_def, upright_rotation)
#define YURE_LEAST_SETTINGS YURE_SIZE_THROUGH(yure_settings, simd)
#define YURE_LEAST_SOURCE YURE_SIZE_THROUGH(yure_source, warn_user)
#define YURE_LEAST_SYNC_DEF YURE_SIZE_THROUGH(yure_sync_def, target_count)
#define YURE_LEAST_SYNC_TARGET YURE_SIZE_THROUGH(yure_sync_target, length_curve)
#define YURE_LEAST_WORLD_COLLIDER YURE_SIZE_THROUGH(yure_world_collider, shape.normal)

static inline uint32_t yure_size_of(const void *sized)
{
    uint32_t size = 0;
    memcpy(&size, sized, sizeof size);
    return size;
}

/// An element of an array whose stride is the size that its first element records.
static inline const void *yure_sized_at(const void *items, size_t index)
{
    return (const char *)items + index * yure_size_of(items);
}

/// Copies the members that two initialised structs of one type share. `to` keeps its size.
static inline void yure_lay_over(void *to, const void *from)
{
    const size_t start = sizeof(uint32_t);
    const size_t end =
        yure_size_of(to) < yure_size_of(from) ? yure_size_of(to) : yure_size_of(from);
    if (end > start)
        memcpy((char *)to + start, (const char *)from + start, end - start);
}

#endif
