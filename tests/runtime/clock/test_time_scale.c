#include "runtime/scenes/trials.h"

static void shake_in_scaled_time(scene *s)
{
    double time = s->time;
    s->time *= s->def.time_scale;
    shake(s);
    s->time = time;
}

Test(time_scale, slow_motion_and_fast_forward_follow_the_normal_path)
{
    const float scales[] = {0.15F, 2};
    AT_EACH_RATE (fps)
        for (int i = 0; i < 2; i++) {
            scene *s = hair_scene(1);
            s->def.time_scale = scales[i];
            s->motion = shake_in_scaled_time;
            double drift =
                play_for_drift(s, shaken_hair(), HAIR_TIP, fps, 4 / scales[i], scales[i]);
            if (fps / scales[i] >= 30) // Below that the input is too coarse: see the next test.
                EXPECT_BELOW(drift / HAIR_LENGTH, 0.015);
        }
}

Test(time_scale, double_speed_is_exactly_half_the_frame_rate)
{
    scene *fast = hair_scene(1), *plain = shaken_hair();
    fast->def.time_scale = 2;
    fast->motion = shake_in_scaled_time;
    scene_play(fast, 30, 2);
    scene_play(plain, 15, 4);
    cr_expect_eq(fast->hash, plain->hash);
}

Test(time_scale, slow_motion_moves_in_every_frame)
{
    scene *s = hair_scene(1);
    scene_start(s);
    MUST(yure_node_add_impulse(s->node, (float[]){1, 0, 0}, NULL));
    MUST(yure_node_set_time_scale(s->node, 0.15F, NULL));
    double slowest = INFINITY, fastest = 0;
    for (int frame = 0; frame < 14; frame++) {
        double speed = play_for_speed(s, HAIR_TIP, 60, 1 / 60.0);
        slowest = fmin(slowest, speed);
        fastest = worse(fastest, speed);
    }
    EXPECT_ABOVE(slowest, 0.1);
    EXPECT_BELOW(fastest, 0.16);
    cr_expect_eq(scene_counters(s).total_steps, 2);
}

Test(time_scale, zero_is_a_pause)
{
    scene *s = shaken_hair(), *plain = shaken_hair();
    play_for_distance(s, plain, 144, 0.7);
    MUST(yure_node_set_time_scale(s->node, 0, NULL));
    s->motion = NULL;
    scene_play(s, 144, 1);
    cr_expect(show_same_bits(s, plain));
    MUST(yure_node_set_time_scale(s->node, 1, NULL));
    s->time = plain->time;
    s->motion = shake;
    cr_expect_eq(play_for_distance(s, plain, 144, 1), 0);
}

Test(time_scale, a_new_target_framerate_keeps_the_picture_and_sets_the_step)
{
    scene *s = shaken_hair();
    double usual = play_for_speed(s, HAIR_TIP, 144, 1.01);
    uint64_t steps = scene_counters(s).total_steps;
    MUST(yure_node_set_target_framerate(s->node, 120, NULL));
    EXPECT_BELOW(play_for_speed(s, HAIR_TIP, 144, 1), 1.5 * usual);
    cr_expect_eq(scene_counters(s).total_steps - steps, 120);
}

Test(time_scale, values_out_of_range_are_refused_by_name)
{
    scene *s = hair_scene(1);
    scene_start(s);
    yure_error e;
    const float scales[] = {-0.1F, 101, NAN, INFINITY};
    for (int i = 0; i < 4; i++)
        EXPECT_REFUSED(yure_node_set_time_scale(s->node, scales[i], &e), e, YURE_ERROR_RANGE,
                       "time_scale");
    EXPECT_REFUSED(yure_node_set_target_framerate(s->node, 0, &e), e, YURE_ERROR_RANGE,
                   "target_framerate");

    yure_rig_def *def = &s->def, sound = s->def;
    float *floats[] = {&def->time_scale,  &def->auto_substeps.cfl, &def->sleep.speed,
                       &def->sleep.time,  &def->sleep.wake_speed,  &def->link_tolerance,
                       &def->link_damping};
    const char *names[] = {"time_scale",       "auto_substeps.cfl", "sleep.speed", "sleep.time",
                           "sleep.wake_speed", "link_tolerance",    "link_damping"};
    for (int i = 0; i < 14; i++, *def = sound) {
        *floats[i / 2] = i % 2 ? NAN : -1;
        EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_RANGE, names[i / 2]);
    }
    const int32_t ranges[][2] = {{0, 16}, {17, 16}, {1, 401}};
    for (int i = 0; i < 3; i++) {
        def->auto_substeps = (yure_auto_substeps){true, 0.5F, ranges[i][0], ranges[i][1]};
        EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_RANGE,
                       i < 2 ? "auto_substeps.min" : "auto_substeps.max");
    }
}

Test(time_scale, every_kind_of_time_control_is_off_by_default)
{
    yure_rig_def def;
    yure_rig_def_init(&def, sizeof def, 100);
    cr_expect(def.time_scale == 1 && def.link_tolerance == 0 && !def.sleep.enabled &&
              !def.auto_substeps.enabled && def.link_mode == YURE_LINKS_POSITION);
    cr_expect(def.auto_substeps.cfl == 0.5F && def.auto_substeps.min == 1 &&
              def.auto_substeps.max == 16);
    EXPECT_NEAR(def.sleep.speed, 2, 1e-5);
    EXPECT_NEAR(def.sleep.time, 0.5, 0);
    EXPECT_NEAR(def.sleep.wake_speed, 2, 1e-5);
}
