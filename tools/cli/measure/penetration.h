/// Measures how deep the rig's colliders reach into its cloth, links and bones.
#ifndef YURE_CLI_MEASURE_PENETRATION_H
#define YURE_CLI_MEASURE_PENETRATION_H

#include "layout.h"
#include "measures.h"

/// The greatest depth of a segment in a shape, if that is more than `known`; otherwise `known`.
double segment_depth(const yure_shape *shape, dvec3 from, dvec3 to, double known);

/// The same for a triangle.
double triangle_depth(const yure_shape *shape, dvec3 a, dvec3 b, dvec3 c, double known);

typedef struct depth_gauge {
    const sway_layout *layout;
    yure_world_collider *colliders;
    uint32_t collider_count;
    const yure_rig *rig;
    peak *depths; ///< Each chain's in the last frame, in the scene's units.
    size_t *deep_frames, frames;
} depth_gauge;

void depth_gauge_init(depth_gauge *gauge, const sway_layout *layout, const loaded_scene *scene,
                      asset_pool *pool);

/// Adds the player's last frame to the penetration and the deep frames of each chain that meets a
/// collider.
void depth_gauge_add(depth_gauge *gauge, const scene_player *player, moment now,
                     const dvec3 *positions, chain_measures *results);

#endif
