/// Plays one scene, and hashes every bit that the runtime gives back.
#ifndef YURE_TESTS_CROSS_PLAY_H
#define YURE_TESTS_CROSS_PLAY_H

#include "cross/character.h"

typedef struct play {
    const char *name;
    character character;
    yure_rig *rig;
    yure_node *node;
    yure_node_def node_def;
    yure_settings settings;
    yure_frame frame;
    yure_transform pose[BONE_COUNT];
    yure_world_collider colliders[8];
    yure_placement reference;
    yure_handle handle;
    yure_error error;
    int index;   ///< Of the frame, from 0.
    double time; ///< Of the animation, in seconds.
    uint64_t hash;
} play;

/// A departure from the plain running character. Either function may be NULL.
typedef struct scene {
    const char *name;
    void (*define)(character *c); ///< Before the rig is built.
    void (*direct)(play *p);      ///< Before each evaluation, once the frame is filled in.
    int frames;                   ///< 0 for the usual 90.
} scene;

/// Each list ends with a scene that has no name.
extern const scene rig_scenes[], strand_scenes[], live_scenes[], host_scenes[], binding_scenes[],
    layer_scenes[];

uint64_t play_scene(const scene *s, int32_t simd);

/// Ends the program, with the message in `p->error`, unless the result is YURE_OK.
void play_check(const play *p, yure_result result);

/// Folds bytes, which must hold no padding, into a hash.
void hash_bytes(uint64_t *hash, const void *bytes, size_t size);

#define HASH(hash, value) hash_bytes(hash, &(value), sizeof(value))

#endif
