// Colliders as a rig holds them: sets, mirror images and advice.
#include "runtime/scenes/characters.h"
#include "runtime/scenes/depth.h"
#include "runtime/scenes/random_rig.h"

#include <string.h>

enum { BODY, STRAND, LEFT = STRAND + 2, RIGHT };

// The two sides stand in mirrored places, with axes that have nothing to do with each other.
static scene *two_sided(const char *left, const char *right, dice *d)
{
    scene *s = scene_new(1);
    s->def.mirror_axis = YURE_AXIS_X;
    scene_add_bone(s, "body", YURE_NONE, VEC(0, 0, 0));
    scene_add_chain(s, scene_add_strand(s, "strand", BODY, VEC(0, 0, 0), VEC(0, -0.1, 0), 2));
    scene_add_bone(s, left, BODY, VEC(0.3, 0.1, 0.2));
    scene_add_bone(s, right, BODY, VEC(-0.3, 0.1, 0.2));
    for (int bone = LEFT; bone <= RIGHT; bone++) {
        q_store(roll_turn(d, 180), s->bones[bone].rest.rotation);
        s->local[bone] = s->bones[bone].rest;
    }
    scene_add_collider(s, LEFT, random_shape(d));
    return s;
}

static uint32_t collider_count(scene *s)
{
    scene_start(s);
    return scene_rig_info(s).collider_count;
}

static double distance_from(const scene *s, uint32_t index, vec point)
{
    yure_collider_def collider;
    cr_assert(yure_rig_get_collider(s->rig, index, &collider, sizeof collider));
    cr_assert_eq(collider.bone, LEFT + (int)index);
    return shape_distance(&collider.shape,
                          x_inverse_point(scene_animated(s, collider.bone), point));
}

Test(rig_colliders, every_shape_mirrors_whatever_the_bones_axes)
{
    dice d = {1};
    for (int i = 0; i < 40; i++) {
        scene *s = two_sided("arm_l", "arm_r", &d);
        cr_assert_eq(collider_count(s), 2);
        double error = 0;
        for (int probe = 0; probe < 8; probe++) {
            vec point = roll_vec(&d, 0.5), image = v_mul(point, VEC(-1, 1, 1));
            error = worse(error, fabs(distance_from(s, 0, point) - distance_from(s, 1, image)));
        }
        cr_expect_lt(error, 1e-5, "shape %d of kind %d", i, s->colliders[0].shape.kind);
    }
}

Test(rig_colliders, partners_are_found_by_name)
{
    const char *partners[][2] = {{"thigh_l", "thigh_r"},
                                 {"Leg.R", "Leg.L"},
                                 {"LeftUpLeg", "RightUpLeg"},
                                 {"hand_right", "hand_left"},
                                 {"J_Bip_L_Foot", "J_Bip_R_Foot"},
                                 {"Bip01 L Calf", "Bip01 R Calf"},
                                 {"mixamorig:LeftLeg", "mixamorig:RightLeg"},
                                 {"l_leg", "r_leg"}};
    const char *strangers[][2] = {{"ball", "balr"}, {"leg", "reg"}, {"leg_l", "arm_r"}};
    dice d = {1};
    for (size_t i = 0; i < sizeof partners / sizeof *partners; i++)
        cr_expect_eq(collider_count(two_sided(partners[i][0], partners[i][1], &d)), 2, "%s",
                     partners[i][0]);
    for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++)
        cr_expect_eq(collider_count(two_sided(strangers[i][0], strangers[i][1], &d)), 1, "%s",
                     strangers[i][0]);
}

Test(rig_colliders, partners_may_be_listed_and_one_that_has_the_shape_is_spared)
{
    for (int spares = 0; spares < 2; spares++) {
        scene *s = two_sided(NULL, NULL, &(dice){1});
        s->def.mirror_pairs = INDICES(RIGHT, LEFT);
        s->def.mirror_pair_count = 1;
        s->def.mirror_skips_existing = spares;
        scene_add_collider(s, RIGHT, s->colliders[0].shape);
        cr_expect_eq(collider_count(s), spares ? 2 : 4);
    }
}

Test(rig_colliders, a_chain_meets_its_own_set_and_their_mirror_images)
{
    scene *s = two_sided("arm_l", "arm_r", &(dice){1});
    scene_add_collider(s, BODY, sphere_shape(VEC(0.01, -0.1, 0), 0.05));
    s->chains[0].all_colliders = false;
    s->chains[0].colliders = INDICES(0);
    s->chains[0].collider_count = 1;
    scene_start(s);
    for (uint32_t i = 0; i < 3; i++)
        cr_expect_eq(yure_rig_chain_meets(s->rig, 0, i), i != 1, "collider %u", i);
}

Test(rig_colliders, strands_side_by_side_each_meet_only_their_own)
{
    for (int32_t contact = YURE_CONTACT_POINT; contact <= YURE_CONTACT_SWEPT; contact++) {
        scene *s = hair_scene(1);
        s->def.contact = contact;
        int ghost = scene_add_strand(s, "ghost", HAIR_HEAD, VEC(0, 0, -0.1), VEC(0, -0.08, 0), 6);
        scene_add_chain(s, ghost)->all_colliders = false;
        scene_add_collider(s, HAIR_HEAD, sphere_shape(VEC(0.03, -0.24, -0.1), 0.1));
        scene_play(s, 144, 0.51);
        cr_expect_gt(scene_swing(s, HAIR_ROOT + 2), 10);
        cr_expect_lt(scene_swing(s, ghost + 2), 0.001);
    }
}

Test(rig_colliders, one_that_swallows_a_root_gets_a_warning_by_name)
{
    const yure_shape shapes[] = {sphere_shape(VEC(0, 0, 0), 0.11),
                                 capsule_shape(VEC(0, 1, 0), VEC(0, -1, 0), 0.11),
                                 box_shape(VEC(0, 0, 0), NO_TURN, VEC(0.11, 0.11, 0.11)),
                                 plane_shape(VEC(0, 0, -0.09), VEC(0, 0, 1))};
    for (int i = 0; i < 4; i++) {
        scene *swallowed = hair_scene(1), *clear = hair_scene(1), *unmet = hair_scene(1);
        scene_add_collider(swallowed, HAIR_HEAD, shapes[i])->name = "skull";
        scene_add_collider(clear, HAIR_HEAD, shapes[i]);
        scene_add_collider(unmet, HAIR_HEAD, shapes[i]);
        clear->bones[HAIR_ROOT].rest.translation[2] = i < 3 ? -0.12F : -0.08F;
        unmet->chains[0].all_colliders = false;
        scene_start(swallowed);
        scene_start(clear);
        scene_start(unmet);
        cr_expect(swallowed->warning_count == 1 && strstr(swallowed->warning, "skull") &&
                      strstr(swallowed->warning, "hair_0"),
                  "shape %d: %s", i, swallowed->warning);
        cr_expect_eq(clear->warning_count + unmet->warning_count, 0, "shape %d", i);
    }
}
