#include "runtime/scenes/trials.h"

static void shake_and_nod(scene *s)
{
    shake(s);
    s->frame.component.position[2] = 0.15 * sin(7 * s->time);
    q_store(q_about(VEC(1, 0, 1), 25 * sin(5 * s->time)), s->local[HAIR_HEAD].rotation);
}

static scene *hair_in(int32_t pose_space)
{
    scene *s = hair_scene(1);
    s->motion = shake_and_nod;
    s->frame.pose_space = pose_space;
    return s;
}

// With a normalised lerp, as engines blend poses.
static xform blend(const yure_transform *from, const yure_transform *to, float alpha)
{
    float dot = 0, sum[4];
    for (int i = 0; i < 4; i++)
        dot += from->rotation[i] * to->rotation[i];
    for (int i = 0; i < 4; i++)
        sum[i] = from->rotation[i] * (1 - alpha) + to->rotation[i] * copysignf(alpha, dot);
    xform blended = x_blend(x_load(from), x_load(to), alpha);
    blended.rotation = q_load(sum);
    return blended;
}

// The farthest that `faded` shows a bone from the engine's own blend towards `whole`'s local pose.
static double error_of_blend(const scene *whole, const scene *faded, double alpha)
{
    xform placed = {.rotation = NO_TURN, .scale = {1, 1, 1}};
    double error = 0;
    for (int bone = 0; bone <= HAIR_TIP; bone++) {
        placed = x_compose(placed, blend(&whole->local[bone], &whole->shown[bone], (float)alpha));
        xform shown = scene_shown(faded, bone);
        error = worse(error, v_distance(shown.translation, placed.translation));
        error = worse(error, q_angle(shown.rotation, placed.rotation) * M_PI / 180 * 0.08);
    }
    return error;
}

Test(alpha, equals_a_blend_in_local_space)
{
    AT_EACH_RATE (fps)
        for (int pose_space = 0; pose_space < 2; pose_space++) {
            scene *whole = hair_in(YURE_POSE_LOCAL), *faded = hair_in(pose_space);
            faded->def.alpha = 0.5F;
            faded->chains[0].tuning.alpha = 0.6F;
            double error = 0;
            for (int frame = 0; frame < 2 * fps; frame++) {
                play_for_distance(whole, faded, fps, 1.0 / fps);
                error = worse(error, error_of_blend(whole, faded, 0.3));
            }
            EXPECT_BELOW(error, 1e-5);
        }
}

Test(alpha, does_not_feed_back_into_the_motion)
{
    scene *faded = shaken_hair(), *whole = shaken_hair();
    faded->def.alpha = 0.2F;
    EXPECT_ABOVE(play_for_distance(faded, whole, 144, 1), 0.02);
    MUST(yure_node_set_alpha(faded->node, 1, NULL));
    cr_expect_eq(play_for_distance(faded, whole, 144, 1), 0);
    EXPECT_REFUSED(yure_node_set_alpha(faded->node, 1.1F, &faded->error), faded->error,
                   YURE_ERROR_RANGE, "alpha");
}

static void count_zone(void *user, const char *name)
{
    (void)name;
    ++*(int *)user;
}

Test(alpha, zero_does_no_work_and_passes_the_pose_through)
{
    for (int of_chain = 0; of_chain < 2; of_chain++) {
        scene *s = hair_in(YURE_POSE_COMPONENT);
        int zones = 0;
        *(of_chain ? &s->chains[0].tuning.alpha : &s->def.alpha) = 0;
        s->frame.user = &zones;
        s->frame.begin_zone = count_zone;
        scene_play(s, 60, 0.5);
        scene_prepare(s, 1 / 60.0);
        memset(&s->shown[HAIR_ROOT], 0, 6 * sizeof *s->shown);
        MUST(yure_node_evaluate(s->node, &s->frame, NULL));
        yure_counters counters = scene_counters(s);
        cr_expect(shows_the_animation(s) && zones == 0 && counters.total_steps == 0);
        cr_expect_eq(counters.resting_particles, counters.particles);
    }
}

Test(alpha, chains_resume_from_the_pose_without_a_whip)
{
    AT_EACH_RATE (fps) {
        scene *s = shaken_hair();
        scene_play(s, fps, 0.5);
        MUST(yure_node_set_alpha(s->node, 0, NULL));
        scene_play(s, fps, 3);
        s->motion = NULL;
        scene_place(s, 2);
        s->local[HAIR_BODY].translation[2] = 1;
        MUST(yure_node_set_alpha(s->node, 1, NULL));
        EXPECT_BELOW(play_for_swing(s, fps, 1), 0.01);
    }
}

static scene *hair_and_tail(int32_t pose_space, float tail_alpha)
{
    scene *s = hair_in(pose_space);
    int tail = scene_add_strand(s, "tail", HAIR_BODY, VEC(0, 0, -0.2), VEC(0, -0.1, 0), 4);
    scene_add_chain(s, tail)->tuning.alpha = tail_alpha;
    return s;
}

Test(alpha, one_chain_at_zero_rests_while_the_others_sway)
{
    const int tail_tip = HAIR_TIP + 4;
    AT_EACH_RATE (fps)
        for (int pose_space = 0; pose_space < 2; pose_space++) {
            scene *s = hair_and_tail(pose_space, 0), *whole = hair_and_tail(pose_space, 1);
            play_for_distance(s, whole, fps, 1.1);
            EXPECT_BELOW(v_distance(scene_position(s, HAIR_TIP), scene_position(whole, HAIR_TIP)),
                         1e-5);
            cr_expect_arr_eq(&s->shown[HAIR_TIP + 1], &s->given[HAIR_TIP + 1],
                             4 * sizeof *s->shown);
            cr_expect_eq(scene_counters(s).resting_particles, 4);

            scene_retune(s, 1, scene_tuning(whole, 1));
            EXPECT_BELOW(play_for_speed(s, tail_tip, fps, 1),
                         1.5 * play_for_speed(whole, tail_tip, fps, 1));
            EXPECT_BELOW(scene_distance(s, whole), 0.01);
        }
}
