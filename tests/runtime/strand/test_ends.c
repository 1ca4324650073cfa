// Pins, jiggle and tips.
#include "strands.h"

static void rattle(scene *s)
{
    v_store(
        v_times(VEC(0.03 * sin(9 * s->time), 0.03 * sin(15 * s->time), 0.08 * sin(9.4 * s->time)),
                eased(s->time, 0, 0.2)),
        s->local[HIPS].translation);
}

/// Half an ellipse from the root to a clasp, which is the last bone.
static scene *necklace(int bones, const char *preset)
{
    scene *s = heavy_strand(bones, HANGING, preset);
    for (int i = 1; i <= bones; i++) {
        const double from = M_PI * (i - 1) / bones;
        const double to = M_PI * i / bones;
        v_store(VEC(0.11 * (cos(from) - cos(to)), 0.16 * (sin(from) - sin(to)), 0),
                s->bones[ROOT + i].rest.translation);
        s->local[ROOT + i] = s->bones[ROOT + i].rest;
    }
    s->chains[0].pin_to = scene_add_bone(s, "clasp", HIPS, VEC(0.22, 0, 0));
    return s;
}

static double play_for_gap(scene *s, double fps, double seconds)
{
    double most = 0;
    for (int frame = 0; frame < fps * seconds; frame++) {
        scene_play(s, fps, 1 / fps);
        most = worse(most, v_distance(end_of(s), scene_position(s, last_bone(s) - 1)));
    }
    return most;
}

Test(strand_pins, a_shaken_necklace_stays_at_its_clasp)
{
    const char *presets[] = {NULL, "strap", "ear"};
    for (int i = 0; i < 3; i++)
        AT_EACH_RATE (fps) {
            scene *s = necklace(fps == 60 ? 40 : 10, presets[i]);
            s->frame.pose_space = i == 1 ? YURE_POSE_LOCAL : YURE_POSE_COMPONENT;
            s->motion = rattle;
            EXPECT_BELOW(play_for_gap(s, fps, 2), 0.003);
            EXPECT_ABOVE(play_for_swing(s, fps, 1), 2);
        }
}

Test(strand_pins, a_pin_wins_over_a_cone_and_wakes_a_sleeper)
{
    scene *s = necklace(10, "strap");
    s->chains[0].tuning.limit_angle = 10;
    s->def.sleep.enabled = true;
    scene_play(s, 60, 5);
    cr_expect_gt(scene_counters(s).resting_particles, 0);
    for (int frame = 0; frame < 30; frame++) {
        s->local[last_bone(s)].translation[1] -= 0.01F;
        EXPECT_BELOW(play_for_gap(s, 60, 1 / 60.0), 0.003);
    }
}

Test(strand_pins, a_pin_out_of_reach_pulls_the_strand_straight)
{
    scene *s = necklace(10, "strap");
    s->local[last_bone(s)].translation[0] = 2;
    scene_play(s, 60, 1);
    EXPECT_BELOW(play_for_speed(s, ROOT + 5, 60, 0.5), 0.001);
    for (int bone = ROOT + 1; bone < last_bone(s); bone++)
        EXPECT_NEAR(off_plumb(s, bone), 90, 1);
}

static void pin_at(scene *s, uint32_t particle, int32_t space, vec at)
{
    MUST(yure_node_pin(s->node, particle, space, (const double[]){at.x, at.y, at.z}, NULL));
}

Test(strand_pins, a_hand_takes_a_tail_leads_it_and_lets_go)
{
    AT_EACH_RATE (fps) {
        scene *s = heavy_strand(10, VEC(0, -0.6, 0), "tail");
        s->frame.component.position[0] = 1000;
        scene_play(s, fps, 0.1);
        double gap = 0;
        for (int frame = 1; frame <= 2 * fps; frame++) {
            const double time = (double)frame / fps;
            const vec hand = VEC(1000 + 0.3 * cos(3 * time), -0.1, 0.3 * sin(3 * time));
            pin_at(s, 7, YURE_SPACE_WORLD, hand);
            scene_frame(s, 1.0 / fps);
            gap = worse(gap, time > 0.5 ? v_distance(scene_world_position(s, ROOT + 7), hand) : 0);
        }
        EXPECT_BELOW(gap, 0.003);
        EXPECT_BELOW(scene_position(s, ROOT + 10).y, -0.2);
        yure_node_release(s->node, 7);
        scene_play(s, fps, 3);
        EXPECT_BELOW(widest_swing(s), 0.5);
    }
}

Test(strand_pins, pins_last_through_snapshots_and_rebuilt_rigs)
{
    const vec hand = VEC(0.2, -0.1, 0);
    scene *s = heavy_strand(6, HANGING, "hair");
    scene *restored = heavy_strand(6, HANGING, "hair");
    scene *rebuilt = heavy_strand(6, HANGING, "strap");
    scene_start(restored);
    scene_start(rebuilt);
    scene_play(s, 60, 0);
    pin_at(s, 6, YURE_SPACE_COMPONENT, hand);
    scene_play(s, 60, 0.1);
    char bytes[32768];
    MUST(yure_node_save(s->node, bytes, sizeof bytes, NULL));
    MUST(yure_node_restore(restored->node, bytes, sizeof bytes, NULL));
    MUST(yure_node_take_motion(rebuilt->node, s->node, NULL));
    for (int frame = 0; frame < 60; frame++) {
        scene_frame(s, 1 / 60.0);
        scene_frame(restored, 1 / 60.0);
        scene_frame(rebuilt, 1 / 60.0);
    }
    cr_expect(show_same_bits(s, restored));
    EXPECT_BELOW(v_distance(end_of(rebuilt), hand), 0.001);
}

Test(strand_pins, what_cannot_be_pinned_is_refused)
{
    const double at[] = {0, 0, 0};
    yure_error error;
    scene *s = strand_scene(12, HANGING);
    scene_start(s);
    EXPECT_REFUSED(yure_node_pin(s->node, 0, YURE_SPACE_WORLD, at, &error), error,
                   YURE_ERROR_ARGUMENT, "root");
    EXPECT_REFUSED(yure_node_pin(s->node, 99, YURE_SPACE_WORLD, at, &error), error,
                   YURE_ERROR_RANGE, "particle");
    EXPECT_REFUSED(yure_node_pin(s->node, 1, YURE_SPACE_BONE, at, &error), error, YURE_ERROR_RANGE,
                   "space");
    EXPECT_REFUSED(yure_node_pin(s->node, 1, YURE_SPACE_WORLD, (const double[]){0, NAN, 0}, &error),
                   error, YURE_ERROR_RANGE, "position");
    for (uint32_t particle = 1; particle <= YURE_MAX_PINS; particle++)
        pin_at(s, particle, YURE_SPACE_WORLD, VEC(0, 0, 0));
    EXPECT_REFUSED(yure_node_pin(s->node, 9, YURE_SPACE_WORLD, at, &error), error, YURE_ERROR_RANGE,
                   "release");

    scene *kawaii = necklace(4, NULL);
    kawaii->chains[0].model = YURE_MODEL_KAWAII;
    EXPECT_REFUSED(scene_try_start(kawaii), kawaii->error, YURE_ERROR_ARGUMENT, "pin_to");
}

static scene *lone_bone(const char *preset)
{
    scene *s = heavy_strand(1, HANGING, preset);
    s->def.bone_count--;
    v_store(VEC(0, 0.1, 0.1), s->bones[ROOT].rest.translation);
    s->local[ROOT] = s->bones[ROOT].rest;
    return s;
}

static void bounce(scene *s)
{
    s->local[HIPS].translation[1] =
        (float)(*(double *)s->user * sin(14 * s->time) * eased(s->time, 0, 0.3));
    q_store(q_about(VEC(0, 1, 0), 70), s->local[HIPS].rotation);
}

Test(strand_jiggle, a_lone_bone_bobs_within_a_limit_and_does_not_turn)
{
    for (int i = 0; i < 4; i++) {
        scene *s = lone_bone("jiggle");
        s->frame.pose_space = i % 2 ? YURE_POSE_LOCAL : YURE_POSE_COMPONENT;
        s->motion = bounce;
        s->user = &(double){i < 2 ? 0.04 : 0.5};
        double farthest = 0;
        for (int frame = 0; frame < 100; frame++) {
            scene_play(s, 75, 1 / 75.0);
            const xform shown = scene_shown(s, ROOT);
            const xform animated = scene_animated(s, ROOT);
            const vec shift = v_sub(shown.translation, animated.translation);
            farthest = worse(farthest, v_length(shift));
            EXPECT_BELOW(q_angle(shown.rotation, animated.rotation), 1e-3);
            EXPECT_BELOW(v_distance(shown.scale, animated.scale), 1e-6);
            EXPECT_BELOW(hypot(shift.x, shift.z), i < 2 ? 0.001 : 0.04);
        }
        EXPECT_ABOVE(farthest, 0.005);
        EXPECT_BELOW(farthest, 0.04);
    }
}

Test(strand_tips, a_lone_ear_swings)
{
    scene *s = lone_bone("ear");
    s->motion = rattle;
    double widest = 0;
    for (int frame = 0; frame < 60; frame++) {
        scene_play(s, 60, 1 / 60.0);
        widest = worse(widest, q_angle(scene_shown(s, ROOT).rotation, NO_TURN));
    }
    EXPECT_ABOVE(widest, 5);
    EXPECT_BELOW(widest, 35);
}

Test(strand_tips, the_last_bone_bends_on)
{
    scene *s = heavy_strand(3, VEC(0.4, 0, 0), NULL);
    scene_play(s, 60, 2);
    EXPECT_ABOVE(q_angle(scene_shown(s, ROOT + 3).rotation, NO_TURN),
                 q_angle(scene_shown(s, ROOT + 2).rotation, NO_TURN) + 1.5);
}
