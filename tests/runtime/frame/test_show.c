// Showing a pose leaves the node as it was.
#include "runtime/scenes/trials.h"

static void show(scene *s)
{
    scene_prepare(s, 1); // The time is not used.
    MUST(yure_node_show(s->node, &s->frame, &s->error));
}

static scene *sleepy_skirt(void)
{
    scene *s = skirt_scene(1);
    s->def.sleep.enabled = true;
    s->node_def.tunable_curves = true;
    s->motion = shake;
    return s;
}

Test(show, gives_what_a_pause_would)
{
    scene *shown = sleepy_skirt(), *paused = sleepy_skirt();
    scene_play(shown, 144, 0.3);
    scene_play(paused, 144, 0.3);
    shown->local[SKIRT_HIPS].translation[2] = paused->local[SKIRT_HIPS].translation[2] = 0.2F;
    show(shown);
    scene_frame(paused, 0);
    cr_expect(show_same_bits(shown, paused));
    EXPECT_ABOVE(widest_swing(shown), 1);
}

Test(show, leaves_the_motion_and_the_counters)
{
    scene *s = sleepy_skirt(), *twin = sleepy_skirt();
    for (int frame = 0; frame < 30; frame++) {
        s->local[SKIRT_HIPS].translation[2] = 0.01F * (float)frame;
        twin->local[SKIRT_HIPS] = s->local[SKIRT_HIPS];
        show(s);
        cr_assert_eq(frame ? scene_counters(twin).steps : 0, scene_counters(s).steps);
        scene_frame(s, 1.0 / 45);
        scene_frame(twin, 1.0 / 45);
    }
    cr_expect_eq(s->hash, twin->hash);
}

Test(show, refuses_what_evaluation_refuses)
{
    scene *s = shaken_hair();
    scene_prepare(s, 0);
    EXPECT_REFUSED(yure_node_show(NULL, &s->frame, &s->error), s->error, YURE_ERROR_ARGUMENT,
                   "node");
    EXPECT_REFUSED(yure_node_show(s->node, NULL, &s->error), s->error, YURE_ERROR_ARGUMENT,
                   "frame");
    s->frame.scratch_size--;
    EXPECT_REFUSED(yure_node_show(s->node, &s->frame, &s->error), s->error, YURE_ERROR_ARGUMENT,
                   "scratch_size");
}
