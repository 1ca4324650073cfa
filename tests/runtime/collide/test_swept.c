// One strand of hair under swept contact.
#include "runtime/scenes/characters.h"
#include "runtime/scenes/depth.h"

static const double allowed_depth = 0.005;

enum { BALL = HAIR_TIP + 1 };

static void throw_ball(scene *s)
{
    const double *speed = s->user;
    s->local[BALL].translation[0] = (float)(s->bones[BALL].rest.translation[0] + *speed * s->time);
}

// The same meeting, in which the ball stands in the world and the character runs into it.
static void run_into_ball(scene *s)
{
    const double *speed = s->user;
    throw_ball(s);
    s->frame.component.position[0] = -*speed * s->time;
}

// All moves in one plane, so the ball can get past the strand only under its tip.
static bool ball_passes_through(scene *s, int fps, double *depth)
{
    bool tip_has_cleared = false;
    scene_frame(s, 0);
    while (s->time < 0.4) {
        scene_frame(s, 1.0 / fps);
        *depth = worse(*depth, scene_depth(s));
        vec ball = scene_animated(s, BALL).translation;
        tip_has_cleared |= scene_position(s, HAIR_TIP).y > ball.y;
        for (int bone = HAIR_ROOT; bone < HAIR_TIP && !tip_has_cleared; bone++) {
            vec top = scene_position(s, bone), bottom = scene_position(s, bone + 1);
            double t = (top.y - ball.y) / (top.y - bottom.y);
            if (t >= 0 && t <= 1 && v_lerp(top, bottom, t).x < ball.x)
                return true;
        }
    }
    return !tip_has_cleared;
}

static scene *hair_and_ball(int variant)
{
    static double speed = 6;
    scene *s = swept_hair();
    dice d = {(uint64_t)variant};
    double start = roll(&d, -0.6, -0.4);
    scene_add_bone(s, "ball", YURE_NONE, VEC(start, roll(&d, 1.26, 1.48), -0.1));
    scene_add_collider(s, BALL, sphere_shape(VEC(0, 0, 0), 0.05));
    s->motion = variant % 2 ? run_into_ball : throw_ball;
    s->user = &speed;
    return s;
}

Test(swept, a_fast_ball_pushes_the_strand_aside)
{
    AT_EACH_RATE (fps)
        for (int variant = 0; variant < SWEEP(200); variant++) {
            double depth = 0;
            bool through = ball_passes_through(hair_and_ball(variant), fps, &depth);
            cr_expect(!through && depth <= allowed_depth,
                      "variant %d, %d fps: through %d, %.1f mm deep", variant, fps, through,
                      1000 * depth);
        }
}

Test(swept, so_does_one_that_takes_many_parts_of_a_step)
{
    double speed = 25, depth = 0;
    for (int fps = 60; fps <= 240; fps += 12)
        for (int variant = 0; variant < SWEEP(200); variant++) {
            scene *s = hair_and_ball(variant);
            s->user = &speed;
            cr_expect_not(ball_passes_through(s, fps, &depth), "variant %d, %d fps", variant, fps);
        }
    cr_expect_leq(depth, allowed_depth);
}

Test(swept, so_does_one_that_is_thinner_than_the_strand)
{
    double speed = 12, depth = 0;
    for (int variant = 0; variant < SWEEP(200); variant++) {
        scene *s = hair_and_ball(variant);
        s->colliders[0].shape.radius = 0.01F;
        s->user = &speed;
        cr_expect_not(ball_passes_through(s, 60, &depth), "variant %d", variant);
    }
    cr_expect_leq(depth, allowed_depth);
}

// Whether the tip goes from the board's front to its back, between its top and its bottom.
static bool board_passes_through(scene *s, int fps)
{
    const double half_height = s->colliders[0].shape.half_extents[1];
    bool was_in_front = false;
    for (scene_frame(s, 0); scene_animated(s, BALL).translation.x < 0.1;
         scene_frame(s, 1.0 / fps)) {
        vec tip = v_sub(scene_position(s, HAIR_TIP), scene_animated(s, BALL).translation);
        bool is_level = fabs(tip.y) < half_height;
        if (was_in_front && is_level && tip.x < 0)
            return true;
        was_in_front = is_level && tip.x > 0;
    }
    return false;
}

Test(swept, a_thin_board_drags_the_strand_over_its_edge)
{
    dice d = {3};
    AT_EACH_RATE (fps)
        for (int variant = 0; variant < SWEEP(300); variant++) {
            double speed = roll(&d, 1, 6);
            scene *s = hair_and_ball(variant);
            s->chains[0].tuning.radius = variant % 3 ? 0.02F : 0.005F;
            s->local[BALL].translation[1] = (float)roll(&d, 1.2, 1.3);
            s->colliders[0].shape =
                box_shape(VEC(0, 0, 0), NO_TURN, VEC(roll(&d, 0.002, 0.04), 0.15, 0.3));
            s->user = &speed;
            cr_expect_not(board_passes_through(s, fps), "variant %d, %d fps", variant, fps);
        }
}

// Turns about Y, between the two angles in `user`, in the one step after 0.1 s.
static void swing_bat(scene *s)
{
    const double *angles = s->user;
    q_store(q_about(VEC(0, 1, 0), angles[s->time > 0.11]), s->local[BALL].rotation);
}

Test(swept, a_bat_that_swings_past_within_one_step_hits_the_strand)
{
    dice d = {7};
    for (int variant = 0; variant < SWEEP(400); variant++) {
        double angles[] = {roll(&d, -60, -20), roll(&d, 20, 60)};
        scene *s = swept_hair();
        vec pivot = VEC(roll(&d, -0.3, -0.2), roll(&d, 1.3, 1.45), -0.1);
        scene_add_bone(s, "bat", YURE_NONE, pivot);
        scene_add_collider(s, BALL,
                           variant % 2 ? capsule_shape(VEC(0, 0, 0), VEC(0.8, 0, 0), 0.02)
                                       : box_shape(VEC(0.4, 0, 0), NO_TURN, VEC(0.4, 0.02, 0.02)));
        s->motion = swing_bat;
        s->user = angles;
        scene_play(s, 60, 7.0 / 60);
        cr_expect_lt(scene_position(s, HAIR_TIP).z, -0.15, "variant %d", variant);
    }
}

Test(swept, with_point_contact_that_ball_passes_through)
{
    int passes = 0;
    for (int variant = 0; variant < 16; variant++) {
        scene *s = hair_and_ball(variant);
        s->def.contact = YURE_CONTACT_POINT;
        double depth = 0;
        passes += ball_passes_through(s, 60, &depth);
    }
    cr_expect_gt(passes, 0);
}

// 10 m/s along Z, braking evenly from 1 s to 1.1 s.
static void sprint_and_stop(scene *s)
{
    double braking = clamped(s->time - 1, 0, 0.1);
    s->frame.component.position[2] = 10 * (fmin(s->time, 1) + braking) - 50 * braking * braking;
}

Test(swept, hair_stays_behind_a_back_that_stops_dead)
{
    AT_EACH_RATE (fps)
        for (int variant = 0; variant < 3; variant++) {
            scene *s = swept_hair();
            s->chains[0].tuning.space = variant == 1 ? YURE_SPACE_WORLD : YURE_SPACE_COMPONENT;
            s->chains[0].tuning.inertia = variant == 2;
            s->chains[0].tuning.world_damping_location = variant == 2 ? 0 : 0.8F;
            scene_add_collider(s, HAIR_BODY, capsule_shape(VEC(0, 0, 0), VEC(0, 0.65, 0), 0.075));
            s->motion = sprint_and_stop;
            double foremost = -1, depth = 0;
            for (scene_frame(s, 0); s->time < 2.5; scene_frame(s, 1.0 / fps)) {
                depth = worse(depth, scene_depth(s));
                for (int bone = HAIR_ROOT; bone <= HAIR_TIP; bone++)
                    foremost = worse(foremost, scene_position(s, bone).z);
            }
            cr_expect(foremost < 0 && depth <= allowed_depth, "variant %d, %d fps: z %g, %g m deep",
                      variant, fps, foremost, depth);
        }
}

Test(swept, a_shaken_strand_stays_out_of_every_shape_at_full_length)
{
    yure_shape shapes[] = {
        sphere_shape(VEC(0.07, 1.32, -0.09), 0.04),
        capsule_shape(VEC(0.05, 1.32, -1), VEC(0.05, 1.32, 1), 0.01),
        capsule_shape(VEC(0.08, 1.5, -0.1), VEC(0.12, 1.1, -0.1), 0.02),
        box_shape(VEC(0.1, 1.32, -0.1), q_about(VEC(0, 0, 1), 45), VEC(0.05, 0.05, 0.3)),
        plane_shape(VEC(0.03, 0, 0), VEC(-1, 0, 0)),
        sphere_shape(VEC(0, 1.4, -0.1), 0.23),
    };
    shapes[2].tapered = true;
    shapes[2].radius_to = 0.09F;
    shapes[5].inside = true;
    AT_EACH_RATE (fps)
        for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
            scene *s = swept_hair();
            s->chains[0].tuning.world_damping_location = 0.3F;
            scene_add_collider(s, YURE_NONE, shapes[i]);
            s->motion = shake;
            double depth = 0, stretch = 0;
            uint32_t contacts = 0;
            for (scene_frame(s, 0); s->time < 2; scene_frame(s, 1.0 / fps)) {
                depth = worse(depth, scene_depth(s));
                stretch = worse(stretch, scene_stretch(s));
                contacts += scene_counters(s).contacts;
            }
            cr_expect(depth <= allowed_depth && stretch < 0.1 && contacts > 0,
                      "shape %zu, %d fps: %.1f mm deep, %.2f%% stretched, %u contacts", i, fps,
                      1000 * depth, stretch, contacts);
        }
}
