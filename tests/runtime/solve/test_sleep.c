#include "runtime/scenes/trials.h"

static scene *hair(bool sleeps)
{
    scene *s = hair_scene(1);
    s->def.sleep.enabled = sleeps;
    s->chains[0].tuning.gravity[0] = 3;
    return s;
}

static bool is_asleep(const scene *s)
{
    return scene_counters(s).resting_particles == scene_counters(s).particles;
}

static bool stays_the_same(scene *s, double fps, double seconds)
{
    char first[sizeof s->shown];
    bool same = true;
    memcpy(first, s->shown, sizeof first);
    for (int frame = 0; frame < fps * seconds; frame++) {
        scene_frame(s, 1 / fps);
        same &= memcmp(first, (const char *)s->shown, sizeof first) == 0;
    }
    return same;
}

Test(sleep, a_still_character_is_bit_constant_once_asleep)
{
    AT_EACH_RATE (fps)
        for (int is_skirt = 0; is_skirt < 2; is_skirt++) {
            scene *s = is_skirt ? skirt_scene(100) : hair(true);
            s->def.sleep.enabled = true;
            scene_yaw(s, 33);
            scene_place(s, 700);
            while (s->time < 5 && (s->frames == 0 || !is_asleep(s)))
                scene_frame(s, 1.0 / fps);
            cr_expect(is_asleep(s) && stays_the_same(s, fps, 2), "at %d fps", fps);
        }
}

Test(sleep, comes_after_the_same_step_at_any_frame_rate)
{
    AT_EACH_RATE (fps) {
        scene *s = hair_scene(1);
        s->def.sleep.enabled = true;
        scene_play(s, fps, 0.45);
        cr_expect_not(is_asleep(s));
        scene_play(s, fps, 0.07);
        cr_expect(is_asleep(s));

        scene *sagging = hair(true), *reference = hair(true);
        scene_play(sagging, fps, 4);
        scene_play(reference, 60, 4);
        cr_expect(show_same_bits(sagging, reference));
    }
}

enum { ASLEEP_BY = 4 }; // seconds

static double since_asleep(const scene *s)
{
    return fmax(s->time - ASLEEP_BY, 0);
}

static void move_component(scene *s)
{
    scene_place(s, 0.2 * sin(3 * M_PI * since_asleep(s)) * eased(since_asleep(s), 0, 1));
}

static void turn_component(scene *s)
{
    scene_yaw(s, 90 * eased(since_asleep(s), 0, 1));
}

static void move_root(scene *s)
{
    s->local[HAIR_BODY].translation[2] = (float)(0.5 * eased(since_asleep(s), 0, 1));
}

static void nod(scene *s)
{
    q_store(q_about(VEC(0, 0, 1), 40 * eased(since_asleep(s), 0, 1)), s->local[HAIR_ROOT].rotation);
}

static void blow(scene *s)
{
    s->frame.wind[2] = s->time > ASLEEP_BY + 0.01 ? 1 : 0;
}

// Far below the wake speed, yet in the end gravity pulls another way.
static void lean_slowly(scene *s)
{
    q_store(q_about(VEC(1, 0, 0), 0.5 * since_asleep(s)), s->frame.component.rotation);
}

static void set_off_slowly(scene *s)
{
    scene_place(s, 0.02 * since_asleep(s) * since_asleep(s));
}

static void set_off_slowly_in_the_pose(scene *s)
{
    s->local[HAIR_BODY].translation[2] = (float)(0.02 * since_asleep(s) * since_asleep(s));
}

static void dash_in_the_pose(scene *s)
{
    s->local[HAIR_BODY].translation[2] = (float)(3 * since_asleep(s));
}

static void start_pair(scene *s, scene *awake, double fps)
{
    play_for_distance(s, awake, fps, ASLEEP_BY);
    cr_expect(is_asleep(s));
}

Test(sleep, after_waking_to_a_motion_chains_go_as_if_they_had_never_slept)
{
    scene_motion *motions[] = {move_component,
                               turn_component,
                               move_root,
                               nod,
                               blow,
                               lean_slowly,
                               set_off_slowly,
                               set_off_slowly_in_the_pose,
                               dash_in_the_pose};
    AT_EACH_RATE (fps)
        for (int i = 0; i < 18; i++) {
            scene *s = hair(true), *awake = hair(false);
            s->chains[0].model = awake->chains[0].model =
                i < 9 ? YURE_MODEL_KAWAII : YURE_MODEL_STRAND;
            s->def.contact = awake->def.contact = i < 9 ? YURE_CONTACT_POINT : YURE_CONTACT_SWEPT;
            s->motion = awake->motion = motions[i % 9];
            start_pair(s, awake, fps);
            double error = play_for_distance(s, awake, fps, i % 9 == 5 ? 30 : 3) / HAIR_LENGTH;
            cr_expect_lt(error, 0.015, "motion %d at %d fps: %g", i, fps, error);
        }
}

static void disturb(scene *s, int how)
{
    const float velocity[3] = {0, 0, 0.5F};
    yure_tuning tuning = scene_tuning(s, 0);
    yure_override_def stiffer;
    yure_override_def_init(&stiffer, sizeof stiffer);
    stiffer.factors[YURE_SETTING_STIFFNESS] = 8;
    tuning.gravity[0] = -3;
    s->forces[0].vector[2] = -0.1F;
    yure_handle steady = yure_node_rig_force(s->node, 0);
    MUST(how == 0   ? yure_node_add_impulse(s->node, velocity, NULL)
         : how == 1 ? yure_node_add_gust(s->node, velocity, 1, 1, 0.1F, NULL, NULL)
         : how == 2 ? yure_node_set_tuning(s->node, 0, &tuning, NULL)
         : how == 3 ? yure_node_add_override(s->node, &stiffer, NULL, NULL)
         : how == 4 ? yure_node_stop(s->node, steady, 0, NULL)
         : how == 5 ? yure_node_set_force(s->node, steady, &s->forces[0], NULL)
         : how == 6
             ? yure_node_set_target_framerate(s->node, 120, NULL)
             : yure_node_set_curve(s->node, 0, YURE_SETTING_STIFFNESS, CURVE({.value = 8}), NULL));
}

Test(sleep, a_new_force_or_setting_wakes_chains)
{
    for (int how = 0; how < 8; how++) {
        scene *scenes[] = {hair(true), hair(false)};
        for (int i = 0; i < 2; i++) {
            scenes[i]->node_def.tunable_curves = true;
            scene_add_force(scenes[i], YURE_FORCE_BASIC, VEC(0, 0, 0.05));
        }
        start_pair(scenes[0], scenes[1], 144);
        disturb(scenes[0], how);
        disturb(scenes[1], how);
        double error = play_for_distance(scenes[0], scenes[1], 144, 7) / HAIR_LENGTH;
        cr_expect(error < 0.015 && is_asleep(scenes[0]), "change %d: %g", how, error);
    }
}

Test(sleep, a_varying_force_keeps_chains_awake_and_the_host_can_wake_them)
{
    scene *breezy = hair(true), *s = hair(true);
    MUST(yure_force_apply_wind_preset(scene_add_force(breezy, 0, VEC(1, 0, 0)), "breeze", 1, NULL));
    scene_play(breezy, 60, 6);
    cr_expect_not(is_asleep(breezy));
    scene_play(s, 60, ASLEEP_BY);
    yure_node_wake(s->node);
    scene_frame(s, 1 / 60.0);
    cr_expect_not(is_asleep(s));
}

static void drift_slowly(scene *s)
{
    s->local[HAIR_BODY].translation[2] = (float)(0.015 * since_asleep(s));
}

Test(sleep, a_sleeping_chain_follows_a_slow_pose)
{
    AT_EACH_RATE (fps) {
        scene *s = hair(true);
        s->motion = drift_slowly;
        scene_play(s, fps, ASLEEP_BY);
        vec expected = v_add(scene_position(s, HAIR_TIP), VEC(0, 0, 0.045));
        scene_play(s, fps, 3);
        cr_expect(is_asleep(s));
        EXPECT_BELOW(v_distance(scene_position(s, HAIR_TIP), expected), 1e-4);
    }
}

enum { HAND = HAIR_TIP + 1 };

// `user` is the hand's speed.
static void reach_out(scene *s)
{
    s->local[HAND].translation[0] = (float)(0.1 - fmin(*(double *)s->user * since_asleep(s), 0.12));
}

static scene *hair_and_hand(bool sleeps, int32_t contact, double *speed)
{
    scene *s = hair_scene(1);
    s->def.sleep.enabled = sleeps;
    s->def.contact = contact;
    scene_add_bone(s, "hand", HAIR_BODY, VEC(0.1, 0.28, -0.1));
    scene_add_collider(s, HAND, sphere_shape(VEC(0, 0, 0), 0.05));
    s->motion = reach_out;
    s->user = speed;
    return s;
}

Test(sleep, no_collider_creeps_into_a_sleeping_chain)
{
    double speeds[] = {0.008, 0.05, 1};
    for (int i = 0; i < 6; i++) {
        scene *s = hair_and_hand(true, i / 3, &speeds[i % 3]);
        scene *awake = hair_and_hand(false, i / 3, &speeds[i % 3]);
        start_pair(s, awake, 60);
        EXPECT_BELOW(play_for_distance(s, awake, 60, 0.09 / speeds[i % 3]) / HAIR_LENGTH, 0.015);
        EXPECT_ABOVE(widest_swing(s), 5);
    }
}

Test(sleep, a_fast_collider_far_away_wakes_nothing)
{
    double speed = 1;
    scene *s = hair_and_hand(true, YURE_CONTACT_POINT, &speed);
    s->local[HAND].translation[2] = 2;
    scene_play(s, 60, ASLEEP_BY + 0.1);
    cr_expect(is_asleep(s));
}

Test(sleep, linked_chains_sleep_and_wake_together_and_others_alone)
{
    scene *s = scene_new(1);
    s->def.sleep.enabled = true;
    scene_add_bone(s, "body", YURE_NONE, VEC(0, 1, 0));
    int roots[3];
    for (int i = 0; i < 3; i++) {
        roots[i] = scene_add_strand(s, "strand", 0, VEC(0.1 * i, 0, 0), VEC(0, -0.1, 0), 4);
        scene_add_chain(s, roots[i]);
    }
    scene_add_link(s, roots[0] + 3, roots[1] + 3);
    scene_play(s, 60, 1);
    cr_expect(is_asleep(s));
    s->local[roots[0]].translation[2] = 0.05F;
    bool together = true;
    scene_frame(s, 1 / 60.0);
    cr_expect_eq(scene_counters(s).resting_particles, 4);
    for (int frame = 0; frame < 300; frame++) {
        scene_frame(s, 1 / 60.0);
        together &= scene_counters(s).resting_particles == 4 || is_asleep(s);
    }
    cr_expect(together && is_asleep(s));
}
