// The wide kernels: each is written once over a wide float (the .inl files), and compiled for every
// back end. They know rows and lanes, but no skeleton, name or clock.
//
// A mask is a byte per row or link batch, with a bit per lane. Unless a kernel says otherwise, what
// it leaves in the lanes outside its mask is undefined.
#ifndef YURE_SIMD_KERNELS_H
#define YURE_SIMD_KERNELS_H

#include "rig/rig.h"

#include "base/tuning.h"

#include <string.h>
#include <yure/frame.h>

#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define YURE_HAS_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define YURE_HAS_NEON 1
#elif defined(__wasm_simd128__)
#define YURE_HAS_WASM 1
#endif

// A pose in lanes, in the component's space.
typedef struct yure_pose_rows {
    yure_vec3_row *positions;
    yure_quat_row *rotations;
    yure_vec3_row *scales; // gathered from local poses only
} yure_pose_rows;

// A chain's six settings after overrides, by yure_setting.
typedef struct yure_chain_settings {
    float of[YURE_SETTING_COUNT];
} yure_chain_settings;

// What one step does to a whole chain, in the component's space.
typedef struct yure_chain_step {
    float push[3];         // by gravity and the constant force
    float modelled[3];     // the part of gravity's push that the rest pose shows already
    float fall;            // the length of that, which pulls a strand along its bones
    float down[3];         // the direction of gravity, or zero
    float plane_normal[3]; // in the parent's space; zero for none
    float wind_gain;
    float wind_turn[4];
} yure_chain_step;

// How a chain with inertia of its own is displaced. Each map gives a displacement by position.
typedef struct yure_inertia_step {
    int32_t like; // the first chain that has the same values
    bool carried; // whether its space moves against the component
    bool felt;    // whether world damping applies
    bool accelerates;
    yure_affine carry, carry_before; // of its space, in this step and the one before
    vec3s move;                      // felt by 1 - world damping of location
    yure_affine turn, turn_before;   // felt by 1 - world damping of rotation
    yure_affine drag;
    yure_affine motion, motion_before; // for strands: the component's, within the chain's caps
    float air_drag;
} yure_inertia_step;

// What the strand model works on in a row. The first names hold until the pass from tip to root
// reaches the row, and the second from then on.
typedef union yure_strand_work {
    struct {
        yure_vec3_row diagonal, mixed; // the inertia's xx, yy, zz and xy, xz, yz
        yure_vec3_row load;
        yure_vec3_row bone, bend; // after the last step: the offset, and that less the animated one
        yure_vec3_row spun;       // the bend, moved on with the damping's frame
        yure_float_row per_length; // 1 / the bone's
    } hung;
    struct {
        // When its holder has shifted by u, a bone's offset is less by ways[i] * (yields[i] . u).
        // `ways` and `holder` are written while the inertia and the load are still to be read.
        yure_vec3_row offset, yields[2], ways[2];
        yure_vec3_row holder; // where it coasted to
        yure_vec3_row stretch_way, stretch_yield;
    } solved;
    yure_vec3_row spin; // of a root in the pose, in this step: the axis times the angle's sine
} yure_strand_work;

// One force in one step. A particle is displaced by
// vector * length_curve(l) * (steady + ripple * sin(ripple_phase - l * ripple_delay)).
typedef struct yure_force_step {
    const uint8_t *lanes;
    const yure_span *length_curve;
    uint32_t span_count;
    vec3s vector;
    bool in_bone_space;
    const yure_vec3_row *air; // if set, replaces the vector, after `air_turn`
    yure_quat air_turn;
    float steady, ripple;
    float in_strands;                 // a factor on both
    float ripple_phase, ripple_delay; // in turns
} yure_force_step;

// A collider near the chains, at one moment of a step.
typedef struct yure_obstacle {
    yure_solid solid;       // its rotation and a plane's normal are unit
    float per_span_squared; // 1 / a capsule's squared length
    vec3s per_axis;         // the axis times that
    bool tapers;
    bool is_even;           // a sphere, or a capsule that does not taper
    float widest;           // of its two radii
    int32_t slot;           // among the solids
    float fraction;         // of the step, at which it stands
    const uint8_t *meets;   // a mask, or NULL for every lane
    const uint8_t *wearers; // the lanes that have it as a limb, or NULL for none
    // How its origin and axis move, and its turn as a rotation vector, over the time in hand.
    vec3s travel, axis_travel, spin;
    float sweep; // the furthest that any of its core moves
    bool swings; // a capsule that turns by more than about 20 degrees
} yure_obstacle;

// Holds the points within `margin` of a box.
typedef struct yure_box {
    vec3s low, high;
    float margin;
} yure_box;

// The boxes of eight obstacles as they stand.
typedef struct yure_bounds_row {
    yure_vec3_row low, high;
} yure_bounds_row;

// How a particle's travel against colliders is measured.
typedef enum yure_survey {
    YURE_SURVEY_LENGTH,
    YURE_SURVEY_RADII, // in their summed radii
} yure_survey;

// The bones that carry their roll on from the last step. Only `keep_rolls` writes the rows.
typedef struct yure_rolls {
    bool any;
    uint8_t *loose;           // a mask
    yure_quat_row *swings;    // each in the space of its tree's root
    float most_cos, most_sin; // of half the angle by which they may have rolled since
} yure_rolls;

// The inputs at the end of one step.
typedef struct yure_moment {
    const yure_vec3_row *pose;
    const yure_quat_row *rotations;
    const yure_solid_row *solids;
    const yure_vec3_row *air; // the wind in the world, or NULL for none
    yure_rigid placement;     // of the component, as seen from this frame's, in world units
} yure_moment;

// One step's inputs and outputs.
typedef struct yure_step {
    const yure_rig *rig;
    const yure_tuning *tunings;
    const yure_tuned_row *tuned;
    const yure_chain_step *chains;
    uint32_t needs; // yure_need bits

    float length;   // seconds
    float coast;    // this step's length over the last one's
    float size;     // of the character, against its rest pose
    float shortest; // a bone shorter than this has no direction
    vec3s mirror;   // the signs of the character's scale, in a rig with limits

    const yure_vec3_row *pose;
    const yure_quat_row *rotations;
    const yure_vec3_row *unturned; // the pose before riders turned it, or NULL if they have not
    const yure_vec3_row *before, *now;
    const yure_vec3_row *waiting; // `now`, carried by the space that each chain lives in
    yure_vec3_row *next;          // may be `before`
    yure_vec3_row *pushes;        // by forces and chains' own inertia; NULL when there are none
    yure_quat_row *swings;
    yure_rolls rolls;
    const yure_float_row *give;       // the cosine at which contact last held each bone, or NULL
    yure_affine motion;               // the component's, as the plain kind of inertia feels it
    yure_affine motion_before;        // the same in the step before, for strands
    bool is_first;                    // since a start
    const yure_inertia_step *inertia; // by chain, when any has its own
    yure_strand_work *strands;
    yure_affine to_component; // for a VRM joint's own gravity

    const uint8_t *active;
    const uint8_t *active_links;
    yure_obstacle *obstacles;
    uint32_t obstacle_count;
    yure_bounds_row *bounds;    // when there are many: their own, then their rows'
    const yure_obstacle **near; // a working list
    uint32_t contacts;

    yure_moment from, to; // of the last committed step, and of this one

    // For the stages alone.
    double frame_end; // in simulated seconds
    yure_step_info info;
    yure_rigid travel;                  // the component's, in world units
    yure_affine from_world;             // turns and scales a force's vector
    const yure_vec3_row *air;           // the wind in the component, or NULL
    const uint8_t *awake, *awake_links; // what `active` returns to after a stage has narrowed it
    const uint8_t *awake_islands;       // NULL when all are
    bool is_legacy;
    bool is_slow;        // a trial in which nothing hurries past a collider, or is pushed far
    bool is_wedged;      // cloth found no way out of a limb
    bool has_tuned_rows; // that hold for the rest of the frame
} yure_step;

// How swept contact clears bones and panels of the obstacles as they stand.
typedef struct yure_clearing {
    const uint8_t *lanes;               // of the bones, and of the links' ends; all are active
    const yure_vec3_row *came_from;     // for friction, or NULL
    const yure_posed_garment *garments; // or NULL
    bool drapes;                        // once in each step
    float clinging;                     // for this many seconds
    const yure_vec3_row *unworn;        // if set, the shape that cloth is put on from
    int first_pass;                     // 0, or 1 to ask less of bones, and no thickness of panels
    int passes;                         // the most that a bone gets
    int rounds;                         // and that a panel does
    uint8_t *unsure, *again;            // working masks
} yure_clearing;

// What is written to the host's pose.
typedef struct yure_picture {
    const yure_rig *rig;
    const yure_pose_rows *pose;
    const yure_vec3_row *positions;
    const yure_quat_row *swings;
    const uint8_t *lanes;
    yure_transform *out;           // holds the animated pose already
    const yure_transform *support; // for local poses: the support bones in the component
    yure_quat_row *turned;         // for local poses: working rows
} yure_picture;

typedef struct yure_kernels {
    // gather.inl. Those that return bool tell whether what they read was finite and in range.
    bool (*gather)(const yure_rig *rig, const yure_transform *pose, const yure_pose_rows *out);
    bool (*gather_local)(const yure_rig *rig, const yure_transform *pose,
                         const yure_transform *support, const yure_pose_rows *out);
    bool (*place_solids)(const yure_rig *rig, const yure_transform *pose, yure_solid_row *out);

    // sample.inl
    void (*blend_points)(const yure_rig *rig, const yure_vec3_row *from, const yure_vec3_row *to,
                         float fraction, yure_vec3_row *out);
    void (*blend_rotations)(const yure_rig *rig, uint32_t rows, const yure_quat_row *from,
                            const yure_quat_row *to, float fraction, yure_quat_row *out);
    void (*blend_solids)(uint32_t rows, const yure_solid_row *from, const yure_solid_row *to,
                         float fraction, yure_solid_row *out);
    void (*map_vectors)(const yure_rig *rig, const yure_affine *map, const yure_vec3_row *vectors,
                        yure_vec3_row *out);
    bool (*points_differ)(const yure_rig *rig, const yure_vec3_row *a, const yure_vec3_row *b);
    bool (*rotations_differ)(const yure_rig *rig, const yure_quat_row *a, const yure_quat_row *b);
    void (*pose_between)(const yure_rig *rig, yure_vec3_row *positions, yure_quat_row *rotations);
    void (*sync)(const yure_step *step, const yure_sync *sync, vec3s source, vec3s shift,
                 yure_vec3_row *targets);

    // tune.inl
    void (*tune)(const yure_rig *rig, const yure_chain_settings *settings,
                 const yure_factor_row *factors, yure_tuned_row *out);

    // forces.inl. All but `carry_points` add to the step's pushes.
    void (*add_inertia)(const yure_step *step, const yure_inertia_step *chains);
    void (*carry_points)(const yure_step *step, const yure_inertia_step *chains,
                         yure_vec3_row *out);
    void (*add_wind)(const yure_step *step, const yure_vec3_row *air);
    void (*add_force)(const yure_step *step, const yure_force_step *force);
    void (*compensate_gravity)(const yure_step *step);

    // move.inl
    void (*move)(const yure_step *step);
    void (*pin_roots)(const yure_step *step, float fraction);
    void (*place_between)(const yure_step *step, uint32_t first_row, uint32_t end_row);

    // strand.inl and strand_solve.inl, before and after `move`
    void (*coast_strands)(const yure_step *step);
    void (*solve_strands)(const yure_step *step);

    // links.inl. They leave the lanes outside the masks as they are.
    void (*sweep_links)(const yure_step *step, yure_float_row *multipliers, bool is_first,
                        yure_float_row *corrections);
    void (*kick_springs)(const yure_step *step, float duration, const yure_float_row *softenings,
                         yure_vec3_row *velocities);
    void (*add_scaled)(const yure_step *step, const yure_vec3_row *from, const yure_vec3_row *rate,
                       float scale, yure_vec3_row *out);

    // cull.inl
    yure_box (*enclose)(const yure_step *step, bool with_roots);
    uint32_t (*overlaps)(const yure_solid_row *from, const yure_solid_row *to, const yure_box *box);

    // survey.inl
    void (*survey)(const yure_step *step, yure_survey kind, yure_float_row *travel);
    bool (*survey_crossings)(const yure_step *step, float slow, yure_float_row *travel,
                             uint8_t *hurried);

    // collide.inl and swept*.inl. They leave the lanes outside the masks as they are. `touched`
    // may be NULL, and is set for each island that is pushed.
    void (*collide)(yure_step *step, const yure_vec3_row *came_from, uint8_t *touched);
    void (*clear)(yure_step *step, const yure_clearing *clearing);

    // swing.inl
    void (*hand_down)(const yure_step *step, uint32_t row);

    // roll.inl
    bool (*keep_rolls)(const yure_step *step, const yure_vec3_row *positions);

    // limit.inl
    void (*limit)(yure_step *step);
    void (*measure_give)(const yure_step *step, yure_float_row *give);

    // rest.inl
    void (*follow)(const yure_step *step, const yure_vec3_row *last_pose, const uint8_t *asleep,
                   const uint8_t *muted);
    void (*sweep_dust)(const yure_step *step, yure_vec3_row *points);
    void (*measure_gaps)(const yure_rig *rig, const yure_vec3_row *a, const yure_vec3_row *b,
                         yure_float_row *squared);
    void (*measure_bends)(const yure_step *step, const yure_vec3_row *last_pose,
                          yure_float_row *squared);

    // show.inl
    void (*blend_states)(const yure_step *step, const yure_vec3_row *trial, float fraction);
    void (*find_swings)(const yure_step *step, const yure_vec3_row *positions);
    void (*fade)(const yure_step *step, float alpha, const yure_vec3_row *positions,
                 yure_vec3_row *faded, yure_quat_row *faded_swings);

    // scatter.inl
    void (*scatter)(const yure_picture *picture);
    void (*scatter_local)(const yure_picture *picture);
} yure_kernels;

extern const yure_kernels yure_scalar_kernels;
extern const yure_kernels yure_sse2_kernels;
extern const yure_kernels yure_avx2_kernels;
extern const yure_kernels yure_neon_kernels;
extern const yure_kernels yure_wasm_kernels;

// A bit per yure_simd that this build and processor can run.
uint32_t yure_available_backends(void);

// The back end for YURE_SIMD_AUTO: the narrowest that holds the rig's widest row, or the widest.
int32_t yure_choose_backend(const yure_rig *rig);

// For an available back end.
const yure_kernels *yure_kernels_for(int32_t simd);

#endif
