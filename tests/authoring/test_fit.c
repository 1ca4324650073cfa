// What fitting finds, links and tunes, on generated characters in every style.
#include "fitted.h"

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

Test(fit, a_skirt_that_hangs_from_inside_the_hips_collider_sways_from_its_top)
{
    doll_begin_person(style_of(0));
    doll_add_cloth((doll_cloth){"skirt", "hips", 8, 4, 0, 360, 1.05, 0.45, 0.07, 0.8, 0, 0});
    fit_to(doll_def());
    expect_ring("skirt", 0, 7, false);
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

Test(fit, a_cuff_that_only_slopes_with_its_arm_stays_and_a_sleeve_sways)
{
    doll_begin_person((doll_style){.has_no_mesh = true});
    doll_add_strand("along", "forearm_l", (dvec3){0.5, 1.25, 0}, (dvec3){0.05, -0.05, 0}, 4, 0);
    doll_add_strand("down", "forearm_l", (dvec3){0.55, 1.25, 0.1}, (dvec3){0, -0.1, 0}, 4, 0);
    yure_fit_def def = doll_def();
    yure_bone_def bones[200];
    memcpy(bones, def.bones, def.bone_count * sizeof *bones);
    bones[doll_bone("hand_l")].rest.translation[1] = -0.25F; // The forearm slopes by 45 degrees.
    def.bones = bones;
    fit_to(def);
    cr_expect(rig->chain_count == 1 && chain_of("down_0")->root_count == 1, "%s",
              yure_fit_summary(fit));
}

Test(fit, japanese_names_count_in_either_width)
{
    const char *const names[][2] = {
        {"スカート", "skirt"}, {"ｽｶｰﾄ", "skirt"}, {"マント", "cape"},      {"ネクタイ", "necktie"},
        {"ﾈｸﾀｲ", "necktie"},   {"ﾏﾌﾗｰ", "scarf"}, {"ツインテ", "twintail"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
        doll_begin_person(style_of(0));
        doll_add_cloth(
            (doll_cloth){names[i][0], "chest", 4, 5, 135, 225, 1.45, 0.7, 0.16, 0.42, 0, 0});
        fit_to(doll_def());
        cr_expect_str_eq(rig->chains->name, names[i][1]);
    }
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
