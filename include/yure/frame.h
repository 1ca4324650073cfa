/// Everything that the host hands a node in one frame. Nothing in it is kept after the call.
///
/// Callbacks run on the calling thread, in the default floating-point mode. They must not call
/// the node that is being evaluated.
#ifndef YURE_FRAME_H
#define YURE_FRAME_H

#include "collider.h"
#include "settings.h"

typedef enum yure_pose_space {
    YURE_POSE_COMPONENT, ///< Each bone relative to the component, as Unreal hands it over.
    YURE_POSE_LOCAL,     ///< Each bone relative to its parent, as most other engines do.
} yure_pose_space;

/// Asks for the air's velocity, in world units a second, at `count` world positions. Both arrays
/// hold x, y, z for each, and `velocities` starts as the frame's `wind`. Called once in a frame,
/// however many steps run; never in a pause, or when nothing answers to wind.
typedef void yure_wind_fn(void *user, const double *positions, float *velocities, uint32_t count);

/// One step, as a callback sees it.
typedef struct yure_step_info {
    double time;  ///< Simulated seconds at its end.
    float length; ///< Seconds.
    /// A trial looks ahead for the picture and is thrown away: cause no side effects in one.
    bool trial;
} yure_step_info;

/// A sphere's path through the world in one step.
typedef struct yure_sweep {
    double from[3];
    double to[3]; ///< On a hit, set it to where the sphere's centre may rest.
    float radius;
    int32_t bone; ///< For ignoring the character's own bodies.
    bool hit;     ///< Starts false.
} yure_sweep;

/// Sweeps a batch of spheres through the world. Called once in each step, for each layer.
typedef void yure_sweep_fn(void *user, const yure_step_info *step, yure_sweep *sweeps,
                           uint32_t count);

/// A swaying particle, in the component's space.
typedef struct yure_force_sample {
    float position[3];
    float velocity[3];
    float acceleration[3]; ///< Starts zero. Set it, in units a second squared.
    int32_t particle;
    int32_t bone;
} yure_force_sample;

/// A force of the host's own. Called once in each step, for each layer.
typedef void yure_force_fn(void *user, const yure_step_info *step, yure_force_sample *samples,
                           uint32_t count);

/// Opens or closes a profiler zone. Names start with "Yure_", and are static strings.
typedef void yure_zone_fn(void *user, const char *name);

typedef enum yure_line_kind {
    YURE_LINE_BONE,
    YURE_LINE_PARTICLE,
    YURE_LINE_LIMIT,
    YURE_LINE_LINK,
    YURE_LINE_COLLIDER,
    YURE_LINE_FORCE,
} yure_line_kind;

/// Draws one debug line of a yure_line_kind, in the component's space.
typedef void yure_line_fn(void *user, int32_t kind, const float from[3], const float to[3]);

typedef struct yure_frame {
    uint32_t size;
    /// Seconds since the last evaluation. 0 is a pause. Negative or not finite is refused.
    double delta_time;
    const yure_settings *settings; ///< NULL for the defaults.

    const yure_transform *pose; ///< The animated pose, indexed like the rig's bones.
    /// Receives the rig's written bones, and no others. It may be `pose` itself.
    yure_transform *out_pose;
    uint32_t bone_count; ///< Of both arrays: at least the rig's.
    int32_t pose_space;  ///< A yure_pose_space. Default component.
    int32_t lod;         ///< Default 0, the most detailed.

    yure_placement component; ///< The character in the world. Default identity.
    /// A lift or a vehicle whose own motion the chains do not feel. Its scale is unused.
    const yure_placement *reference;
    uint32_t reference_id; ///< Change it when `reference` becomes another object.
    /// The component, or the pose, has jumped. The chains do not feel it, and keep their speed. All
    /// but small jumps are found without these.
    bool teleport, cut;

    /// Working memory of yure_node_scratch_size bytes, in any alignment. Nothing in it outlives
    /// the call, so one buffer per thread serves all nodes, and stays in cache.
    void *scratch;
    size_t scratch_size;

    const yure_world_collider *colliders; ///< Up to the node's capacity.
    uint32_t collider_count;
    float wind[3]; ///< The air's velocity everywhere, in world units a second.

    void *user; ///< Passed to each callback. All are optional, and free when NULL.
    yure_wind_fn *sample_wind;
    yure_sweep_fn *sweep_world;
    yure_force_fn *custom_force;
    yure_zone_fn *begin_zone;
    yure_zone_fn *end_zone;
    yure_line_fn *draw_line; ///< Draws the frame's result, at the end of the call.

    /// Optional, for attaching effects: receives x, y, z of each particle as it is shown, in the
    /// component's space. yure_rig_get_particle tells which is which.
    float *out_particles;
    uint32_t particle_count; ///< That it has room for: at least the rig's.
    uint32_t padding;        ///< Unused: see sizes.h.

    /// Where the component would be if the character stood on the ground, which places the rig's
    /// ground. Its scale is unused. Default NULL: where the component was when it took off.
    const yure_placement *ground;
} yure_frame;

YURE_API void yure_frame_init(yure_frame *frame, size_t size);

#endif
