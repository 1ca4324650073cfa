/// A node: one character's particles, clock, live tuning and forces.
///
/// Only yure_node_create allocates. Nodes that share a rig may be used on different threads at
/// once; one node, on one thread at a time.
#ifndef YURE_NODE_H
#define YURE_NODE_H

#include "frame.h"
#include "rig.h"

/// Overrides that a node holds at once. One more ends the oldest.
enum { YURE_MAX_OVERRIDES = 8 };
/// Particles that a host can pin at once.
enum { YURE_MAX_PINS = 8 };

typedef struct yure_node yure_node;

typedef struct yure_node_def {
    uint32_t size;
    yure_allocator allocator;   ///< By default the rig's.
    uint32_t force_capacity;    ///< Forces added in play, at once. Default 8.
    uint32_t collider_capacity; ///< Colliders from outside, per frame. Default 32.
    bool tunable_curves;        ///< Makes room for yure_node_set_curve: 24 bytes a particle.
    uint8_t padding[7];         ///< Unused: see sizes.h.
} yure_node_def;

YURE_API void yure_node_def_init(yure_node_def *def, size_t size);

/// `def` may be NULL. The chains start at rest on the first pose that the node is given.
YURE_API yure_result yure_node_create(const yure_rig *rig, const yure_node_def *def,
                                      yure_node **node, yure_error *error);

/// The bytes that yure_node_create_in needs. 0 for arguments that it would refuse.
YURE_API size_t yure_node_size(const yure_rig *rig, const yure_node_def *def);

/// Creates a node in the caller's memory, of any alignment, and allocates nothing. The memory must
/// not move. The node needs no destroying: it ends when its memory is freed or used again.
YURE_API yure_result yure_node_create_in(const yure_rig *rig, const yure_node_def *def,
                                         void *memory, size_t size, yure_node **node,
                                         yure_error *error);

/// NULL is ignored, and so is a node in the caller's memory.
YURE_API void yure_node_destroy(yure_node *node);

/// The bytes of yure_frame's `scratch` that this node needs. It follows from the rig and the
/// node's capacities, and never changes.
YURE_API size_t yure_node_scratch_size(const yure_node *node);

/// Advances the node and writes the swaying pose. It never allocates, locks or does I/O.
/// On failure the node and `out_pose` are unchanged.
YURE_API yure_result yure_node_evaluate(yure_node *node, const yure_frame *frame,
                                        yure_error *error);

/// Writes the chains as they are, carried to the frame's pose, and changes nothing in the node. It
/// is for a host that poses a skeleton more than once in a frame. Unlike a pause, it leaves the
/// next evaluation to feel the whole motion. `delta_time` is not used.
YURE_API yure_result yure_node_show(const yure_node *node, const yure_frame *frame,
                                    yure_error *error);

// Lifecycle

/// Starts again from the next pose, at rest, with the rig's warm-up. Tuning and forces stay.
YURE_API void yure_node_reset(yure_node *node);

/// Puts one chain, and all that hangs from it, at rest on the next pose. The others sway on.
YURE_API yure_result yure_node_reset_chain(yure_node *node, uint32_t chain, yure_error *error);

/// For a host that moves its origin: every position in the world has had `offset` added since the
/// last frame. The chains feel nothing, and pins and blasts move along.
YURE_API yure_result yure_node_shift_world(yure_node *node, const double offset[3],
                                           yure_error *error);

/// Runs this many extra steps on the next pose, so that the chains have settled when first seen.
YURE_API yure_result yure_node_warm_up(yure_node *node, int32_t steps, yure_error *error);

/// Wakes sleeping chains, for a change that the node cannot see, such as one in the swept world.
YURE_API void yure_node_wake(yure_node *node);

/// Takes over the clock and the motion of a node of another rig on the same skeleton, so that an
/// editor can rebuild a rig in mid-swing. Bones new to the simulation start at rest.
YURE_API yure_result yure_node_take_motion(yure_node *node, const yure_node *from,
                                           yure_error *error);

// Live tuning. Each call keeps the motion, and an unchanged value changes nothing.

/// 0 to 1, times each chain's. At 0 nothing is simulated, and the chains resume from the pose.
YURE_API yure_result yure_node_set_alpha(yure_node *node, float alpha, yure_error *error);

/// Scales the time that enters the clock, 0 to 100: 0.15 is bullet time, and 0 a pause.
YURE_API yure_result yure_node_set_time_scale(yure_node *node, float scale, yure_error *error);

YURE_API yure_result yure_node_set_target_framerate(yure_node *node, float framerate,
                                                    yure_error *error);

YURE_API float yure_node_get_alpha(const yure_node *node);
YURE_API float yure_node_get_time_scale(const yure_node *node);

/// Varies all noise, so that a crowd does not flutter in step.
YURE_API void yure_node_set_seed(yure_node *node, int32_t seed);

YURE_API yure_result yure_node_get_tuning(const yure_node *node, uint32_t chain,
                                          yure_tuning *tuning, yure_error *error);

/// A narrower cone, or a changed plane or hinge, closes in at 360 degrees a second.
YURE_API yure_result yure_node_set_tuning(yure_node *node, uint32_t chain,
                                          const yure_tuning *tuning, yure_error *error);

/// Replaces the curve of a yure_setting. The node needs `tunable_curves`.
YURE_API yure_result yure_node_set_curve(yure_node *node, uint32_t chain, int32_t setting,
                                         yure_curve curve, yure_error *error);

/// Applies the rig's preset of this name. NULL returns every chain to the rig's own tuning.
YURE_API yure_result yure_node_apply_preset(yure_node *node, const char *name, yure_error *error);

/// `handle` may be NULL, here and below.
YURE_API yure_result yure_node_add_override(yure_node *node, const yure_override_def *def,
                                            yure_handle *handle, yure_error *error);

// The rig's colliders, indexed as for yure_rig_get_collider: a mirror image has its own index.

/// Resizes or moves a collider on its bone. The shape is as a yure_collider_def's; NULL is the
/// rig's own. Changed before every frame, it moves smoothly and pushes. Otherwise it appears where
/// it is.
YURE_API yure_result yure_node_set_collider(yure_node *node, uint32_t collider,
                                            const yure_shape *shape, yure_error *error);

/// One that is off is not met or drawn, and yure_node_get_colliders leaves it out.
YURE_API yure_result yure_node_enable_collider(yure_node *node, uint32_t collider, bool enabled,
                                               yure_error *error);

// Forces

/// When the node is full, this ends its oldest timed force, or fails if it has none.
YURE_API yure_result yure_node_add_force(yure_node *node, const yure_force_def *def,
                                         yure_handle *handle, yure_error *error);

/// A gust that rises to `velocity`, in world units a second, holds and decays. It adds to the
/// frame's wind, and so pushes each chain by its `wind_response`.
YURE_API yure_result yure_node_add_gust(yure_node *node, const float velocity[3], float rise,
                                        float hold, float decay, yure_handle *handle,
                                        yure_error *error);

/// Adds a world velocity to every chain in the next step.
YURE_API yure_result yure_node_add_impulse(yure_node *node, const float velocity[3],
                                           yure_error *error);

/// An impulse away from a point in the world. Each particle gains `speed` at the centre, falling
/// evenly to none at `radius`, both in world units. A negative speed pulls.
YURE_API yure_result yure_node_add_blast(yure_node *node, const double center[3], float radius,
                                         float speed, yure_error *error);

/// The handle of the rig's force at this index; 0 past the last.
YURE_API yure_handle yure_node_rig_force(const yure_node *node, uint32_t index);

/// Changes a running force. Its clock runs on, and a wind's waves keep their phase.
YURE_API yure_result yure_node_set_force(yure_node *node, yure_handle handle,
                                         const yure_force_def *def, yure_error *error);

/// Fades a force or an override out from its present strength, over simulated seconds.
YURE_API yure_result yure_node_stop(yure_node *node, yure_handle handle, float fade_time,
                                    yure_error *error);

/// Whether a force or an override is still running.
YURE_API bool yure_node_is_running(const yure_node *node, yure_handle handle);

// Pins

/// Holds a strand's particle (see yure_rig_get_particle) at a point in a yure_space, the world or
/// the component, until it is released. To move the pin, call this again before each frame. A pin
/// that is out of reach pulls the strand straight, and cones give way to it.
YURE_API yure_result yure_node_pin(yure_node *node, uint32_t particle, int32_t space,
                                   const double position[3], yure_error *error);

/// Lets go of a particle, which keeps its speed. One that is not pinned is ignored.
YURE_API void yure_node_release(yure_node *node, uint32_t particle);

// Snapshots, for rollback and replays. One is passing state, not a file format: it restores on any
// back end, but only in this version of Yure, into a node of an equal rig and equal capacities.

YURE_API size_t yure_node_snapshot_size(const yure_node *node);

YURE_API yure_result yure_node_save(const yure_node *node, void *bytes, size_t size,
                                    yure_error *error);

YURE_API yure_result yure_node_restore(yure_node *node, const void *bytes, size_t size,
                                       yure_error *error);

// Reading back

/// What the last evaluation did. Trial steps are not counted.
typedef struct yure_counters {
    uint32_t steps;        ///< Committed, warm-up aside. 1 on the legacy path.
    double discarded_time; ///< Seconds lost to max substeps.
    bool hit_substep_cap;
    bool teleported; ///< Told or detected.
    bool looked_ahead;
    int32_t simd;               ///< The yure_simd that ran.
    uint32_t particles;         ///< Of the rig.
    uint32_t resting_particles; ///< Of those, asleep or at alpha 0.
    uint32_t colliders;         ///< The rig's and the frame's.
    uint32_t contacts;          ///< Pushes by colliders and the world, over all steps.
    uint32_t micro_steps;       ///< The most into which any step divided.
    /// The most that any step needed. Above `micro_steps`, the ceiling was hit: contacts may have
    /// been missed, or explicit links were softened.
    uint32_t micro_steps_needed;
    bool hit_micro_step_ceiling;
    uint32_t link_sweeps; ///< Over all steps, by the chains that took the most.
    float link_residual;  ///< With a link tolerance: the longest correction of the last sweep.
    uint32_t forces;      ///< Running.
    double carried_time;  ///< Seconds that wait for the next step.
    double time;          ///< Simulated seconds since creation.
    uint64_t total_steps;
    uint64_t total_teleports;
    double total_discarded_time;
    size_t bytes; ///< Of the node.
} yure_counters;

YURE_API void yure_node_get_counters(const yure_node *node, yure_counters *counters, size_t size);

/// A particle's position in the component's space after the last step. False past the last.
/// What is shown may lie between steps: see yure_frame's `out_particles`.
YURE_API bool yure_node_get_particle(const yure_node *node, uint32_t index, float position[3]);

/// Writes the rig's colliders as the last frame placed them, in the world, for other nodes' frames.
/// `stride` is `sizeof` one. Returns how many there are, of which at most `capacity` are written.
/// There are none while the node is not being simulated.
YURE_API uint32_t yure_node_get_colliders(const yure_node *node, yure_world_collider *colliders,
                                          uint32_t capacity, size_t stride);

#endif
