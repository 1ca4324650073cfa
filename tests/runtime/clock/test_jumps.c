// Fast play is felt alike at every frame rate, and a jump is not felt at all, with no flag.
#include "runtime/scenes/trials.h"

static const vec ALIKE = {1, 1, 1};
static const double RATES[] = {15, 30, 50, 60, 144, 240};
#define AT_EACH_OF_RATES(fps) for (const double *(fps) = RATES; (fps) < RATES + 6; (fps)++)

/// A path along X with a turn about Y, as the component's motion or as the pose's.
typedef struct path {
    bool in_pose;
    double speed, turn_speed; ///< Metres and degrees a second, from `start` on.
    double start, ramp;       ///< Seconds. The speeds are reached evenly over `ramp`.
    double bob;               ///< Metres, in the pose.
    double jump, jump_turn;   ///< Metres and degrees, over `spread` seconds from `jump_time`.
    double jump_time, spread;
} path;

static void follow_path(scene *s)
{
    const path *p = s->user;
    const double since = fmax(s->time - p->start, 0), ramped = fmin(since, p->ramp);
    const double way = since - ramped + (p->ramp > 0 ? ramped * ramped / (2 * p->ramp) : 0);
    const double jumped = clamped((s->time - p->jump_time) / fmax(p->spread, 1e-9), 0, 1);
    const double x = p->speed * way + p->jump * jumped;
    const double yaw = p->turn_speed * way + p->jump_turn * jumped;
    s->local[HAIR_BODY].translation[1] = (float)(1 + p->bob * sin(4 * M_PI * s->time));
    if (p->in_pose) {
        s->local[HAIR_BODY].translation[0] = (float)x;
        q_store(q_about(VEC(0, 1, 0), yaw), s->local[HAIR_BODY].rotation);
    } else {
        scene_place(s, x);
        scene_yaw(s, yaw);
    }
}

enum { KINDS = 6 };

/// Each kind feels the component's motion in another way.
static scene *hair_on(path p, int kind)
{
    scene *s = hair_scene(1);
    yure_chain_def *chain = &s->chains[0];
    MUST(yure_tuning_apply_model_preset(&chain->tuning, YURE_MODEL_KAWAII, "hair", NULL));
    chain->tuning.inertia = kind == 1 ? YURE_INERTIA_ACCELERATION : YURE_INERTIA_VELOCITY;
    chain->tuning.space = kind == 2 || kind == 3 ? YURE_SPACE_WORLD : YURE_SPACE_COMPONENT;
    if (kind == 3) {
        chain->model = YURE_MODEL_VRM;
        chain->tuning.stiffness = 1;
        chain->tuning.damping = 0.4F;
        chain->tuning.gravity[1] = -0.2F;
    }
    if (kind >= 4) { // The defaults, free and then lying on a back.
        chain->model = YURE_MODEL_STRAND;
        MUST(yure_tuning_apply_preset(&chain->tuning, "hair", NULL));
        s->def.contact = YURE_CONTACT_SWEPT;
    }
    if (kind == 5)
        scene_add_collider(s, HAIR_HEAD, plane_shape(VEC(0, 0, -0.07), VEC(0, 0.3, -1)));
    s->user = (void *)scene_keep(&p, sizeof p);
    s->motion = follow_path;
    return s;
}

static scene *feeling_all(scene *s)
{
    s->def.teleport_distance = s->def.teleport_angle = 0;
    return s;
}

Test(jumps, fast_play_is_felt_whole_at_any_frame_rate)
{
    const path paths[] = {{.speed = 150},
                          {.speed = 150, .start = 0.2, .ramp = 1},
                          {.speed = 11, .start = 0.31},
                          {.turn_speed = 1440},
                          {.turn_speed = -1440, .start = 0.31},
                          {.speed = 6, .turn_speed = 1440, .start = 0.2, .ramp = 0.2}};
    AT_EACH_OF_RATES (fps)
        for (int i = 0; i < 12; i++) {
            path p = paths[i / 2];
            p.in_pose = i % 2;
            scene *s = hair_on(p, 0), *plain = feeling_all(hair_on(p, 0));
            cr_expect_eq(play_for_distance(s, plain, *fps, 1.5), 0, "path %d at %g fps", i, *fps);
            cr_expect_eq(scene_counters(s).total_teleports, 0);
        }
}

Test(jumps, a_start_too_sudden_to_tell_from_a_jump_is_felt_late_but_alike)
{
    AT_EACH_OF_RATES (fps)
        for (int i = 0; i < 4; i++) {
            path p = {.in_pose = i % 2, .speed = i / 2 ? 150 : 40, .start = 1};
            scene *s = hair_on(p, 0);
            p.start += 1 / 15.0;
            EXPECT_BELOW(play_for_angle(s, feeling_all(hair_on(p, 0)), ALIKE, *fps, 1.6), 0.2);
            EXPECT_ABOVE(widest_swing(s), 60);
            cr_expect_eq(scene_counters(s).total_teleports, 0, "%d at %g fps", i, *fps);
        }
}

static double twitch(path p, int kind, double fps, bool is_told)
{
    path smooth = p;
    smooth.jump = smooth.jump_turn = 0;
    scene *s = hair_on(p, kind), *plain = hair_on(smooth, kind);
    const vec mirror = p.in_pose && p.jump_turn != 0 ? VEC(-1, 1, -1) : ALIKE;
    double most = 0;
    play_for_angle(s, plain, ALIKE, fps, 0);
    while (s->time < p.jump_time + 1) {
        const bool jumps = s->time <= p.jump_time && s->time + 1 / fps > p.jump_time;
        s->frame.teleport = is_told && jumps && !p.in_pose;
        s->frame.cut = is_told && jumps && p.in_pose;
        scene_frame(s, 1 / fps);
        scene_frame(plain, 1 / fps);
        if (s->time > p.jump_time)
            most = worse(most, widest_angle_between(s, plain, mirror));
    }
    cr_expect_eq(scene_counters(s).total_teleports, !is_told || !p.in_pose, "at %g fps", fps);
    return most;
}

Test(jumps, a_runner_does_not_twitch_at_a_jump)
{
    const double jumps[] = {-1.8, 2.5, 40};
    AT_EACH_OF_RATES (fps)
        for (int i = 0; i < 12 * KINDS; i++) {
            const path p = {
                .in_pose = i % 2, .speed = 4, .jump = jumps[i / 4 % 3], .jump_time = 0.507};
            EXPECT_BELOW(twitch(p, i / 12, *fps, i / 2 % 2), 0.2);
        }
}

Test(jumps, a_bobbing_runner_hardly_twitches_at_a_looping_root)
{
    AT_EACH_RATE (fps)
        for (int phase = 0; phase < 8; phase++) {
            const path p = {.in_pose = true,
                            .speed = 1.4,
                            .bob = 0.03,
                            .jump = -0.7,
                            .jump_time = 0.507 + phase / 16.0};
            EXPECT_BELOW(twitch(p, 0, fps, false), 5);
        }
}

Test(jumps, a_snap_turn_is_not_felt)
{
    AT_EACH_OF_RATES (fps)
        for (int i = 0; i < 2 * KINDS; i++) {
            const path p = {
                .in_pose = i % 2, .turn_speed = 200, .jump_turn = 180, .jump_time = 0.507};
            EXPECT_BELOW(twitch(p, i / 2, *fps, false), 0.2);
        }
}

Test(jumps, a_jump_that_keys_spread_over_frames_is_not_felt)
{
    for (const double *fps = RATES + 1; fps < RATES + 6; fps++)
        for (int i = 0; i < 16; i++) {
            const int key = 30 + i / 2;
            const path p = {.in_pose = true,
                            .speed = 1.4,
                            .jump = -1.8,
                            .jump_time = key / 60.0 + 1e-7,
                            .spread = i % 2 ? 1 / 30.0 : 1 / 60.0};
            EXPECT_BELOW(twitch(p, 0, *fps, false), 0.2);
        }
}

static void scrub(scene *s)
{
    const double side = s->frames % 2 ? -1 : 1;
    s->local[HAIR_BODY].translation[0] = (float)(side * (1 + s->frames % 5));
    q_store(q_about(VEC(0, 1, 0), 77 * s->frames), s->local[HAIR_BODY].rotation);
}

Test(jumps, a_scrubbed_scene_leaves_the_chains_hanging)
{
    AT_EACH_RATE (fps) {
        scene *s = hair_scene(1);
        scene_play(s, fps, 0.2);
        s->motion = scrub;
        EXPECT_BELOW(play_for_swing(s, fps, 1), 0.01);
    }
}

Test(jumps, a_teleport_within_a_hitch_is_not_taken_for_a_run)
{
    scene *s = hair_scene(1);
    scene_play(s, 60, 0.2);
    scene_place(s, 3);
    scene_frame(s, 1);
    cr_expect(scene_counters(s).teleported);
    EXPECT_BELOW(play_for_swing(s, 60, 1), 0.01);
}

static void run_on_a_slow_tick(scene *s)
{
    scene_place(s, 8 * floor(s->time * 50) / 50);
}

Test(jumps, a_body_that_moves_in_ticks_is_felt)
{
    scene *s = hair_scene(1), *plain = feeling_all(hair_scene(1));
    s->motion = plain->motion = run_on_a_slow_tick;
    play_for_angle(s, plain, ALIKE, 240, 2);
    EXPECT_BELOW(play_for_angle(s, plain, ALIKE, 240, 1), 0.1);
    cr_expect_eq(scene_counters(s).total_teleports, 0);
}

Test(jumps, lost_time_keeps_a_runners_look)
{
    for (int i = 0; i < 8 * KINDS; i++) {
        const double fps = i % 2 ? 4 : 10;
        const path p = {.in_pose = i / 2 % 2, .speed = i / 4 % 2 ? 15 : 5};
        scene *s = hair_on(p, i / 8), *full = hair_on(p, i / 8);
        scene_play(s, fps, 8);
        scene_play(full, 60, 8);
        EXPECT_BELOW(widest_angle_between(s, full, ALIKE), 0.5);
    }
}

static scene *warmed(scene *s)
{
    s->def.warm_up_steps = 240;
    return s;
}

Test(jumps, warm_up_settles_a_runner_into_her_running_shape)
{
    AT_EACH_RATE (fps)
        for (int i = 0; i < 2 * KINDS; i++) {
            const path p = {.in_pose = i % 2, .speed = 4};
            scene *s = warmed(hair_on(p, i / 2)), *settled = hair_on(p, i / 2);
            scene_play(settled, fps, 4);
            scene_play(s, fps, 0);
            EXPECT_BELOW(play_for_angle(s, settled, ALIKE, fps, 0.3), 0.2);
            yure_node_reset(s->node);
            EXPECT_BELOW(play_for_angle(s, settled, ALIKE, fps, 0.3), 0.2);
            MUST(yure_node_warm_up(s->node, 30, NULL));
            EXPECT_BELOW(play_for_angle(s, settled, ALIKE, fps, 0.3), 0.2);
        }
}
