/// A character made in code and played through the public API. Y is up, and nothing is to free.
///
///     scene *s = hair_scene(1);
///     s->chains[0].tuning.damping = 0.2f; // change any definition until the first frame
///     s->motion = shake;
///     scene_play(s, 60, 1.5);
///     vec tip = scene_position(s, HAIR_TIP);
#ifndef YURE_TESTS_RUNTIME_SCENES_SCENE_H
#define YURE_TESTS_RUNTIME_SCENES_SCENE_H

#include "maths.h"
#include "support/sweep.h"

#include <criterion/criterion.h>
#include <math.h>
#include <yure/yure.h>

enum { SCENE_BONES = 208, SCENE_CHAINS = 24, SCENE_LINKS = 96, SCENE_ITEMS = 48 };

/// A list that lasts as long as the test: `chain->excluded = INDICES(3, 7);`.
#define INDICES(...) ((const int32_t *)KEPT(int32_t, __VA_ARGS__))
/// A curve that does too: `CURVE({.at = 0, .value = 1}, {.at = 1, .value = 2})`.
#define CURVE(...) \
    ((yure_curve){KEPT(yure_key, __VA_ARGS__), sizeof(yure_key[]){__VA_ARGS__} / sizeof(yure_key)})
#define KEPT(type, ...) scene_keep((type[]){__VA_ARGS__}, sizeof(type[]){__VA_ARGS__})

typedef struct scene scene;

/// Sets `local`, `frame.component` or any other input for `s->time`, before each frame.
typedef void scene_motion(scene *s);

struct scene {
    // Definitions, read by scene_start. `def` points to the arrays and holds their counts.
    yure_rig_def def;
    yure_node_def node_def;
    yure_bone_def bones[SCENE_BONES]; ///< Parents first.
    yure_chain_def chains[SCENE_CHAINS];
    int32_t roots[SCENE_CHAINS][SCENE_ITEMS];
    yure_collider_def colliders[SCENE_ITEMS];
    yure_link_def links[SCENE_LINKS];
    yure_force_def forces[SCENE_ITEMS];

    // Inputs, read in each frame.
    yure_settings settings;
    yure_frame frame;                  ///< The scene fills in the time, poses and scratch.
    yure_transform local[SCENE_BONES]; ///< The animation, relative to parents. Starts at rest.
    bool in_place;                     ///< Whether `out_pose` is `pose`.
    scene_motion *motion;              ///< Optional.
    void *user;                        ///< For the motion.

    // Results.
    yure_rig *rig;
    yure_node *node;
    double time;                       ///< The sum of the frames' times.
    int frames;                        ///< Accepted so far.
    yure_transform given[SCENE_BONES]; ///< The last pose in, in the frame's pose space.
    yure_transform shown[SCENE_BONES]; ///< The last pose out. Unwritten bones are as given.
    uint64_t hash;                     ///< Of every pose shown so far.
    yure_error error;                  ///< Of the last call that failed.
    int warning_count;
    char warning[512]; ///< The last.
};

// Building. Each adder returns what it added, with defaults, to be changed further.

scene *scene_new(float units_per_meter);
const void *scene_keep(const void *bytes, size_t size);
/// `name` may be NULL.
int scene_add_bone(scene *s, const char *name, int parent, vec offset);
/// Adds bones NAME_0, NAME_1 and so on: the first at `offset`, each other `step` from the last.
/// Returns the first.
int scene_add_strand(scene *s, const char *name, int parent, vec offset, vec step, int count);
yure_chain_def *scene_add_chain(scene *s, int root);
void scene_add_root(scene *s, int chain, int root);
yure_collider_def *scene_add_collider(scene *s, int bone, yure_shape shape);
yure_link_def *scene_add_link(scene *s, int first, int second);
yure_force_def *scene_add_force(scene *s, int32_t kind, vec vector);

yure_shape sphere_shape(vec center, double radius);
yure_shape capsule_shape(vec from, vec to, double radius);
yure_shape box_shape(vec center, quat rotation, vec half_extents);
yure_shape plane_shape(vec center, vec normal);

// Playing. The plain forms fail the test on an error, and the `try` forms return it.

/// Creates the rig and the node. The first frame does so if need be.
void scene_start(scene *s);
yure_result scene_try_start(scene *s);
/// One frame. If it is refused, the scene's time stays.
void scene_frame(scene *s, double delta_time);
yure_result scene_try_frame(scene *s, double delta_time);
/// Calls the motion and fills in `frame` for the scene's time, to evaluate it yourself.
void scene_prepare(scene *s, double delta_time);
/// round(fps * seconds) frames, after a frame of no time if the scene has had none.
void scene_play(scene *s, double fps, double seconds);

// Reading the last frame, in the component's space unless named otherwise.

xform scene_shown(const scene *s, int bone);
xform scene_animated(const scene *s, int bone);
vec scene_position(const scene *s, int bone);
vec scene_world_position(const scene *s, int bone);
/// Degrees between the shown and the animated line from the bone's parent to it.
double scene_swing(const scene *s, int bone);
/// The farthest that any bone is shown from the same bone of the other scene.
double scene_distance(const scene *a, const scene *b);
/// As committed, without the look ahead.
vec scene_particle(const scene *s, int particle);
yure_counters scene_counters(const scene *s);
yure_rig_info scene_rig_info(const scene *s);

#endif
