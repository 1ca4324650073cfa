// Fitting through the public API, on generated characters in every style.
#include "authoring/rigs/capsule.h"
#include "fitted.h"

#include <math.h>

TestSuite(fit, .fini = release_fit);

Test(fit, finds_each_garment_and_leaves_the_body_alone)
{
    for (int style = 0; style < STYLE_COUNT; ++style) {
        dress_person(style_of(style));
        fit_to(doll_def());
        cr_assert_eq(rig->chain_count, 4, "style %d:\n%s", style, yure_fit_summary(fit));
        cr_expect(chain_of("hair_0")->root_count == 1 && chain_of("skirt0_0")->root_count == 8);
        cr_expect(chain_of("cape0_0")->root_count == 4 && chain_of("apron0_0")->root_count == 3);
        expect_ring("skirt", 0, 7, false);
        expect_ring("cape", 0, 3, true);
        expect_ring("apron", 0, 2, true);
        cr_expect(met_shape("skirt0_0", "thigh_l") && met_shape("hair_0", "head"), "%d", style);
        cr_expect(!met_shape("skirt0_0", "head") && !met_shape("skirt0_0", "forearm_l") &&
                  !met_shape("skirt0_0", NULL) && !met_shape("hair_0", "shin_l"));
        const int32_t skirt = (int32_t)(chain_of("skirt0_0") - rig->chains);
        cr_expect(chain_of("apron0_0")->over_count == 1 && *chain_of("apron0_0")->over == skirt);
        cr_expect(chain_of("cape0_0")->over_count == 1 && *chain_of("cape0_0")->over == skirt);
        cr_expect(chain_of("hair_0")->over_count == 1 && chain_of("skirt0_0")->over_count == 0);
        bool is_z_up = style_of(style).is_z_up_in_centimetres;
        cr_expect_lt(rig->chains->tuning.gravity[is_z_up ? 2 : 1], is_z_up ? -800 : -8);
    }
}

Test(fit, colliders_take_the_size_of_the_skin)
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

Test(fit, a_skirt_that_cuts_the_thighs_at_rest_still_meets_them)
{
    doll_begin_person(style_of(0));
    doll_add_cloth((doll_cloth){"skirt", "hips", 8, 4, 0, 360, 1.05, 0.55, 0.12, 0.26, 0, 0});
    fit_to(doll_def());
    cr_assert_not_null(met_shape("skirt0_0", "thigh_l"));
    cr_expect_gt(met_shape("skirt0_0", "thigh_l")->radius_to, 0.05);
}

Test(fit, a_skirt_that_hangs_from_inside_the_hips_collider_sways_from_its_top)
{
    doll_begin_person(style_of(0));
    doll_add_cloth((doll_cloth){"skirt", "hips", 8, 4, 0, 360, 1.05, 0.45, 0.07, 0.8, 0, 0});
    fit_to(doll_def());
    expect_ring("skirt", 0, 7, false);
}

Test(fit, a_thigh_does_not_poke_between_the_four_strands_of_a_tight_skirt)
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

Test(fit, cloth_that_hangs_from_a_thigh_meets_the_hips)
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

Test(fit, a_seat_that_bulges_under_a_close_skirt_is_covered)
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

Test(fit, a_skirt_rides_up_whichever_bone_of_the_waist_it_hangs_from_and_a_cape_does_not)
{
    doll_begin_person(style_of(0));
    doll_cloth skirt = SKIRT;
    skirt.parent = "spine";
    doll_add_cloth(skirt);
    doll_add_cloth(CAPE);
    fit_to(doll_def());
    cr_expect_eq(chain_of("skirt0_0")->tuning.ride_up, 1);
    cr_expect(met_shape("cape0_0", "thigh_l") && chain_of("cape0_0")->tuning.ride_up == 0);
}

Test(fit, a_skirt_does_not_meet_a_pouch_outside_it_but_a_cape_meets_a_pack_under_it)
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

Test(fit, a_skirt_of_one_row_is_a_ring_though_its_hem_is_notched)
{
    doll_begin_person(style_of(0));
    doll_add_cloth((doll_cloth){"skirt", "hips", 4, 1, 0, 360, 1.05, 0.7, 0.24, 0.36, 1, 0.3});
    fit_to(doll_def());
    expect_ring("skirt", 0, 3, false);
}

Test(fit, three_nameless_strands_round_the_hips_are_a_skirt_and_no_tails)
{
    doll_begin_person(style_of(1));
    doll_add_pleats((doll_cloth){"skirt", "hips", 3, 3, 0, 360, 1.05, 0.55, 0.25, 0.3, 0, 0}, 0.05);
    fit_to(doll_def());
    EXPECT_TEXT(yure_fit_summary(fit), "skirt: 3 strands");
}

Test(fit, a_lock_that_splits_sways_from_its_top_and_a_hub_of_short_locks_stays)
{
    doll_begin_person(style_of(0));
    doll_add_strand("hair", "head", (dvec3){0, 1.8, -0.11}, (dvec3){0, -0.1, -0.02}, 4, 0.02);
    doll_add_strand("hair_b", "hair_0", (dvec3){0.02, 1.7, -0.16}, (dvec3){0.01, -0.08, 0}, 2,
                    0.01);
    doll_add_strand("hair_hub", "head", (dvec3){0, 1.9, 0.1}, (dvec3){0, -0.1, 0}, 1, 0.02);
    for (int i = 0; i < 3; ++i)
        doll_add_strand(test_format("bang%d", i), "hair_hub_0", (dvec3){0.05 * (i - 1), 1.76, 0.13},
                        (dvec3){0, -0.06, 0}, 1, 0.01);
    fit_to(doll_def());
    cr_expect(chain_of("hair_0")->root_count == 1 && chain_of("bang0_0")->root_count == 3);
}

Test(fit, a_bow_and_a_tuft_hold_themselves_up_and_a_ribbon_hangs_free)
{
    doll_begin_person(style_of(0));
    doll_add_strand("ribbon_up", "head", (dvec3){0, 1.85, -0.1}, (dvec3){0, 0.06, 0}, 3, 0.01);
    doll_add_strand("ribbon", "head", (dvec3){0, 1.8, -0.15}, (dvec3){0, -0.06, 0}, 3, 0.01);
    doll_add_strand("hair_tuft", "head", (dvec3){0, 1.85, 0.05}, (dvec3){0, 0.12, 0.04}, 5, 0.01);
    fit_to(doll_def());
    cr_expect_gt(chain_of("ribbon_up_0")->tuning.stiffness, 0.1);
    cr_expect_gt(chain_of("hair_tuft_0")->tuning.stiffness, 0.1);
    cr_expect_lt(chain_of("ribbon_0")->tuning.stiffness, 0.01);
}

Test(fit, a_lone_bone_without_flesh_does_not_sway_whatever_its_name)
{
    doll_begin_person(style_of(0));
    doll_add_cloth(SKIRT);
    doll_add_strand("hair_aim", "head", (dvec3){0, 0.4, -0.3}, (dvec3){0, 0, 0}, 1, 0);
    yure_fit_def def = doll_def();
    int32_t joints[200];
    for (uint32_t i = 0; i < def.bone_count; ++i)
        joints[i] = (int32_t)i;
    yure_mesh mesh = *def.meshes;
    mesh.joint_bones = joints;
    mesh.joint_count = def.bone_count;
    def.meshes = &mesh;
    fit_to(def);
    cr_expect_eq(rig->chain_count, 1, "%s", yure_fit_summary(fit));
}

Test(fit, a_hem_under_the_arms_does_not_meet_them)
{
    doll_begin_person(style_of(0));
    doll_add_cloth((doll_cloth){"jacket", "chest", 5, 3, 90, 270, 1.3, 1.1, 0.16, 0.18, 0, 0});
    fit_to(doll_def());
    cr_expect_null(met_shape("jacket0_0", "arm_l"), "%s", yure_fit_summary(fit));
}

Test(fit, a_capsule_that_gives_way_does_not_run_on_past_its_flesh)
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

Test(fit, a_fringe_holds_its_shape_and_long_hair_hangs_free)
{
    dress_person(style_of(0));
    doll_add_strand("fringe", "head", (dvec3){0, 1.78, 0.12}, (dvec3){0, -0.05, 0}, 2, 0.01);
    fit_to(doll_def());
    const yure_tuning *fringe = &chain_of("fringe_0")->tuning, *hair = &chain_of("hair_0")->tuning;
    cr_expect(fringe->limit_angle > 0 && fringe->limit_angle <= 30 && fringe->stiffness > 0.1F);
    cr_expect(hair->limit_angle == 0 && hair->stiffness < 0.01F);
}

Test(fit, a_coat_is_split_where_its_cloth_is)
{
    for (int nameless = 0; nameless < 2; ++nameless) {
        doll_begin_person(style_of(nameless));
        doll_add_cloth((doll_cloth){"coat", "hips", 10, 4, 15, 345, 1.05, 0.45, 0.21, 0.3, 4, 0.5});
        fit_to(doll_def());
        cr_assert_eq(rig->chain_count, 1, "%s", yure_fit_summary(fit));
        expect_ring("coat", 0, 4, true);
        expect_ring("coat", 5, 9, true);
        cr_expect_eq(rig->link_count, 2 + 2, "the two rows above the slit are linked across it");
    }
}

Test(fit, pleats_that_overlap_are_one_cloth_and_straps_are_not)
{
    doll_begin_person(style_of(0));
    doll_add_pleats(SKIRT, 0.085);
    fit_to(doll_def());
    expect_ring("skirt", 0, 7, false);
    doll_begin_person(style_of(0));
    doll_add_pleats(SKIRT, 0.02);
    fit_to(doll_def());
    cr_expect(rig->chain_count == 1 && rig->link_count == 0, "%s", yure_fit_summary(fit));
}

Test(fit, each_sleeve_meets_its_own_arm_and_the_hips_that_it_comes_down_to)
{
    doll_begin_person(style_of(0));
    doll_add_strand("sleeve_l", "forearm_l", (dvec3){0.65, 1.37, 0}, (dvec3){0, -0.1, 0}, 4, 0.02);
    doll_add_strand("sleeve_r", "forearm_r", (dvec3){-0.65, 1.37, 0}, (dvec3){0, -0.1, 0}, 4, 0.02);
    fit_to(doll_def());
    cr_expect(met_shape("sleeve_l_0", "forearm_l") && met_shape("sleeve_r_0", "forearm_r"));
    cr_expect(met_shape("sleeve_l_0", "hips") && !met_shape("sleeve_l_0", "forearm_r"));
}

Test(fit, a_hand_is_no_sleeve_though_the_sleeve_ends_farther_away)
{
    doll_begin_person(style_of(1));
    doll_add_strand("sleeve_l", "forearm_l", (dvec3){0.65, 1.37, 0}, (dvec3){0, -0.2, 0}, 4, 0.02);
    doll_add_strand("sleeve_r", "forearm_r", (dvec3){-0.65, 1.37, 0}, (dvec3){0, -0.2, 0}, 4, 0.02);
    fit_to(doll_def());
    cr_expect(chain_of("sleeve_l_0") && chain_of("sleeve_r_0"));
}

Test(fit, a_lone_bone_aims_along_its_flesh)
{
    doll_begin_person(style_of(0));
    doll_add_strand("hair_l", "head", (dvec3){0.13, 1.75, 0}, (dvec3){0, -0.2, 0}, 1, 0.01);
    doll_add_strand("hair_r", "head", (dvec3){-0.13, 1.75, 0}, (dvec3){0, -0.2, 0}, 1, 0.01);
    doll_add_strand("hair_up", "head", (dvec3){0, 1.8, 0.1}, (dvec3){0, 0, 0.1}, 1, 0.01);
    fit_to(doll_def());
    const yure_chain_def *locks = chain_of("hair_l_0"), *tuft = chain_of("hair_up_0");
    cr_expect(locks->root_count == 2 && locks->tip_axis[1] == -1 && tuft->tip_axis[2] == 1, "%s",
              yure_fit_rig_text(fit));
    cr_expect_float_eq(locks->tip_length, 0.2, 0.005);
}

Test(fit, a_hat_is_no_part_of_the_heads_collider)
{
    dress_person(style_of(0));
    doll_add_strand("hat", "head", (dvec3){0, 1.85, 0}, (dvec3){0, 0.02, 0}, 2, 0.3);
    fit_to(doll_def());
    const yure_shape *head = met_shape("hair_0", "head");
    cr_assert_not_null(head, "%s", yure_fit_summary(fit));
    cr_expect_lt(fmaxf(head->radius, head->radius_to), 0.13);
}

Test(fit, a_tapered_capsule_is_all_the_balls_along_it_as_in_the_runtime)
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

Test(fit, a_gown_to_the_floor_is_no_pair_of_legs)
{
    for (int style = 0; style < STYLE_COUNT; ++style) {
        doll_begin_person(style_of(style));
        doll_add_cloth((doll_cloth){"gown", "hips", 6, 4, 0, 360, 1.05, 0.01, 0.23, 0.5, 0, 0});
        fit_to(doll_def());
        cr_assert_eq(rig->chain_count, 1, "style %d:\n%s", style, yure_fit_summary(fit));
        expect_ring("gown", 0, 5, false);
        cr_expect(met_shape("gown0_0", "shin_l") && met_shape("gown0_0", NULL), "style %d", style);
    }
}

Test(fit, a_beasts_tail_meets_its_hind_legs_and_the_floor)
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

Test(fit, a_bone_that_gathers_strands_is_not_their_root)
{
    for (int style = 0; style < 4; ++style) {
        doll_begin_person(style_of(style));
        doll_add_strand("skirt_root", "hips", (dvec3){0, 1, 0}, (dvec3){0, 0, 0}, 1, 0);
        doll_cloth skirt = SKIRT;
        skirt.parent = "skirt_root_0";
        doll_add_cloth(skirt);
        yure_fit_def def = doll_def();
        def.roots = (const int32_t[]){doll_bone("skirt_root_0")};
        for (def.root_count = 0; def.root_count < 2; ++def.root_count) {
            fit_to(def);
            cr_expect_eq(chain_of("skirt0_0")->root_count, 8);
            expect_ring("skirt", 0, 7, false);
        }
    }
}

Test(fit, hair_that_is_rooted_in_the_skull_still_meets_it)
{
    doll_begin_person(style_of(0));
    doll_add_strand("hair", "head", (dvec3){0, 1.72, -0.03}, (dvec3){0, -0.06, -0.1}, 5, 0.01);
    fit_to(doll_def());
    cr_assert_not_null(met_shape("hair_1", "head"));
    cr_expect_gt(met_shape("hair_1", "head")->radius, 0.085);
}

Test(fit, chosen_roots_and_excluded_bones_limit_what_sways)
{
    dress_person(style_of(0));
    yure_fit_def def = doll_def();
    def.excluded = def.roots = (const int32_t[]){doll_bone("hair_0")};
    def.excluded_count = 1;
    fit_to(def);
    cr_expect(rig->chain_count == 3 && !strstr(yure_fit_summary(fit), "hair"));
    EXPECT_TEXT(yure_fit_summary(fit), "skirt: 8 strands in a ring");
    def.root_count = 1;
    fit_to(def);
    cr_expect(rig->chain_count == 1 && rig->link_count == 0 && chain_of("hair_0"));
}

Test(fit, gravity_is_stated_in_the_hosts_world)
{
    doll_begin_beast(style_of(4));
    yure_fit_def def = doll_def();
    def.up[2] = def.world_up[1] = 1;
    cr_assert_eq(yure_fit_create(&def, &fit, NULL), YURE_OK);
    EXPECT_TEXT(yure_fit_rig_text(fit), "\"gravity\": [0, -");
    EXPECT_TEXT(yure_fit_rig_text(fit), "\"normal\": [0, 0, 1]");
}

Test(fit, poses_show_what_a_chain_can_reach)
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

Test(fit, a_node_that_only_holds_a_mesh_is_no_chain_whatever_its_name)
{
    for (int is_rigid = 0; is_rigid < 2; ++is_rigid) {
        doll_begin_person(style_of(0));
        doll_add_cloth(SKIRT);
        doll_add_strand("Hair", "head", (dvec3){0, 1.7, -0.1}, (dvec3){0, 0, 0}, 1, 0);
        yure_fit_def def = doll_def();
        int32_t joints[200];
        for (uint32_t i = 0; i < def.bone_count; ++i)
            joints[i] = (int32_t)i;
        yure_mesh meshes[2] = {*def.meshes};
        yure_mesh_init(&meshes[1], sizeof *meshes);
        meshes[1].positions = (const float[]){0, 1.7F, -0.1F, 0.1F, 1.6F, -0.1F, 0, 1.6F, -0.1F};
        meshes[1].vertex_count = 3;
        meshes[1].joint_bones = &joints[doll_bone("Hair_0")];
        meshes[1].joint_count = 1;
        meshes[0].joint_bones = is_rigid ? joints : NULL;
        meshes[0].joint_count = (uint32_t)doll_bone("Hair_0");
        def.meshes = meshes;
        def.mesh_count = 1 + (uint32_t)is_rigid;
        fit_to(def);
        cr_expect_eq(rig->chain_count, 1, "%s", yure_fit_summary(fit));
    }
}
