/// Finds where the skinned garments cut the skinned body, which no measure of colliders can tell.
///
/// A garment is all of the skin that follows a chain by half or more, and the body is the rest.
/// Garments are probed about every 1/80 of the skeleton's size, however fine their mesh. A probe
/// cuts when it lies behind the body's nearest face, and that face has a far wall. One that is
/// buried at rest, as the roots of hair are, is left out, so only what the motion adds counts.
#ifndef YURE_AUTHORING_CUTS_CUTS_H
#define YURE_AUTHORING_CUTS_CUTS_H

#include "authoring/skin.h"

/// Metres. Anything shallower is no cut.
#define SHALLOWEST_CUT 0.002

typedef struct mesh_cut {
    dvec3 position; ///< In the scene: the place on the body's surface that shows through.
    dvec3 outward;  ///< The way out of the body there, of length 1.
    double depth;   ///< Metres.
    int32_t chain;
    int32_t node; ///< The body's strongest bone there.
} mesh_cut;

typedef struct cut_gauge cut_gauge;

/// `chain_of` has for each node the chain that sways it, or YURE_NONE. `metre` is in the scene's
/// units. The gauge lives in `arena`, and the skin and the skeleton must outlast it. NULL when
/// memory has run out.
cut_gauge *cut_gauge_create(const skin_mesh *skin, const skeleton_tree *skeleton,
                            const int32_t *chain_of, double metre, yure_arena *arena);

/// The chain whose garment a vertex is in, or YURE_NONE. The skin must have a triangle.
int32_t cut_gauge_chain_of(const cut_gauge *gauge, uint32_t vertex);

/// Whether a chain has a garment, and there is a body to cut.
bool cut_gauge_watches(const cut_gauge *gauge, int32_t chain);

/// Lists the probes that cut in a pose, until the next call. `world` is by node, and `metre` is as
/// that pose scales it.
uint32_t cut_gauge_find(cut_gauge *gauge, const world_transform *world, double metre,
                        const mesh_cut **cuts);

#endif
