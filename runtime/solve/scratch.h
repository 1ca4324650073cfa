// The host's working memory for one evaluation. Parts that a rig cannot need take no room.
#ifndef YURE_SOLVE_SCRATCH_H
#define YURE_SOLVE_SCRATCH_H

#include "node/node.h"
#include "simd/kernels.h"

// Masks of the same lanes, by row and by link batch.
typedef struct yure_masks {
    uint8_t *rows, *links;
} yure_masks;

// For a rig whose islands take turns.
typedef struct yure_layer_scratch {
    yure_vec3_row *solved, *working; // all islands so far; this turn's
    yure_quat_row *swings;
    yure_solid_row *solids[2]; // as they sway, at the step's start and end
    yure_cell_row *cells;
    yure_masks masks;
    uint8_t *islands, *shaped; // of this turn; by chain
} yure_layer_scratch;

typedef struct yure_scratch {
    yure_pose_rows pose; // this frame's
    yure_solid_row *solids;
    yure_rigid *anchor_motions; // that are felt in this frame
    yure_quat_row *swings;
    yure_chain_step *chains;
    yure_strand_work *strands;
    yure_obstacle *obstacles;
    yure_bounds_row *bounds;
    const yure_obstacle **near;
    yure_posed_garment *garments;
    yure_vec3_row *lifts; // of the roots that ride up
    yure_vec3_row *trial, *shown;
    yure_vec3_row *step_poses[2]; // this step's and the last, by turns
    yure_solid_row *step_solids[2];

    yure_quat_row *step_rotations, *turned, *faded_swings;
    yure_vec3_row *targets;     // the pose after sync bones
    yure_vec3_row *riding_pose; // and after riders
    yure_vec3_row *pushes;
    yure_vec3_row *wind, *air; // this frame's in the world; a step's in the component
    yure_vec3_row *bridge_spots;
    yure_vec3_row *faded;   // the picture at an alpha below 1
    yure_vec3_row *waiting; // where particles would stay if nothing acted on them

    // Each stage's own, until it returns.
    yure_vec3_row *stride, *came_from, *lifted; // contact
    yure_vec3_row *followed;                    // waking
    yure_island_state *sleepers;                // a trial, which leaves them as they were
    yure_vec3_row *held, *unheld;               // easing
    yure_vec3_row *velocity, *acceleration;     // explicit links
    yure_float_row *softenings;                 // of those past the ceiling, by link batch
    yure_vec3_row *offers;                      // bridges
    yure_float_row *offer_weights;

    yure_float_row *measures; // a number for each particle, on its way to one for each island
    yure_tuned_row *tuned;
    yure_chain_settings *settings;
    yure_inertia_step *inertia;
    yure_float_row *multipliers, *corrections; // by link batch

    yure_masks active, chosen, converging, touched;
    uint8_t *asleep, *muted, *unsure, *again, *shown_lanes, *written_lanes; // by row
    uint8_t *hurried, *marching; // by row: what needs a divided step; that, of the active lanes
    uint8_t *island_muted, *island_active, *island_chosen, *island_touched, *island_converging;
    uint16_t *island_counts;
    float *island_measures;

    yure_layer_scratch layers;
    yure_mount_row *mounts; // with the node's own colliders
    uint8_t *outside_meets; // [collider * state_rows + row], for those that list their chains

    yure_transform *support; // by bone, with an identity after the last
    yure_transform *patched; // by bone: the pose with vanished bones filled in
    void *batch;             // what a host callback is handed
} yure_scratch;

void yure_lay_out_scratch(const yure_node *node, yure_carver *carver, yure_scratch *scratch);

#endif
