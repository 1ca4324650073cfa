/// Measures how fast a bone rolls about its own length, which the paths of its joints do not show.
#ifndef YURE_CLI_MEASURE_SPIN_H
#define YURE_CLI_MEASURE_SPIN_H

#include "layout.h"
#include "measures.h"

/// Degrees in a frame, or in 1/60 s of a longer one.
#define DEFAULT_MAX_SPIN 45

/// A bone's rotations in the scene.
typedef struct bone_turn {
    dquat shown;
    dquat carried; ///< If it only followed its parent. For a bone that cannot tell, `shown`.
} bone_turn;

typedef struct spin_gauge {
    const sway_layout *layout;
    bone_turn *turns; ///< For each point that is not a tip. Fill them in before each frame.
    bone_turn *last_turns;
    bool started;
} spin_gauge;

void spin_gauge_init(spin_gauge *gauge, const sway_layout *layout, asset_pool *pool);

/// Fills in the turns from the player's last frame.
void spin_gauge_read(spin_gauge *gauge, const scene_player *player);

/// Raises each chain's spin to that of a frame that lasted `seconds`.
void spin_gauge_add(spin_gauge *gauge, moment now, double seconds, const dvec3 *positions,
                    chain_measures *results);

#endif
