#include "cli/tool.h"

Test(cli_options, help_teaches_each_command)
{
    const char *overview = tool_output(RUN_YURE("--help"));
    const char *const commands[] = {"simulate", "compare"};
    for (size_t i = 0; i < 2; ++i) {
        EXPECT_TEXT(overview, commands[i]);
        const char *help = tool_output(RUN_YURE(commands[i], "--fps", "nonsense", "--help"));
        EXPECT_TEXT(help, test_format("  yure %s ", commands[i]));
        EXPECT_TEXT(help, "--max-substeps N");
        cr_expect_str_eq(tool_output(RUN_YURE("help", commands[i])), help);
        for (const char *line = help; *line; line += strcspn(line, "\n") + 1)
            cr_expect_leq(strcspn(line, "\n"), 100, "too wide: %.60s", line);
    }
    cr_expect_eq(test_run_yure((const char *[]){NULL}).exit_code, 2);
}

Test(cli_options, the_manual_names_every_option)
{
    const char *manual =
        test_format("%s%s", test_read_file(test_checkout_path("docs/tool.md"), NULL),
                    test_read_file(test_checkout_path("docs/regression-tests.md"), NULL));
    const char *help = test_format("%s%s", tool_output(RUN_YURE("compare", "-h")),
                                   tool_output(RUN_YURE("simulate", "-h")));
    for (const char *line = help; (line = strstr(line, "\n  --")); line += 3) {
        const char *name = test_format("`%.*s", (int)strcspn(line + 3, " \n"), line + 3);
        cr_expect(strstr(manual, name), "the manual lacks %s`", name);
    }
}

Test(cli_options, a_slip_suggests_the_nearest_name)
{
    EXPECT_REFUSAL(RUN_YURE("simulat"), "simulat\"", "Did you mean simulate");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--max-substep", "2"), "Did you mean --max-substeps");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--tolerance", "2"), "option of \"yure compare\"");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--chain", "ponytale_0"), "--chain", "\"ponytail_0\"");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--component", "Hips"), "--component", "\"hips\"");
    EXPECT_REFUSAL(RUN_YURE("simulate", CASE("walk", "walk"), "--animation", "moton"), "walk.glb",
                   "\"motion\"");
}

Test(cli_options, a_value_is_written_either_way_and_a_name_in_full)
{
    tool_output(RUN_YURE("simulate", "--seconds=0.1", "-o=a.csv", "--wind", "-1,0,0"));
    cr_expect_str_eq(test_read_file(test_temp_path("a.csv"), NULL),
                     tool_output(RUN_YURE("simulate", "--wind=-1,0,0", "--seconds", "0.1")));
    EXPECT_REFUSAL(RUN_YURE("simulate", "--", "--loop"), "--loop: cannot be opened");
    EXPECT_REFUSAL(RUN_YURE("compare", "--all"), "option of \"yure bake\"");
    EXPECT_REFUSAL(RUN_YURE("simulate", "-output", "a.csv"), "Did you mean --output");
    EXPECT_REFUSAL(RUN_YURE("simulate", "-o"), "--output lacks a value");
}

Test(cli_options, bad_values_are_refused_with_their_range)
{
    EXPECT_REFUSAL(RUN_YURE("simulate", "--max-substeps", "0"), "--max-substeps", "1 to 16");
    EXPECT_REFUSAL(RUN_YURE("compare", "--max-substeps=17"), "17", "1 to 16");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--max-substeps", "2.5"), "whole");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--fps", "0"), "--fps", "out of range");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--fps", "nan"), "not a number");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--fps", "1,000"), "comma");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--seconds", "-1"), "--seconds");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--fps", "--loop"), "--fps lacks a value");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--loop=no"), "takes no value");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--wind", "1,2"), "three numbers");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--simd", "mmx"), "mmx", "scalar");
    EXPECT_REFUSAL(RUN_YURE("compare", "--rates", "30,,60"), "--rates");
    EXPECT_REFUSAL(RUN_YURE("compare", "--csv", "one.csv"), "--csv REFERENCE OTHER");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--fps", "100000", "--seconds", "1000"), "limit");
    EXPECT_REFUSAL(RUN_YURE("compare", "--rates", "1", "--seconds", "900000"), "limit");
}

Test(cli_options, options_that_contradict_are_refused)
{
    EXPECT_REFUSAL(RUN_YURE("simulate", "--legacy", "--fixed"), "opposites");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--rig", "a.json", "--chain", "tail_0"),
                   "--rig and --chain");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--fps", "30", "--frame-times", "a.txt"),
                   "Leave out --fps");
    EXPECT_REFUSAL(RUN_YURE("compare", "--hitch-every", "2"), "Add --hitch");
    EXPECT_REFUSAL(RUN_YURE("compare", "--rig", test_case_path("walk.rig.json")), "no MODEL");
    EXPECT_REFUSAL(RUN_YURE("simulate", "a.glb", "b.glb"), "one model");
    EXPECT_REFUSAL(RUN_YURE("simulate", "--component", "tail_2"), "tail_2", "part of a chain");
    EXPECT_REFUSAL(RUN_YURE("compare", "--time-scale", "0"), "nothing to compare");
    EXPECT_REFUSAL(RUN_YURE("compare", "--seconds", "0"), "nothing to compare");
}

Test(cli_options, a_bad_file_is_named_with_its_place)
{
    const char *walk = test_case_path("walk.glb");
    EXPECT_REFUSAL(RUN_YURE("simulate", "gone.glb"), "gone.glb", "Check the path");
    EXPECT_REFUSAL(RUN_YURE("simulate", walk, "--rig", "gone.json"), "gone.json");
    EXPECT_REFUSAL(RUN_YURE("simulate", walk), "walk.glb", "--chain");
    test_write_bytes("cut.glb", test_read_file(walk, NULL), 5000);
    EXPECT_REFUSAL(RUN_YURE("simulate", "cut.glb", "--chain", "hips"), "cut.glb");
    test_write_text("bad.json",
                    "{\"version\": 1,\n\"chains\": [{\"roots\": [\"tail_0\"],\n\"damping\": 7}]}");
    EXPECT_REFUSAL(RUN_YURE("compare", "--rig", "bad.json"), "bad.json:3", "damping");
    test_write_text("bad.ini", "[Yure]\nmax_substeps = 17\n");
    EXPECT_REFUSAL(RUN_YURE("compare", "--settings", "bad.ini"), "bad.ini:2");
}

Test(cli_options, messages_cannot_command_the_terminal)
{
    EXPECT_REFUSAL(RUN_YURE("a\x1b[2J\nb\xc2\x9b尻尾"), "a\\x1b[2J\\x0ab\\xc2\\x9b尻尾");
}

Test(cli_options, only_a_percentage_may_end_in_its_sign)
{
    cr_expect_str_eq(tool_output(RUN_YURE("simulate", "--seconds", "0.1", "--jitter", "20%")),
                     tool_output(RUN_YURE("simulate", "--seconds", "0.1", "--jitter", "20")));
    EXPECT_REFUSAL(RUN_YURE("simulate", "--time-scale", "20%"), "is not a number");
}
