/// What a rig was compiled into, for bindings, editors and measurements.
///
/// Each getter takes `sizeof` its struct, and returns false for an index past the last.
/// Pointers last as long as the rig.
#ifndef YURE_RIG_INFO_H
#define YURE_RIG_INFO_H

#include "rig.h"

typedef struct yure_rig_info {
    uint32_t bone_count;
    uint32_t chain_count;
    uint32_t particle_count;
    uint32_t simulated_bone_count; ///< Chain bones, roots left out.
    uint32_t collider_count;       ///< Mirrored ones included.
    uint32_t link_count;           ///< After expansion.
    uint32_t force_count;
    /// The bones that evaluation may read, parents first. A binding need fill in no others.
    const int32_t *read_bones;
    uint32_t read_bone_count;
    /// The bones that it may write, parents first: the chains' and their descendants.
    const int32_t *written_bones;
    uint32_t written_bone_count;
    float units_per_meter; ///< The component's.
    float target_framerate;
    size_t bytes;
    float length_factor; ///< The component's units in one of the definition's.
} yure_rig_info;

YURE_API void yure_rig_get_info(const yure_rig *rig, yure_rig_info *info, size_t size);

typedef struct yure_chain_info {
    const char *name; ///< Never NULL.
    int32_t model;    ///< A yure_model.
    yure_tuning tuning;
} yure_chain_info;

YURE_API bool yure_rig_get_chain(const yure_rig *rig, uint32_t index, yure_chain_info *info,
                                 size_t size);

/// The index of the first chain of this name, or YURE_NONE.
YURE_API int32_t yure_rig_find_chain(const yure_rig *rig, const char *name);

typedef enum yure_particle_kind {
    YURE_PARTICLE_ROOT,
    YURE_PARTICLE_BONE,
    YURE_PARTICLE_TIP,
    YURE_PARTICLE_SUBDIVISION,
    YURE_PARTICLE_BRIDGE,
} yure_particle_kind;

/// Particles are listed tree by tree, depth first, and bridges last.
typedef struct yure_particle_info {
    int32_t kind; ///< A yure_particle_kind.
    int32_t bone; ///< A root's or a bone's own; otherwise the bone above.
    int32_t chain;
    int32_t parent;      ///< A particle. YURE_NONE for roots and bridges.
    float tip_offset[3]; ///< A tip's place in its bone's space; otherwise zero.
    float length;        ///< From the root, along the rest pose.
    float radius;
    bool linked; ///< Whether a link ends here.
} yure_particle_info;

YURE_API bool yure_rig_get_particle(const yure_rig *rig, uint32_t index, yure_particle_info *info,
                                    size_t size);

typedef struct yure_link_info {
    int32_t particles[2];
    float length;
    float compliance;
} yure_link_info;

YURE_API bool yure_rig_get_link(const yure_rig *rig, uint32_t index, yure_link_info *info,
                                size_t size);

/// The authored colliders keep their indices, and mirrored ones follow.
YURE_API bool yure_rig_get_collider(const yure_rig *rig, uint32_t index, yure_collider_def *def,
                                    size_t size);

/// Whether a chain collides with a collider of the rig.
YURE_API bool yure_rig_chain_meets(const yure_rig *rig, uint32_t chain, uint32_t collider);

/// The same for a particle. A strand does not meet a collider that it carries.
YURE_API bool yure_rig_particle_meets(const yure_rig *rig, uint32_t particle, uint32_t collider);

#endif
