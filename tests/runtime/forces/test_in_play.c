// Forces that are added, changed and stopped in play.
#include "gauge.h"

static const float AHEAD[3] = {0.5F, 0, 0};

static scene *started_gauge(void)
{
    scene *s = gauge_scene();
    scene_play(s, 60, 0.2);
    return s;
}

Test(forces_in_play, a_gust_rises_holds_and_decays)
{
    scene *s = started_gauge();
    yure_handle gust;
    const double response = scene_tuning(s, 0).wind_response;
    MUST(yure_node_add_gust(s->node, AHEAD, 0.2F, 0.3F, 0.5F, &gust, NULL));
    for (int step = 1; step <= 70; step++) {
        double strength = clamped(fmin(step / 12.0, (60 - step) / 30.0), 0, 1);
        EXPECT_NEAR(gauge_step(s, GAUGE_END).x, 0.5 * response * strength, GAUGE_ERROR);
    }
    cr_expect(!yure_node_is_running(s->node, gust) && scene_counters(s).forces == 0);
    MUST(yure_node_add_gust(s->node, AHEAD, 0, 0, 0, &gust, NULL));
    EXPECT_NEAR(gauge_step(s, GAUGE_END).x, 0, 0);
}

Test(forces_in_play, a_gust_pushes_as_a_wind_of_its_speed_does)
{
    for (int model = YURE_MODEL_KAWAII; model <= YURE_MODEL_STRAND; model++)
        for (int share = 0; share <= 1; share++) {
            scene *windy = hair_scene(1), *gusty = hair_scene(1);
            windy->chains[0].model = gusty->chains[0].model = model;
            windy->chains[0].tuning.wind_flutter = gusty->chains[0].tuning.wind_flutter = 0.5F;
            windy->chains[0].tuning.gravity[1] = gusty->chains[0].tuning.gravity[1] = -1;
            windy->frame.wind[0] = 3;
            gusty->frame.wind[0] = (float)share;
            scene_start(gusty);
            MUST(yure_node_add_gust(gusty->node, (float[]){3.0F - share, 0, 0}, 0, 9, 0, NULL,
                                    NULL));
            EXPECT_BELOW(play_for_distance(windy, gusty, 60, 1), 1e-6);
            EXPECT_ABOVE(widest_swing(gusty), 5);
        }
}

Test(forces_in_play, a_blast_pushes_each_particle_away_once_and_less_with_distance)
{
    scene *s = gauge_scene();
    scene_place(s, 1000);
    scene_yaw(s, 90); // The component's +X is the world's -Z.
    scene_play(s, 60, 0.2);
    const double level = scene_particle(s, GAUGE_END).y;
    MUST(yure_node_add_blast(s->node, (double[]){1000, level, 0.75}, 2, 0.8F, NULL));
    const vec middle = scene_particle(s, GAUGE_MIDDLE);
    EXPECT_NEAR(gauge_step(s, GAUGE_END).x, 0.8 * (1 - 0.75 / 2), GAUGE_ERROR);
    EXPECT_NEAR(60 * (scene_particle(s, GAUGE_MIDDLE).x - middle.x), 0.8 * (1 - 1.25 / 2) * 0.6,
                GAUGE_ERROR);
    EXPECT_NEAR(gauge_step(s, GAUGE_END).x, 0, GAUGE_ERROR);
    MUST(yure_node_add_blast(s->node, (double[]){1000, level, 2.1}, 2, 100, NULL));
    EXPECT_NEAR(gauge_step(s, GAUGE_END).x, 0, GAUGE_ERROR);
    EXPECT_REFUSED(yure_node_add_blast(s->node, (double[]){NAN, 0, 0}, 1, 1, &s->error), s->error,
                   YURE_ERROR_RANGE, "center");
}

Test(forces_in_play, a_stopped_force_fades_out)
{
    scene *s = gauge_scene();
    scene_add_force(s, YURE_FORCE_BASIC, v_load(AHEAD));
    scene_play(s, 60, 0.2);
    yure_handle handle = yure_node_rig_force(s->node, 0);
    cr_expect_eq(yure_node_rig_force(s->node, 1), 0);
    MUST(yure_node_stop(s->node, handle, 0.25F, NULL));
    for (int step = 1; step <= 20; step++)
        EXPECT_NEAR(gauge_step(s, GAUGE_END).x, 0.5 * fmax(1 - step / 15.0, 0), GAUGE_ERROR);
    EXPECT_REFUSED(yure_node_set_force(s->node, handle, &s->forces[0], &s->error), s->error,
                   YURE_ERROR_NOT_FOUND, "handle");
}

Test(forces_in_play, a_disabled_forces_clock_runs_on)
{
    scene *s = started_gauge();
    yure_force_def force = force_of(YURE_FORCE_CURVE, VEC(0, 0, 0));
    yure_handle handle;
    force.curves[0] = CURVE({.at = 0, .value = 0}, {.at = 2, .value = 2});
    force.enabled = false;
    MUST(yure_node_add_force(s->node, &force, &handle, NULL));
    scene_play(s, 60, 0.5);
    EXPECT_NEAR(scene_particle(s, GAUGE_END).x, 0, 0);
    force.enabled = true;
    MUST(yure_node_set_force(s->node, handle, &force, NULL));
    EXPECT_NEAR(gauge_step(s, GAUGE_END).x, 31 / 60.0, GAUGE_ERROR);
}

Test(forces_in_play, each_impulse_acts_once_and_whole)
{
    AT_EACH_RATE (fps) {
        scene *s = gauge_scene();
        yure_force_def timed = force_of(YURE_FORCE_IMPULSE, v_load(AHEAD));
        timed.duration = 0.001F;
        timed.blend_in = 1;
        for (int frame = 0; frame < 10; frame++) {
            scene_frame(s, 1.0 / fps);
            MUST(yure_node_add_impulse(s->node, AHEAD, NULL));
            MUST(yure_node_add_force(s->node, &timed, NULL, NULL));
        }
        scene_play(s, fps, 0.2);
        EXPECT_NEAR(scene_particle(s, GAUGE_END).x, 20 * 0.5 / 60, 1e-6);
        cr_expect_eq(scene_counters(s).forces, 0);
    }
}

static double peak_after_impulse(double fps, bool fixed)
{
    scene *s = hair_scene(1);
    s->settings.fixed_substepping = fixed;
    scene_play(s, fps, 0.13);
    MUST(yure_node_add_impulse(s->node, (float[]){1, 0, 0}, NULL));
    double peak = 0;
    for (int frame = 0; frame < fps; frame++) {
        scene_frame(s, 1 / fps);
        peak = worse(peak, scene_position(s, HAIR_TIP).x);
    }
    return peak;
}

Test(forces_in_play, an_impulse_has_the_same_peak_at_every_frame_rate)
{
    const double rates[] = {30, 45, 75, 90, 120, 144, 240};
    double reference = peak_after_impulse(60, true);
    EXPECT_ABOVE(reference, 0.05);
    EXPECT_NEAR(peak_after_impulse(60, false) / reference, 1, 1e-4);
    for (int i = 0; i < 7; i++)
        EXPECT_NEAR(peak_after_impulse(rates[i], true) / reference, 1, 0.02);
}

Test(forces_in_play, a_full_node_ends_its_oldest_timed_force_or_refuses)
{
    scene *s = gauge_scene();
    s->node_def.force_capacity = 3;
    scene_start(s);
    yure_force_def lasting = force_of(YURE_FORCE_BASIC, VEC(1, 0, 0));
    yure_handle kept, older, newer;
    MUST(yure_node_add_force(s->node, &lasting, &kept, NULL));
    MUST(yure_node_add_gust(s->node, AHEAD, 0, 9, 0, &older, NULL));
    MUST(yure_node_add_gust(s->node, AHEAD, 0, 1, 0, &newer, NULL));
    MUST(yure_node_add_force(s->node, &lasting, NULL, NULL));
    cr_expect(yure_node_is_running(s->node, kept) && yure_node_is_running(s->node, newer));
    cr_expect(!yure_node_is_running(s->node, older) && !yure_node_is_running(s->node, 0));
    MUST(yure_node_add_force(s->node, &lasting, NULL, NULL));
    EXPECT_REFUSED(yure_node_add_force(s->node, &lasting, NULL, &s->error), s->error,
                   YURE_ERROR_LIMIT, "force_capacity");
    MUST(yure_node_stop(s->node, kept, 0, NULL));
    MUST(yure_node_add_force(s->node, &lasting, NULL, NULL));
    EXPECT_NEAR(gauge_step(s, GAUGE_END).x, 3, GAUGE_ERROR);
}

Test(forces_in_play, lifetimes_run_on_simulated_time_even_while_switched_off)
{
    scene *s = started_gauge();
    yure_handle gust;
    MUST(yure_node_add_gust(s->node, AHEAD, 0, 1, 0, &gust, NULL));
    MUST(yure_node_set_time_scale(s->node, 0.5F, NULL));
    scene_play(s, 60, 1);
    MUST(yure_node_set_alpha(s->node, 0, NULL));
    scene_play(s, 60, 0.9);
    cr_expect(yure_node_is_running(s->node, gust));
    scene_play(s, 60, 0.2);
    cr_expect_not(yure_node_is_running(s->node, gust));
}

static void sway_gently(void *user, const yure_step_info *step, yure_force_sample *samples,
                        uint32_t count)
{
    (void)user;
    for (uint32_t i = 0; i < count; i++)
        samples[i].acceleration[2] = (float)sin(5 * step->time) - samples[i].velocity[2];
}

static void raise_the_wind(scene *s)
{
    s->frame.wind[0] = (float)(0.5 + 0.5 * sin(4 * s->time));
}

static scene *hair_under_every_force(int32_t seed)
{
    scene *s = hair_scene(1);
    s->def.seed = seed;
    s->motion = raise_the_wind;
    s->frame.custom_force = sway_gently;
    s->chains[0].tuning.wind_flutter = 1;
    s->chains[0].tuning.wind_noise_angle = 20;
    scene_add_force(s, YURE_FORCE_BASIC, VEC(0, 0, 0.5))->interval = 0.3F;
    scene_add_force(s, YURE_FORCE_GRAVITY, VEC(-2, 0, 0))->scale_max = 2;
    scene_add_force(s, YURE_FORCE_CURVE, VEC(0, 0, 0))->curves[2] =
        CURVE({.at = 0, .value = -0.1F}, {.at = 0.7F, .value = 0.1F});
    scene_add_force(s, YURE_FORCE_WIND, VEC(0, 0, 0))->noise_angle = 30;
    s->forces[3].scale_min = s->forces[3].scale_max = 0.05F;
    scene_add_force(s, YURE_FORCE_PROCEDURAL_WIND, VEC(-1, 0, 1));
    MUST(yure_force_apply_wind_preset(&s->forces[4], "storm", 1, NULL));
    scene_start(s);
    MUST(yure_node_add_gust(s->node, (float[]){1, 0, 0}, 0.5F, 0.5F, 1, NULL, NULL));
    MUST(yure_node_add_impulse(s->node, AHEAD, NULL));
    return s;
}

Test(forces_in_play, drift_is_small_with_every_kind_at_once)
{
    const double rates[] = {30, 45, 50, 75, 90, 120, 144, 240};
    for (int i = 0; i < 8; i++) {
        double drift = play_for_drift(hair_under_every_force(1), hair_under_every_force(1),
                                      HAIR_TIP, rates[i], 4, 1);
        EXPECT_BELOW(drift / HAIR_LENGTH, 0.025);
    }
}

Test(forces_in_play, a_seed_replays_bit_for_bit_and_another_differs)
{
    scene *first = hair_under_every_force(1), *again = hair_under_every_force(7);
    yure_node_set_seed(again->node, 1);
    EXPECT_ABOVE(play_for_distance(first, hair_under_every_force(2), 144, 2), 0.02);
    scene_play(again, 144, 2);
    cr_expect_eq(first->hash, again->hash);
}
