// Chains that depend on other chains: through a collider on a swaying bone, or by lying over them.
// A step solves their islands in turns, so that each sees where the others have ended it.
#ifndef YURE_RIG_LAYERS_H
#define YURE_RIG_LAYERS_H

#include "rig/lanes.h"

struct yure_tuned_row;

// A collider on a bone that sways. Its particles are given as slots.
typedef struct yure_carried {
    int32_t collider, island;
    int32_t slot, aim; // the bone's particle, and the one whose swing turns it
    uint32_t may_bob;  // whether the bone moves with `aim` instead, when it jiggles
    uint32_t stays;    // whether its own chain meets it, where the animation has it
} yure_carried;

// The cloth between two bones of linked strands, or a lone bone, whose two sides are the same.
typedef struct yure_cell {
    int32_t corners[4]; // slots, anticlockwise from outside: down one bone and up the other
    int32_t root;       // of a lone bone
    vec3s across;       // and the way to its side, in that root's space
} yure_cell;

// The cells of a chain that lies under others, and the chains that it lies over itself.
typedef struct yure_layer {
    uint32_t first_row, cell_count; // its cells start a row of eight
    uint32_t over_count;
    int32_t over[YURE_MAX_LAYERS];
} yure_layer;

typedef struct yure_island_turn {
    uint8_t turn;
    uint8_t leads, follows; // whether others depend on it, and it on others
} yure_island_turn;

typedef struct yure_layers {
    uint32_t turn_count; // 0 when no chain depends on another, and none carries a collider
    yure_island_turn *islands;
    uint32_t carried_count;
    yure_carried *carried;
    uint32_t cell_rows; // 0 without `over`, and then the rest are NULL
    yure_layer *chains;
    yure_cell *cells;
    yure_float_row *gaps; // by slot: how far each particle was modelled from what it lies over
} yure_layers;

// Eight cells where they are now. Each edge is a plane across its cell, which faces away from it.
typedef struct yure_cell_row {
    yure_vec3_row center, normal, edges[4];
    yure_float_row edge_offsets[4]; // from the centre
    // In a cloth's every eighth row: a box around each row from there on.
    yure_vec3_row box_middles, box_halves;
} yure_cell_row;

// One chain's cells on some points.
typedef struct yure_cloth {
    const yure_cell *cells;
    uint32_t cell_count;
    yure_cell_row *rows;
    const yure_vec3_row *points;
} yure_cloth;

// A point against the nearest cell.
typedef struct yure_cover {
    const yure_cell *cell; // NULL when none is within reach
    float across, down;    // where on the cell, from 0 to 1
    vec3s normal;
    float height; // negative on the inner side
    float beside; // how far past the cell's edges
} yure_cover;

// Metres. A point that is farther behind a cloth is taken to be on the body's other side.
#define YURE_COVER_REACH 0.15F

// One chain's part of a cloth that has the rows of all.
static inline yure_cloth yure_cloth_of(const yure_layers *layers, int32_t chain,
                                       const yure_cloth *all)
{
    const yure_layer *layer = &layers->chains[chain];
    return (yure_cloth){&layers->cells[yure_slot(layer->first_row, 0)], layer->cell_count,
                        &all->rows[layer->first_row], all->points};
}

// collide/cells.c

// Fills in the cloth's rows. `rotations` are the roots', and `mirror` the signs of their scale.
void yure_shape_cloth(const yure_cloth *cloth, const yure_quat_row *rotations, vec3s mirror);
yure_cover yure_find_cover(const yure_cloth *cloth, vec3s point, float reach);
// The place on the cover's cell, among any points.
vec3s yure_cover_point(const yure_cover *cover, const yure_vec3_row *points);
// The sum of the cell's radius and a particle's.
float yure_cover_radii(const yure_cover *cover, const struct yure_tuned_row *tuned, int32_t slot);
// How far outside a cloth the point is. Past `margin` from its edges the cloth falls away steeply,
// so that a chain which comes round an edge slides up onto it.
float yure_cover_clearance(const yure_cover *cover, float margin);

#endif
