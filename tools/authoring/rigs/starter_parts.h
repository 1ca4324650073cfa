/// What the parts of a starting rig share. They measure in the scene, at rest.
#ifndef YURE_AUTHORING_RIGS_STARTER_PARTS_H
#define YURE_AUTHORING_RIGS_STARTER_PARTS_H

#include "body_parts.h"
#include "starter.h"

/// A root and all that sways below it.
typedef struct loose_strand {
    int32_t root;
    chain_kind kind;
    double length; ///< To its farthest bone.
    uint32_t chain;
} loose_strand;

/// A place on a chain's bones, or on the cloth between them.
typedef struct chain_sample {
    dvec3 at;
    double arc;  ///< From the root, along the strand.
    double rate; ///< Where its bone ends on the chain's curves, which gives the bone's radius.
    int32_t node;
    bool is_joint;
} chain_sample;

/// A part that must give way far to one chain is copied for it.
typedef enum meeting { MEETS_NOT, MEETS_SHARED, MEETS_COPY } meeting;

/// What is known of a chain, besides its definition.
typedef struct chain_plan {
    chain_form form;
    double length; ///< Of its longest strand, to the last bone.
    double tip;    ///< Beyond that.
    chain_sample *samples;
    uint32_t sample_count;
    ball *room;              ///< By sample: what the chain fills there.
    unsigned char *meetings; ///< By part, and last the floor: a `meeting`.
    bool is_cloth;           ///< Its strands are linked.
    bool is_skirt;           ///< Cloth that hangs from the waist, and meets a leg.
} chain_plan;

typedef struct starter_work {
    const starter_request *request;
    const figure_study *study; ///< NULL for bare chains.
    const skeleton_tree *skeleton;
    double size;  ///< Of the character.
    double scale; ///< The scene's units in one of the component's.

    loose_strand *strands;
    uint32_t strand_count;
    int32_t *strand_of; ///< By node, or YURE_NONE.
    double *arcs;       ///< By node: its distance from its root, along the strand.
    body_part *parts;
    uint32_t part_count;

    yure_chain_def *chains; ///< Room for one for each strand.
    chain_plan *plans;      ///< By chain.
    yure_rig_def *def;
    yure_arena *arena;
} starter_work;

/// Rounds to two digits, so that the rig file invites editing.
float starter_round(double value);

/// Adds a chain with its defaults, which keeps `roots`.
void starter_add_chain(starter_work *work, const int32_t *roots, uint32_t count);

/// From a shape to a point, or with NULL from the floor.
double starter_gap(const starter_work *work, const capsule *shape, dvec3 point);

// The steps of fitting, in order. When memory runs out, the arena says so.

/// Groups the strands into chains, and links those that are one cloth.
void starter_sew_garments(starter_work *work);

/// Sets each tuned chain's tip and samples.
void starter_sample_chains(starter_work *work);

/// Sets each chain's `over`.
void starter_find_layers(starter_work *work);

/// Sets each plan's `meetings` and `is_skirt`.
void starter_find_meetings(starter_work *work);

/// Sets each chain's radius and its curve, and each plan's `room`.
void starter_fit_radii(starter_work *work);

void starter_fit_colliders(starter_work *work);

void starter_suit_tunings(starter_work *work);

#endif
