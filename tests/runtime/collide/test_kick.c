// A linked skirt on kicking legs, under swept contact.
#include "runtime/scenes/characters.h"
#include "runtime/scenes/depth.h"
#include "support/paths.h"

static const double allowed_depth = 0.005;

typedef struct outcome {
    double depth, stretch;
    double hem; ///< Its distance at the end from that of a skirt that was never kicked.
} outcome;

static outcome play_out_beside(scene *s, scene *still, double fps)
{
    outcome result = {0};
    scene_frame(s, 0);
    while (s->time < 3.5) {
        scene_frame(s, 1 / fps);
        result.depth = worse(result.depth, scene_depth(s));
        result.stretch = worse(result.stretch, scene_stretch(s));
    }
    scene_play(still, 60, 3.5);
    for (int strand = 0; strand < SKIRT_STRANDS; strand++) {
        int hem = skirt_bone(strand, SKIRT_ROWS - 1);
        result.hem =
            worse(result.hem, v_distance(scene_position(s, hem), scene_position(still, hem)));
    }
    return result;
}

static outcome play_out(scene *s, double fps)
{
    return play_out_beside(s, skirt_scene(1), fps);
}

static void expect_clean(outcome result, const char *what, int which, double fps)
{
    cr_expect(result.depth <= allowed_depth && result.stretch < 0.1 && result.hem <= 0.02,
              "%s %d at %g fps: %.1f mm deep, %.3f%% stretched, the hem %.1f mm out", what, which,
              fps, 1000 * result.depth, result.stretch, 1000 * result.hem);
}

Test(kick, the_skirt_stays_outside_and_its_hem_returns)
{
    const double rates[] = {30, 45, 50, 59.94, 60, 72, 90, 120, 144};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        scene *s = skirt_scene(1);
        s->motion = kick;
        expect_clean(play_out(s, rates[i]), "kick", 0, rates[i]);
    }
}

Test(kick, point_contact_lets_the_leg_through)
{
    scene *s = skirt_scene(1);
    s->def.contact = YURE_CONTACT_POINT;
    s->motion = kick;
    cr_expect_gt(play_out(s, 60).depth, 0.04);
}

Test(kick, holds_on_the_legacy_path_and_without_looking_ahead)
{
    AT_EACH_RATE (fps)
        for (int legacy = 0; legacy < 2; legacy++) {
            scene *s = skirt_scene(1);
            s->motion = kick;
            s->settings.fixed_substepping = !legacy;
            s->settings.presentation = YURE_PRESENTATION_HOLD;
            double depth = play_out(s, fps).depth;
            // Hold shows a step that is behind the legs, unless frames and steps line up.
            if (legacy || fps <= 60)
                cr_expect_leq(depth, allowed_depth, "legacy %d, %d fps: %g m", legacy, fps, depth);
        }
}

Test(kick, seeded_kicks_in_any_direction)
{
    enum { KICKS = 60 };
    const double rates[] = {30, 45, 60, 90, 144};
    dice d = {3};
    for (int i = 0; i < SWEEP(KICKS); i++) {
        leg_swing swing = {.leg = SKIRT_LEFT_LEG + i % 2, .heading = roll(&d, 0, 360)};
        swing.angle = i % 3 ? 90 : roll(&d, 30, 90);
        swing.rise = roll(&d, 0.2, 0.3);
        expect_clean(play_out(swinging_skirt(&swing), rates[i % 5]), "kick", i, rates[i % 5]);
    }
}

Test(kick, seeded_kicks_that_take_only_one_to_three_steps)
{
    enum { KICKS = 200 };
    const double rates[] = {30, 45, 75, 144};
    dice d = {8};
    for (int i = 0; i < SWEEP(KICKS); i++) {
        leg_swing swing = {.leg = SKIRT_LEFT_LEG + i / 4 % 2, .angle = 90};
        swing.heading = roll(&d, 0, 360);
        swing.rise = roll(&d, 0.01, 0.05);
        expect_clean(play_out(swinging_skirt(&swing), rates[i % 4]), "kick", i, rates[i % 4]);
    }
}

Test(kick, a_thigh_rises_midway_between_two_strands)
{
    AT_EACH_RATE (fps)
        for (int gap = 0; gap < SKIRT_STRANDS; gap++) {
            leg_swing swing = {.leg = SKIRT_LEFT_LEG, .angle = 90, .rise = 0.25};
            scene *s = swinging_skirt(&swing);
            vec middle = v_lerp(scene_animated(s, skirt_bone(gap, 3)).translation,
                                scene_animated(s, skirt_bone(gap + 1, 3)).translation, 0.5);
            vec aim = v_sub(middle, scene_animated(s, swing.leg).translation);
            swing.heading = atan2(aim.z, aim.x) * 180 / M_PI;
            expect_clean(play_out(s, fps), "gap", gap, fps);
        }
}

static double widest_swing(const scene *s)
{
    double widest = 0;
    for (int strand = 0; strand < SKIRT_STRANDS; strand++)
        for (int row = 1; row < SKIRT_ROWS; row++)
            widest = worse(widest, scene_swing(s, skirt_bone(strand, row)));
    return widest;
}

Test(kick, collision_wins_over_the_cone_without_flicker)
{
    AT_EACH_RATE (fps)
        for (int heading = 0; heading < 360; heading += 90) {
            leg_swing swing = {SKIRT_LEFT_LEG, heading, 75, 0.25, true};
            scene *s = swinging_skirt(&swing);
            s->chains[0].tuning.limit_angle = 20;
            double depth = play_out(s, fps).depth;
            double flicker = scene_play_for_travel(s, fps, 1);
            cr_expect(depth <= allowed_depth && flicker <= 1e-4,
                      "heading %d, %d fps: %.1f mm deep, then %.3f mm a frame", heading, fps,
                      1000 * depth, 1000 * flicker);
            cr_expect_gt(widest_swing(s), 30);
        }
}

static void stiffen_links(scene *s)
{
    for (uint32_t i = 0; i < s->def.link_count; i++)
        s->links[i].compliance = yure_material_compliance(YURE_MATERIAL_LEATHER);
}

static void thin_out(scene *s)
{
    s->chains[0].tuning.radius = 0.005F;
}

static void add_tips(scene *s)
{
    s->chains[0].tip_length = 0.05F;
}

static void subdivide(scene *s)
{
    s->chains[0].subdivisions = 1;
}

static void add_friction(scene *s)
{
    s->chains[0].tuning.friction = 0.3F;
}

static void remove_links(scene *s)
{
    s->def.link_count = 0;
}

static void use_preset(scene *s)
{
    yure_tuning_apply_model_preset(&s->chains[0].tuning, YURE_MODEL_KAWAII, "skirt", NULL);
}

static void let_sleep(scene *s)
{
    s->def.sleep.enabled = true;
}

static void taper_legs(scene *s)
{
    for (int leg = 0; leg < 2; leg++) {
        s->colliders[leg].shape.tapered = true;
        s->colliders[leg].shape.radius = 0.075F;
        s->colliders[leg].shape.radius_to = 0.04F;
    }
}

static void make_vrm(scene *s)
{
    s->chains[0].model = YURE_MODEL_VRM;
    s->chains[0].tuning.damping = 0.4F;
    s->chains[0].tuning.stiffness = 1;
    s->chains[0].tuning.gravity[1] = -0.2F;
}

Test(kick, other_skirts_stay_outside_too)
{
    void (*const changes[])(scene *) = {stiffen_links, thin_out,     add_tips,   subdivide,
                                        add_friction,  remove_links, use_preset, let_sleep,
                                        taper_legs,    make_vrm};
    dice d = {4};
    for (int i = 0; i < (int)(sizeof changes / sizeof *changes); i++)
        AT_EACH_RATE (fps) {
            leg_swing swing = {SKIRT_LEFT_LEG + i % 2, roll(&d, 0, 360), 90, 0.2, false};
            scene *s = swinging_skirt(&swing), *still = skirt_scene(1);
            changes[i](s);
            changes[i](still);
            expect_clean(play_out_beside(s, still, fps),
                         test_format("heading %.0f, change", swing.heading), i, fps);
        }
}

Test(kick, thin_skirts_and_tapered_legs_stand_any_heading)
{
    dice d = {5};
    for (int i = 0; i < SWEEP(60); i++) {
        leg_swing swing = {SKIRT_LEFT_LEG + i / 2 % 2, roll(&d, 0, 360), 90, 0.2, false};
        scene *s = swinging_skirt(&swing), *still = skirt_scene(1);
        (i % 2 ? thin_out : taper_legs)(s);
        (i % 2 ? thin_out : taper_legs)(still);
        expect_clean(play_out_beside(s, still, 60), "kick", i, 60);
    }
}

Test(kick, the_hem_returns_with_explicit_links)
{
    for (int heading = 40; heading <= 56; heading += 2) {
        leg_swing swing = {SKIRT_LEFT_LEG, heading, 90, 0.2, false};
        scene *s = swinging_skirt(&swing), *still = skirt_scene(1);
        s->def.link_mode = still->def.link_mode = YURE_LINKS_EXPLICIT;
        expect_clean(play_out_beside(s, still, 60), "heading", heading, 60);
    }
}

// Crossing the other leg, or passing just beside a strand, can fold the skirt inside out.
Test(kick, the_hem_returns_from_kicks_that_fold_it)
{
    AT_EACH_RATE (fps)
        for (int i = 0; i < 8; i++) {
            leg_swing swing = {SKIRT_RIGHT_LEG, 2.2 + 0.5 * i, 90, 0.2, false};
            expect_clean(play_out(swinging_skirt(&swing), fps), "kick", i, fps);
        }
}

Test(kick, the_hem_returns_from_a_kick_right_under_a_strand)
{
    AT_EACH_RATE (fps)
        for (int heading = 194; heading <= 200; heading += 2) {
            leg_swing swing = {SKIRT_RIGHT_LEG, heading, 90, 0.25, false};
            expect_clean(play_out(swinging_skirt(&swing), fps), "heading", heading, fps);
        }
}

Test(kick, a_skirt_drapes_along_a_raised_thigh)
{
    leg_swing swing = {SKIRT_LEFT_LEG, 90, 90, 0.25, true};
    scene *s = swinging_skirt(&swing);
    scene_play(s, 60, 4);
    double reach = v_distance(scene_position(s, skirt_bone(1, 0)),
                              scene_position(s, skirt_bone(1, SKIRT_ROWS - 1)));
    cr_expect_gt(reach, 0.25, "the strand is 0.41 m long, and reaches %.2f m", reach);
}

Test(kick, a_modelled_hook_in_the_hem_keeps_its_shape)
{
    scene *s = skirt_scene(1);
    s->chains[0].tuning.gravity[1] = 0;
    for (int strand = 0; strand < SKIRT_STRANDS; strand++) {
        float *offset = s->bones[skirt_bone(strand, SKIRT_ROWS - 1)].rest.translation;
        offset[1] = -offset[1];
        s->local[skirt_bone(strand, SKIRT_ROWS - 1)].translation[1] = offset[1];
    }
    scene_play(s, 60, 1);
    cr_expect_lt(widest_swing(s), 0.1);
}
