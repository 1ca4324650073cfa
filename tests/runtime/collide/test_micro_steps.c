#include "runtime/scenes/trials.h"

enum { BALL = HAIR_TIP + 1 };

// At 12 m/s the ball is 10 cm short of the strand after one step, and 10 cm past it after the next.
static void throw_ball(scene *s)
{
    s->local[BALL].translation[0] = (float)(-6.1 + 12 * s->time);
}

static scene *hair_and_ball(bool divides)
{
    scene *s = hair_scene(1);
    s->def.auto_substeps.enabled = divides;
    scene_add_bone(s, "ball", HAIR_BODY, VEC(-6.1, 0.28, -0.1));
    scene_add_collider(s, BALL, sphere_shape(VEC(0, 0, 0), 0.04));
    s->motion = throw_ball;
    return s;
}

static double play_for_push(scene *s, double fps)
{
    double push = 0;
    for (int frame = 0; frame < fps; frame++) {
        scene_play(s, fps, 1 / fps);
        push = worse(push, fabs(scene_position(s, HAIR_TIP - 1).x));
    }
    return push;
}

Test(micro_steps, a_fast_ball_that_point_contact_misses_strikes)
{
    double reference = play_for_push(hair_and_ball(true), 60);
    EXPECT_ABOVE(reference, 0.04);
    AT_EACH_RATE (fps) {
        EXPECT_BELOW(play_for_push(hair_and_ball(false), fps), 1e-6);
        EXPECT_NEAR(play_for_push(hair_and_ball(true), fps) / reference, 1, 0.1);
    }
}

static yure_counters counters_at_the_strike(yure_auto_substeps substeps)
{
    scene *s = hair_and_ball(true);
    s->def.auto_substeps = substeps;
    scene_play(s, 60, 31 / 60.0);
    return scene_counters(s);
}

// The ball goes 20 cm in a step, and the radii sum to 6 cm.
Test(micro_steps, the_count_follows_the_cfl_rule_within_min_and_max)
{
    yure_counters c = counters_at_the_strike((yure_auto_substeps){true, 0.5F, 1, 16});
    cr_expect(c.micro_steps == 7 && !c.hit_micro_step_ceiling && c.contacts > 0);
    c = counters_at_the_strike((yure_auto_substeps){true, 0.1F, 1, 400});
    cr_expect_eq(c.micro_steps, 34);
    c = counters_at_the_strike((yure_auto_substeps){true, 0.5F, 1, 4});
    cr_expect(c.micro_steps == 4 && c.micro_steps_needed == 7 && c.hit_micro_step_ceiling);
    c = counters_at_the_strike((yure_auto_substeps){true, 0.5F, 12, 12});
    cr_expect(c.micro_steps == 12 && !c.hit_micro_step_ceiling);
}

Test(micro_steps, a_fast_collider_far_away_divides_nothing)
{
    scene *s = hair_and_ball(true);
    scene_play(s, 60, 0.2);
    cr_expect_eq(scene_counters(s).micro_steps, 1);
}

static void shake_gently(scene *s)
{
    shake(s);
    s->frame.component.position[0] /= 2;
}

// A wall is near enough to divide the steps, and is never touched.
static scene *beside_a_wall(bool is_skirt, int32_t count)
{
    scene *s = is_skirt ? skirt_scene(1) : hair_scene(1);
    s->motion = is_skirt ? shake_gently : shake;
    s->def.contact = YURE_CONTACT_POINT;
    s->def.collider_count = 0;
    s->def.auto_substeps = (yure_auto_substeps){count > 1, 0.5F, count, count};
    scene_add_collider(s, YURE_NONE, plane_shape(VEC(0, 0, is_skirt ? -0.4 : -0.13), VEC(0, 0, 1)));
    return s;
}

Test(micro_steps, a_chain_that_touches_nothing_keeps_its_path_at_any_count)
{
    const int32_t counts[] = {2, 7, 16, 400};
    for (int i = 0; i < 8; i++) {
        scene *divided = beside_a_wall(i / 4, counts[i % 4]);
        double distance = play_for_distance(divided, beside_a_wall(i / 4, 1), 60, 2);
        EXPECT_BELOW(distance / HAIR_LENGTH, 0.05);
        cr_expect_eq(scene_counters(divided).micro_steps, (uint32_t)counts[i % 4]);
    }
}
