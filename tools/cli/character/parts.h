/// What the character's skeleton, meshes and clip share.
#ifndef YURE_CLI_CHARACTER_PARTS_H
#define YURE_CLI_CHARACTER_PARTS_H

#include "character.h"

#define THIGH_LENGTH 0.43
#define SHIN_LENGTH 0.42

enum { SKIRT_STRANDS = 10, SKIRT_ROWS = 5 };

/// A point of the skirt at rest, in the scene.
dvec3 character_skirt_point(int strand, int row);

/// The node called PART_l (side 0) or PART_r (side 1).
int32_t character_side_node(const asset_model *model, const char *part, int side);

void character_add_meshes(asset_model *model);
void character_add_clip(asset_model *model);

#endif
