/// Shapes that chains stay out of: on the rig's bones, or given per frame from outside.
#ifndef YURE_COLLIDER_H
#define YURE_COLLIDER_H

#include "base.h"

typedef enum yure_shape_kind {
    YURE_SHAPE_SPHERE,  ///< `center`, `radius` and `inside`.
    YURE_SHAPE_CAPSULE, ///< `from`, `to`, `radius`, `radius_to` and `inside`.
    YURE_SHAPE_BOX,     ///< `center`, `rotation` and `half_extents`.
    YURE_SHAPE_PLANE,   ///< `center` and `normal`. Unbounded.
} yure_shape_kind;

/// Each kind reads only its own members.
typedef struct yure_shape {
    int32_t kind; ///< A yure_shape_kind.
    bool inside;  ///< Keeps particles in the sphere or capsule instead of out of it.
    bool tapered; ///< Whether the capsule has `radius_to` at `to`, rather than `radius`.
    float center[3];
    float from[3], to[3]; ///< The centres of the capsule's caps.
    float radius, radius_to;
    float rotation[4];
    float half_extents[3];
    float normal[3]; ///< Towards the free side. Any length but zero.
} yure_shape;

typedef struct yure_collider_def {
    uint32_t size;
    const char *name; ///< Optional, for messages.
    /// It follows the bone's sway too. Default YURE_NONE: fixed in the component; but under swept
    /// contact a plane that faces up is then the ground: see yure_frame's `ground`.
    int32_t bone;
    /// Points and directions are in the bone's space. Radii and extents are in the component's
    /// units at the rest pose, and follow the bone's scale from there.
    yure_shape shape;
} yure_collider_def;

YURE_API void yure_collider_def_init(yure_collider_def *def, size_t size);

/// A collider from outside the rig, in world units, for one frame.
typedef struct yure_world_collider {
    uint32_t size;
    /// While the same id stays at the same index from frame to frame, the collider moves smoothly
    /// through the frame's steps. Otherwise it appears where it is.
    uint32_t id;
    double origin[3]; ///< The shape's points are relative to this, along the world's axes.
    yure_shape shape;
    uint32_t padding;      ///< Unused: see sizes.h.
    const int32_t *chains; ///< The chains that meet it. Default none listed: all do.
    uint32_t chain_count;
    uint32_t padding_after_chains; ///< Unused too.
} yure_world_collider;

YURE_API void yure_world_collider_init(yure_world_collider *collider, size_t size);

#endif
