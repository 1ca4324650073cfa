// A node's memory: only what the next frame needs. It is one block, and all that changes lies in
// one pointer-free run of it, which is what a snapshot copies.
#ifndef YURE_NODE_NODE_H
#define YURE_NODE_NODE_H

#include "rig/rig.h"

#include "clock/clock.h"
#include "clock/travel.h"
#include "clock/watch.h"

#include <yure/node.h>

// A procedural wind's periodic terms.
typedef enum yure_wave {
    YURE_WAVE_SWAY,
    YURE_WAVE_RIPPLE,
    YURE_WAVE_CYCLE,
    YURE_WAVE_RANDOM,
    YURE_WAVE_DIRECTION,
    YURE_WAVE_COUNT,
} yure_wave;

// Forces that only their own calls start, beside those of yure_force_kind.
enum { YURE_FORCE_GUST = 64, YURE_FORCE_BLAST };

// In the world.
typedef struct yure_blast {
    double center[3];
    float radius, speed;
} yure_blast;

typedef struct yure_force_slot {
    yure_handle handle; // 0 when free
    uint32_t is_live;   // whether its curves and lanes are the node's own, not the rig's
    yure_envelope envelope;
    // Its own clock reads clock_shift + time * time_scale, and each wave's phase, in periods, is
    // that over the period plus its shift. The shifts keep both steady when the rates change.
    double clock_shift;
    double wave_shifts[YURE_WAVE_COUNT];
    yure_force force;
    union {
        yure_span spans[YURE_MAX_LIVE_FORCE_KEYS];
        yure_blast blast;
    };
} yure_force_slot;

// Whether it acts in one step, and ends.
static inline bool yure_is_kick(const yure_force *force)
{
    return force->kind == YURE_FORCE_IMPULSE || force->kind == YURE_FORCE_BLAST;
}

typedef struct yure_override_slot {
    yure_handle handle; // 0 when free
    int32_t chain;
    float factors[YURE_SETTING_COUNT];
    yure_envelope envelope;
} yure_override_slot;

typedef struct yure_pin {
    int32_t particle;
    int32_t space; // the world or the component
    double position[3];
} yure_pin;

typedef struct yure_chain_state {
    float cone_excess;     // degrees by which a narrowed cone has yet to close
    float hinge_slack;     // and by which bones may still stray from a changed plane or hinge
    yure_rigid last_carry; // of its base bone, in the last step
    uint32_t restarts;     // on the next pose
} yure_chain_state;

typedef struct yure_island_state {
    float still_time;
    float creep, bend; // since it fell asleep: colliders' travel against it, and its pose's turning
    uint8_t asleep;
    uint8_t was_muted; // in the last frame
    uint8_t padding[2];
} yure_island_state;

typedef struct yure_collider_state {
    uint8_t is_off;
    uint8_t has_changed, had_changed; // by the host: for this frame, and for the last
    uint8_t sways;
    yure_rigid sway; // of its bone, as last shown
} yure_collider_state;

// The component above the ground that it has left.
typedef struct yure_flight {
    float height;             // in world units
    yure_quat turn;           // from the component as it is to the component as it stood
    float speed, steady_time; // of its rise, and for how long it has kept near that
} yure_flight;

// Flags are bytes rather than bools, so that any snapshot's bytes are valid values.
typedef struct yure_node_state {
    yure_clock clock;
    yure_whereabouts where; // in the last frame
    yure_rigid last_step;   // the component at the last step, as seen from the last frame
    yure_rigid last_motion; // of that step, in world units
    yure_watch travel_watch, pose_watch;
    yure_pace travel_pace;
    yure_flight flight;
    float lod_fade; // from 0, at an LOD that is not simulated, to 1; below 0 before the first frame
    float rest_time; // for which neither the inputs nor the particles have moved
    int32_t lod;     // of the last frame
    uint64_t total_steps, total_teleports;
    double total_discarded_time;
    float alpha, time_scale;
    float size;       // the character's, at which the particles are kept
    vec3s size_pivot; // about which it was last seen scaled
    uint32_t seed;
    uint32_t needs; // of the tunings
    int32_t warm_up_steps;
    int32_t blind_steps;    // of a warm-up that could not know how the character moves
    uint32_t outside_count; // colliders in the last frame
    yure_handle last_handle;
    uint32_t force_count, override_count, pin_count; // slots in use
    uint8_t unsteady_steps;  // that have no trustworthy motion before them, after a teleport
    uint8_t fresh_steps;     // the same after a start, when the component may be under way already
    uint8_t unsettled_steps; // that may start inside a collider
    uint8_t started;
    uint8_t chains_restart;  // some do
    uint8_t has_last_frame;  // which a reset leaves, for its warm-up
    uint8_t adopted;         // the motion is another node's, and awaits a pose
    uint8_t newest;          // which of the two `points` is now
    uint8_t lengths_are_off; // since the last step: chains were carried, or jiggle narrowed
    uint8_t step_is_frame;   // the last step's inputs are the last frame's, and are not kept twice
    uint8_t has_loose_rolls;
    uint8_t has_rotations; // beyond the roots'
    uint8_t knows_wind, has_wind;
    uint8_t retuned, has_own_curves, has_own_colliders, easing;
    uint8_t disturbed;  // something has changed that wakes every chain
    uint8_t dust_clock; // steps since tiny coordinates were zeroed
} yure_node_state;

// The x of a particle or a solid that had no counterpart in the node whose motion was taken.
#define YURE_UNPLACED FLT_MAX

// The swings last shown while everything slept, and all that they follow from. No part of the
// state.
typedef struct yure_still_picture {
    yure_vec3_row *pose, *positions;
    float shortest; // 0 before the first
    yure_quat_row *swings;
} yure_still_picture;

struct yure_node {
    const yure_rig *rig;
    yure_node_state *state;
    yure_vec3_row *points[2]; // now and a step before, by turns
    yure_vec3_row *frame_pose, *step_pose;
    yure_quat_row *rotations;                   // of the last frame
    yure_solid_row *frame_solids, *step_solids; // the rig's, then those from outside
    uint32_t force_slots, collider_capacity;
    size_t scratch_size, block_size;
    yure_counters counters;

    yure_pace *anchor_paces;
    uint8_t *loose_rolls; // as in yure_rolls
    yure_quat_row *rolls;
    yure_tuning *tunings;
    yure_chain_state *chains;
    yure_island_state *islands;  // when the rig sleeps or is swept
    yure_float_row *give;        // when it is swept
    yure_vec3_row *spring_carry; // when its links are explicit: velocity that positions do not show
    yure_factor_row *factors;    // when curves are tunable
    yure_vec3_row *wind;         // the last frame's, in the world
    uint32_t *outside_ids;
    yure_collider_state *collider_states;
    yure_solid_row
        *own_solids; // the rig's colliders in their bones' spaces, as the host has set them
    yure_override_slot *overrides;
    yure_pin *pins;                 // when the rig has strands
    yure_force_slot *forces;        // the rig's first
    uint8_t *force_lanes;           // [slot * state_rows + row]
    size_t saved_size;              // from `state` on
    yure_still_picture still;       // when the rig sleeps
    yure_counters resting_counters; // of the step in which it came to rest
    yure_pool pool;
};

static inline yure_vec3_row *yure_points_now(const yure_node *node)
{
    return node->points[node->state->newest];
}

static inline yure_vec3_row *yure_points_before(const yure_node *node)
{
    return node->points[!node->state->newest];
}

static inline const yure_tuning *yure_tunings_of(const yure_node *node)
{
    return node->state->retuned ? node->tunings : node->rig->tunings;
}

static inline uint32_t yure_solid_rows(const yure_node *node, uint32_t outside_count)
{
    return node->rig->mount_rows + yure_rows_for(outside_count);
}

enum { YURE_UNSETTLED_STEPS = 2 };

// For a few steps, swept contact lifts chains out of colliders without giving them speed.
static inline void yure_unsettle(yure_node *node)
{
    node->state->unsettled_steps = YURE_UNSETTLED_STEPS;
    node->state->disturbed = true;
}

// A copy to evaluate and throw away, at the end of the `scratch_size` bytes of a scratch buffer.
yure_node *yure_copy_node(const yure_node *node, void *scratch);

bool yure_can_pin(const yure_rig *rig, uint32_t particle);

// Starts the rig's forces in a new node.
void yure_start_rig_forces(yure_node *node);

// Frees the slots of forces and overrides that a committed step has used up.
void yure_retire_effects(yure_node *node);

static inline double yure_force_clock(const yure_force_slot *slot, double time)
{
    return slot->clock_shift + time * slot->force.time_scale;
}

// In periods.
double yure_wave_phase(const yure_force_slot *slot, yure_wave wave, double time);

#endif
