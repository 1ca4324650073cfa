// An override must equal the same factor set by hand before each step.
#include "runtime/scenes/trials.h"

static yure_override_def stiffening(float duration, float blend_in, float blend_out)
{
    yure_override_def def;
    yure_override_def_init(&def, sizeof def);
    def.factors[YURE_SETTING_STIFFNESS] = 5;
    def.duration = duration;
    def.blend_in = blend_in;
    def.blend_out = blend_out;
    return def;
}

static yure_handle add(scene *s, yure_override_def def)
{
    yure_handle handle = 0;
    scene_play(s, 60, 0);
    MUST(yure_node_add_override(s->node, &def, &handle, NULL));
    return handle;
}

// Plays a step of each, with the override's strength at `weight` in `by_hand`.
static double step_both(scene *s, scene *by_hand, double weight)
{
    yure_tuning tuning = by_hand->chains[0].tuning;
    tuning.stiffness *= (float)(1 + 4 * clamped(weight, 0, 1));
    scene_play(by_hand, 60, 0);
    scene_retune(by_hand, 0, tuning);
    return play_for_distance(s, by_hand, 60, 1 / 60.0);
}

Test(overrides, rise_hold_and_fall_and_ramps_shrink_to_fit)
{
    const float cases[][5] = {{2, 0.2F, 0.5F, 0.2F, 0.5F}, {1, 1, 3, 0.25F, 0.75F}};
    for (int i = 0; i < 2; i++) {
        scene *s = shaken_hair(), *by_hand = shaken_hair();
        const float *c = cases[i];
        yure_handle handle = add(s, stiffening(c[0], c[1], c[2]));
        double error = 0;
        for (int step = 1; step <= 150; step++) {
            double t = step / 60.0;
            error = worse(error, step_both(s, by_hand, fmin(t / c[3], (c[0] - t) / c[4])));
        }
        EXPECT_BELOW(error, 1e-5);
        cr_expect_not(yure_node_is_running(s->node, handle));
    }
}

Test(overrides, a_stop_fades_from_the_present_strength)
{
    scene *s = shaken_hair(), *by_hand = shaken_hair();
    yure_handle handle = add(s, stiffening(0, 1, 0));
    double error = 0;
    for (int step = 1; step <= 30; step++)
        error = worse(error, step_both(s, by_hand, step / 60.0));
    MUST(yure_node_stop(s->node, handle, 1, NULL));
    cr_expect(yure_node_is_running(s->node, handle));
    for (int step = 1; step <= 90; step++)
        error = worse(error, step_both(s, by_hand, 0.5 * (1 - step / 60.0)));
    EXPECT_BELOW(error, 1e-5);
    EXPECT_REFUSED(yure_node_stop(s->node, handle, 0, &s->error), s->error, YURE_ERROR_NOT_FOUND,
                   "handle");
}

Test(overrides, multiply_each_setting_of_their_own_chain)
{
    for (int setting = 0; setting < YURE_SETTING_COUNT; setting++) {
        scene *scenes[] = {shaken_hair(), shaken_hair()};
        for (int i = 0; i < 2; i++) {
            scene *s = scenes[i];
            scene_add_chain(s, scene_add_strand(s, "tail", 0, VEC(0, 0, -0.2), VEC(0, -0.1, 0), 4));
            scene_add_collider(s, HAIR_BODY, sphere_shape(VEC(0.2, 0.3, -0.1), 0.12));
            s->chains[0].tuning.limit_angle = 40;
            scene_yaw(s, 5);
        }
        *(float *)((char *)&scenes[1]->chains[0].tuning + yure_tuning_field(setting)->offset) /= 4;
        yure_override_def half = stiffening(0, 0, 0);
        half.chain = 0;
        half.factors[YURE_SETTING_STIFFNESS] = 1;
        half.factors[setting] = 0.5F;
        add(scenes[0], half);
        add(scenes[0], half);
        EXPECT_BELOW(play_for_distance(scenes[0], scenes[1], 144, 1), 1e-5);
    }
}

Test(overrides, a_factor_of_zero_locks_the_cone_rather_than_freeing_it)
{
    scene *s = shaken_hair();
    s->chains[0].tuning.limit_angle = 40;
    yure_override_def def = stiffening(0, 0, 0);
    def.factors[YURE_SETTING_LIMIT_ANGLE] = 0;
    add(s, def);
    EXPECT_BELOW(play_for_swing(s, 60, 1), 0.1);
}

Test(overrides, do_not_depend_on_the_frame_rate)
{
    AT_EACH_RATE (fps) {
        scene *s = hair_scene(1), *reference = hair_scene(1);
        s->frame.wind[0] = reference->frame.wind[0] = 2;
        add(s, stiffening(1.3F, 0.2F, 0.5F));
        add(reference, stiffening(1.3F, 0.2F, 0.5F));
        EXPECT_BELOW(play_for_drift(s, reference, HAIR_TIP, fps, 2, 1) / HAIR_LENGTH, 0.005);
    }
}

Test(overrides, one_too_many_ends_the_oldest)
{
    scene *s = hair_scene(1);
    yure_handle handles[YURE_MAX_OVERRIDES + 1];
    for (int i = 0; i <= YURE_MAX_OVERRIDES; i++)
        handles[i] = add(s, stiffening(0, 0, 0));
    for (int i = 0; i <= YURE_MAX_OVERRIDES; i++)
        cr_expect_eq(yure_node_is_running(s->node, handles[i]), i > 0);

    yure_override_def def = stiffening(-1, 0, 0);
    EXPECT_REFUSED(yure_node_add_override(s->node, &def, NULL, &s->error), s->error,
                   YURE_ERROR_RANGE, "duration");
    cr_expect(yure_node_is_running(s->node, handles[1]));
}
