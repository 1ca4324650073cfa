// Skirts that differ from the usual one in how they are made, on a leg that kicks past the waist.
#include "runtime/scenes/depth.h"
#include "runtime/scenes/trials.h"

static leg_swing high_kick = {SKIRT_LEFT_LEG, 70, 140, 0.2, false};

static scene *as_strands(scene *s)
{
    s->chains[0].model = YURE_MODEL_STRAND;
    yure_tuning_apply_preset(&s->chains[0].tuning, "skirt", NULL);
    return s;
}

static void turn_capsules_round(scene *s)
{
    for (int leg = 0; leg < 2; leg++)
        s->colliders[leg].shape = capsule_shape(VEC(0, -0.44, 0), VEC(0, 0, 0), 0.06);
}

// It leaves out one link of each row.
static void open_it_like_a_coat(scene *s)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < s->def.link_count; i++)
        if (i % SKIRT_STRANDS != 5)
            s->links[kept++] = s->links[i];
    s->def.link_count = kept;
}

static void give_each_strand_a_chain(scene *s)
{
    s->chains[0].root_count = 1;
    for (int strand = 1; strand < SKIRT_STRANDS; strand++) {
        yure_chain_def *chain = scene_add_chain(s, skirt_bone(strand, 0));
        chain->model = s->chains[0].model;
        chain->tuning = s->chains[0].tuning;
    }
}

static void mirror_the_hips(scene *s)
{
    s->local[SKIRT_HIPS].scale[0] = -1;
}

Test(garments, come_home_however_they_are_made)
{
    void (*const changes[])(scene *) = {turn_capsules_round, open_it_like_a_coat,
                                        give_each_strand_a_chain, mirror_the_hips};
    for (int i = 0; i < 4; i++) {
        scene *s = as_strands(swinging_skirt(&high_kick)), *still = as_strands(skirt_scene(1));
        changes[i](s);
        changes[i](still);
        scene_play(s, 60, 3.3);
        scene_play(still, 60, 3.3);
        cr_expect_lt(scene_distance(s, still), 0.005, "change %d: %g m", i,
                     scene_distance(s, still));
    }
}

Test(garments, a_mirrored_one_lies_as_the_mirror_image)
{
    leg_swing held = {SKIRT_LEFT_LEG, 60, 80, 0.3, true};
    scene *plain = as_strands(swinging_skirt(&held)), *mirrored = as_strands(swinging_skirt(&held));
    mirror_the_hips(mirrored);
    scene_play(plain, 60, 3);
    scene_play(mirrored, 60, 3);
    for (int bone = SKIRT_FIRST; bone < (int)plain->def.bone_count; bone++)
        EXPECT_BELOW(v_distance(v_mul(scene_position(mirrored, bone), VEC(-1, 1, 1)),
                                scene_position(plain, bone)),
                     0.001);
}

Test(garments, one_that_is_linked_only_at_its_hem_keeps_its_bones_outside)
{
    leg_swing swing = {SKIRT_LEFT_LEG, 56, 70, 0.25, false};
    scene *s = as_strands(swinging_skirt(&swing));
    s->def.link_count = SKIRT_STRANDS;
    for (int strand = 0; strand < SKIRT_STRANDS; strand++)
        s->links[strand] = s->links[(SKIRT_ROWS - 2) * SKIRT_STRANDS + strand];
    double depth = 0;
    scene_frame(s, 0);
    s->def.link_count = 0; // So that only the bones are measured.
    for (; s->time < 2.5; scene_frame(s, 1.0 / 60))
        depth = worse(depth, scene_depth(s));
    EXPECT_BELOW(depth, 0.005);
}

static void twirl(scene *s)
{
    q_store(q_about(VEC(0, 1, 0), 540 * s->time * eased(s->time, 0, 1)),
            s->local[SKIRT_HIPS].rotation);
}

static double hem_width(const scene *s)
{
    return v_distance(scene_position(s, skirt_bone(0, SKIRT_ROWS - 1)),
                      scene_position(s, skirt_bone(SKIRT_STRANDS / 2, SKIRT_ROWS - 1)));
}

Test(garments, a_spin_flares_one_though_it_is_linked)
{
    scene *s = as_strands(skirt_scene(1));
    s->motion = twirl;
    scene_frame(s, 0);
    const double at_rest = hem_width(s);
    scene_play(s, 60, 3);
    EXPECT_ABOVE(hem_width(s) / at_rest, 1.1);
}

Test(garments, a_hand_can_hold_a_hem_out_to_the_side)
{
    scene *s = as_strands(skirt_scene(1));
    const int hem = skirt_bone(0, SKIRT_ROWS - 1);
    const double hand[3] = {0.25, 0.8, 0.3};
    scene_frame(s, 0);
    MUST(yure_node_pin(s->node, (uint32_t)(hem - SKIRT_FIRST), YURE_SPACE_COMPONENT, hand, NULL));
    scene_play(s, 60, 2);
    EXPECT_BELOW(v_distance(scene_position(s, hem), VEC(hand[0], hand[1], hand[2])), 0.03);
}

static scene *riding_up(leg_swing *swing, float share)
{
    scene *s = as_strands(swinging_skirt(swing));
    s->chains[0].tuning.ride_up = share;
    return s;
}

static double deepest_root(const scene *s)
{
    const xform thigh = scene_animated(s, SKIRT_LEFT_LEG);
    double depth = 0;
    for (int strand = 0; strand < SKIRT_STRANDS; strand++) {
        const vec root = x_inverse_point(thigh, scene_position(s, skirt_bone(strand, 0)));
        depth = worse(depth, -shape_distance(&s->colliders[0].shape, root));
    }
    return depth;
}

static double highest_lift(const scene *s)
{
    double lift = 0;
    for (int strand = 0; strand < SKIRT_STRANDS; strand++) {
        const int root = skirt_bone(strand, 0);
        lift =
            worse(lift, v_distance(scene_position(s, root), scene_animated(s, root).translation));
    }
    return lift;
}

Test(garments, roots_ride_up_over_a_thigh_that_would_swallow_them)
{
    leg_swing held = {SKIRT_LEFT_LEG, 80, 112, 0.3, true};
    scene *fixed = riding_up(&held, 0), *riding = riding_up(&held, 1), *local = riding_up(&held, 1);
    local->frame.pose_space = YURE_POSE_LOCAL;
    scene_play(fixed, 60, 1.5);
    scene_play(riding, 60, 1.5);
    scene_play(local, 60, 1.5);
    cr_expect_eq(highest_lift(fixed), 0);
    EXPECT_ABOVE(deepest_root(fixed), 0.01);
    EXPECT_BELOW(deepest_root(riding), 0.001);
    EXPECT_BELOW(scene_distance(riding, local), 0.001);
}

Test(garments, both_roots_ride_up_over_a_thigh_that_rises_between_them)
{
    leg_swing held = {SKIRT_LEFT_LEG, 52, 115, 0.3, true};
    scene *s = riding_up(&held, 1);
    scene_play(s, 60, 1.5);
    const vec band =
        v_lerp(scene_position(s, skirt_bone(0, 0)), scene_position(s, skirt_bone(1, 0)), 0.5);
    EXPECT_ABOVE(shape_distance(&s->colliders[0].shape,
                                x_inverse_point(scene_animated(s, SKIRT_LEFT_LEG), band)),
                 0);
}

Test(garments, roots_ride_up_smoothly_by_at_most_their_share_and_come_back)
{
    scene *s = riding_up(&high_kick, 0.5F), *faded = riding_up(&high_kick, 0.5F);
    double highest = 0, fastest = 0;
    faded->def.alpha = 0.5F;
    for (scene_frame(s, 0); s->frames < 2000;) {
        const double before = highest_lift(s);
        scene_frame(s, 0.001);
        highest = worse(highest, highest_lift(s));
        fastest = worse(fastest, fabs(highest_lift(s) - before));
    }
    cr_expect_float_eq(highest, 0.03, 1e-5);
    EXPECT_BELOW(fastest, 0.005);
    cr_expect_eq(highest_lift(s), 0);
    highest = 0;
    for (scene_frame(faded, 0); faded->frames < 120; scene_frame(faded, 1.0 / 60))
        highest = worse(highest, highest_lift(faded));
    cr_expect_float_eq(highest, 0.015, 1e-5);
}
