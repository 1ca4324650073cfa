// The compiled rig. Particles are packed into rows by depth, so a parent is always in an earlier
// row, and along an unbranched strand in the same lane of it.
//
// The arrays hold no pointers and no stray padding, so that their hash identifies the rig.
#ifndef YURE_RIG_RIG_H
#define YURE_RIG_RIG_H

#include "rig/garments.h"
#include "rig/layers.h"
#include "rig/shapes.h"

#include "base/curve.h"
#include "base/pool.h"
#include "clock/envelope.h"
#include "rig/units.h"

#include <yure/rig_info.h>

enum { YURE_TRANSFORM_FLOATS = sizeof(yure_transform) / sizeof(float) };

typedef enum yure_role {
    YURE_ROLE_ROOT,     // follows the animation
    YURE_ROLE_SWAYING,  // a bone, tip or subdivision under KawaiiPhysics's step
    YURE_ROLE_STRAND,   // the same under the strand model
    YURE_ROLE_SPRING,   // a bone or tip under the VRM formula
    YURE_ROLE_PLACED,   // a subdivision that only collides
    YURE_ROLE_RIDER,    // fixed to a swaying bone, with swaying bones under it
    YURE_ROLE_BRIDGE,   // on a link
    YURE_ROLE_FOLLOWER, // fixed to a swaying bone; no particle, and so no state
} yure_role;

// Up to eight particles of one role and depth. Dead lanes repeat lane 0.
typedef struct yure_row {
    uint8_t role;
    uint8_t live;     // a bit per lane
    uint8_t bones;    // the lanes that are real bones
    uint8_t tips;     // the lanes that are tips
    uint8_t between;  // whether the lanes lie between two others: subdivisions and bridges
    uint8_t detached; // whether their skeleton parents are outside the rows
    uint8_t collides;
    uint8_t moves;               // whether forces act on them
    int32_t chain, island;       // each shared by all lanes, or YURE_NONE
    uint32_t fork_end;           // forks up to this one are complete once this row is
    int32_t offsets[YURE_LANES]; // of each lane's bone in a pose, in floats
    yure_lane_map parent;        // the particle that each hangs from or rides on
    yure_lane_map aim;           // the particle whose swing turns each lane's bone
    yure_lane_map above;         // the real bone above; a bridge's first end
    yure_lane_map below;         // the other end of `between` lanes; a rider's carrying swing
    int32_t chains[YURE_LANES];
    int32_t islands[YURE_LANES];
} yure_row;

// Each particle's factors on its chain's settings, by yure_setting.
typedef struct yure_factor_row {
    yure_float_row of[YURE_SETTING_COUNT];
} yure_factor_row;

// What only some features read, kept apart so that the rest stays dense in cache.
typedef struct yure_row_extras {
    int32_t parent_offsets[YURE_LANES]; // of `detached` lanes' skeleton parents, in floats
    int32_t roots[YURE_LANES];          // the slot of each lane's tree's root
    int32_t particles[YURE_LANES];
    yure_vec3_row tip_offset; // in the bone's space
    yure_float_row fraction;  // of the way from `above` to `below`
    yure_float_row length_rate;
    yure_float_row span;   // the longest bone or link that ends here, at rest
    yure_vec3_row gravity; // a VRM joint's own
    yure_factor_row joint_factors;
    yure_quat_row unrest; // undoes the parent's rest rotation
} yure_row_extras;

// Each particle's settings, in the form that the step uses.
typedef struct yure_tuned_row {
    yure_float_row keep;                     // 1 - damping
    yure_float_row pull;                     // stiffness; a strand's is its squared frequency
    yure_float_row follow_move, follow_turn; // 1 - world damping
    yure_float_row radius;
    yure_float_row cone_cos, cone_sin;         // the cosine is YURE_NO_CONE where there is none
    yure_float_row inner_damping, air_damping; // a strand's, each a second
    yure_float_row play;                       // a factor on a strand's stretch and squash
} yure_tuned_row;

#define YURE_NO_CONE (-2.0F)

// A strand's settings mean what KawaiiPhysics's do at this many steps a second.
#define YURE_TUNED_RATE 60.0F

// The particles of a row of strands, each with the bone that ends at it.
typedef struct yure_strand_row {
    yure_float_row mass;   // a strand's is about 1
    yure_float_row weight; // the bone's stiffness, when the strand's lowest frequency is 1
    yure_float_row borne;  // the mass that hangs from the bone, or 0 on the way to a pin
    yure_lane_map holder;  // the particle at the bone's other end
    yure_lane_map root;    // of the whole tree
    uint32_t hands_up;     // the lanes whose holder is a strand's particle too
    // A run is rows that hang straight under one another, lane by lane, in the same chains.
    uint32_t starts_run;
    int32_t next_in_run; // or YURE_NONE
} yure_strand_row;

// Each lane's yure_limit, in the space of the bone above. A hinge is a spherical limit of no yaw.
typedef struct yure_limit_row {
    uint32_t cones, sphericals;  // lanes
    yure_vec3_row hinge, middle; // its X and Y
    yure_float_row angle, yaw;   // in turns
    yure_float_row angle_cos, angle_sin, yaw_sin;
} yure_limit_row;

// A particle below a rider, as slots.
typedef struct yure_passenger {
    int32_t slot, parent;
    int32_t rider; // whose swing turns its animated offset, or YURE_NONE
} yure_passenger;

// A bone with several swaying children, which turns by their mean swing.
typedef struct yure_fork {
    uint32_t first, count; // in `prongs`
} yure_fork;

typedef struct yure_prong {
    int32_t slot;
    float weight;
} yure_prong;

// An explicit link that is authored as rigid has this compliance.
#define YURE_LEAST_COMPLIANCE 1e-12F

// The ends of a batch's links, when all lie in two rows: back ends that can permute a row then move
// whole rows instead of single floats.
typedef struct yure_link_window {
    int32_t rows[2];              // YURE_NONE when they lie in more
    uint32_t in_second;           // the links whose end is in the second row
    uint32_t taken[2];            // each row's lanes that are an end
    int32_t lanes[YURE_LANES];    // of each link's end in its row
    int32_t links[2][YURE_LANES]; // the link that ends at each lane of each row
} yure_link_window;

// Up to eight links that share no particle. Batches solve in order.
typedef struct yure_link_batch {
    uint32_t rooted[2]; // the lanes whose end follows the animation
    int32_t slots[2][YURE_LANES];
    int32_t islands[YURE_LANES];
    yure_float_row length, compliance;
    yure_link_window windows[2];
} yure_link_batch;

// The rows of one depth, and the links whose deeper end is in them, as swept contact meets them.
typedef struct yure_tier {
    uint32_t first_row, end_row;
    uint32_t first_batch, end_batch; // in `contact_batches`
} yure_tier;

// Strands joined by branches or links. They sleep, converge and divide their steps together.
typedef struct yure_island {
    float spring_frequency; // a bound on its explicit links', in radians a second
    uint32_t has_links;
} yure_island;

// Up to eight colliders or markers, in their bones' spaces.
typedef struct yure_mount_row {
    yure_solid_row solids;
    int32_t offsets[YURE_LANES];
    yure_vec3_row per_rest_scale; // 1 / the bone's scale at rest
    uint32_t unmounted;           // the lanes on no bone
} yure_mount_row;

// One row's share of a sync bone's shift.
typedef struct yure_sync_row {
    uint32_t row;
    uint32_t lanes;
    yure_float_row weight;
} yure_sync_row;

typedef struct yure_sync {
    int32_t marker; // the source's slot among the solids
    vec3s rest;
    vec3s scale;
    int32_t directions[3];
    yure_span_range distance_curve;
    float attenuation, inner_radius, outer_radius;
    uint32_t first_row, row_count; // in `sync_rows`
} yure_sync;

enum { YURE_LENGTH_CURVE = 3, YURE_FORCE_CURVES };

// A yure_force_def without its pointers.
typedef struct yure_force {
    uint8_t kind, space, sampling, enabled;
    int32_t sample_count;
    uint32_t seed;
    vec3s vector;
    float scale_min, scale_max, time_scale, interval, noise_angle;
    yure_wind wind;
    yure_span_range curves[YURE_FORCE_CURVES]; // x, y, z, then by length
} yure_force;

// Names are offsets into `names`.
typedef struct yure_chain {
    uint32_t name;
    int32_t model;
    int32_t base_marker; // the base bone's slot among the solids, or YURE_NONE
    int32_t pin_marker;  // the same for the bone that holds its far ends
} yure_chain;

typedef struct yure_preset {
    uint32_t name;
    int32_t chain;
    yure_tuning tuning;
} yure_preset;

typedef struct yure_collider {
    uint32_t name;
    int32_t bone;
    uint32_t is_ground;
} yure_collider;

typedef struct yure_bone {
    uint32_t name;
    int32_t parent;
    int32_t max_lod;  // INT32_MAX when it never vanishes; no higher than its parent's
    int32_t particle; // or YURE_NONE
    yure_transform rest;
} yure_bone;

typedef struct yure_particle {
    int32_t kind; // a yure_particle_kind
    int32_t slot;
    int32_t bone, chain, parent;
    float length;
    uint32_t linked;
} yure_particle;

// A childless bone with a tip, whose scale shows how far the tip has stretched.
typedef struct yure_jiggler {
    int32_t slot, tip_slot;
    uint32_t along; // a bit for each axis of the bone that points along it
    uint32_t bobs;  // whether it shows that by moving instead, as a lone strand does
} yure_jiggler;

// The definition's plain values. Flags are integers here, which leaves no padding to hash.
typedef struct yure_rules {
    float units_per_meter, target_framerate, time_scale, alpha;
    int32_t seed, warm_up_steps, lod_threshold;
    float teleport_distance, teleport_angle;
    uint32_t swept, explicit_links, divides, sleeps, scale_forces;
    int32_t sweeps_before, sweeps_after;
    float link_tolerance, link_damping, bridge_feedback;
    float cfl;
    int32_t min_micro_steps, max_micro_steps;
    float sleep_speed, sleep_time, wake_speed;
    yure_quat upright;
    yure_unit_factors factors;
} yure_rules;

// fit_units.c: a tuning as the solver holds it, and as its host knows it. `before`, which may be
// NULL, is the held one that it replaces.
yure_tuning yure_tuning_in_component(const yure_rules *rules, const yure_tuning *authored,
                                     const yure_tuning *before);
yure_tuning yure_tuning_as_authored(const yure_rules *rules, const yure_tuning *held);

// And a collider's shape. Its points stay as they are in a bone's space.
yure_shape yure_shape_in_component(const yure_shape *authored, bool is_on_bone, float factor);

struct yure_rig {
    yure_rules rules;

    // Rows come in this order, and each count includes the rows before it.
    uint32_t root_rows, tree_rows, state_rows, all_rows;
    yure_row *rows;
    uint8_t *live;        // each row's live lanes, as a mask for the kernels
    uint8_t *bone_lanes;  // and those that are written to the pose
    uint8_t *point_lanes; // and those that point contact pushes in a pass of its own
    yure_tuned_row *tuned;
    yure_tuning *tunings;
    uint32_t chain_count;
    uint32_t needs; // of those tunings

    int32_t simd;      // the automatic choice
    uint32_t backends; // a bit per yure_simd that runs here
    bool has_base_bones, has_joint_gravity, has_point_lanes, has_springs, has_riders,
        has_subdivisions, has_placed, has_linked_roots, has_strands;
    bool has_only_strands; // under its roots
    // One root for each bone that roots hang from. Jumps in the pose are looked for at these.
    uint32_t anchor_count;
    int32_t *anchors;        // slots
    int32_t *anchor_of_root; // by slot

    int32_t size_bone; // whose scale gives the character's size
    float per_rest_size, per_rest_thickness;
    int32_t lowest_lod; // above this LOD some bone has vanished
    float reach;        // the longest tree, at rest
    float extent;       // the farthest particle from the component's origin, at rest

    uint32_t collider_count, mount_rows;
    yure_mount_row *mounts;
    uint8_t *meets; // [collider * state_rows + row]: the lanes that collide. NULL when all do.
    vec3s up;       // of the component as it stands; zero without a ground
    yure_layers layers;

    uint32_t batch_count, link_count, island_count;
    yure_link_batch *batches;
    uint8_t *live_links;
    yure_island *islands;
    uint32_t tier_count; // of the depths below the roots that have links, when the rig is swept
    yure_tier *tiers;
    yure_link_batch *contact_batches, *parent_batches; // the links' ends, and their parents
    uint8_t *live_contacts;
    uint8_t *cells; // the links whose parents are joined too, so that cloth lies between
    yure_garments garments;

    yure_strand_row *strands; // NULL without strands
    int32_t *root_markers;    // by slot: among the solids, of the bone that each root hangs from
    int32_t *ties;            // the particles that `pin_to` holds
    uint32_t tie_count;

    yure_row_extras *extras;
    yure_factor_row *factors;
    yure_limit_row *limits;     // NULL when no bone has one
    yure_passenger *passengers; // parents first
    uint32_t passenger_count;
    yure_fork *forks;
    yure_prong *prongs;
    yure_jiggler *jigglers;
    uint32_t jiggler_count;

    uint32_t sync_count, force_count, preset_count;
    yure_sync *syncs;
    yure_sync_row *sync_rows;
    yure_force *forces;
    yure_timing *force_timings;
    uint8_t *force_lanes; // [force * state_rows + row]
    yure_span *spans;
    yure_preset *presets;

    uint32_t bone_count, particle_count, simulated_bone_count;
    uint32_t read_count, written_count, support_count;
    yure_bone *bones;
    int32_t *read_bones, *written_bones;
    int32_t *support_bones; // those whose component-space transform a local pose must be given
    yure_particle *particles;
    yure_link_info *links;
    yure_chain *chains;
    yure_collider *colliders;
    uint8_t *chain_meets; // [chain * collider_count + collider]. NULL when all do.
    char *names;          // starts with the empty name

    uint64_t fingerprint;
    yure_pool pool; // the arrays
    yure_pool home; // this struct
};

// "name" in quotes, or the index where the bone has none, for messages.
typedef struct yure_label {
    char text[96];
} yure_label;

yure_label yure_bone_label(const yure_rig *rig, int32_t bone);

#endif
