/// How one skeleton follows another.
#ifndef YURE_AUTHORING_MOTION_RETARGET_MAP_H
#define YURE_AUTHORING_MOTION_RETARGET_MAP_H

#include "authoring/skeleton.h"
#include "clip.h"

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
    const skeleton_tree *target, *source;
    const model_clip *clip;        ///< The source's.
    local_transform *source_pose;  ///< As retarget_pose_source last left it.
    world_transform *source_world; ///< Likewise.
    bone_binding *bindings;        ///< For each target node.
    dquat facing;                  ///< From the source's scene to the target's.
    double size_ratio;             ///< Target units for each of the source's.
    hips_binding hips;
    /// The skeleton is the same, so its keys can be copied as they are.
    bool identical;
} retarget_map;

/// False when memory has run out.
bool retarget_map_init(retarget_map *map, const skeleton_tree *target, const skeleton_tree *source,
                       const model_clip *clip, yure_arena *arena);

static inline void retarget_pose_source(const retarget_map *map, double time)
{
    skeleton_rest_pose(map->source, map->source_pose);
    clip_sample(map->clip, time, time_slack(time), map->source_pose);
    skeleton_compose(map->source, map->source_pose, NULL, map->source_world);
}

/// Binds the nodes that play the same humanoid role, and the hips' position.
void retarget_bind_roles(retarget_map *map);

#endif
