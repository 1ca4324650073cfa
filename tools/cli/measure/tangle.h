/// Measures for how long a limb stays on the wrong side of a garment, where depth sees nothing.
///
/// A limb is a sphere or a capsule that the garment meets. Its path starts above the waist of a
/// closed garment, goes in through it, and follows the skeleton to the collider's far end. The limb
/// is outside while that path crosses the cloth an odd number of times.
#ifndef YURE_CLI_MEASURE_TANGLE_H
#define YURE_CLI_MEASURE_TANGLE_H

#include "layout.h"
#include "measures.h"

/// Seconds that a limb may take to come home. A run that ends with one outside plays on for that
/// long.
#define DEFAULT_MAX_TANGLE 1.5

typedef struct tangle_gauge {
    const sway_layout *layout;
    struct limb *limbs;
    size_t limb_count;
    double next_time;
} tangle_gauge;

/// It ends with the pool.
void tangle_gauge_init(tangle_gauge *gauge, const sway_layout *layout, const loaded_scene *scene,
                       asset_pool *pool);

/// Raises the tangle of each garment's first chain, `seconds` into a run. `now` is the frame to
/// name. Returns for how long a limb has been outside, or NaN if none is.
double tangle_gauge_add(tangle_gauge *gauge, const scene_player *player, double seconds, moment now,
                        const dvec3 *positions, chain_measures *results);

#endif
