/// A character in metres, Y up, with every kind of chain and collider, and its animation.
///
/// Only arithmetic and square roots are used, which IEEE 754 fixes to the bit. The C library's
/// sin() differs among platforms, and would change the input that they are compared on.
#ifndef YURE_TESTS_CROSS_CHARACTER_H
#define YURE_TESTS_CROSS_CHARACTER_H

#include <yure/yure.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

enum { SKIRT_STRANDS = 9, SKIRT_DEPTH = 4 }; // One strand more than the widest back end's lanes.

/// Named bones. Each strand's other bones follow its first.
enum {
    BONE_HIPS,
    BONE_SPINE,
    BONE_HEAD,
    BONE_BELLY,
    BONE_THIGH_L,
    BONE_THIGH_R = BONE_THIGH_L + 2,
    BONE_HAIR = BONE_THIGH_R + 2,
    BONE_BRAID = BONE_HAIR + 5, ///< Branches from the hair.
    BONE_TAIL = BONE_BRAID + 2,
    BONE_STRAP = BONE_TAIL + 7,
    BONE_SKIRT = BONE_STRAP + 4,
    BONE_COUNT = BONE_SKIRT + SKIRT_STRANDS * SKIRT_DEPTH,
};

enum { CHAIN_HAIR, CHAIN_TAIL, CHAIN_SKIRT, CHAIN_BELLY, CHAIN_STRAP, CHAIN_COUNT };

enum {
    COLLIDER_HEAD,
    COLLIDER_THIGH_L,
    COLLIDER_BACK,
    COLLIDER_FLOOR,
    COLLIDER_CAGE,
    COLLIDER_THIGH_R,
    COLLIDER_COUNT,
};

/// `def` points into the struct, so it must not move. The lists past `colliders` are initialised
/// and unused, but for the first link: a ring around the skirt.
typedef struct character {
    yure_rig_def def;
    char names[BONE_COUNT][24];
    yure_bone_def bones[BONE_COUNT];
    yure_chain_def chains[CHAIN_COUNT];
    int32_t roots[CHAIN_COUNT];
    int32_t skirt_roots[SKIRT_STRANDS];
    yure_joint_def joints[4];
    yure_collider_def colliders[COLLIDER_COUNT];
    yure_link_def links[3];
    yure_force_def forces[4];
    yure_preset_def presets[2];
    yure_sync_def sync;
    yure_sync_target sync_target;
} character;

void character_init(character *c);

/// Writes the running pose at `time` in a yure_pose_space.
void character_pose(const character *c, double time, int32_t space, yure_transform *pose);

/// Where the character is in the world at `time`.
yure_placement character_placement(double time);

/// Close to a sine of one cycle a unit.
float wave(double cycles);

/// The unit quaternion along (x, y, z, 1).
void set_rotation(float rotation[4], float x, float y, float z);

void set_vector(float vector[3], float x, float y, float z);

#endif
