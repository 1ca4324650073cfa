// Colliders that a host changes in play, and chooses chains for.
#include "runtime/scenes/depth.h"
#include "runtime/scenes/trials.h"

// A ball on the body, so far to the side of the strand's middle.
static yure_shape ball_beside(const scene *s, double distance, double radius)
{
    vec middle = v_add(v_load(s->bones[HAIR_HEAD].rest.translation),
                       v_load(s->bones[HAIR_ROOT].rest.translation));
    return sphere_shape(v_add(middle, VEC(distance, -0.24, 0)), radius);
}

Test(changed_colliders, one_that_is_off_is_as_none_and_spares_those_after_it)
{
    for (int32_t contact = 0; contact < 2; contact++) {
        scene *s = shaken_hair(), *plain = shaken_hair();
        s->def.contact = plain->def.contact = contact;
        scene_add_collider(s, HAIR_BODY, ball_beside(s, 0.05, 0.08));
        scene_add_collider(s, HAIR_BODY, ball_beside(s, -0.1, 0.05));
        scene_add_collider(plain, HAIR_BODY, ball_beside(s, -0.1, 0.05));
        scene_start(s);
        MUST(yure_node_enable_collider(s->node, 0, false, NULL));
        EXPECT_BELOW(play_for_distance(s, plain, 144, 1), 1e-6);
        cr_expect_eq(yure_node_get_colliders(s->node, NULL, 0, 0), 1);
        MUST(yure_node_enable_collider(s->node, 0, true, NULL));
        EXPECT_ABOVE(play_for_distance(s, plain, 144, 1), 0.03);
    }
}

Test(changed_colliders, armour_that_is_put_on_lifts_hair_without_flinging_it)
{
    AT_EACH_RATE (fps) {
        scene *s = swept_hair(), *armoured = swept_hair();
        const yure_shape armour = ball_beside(s, 0.08, 0.14);
        scene_add_collider(s, HAIR_BODY, ball_beside(s, 0.08, 0.03));
        scene_add_collider(armoured, HAIR_BODY, armour);
        scene_play(s, fps, 0.5);
        MUST(yure_node_set_collider(s->node, 0, &armour, NULL));
        double widest = play_for_swing(s, fps, 3);
        EXPECT_BELOW(widest, play_for_swing(armoured, fps, 3) + 2);
        EXPECT_BELOW(scene_distance(s, armoured), 0.005);

        MUST(yure_node_set_collider(s->node, 0, NULL, NULL));
        scene_play(s, fps, 4);
        EXPECT_BELOW(widest_swing(s), 2);
    }
}

static double stroke(double time)
{
    return 0.2 - 0.3 * eased(time, 0.1, 0.4);
}

static void move_the_shape(scene *s)
{
    const yure_shape shape = ball_beside(s, stroke(s->time), 0.05);
    MUST(yure_node_set_collider(s->node, 0, &shape, NULL));
}

static void move_the_bone(scene *s)
{
    s->local[s->colliders[0].bone].translation[0] = (float)stroke(s->time);
}

Test(changed_colliders, one_that_is_moved_in_every_frame_pushes_as_an_animated_one)
{
    AT_EACH_RATE (fps) {
        scene *s = swept_hair(), *animated = swept_hair();
        scene_add_collider(s, scene_add_bone(s, "hand", HAIR_BODY, VEC(0, 0, 0)),
                           ball_beside(s, 0, 0.01));
        scene_add_collider(animated, scene_add_bone(animated, "hand", HAIR_BODY, VEC(0, 0, 0)),
                           ball_beside(s, 0, 0.05));
        s->motion = move_the_shape;
        animated->motion = move_the_bone;
        scene_start(s);
        scene_play(s, fps, 0.5);
        scene_play(animated, fps, 0.5);
        EXPECT_BELOW(v_distance(scene_position(s, HAIR_TIP), scene_position(animated, HAIR_TIP)),
                     0.002);
        EXPECT_ABOVE(widest_swing(s), 20);
    }
}

Test(changed_colliders, wake_sleeping_chains_and_come_back_with_a_snapshot)
{
    scene *s = swept_hair();
    s->def.sleep.enabled = true;
    scene_add_collider(s, HAIR_BODY, ball_beside(s, 0.05, 0.1));
    scene_play(s, 60, 4);
    cr_assert_gt(scene_counters(s).resting_particles, 0);
    size_t size = yure_node_snapshot_size(s->node);
    void *bytes = malloc(size);
    MUST(yure_node_save(s->node, bytes, size, NULL));
    MUST(yure_node_enable_collider(s->node, 0, false, NULL));
    scene_play(s, 60, 4);
    EXPECT_BELOW(widest_swing(s), 2);
    MUST(yure_node_restore(s->node, bytes, size, NULL));
    scene_play(s, 60, 1);
    EXPECT_ABOVE(widest_swing(s), 10);
    free(bytes);
}

Test(changed_colliders, bad_input_is_refused)
{
    scene *s = swept_hair();
    yure_shape shape = ball_beside(s, 0.05, -1);
    scene_add_collider(s, HAIR_BODY, ball_beside(s, 0.05, 0.1));
    scene_start(s);
    EXPECT_REFUSED(yure_node_set_collider(s->node, 0, &shape, &s->error), s->error,
                   YURE_ERROR_RANGE, "radius");
    EXPECT_REFUSED(yure_node_enable_collider(s->node, 1, true, &s->error), s->error,
                   YURE_ERROR_NOT_FOUND, "no collider 1");
}

Test(changed_colliders, one_from_outside_meets_only_the_chains_that_it_lists)
{
    scene *s = swept_hair();
    int other = scene_add_strand(s, "other", HAIR_HEAD,
                                 v_load(s->bones[HAIR_ROOT].rest.translation), VEC(0, -0.08, 0), 6);
    scene_add_chain(s, other)->tuning = s->chains[0].tuning;
    s->def.sleep.enabled = true;
    yure_world_collider balls[2];
    for (int i = 0; i < 2; i++) {
        yure_world_collider_init(&balls[i], sizeof balls[i]);
        balls[i].shape = sphere_shape(VEC(0.05, 1.36 + 5 * i, -0.1), 0.1);
    }
    s->frame.colliders = balls;
    s->frame.collider_count = 2;
    balls[0].chain_count = 1;
    for (int32_t chain = 0; chain < 2; chain++) {
        balls[0].chains = &chain;
        scene_play(s, 60, 4);
        EXPECT_ABOVE(scene_swing(s, (chain ? other : HAIR_ROOT) + 2), 10);
        EXPECT_BELOW(scene_swing(s, (chain ? HAIR_ROOT : other) + 2), 2);
    }
    balls[0].chains = INDICES(2);
    EXPECT_REFUSED(scene_try_frame(s, 0.01), s->error, YURE_ERROR_RANGE, "colliders[0].chains");
}
