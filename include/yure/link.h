/// What ties chains to each other and to the body: links and sync bones.
#ifndef YURE_LINK_H
#define YURE_LINK_H

#include "base.h"

/// From the stiffest to the softest.
typedef enum yure_material {
    YURE_MATERIAL_CONCRETE,
    YURE_MATERIAL_WOOD,
    YURE_MATERIAL_LEATHER,
    YURE_MATERIAL_TENDON,
    YURE_MATERIAL_RUBBER,
    YURE_MATERIAL_MUSCLE,
    YURE_MATERIAL_FAT,
} yure_material;

/// The material's name in lower case; NULL past the last.
YURE_API const char *yure_material_name(int32_t material);

/// The material's compliance; leather's for an unknown one.
YURE_API float yure_material_compliance(int32_t material);

typedef enum yure_link_kind {
    /// Links `bones[0]` to `bones[1]`.
    YURE_LINK_PAIR,
    /// Links the i-th bone whose whole name matches `patterns[0]` to the i-th that matches
    /// `patterns[1]`, in skeleton order. `*` is any text, `?` any one character, `[1-5]` one of
    /// a set, and `\` makes the next character plain.
    YURE_LINK_PATTERN,
    /// Links the chains under the bones of `ring` to their neighbours, at each depth below those
    /// bones. Even pairs are listed first, so that they solve in parallel.
    YURE_LINK_RING,
} yure_link_kind;

/// Holds simulated bones at a distance, pushing and pulling. Links solve in list order.
typedef struct yure_link_def {
    uint32_t size;
    int32_t kind; ///< A yure_link_kind. Default pair.
    int32_t bones[2];
    const char *patterns[2];
    const int32_t *ring; ///< In order around the body.
    uint32_t ring_count;
    bool open;        ///< Leaves the ring's last chain unlinked from its first, as in a cape.
    float length;     ///< Default 0: the distance in the rest pose.
    float compliance; ///< The inverse of stiffness; 0 is rigid. Default leather's.
    /// Particles along the link that collide and push its ends, 0 (the default) to 10. Swept
    /// contact needs none, since there the whole link collides.
    int32_t bridges;
    uint32_t padding; ///< Unused: see sizes.h.
} yure_link_def;

YURE_API void yure_link_def_init(yure_link_def *def, size_t size);

typedef enum yure_sync_direction {
    YURE_SYNC_BOTH,
    YURE_SYNC_POSITIVE,
    YURE_SYNC_NEGATIVE,
    YURE_SYNC_NEITHER,
} yure_sync_direction;

typedef struct yure_sync_target {
    uint32_t size;
    int32_t bone;            ///< A simulated bone.
    bool include_children;   ///< Default true.
    yure_curve length_curve; ///< A factor, from this bone (0) to its farthest descendant (1).
} yure_sync_target;

YURE_API void yure_sync_target_init(yure_sync_target *target, size_t size);

/// Shifts the shape that chains return to by a bone's travel from its rest position, so that a
/// skirt moves ahead of a knee.
typedef struct yure_sync_def {
    uint32_t size;
    int32_t bone;              ///< The source.
    float scale[3];            ///< Per axis of the component. Default 1, 1, 1.
    int32_t directions[3];     ///< Per axis, a yure_sync_direction: which travel counts.
    yure_curve distance_curve; ///< A factor, by the length of the travel.
    /// The share of the shift lost far from the source, 0 (the default) to 1. The loss grows from
    /// none at the inner radius to all of it at the outer.
    float attenuation;
    float inner_radius, outer_radius;
    const yure_sync_target *targets;
    uint32_t target_count;
    uint32_t padding; ///< Unused: see sizes.h.
} yure_sync_def;

YURE_API void yure_sync_def_init(yure_sync_def *def, size_t size);

#endif
