/// A rig: one character type's chains, colliders, links and forces, compiled for the solver.
/// It never changes, so any number of nodes and threads may share it.
#ifndef YURE_RIG_H
#define YURE_RIG_H

#include "collider.h"
#include "force.h"
#include "link.h"
#include "tuning.h"

enum {
    YURE_MAX_TARGET_FRAMERATE = 10000,
    YURE_MAX_TIME_SCALE = 100,
    YURE_MAX_MICRO_STEPS = 400,
    YURE_MAX_LINK_ITERATIONS = 256,
    YURE_MAX_WARM_UP_STEPS = 36000,
};

typedef struct yure_rig yure_rig;

typedef struct yure_bone_def {
    uint32_t size;
    const char *name;    ///< Optional, for messages, link patterns and mirroring.
    int32_t parent;      ///< Default YURE_NONE. Bones may come in any order.
    yure_transform rest; ///< The modelled pose, relative to the parent. Default identity.
    /// The highest LOD that has this bone. Default YURE_NONE: all. Beyond it the bone and its
    /// descendants are neither read nor written.
    int32_t max_lod;
} yure_bone_def;

YURE_API void yure_bone_def_init(yure_bone_def *def, size_t size);

typedef enum yure_model {
    /// KawaiiPhysics's step. Every child of a bone is a particle.
    YURE_MODEL_KAWAII,
    /// The VRM spring formula. A bone aims at its first child, and carries the others along.
    /// Damping is VRM's drag force. Give it world space; or, for a centre, bone space with world
    /// damping 1.
    YURE_MODEL_VRM,
    /// Yure's own: a chain with weight, whose bones pull on each other both ways. Its settings
    /// describe the whole chain, and look the same at any count of bones and any target framerate.
    YURE_MODEL_STRAND,
} yure_model;

typedef enum yure_limit_shape {
    YURE_LIMIT_NONE,
    YURE_LIMIT_CONE,      ///< Within `angle` of the limit's +Y.
    YURE_LIMIT_HINGE,     ///< Turns only about its X, by `angle` to either side of +Y.
    YURE_LIMIT_SPHERICAL, ///< The same, and up to `yaw` out of that plane.
} yure_limit_shape;

/// The directions that a bone may take, as in VRMC_springBone_limit. A limit's axes are the bone's
/// own, turned the shortest way from +Y to the bone's direction (for -Y, about X), and then by
/// `rotation`. They follow the animation, and the swing of the bone above.
typedef struct yure_limit {
    int32_t shape;     ///< A yure_limit_shape. Default none.
    float angle;       ///< 0 to 180.
    float yaw;         ///< 0 to 90.
    float rotation[4]; ///< Puts the limit off centre. Default identity.
} yure_limit;

/// One joint of a VRM 1.0 spring. Its values act on the bone from it to the next joint.
typedef struct yure_joint_def {
    uint32_t size;
    int32_t bone;                     ///< Any descendant of the joint before it.
    float damping, stiffness, radius; ///< Factors on the chain's. Default 1.
    float gravity[3];                 ///< Added to the chain's: units a second, in the world.
    yure_limit limit;                 ///< With no shape, the chain's.
} yure_joint_def;

YURE_API void yure_joint_def_init(yure_joint_def *def, size_t size);

/// Trees of bones that share a tuning.
typedef struct yure_chain_def {
    uint32_t size;
    const char *name; ///< Optional. By default the first root's.
    int32_t model;    ///< A yure_model. Default KawaiiPhysics's.
    /// A root follows the animation and turns; all its descendants sway. Each bone is simulated
    /// once, with the settings of the nearest root above it. A root under another chain rides on
    /// its swaying parent.
    const int32_t *roots;
    uint32_t root_count;
    const int32_t *excluded; ///< Left out with their descendants, which follow their parents.
    uint32_t excluded_count;
    const yure_joint_def
        *joints; ///< For a VRM chain, instead of roots. With no tip, the last is only a tail.
    uint32_t joint_count;

    yure_tuning tuning;
    /// Factors by yure_setting, from the root (0) to the farthest tip of its tree (1).
    yure_curve curves[YURE_SETTING_COUNT];
    int32_t base_bone; ///< For bone space. Default YURE_NONE: the component.

    /// Gives each last bone a particle this far out to aim at. Default 0: a root with no child gets
    /// one of 7 cm, and a strand's last bones get weightless ones, half as long as the bone before.
    float tip_length;
    /// The tip's direction in the bone's space. Default zero: on from the parent.
    float tip_axis[3];

    int32_t subdivisions; ///< Particles added along each bone, 0 (the default) to 10.
    /// Default true; swept contact then needs none, and adds none. False lets them sway too.
    bool subdivision_collision_only;
    bool subdivision_by_radius; ///< Adds more, up to 50, until their spheres touch.

    bool all_colliders;       ///< Default true. If false, the chain meets only `colliders`.
    const int32_t *colliders; ///< Indices in the rig's list. Their mirror images count too.
    uint32_t collider_count;
    uint32_t padding; ///< Unused: see sizes.h.

    /// For a strand: the bone that holds its far end. Default YURE_NONE: the end is free.
    int32_t pin_to;
    yure_limit limit; ///< For each of its bones, besides the tuning's cone, plane and hinge.

    /// The chains that it stays outside of, as a cape does of a skirt: their surface where links
    /// join their strands, and otherwise the strands. They do not feel it, and colliders win.
    const int32_t *over;
    uint32_t over_count;
    uint32_t padding_after_over; ///< Unused: see sizes.h.
} yure_chain_def;

YURE_API void yure_chain_def_init(yure_chain_def *def, size_t size, float units_per_meter);

/// One chain's tuning under a name. yure_node_apply_preset applies all entries of that name.
typedef struct yure_preset_def {
    uint32_t size;
    const char *name;
    int32_t chain;
    yure_tuning tuning;
} yure_preset_def;

YURE_API void yure_preset_def_init(yure_preset_def *def, size_t size, float units_per_meter);

typedef enum yure_contact {
    /// KawaiiPhysics's: each particle is pushed out once a step, before limits and lengths.
    YURE_CONTACT_POINT,
    /// Whole bones and links collide along their paths, and end outside at full length.
    /// Linked chains bend at most 45 degrees more than the animation at each joint.
    YURE_CONTACT_SWEPT,
} yure_contact;

typedef enum yure_link_mode {
    YURE_LINKS_POSITION, ///< XPBD sweeps: stable at any stiffness.
    YURE_LINKS_EXPLICIT, ///< Damped springs in micro-steps: lively, for soft materials.
} yure_link_mode;

/// Divides a step's contact work, so that fast colliders and chains do not miss each other.
typedef struct yure_auto_substeps {
    bool enabled;
    /// The most relative travel in one micro-step, in summed radii: 0.01 to 4. Default 0.5.
    float cfl;
    /// 1 to 400. Defaults 1 and 16. They bound explicit links' micro-steps too, enabled or not.
    int32_t min, max;
} yure_auto_substeps;

/// Stops simulating chains that have come to rest.
typedef struct yure_sleep {
    bool enabled;
    float speed;      ///< Chains slower than this for `time` sleep. Default 2 cm a second.
    float time;       ///< Default 0.5.
    float wake_speed; ///< Of their pose, the component or a near collider. Default 2 cm a second.
} yure_sleep;

/// yure_rig_create copies what it needs, so the arrays may be freed afterwards.
typedef struct yure_rig_def {
    uint32_t size;
    float units_per_meter;    ///< As given to the init function.
    yure_allocator allocator; ///< For the rig, and by default its nodes.
    yure_warn_fn *warn;       ///< Optional.
    void *warn_user;

    const yure_bone_def *bones; ///< The skeleton. Poses are indexed the same way.
    uint32_t bone_count;
    const yure_chain_def *chains;
    uint32_t chain_count;
    const yure_collider_def *colliders; ///< Met in list order.
    uint32_t collider_count;
    const yure_link_def *links;
    uint32_t link_count;
    const yure_sync_def *syncs; ///< Applied in list order.
    uint32_t sync_count;
    const yure_force_def *forces;
    uint32_t force_count;
    const yure_preset_def *presets;
    uint32_t preset_count;

    /// Steps a second, 1 to 10000. Default 60. Damping is per step, so this changes the look.
    float target_framerate;
    float time_scale;      ///< A new node's. Default 1.
    float alpha;           ///< A new node's. Default 1.
    int32_t seed;          ///< A new node's. Default 0.
    int32_t warm_up_steps; ///< Run on the first pose after creation or a reset. Default 0.
    int32_t lod_threshold; ///< Past this LOD the sway fades out. Default YURE_NONE: never.
    /// Default -1: a move that the motion so far does not explain is a jump, and is not felt. Above
    /// 0, the component jumps in any frame in which it moves farther. 0 finds no jump, nor a
    /// pose's.
    float teleport_distance;
    /// The same for turning, in degrees per step's worth of time.
    float teleport_angle;

    int32_t contact;   ///< A yure_contact. Default point.
    int32_t link_mode; ///< A yure_link_mode. Default position.
    /// Sweeps over the links before and after collision, 0 to 256. Defaults 1.
    int32_t link_iterations_before, link_iterations_after;
    /// Ends those sweeps early once no correction is longer than this. Default 0: never.
    float link_tolerance;
    /// The damping ratio of explicit links: 0 rings, 1 settles at once. Default 0.5. Links that
    /// are softened, or would ring faster than steps can show, are damped whatever this says.
    float link_damping;
    bool link_tips;        ///< Also links the tips and subdivisions of linked bones. Default true.
    float bridge_feedback; ///< How hard bridges push their link's ends, 0 to 2. Default 1.
    yure_auto_substeps auto_substeps;
    yure_sleep sleep;

    /// A yure_axis of the component: copies each collider to its bone's partner, mirrored across
    /// that axis. Default none.
    int32_t mirror_axis;
    /// Partners, as twice `mirror_pair_count` bones. With none they are found by name: left and
    /// right, or a lone L and R.
    const int32_t *mirror_pairs;
    uint32_t mirror_pair_count;
    bool mirror_skips_existing; ///< Spares a partner that has that shape already. Default true.

    /// Default true: gravity, wind and forces follow the character's scale, so that it sways alike
    /// at any size. False keeps them in world units, as KawaiiPhysics does.
    bool scale_forces;
    /// Default true. False leaves last and branching bones unturned, as KawaiiPhysics does.
    bool turn_all_bones;
    /// The component's rotation in the world when the character stands as modelled, for gravity
    /// compensation. Default identity.
    float upright_rotation[4];

    /// The component's scale in the world at the character's normal size. Give it, and the units
    /// of the definition, the skeleton and the world may differ: see units.h. Default 0.
    float component_scale;
    /// Of wind, gusts and impulses. Default 0: worked out, or with no scale `units_per_meter`.
    float world_units_per_meter;
    /// 1 if `units_per_meter` is only the default, as in a rig file without it. Default 0.
    int32_t guess_units;
    uint32_t padding; ///< Unused: see sizes.h.
    /// Optional, and for the host alone: the name of the node that it should give as the frame's
    /// component, with the pose relative to that.
    const char *component;
} yure_rig_def;

/// `units_per_meter` (1 for metres, 100 for centimetres) scales every default and threshold.
YURE_API void yure_rig_def_init(yure_rig_def *def, size_t size, float units_per_meter);

YURE_API yure_result yure_rig_create(const yure_rig_def *def, yure_rig **rig, yure_error *error);

/// Destroy the rig's nodes first. NULL is ignored.
YURE_API void yure_rig_destroy(yure_rig *rig);

#endif
