// `tools/test.sh threads` runs this under ThreadSanitizer.
#include "runtime/scenes/features.h"
#include "runtime/scenes/trials.h"
#include "support/paths.h"
#include "support/sweep.h"

#include <pthread.h>
#include <stdlib.h>

enum { NODES = SWEEP(64), THREADS = 4, FRAMES = 20 };

typedef struct worker {
    const scene *s; ///< Its rig, poses and settings are shared.
    const yure_frame *frames;
    int first, stride;
    uint64_t *hashes;
    int refusals;
} worker;

// Creates, plays and destroys one character, each with its own seed, impulse and frame rate.
static void play_character(worker *w, int index, void *scratch)
{
    yure_transform shown[SCENE_BONES] = {0};
    yure_node_def def = w->s->node_def;
    yure_node *node;
    w->refusals += yure_node_create(w->s->rig, &def, &node, NULL) != YURE_OK;
    yure_node_set_seed(node, index);
    w->refusals += yure_node_add_impulse(node, (float[]){0.02F * index, 0, 0}, NULL) != YURE_OK;
    for (int i = 0; i < FRAMES; i++) {
        yure_frame frame = w->frames[i];
        frame.delta_time = 1.0 / (30 + 2 * index);
        frame.out_pose = shown;
        frame.scratch = scratch;
        w->refusals += yure_node_evaluate(node, &frame, NULL) != YURE_OK;
        for (size_t byte = 0; byte < frame.bone_count * sizeof *shown; byte++)
            w->hashes[index] = w->hashes[index] * 31 + ((const unsigned char *)shown)[byte];
    }
    yure_node_destroy(node);
}

static void *work(void *argument)
{
    worker *w = argument;
    void *scratch = malloc(w->s->frame.scratch_size);
    for (int index = w->first; index < NODES; index += w->stride)
        play_character(w, index, scratch);
    free(scratch);
    return NULL;
}

Test(threads, nodes_of_one_rig_give_the_bits_of_one_thread)
{
    int everything = 0;
    while (feature_name(everything + 1))
        everything++;
    scene *s = feature_scene(everything, 1);
    s->def.allocator = (yure_allocator){0}; // The scene's own is for one thread.
    yure_frame frames[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        s->time = i / 60.0;
        scene_prepare(s, 0);
        frames[i] = s->frame;
        frames[i].pose = scene_keep(s->given, sizeof s->given);
    }

    uint64_t alone[NODES] = {0}, together[NODES] = {0};
    worker single = {s, frames, 0, 1, alone, 0}, workers[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){s, frames, i, THREADS, together, 0};
        cr_assert_eq(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        cr_expect(pthread_join(threads[i], NULL) == 0 && workers[i].refusals == 0);
    work(&single);
    cr_expect_arr_eq(together, alone, sizeof alone);
    cr_expect_neq(alone[0], alone[1]);
    yure_node_destroy(s->node);
    yure_rig_destroy(s->rig);
}
