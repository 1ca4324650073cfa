// Reset, warm-up, and handing motion to a rebuilt rig.
#include "runtime/scenes/trials.h"

static scene *sagging_hair(void)
{
    scene *s = hair_scene(1);
    s->chains[0].tuning.gravity[0] = 9.8F;
    return s;
}

Test(lifecycle, a_reset_node_plays_like_a_new_one)
{
    AT_EACH_RATE (fps) {
        scene *used = skirt_scene(1), *fresh = skirt_scene(1);
        used->def.sleep.enabled = fresh->def.sleep.enabled = true;
        used->motion = fresh->motion = kick;
        scene_play(used, fps, 0.9);
        yure_node_reset(used->node);
        fresh->time = used->time;
        scene_frame(used, 0);
        cr_expect_eq(play_for_distance(used, fresh, fps, 1), 0, "at %d fps", fps);
    }
}

Test(lifecycle, a_reset_keeps_tuning_and_forces)
{
    scene *s = hair_scene(1);
    yure_handle gust;
    scene_play(s, 60, 0.1);
    yure_tuning tuning = scene_tuning(s, 0);
    tuning.damping = 0.4F;
    scene_retune(s, 0, tuning);
    MUST(yure_node_add_gust(s->node, (float[]){1, 0, 0}, 0, 5, 0, &gust, NULL));
    yure_node_reset(s->node);
    EXPECT_ABOVE(play_for_swing(s, 60, 0.5), 5);
    cr_expect(scene_tuning(s, 0).damping == 0.4F && yure_node_is_running(s->node, gust));
}

Test(lifecycle, warm_up_equals_as_many_steps_on_the_first_pose)
{
    scene *played = sagging_hair(), *authored = sagging_hair(), *asked = sagging_hair();
    scene_play(played, 60, 0.5);
    authored->def.warm_up_steps = 30;
    scene_frame(authored, 0);
    scene_start(asked);
    MUST(yure_node_warm_up(asked->node, 30, NULL));
    scene_frame(asked, 0);
    cr_expect(show_same_bits(authored, played) && show_same_bits(asked, played));
    cr_expect_eq(scene_counters(asked).steps, 0);
    cr_expect_eq(play_for_distance(asked, played, 144, 0.5), 0);
}

Test(lifecycle, a_reset_repeats_the_rigs_warm_up)
{
    scene *s = sagging_hair();
    s->def.warm_up_steps = 30;
    scene_frame(s, 0);
    vec first = scene_position(s, HAIR_TIP);
    s->motion = shake;
    scene_play(s, 144, 0.7);
    yure_node_reset(s->node);
    scene_frame(s, 0);
    cr_expect_eq(v_distance(scene_position(s, HAIR_TIP), first), 0);
}

Test(lifecycle, warm_up_in_play_settles_the_chains_and_keeps_the_carried_time)
{
    scene *s = shaken_hair();
    scene_play(s, 144, 0.7);
    double carried = scene_counters(s).carried_time;
    MUST(yure_node_warm_up(s->node, 600, NULL));
    scene_frame(s, 0);
    cr_expect(carried > 0 && scene_counters(s).carried_time == carried);
    EXPECT_BELOW(v_distance(scene_particle(s, 5), scene_animated(s, HAIR_TIP).translation), 1e-4);
    EXPECT_REFUSED(yure_node_warm_up(s->node, -1, &s->error), s->error, YURE_ERROR_RANGE, "steps");
}

// Starts `next` where `s` is, as an editor does after rebuilding the rig.
static void hand_over(const scene *s, scene *next)
{
    scene_start(next);
    MUST(yure_node_take_motion(next->node, s->node, NULL));
    next->time = s->time;
    next->frames = s->frames;
}

Test(lifecycle, a_rebuilt_rig_goes_on_in_mid_swing)
{
    AT_EACH_RATE (fps) {
        scene *s = shaken_hair(), *rebuilt = shaken_hair();
        rebuilt->chains[0].tip_length = 0.05F;
        rebuilt->def.warm_up_steps = 100;
        scene_add_collider(rebuilt, HAIR_BODY, sphere_shape(VEC(5, 0, 0), 0.1));
        scene_play(s, fps, 0.7);
        hand_over(s, rebuilt);
        EXPECT_BELOW(play_for_distance(s, rebuilt, fps, 1), 1e-5);
    }
}

static void nod(scene *s)
{
    q_store(q_about(VEC(1, 0, 0), 30 * sin(6 * s->time)), s->local[HAIR_HEAD].rotation);
    s->local[HAIR_BODY].translation[0] = (float)(0.2 * sin(5 * s->time));
}

Test(lifecycle, a_rebuilt_rig_goes_on_while_the_pose_moves)
{
    AT_EACH_RATE (fps) {
        scene *s = hair_scene(1), *rebuilt = hair_scene(1);
        s->motion = rebuilt->motion = nod;
        scene_play(s, fps, 0.7);
        hand_over(s, rebuilt);
        EXPECT_BELOW(play_for_distance(s, rebuilt, fps, 1) / HAIR_LENGTH, 0.01);
    }
}

static scene *nodding_against_a_shoulder(void)
{
    scene *s = hair_scene(1);
    s->motion = nod;
    s->def.contact = YURE_CONTACT_SWEPT;
    s->chains[0].tuning.space = YURE_SPACE_BONE;
    s->chains[0].base_bone = HAIR_BODY;
    scene_add_collider(s, HAIR_BODY, sphere_shape(VEC(0, 0.3, 0.1), 0.1));
    return s;
}

// As when an editor's slider is dragged.
Test(lifecycle, a_rig_may_be_rebuilt_in_every_frame)
{
    AT_EACH_RATE (fps) {
        scene *steady = nodding_against_a_shoulder(), *s = nodding_against_a_shoulder();
        double distance = play_for_distance(s, steady, fps, 0.2);
        for (int frame = 0; frame < fps / 2; frame++) {
            scene *next = nodding_against_a_shoulder();
            if (frame % 2) // It comes and goes, and moves the base bone's place in the rig.
                scene_add_collider(next, HAIR_HEAD, sphere_shape(VEC(5, 0, 0), 0.1));
            hand_over(s, next);
            s = next;
            distance = worse(distance, play_for_distance(s, steady, fps, 1.0 / fps));
        }
        EXPECT_BELOW(distance / HAIR_LENGTH, 0.01);
    }
}

Test(lifecycle, bones_new_to_a_rebuilt_rig_start_at_rest)
{
    scene *s = shaken_hair(), *rebuilt = shaken_hair();
    int tail = scene_add_strand(s, "tail", HAIR_BODY, VEC(0, 0, -0.2), VEC(0, -0.1, 0), 3);
    scene_add_strand(rebuilt, "tail", HAIR_BODY, VEC(0, 0, -0.2), VEC(0, -0.1, 0), 3);
    scene_add_chain(rebuilt, tail);
    scene_play(s, 60, 0.4);
    hand_over(s, rebuilt);
    scene_frame(rebuilt, 0);
    EXPECT_ABOVE(scene_swing(rebuilt, HAIR_TIP), 1);
    EXPECT_BELOW(scene_distance(s, rebuilt), 1e-5);
}

Test(lifecycle, taking_motion_leaves_the_nodes_own_effects_their_time)
{
    scene *s = shaken_hair(), *rebuilt = shaken_hair();
    yure_handle gust;
    scene_play(s, 60, 2);
    scene_start(rebuilt);
    MUST(yure_node_add_gust(rebuilt->node, (float[]){1, 0, 0}, 0, 1, 0, &gust, NULL));
    MUST(yure_node_take_motion(rebuilt->node, s->node, NULL));
    scene_play(rebuilt, 60, 0.9);
    cr_expect(yure_node_is_running(rebuilt->node, gust));
    scene_play(rebuilt, 60, 0.2);
    cr_expect_not(yure_node_is_running(rebuilt->node, gust));
}

Test(lifecycle, motion_from_another_skeleton_is_refused)
{
    scene *hair = hair_scene(1), *skirt = skirt_scene(1);
    scene_start(hair);
    scene_start(skirt);
    EXPECT_REFUSED(yure_node_take_motion(hair->node, skirt->node, &hair->error), hair->error,
                   YURE_ERROR_BONE, "skeleton");
}
