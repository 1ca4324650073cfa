#include "gauge.h"

// The test below holds the runtime to this noise.
Test(wind, the_formulas_noise_has_kawaiiphysicss_check_values)
{
    const int32_t words[][3] = {{0, 0, 0}, {123, -1, 0}, {-17, 42, 3}};
    const uint32_t hashes[] = {672839204, 2476066305, 1090092324};
    for (int i = 0; i < 3; i++) {
        const int32_t *w = words[i];
        cr_expect_eq(expected_noise_hash(w[0], w[1], w[2]), hashes[i]);
    }
}

static yure_force_def storm(vec direction)
{
    yure_force_def force = force_of(YURE_FORCE_BASIC, direction);
    force.seed = -17;
    force.wind.sway_phase = 40;
    force.wind.ripple_phase = -100;
    force.wind.cycle_phase = 200;
    force.wind.direction_period = 0.4F;
    MUST(yure_force_apply_wind_preset(&force, "storm", 1, NULL));
    return force;
}

Test(wind, procedural_wind_follows_its_formula)
{
    const vec directions[] = {{0, 0, 0}, {3, 1, -2}, {1, 0, -4}};
    for (int i = 0; i < 6; i++) {
        scene *s = gauge_scene();
        yure_force_def force = storm(directions[i % 3]);
        int particle = i < 3 ? GAUGE_MIDDLE : GAUGE_END;
        force.time_scale = i < 3 ? 1 : 2.5F;
        force.scale_min = 7; // It is not for procedural wind.
        scene_play(s, 60, 0.3);
        MUST(yure_node_add_force(s->node, &force, NULL, NULL));
        double error = 0;
        for (int step = 1; step <= 200; step++) {
            vec expected = expected_wind(&force, force.time_scale * step / 60.0, particle / 2.0);
            error = worse(error, v_distance(gauge_step(s, particle), expected));
        }
        EXPECT_BELOW(error, GAUGE_ERROR);
    }
}

Test(wind, the_presets_are_kawaiiphysicss)
{
    const char *names[] = {"breeze", "strong", "storm"};
    const double table[][12] = {{2, 1, 3, 1, 1.2, 120, 0.6, 1, 20, 0.5, 0.8, 5},
                                {8, 4, 1.6, 3, 0.5, 120, 0.7, 1.3, 12, 2, 0.5, 10},
                                {15, 10, 0.9, 8, 0.3, 180, 0.5, 1.6, 7, 6, 0.3, 20}};
    yure_force_def force = force_of(YURE_FORCE_BASIC, VEC(0, 0, 0));
    for (uint32_t i = 0; i < 3; i++) {
        cr_expect_str_eq(yure_wind_preset_name(i), names[i]);
        MUST(yure_force_apply_wind_preset(&force, names[i], 100, NULL));
        const yure_wind w = force.wind;
        const double values[] = {
            w.constant,  w.sway,      w.sway_period,  w.ripple, w.ripple_period, w.ripple_tip_delay,
            w.cycle_min, w.cycle_max, w.cycle_period, w.random, w.random_period, force.noise_angle};
        for (int column = 0; column < 12; column++)
            EXPECT_NEAR(values[column], table[i][column], 1e-6);
    }
    yure_error error;
    cr_expect_null(yure_wind_preset_name(3));
    EXPECT_REFUSED(yure_force_apply_wind_preset(&force, "gale", 1, &error), error,
                   YURE_ERROR_NOT_FOUND, "breeze");
}

Test(wind, changing_a_period_or_the_clocks_speed_keeps_the_phase)
{
    scene *s = gauge_scene();
    yure_force_def *force = scene_add_force(s, YURE_FORCE_PROCEDURAL_WIND, VEC(1, 0, 0));
    force->wind.sway = 0.2F;
    scene_play(s, 60, 10.25);
    force->wind.sway_period = 3;
    force->time_scale = 2;
    MUST(yure_node_set_force(s->node, yure_node_rig_force(s->node, 0), force, NULL));
    for (int step = 1; step <= 60; step++)
        EXPECT_NEAR(gauge_step(s, GAUGE_END).x, 0.2 * cos(2 * M_PI * step / 90), GAUGE_ERROR);
}

Test(wind, the_scenes_wind_acts_through_the_response_and_through_wind_forces)
{
    scene *s = gauge_scene();
    s->chains[0].tuning.wind_response = 0.25F;
    yure_force_def *force = scene_add_force(s, YURE_FORCE_WIND, VEC(9, 9, 9));
    force->scale_min = force->scale_max = 0.5F;
    force->space = YURE_SPACE_BONE;
    s->frame.wind[0] = 1;
    scene_yaw(s, 90);
    EXPECT_BELOW(v_distance(gauge_step(s, GAUGE_END), VEC(0, 0, 0.75)), GAUGE_ERROR);

    s->frame.wind[0] = 0; // Four steps blend to it: 3/4, 2/4, 1/4 and none.
    double before = scene_particle(s, GAUGE_END).z;
    scene_frame(s, 4 / 60.0);
    EXPECT_NEAR((scene_particle(s, GAUGE_END).z - before) * 60, 1.5 * 0.75, GAUGE_ERROR);
}

Test(wind, flutter_and_direction_noise_stay_in_their_ranges)
{
    for (int as_force = 0; as_force < 2; as_force++) {
        scene *s = gauge_scene();
        s->frame.wind[0] = 0.2F;
        s->chains[0].tuning.wind_response = (float)!as_force;
        s->chains[0].tuning.wind_flutter = 1;
        s->chains[0].tuning.wind_noise_angle = 30;
        yure_force_def *force = scene_add_force(s, YURE_FORCE_WIND, VEC(0, 0, 0));
        force->enabled = as_force;
        force->scale_min = 0;
        force->scale_max = 2;
        force->noise_angle = 30;
        double widest = 0, fastest = 0, sum = 0;
        for (int step = 0; step < 600; step++) {
            vec velocity = gauge_step(s, GAUGE_END);
            sum += v_length(velocity);
            fastest = worse(fastest, v_length(velocity));
            widest = worse(widest, v_length(velocity) > 0.05 ? v_angle(velocity, VEC(1, 0, 0)) : 0);
        }
        EXPECT_NEAR(widest, 28, 2.05);
        EXPECT_NEAR(fastest, 0.39, 0.011);
        EXPECT_NEAR(sum / 600, 0.2, 0.015);
    }
}

typedef struct weather {
    int calls;
    vec last_asked;
} weather;

static void blow_by_height(void *user, const double *positions, float *velocities, uint32_t count)
{
    weather *w = user;
    w->calls++;
    for (uint32_t i = 0; i < count; i++) {
        w->last_asked = VEC(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
        velocities[3 * i] += (float)(0.1 * w->last_asked.y);
    }
}

static scene *gauge_in(weather *w)
{
    scene *s = gauge_scene();
    s->chains[0].tuning.wind_response = 1;
    s->frame.user = w;
    s->frame.sample_wind = blow_by_height;
    return s;
}

Test(wind, is_sampled_at_each_particles_animated_place_in_the_world)
{
    weather w = {0};
    scene *s = gauge_in(&w);
    s->frame.wind[2] = 0.1F;
    s->frame.component.position[0] = 20000;
    s->frame.component.position[1] = 5;
    EXPECT_BELOW(v_distance(gauge_step(s, GAUGE_MIDDLE), VEC(0.4, 0, 0.1)), GAUGE_ERROR);
    EXPECT_BELOW(v_distance(gauge_step(s, GAUGE_END), VEC(0.3, 0, 0.1)), GAUGE_ERROR);
    EXPECT_BELOW(v_distance(w.last_asked, VEC(20000, 3, 0)), 1e-6);
}

Test(wind, is_asked_for_once_in_a_frame_of_any_number_of_steps)
{
    const double steps[] = {1, 4, 16, 0.25, 4, 16};
    weather w = {0};
    scene *s = gauge_in(&w);
    scene_add_force(s, YURE_FORCE_WIND, VEC(0, 0, 0));
    s->def.warm_up_steps = 5;
    s->settings.max_substeps = 16;
    for (int i = 0; i < 6; i++) {
        w.calls = 0;
        scene_frame(s, steps[i] / 60);
        cr_expect_eq(scene_counters(s).steps, (uint32_t)steps[i]);
        cr_expect(steps[i] < 1 ? w.calls <= 1 : w.calls == 1);
    }
    w.calls = 0;
    scene_frame(s, 0);
    cr_expect_eq(w.calls, 0);
}

Test(wind, an_answer_that_is_not_finite_refuses_the_frame)
{
    weather w = {0};
    scene *s = gauge_in(&w);
    s->frame.component.position[1] = 1e12;
    EXPECT_REFUSED(scene_try_frame(s, 0.02), s->error, YURE_ERROR_RANGE, "sample_wind");
    cr_expect_eq(scene_counters(s).total_steps, 0);
}
