/// How one skeleton follows another.
#ifndef YURE_AUTHORING_RETARGET_H
#define YURE_AUTHORING_RETARGET_H

#include "formats/model/playback.h"

/// A target node's rotation in the scene is `facing * its source's * offset`. So the turns of bones
/// that only the source has are folded into those below them.
typedef struct bone_binding {
    int32_t source; ///< YURE_NONE keeps the node at rest.
    dquat offset;
    bool by_name; ///< Such a node takes its source's change of position and scale too.
} bone_binding;

/// Puts the target's hips where the source's are, at its own size. The point that is matched lies
/// between two source nodes, and `pivot` from the target's hips.
typedef struct hips_binding {
    int32_t node; ///< YURE_NONE when nothing is matched by role.
    int32_t sources[2];
    dvec3 source_origin, target_origin; ///< Points that correspond, in each scene.
    dvec3 pivot;                        ///< Turns with the hips.
} hips_binding;

typedef struct retarget_map {
    const asset_model *target, *source;
    clip_playback playback; ///< Of the source.
    world_transform *target_rest, *source_rest;
    bone_binding *bindings; ///< For each target node.
    dquat facing;           ///< From the source's scene to the target's.
    double size_ratio;      ///< Target units for each of the source's.
    hips_binding hips;
    /// The skeleton is the same, so its keys can be copied as they are.
    bool identical;
} retarget_map;

void retarget_map_init(retarget_map *map, const asset_model *target, const asset_model *source,
                       int32_t clip);

void retarget_map_release(retarget_map *map);

/// Binds the nodes that play the same humanoid role, and the hips' position.
void retarget_bind_roles(retarget_map *map);

#endif
