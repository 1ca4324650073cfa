#include "runtime/scenes/trials.h"

Test(lod, past_the_threshold_nothing_is_simulated)
{
    scene *s = shaken_hair();
    s->def.lod_threshold = 1;
    s->frame.lod = 1;
    EXPECT_ABOVE(play_for_swing(s, 60, 0.5), 10);
    s->frame.lod = 2;
    scene_play(s, 60, 3);
    cr_expect(shows_the_animation(s) && scene_counters(s).total_steps < 61);
    s->frame.lod = 0;
    EXPECT_BELOW(play_for_swing(s, 60, 0.5), 0.01);
}

static void run(scene *s)
{
    scene_place(s, 6 * s->time);
}

Test(lod, crossing_the_threshold_fades)
{
    AT_EACH_RATE (fps)
        for (int kind = 0; kind < 4; kind++) {
            scene *s = kind < 2 ? hair_scene(1) : swept_hair();
            s->chains[0].model = kind < 2 ? YURE_MODEL_KAWAII : YURE_MODEL_STRAND;
            s->chains[0].tuning.gravity[0] = kind < 2 ? 0 : 200; // A steady run moves no strand.
            s->def.lod_threshold = 0;
            s->def.warm_up_steps = 60 * (kind % 2);
            s->motion = run;
            scene_play(s, fps, 2);
            EXPECT_ABOVE(widest_swing(s), 70);
            const double crossings[] = {1, 1, 0.2, 0.1, 0.1, 1};
            for (int i = 0; i < 6; i++) { // Metres a second: a pop would be 15 or more.
                s->frame.lod = !s->frame.lod;
                EXPECT_BELOW(play_for_speed(s, HAIR_TIP, fps, crossings[i]), 5);
            }
            EXPECT_ABOVE(widest_swing(s), 70);
        }
}

Test(lod, a_node_that_starts_past_the_threshold_shows_no_sway)
{
    scene *s = shaken_hair();
    s->def.lod_threshold = 0;
    s->frame.lod = 1;
    cr_expect_eq(play_for_swing(s, 60, 0.2), 0);
}

// Plays a frame in which the bones from `first` on hold rubbish. Returns whether it was left there.
static bool play_without(scene *s, int first, double seconds)
{
    size_t size = (s->def.bone_count - (uint32_t)first) * sizeof *s->given;
    s->time += seconds;
    scene_prepare(s, seconds);
    memset(&s->given[first], 0xff, size);
    memset(&s->shown[first], 0xff, size);
    if (yure_node_evaluate(s->node, &s->frame, &s->error) != YURE_OK)
        cr_assert_fail("%s", s->error.message);
    return memcmp((char *)&s->given[first], (char *)&s->shown[first], size) == 0;
}

Test(lod, vanished_bones_are_neither_read_nor_written_and_the_rest_sway_on)
{
    const int first = HAIR_TIP - 1;
    AT_EACH_RATE (fps)
        for (int i = 0; i < 4; i++) {
            scene *s = shaken_hair(), *whole = shaken_hair();
            s->bones[first].max_lod = 0;
            s->frame.pose_space = i % 2;
            s->in_place = i / 2;
            play_for_distance(s, whole, fps, 0.5);
            s->frame.lod = 1;
            bool untouched = true;
            double error = 0;
            for (int frame = 0; frame < fps; frame++) {
                untouched &= play_without(s, first, 1.0 / fps);
                scene_frame(whole, 1.0 / fps);
                error = worse(error, v_distance(scene_position(s, first - 1),
                                                scene_position(whole, first - 1)));
            }
            cr_expect(untouched);
            EXPECT_BELOW(error, 1e-4);
            s->frame.lod = 0;
            EXPECT_BELOW(play_for_distance(s, whole, fps, 0.5), 1e-4);
        }
}

Test(lod, a_chain_that_vanishes_rests_and_comes_back_calmly)
{
    scene *s = shaken_hair();
    int tail = scene_add_strand(s, "tail", HAIR_BODY, VEC(0, 0, -0.2), VEC(0, -0.1, 0), 4);
    scene_add_chain(s, tail);
    s->bones[tail].max_lod = 1;
    double usual = play_for_speed(s, tail + 3, 144, 1);
    s->frame.lod = 2;
    for (int frame = 0; frame < 100; frame++)
        play_without(s, tail, 1 / 144.0);
    cr_expect_eq(scene_counters(s).resting_particles, 4);
    EXPECT_ABOVE(scene_swing(s, HAIR_TIP), 1);
    s->frame.lod = 1;
    scene_frame(s, 1 / 144.0);
    EXPECT_BELOW(play_for_speed(s, tail + 3, 144, 1), 1.5 * usual);
}

Test(lod, a_collider_on_a_vanished_bone_keeps_its_place_on_the_parent)
{
    scene *scenes[2];
    int pad = 0;
    for (int i = 0; i < 2; i++) {
        scenes[i] = hair_scene(1);
        pad = scene_add_bone(scenes[i], "pad", HAIR_BODY, VEC(0.03, 0.3, -0.1));
        scenes[i]->bones[pad].max_lod = 0;
        scene_add_collider(scenes[i], pad, sphere_shape(VEC(0, 0, 0), 0.06));
    }
    scenes[0]->frame.lod = 1;
    scene_play(scenes[1], 60, 1);
    for (int frame = 0; frame < 60; frame++)
        play_without(scenes[0], pad, 1 / 60.0);
    EXPECT_ABOVE(widest_swing(scenes[1]), 5);
    EXPECT_BELOW(
        v_distance(scene_position(scenes[0], HAIR_TIP), scene_position(scenes[1], HAIR_TIP)), 1e-4);
}
