/// Measures how often and how deep each chain's skinned garment cuts the skinned body.
#ifndef YURE_CLI_MEASURE_MESH_CUTS_H
#define YURE_CLI_MEASURE_MESH_CUTS_H

#include "comparison.h"

/// Reads the model's meshes, if it has any.
bool mesh_cuts_prepare(comparison *results);

/// Plays the rows that gate if a cut has a limit, and otherwise the one nearest the target rate.
bool mesh_cuts_measure(comparison *results);

/// The cuts of the player's last frame, until the next call.
uint32_t mesh_cuts_find(const comparison *results, const scene_player *player,
                        const mesh_cut **cuts);

#endif
