/// Measures how deep the centre lines of bones and links lie inside the rig's colliders.
#ifndef YURE_CLI_MEASURE_PENETRATION_H
#define YURE_CLI_MEASURE_PENETRATION_H

#include "layout.h"
#include "measures.h"

/// The greatest depth of a segment in a shape, if that is more than `known`; otherwise `known`.
double segment_depth(const yure_shape *shape, dvec3 from, dvec3 to, double known);

typedef struct depth_gauge {
    const sway_layout *layout;
    yure_world_collider *colliders;
    uint32_t collider_count;
    bool *meets; ///< By chain, then collider.
} depth_gauge;

void depth_gauge_init(depth_gauge *gauge, const sway_layout *layout, const loaded_scene *scene,
                      asset_pool *pool);

/// Raises the penetration of each chain that meets a collider to that of the player's last frame.
void depth_gauge_add(const depth_gauge *gauge, const scene_player *player, moment now,
                     const dvec3 *positions, chain_measures *results);

#endif
