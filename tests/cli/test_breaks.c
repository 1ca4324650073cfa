// Fast play, jumps and handstands, in the files that users bring.
#include "cli/tool.h"

Test(cli_breaks, an_about_turn_and_a_fast_ride_sway_alike)
{
    const char *const models[] = {"turn180.glb", "fast95.glb"};
    const char *const rates[] = {"30,50,144,240", "15,30,144", "15,30,50,144,240", "15,30"};
    const char *one_way = test_write_text(
        "rig.json",
        "{\"version\": 1, \"chains\": [{\"roots\": [\"hair0\"], \"preset\": \"hair\"}]}");
    for (int i = 0; i < 4; i++) {
        // A strand feels all of a turn, of which 15 fps samples too little.
        const bool is_strand = i < 2;
        const char *model = models[i % 2];
        json_t *results =
            COMPARE(0, test_case_path(model), is_strand ? "--chain" : "--rig",
                    is_strand ? "hair0" : one_way, "--component", "component", "--rates", rates[i]);
        cr_expect_lt(worst_of(results, "fixed", "drift_percent"), 1.5, "%s", model);
        cr_expect_eq(worst_of(results, "fixed", "teleports"), 0, "%s", model);
    }
}

// KawaiiPhysics's step whips this hair by 33 degrees a step as the ride starts. A measure that runs
// straight between steps cuts that arc by 5%, so this holds the steps themselves.
Test(cli_breaks, a_fast_ride_takes_the_same_steps_in_the_model_kawaii)
{
    const char *rig =
        test_write_text("rig.json", "{\"version\": 1, \"chains\": [{\"roots\": [\"hair0\"]}]}");
#define RIDE(fps) \
    SIMULATE(test_case_path("fast95.glb"), "--rig", rig, "--component", "component", "--fps", fps)
    const csv_table slow = RIDE("60"), fast = RIDE("240");
    for (size_t frame = 0; frame < slow.frame_count; frame++)
        cr_expect_lt(dvec3_distance(csv_find(slow, frame, "hair4")->position,
                                    csv_find(fast, 4 * frame, "hair4")->position),
                     1e-4);
}

static dvec3 bone_in(csv_table table, size_t frame, int bone)
{
    return dvec3_sub(csv_find(table, frame, test_format("hair_%d", bone + 1))->position,
                     csv_find(table, frame, test_format("hair_%d", bone))->position);
}

// The root travels steadily, so a run with no snap keeps the shape that it has before it.
Test(cli_breaks, a_root_that_loops_back_is_not_felt)
{
    const int rates[] = {15, 30, 60, 144, 240};
    for (int i = 0; i < 10; i++) {
        const int rate = rates[i / 2];
        csv_table table =
            SIMULATE(test_case_path("snap-back.glb"), "--rig", test_case_path("snap-back.rig.json"),
                     "--component", i % 2 ? "hips" : "body", "--fps", test_format("%d", rate));
        const size_t before = (size_t)(1.4 * rate);
        double least_cosine = 1;
        for (size_t frame = before; frame < table.frame_count; frame++)
            for (int bone = 0; bone < 5; bone++)
                least_cosine = fmin(least_cosine, dvec3_dot(bone_in(table, frame, bone),
                                                            bone_in(table, before, bone)) /
                                                      (0.08 * 0.08));
        cr_expect_gt(least_cosine, cos(5 * M_PI / 180), "run %d", i);
    }
}

// The horse falls, and is on its feet again when the clip starts anew.
Test(cli_breaks, a_jump_is_not_measured_as_drift_judder_or_chaos)
{
    json_t *results = COMPARE(0, test_shared_path("assets/gltf/m2m-horse.glb"), "--chain", "tail_1",
                              "--animation", "Death", "--loop", "--seconds", "3", "--rates", "144",
                              "--tolerance", "5");
    cr_expect_lt(worst_of(results, "fixed", "judder"), 1.3);
    cr_expect_lt(number_at(find_chain(results, "tail_1"), "chaos_floor_percent"), 5);
}

Test(cli_breaks, motion_captures_hold_no_jump)
{
    const char *const captures[] = {"pirouette", "salsa", "martial-a"};
    const char *rig = test_write_text("rig.json", "{\"chains\": [{\"roots\": [\"ponytail_0\", "
                                                  "\"tail_0\"]}]}");
    const char *const rates[] = {"15", "60", "144"};
    for (int i = 0; i < 9; i++) {
        const char *motion = test_shared_path(test_format("assets/motion/%s.bvh", captures[i / 3]));
        const test_run run = RUN_YURE("simulate", "--motion", motion, "--rig", rig, "--fps",
                                      rates[i % 3], "--seconds", "15", "-o", "/dev/null");
        cr_expect(run.exit_code == 0 && !strstr(run.err, "jumped"), "%s", run.err);
    }
}

Test(cli_breaks, a_jump_is_reported)
{
    EXPECT_TEXT(RUN_YURE("simulate", test_case_path("snap-back.glb"), "--chain", "hair_0").err,
                "jumped in frame 91");
}

Test(cli_breaks, a_warmed_up_runner_has_her_running_shape_in_the_first_frame)
{
    const char *trailing = test_write_text(
        "rig.json", "{\"chains\": [{\"roots\": [\"hair_0\"], \"gravity\": [0, -9.8, 0], "
                    "\"preset\": \"hair\", \"world_damping_location\": 0.5}]}");
    csv_table table =
        SIMULATE(test_case_path("snap-back.glb"), "--rig", trailing, "--warm-up", "4");
    cr_expect_lt(bone_in(table, 0, 0).z, -0.005);
    for (size_t frame = 1; frame < 60; frame++)
        cr_expect_lt(dvec3_distance(bone_in(table, frame, 4), bone_in(table, 0, 4)), 1e-4);
}

/// Degrees about a ribbon's bone, which lies along its own Y.
static double roll_between(dquat a, dquat b)
{
    const dquat turn = dquat_mul(dquat_inverse(a), b);
    return 2 * atan2(fabs(turn.y), fabs(turn.w)) * 180 / M_PI;
}

Test(cli_breaks, a_ribbon_does_not_spin_in_a_handstand)
{
    csv_table table = SIMULATE(test_case_path("upside-down.glb"), "--chain", "ribbon0");
    double roll = 0, twist = 0;
    for (size_t i = table.bone_count; i < table.row_count; i++) {
        const csv_row *row = &table.rows[i];
        roll = fmax(roll, roll_between((row - table.bone_count)->rotation, row->rotation));
        if (i % table.bone_count > 0)
            twist = fmax(twist, roll_between(row[-1].rotation, row->rotation));
    }
    cr_expect(roll < 15 && twist < 45, "roll %g, twist %g", roll, twist);
}
