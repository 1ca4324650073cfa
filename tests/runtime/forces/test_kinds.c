// What each kind of force adds in a step, and to which particles.
#include "gauge.h"

#define EXPECT_VELOCITY(measured, expected) \
    EXPECT_BELOW(v_distance(measured, expected), GAUGE_ERROR)

static const vec NONE = {0, 0, 0}, PUSH = {0.3, 0, -0.2};

static scene *gauge_with(int32_t kind, vec vector)
{
    scene *s = gauge_scene();
    scene_add_force(s, kind, vector);
    return s;
}

Test(force_kinds, basic_adds_its_velocity_and_gravity_its_acceleration)
{
    EXPECT_VELOCITY(gauge_step(gauge_with(YURE_FORCE_BASIC, PUSH), GAUGE_END), PUSH);
    EXPECT_VELOCITY(gauge_step(gauge_with(YURE_FORCE_BASIC, PUSH), 0), NONE);
    scene *s = gauge_with(YURE_FORCE_GRAVITY, v_times(PUSH, 60));
    s->chains[0].tuning.legacy_gravity = 1;
    EXPECT_VELOCITY(gauge_step(s, GAUGE_END), PUSH);
}

Test(force_kinds, no_pulse_is_lost_or_lengthened_at_any_frame_rate)
{
    const double rates[] = {20, 30, 60, 144, 240};
    for (int i = 0; i < 5; i++) {
        scene *s = gauge_with(YURE_FORCE_BASIC, VEC(0.6, 0, 0));
        s->forces[0].interval = 0.11F;
        scene_play(s, rates[i], 1);
        EXPECT_NEAR(scene_particle(s, GAUGE_END).x, 9 * 0.6 / 60, 1e-6);
    }
}

Test(force_kinds, the_scale_is_drawn_evenly_from_its_range)
{
    scene *s = gauge_with(YURE_FORCE_BASIC, VEC(0.1, 0, 0));
    s->forces[0].scale_min = -1;
    s->forces[0].scale_max = 3;
    int quarters[4] = {0};
    for (int step = 0; step < 800; step++) {
        double scale = gauge_step(s, GAUGE_END).x / 0.1;
        EXPECT_NEAR(scale, 1, 2.001);
        quarters[(int)clamped(scale + 1, 0, 3)]++;
    }
    for (int i = 0; i < 4; i++)
        EXPECT_NEAR(quarters[i], 200, 45);
}

static double sawtooth(double time)
{
    return time - 0.47 * floor(time / 0.47);
}

Test(force_kinds, a_curve_loops_on_its_own_clock_and_is_sampled_as_asked)
{
    for (int sampling = YURE_SAMPLING_SINGLE; sampling <= YURE_SAMPLING_MIN; sampling++) {
        scene *s = gauge_with(YURE_FORCE_CURVE, PUSH);
        yure_force_def *force = &s->forces[0];
        force->curves[0] = CURVE({.at = 0, .value = 0}, {.at = 0.47F, .value = 0.47F});
        force->curves[2] = CURVE({.at = 0.1F, .value = 0.2F});
        force->time_scale = 1.7F;
        force->sampling = sampling;
        force->sample_count = 3;
        for (int step = 1; step <= 50; step++) {
            double a = sawtooth(1.7 * step / 60), b = sawtooth(1.7 * (step - 1 / 3.0) / 60);
            double c = sawtooth(1.7 * (step - 2 / 3.0) / 60);
            double expected[] = {a, (a + b + c) / 3, fmax(a, fmax(b, c)), fmin(a, fmin(b, c))};
            EXPECT_VELOCITY(gauge_step(s, GAUGE_END), VEC(expected[sampling], 0, 0.2));
        }
    }
}

Test(force_kinds, vectors_are_in_the_components_the_worlds_or_the_bones_space)
{
    quat heading = q_about(VEC(0, 1, 0), 70), twist = q_about(VEC(0, 1, 0), 25);
    const vec expected[] = {PUSH, q_rotate(q_inverse(heading), PUSH), q_rotate(twist, PUSH)};
    for (int i = 0; i < 9; i++) {
        scene *s = gauge_with(YURE_FORCE_BASIC, PUSH);
        s->forces[0].space = i % 3;
        s->chains[0].tuning.space = i / 3;
        s->chains[0].base_bone = 0;
        q_store(heading, s->frame.component.rotation);
        q_store(twist, s->local[GAUGE_END].rotation);
        EXPECT_VELOCITY(gauge_step(s, GAUGE_END), expected[i % 3]);
    }
}

static vec first_velocity(const yure_force_def *force, int particle, bool in_play)
{
    scene *s = gauge_scene();
    s->chains[0].tip_length = 2;
    s->forces[0] = *force;
    s->def.force_count = !in_play;
    scene_start(s);
    if (in_play)
        MUST(yure_node_add_force(s->node, force, NULL, NULL));
    return gauge_step(s, particle);
}

Test(force_kinds, filters_pick_single_bones_and_a_tip_goes_with_its_bone)
{
    for (int i = 0; i < 4; i++) {
        yure_force_def force = force_of(YURE_FORCE_BASIC, PUSH);
        bool ignores = i % 2;
        force.bones = force.ignored_bones = INDICES(GAUGE_MIDDLE);
        *(ignores ? &force.ignored_bone_count : &force.bone_count) = 1;
        EXPECT_VELOCITY(first_velocity(&force, GAUGE_MIDDLE, i / 2), ignores ? NONE : PUSH);
        EXPECT_VELOCITY(first_velocity(&force, GAUGE_END, i / 2), ignores ? PUSH : NONE);
        EXPECT_VELOCITY(first_velocity(&force, GAUGE_END + 1, i / 2), ignores ? PUSH : NONE);
    }
}

Test(force_kinds, the_length_curve_runs_from_root_to_tip)
{
    yure_force_def force = force_of(YURE_FORCE_BASIC, PUSH);
    force.length_curve = CURVE({.at = 0, .value = 0}, {.at = 1, .value = 2});
    for (int in_play = 0; in_play < 2; in_play++) {
        EXPECT_VELOCITY(first_velocity(&force, GAUGE_MIDDLE, in_play), v_times(PUSH, 0.5));
        EXPECT_VELOCITY(first_velocity(&force, GAUGE_END + 1, in_play), v_times(PUSH, 2));
    }
}

typedef struct calls {
    int committed, trials;
    yure_force_sample last;
    yure_step_info step;
} calls;

static void pull_the_end(void *user, const yure_step_info *step, yure_force_sample *samples,
                         uint32_t count)
{
    calls *seen = user;
    *(step->trial ? &seen->trials : &seen->committed) += 1;
    seen->last = samples[count - 1];
    seen->step = *step;
    samples[0].acceleration[0] = NAN;
    v_store(v_times(PUSH, 60), samples[count - 1].acceleration);
}

Test(force_kinds, a_custom_force_sees_each_step_and_accelerates_its_particles)
{
    scene *s = gauge_scene();
    calls seen = {0};
    s->frame.user = &seen;
    s->frame.custom_force = pull_the_end;
    EXPECT_VELOCITY(gauge_step(s, GAUGE_END), PUSH);
    EXPECT_VELOCITY(gauge_step(s, GAUGE_MIDDLE), NONE);
    EXPECT_VELOCITY(v_load(seen.last.velocity), PUSH);
    EXPECT_VELOCITY(v_load(seen.last.position), v_add(VEC(0, -2, 0), v_times(PUSH, 1 / 60.0)));
    EXPECT_NEAR(seen.step.time, 2 / 60.0, 1e-9);
    cr_expect(seen.last.bone == GAUGE_END && seen.last.particle == GAUGE_END);
    scene_frame(s, 3.5 / 60);
    cr_expect(seen.committed == 5 && seen.trials == 1);
}
