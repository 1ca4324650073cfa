// Links that sweep until they converge, and links that are explicit springs.
#include "runtime/scenes/trials.h"

static scene *stiff_skirt(int32_t sweeps, float tolerance)
{
    scene *s = skirt_scene(1);
    s->def.contact = YURE_CONTACT_POINT;
    s->def.collider_count = 0;
    s->def.link_iterations_before = sweeps;
    s->def.link_iterations_after = 0;
    s->def.link_tolerance = tolerance;
    s->motion = shake;
    for (uint32_t i = 0; i < s->def.link_count; i++)
        s->links[i].compliance = yure_material_compliance(YURE_MATERIAL_LEATHER);
    return s;
}

Test(convergence, sweeps_stop_under_the_tolerance_or_at_the_maximum)
{
    uint32_t coarser = 0;
    for (int digits = 3; digits <= 5; digits++) {
        scene *s = stiff_skirt(64, powf(10, (float)-digits));
        uint32_t sweeps = 0;
        for (int step = 0; step < 60; step++) {
            scene_frame(s, 1 / 60.0);
            yure_counters c = scene_counters(s);
            sweeps += c.link_sweeps;
            EXPECT_BELOW(c.link_sweeps, 63);
            EXPECT_BELOW(c.link_residual, s->def.link_tolerance);
        }
        cr_expect_gt(sweeps, coarser);
        coarser = sweeps;
    }
    scene *capped = stiff_skirt(3, 1e-7F);
    scene_play(capped, 60, 0.2);
    cr_expect(scene_counters(capped).link_sweeps == 3 &&
              scene_counters(capped).link_residual > 1e-7F);
}

Test(convergence, stopping_early_stays_near_the_converged_motion)
{
    EXPECT_BELOW(play_for_distance(stiff_skirt(64, 1e-5F), stiff_skirt(64, 0), 60, 2), 0.002);
}

Test(convergence, depends_on_neither_simd_width_nor_the_other_chains)
{
    scene *reference = stiff_skirt(64, 1e-4F);
    reference->settings.simd = YURE_SIMD_SCALAR;
    scene_play(reference, 144, 1);
    ON_EACH_BACKEND (simd) {
        scene *s = stiff_skirt(64, 1e-4F);
        int left = scene_add_strand(s, "left", SKIRT_HIPS, VEC(0, 0, -0.5), VEC(0, -0.1, 0), 4);
        int right = scene_add_strand(s, "right", SKIRT_HIPS, VEC(0.1, 0, -0.5), VEC(0, -0.1, 0), 4);
        scene_add_chain(s, left);
        scene_add_chain(s, right);
        for (int row = 1; row < 4; row++)
            scene_add_link(s, left + row, right + row % 3 + 1)->length = 0.02F;
        s->settings.simd = simd;
        scene_play(s, 144, 1);
        cr_expect(show_same_bits(reference, s), "%s", yure_simd_name(simd));
    }
}

enum { LEFT_END = 1, RIGHT_END = 3 };

// Two pendulums of 10 m, whose ends are 10 cm apart and move all but straight.
static scene *linked_pair(int32_t mode, int32_t material)
{
    scene *s = scene_new(1);
    for (int side = 0; side < 2; side++) {
        int root = scene_add_strand(s, "end", YURE_NONE, VEC(0.1 * side, 10, 0), VEC(0, -10, 0), 2);
        yure_tuning *tuning = &scene_add_chain(s, root)->tuning;
        tuning->damping = tuning->stiffness = 0;
    }
    scene_add_link(s, LEFT_END, RIGHT_END)->compliance = yure_material_compliance(material);
    s->def.link_mode = mode;
    s->def.link_iterations_after = 0;
    s->def.auto_substeps.min = 16;
    return s;
}

static double link_length(const scene *s)
{
    return v_distance(scene_position(s, LEFT_END), scene_position(s, RIGHT_END));
}

// Samples of a pure oscillation obey x[n+1] + x[n-1] = 2 cos(w h) x[n], which gives w by a fit.
Test(explicit_links, an_undamped_one_has_the_analytic_period_and_keeps_ringing)
{
    scene *s = linked_pair(YURE_LINKS_EXPLICIT, YURE_MATERIAL_FAT);
    s->def.link_damping = 0;
    s->links[0].length = 0.09F;
    double x[120], across = 0, squares = 0, late_peak = 0;
    for (int n = 0; n < 120; n++) {
        scene_frame(s, 1 / 60.0);
        x[n] = link_length(s) - 0.09;
        late_peak = n < 100 ? 0 : worse(late_peak, fabs(x[n]));
    }
    for (int n = 1; n < 119; n++) {
        across += (x[n + 1] + x[n - 1]) * x[n];
        squares += x[n] * x[n];
    }
    EXPECT_NEAR(sqrt(2 / 1e-4) / (acos(across / squares / 2) * 60), 1, 0.02);
    EXPECT_NEAR(late_peak, 0.01, 0.001);
    cr_expect(scene_counters(s).micro_steps == 16 && !scene_counters(s).hit_micro_step_ceiling);
}

static double stretch_under_load(int32_t mode)
{
    scene *s = linked_pair(mode, YURE_MATERIAL_FAT);
    for (int side = 0; side < 2; side++) {
        s->chains[side].tuning.damping = 0.1F;
        s->chains[side].tuning.gravity[0] = side ? 50 : -50;
    }
    scene_play(s, 60, 4);
    return link_length(s) - 0.1;
}

Test(explicit_links, a_damped_one_settles_to_the_position_based_stretch)
{
    EXPECT_NEAR(stretch_under_load(YURE_LINKS_POSITION) / (50 * 1e-4), 1, 0.01);
    EXPECT_NEAR(stretch_under_load(YURE_LINKS_EXPLICIT) / stretch_under_load(YURE_LINKS_POSITION),
                1, 0.05);
}

// The stability limit is two radians of the oscillation in a micro-step: 373 for leather.
Test(explicit_links, leather_is_stable_within_the_highest_ceiling)
{
    scene *s = linked_pair(YURE_LINKS_EXPLICIT, YURE_MATERIAL_LEATHER);
    s->def.auto_substeps.max = YURE_MAX_MICRO_STEPS;
    s->def.link_damping = 0;
    s->links[0].length = 0.0999F;
    scene_play(s, 60, 1);
    yure_counters c = scene_counters(s);
    cr_expect(c.micro_steps >= 373 && !c.hit_micro_step_ceiling, "%u", c.micro_steps);
    EXPECT_NEAR(link_length(s), 0.0999, 0.0002);
}

Test(explicit_links, past_the_ceiling_they_soften_flag_the_frame_and_come_to_rest)
{
    const float dampings[] = {0, 0.5F, 10};
    const int32_t ceilings[] = {1, 4, 16, YURE_MAX_MICRO_STEPS};
    for (int i = 0; i < 11; i++) {
        scene *s = stiff_skirt(1, 0);
        s->def.link_mode = YURE_LINKS_EXPLICIT;
        s->def.link_damping = dampings[i % 3];
        s->def.auto_substeps.max = ceilings[i / 3];
        scene_play(s, 60, 6);
        cr_expect(scene_counters(s).hit_micro_step_ceiling);
        double speed = play_for_speed(s, skirt_bone(0, 5), 60, 1);
        cr_expect_lt(speed, 0.02, "damping %g, ceiling %d: %g m/s", s->def.link_damping,
                     s->def.auto_substeps.max, speed);
    }
}
