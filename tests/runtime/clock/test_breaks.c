// Hitches, pauses, teleports and cuts: none may whip a chain.
#include "runtime/scenes/trials.h"

static const vec ALIKE = {1, 1, 1};

static void run(scene *s)
{
    scene_place(s, 3 * s->time);
    s->local[HAIR_BODY].translation[1] = (float)(1 + 0.04 * sin(6 * M_PI * s->time));
    q_store(q_about(VEC(0, 1, 0), 15 * sin(3 * M_PI * s->time)), s->local[HAIR_BODY].rotation);
}

// The same run, as a clip that travels inside a component that stands still.
static void run_in_the_pose(scene *s)
{
    run(s);
    s->local[HAIR_BODY].translation[0] = (float)(3 * s->time);
    scene_place(s, 0);
}

static scene *runner(int kind)
{
    scene *s = hair_scene(1);
    MUST(yure_tuning_apply_model_preset(&s->chains[0].tuning, YURE_MODEL_KAWAII, "hair", NULL));
    s->chains[0].tuning.limit_angle = 0;
    s->chains[0].tuning.stiffness = 0.2F; // so that the usual swing leaves room to exceed it
    s->motion = kind == 2 ? run_in_the_pose : run;
    s->chains[0].tuning.space = kind == 1 ? YURE_SPACE_WORLD : YURE_SPACE_COMPONENT;
    return s;
}

static void expect_no_whip_after(double hitch)
{
    AT_EACH_RATE (fps)
        for (int kind = 0; kind < 3; kind++) {
            scene *s = runner(kind);
            scene_play(s, fps, 2);
            double usual = play_for_swing(s, fps, 1);
            scene_frame(s, hitch);
            cr_expect_eq(scene_counters(s).steps, 4);
            double swing = widest_swing(s);
            EXPECT_BELOW(worse(swing, play_for_swing(s, fps, 2)) / usual, 1.5);
        }
}

Test(breaks, swing_stays_usual_after_a_hitch_in_a_run)
{
    expect_no_whip_after(0.6);
}

Test(breaks, five_seconds_without_an_update_cost_four_steps)
{
    expect_no_whip_after(5);
}

static void run_on_the_spot(scene *s)
{
    run(s);
    scene_place(s, 0);
}

Test(breaks, without_drag_a_hitch_in_a_run_is_like_one_on_the_spot)
{
    AT_EACH_RATE (fps) {
        scene *s = runner(0), *on_the_spot = runner(0);
        on_the_spot->motion = run_on_the_spot;
        s->chains[0].tuning.inertia = YURE_INERTIA_ACCELERATION;
        play_for_angle(s, on_the_spot, ALIKE, fps, 3);
        play_for_angle(s, on_the_spot, ALIKE, 1 / 0.6, 0.6);
        EXPECT_BELOW(play_for_angle(s, on_the_spot, ALIKE, fps, 1), 0.1);
        play_for_angle(s, on_the_spot, ALIKE, 1 / 5.0, 5);
        EXPECT_BELOW(play_for_angle(s, on_the_spot, ALIKE, fps, 1), 0.1);
    }
}

Test(breaks, a_pause_holds_the_picture_and_leaves_no_trace)
{
    AT_EACH_RATE (fps) {
        scene *paused = shaken_hair(), *plain = shaken_hair();
        play_for_distance(paused, plain, fps, 0.7);
        bool held = true;
        for (int frame = 0; frame < 120; frame++) {
            scene_frame(paused, 0);
            held &= show_same_bits(paused, plain);
        }
        cr_expect(held, "at %d fps", fps);
        cr_expect_eq(play_for_distance(paused, plain, fps, 2), 0);
    }
}

Test(breaks, a_half_turn_in_one_frame_is_a_teleport)
{
    AT_EACH_RATE (fps) {
        scene *s = hair_scene(1);
        scene_play(s, fps, 0.5);
        scene_yaw(s, 180);
        scene_frame(s, 1.0 / fps);
        cr_expect(scene_counters(s).teleported);
        EXPECT_BELOW(play_for_swing(s, fps, 1), 0.001);
        cr_expect(!scene_counters(s).teleported && scene_counters(s).total_teleports == 1);
    }
}

static void spin(scene *s)
{
    scene_yaw(s, 200 * s->time);
}

static void spin_with_wrapped_yaw(scene *s)
{
    scene_yaw(s, remainder(200 * s->time, 360));
}

Test(breaks, yaw_may_wrap)
{
    AT_EACH_RATE (fps) {
        scene *plain = hair_scene(1), *wrapped = hair_scene(1);
        plain->motion = spin;
        wrapped->motion = spin_with_wrapped_yaw;
        EXPECT_BELOW(play_for_angle(plain, wrapped, ALIKE, fps, 4), 0.01);
        cr_expect_eq(scene_counters(wrapped).total_teleports, 0);
    }
}

static void run_with_flipping_signs(scene *s)
{
    run(s);
    for (int i = 0; i < 4 && s->frames % 3 == 1; i++)
        s->local[HAIR_BODY].rotation[i] *= -1;
    s->frame.component.rotation[3] = s->frames % 2 ? -1 : 1;
}

Test(breaks, quaternions_may_flip_sign)
{
    AT_EACH_RATE (fps) {
        scene *scenes[] = {runner(0), runner(0)};
        scenes[1]->motion = run_with_flipping_signs;
        for (int i = 0; i < 2; i++) { // These read rotations between frames.
            scenes[i]->chains[0].tuning.planar = YURE_AXIS_Z;
            scenes[i]->chains[0].tuning.space = YURE_SPACE_BONE;
            scenes[i]->chains[0].base_bone = HAIR_HEAD;
            scene_add_collider(scenes[i], HAIR_BODY,
                               box_shape(VEC(-0.3, 0.3, -0.1), NO_TURN, VEC(0.1, 0.1, 0.3)));
        }
        EXPECT_BELOW(play_for_angle(scenes[0], scenes[1], ALIKE, fps, 2), 0.01);
        cr_expect_eq(scene_counters(scenes[1]).total_teleports, 0);
    }
}

static void jump(scene *s, bool is_cut)
{
    if (is_cut) {
        s->local[HAIR_BODY].translation[0] = 0.5F;
        q_store(q_about(VEC(0, 1, 0), 120), s->local[HAIR_BODY].rotation);
    } else {
        scene_place(s, 1);
    }
    s->frame.cut = is_cut;
    s->frame.teleport = !is_cut;
    scene_frame(s, 1 / 240.0);
    s->frame.cut = s->frame.teleport = false;
}

Test(breaks, a_reported_jump_never_whips_in_any_frame_of_a_step)
{
    for (int i = 0; i < 24; i++) {
        scene *s = hair_scene(1);
        s->chains[0].tuning.space = i / 8;
        s->chains[0].base_bone = HAIR_HEAD;
        scene_play(s, 240, (40 + i % 4) / 240.0);
        jump(s, i / 4 % 2);
        cr_expect_eq(scene_counters(s).steps, i % 4 == 3);
        double swing = widest_swing(s);
        EXPECT_BELOW(worse(swing, play_for_swing(s, 240, 1)), 0.01);
    }
}

Test(breaks, a_cut_carries_the_swing_over_turned_with_the_root)
{
    scene *plain = hair_scene(1), *cut = hair_scene(1);
    scene *both[] = {plain, cut};
    for (int i = 0; i < 2; i++) {
        scene_start(both[i]);
        MUST(yure_node_add_impulse(both[i]->node, (float[]){1, 0, 0}, NULL));
        scene_play(both[i], 240, 21 / 240.0);
    }
    jump(cut, true);
    scene_frame(plain, 1 / 240.0);
    play_for_distance(plain, cut, 240, 0.05);
    vec expected = x_point(scene_animated(cut, HAIR_BODY),
                           v_sub(scene_position(plain, HAIR_TIP), VEC(0, 1, 0)));
    EXPECT_ABOVE(widest_swing(plain), 5);
    EXPECT_BELOW(v_distance(scene_position(cut, HAIR_TIP), expected), 1e-4);
}

static bool is_teleport(float distance_limit, float angle_limit, double metres, double degrees,
                        double seconds)
{
    scene *s = hair_scene(100);
    s->def.teleport_distance = 300 * distance_limit;
    s->def.teleport_angle = 10 * angle_limit;
    scene_frame(s, 0);
    scene_place(s, metres);
    scene_yaw(s, degrees);
    scene_frame(s, seconds);
    return scene_counters(s).teleported;
}

Test(breaks, teleports_are_detected_by_their_thresholds)
{
    cr_expect(!is_teleport(1, 1, 2.9, 0, 1 / 60.0) && is_teleport(1, 1, 3.1, 0, 1 / 60.0));
    cr_expect(!is_teleport(1, 1, 0, 9.9, 1 / 240.0) && is_teleport(1, 1, 0, 10.1, 1 / 240.0));
    cr_expect(!is_teleport(1, 1, 0, 19.9, 1 / 30.0) && is_teleport(1, 1, 0, 20.1, 1 / 30.0));
    cr_expect(!is_teleport(0, 0, 50, 170, 1 / 60.0));
}

Test(breaks, toggling_fixed_substepping_in_mid_swing_is_smooth)
{
    AT_EACH_RATE (fps)
        for (int i = 0; i < 8; i++) {
            scene *toggled = shaken_hair(), *plain = shaken_hair();
            toggled->settings.fixed_substepping = plain->settings.fixed_substepping = i % 2;
            double usual = play_for_speed(plain, HAIR_TIP, fps, 2);
            scene_play(toggled, fps, 1 + 0.047 * i);
            toggled->settings.fixed_substepping = !(i % 2);
            // Soon after, each path's own damping shows, which differs by design.
            EXPECT_BELOW(play_for_speed(toggled, HAIR_TIP, fps, i % 2 ? 0.1 : 0.07) / usual, 1.5);
        }
}

Test(breaks, every_third_frame_follows_the_path_of_20_fps)
{
    AT_EACH_RATE (fps) {
        scene *distant = shaken_hair();
        distant->settings.max_substeps = fps == 30 ? 6 : 4;
        double drift = play_for_drift(distant, shaken_hair(), HAIR_TIP, fps / 3.0, 4, 1);
        EXPECT_BELOW(drift / HAIR_LENGTH, fps == 30 ? 0.1 : 0.025);
        cr_expect_eq(scene_counters(distant).total_discarded_time, 0);
    }
}

Test(breaks, a_pose_with_a_nan_is_refused_and_forgotten)
{
    AT_EACH_RATE (fps)
        for (int value = 0; value < 10; value++) {
            scene *s = shaken_hair(), *plain = shaken_hair();
            s->frame.pose_space = plain->frame.pose_space = value % 2;
            play_for_distance(s, plain, fps, 0.7);
            scene_prepare(s, 1.0 / fps);
            memcpy((char *)&s->given[HAIR_ROOT + value % 6] + value * sizeof(float), &(float){NAN},
                   sizeof(float));
            memcpy(s->shown, plain->shown, sizeof s->shown);
            EXPECT_REFUSED(yure_node_evaluate(s->node, &s->frame, &s->error), s->error,
                           YURE_ERROR_RANGE, "hair_");
            cr_expect(show_same_bits(s, plain));
            cr_expect_eq(play_for_distance(s, plain, fps, 1), 0);
        }
}
