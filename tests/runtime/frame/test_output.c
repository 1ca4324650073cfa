// The bones that come out.
#include "runtime/scenes/depth.h"
#include "runtime/scenes/random_rig.h"

#include <string.h>

enum { BODY, ROOT, MIDDLE, FORK, LEFT, RIGHT, BEAD, PENDANT, BYSTANDER, BONES };

// A strand that forks. BEAD and PENDANT hang from the left prong.
static scene *forked_scene(void)
{
    scene *s = scene_new(1);
    scene_add_bone(s, "body", YURE_NONE, VEC(0, 1, 0));
    scene_add_strand(s, "strand", BODY, VEC(0.1, 0, 0), VEC(0, -0.1, 0), 3);
    scene_add_bone(s, "left", FORK, VEC(0.04, -0.1, 0));
    scene_add_bone(s, "right", FORK, VEC(-0.04, -0.1, 0));
    scene_add_strand(s, "bead", LEFT, VEC(0, -0.05, 0.02), VEC(0.01, -0.05, 0), 2);
    scene_add_bone(s, "bystander", BODY, VEC(0, 0.3, 0));
    for (int bone = 0; bone < BONES; bone++) {
        q_store(q_about(VEC(0.2, 1, 0.1), 25.0 * bone), s->bones[bone].rest.rotation);
        s->local[bone] = s->bones[bone].rest;
    }
    v_store(VEC(6, -4, 5), scene_add_chain(s, ROOT)->tuning.gravity);
    return s;
}

// The turn from the animated to the shown line between two bones.
static quat swing_between(const scene *s, int from, int to)
{
    return q_arc(v_sub(scene_animated(s, to).translation, scene_animated(s, from).translation),
                 v_sub(scene_position(s, to), scene_position(s, from)));
}

static double turn_error(const scene *s, int bone, quat swing)
{
    return q_angle(scene_shown(s, bone).rotation, q_mul(swing, scene_animated(s, bone).rotation));
}

static void expect_to_follow_its_parent(const scene *s, int bone)
{
    xform expected = x_compose(scene_shown(s, s->bones[bone].parent), x_load(&s->local[bone]));
    cr_expect_lt(v_distance(scene_position(s, bone), expected.translation), 1e-5, "bone %d", bone);
    cr_expect_lt(q_angle(scene_shown(s, bone).rotation, expected.rotation), 0.01, "bone %d", bone);
}

static int only_child(const scene *s, int parent)
{
    int child = YURE_NONE, count = 0;
    for (int bone = 0; bone < (int)s->def.bone_count; bone++)
        if (s->bones[bone].parent == parent) {
            child = bone;
            count++;
        }
    return count == 1 ? child : YURE_NONE;
}

Test(output, a_bone_swings_onto_its_only_child_and_keeps_the_animations_twist)
{
    for (int seed = 0; seed < 12; seed++) {
        scene *s = random_scene(seed, WITH_LIMITS | WITH_SPACES | WITH_COLLIDERS);
        for (uint32_t i = 0; i < s->def.chain_count; i++)
            s->chains[i].excluded_count = 0;
        s->frame.pose_space = seed % 2;
        bool overturned[SCENE_BONES] = {false}; // Those carry their roll on instead.
        while (s->frames <= 73) {
            scene_frame(s, s->frames ? 1.0 / 144 : 0);
            for (int bone = RANDOM_BODY_BONES; bone < (int)s->def.bone_count; bone++)
                overturned[bone] |= scene_swing(s, bone) > 115 || overturned[s->bones[bone].parent];
        }
        double error = 0, swing = 0;
        for (int bone = RANDOM_BODY_BONES; bone < (int)s->def.bone_count; bone++) {
            int child = only_child(s, bone);
            if (child == YURE_NONE || overturned[child])
                continue;
            error = worse(error, turn_error(s, bone, swing_between(s, bone, child)));
            swing = worse(swing, scene_swing(s, child));
        }
        cr_expect(error < 0.02 && swing > 2, "seed %d: %g of %g degrees", seed, error, swing);
        cr_expect_lt(scene_stretch(s), 0.01);
    }
}

Test(output, last_and_branching_bones_turn)
{
    scene *s = forked_scene();
    scene_play(s, 60, 0.3);
    cr_expect_gt(turn_error(s, FORK, NO_TURN), 10);
    cr_expect_gt(turn_error(s, PENDANT, NO_TURN), 10);
    quat left = swing_between(s, FORK, LEFT), right = swing_between(s, FORK, RIGHT);
    double by_way_of_the_fork = turn_error(s, FORK, left) + turn_error(s, FORK, right);
    cr_expect_float_eq(by_way_of_the_fork, q_angle(left, right), 0.01); // It lies between them.
    expect_to_follow_its_parent(s, PENDANT);
}

Test(output, a_switch_leaves_them_unturned_as_in_kawaiiphysics)
{
    scene *s = forked_scene(), *turned = forked_scene();
    s->def.turn_all_bones = false;
    scene_play(s, 60, 0.3);
    scene_play(turned, 60, 0.3);
    cr_expect_lt(turn_error(s, FORK, NO_TURN), 0.001);
    cr_expect_lt(turn_error(s, RIGHT, NO_TURN), 0.001);
    cr_expect_lt(turn_error(s, PENDANT, NO_TURN), 0.001);
    cr_expect_lt(turn_error(s, MIDDLE, swing_between(s, MIDDLE, FORK)), 0.01);
    cr_expect_lt(scene_distance(s, turned), 1e-6);
}

Test(output, a_last_bone_aims_at_its_tip)
{
    scene *s = scene_new(1);
    scene_add_bone(s, "ear", YURE_NONE, VEC(0, 1, 0));
    yure_chain_def *chain = scene_add_chain(s, 0);
    chain->tip_length = 0.1F;
    chain->tip_axis[0] = 3;
    chain->tuning.gravity[1] = -9.8F;
    scene_play(s, 60, 0.3);
    vec tip = x_point(scene_shown(s, 0), VEC(0.1, 0, 0));
    cr_expect_lt(v_distance(tip, scene_particle(s, 1)), 1e-6);
    cr_expect_lt(tip.y, 0.98);
}

Test(output, excluded_bones_follow_their_parents)
{
    for (int32_t space = YURE_POSE_COMPONENT; space <= YURE_POSE_LOCAL; space++) {
        scene *s = forked_scene();
        s->frame.pose_space = space;
        s->chains[0].excluded = INDICES(BEAD);
        s->chains[0].excluded_count = 1;
        scene_play(s, 144, 0.3);
        cr_expect_eq(scene_rig_info(s).particle_count, 5);
        cr_expect_gt(turn_error(s, LEFT, NO_TURN), 10);
        expect_to_follow_its_parent(s, BEAD);
        expect_to_follow_its_parent(s, PENDANT);
    }
}

Test(output, a_root_inside_another_tree_gives_its_settings_to_the_bones_under_it)
{
    scene *s = forked_scene(), *plain = forked_scene();
    scene_add_chain(s, BEAD)->tuning.limit_angle = 2;
    double widest = 0;
    for (int i = 0; i < 18; i++) {
        scene_play(s, 60, 1 / 60.0);
        widest = fmax(widest, scene_swing(s, PENDANT));
    }
    scene_play(plain, 60, 0.3);
    cr_expect_eq(scene_rig_info(s).particle_count, scene_rig_info(plain).particle_count);
    cr_expect_lt(v_distance(scene_position(s, BEAD), scene_position(plain, BEAD)), 1e-6);
    cr_expect_gt(scene_swing(plain, PENDANT), 10);
    cr_expect_float_eq(widest, 2, 0.01);
}

Test(output, a_root_under_an_excluded_bone_rides_on_the_swaying_chain)
{
    scene *s = forked_scene();
    s->chains[0].excluded = INDICES(LEFT);
    s->chains[0].excluded_count = 1;
    scene_add_chain(s, BEAD)->tuning.gravity[0] = -20;
    scene_play(s, 60, 0.3);
    expect_to_follow_its_parent(s, LEFT);
    vec carried = x_point(scene_shown(s, LEFT), v_load(s->local[BEAD].translation));
    cr_expect_lt(v_distance(scene_position(s, BEAD), carried), 1e-5);
    cr_expect_gt(v_distance(carried, scene_animated(s, BEAD).translation), 0.05);
    cr_expect_lt(scene_stretch(s), 0.01);
}

Test(output, a_root_stays_on_the_pose_when_links_pull_its_particle)
{
    scene *s = forked_scene();
    scene_add_link(s, ROOT, FORK)->length = 0.1F;
    scene_play(s, 60, 0.1);
    vec posed = scene_animated(s, ROOT).translation;
    cr_expect_gt(v_distance(scene_particle(s, 0), posed), 0.005);
    cr_expect_lt(v_distance(scene_position(s, ROOT), posed), 1e-6);
}

Test(output, only_the_listed_bones_are_read_and_written)
{
    for (int32_t space = YURE_POSE_COMPONENT; space <= YURE_POSE_LOCAL; space++) {
        scene *s = forked_scene();
        s->frame.pose_space = space;
        scene_prepare(s, 0.02);
        yure_rig_info info = scene_rig_info(s);
        cr_assert(info.read_bone_count == BONES - 1 && info.written_bone_count == BONES - 2);
        memset(&s->given[BYSTANDER], 0xff, sizeof *s->given);
        memset(s->shown, 0, sizeof s->shown);
        cr_assert_eq(yure_node_evaluate(s->node, &s->frame, NULL), YURE_OK);
        for (uint32_t i = 0; i < info.written_bone_count; i++)
            cr_expect_arr_eq(s->shown[info.written_bones[i]].scale, s->given[BODY].scale,
                             3 * sizeof(float));
        cr_expect_arr_eq(&s->shown[BODY], &(yure_transform){0}, sizeof *s->shown);
        cr_expect_arr_eq(&s->shown[BYSTANDER], &(yure_transform){0}, sizeof *s->shown);
    }
}

Test(output, a_bone_turns_alike_at_any_length)
{
    double angles[3];
    for (int i = 0; i < 3; i++) {
        double length = (double[]){1, 0.002, 500}[i];
        scene *s = scene_new(1);
        scene_add_strand(s, "bone", YURE_NONE, VEC(0, 0, 0), VEC(length, 0, 0), 2);
        scene_add_chain(s, 0)->tuning.gravity[1] = (float)(-50 * length);
        scene_play(s, 60, 0.5);
        angles[i] = turn_error(s, 0, NO_TURN);
        cr_expect(angles[i] > 5 && fabs(angles[i] - angles[0]) < 0.01, "%g m: %g", length,
                  angles[i]);
    }
}
