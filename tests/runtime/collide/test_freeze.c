// A skirt that would flap for good comes to rest, and sways again as soon as anything moves.
#include "runtime/scenes/depth.h"
#include "runtime/scenes/trials.h"

// Stiff springs pull this skirt into the raised leg in every step.
static scene *flapping_skirt(void)
{
    static leg_swing swing = {SKIRT_LEFT_LEG, 40, 90, 0.25, true};
    scene *s = swinging_skirt(&swing);
    s->def.link_mode = YURE_LINKS_EXPLICIT;
    s->chains[0].tuning.stiffness = 0.3F;
    return s;
}

static scene *resting_skirt(int fps)
{
    scene *s = flapping_skirt();
    scene_play(s, fps, 6);
    s->motion = NULL;
    return s;
}

Test(freeze, a_skirt_that_would_flap_is_still_to_the_bit_clear_and_at_full_length)
{
    AT_EACH_RATE (fps) {
        scene *s = resting_skirt(fps);
        cr_expect_eq(scene_play_for_travel(s, fps, 2), 0);
        EXPECT_BELOW(scene_depth(s), 0.005);
        EXPECT_BELOW(scene_stretch(s), 0.1);
    }
}

Test(freeze, a_leg_that_moves_on_is_never_shown_through_it)
{
    const double speeds[] = {0.002, 0.05, 2}; // metres a second
    for (int i = 0; i < 3; i++) {
        scene *s = resting_skirt(240);
        double depth = 0;
        for (int frame = 0; frame * speeds[i] / 240 < 0.02; frame++) {
            s->local[SKIRT_LEFT_LEG].translation[1] += (float)(speeds[i] / 240);
            scene_frame(s, 1.0 / 240);
            depth = worse(depth, scene_depth(s));
        }
        EXPECT_BELOW(depth, 0.005);
    }
}

Test(freeze, it_sways_again_after_a_move_a_new_tuning_or_wind)
{
    for (int cause = 0; cause < 3; cause++) {
        scene *s = resting_skirt(60);
        yure_tuning tuning = scene_tuning(s, 0);
        tuning.stiffness = 0.2F;
        if (cause == 0)
            scene_place(s, 0.01);
        else if (cause == 1)
            scene_retune(s, 0, tuning);
        else
            s->frame.wind[0] = 3;
        cr_expect_gt(scene_play_for_travel(s, 60, 0.1), 1e-4, "cause %d", cause);
    }
}

Test(freeze, a_skirt_that_returns_from_a_far_lod_is_not_left_in_the_leg)
{
    scene *s = flapping_skirt();
    for (uint32_t bone = SKIRT_FIRST; bone < s->def.bone_count; bone++)
        s->bones[bone].max_lod = 0;
    scene_play(s, 60, 6);
    s->frame.lod = 1;
    scene_play(s, 60, 0.5);
    s->frame.lod = 0;
    scene_play(s, 60, 3.0 / 60);
    EXPECT_BELOW(scene_depth(s), 0.005);
}

static void hit_nothing(void *user, const yure_step_info *step, yure_sweep *sweeps, uint32_t count)
{
    (void)step, (void)sweeps;
    *(uint32_t *)user = count;
}

Test(freeze, a_skirt_that_sweeps_the_world_goes_on_asking)
{
    scene *s = resting_skirt(60);
    uint32_t asked = 0;
    s->frame.sweep_world = hit_nothing;
    s->frame.user = &asked;
    scene_play(s, 60, 6);
    asked = 0;
    scene_frame(s, 1.0 / 60);
    cr_expect_gt(asked, 0);
}

Test(freeze, back_ends_rest_alike_with_sleep_or_without)
{
    for (int sleeps = 0; sleeps < 2; sleeps++) {
        scene *first = NULL;
        ON_EACH_BACKEND (simd) {
            scene *s = flapping_skirt();
            s->settings.simd = simd;
            s->def.sleep.enabled = sleeps;
            scene_play(s, 90, 6);
            first = first ? first : s;
            cr_expect(s->hash == first->hash, "%s", yure_simd_name(simd));
        }
    }
}
