/// The built-in character: a figure with a ponytail, a tail, a skirt and a belly, who walks, turns
/// and jumps. It is in metres with +Y up, and stands in a T-pose that faces +Z.
#ifndef YURE_CLI_CHARACTER_CHARACTER_H
#define YURE_CLI_CHARACTER_CHARACTER_H

#include "formats/model/model.h"

#include <yure/config.h>

/// The node that a game would move, and so the default of --component.
#define CHARACTER_COMPONENT "root"

/// The skeleton, its meshes and its one clip. NULL on failure.
asset_model *character_create(asset_log *log);

/// Its rig file. There is nothing to release.
void character_rig_source(yure_source *source);

/// A rounded cone that moves with a node. The body is made of these.
typedef struct body_part {
    int32_t node;
    dvec3 from, to; ///< In the node's space.
    double from_radius, to_radius;
    uint32_t color; ///< sRGB, as 0xRRGGBB.
} body_part;

/// All of the body that does not sway. The array ends with the pool.
body_part *character_body(const asset_model *model, asset_pool *pool, size_t *count);

#endif
