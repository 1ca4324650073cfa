// Under swept contact, nothing trembles at rest.
#include "runtime/scenes/characters.h"
#include "runtime/scenes/depth.h"

static const double allowed_tremble = 1e-5; // metres a frame

static void expect_still(scene *s, int fps, const char *what, int which)
{
    double tremble = scene_play_for_travel(s, fps, 1);
    double depth = scene_depth(s);
    cr_expect(tremble <= allowed_tremble && depth <= 0.005,
              "%s %d, %d fps: %.4f mm a frame, %.1f mm deep", what, which, fps, 1000 * tremble,
              1000 * depth);
}

Test(calm, hair_lies_still_on_a_sphere)
{
    AT_EACH_RATE (fps)
        for (int i = 1; i <= 4; i++) {
            scene *s = swept_hair();
            scene_add_collider(s, HAIR_HEAD, sphere_shape(VEC(0.025 * i, -0.2, -0.1), 0.12));
            scene_play(s, fps, 3);
            expect_still(s, fps, "sphere", i);
            cr_expect_gt(scene_swing(s, HAIR_ROOT + 2), 3);
            cr_expect_eq(scene_depth(s), 0);
        }
}

Test(calm, hair_lies_still_across_any_capsule)
{
    dice d = {1};
    for (int i = 0; i < SWEEP(150); i++) {
        scene *s = swept_hair();
        s->chains[0].tuning.radius = i % 2 ? 0.02F : 0.005F;
        scene_add_collider(s, YURE_NONE, shape_in_the_way(&d, i / 2 % 2));
        scene_play(s, 60, 6); // Some strands are still sliding off after 3 s.
        expect_still(s, 60, "shape", i);
    }
}

Test(calm, a_skirt_rests_on_a_leg_held_in_any_direction)
{
    dice d = {2};
    AT_EACH_RATE (fps)
        for (int i = 0; i < SWEEP(40); i++) {
            leg_swing swing = {SKIRT_LEFT_LEG + i % 2, roll(&d, 0, 360), 90, 0.25, true};
            swing.angle = i % 3 ? roll(&d, 30, 90) : 90;
            scene *s = swinging_skirt(&swing);
            scene_play(s, fps, 0.75 + 3);
            expect_still(s, fps, "swing", i);
        }
}

Test(calm, so_does_a_taut_one)
{
    for (int heading = 0; heading < SWEEP(360); heading += 5)
        for (int has_preset = 0; has_preset < 2; has_preset++) {
            leg_swing swing = {SKIRT_RIGHT_LEG, heading, 90, 0.25, true};
            scene *s = swinging_skirt(&swing);
            s->chains[0].tuning.limit_angle = 20;
            if (has_preset)
                yure_tuning_apply_model_preset(&s->chains[0].tuning, YURE_MODEL_KAWAII, "skirt",
                                               NULL);
            scene_play(s, 60, 6);
            expect_still(s, 60, has_preset ? "preset, heading" : "cone, heading", heading);
        }
}

Test(calm, so_does_one_with_explicit_links)
{
    for (int heading = 0; heading < SWEEP(360); heading += 10) {
        leg_swing swing = {SKIRT_LEFT_LEG, heading, 90, 0.25, true};
        scene *s = swinging_skirt(&swing);
        s->def.link_mode = YURE_LINKS_EXPLICIT;
        scene_play(s, 60, 10);
        expect_still(s, 60, "heading", heading);
    }
}

Test(calm, so_does_one_with_any_tuning)
{
    dice d = {6};
    AT_EACH_RATE (fps)
        for (int i = 0; i < SWEEP(30); i++) {
            leg_swing swing = {SKIRT_LEFT_LEG + i % 2, roll(&d, 0, 360), 90, 0.25, true};
            scene *s = swinging_skirt(&swing);
            yure_tuning *tuning = &s->chains[0].tuning;
            tuning->damping = (float)roll(&d, 0.05, 0.4);
            tuning->stiffness = (float)roll(&d, 0, 0.3);
            tuning->radius = (float)roll(&d, 0.005, 0.04);
            tuning->limit_angle = i % 3 ? 0 : (float)roll(&d, 10, 60);
            s->def.link_mode = i % 5 ? s->def.link_mode : YURE_LINKS_EXPLICIT;
            scene_play(s, fps, 10);
            expect_still(s, fps, "tuning", i);
        }
}

enum { BALL = HAIR_TIP + 1 };

static void press_ball(scene *s)
{
    const vec *way = s->user;
    v_store(v_add(VEC(0, 1.38, -0.1), v_times(*way, 0.14 * eased(s->time, 0.2, 1) - 0.12)),
            s->local[BALL].translation);
}

static void limit_hair(yure_chain_def *chain, int kind)
{
    chain->tuning.limit_angle = kind == 0 ? 5 : 0;
    chain->tuning.hinge_axis[2] = kind == 1 ? 1 : 0;
    chain->tuning.hinge_min = -5;
    chain->tuning.hinge_max = 5;
}

Test(calm, a_collider_wins_over_a_cone_or_a_hinge_without_flicker)
{
    const int32_t models[] = {YURE_MODEL_KAWAII, YURE_MODEL_STRAND};
    AT_EACH_RATE (fps)
        for (int i = 0; i < 24; i++) {
            const int tenths = i / 4;
            const double heading = tenths * M_PI / 10;
            vec way = VEC(cos(heading), 0, sin(heading));
            scene *s = swept_hair();
            s->chains[0].model = models[i % 2];
            limit_hair(&s->chains[0], i / 2 % 2);
            scene_add_bone(s, "ball", YURE_NONE, VEC(0, 0, 0));
            vec side = VEC(0.2 * way.z, 0, -0.2 * way.x);
            scene_add_collider(s, BALL, capsule_shape(side, v_times(side, -1), 0.07));
            s->motion = press_ball;
            s->user = &way;
            scene_play(s, fps, 5);
            expect_still(s, fps, "limit", i);
            cr_expect_gt(scene_swing(s, HAIR_ROOT + 2), 10, "limit %d", i);
        }
}

// At 144 fps, every twelfth frame ends on a step.
Test(calm, hair_that_is_wedged_between_capsules_shows_one_picture_on_and_between_steps)
{
    dice d = {10};
    for (int i = 0; i < SWEEP(300); i++) {
        scene *s = swept_hair();
        s->chains[0].tuning.radius = i % 2 ? 0.02F : 0.005F;
        for (int count = 0; count < 3; count++)
            scene_add_collider(s, YURE_NONE, shape_in_the_way(&d, roll_index(&d, 2)));
        scene_play(s, 60, 8);
        double tremble = scene_play_for_travel(s, 144, 0.25);
        cr_expect_leq(tremble, allowed_tremble, "wedge %d: %.4f mm a frame", i, 1000 * tremble);
    }
}

Test(calm, a_strand_on_a_boxs_edge_or_wedged_against_one_seldom_flaps)
{
    dice d = {11};
    int flapping = 0;
    for (int i = 0; i < SWEEP(400); i++) {
        scene *s = swept_hair();
        s->chains[0].model = YURE_MODEL_STRAND;
        s->chains[0].tuning.radius = i % 2 ? 0.02F : 0.005F;
        for (int count = 0; count <= i % 3; count++)
            scene_add_collider(s, YURE_NONE, shape_in_the_way(&d, 2 - count));
        scene_play(s, 60, 6);
        flapping += scene_play_for_travel(s, 60, 0.5) > 0.002;
    }
    cr_expect_leq(flapping, 2, "%d", flapping);
}

// The strand lies along a wall without friction, and gravity swings it along that wall.
static scene *swinging_on_a_wall(double gap)
{
    scene *s = swept_hair();
    s->chains[0].tuning.damping = 0.05F;
    s->chains[0].tuning.stiffness = 0;
    s->chains[0].tuning.gravity[0] = 5;
    scene_add_collider(s, YURE_NONE, plane_shape(VEC(0, 0, -0.119 - gap), VEC(0, 0, 1)));
    s->chains[0].tuning.gravity[2] = gap > 0 ? 0 : -0.1F;
    return s;
}

Test(calm, a_chain_that_touches_nothing_swings_out_as_under_point_contact)
{
    scene *swept = swinging_on_a_wall(0.05), *point = swinging_on_a_wall(0.05);
    point->def.contact = YURE_CONTACT_POINT;
    scene_play(swept, 60, 4);
    scene_play(point, 60, 4);
    cr_expect_lt(scene_distance(swept, point), 1e-5);
    cr_expect_gt(scene_play_for_travel(swept, 60, 1), 10 * allowed_tremble);
}

static void nod(scene *s)
{
    s->local[HAIR_HEAD].translation[0] = (float)(0.003 * sin(2 * M_PI * s->time));
}

static void wobble(scene *s)
{
    s->frame.component.position[0] = 0.003 * sin(2 * M_PI * s->time);
}

static void blow(scene *s)
{
    s->frame.wind[0] = (float)(0.1 * sin(2 * M_PI * s->time));
}

Test(calm, a_gentle_drive_keeps_its_whole_sway)
{
    scene_motion *const drives[] = {nod, wobble, blow};
    for (int i = 0; i < 3; i++) {
        scene *touching = swinging_on_a_wall(0), *free = swinging_on_a_wall(0.05);
        touching->chains[0].tuning.wind_response = free->chains[0].tuning.wind_response = 1;
        scene_play(touching, 60, 10);
        scene_play(free, 60, 10);
        touching->motion = free->motion = drives[i];
        scene_play(touching, 60, 8);
        scene_play(free, 60, 8);
        double share = scene_play_for_travel(touching, 60, 1) / scene_play_for_travel(free, 60, 1);
        cr_expect(fabs(share - 1) < 0.05, "drive %d: %.2f of the free sway", i, share);
    }
}

Test(calm, a_slow_slide_goes_on_to_its_end)
{
    scene *touching = swinging_on_a_wall(0), *free = swinging_on_a_wall(0.05);
    for (scene *s = touching; s; s = s == touching ? free : NULL) {
        s->chains[0].tuning.damping = 0.3F;
        s->chains[0].tuning.gravity[0] = 0.5F;
        s->chains[0].tuning.gravity[1] = 0;
        scene_play(s, 60, 10);
    }
    cr_expect_gt(scene_position(free, HAIR_TIP).x, 0.2);
    cr_expect_float_eq(scene_position(touching, HAIR_TIP).x, scene_position(free, HAIR_TIP).x,
                       0.01);
}

Test(calm, back_ends_agree_throughout)
{
    leg_swing swing = {SKIRT_LEFT_LEG, 40, 90, 0.25, true};
    scene *steady = swinging_skirt(&swing), *changing = swinging_skirt(&swing);
    steady->settings.simd = YURE_SIMD_SCALAR;
    for (int32_t frame = 0; frame < 400; frame++) {
        int32_t simd = frame % (YURE_SIMD_WASM + 1);
        changing->settings.simd = yure_simd_available(simd) ? simd : YURE_SIMD_AUTO;
        scene_frame(steady, 1.0 / 90);
        scene_frame(changing, 1.0 / 90);
    }
    cr_expect_eq(changing->hash, steady->hash);
}
