#include "cli/strand_model.h"
#include "cli/tool.h"
#include "formats/fixture.h"

#define ALL_LIMITS \
    "--tolerance", "2.5", "--max-judder", "1.3", "--max-stretch", "0.1", "--max-discarded", "0"
#define WALK CASE("walk", "walk-free"), "--seconds", "2"

/// The gates that failed, each once, in the order of their first failure.
static const char *failed_gates(json_t *results)
{
    const char *gates = "";
    for (size_t i = 0; i < count_at(results, "failures"); ++i) {
        const char *gate = text_at(item_at(results, "failures", i), "gate");
        gates = strstr(gates, gate) ? gates : test_format("%s%s%s", gates, *gates ? " " : "", gate);
    }
    cr_expect_eq(json_is_true(json_object_get(results, "passed")), !*gates);
    return gates;
}

Test(cli_gates, a_sound_game_passes_though_its_legacy_rows_would_not)
{
    json_t *results = COMPARE(0, WALK, "--rates", "30,144", ALL_LIMITS);
    cr_expect_str_empty(failed_gates(results));
    cr_expect_eq(number_at(results, "checks"), 10);
    cr_expect_gt(worst_of(results, "legacy", "drift_percent"), 2.5);
}

Test(cli_gates, a_game_that_runs_legacy_fails_on_drift)
{
    test_write_text("game.ini", "[Yure]\nfixed_substepping = false\n");
    json_t *results = COMPARE(1, WALK, "--rates", "30,60", "--settings", "game.ini", "--tolerance",
                              "2.5", "--max-stretch", "0.1", "--max-discarded", "0");
    cr_expect_str_eq(failed_gates(results), "drift");
    cr_expect_eq(count_at(results, "failures"), 1);
    EXPECT_TEXT(text_at(item_at(results, "failures", 0), "message"), "Turn on fixed substepping");
}

Test(cli_gates, a_game_that_holds_fails_on_judder_and_stretch)
{
    json_t *results = COMPARE(1, WALK, "--rates", "144", "--hold", "--max-judder", "1.3",
                              "--max-stretch", "0.1", "--max-discarded", "0");
    cr_expect_str_eq(failed_gates(results), "judder stretch");
}

Test(cli_gates, one_very_short_frame_does_not_hide_judder)
{
    tool_output(tool_shell("(yes 0.007 | head -100; echo 1e-9; yes 0.007 | head -100) >dt.txt"));
    COMPARE(1, WALK, "--frame-times", "dt.txt", "--hold", "--max-judder", "1.3");
    COMPARE(0, WALK, "--frame-times", "dt.txt", "--max-judder", "1.3");
}

Test(cli_gates, a_cap_that_is_too_low_fails_on_discarded_time)
{
    json_t *results = COMPARE(1, WALK, "--rates", "30", "--max-substeps", "1", "--max-discarded",
                              "0.1", "--max-stretch", "0.1");
    cr_expect_str_eq(failed_gates(results), "discarded");
    cr_expect_float_eq(number_at(item_at(results, "failures", 0), "value"), 1, 1e-6);
    EXPECT_TEXT(text_at(item_at(results, "failures", 0), "message"), "2 would keep all time");

    COMPARE(1, WALK, "--rates", "60", "--hitch", "0.1", "--max-discarded", "0");
    COMPARE(0, WALK, "--rates", "60", "--hitch", "0.1", "--max-discarded", "0", "--max-substeps",
            "6");
    test_write_text("dt.txt", "0.02\n0\n0.1\n0.02\n");
    results = COMPARE(1, WALK, "--frame-times", "dt.txt", "--max-discarded", "0");
    cr_expect_str_eq(text_at(item_at(results, "failures", 0), "rate"), "captured");
    cr_expect_eq(number_at(item_at(results, "failures", 0), "frame"), 3);
}

Test(cli_gates, a_leg_through_a_skirt_fails_on_penetration)
{
    json_t *results =
        COMPARE(1, test_case_path("kick.glb"), "--rig", changed_rig("kick", "swept", "point"),
                "--rates", "60", "--max-penetration", "5", ALL_LIMITS);
    cr_expect_str_eq(failed_gates(results), "penetration");
    COMPARE(0, CASE("kick", "kick"), "--rates", "60", "--max-penetration", "5", ALL_LIMITS);
}

Test(cli_gates, a_limit_on_what_cannot_be_measured_is_an_error)
{
    EXPECT_REFUSAL(RUN_YURE("compare", WALK, "--max-penetration", "5"), "--max-penetration",
                   "colliders");
    EXPECT_REFUSAL(RUN_YURE("compare", "--seconds", "0.3", "--max-judder", "2"), "--max-judder");
}

Test(cli_gates, a_failure_gives_the_moment_and_the_command_that_replays_it)
{
    const char *root = "-it's $(a) \"root\"\x1b";
    const char *model = strand_model("my model.glb", (strand_style){.root_name = root});
#define SCENE model, "--chain", root, "--seed", "3", "--wind", "1,0,0.5", "--legacy"
    json_t *failure = item_at(
        COMPARE(1, SCENE, "--rates", "40", "--jitter", "20", "--tolerance", "1"), "failures", 0);
    cr_expect_str_eq(text_at(failure, "chain"), root);
    cr_expect_str_eq(text_at(failure, "rate"), "40 uneven");
    const char *replayed = tool_output(tool_shell(text_at(failure, "replay")));
    cr_expect(strcmp(replayed, tool_output(RUN_YURE("simulate", SCENE, "--fps", "40", "--jitter",
                                                    "20"))) == 0);
    const csv_row *row = csv_find(tool_parse_csv(replayed), (size_t)number_at(failure, "frame"),
                                  text_at(failure, "bone"));
    cr_expect_float_eq(row->time, number_at(failure, "time"), 1e-6);

    test_run table =
        RUN_YURE("compare", SCENE, "--rates", "40", "--jitter", "20", "--tolerance", "1");
    EXPECT_TEXT(table.out, "at 40 fps uneven");
    EXPECT_TEXT(table.out, test_format("at %.3f s", row->time));
    EXPECT_TEXT(table.out, text_at(failure, "replay"));
    cr_expect_null(strchr(table.out, '\x1b'));
}

Test(cli_gates, names_stay_text_in_the_xml_and_the_page)
{
    const char *root = "</script><b a=\"&\">\x01尻尾";
    const char *model = strand_model("strand.glb", (strand_style){.root_name = root});
    COMPARE(1, model, "--chain", root, "--rates", "30,60", "--legacy", "--tolerance", "1",
            "--junit", "a.xml", "--html", "a.html");
    const char *xml = test_read_file(test_temp_path("a.xml"), NULL);
    EXPECT_TEXT(xml, "tests=\"4\" failures=\"1\"");
    EXPECT_TEXT(xml, "name=\"&#60;/script&#62;&#60;b a=&#34;&#38;&#34;&#62;\\x01尻尾 at 30 "
                     "fps\">\n      <failure");
    const char *page = test_read_file(test_temp_path("a.html"), NULL);
    EXPECT_TEXT(page, "\\u003c/script>\\u003cb a=");
    cr_expect(!strstr(xml, "<b a") && !strstr(page, "<b a"));
}

Test(cli_gates, the_manual_documents_every_key_of_the_json)
{
    const char *manual = test_read_file(test_checkout_path("docs/regression-tests.md"), NULL);
    COMPARE(0, WALK, "--rates", "60", "--save-baseline", "a.json");
    const char *json = RUN_YURE("compare", WALK, "--rates", "30", "--json", "--legacy",
                                "--tolerance", "1", "--baseline", "a.json")
                           .out;
    EXPECT_TEXT(json, "\"replay\"");
    for (const char *line = json; *line; line += strcspn(line, "\n") + 1) {
        const char *key = line + strspn(line, " ") + 1;
        int length = (int)strcspn(key, "\"\n");
        if (key[-1] == '"' && key[length + 1] == ':')
            cr_expect(strstr(manual, test_format("`%.*s`", length, key)), "it lacks %.*s", length,
                      key);
    }
}

#define WALK_WITH(rig) \
    test_case_path("walk.glb"), "--component", "component", "--rates", "60", "--rig", rig

static void save_walk_baseline(void)
{
    COMPARE(0, WALK_WITH(test_case_path("walk-free.rig.json")), "--save-baseline", "walk.json");
}

Test(cli_baseline, a_stiffer_rig_is_consistent_but_fails_its_baseline)
{
    save_walk_baseline();
    size_t size = 0;
    test_read_file(test_temp_path("walk.json"), &size);
    cr_expect_lt(size, 30000);
    json_t *same = COMPARE(0, WALK_WITH(test_case_path("walk-free.rig.json")), "--baseline",
                           "walk.json", "--baseline-tolerance", "0");
    cr_expect_eq(number_at(item_at(same, "baseline", 0), "distance_percent"), 0);

    const char *stiffer = changed_rig("walk-free", "0.05", "0.2");
    json_t *results =
        COMPARE(1, WALK_WITH(stiffer), "--baseline", "walk.json", "--tolerance", "2.5");
    cr_expect_str_eq(failed_gates(results), "baseline");
    COMPARE(0, WALK_WITH(stiffer), "--baseline", "walk.json", "--baseline-tolerance", "200");
    COMPARE(1, WALK_WITH(stiffer), "--baseline", "walk.json", "--seconds", "0.02");
}

Test(cli_baseline, a_strand_that_no_longer_sways_fails)
{
    save_walk_baseline();
    json_t *results = COMPARE(1, WALK_WITH(changed_rig("walk-free", "\"skirt_3_0\",", "")),
                              "--baseline", "walk.json");
    cr_expect_str_eq(text_at(item_at(results, "failures", 0), "bone"), "skirt_3_5");
}

Test(cli_baseline, another_skeleton_or_a_damaged_file_is_an_error)
{
    save_walk_baseline();
    EXPECT_REFUSAL(RUN_YURE("compare", "--baseline", "walk.json"), "walk.json", "another skeleton");
    EXPECT_REFUSAL(RUN_YURE("compare", CASE("kick", "kick"), "--baseline", "walk.json"), "leg_l",
                   "another length");

    const char *saved = test_read_file(test_temp_path("walk.json"), NULL);
    const char *const damage[][3] = {
        {"\"version\": 1", "\"version\": 2", "version 2"},
        {"yure-baseline", "rig", "not a baseline"},
        {"\"moves\":[", "\"moves\":[1,", "paths[0]"},
        {"\"paths\"", "\"parts\"", "\"paths\""},
        {"\"interval\": 0.", "\"interval\": 99999999.", "limit"},
        {"\n]\n}", "", "bad.json:"},
    };
    for (size_t i = 0; i < sizeof damage / sizeof damage[0]; ++i) {
        test_write_text("bad.json", replaced(saved, damage[i][0], damage[i][1]));
        EXPECT_REFUSAL(RUN_YURE("compare", WALK, "--baseline", "bad.json"), damage[i][2]);
    }
    test_write_text("windows.json", test_format("\xef\xbb\xbf%s", replaced(saved, "\n", "\r\n")));
    COMPARE(0, WALK, "--rates", "60", "--baseline", "windows.json");
}

Test(cli_baseline, a_file_of_version_1_still_reads)
{
    const char *model = strand_model("strand.glb", PLAIN_STRAND);
    const char *stored = test_checkout_path("tests/cli/strand.baseline.json");
    COMPARE(0, model, "--rig", strand_rig(""), "--rates", "60", "--baseline", stored);
    COMPARE(1, model, "--rig", strand_rig("\"target_framerate\": 30,"), "--rates", "60",
            "--baseline", stored);
}

Test(cli_baseline, a_chain_that_gained_a_bone_is_another_skeleton)
{
    const char *nodes =
        "'nodes': [{'name': 'head', 'children': [1]}, {'name': 'a', 'children': [2]},"
        "{'name': 'b', 'translation': [0, -1, 0]}]";
    const char *longer =
        replaced(nodes, "0]}]", "0], 'children': [3]}, {'name': 'c', 'translation': [0, -1, 0]}]");
    COMPARE(0, fixture_gltf("old.gltf", nodes), "--chain", "a", "--rates", "60", "--save-baseline",
            "old.json");
    test_run run = RUN_YURE("compare", fixture_gltf("new.gltf", longer), "--chain", "a",
                            "--baseline", "old.json");
    cr_expect_eq(run.exit_code, 2);
    EXPECT_TEXT(run.err, "\"c\" is new in a chain");
}
