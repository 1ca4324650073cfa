// The colliders that fitting makes, and which of them each chain meets.
#include "authoring/rigs/capsule.h"
#include "fitted.h"

#include <math.h>

TestSuite(fit_colliders, .fini = release_fit);

Test(fit_colliders, colliders_take_the_size_of_the_skin)
{
    doll_begin_person(style_of(0));
    doll_add_cloth(SKIRT);
    fit_to(doll_def());
    const yure_shape *thigh = met_shape("skirt0_0", "thigh_r");
    cr_assert(thigh && thigh->kind == YURE_SHAPE_CAPSULE && met_shape("skirt0_0", "hips"));
    cr_expect_float_eq(thigh->radius, DOLL_THIGH_RADIUS, 0.006);
    cr_expect_float_eq(thigh->radius_to, 0.06, 0.006);
    cr_expect_float_eq(thigh->to[1] - thigh->from[1], -0.42, 0.05);
}

Test(fit_colliders, a_skirt_that_cuts_the_thighs_at_rest_still_meets_them)
{
    doll_begin_person(style_of(0));
    doll_add_cloth((doll_cloth){"skirt", "hips", 8, 4, 0, 360, 1.05, 0.55, 0.12, 0.26, 0, 0});
    fit_to(doll_def());
    cr_assert_not_null(met_shape("skirt0_0", "thigh_l"));
    cr_expect_gt(met_shape("skirt0_0", "thigh_l")->radius_to, 0.05);
}

Test(fit_colliders, a_thigh_does_not_poke_between_the_four_strands_of_a_tight_skirt)
{
    doll_begin_person(style_of(0));
    doll_add_cloth((doll_cloth){"skirt", "hips", 4, 2, 0, 360, 1.05, 0.68, 0.2, 0.21, 0, 0});
    fit_to(doll_def());
    cr_expect_not_null(met_shape("skirt0_0", "thigh_l"));
    int on_thigh = 0;
    for (uint32_t i = 0; i < rig->collider_count; ++i)
        on_thigh += rig->colliders[i].bone == doll_bone("thigh_l");
    cr_expect_eq(on_thigh, 2, "the second covers the hip that the first has left bare");
}

Test(fit_colliders, cloth_that_hangs_from_a_thigh_meets_the_hips)
{
    doll_begin_person(style_of(0));
    doll_add_cloth((doll_cloth){"skirt", "thigh_l", 4, 3, 20, 160, 0.92, 0.55, 0.22, 0.3, 0, 0});
    fit_to(doll_def());
    cr_expect_not_null(met_shape("skirt0_0", "hips"));
}

/// How far a place lies outside the nearest collider on a bone that stands at `origin`.
static double gap_to_colliders(const char *bone, dvec3 origin, dvec3 place)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < rig->collider_count; ++i) {
        const yure_shape *own = &rig->colliders[i].shape;
        const bool is_sphere = own->kind == YURE_SHAPE_SPHERE;
        const capsule shape = {{dvec3_from_floats(is_sphere ? own->center : own->from),
                                dvec3_from_floats(is_sphere ? own->center : own->to)},
                               {own->radius, own->tapered ? own->radius_to : own->radius}};
        if (rig->colliders[i].bone == doll_bone(bone))
            least = fmin(least, capsule_gap(&shape, dvec3_sub(place, origin)));
    }
    return least;
}

Test(fit_colliders, a_seat_that_bulges_under_a_close_skirt_is_covered)
{
    doll_begin_person(style_of(0));
    doll_add_cloth((doll_cloth){"skirt", "hips", 6, 2, 0, 360, 1.05, 0.7, 0.135, 0.36, 0, 0});
    doll_add_flesh("hips", (dvec3){0, 1.25, 0}, (dvec3){0, 1, 0}, 0.17); // A shirt's hem.
    for (int side = -1; side <= 1; side += 2)
        doll_add_flesh("hips", (dvec3){0.07 * side, 0.9, -0.11}, (dvec3){0.07 * side, 0.84, -0.11},
                       0.06);
    fit_to(doll_def());
    for (int side = -1; side <= 1; side += 2) {
        const double gap =
            gap_to_colliders("hips", (dvec3){0, 0.92, 0}, (dvec3){0.1 * side, 0.87, -0.16});
        cr_expect_lt(gap, 0.005, "%g", gap);
    }
}

Test(fit_colliders, a_skirt_does_not_meet_a_pouch_outside_it_but_a_cape_meets_a_pack_under_it)
{
    doll_begin_person(style_of(0));
    doll_add_cloth(SKIRT);
    doll_add_cloth(CAPE);
    doll_add_strand("pouch", "hips", (dvec3){0.3, 1, 0}, (dvec3){0, -0.1, 0}, 1, 0.04);
    doll_add_strand("pack", "chest", (dvec3){0, 1.25, -0.16}, (dvec3){0, -0.1, 0}, 1, 0.04);
    fit_to(doll_def());
    cr_expect(!met_shape("skirt0_0", "pouch_0") && met_shape("cape0_0", "pack_0"), "%s",
              yure_fit_summary(fit));
}

Test(fit_colliders, a_hem_under_the_arms_does_not_meet_them)
{
    doll_begin_person(style_of(0));
    doll_add_cloth((doll_cloth){"jacket", "chest", 5, 3, 90, 270, 1.3, 1.1, 0.16, 0.18, 0, 0});
    fit_to(doll_def());
    cr_expect_null(met_shape("jacket0_0", "arm_l"), "%s", yure_fit_summary(fit));
}

Test(fit_colliders, a_capsule_that_gives_way_does_not_run_on_past_its_flesh)
{
    dvec3 points[100];
    for (int i = 0; i < 100; ++i) {
        const double height = (i + 0.5) / 50 - 1, ring = sqrt(1 - height * height);
        points[i] = (dvec3){ring * cos(2.4 * i), height, ring * sin(2.4 * i)};
    }
    capsule shape = capsule_around(points, 100, (dvec3){0, 1, 0});
    const ball roots[] = {{{0, 0, 0.6}, 0.1}, {{0.5, 0, 0}, 0.1}};
    capsule_give_way(&shape, points, 100, roots, 2);
    cr_expect_lt(fmax(dvec3_length(shape.ends[0]), dvec3_length(shape.ends[1])), 1.2);
}

Test(fit_colliders, each_sleeve_meets_its_own_arm_and_the_hips_that_it_comes_down_to)
{
    doll_begin_person(style_of(0));
    doll_add_strand("sleeve_l", "forearm_l", (dvec3){0.65, 1.37, 0}, (dvec3){0, -0.1, 0}, 4, 0.02);
    doll_add_strand("sleeve_r", "forearm_r", (dvec3){-0.65, 1.37, 0}, (dvec3){0, -0.1, 0}, 4, 0.02);
    fit_to(doll_def());
    cr_expect(met_shape("sleeve_l_0", "forearm_l") && met_shape("sleeve_r_0", "forearm_r"));
    cr_expect(met_shape("sleeve_l_0", "hips") && !met_shape("sleeve_l_0", "forearm_r"));
}

Test(fit_colliders, a_hat_is_no_part_of_the_heads_collider)
{
    dress_person(style_of(0));
    doll_add_strand("hat", "head", (dvec3){0, 1.85, 0}, (dvec3){0, 0.02, 0}, 2, 0.3);
    fit_to(doll_def());
    const yure_shape *head = met_shape("hair_0", "head");
    cr_assert_not_null(head, "%s", yure_fit_summary(fit));
    cr_expect_lt(fmaxf(head->radius, head->radius_to), 0.13);
}

Test(fit_colliders, a_tapered_capsule_is_all_the_balls_along_it_as_in_the_runtime)
{
    for (int wide = 0; wide < 8; ++wide) {
        const capsule shape = {{{0, 0, 0}, {0, 1, 0}}, {0.4, 0.25 * wide}};
        const dvec3 point = {1, 0.4, 0.5};
        double nearest = INFINITY;
        for (int i = 0; i <= 1000; ++i)
            nearest = fmin(nearest, dvec3_distance(point, (dvec3){0, i / 1e3, 0}) - 0.4 -
                                        (shape.radii[1] - 0.4) * i / 1e3);
        cr_expect_float_eq(capsule_gap(&shape, point), nearest, 1e-5);
    }
}

Test(fit_colliders, a_beasts_tail_meets_its_hind_legs_and_the_floor)
{
    for (int style = 0; style < STYLE_COUNT; ++style) {
        doll_begin_beast(style_of(style));
        fit_to(doll_def());
        cr_assert_eq(rig->chain_count, 1, "style %d:\n%s", style, yure_fit_summary(fit));
        cr_expect(met_shape("tail_0", "hind_knee_l") && met_shape("tail_0", NULL), "%d", style);
        cr_expect_null(met_shape("tail_0", "front_knee_l"));
        if (!style_of(style).has_no_mesh)
            cr_expect_float_eq(rig->chains->tuning.radius / rig->units_per_meter, 0.05, 0.005);
    }
}

Test(fit_colliders, hair_that_is_rooted_in_the_skull_still_meets_it)
{
    doll_begin_person(style_of(0));
    doll_add_strand("hair", "head", (dvec3){0, 1.72, -0.03}, (dvec3){0, -0.06, -0.1}, 5, 0.01);
    fit_to(doll_def());
    cr_assert_not_null(met_shape("hair_1", "head"));
    cr_expect_gt(met_shape("hair_1", "head")->radius, 0.085);
}

Test(fit_colliders, poses_show_what_a_chain_can_reach)
{
    doll_begin_person(style_of(0));
    doll_add_cloth(SKIRT);
    yure_fit_def def = doll_def();
    yure_transform seated[200];
    for (uint32_t i = 0; i < def.bone_count; ++i)
        seated[i] = def.bones[i].rest;
    seated[doll_bone("hips")].translation[1] = 0.2F;
    def.poses = seated;
    def.pose_count = 1;
    fit_to(def);
    cr_expect_not_null(met_shape("skirt0_0", NULL));
}
