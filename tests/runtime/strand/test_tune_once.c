// A strand's settings describe the whole of it.
#include "strands.h"

static const double LENGTH = 0.47;

static scene *walking(int bones, const char *preset)
{
    scene *s = heavy_strand(bones, HANGING, preset);
    s->motion = walk;
    return s;
}

Test(strand_tuning, four_bones_look_like_sixty)
{
    const char *presets[] = {NULL, "hair", "skirt", "tail", "ear", "strap"};
    for (int i = 0; i < 6; i++)
        EXPECT_BELOW(play_for_end_gap(walking(4, presets[i]), walking(60, presets[i]), 4),
                     0.03 * LENGTH);
}

Test(strand_tuning, the_target_framerate_does_not_change_the_look)
{
    const char *presets[] = {NULL, "hair", "skirt", "tail", "ear", "strap"};
    for (int i = 0; i < 6; i++) {
        scene *fine = walking(12, presets[i]);
        fine->def.target_framerate = 120;
        EXPECT_BELOW(play_for_end_gap(walking(12, presets[i]), fine, 4), 0.02 * LENGTH);
    }
}

Test(strand_tuning, the_legacy_path_looks_alike_at_any_frame_rate)
{
    scene *legacy = walking(12, "hair");
    legacy->settings.fixed_substepping = false;
    EXPECT_BELOW(play_for_drift(legacy, walking(12, "hair"), last_bone(legacy), 240, 4, 1),
                 0.02 * LENGTH);
}

static scene *pushed(int kind, float framerate)
{
    scene *s = strand_scene(6, VEC(0, -0.5, 0));
    s->def.target_framerate = framerate;
    if (kind == 0)
        s->chains[0].tuning.constant_force[0] = 0.2F;
    else if (kind == 1)
        s->frame.wind[0] = 2;
    else if (kind == 2)
        scene_add_force(s, YURE_FORCE_BASIC, VEC(0.2, 0, 0));
    else if (kind == 3)
        scene_add_force(s, YURE_FORCE_GRAVITY, VEC(12, 0, 0));
    scene_play(s, 60, 0);
    if (kind == 4)
        MUST(yure_node_add_impulse(s->node, (const float[]){1.5F, 0, 0}, NULL));
    return s;
}

Test(strand_tuning, forces_wind_and_impulses_push_alike_at_any_target_framerate)
{
    for (int kind = 0; kind < 5; kind++) {
        EXPECT_ABOVE(play_for_swing(pushed(kind, 60), 60, 1), 10);
        EXPECT_BELOW(play_for_end_gap(pushed(kind, 60), pushed(kind, 120), 1), 0.02);
    }
}

typedef struct ringing {
    double period, decay;
} ringing;

/// Of the end's second swing along X, after a sidestep.
static ringing measure_ringing(scene *s)
{
    double crossings[5] = {0};
    double peaks[6] = {0};
    double was = 0;
    s->motion = s->motion ? s->motion : sidestep;
    for (int count = 0; count < 5;) {
        scene_play(s, 60, 1 / 60.0);
        cr_assert_lt(s->time, 10, "it does not ring");
        const double is = end_of(s).x - scene_position(s, ROOT).x;
        if (was * is < 0)
            crossings[count++] = s->time - is / (is - was) / 60;
        peaks[count] = fmax(peaks[count], fabs(is));
        was = is;
    }
    const double period = crossings[3] - crossings[1];
    return (ringing){period, log(peaks[2] / peaks[4]) / period};
}

Test(strand_tuning, it_rings_and_dies_down_as_one_kawaii_bone_does)
{
    const float tunings[][2] = {{0.05F, 0.1F}, {0.12F, 0.05F}};
    for (int i = 0; i < 2; i++)
        for (int bones = 1; bones < 200; bones *= 11) {
            scene *s = strand_scene(bones, VEC(0, -1, 0));
            scene *bone = strand_scene(1, VEC(0, -1, 0));
            bone->chains[0].model = YURE_MODEL_KAWAII;
            s->chains[0].tuning.stiffness = tunings[i][0];
            s->chains[0].tuning.damping = tunings[i][1];
            bone->chains[0].tuning = s->chains[0].tuning;
            const ringing expected = measure_ringing(bone);
            const ringing found = measure_ringing(s);
            EXPECT_NEAR(found.period / expected.period, 1, 0.03);
            EXPECT_NEAR(found.decay / expected.decay, 1, 0.06);
        }
}

static void slow_sidestep(scene *s)
{
    s->local[HIPS].translation[0] = (float)(0.1 * eased(s->time, 0, 0.8));
}

Test(strand_tuning, a_rope_has_a_real_ropes_period)
{
    const double real = 4 * M_PI / 2.405 * sqrt(2 / 9.8); // 2.405 is the first zero of J0.
    for (int bones = 10; bones <= 160; bones *= 4) {
        scene *s = heavy_strand(bones, VEC(0, -2, 0), NULL);
        s->chains[0].tuning.stiffness = s->chains[0].tuning.damping = 0;
        s->motion = slow_sidestep;
        EXPECT_NEAR(measure_ringing(s).period / real, 1, 0.03);
    }
}

Test(strand_tuning, two_like_branches_move_as_one_strand_does)
{
    scene *one = walking(6, "hair");
    scene *forked = walking(6, "hair");
    scene_add_strand(forked, "branch", ROOT, v_times(HANGING, 1 / 6.0), v_times(HANGING, 1 / 6.0),
                     6);
    EXPECT_BELOW(play_for_end_gap(one, forked, 2), 1e-5);
}

Test(strand_tuning, subdivisions_leave_the_look_as_it_is)
{
    for (int only_collide = 0; only_collide < 2; only_collide++) {
        scene *divided = walking(6, "hair");
        divided->def.contact = YURE_CONTACT_POINT;
        divided->chains[0].subdivisions = 2;
        divided->chains[0].subdivision_collision_only = only_collide;
        EXPECT_BELOW(play_for_end_gap(walking(6, "hair"), divided, 3), only_collide ? 1e-4 : 0.01);
    }
}

Test(strand_tuning, full_stiffness_follows_the_animation)
{
    scene *s = walking(20, NULL);
    s->chains[0].tuning.stiffness = 1;
    EXPECT_BELOW(play_for_swing(s, 60, 2), 0.05);
}

Test(strand_tuning, a_stiffness_curve_frees_the_end_alone)
{
    scene *plain = heavy_strand(8, VEC(0.5, 0, 0), NULL);
    scene *curved = heavy_strand(8, VEC(0.5, 0, 0), NULL);
    curved->chains[0].curves[YURE_SETTING_STIFFNESS] =
        CURVE({.at = 0.5F, .value = 1}, {.at = 0.75F, .value = 0});
    scene_play(plain, 60, 3);
    scene_play(curved, 60, 3);
    EXPECT_NEAR(scene_swing(curved, ROOT + 2), scene_swing(plain, ROOT + 2), 0.01);
    EXPECT_BELOW(off_plumb(curved, ROOT + 8), 1);
}
