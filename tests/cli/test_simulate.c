#include "cli/strand_model.h"
#include "cli/tool.h"
#include "formats/fixture.h"

#include <yure/yure.h>

static double tip_distance(csv_table a, size_t frame_a, csv_table b, size_t frame_b)
{
    return dvec3_distance(csv_find(a, frame_a, "b4")->position,
                          csv_find(b, frame_b, "b4")->position);
}

static void expect_parity(const char *name)
{
    json_t *cases = json_load_file(test_case_path("parity.json"), 0, NULL);
    json_t *expected = json_object_get(cases, name);
    const char *line = test_format("cd '%s' && yure simulate %s", test_case_path(""),
                                   text_at(expected, "arguments"));
    csv_table table = tool_parse_csv(tool_output(tool_shell(line)));
    json_t *bones = json_object_get(expected, "last_frame_world_cm"), *place = NULL;
    cr_assert_eq(json_object_size(bones), 11);
    const char *bone = NULL;
    json_object_foreach (bones, bone, place) {
        dvec3 wanted;
        cr_assert_eq(json_unpack(place, "[FFF]", &wanted.x, &wanted.y, &wanted.z), 0);
        double distance =
            dvec3_distance(csv_find(table, table.frame_count - 1, bone)->position, wanted);
        cr_expect_leq(distance, number_at(expected, "tolerance_cm"), "%s is %g cm off", bone,
                      distance);
    }
    json_decref(cases);
}

Test(cli_parity, chain)
{
    expect_parity("chain");
}

Test(cli_parity, chain_legacy)
{
    expect_parity("chain-legacy");
}

Test(cli_parity, collision)
{
    expect_parity("collision");
}

Test(cli_simulate, prints_a_row_for_each_frame_and_chain_bone)
{
    csv_table table = SIMULATE(STRAND, "--fps", "24", "--seconds", "1.02");
    cr_expect_eq(table.bone_count, 5);
    cr_assert_eq(table.frame_count, 25);
    cr_expect_lt(dvec3_distance(csv_find(table, 0, "b4")->position, (dvec3){0.05, 0.6, -0.1}),
                 1e-7);
    for (size_t frame = 0; frame < table.frame_count; ++frame) {
        const csv_row *root = csv_find(table, frame, "b0"), *next = csv_find(table, frame, "b1");
        cr_expect_float_eq(root->time, (double)frame / 24, 1e-11);
        cr_expect_eq(root->steps, frame == 0 ? 0 : 3 - (int)frame % 2);
        dvec3 aimed = dvec3_add(root->position, dquat_rotate(root->rotation, (dvec3){0, -0.1, 0}));
        cr_expect_lt(dvec3_distance(aimed, next->position), 1e-6);
    }
    cr_expect_eq(SIMULATE(STRAND).frame_count, 121);
}

Test(cli_simulate, the_last_pose_holds_unless_the_clip_loops)
{
    const char *model = strand_model("walker.glb", (strand_style){.travel = 1}),
               *rig = strand_rig("");
    csv_table held = SIMULATE(model, "--rig", rig, "--seconds", "5", "--fps", "20");
    csv_table looped = SIMULATE(model, "--rig", rig, "--seconds", "5", "--fps", "20", "--loop");
    cr_expect_float_eq(csv_find(held, 100, "b0")->position.z, 0.9, 1e-6);
    cr_expect_float_eq(csv_find(looped, 100, "b0")->position.z, 2.4, 1e-6);

    csv_table moved = SIMULATE(STRAND, "--travel", "0,0,3");
    cr_expect_float_eq(csv_find(moved, 120, "b0")->position.z, 5.9, 1e-6);
}

Test(cli_simulate, a_travelling_root_gets_a_hint_without_a_component)
{
    const char *model = strand_model("walker.glb", (strand_style){.travel = 1}),
               *rig = strand_rig("");
    EXPECT_TEXT(RUN_YURE("simulate", model, "--rig", rig).err, "--component body");
    cr_expect_str_empty(RUN_YURE("simulate", model, "--rig", rig, "--component", "body").err);
    cr_expect_str_empty(RUN_YURE("simulate", STRAND).err);
    EXPECT_TEXT(RUN_YURE("compare", model, "--rig", rig, "--rates", "30").err, "--component body");
    EXPECT_TEXT(RUN_YURE("bake", model, "--rig", rig, "-o", "out.glb").err, "--component body");

    // An error stands alone.
    EXPECT_REFUSAL(RUN_YURE("simulate", model, "--rig", rig, "--frame-times", "no.txt"), "no.txt");
    EXPECT_REFUSAL(RUN_YURE("compare", model, "--rig", rig, "--rates", "fast"), "--rates");
    EXPECT_REFUSAL(RUN_YURE("bake", model, "--rig", rig, "-o", model), "--force");
}

Test(cli_simulate, flags_win_over_the_settings_file)
{
    test_write_text("game.ini", "[Yure]\nfixed_substepping = false\nmax_substeps = 2\n");
#define STEPS_AT_15_FPS(...) csv_find(SIMULATE(STRAND, "--fps", "15", __VA_ARGS__), 1, "b0")->steps
    cr_expect_eq(STEPS_AT_15_FPS("--settings", "game.ini"), 1);
    cr_expect_eq(STEPS_AT_15_FPS("--settings", "game.ini", "--fixed"), 2);
    cr_expect_eq(STEPS_AT_15_FPS("--max-substeps", "3", "--settings", "game.ini", "--fixed"), 3);
    cr_expect_eq(STEPS_AT_15_FPS("--legacy"), 1);
    cr_expect_eq(STEPS_AT_15_FPS("--target-framerate", "30"), 2);
    EXPECT_TEXT(RUN_YURE("simulate", STRAND, "--fps", "10").err, "0.667 s was discarded");
}

Test(cli_simulate, every_back_end_prints_the_same)
{
    const char *scalar =
        tool_output(RUN_YURE("simulate", "--seconds", "1", "--fps", "50", "--simd", "scalar"));
    for (int32_t simd = YURE_SIMD_SSE2; yure_simd_name(simd); ++simd) {
        test_run run = RUN_YURE("simulate", "--seconds", "1", "--fps", "50", "--stats", "--simd",
                                yure_simd_name(simd));
        cr_expect_eq(run.exit_code, yure_simd_available(simd) ? 0 : 2);
        cr_expect(run.exit_code != 0 || strcmp(run.out, scalar) == 0);
        EXPECT_TEXT(run.err, yure_simd_name(simd));
    }
}

Test(cli_simulate, time_scale_keeps_the_path_at_equal_simulated_times)
{
    csv_table normal = SIMULATE(STRAND);
    csv_table slow = SIMULATE(STRAND, "--time-scale", "0.15", "--seconds", "13.4");
    csv_table fast = SIMULATE(STRAND, "--time-scale", "2", "--seconds", "1");
    cr_expect_float_eq(csv_find(slow, 60, "b0")->time, 1, 1e-9);
    for (size_t i = 0; i <= 20; ++i) {
        cr_expect_lt(tip_distance(normal, 6 * i, slow, 40 * i), 0.015 * 0.4);
        cr_expect_lt(tip_distance(normal, 6 * i, fast, 3 * i), 0.015 * 0.4);
    }
    csv_table paused = SIMULATE(STRAND, "--time-scale", "0");
    cr_expect_eq(tip_distance(paused, 0, paused, 120), 0);
}

Test(cli_simulate, wind_blows_and_warm_up_settles_before_frame_0)
{
    csv_table calm = SIMULATE(STRAND, "--wind", "0,0,5", "--seconds", "0");
    csv_table blown = SIMULATE(STRAND, "--wind", "0,0,5", "--seconds", "0", "--warm-up", "2");
    cr_expect_float_eq(csv_find(calm, 0, "b4")->position.z, -0.1, 1e-6);
    cr_expect_gt(csv_find(blown, 0, "b4")->position.z, 0);
    cr_expect_eq(csv_find(blown, 0, "b4")->steps, 0);
}

Test(cli_simulate, uneven_frames_follow_their_seed)
{
    csv_table first = SIMULATE(STRAND, "--jitter", "40", "--seed", "7");
    csv_table again = SIMULATE(STRAND, "--jitter", "40", "--seed", "7");
    csv_table other = SIMULATE(STRAND, "--jitter", "40", "--seed", "8");
    cr_expect_eq(tip_distance(first, 100, again, 100), 0);
    cr_expect_neq(csv_find(first, 100, "b0")->time, csv_find(other, 100, "b0")->time);
    double least = 1, most = 0;
    for (size_t frame = 1; frame < first.frame_count; ++frame) {
        double length = csv_find(first, frame, "b0")->time - csv_find(first, frame - 1, "b0")->time;
        least = fmin(least, 60 * length);
        most = fmax(most, 60 * length);
    }
    cr_expect(least >= 0.6 && least < 0.7 && most > 1.3 && most <= 1.4, "%g to %g", least, most);

    csv_table hitched = SIMULATE(STRAND, "--hitch", "0.05", "--hitch-every", "0.5");
    cr_expect_float_eq(csv_find(hitched, 31, "b0")->time, 0.55, 1e-9);
    cr_expect_eq(csv_find(hitched, 62, "b0")->steps, 3);
}

Test(cli_simulate, stats_and_the_trace_count_what_ran)
{
    test_run run = RUN_YURE("simulate", STRAND, "--fps", "120", "--stats", "--trace", "trace.json");
    cr_expect_str_eq(tool_output(run), tool_output(RUN_YURE("simulate", STRAND, "--fps", "120")));
    const char *table = tool_shell("yure simulate strand.glb --rig strand.rig.json --fps 120 "
                                   "--stats 2>&1 >/dev/null | tr -s ' '")
                            .out;
    const char *const lines[] = {" frames 240\n",      " with no step 120\n",
                                 " steps 120\n",       " simulated time 2.000 s\n",
                                 " real-time factor ", " Yure_"};
    for (size_t i = 0; i < sizeof lines / sizeof lines[0]; ++i)
        EXPECT_TEXT(table, lines[i]);

    json_t *trace = tool_parse_json(tool_shell("cat trace.json"), 0);
    double steps = 0, spans = 0;
    for (size_t i = 0; i < count_at(trace, "traceEvents"); ++i) {
        json_t *event = item_at(trace, "traceEvents", i);
        if (*text_at(event, "ph") == 'C')
            steps += number_at(json_object_get(event, "args"), "steps");
        spans += *text_at(event, "ph") == 'X' && number_at(event, "dur") >= 0 &&
                 strncmp(text_at(event, "name"), "Yure_", 5) == 0;
    }
    cr_expect_eq(steps, 120);
    cr_expect_gt(spans, 240);
}

Test(cli_simulate, frames_at_the_micro_step_ceiling_are_listed_with_advice)
{
    const char *kick = test_case_path("kick.glb");
    const char *low = changed_rig("kick", "\"swept\"",
                                  "\"point\", \"auto_substeps\": {\"cfl\": 0.05, \"max\": 2}");
    const char *warning = RUN_YURE("simulate", kick, "--rig", low).err;
    EXPECT_TEXT(warning, "frames ");
    EXPECT_TEXT(warning, "ceiling of 2 micro-steps");
    EXPECT_TEXT(warning, "Raise auto_substeps.max to ");
    EXPECT_TEXT(RUN_YURE("compare", kick, "--rig", low, "--rates", "30").err, "at 30 fps, frames ");

    const char *high = changed_rig("kick", "\"swept\"",
                                   "\"point\", \"auto_substeps\": {\"cfl\": 0.05, \"max\": 64}");
    cr_expect_str_empty(RUN_YURE("simulate", kick, "--rig", high).err);
}

Test(cli_simulate, a_clip_of_one_pose_says_why_nothing_plays)
{
    gltf_builder builder = fixture_begin("'nodes': [{'name': 'ear'}]");
    fixture_keys(&builder, 0, "translation", KEYS_LINEAR, FLOATS(0), FLOATS(0, 1, 0));
    const char *model = fixture_save(&builder, "pose.glb");
    EXPECT_TEXT(RUN_YURE("simulate", model, "--chain", "ear").err, "single pose");
    cr_expect_str_empty(RUN_YURE("simulate", model, "--chain", "ear", "--seconds", "1").err);
}
