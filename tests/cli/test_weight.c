// Chains with weight, in the files that users bring and with the defaults that they get.
#include "cli/tool.h"

#define OWN_RIG(name) test_case_path(name ".glb"), "--rig", test_case_path(name ".rig.json")

static dvec3 place(csv_table table, size_t frame, const char *bone)
{
    return csv_find(table, frame, bone)->position;
}

static double farthest_throw(csv_table table, const char *bone)
{
    double most = 0;
    for (size_t frame = 0; frame < table.frame_count; ++frame)
        most = fmax(most, dvec3_distance(place(table, frame, bone), place(table, 0, bone)));
    return most;
}

// The most degrees by which it turns in a frame.
static double sharpest_turn(csv_table table, const char *bone)
{
    double least = 1;
    for (size_t frame = 1; frame < table.frame_count; ++frame) {
        const dquat a = csv_find(table, frame - 1, bone)->rotation;
        const dquat b = csv_find(table, frame, bone)->rotation;
        least = fmin(least, fabs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w));
    }
    return 2 * acos(least) / RADIANS_PER_DEGREE;
}

Test(cli_weight, hips_that_move_2_cm_sway_a_long_chain_gently)
{
    const char *const cases[][3] = {{"scarf12.glb", "scarf0", "scarf11"},
                                    {"hair20.glb", "hair0", "hair19"}};
    for (int i = 0; i < 2; ++i) {
        const csv_table table = SIMULATE(test_case_path(cases[i][0]), "--chain", cases[i][1]);
        const double tip = farthest_throw(table, cases[i][2]);
        cr_expect(tip > 0.03 && tip < 0.07, "%s: %g", cases[i][0], tip);
        cr_expect_lt(sharpest_turn(table, cases[i][2]), 4);
    }
}

Test(cli_weight, a_bone_of_1_cm_turns_as_its_neighbours_do)
{
    const csv_table table = SIMULATE(test_case_path("shortbone.glb"), "--chain", "hair0");
    for (int bone = 1; bone < 5; ++bone) {
        const double ratio = sharpest_turn(table, test_format("hair%d", bone)) /
                             sharpest_turn(table, test_format("hair%d", bone - 1));
        cr_expect(ratio > 0.7 && ratio < 1.5, "bone %d: %g", bone, ratio);
    }
}

Test(cli_weight, a_rope_of_60_bones_comes_to_rest)
{
    const csv_table table = SIMULATE(OWN_RIG("rope60"), "--seconds", "10");
    cr_expect_gt(farthest_throw(table, "rope59"), 0.05);
    for (size_t frame = 540; frame < 600; ++frame)
        cr_expect_lt(dvec3_distance(place(table, frame, "rope59"), place(table, 600, "rope59")),
                     1e-6);
}

Test(cli_weight, a_spin_flares_a_skirt_and_more_with_speed)
{
    const csv_table table = SIMULATE(OWN_RIG("spin"), "--component", "body");
    const dvec3 still = place(table, 0, "skirt_0_5"), starting = place(table, 45, "skirt_0_5");
    const dvec3 fast = place(table, 150, "skirt_0_5");
    cr_expect_gt(hypot(starting.x, starting.z), hypot(still.x, still.z) + 0.05);
    cr_expect_gt(hypot(fast.x, fast.z), hypot(starting.x, starting.z) + 0.05);
}

Test(cli_weight, a_lone_belly_bobs_and_does_not_turn)
{
    const csv_table lively = SIMULATE(OWN_RIG("belly"));
    const char *stiff = changed_rig("belly", "\"preset\"", "\"alpha\": 0, \"preset\"");
    const csv_table animated = SIMULATE(test_case_path("belly.glb"), "--rig", stiff);
    double bob = 0;
    for (size_t frame = 0; frame < lively.frame_count; ++frame)
        bob = fmax(bob, fabs(place(lively, frame, "belly").y - place(animated, frame, "belly").y));
    cr_expect(bob > 0.005 && bob < 0.036, "%g", bob);
    cr_expect_lt(sharpest_turn(lively, "belly"), 0.01);
}

Test(cli_weight, a_necklace_stays_at_its_clasp)
{
    const char *rig = test_write_text(
        "rig.json", "{\"chains\": [{\"roots\": [\"lace_0\"], \"pin_to\": \"clasp\", \"gravity\": "
                    "[0, -9.8, 0]}, {\"roots\": [\"clasp\"], \"alpha\": 0}]}");
    const char *const rates[] = {"30", "60", "144"};
    for (int i = 0; i < 3; ++i) {
        const csv_table table =
            SIMULATE(test_case_path("necklace.glb"), "--rig", rig, "--fps", rates[i]);
        for (size_t frame = 0; frame < table.frame_count; ++frame)
            cr_assert_lt(
                dvec3_distance(place(table, frame, "lace_10"), place(table, frame, "clasp")),
                0.003);
    }
}

Test(cli_weight, starting_rigs_of_animals_drift_under_5_percent)
{
    const char *const cases[][4] = {{"Fox.glb", "Run", "b_Tail01_012", "b_Neck_04"},
                                    {"m2m-horse.glb", "Run", "ear_1_l", "tail_1"},
                                    {"m2m-dragon.glb", "Walk", "stomach", "tail_1"}};
    for (int i = 0; i < 3; ++i) {
        json_t *results = COMPARE(0, test_shared_path(test_format("assets/gltf/%s", cases[i][0])),
                                  "--animation", cases[i][1], "--chain", cases[i][2], "--chain",
                                  cases[i][3], "--loop", "--seconds", "3", "--rates", "30,144");
        cr_expect_lt(worst_of(results, "fixed", "drift_percent"), 5, "%s", cases[i][0]);
    }
}
