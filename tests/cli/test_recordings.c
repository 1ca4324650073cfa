#include "cli/strand_model.h"
#include "cli/tool.h"

#define HEADER "frame,time,steps,bone,x,y,z,qx,qy,qz,qw\n"
#define RECORD(name, ...) tool_output(RUN_YURE("simulate", "-o", name, __VA_ARGS__))
#define LIMITS "--tolerance", "2.5", "--max-judder", "1.3", "--max-stretch", "0.1"

static double drift_of(json_t *results)
{
    return number_at(item_at(results, "rows", 0), "drift_percent");
}

Test(cli_recordings, each_faulty_game_fails_and_the_sound_one_passes)
{
    RECORD("60.csv", STRAND);
    RECORD("sound.csv", STRAND, "--fps", "144");
    RECORD("legacy.csv", STRAND, "--fps", "30", "--legacy");
    RECORD("hold.csv", STRAND, "--fps", "144", "--hold");
    RECORD("capped.csv", STRAND, "--fps", "30", "--max-substeps", "1");
    COMPARE(0, "--csv", "60.csv", "sound.csv", LIMITS);
    COMPARE(1, "--csv", "60.csv", "legacy.csv", "--tolerance", "2.5");
    COMPARE(1, "--csv", "60.csv", "capped.csv", "--tolerance", "2.5");
    COMPARE(1, "--csv", "60.csv", "hold.csv", "--max-judder", "1.3");
    COMPARE(1, "--csv", "60.csv", "hold.csv", "--max-stretch", "0.1");
    EXPECT_REFUSAL(RUN_YURE("compare", "--csv", "60.csv", "capped.csv", "--max-discarded", "0"),
                   "--max-discarded");
    EXPECT_REFUSAL(RUN_YURE("compare", "--csv", "60.csv", "sound.csv", "--legacy"),
                   "--legacy has no effect");
}

Test(cli_recordings, with_a_rig_they_measure_as_playing_does)
{
    RECORD("60.csv", "--seconds", "2");
    RECORD("45.csv", "--seconds", "2", "--fps", "45", "--legacy");
    json_t *played = find_row(COMPARE(0, "--seconds", "2", "--rates", "45"), "legacy", "45");
    json_t *recorded = COMPARE(0, "--csv", "60.csv", "45.csv", "--rig",
                               test_checkout_path("tools/cli/character/rig.json"));
    const char *const chains[] = {"ponytail", "tail", "skirt", "belly"};
    const char *const keys[] = {"drift_percent", "rms_percent", "judder"};
    for (size_t i = 0; i < 12; ++i)
        cr_expect_float_eq(number_at(find_chain(recorded, chains[i / 3]), keys[i % 3]),
                           number_at(find_chain(played, chains[i / 3]), keys[i % 3]), 1e-3);
}

Test(cli_recordings, without_a_rig_every_bone_is_measured_against_a_stated_length)
{
#define TWO_FRAMES(x)                                                 \
    HEADER "0,0,0,a,0,0,0,0,0,0,1\n0,0,0,b,0,2,0,0,0,0,1\n1,1,1,a," x \
           ",0,0,0,0,0,1\n1,1,1,b,0,2,0,0,0,0,1\n"
    test_write_text("a.csv", TWO_FRAMES("0"));
    test_write_text("b.csv", TWO_FRAMES("0.1"));
    json_t *results = COMPARE(0, "--csv", "a.csv", "b.csv");
    cr_expect_float_eq(drift_of(results), 5, 1e-6);
    cr_expect_eq(number_at(find_chain(results, "a"), "length"), 2);
    cr_expect_eq(count_at(find_chain(results, "a"), "measured_bones"), 2);
    EXPECT_TEXT(text_at(results, "method"), "length of its strand");
    cr_expect_float_eq(drift_of(COMPARE(0, "--csv", "a.csv", "b.csv", "--length", "10")), 1, 1e-6);
}

Test(cli_recordings, a_lone_bone_that_only_turns_is_measured_too)
{
    const char *still = HEADER "0,0,0,a,0,0,0,0,0,0,1\n1,1,1,a,0,0,0,0,0,0,1\n";
    test_write_text("a.csv", still);
    const char *const turns[] = {"0.6,0,0,0.8", "0,0.6,0,0.8", "0,0,0.6,0.8"};
    for (size_t i = 0; i < 3; ++i) {
        test_write_text(
            "b.csv", replaced(still, "1,a,0,0,0,0,0,0,1", test_format("1,a,0,0,0,%s", turns[i])));
        cr_expect_float_eq(drift_of(COMPARE(0, "--csv", "a.csv", "b.csv")), 120, 1e-3);
    }
}

Test(cli_recordings, one_that_a_spreadsheet_saved_again_reads_the_same)
{
    RECORD("60.csv", STRAND);
    const char *clean = tool_output(RUN_YURE("simulate", STRAND, "--fps", "30", "--legacy"));
    double drift = drift_of(COMPARE(0, "--csv", "60.csv", test_write_text("30.csv", clean)));
    const char *const saved[] = {
        test_format("\xef\xbb\xbfsep=;\r\nRun 3;;\r\n\r\n%s;;;\r\n",
                    replaced(replaced(replaced(clean, ",", ";"), ".", ","), "\n", ";\r\n")),
        replaced(replaced(clean, ",", "\t"), "frame\ttime", "Frame\t Time "),
        replaced(clean, "qw\n", "qw\n-,s,,,m,m,m\n# take 2\n"),
        test_format("\"%s\"", replaced(replaced(clean, ",", "\",\""), "\n", "\"\r\"")),
        tool_output(tool_shell("head -1 30.csv; tail -n +2 30.csv | sort -t, -k4,4r -k5,5")),
        tool_output(
            tool_shell("awk -F, -v OFS=, '{print $4, $7, $6, $5, \"note\", $2, $1}' 30.csv")),
    };
    for (size_t i = 0; i < sizeof saved / sizeof saved[0]; ++i)
        cr_expect_eq(
            drift_of(COMPARE(0, "--csv", "60.csv", test_write_text("saved.csv", saved[i]))), drift,
            "form %zu", i);
}

Test(cli_recordings, a_name_cannot_become_a_formula_and_reads_back)
{
    const char *const cases[][2] = {
        {"=1+1", ",'=1+1,"}, {"@a", ",'@a,"},        {" -2", ",' -2,"},
        {"'+x", ",''+x,"},   {"'plain", ",'plain,"}, {"a,\"b\"\n=c", ",\"a,\"\"b\"\"\n=c\","},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; ++i) {
        const char *model = strand_model("strand.glb", (strand_style){.root_name = cases[i][0]});
        RECORD("a.csv", model, "--chain", cases[i][0], "--seconds", "0.1");
        EXPECT_TEXT(test_read_file(test_temp_path("a.csv"), NULL), cases[i][1]);
        cr_expect_str_eq(
            text_at(item_at(COMPARE(0, "--csv", "a.csv", "a.csv"), "chains", 0), "name"),
            cases[i][0]);
    }
}

#define ROW(frame, time, bone) #frame "," #time ",1," bone ",0,0,0,0,0,0,1\n"

Test(cli_recordings, nothing_in_common_or_damage_is_an_error)
{
    test_write_text("a.csv", HEADER ROW(0, 0, "a") ROW(1, 1, "a"));
    const char *const cases[][2] = {
        {HEADER ROW(0, 0, "z") ROW(1, 1, "z"), "no bone in common"},
        {HEADER ROW(0, 5, "a") ROW(1, 6, "a"), "time in common"},
        {HEADER ROW(0, 0, "a"), "time in common"},
        {HEADER ROW(0, 0, "a") ROW(1, 16.7, "a"), "time in common"},
        {HEADER, "no rows"},
        {"", "no header"},
        {"frame,time,bone,x,y\n", "b.csv:1: the header lacks the column \"z\""},
        {HEADER ROW(0, 0, "a") ROW(1, nan, "a"), "b.csv:3: time is \"nan\""},
        {HEADER ROW(0, 0, "a") "1,1,1,a,0", "b.csv:3: this row ends"},
        {HEADER ROW(0, 0, "a") "1,0,5,1,a,0,0,0,0,0,0,1\n", "b.csv:3: this row has 12 cells"},
        {HEADER ROW(0, 0, "a") "1,1,1,a,\"1,250\",0,0,0,0,0,1\n", "b.csv:3: a comma"},
        {HEADER ROW(0, 0, "a") ROW(0, 0, "a"), "b.csv:3: frame 0 has the bone"},
        {HEADER ROW(0, 1, "a") ROW(1, 0, "a"), "b.csv:3: time runs back"},
        {HEADER ROW(0, 0, "a") ROW(1, 1, "a") ROW(1, 1, "b"), "lacks the bone \"b\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; ++i)
        EXPECT_REFUSAL(RUN_YURE("compare", "--csv", "a.csv", test_write_text("b.csv", cases[i][0])),
                       cases[i][1]);
    EXPECT_REFUSAL(RUN_YURE("compare", STRAND, "--csv", "a.csv", "a.csv"), "lacks the bone \"b0\"");
    tool_output(tool_shell("truncate -s 2G huge.csv"));
    EXPECT_REFUSAL(
        test_run_yure_capped((const char *[]){"compare", "--csv", "a.csv", "huge.csv", NULL}),
        "huge.csv", "256 MB");
}

static const char RECORDING_GAME[] =
    "#include <math.h>\n"
    "int main(int count, char **words) {\n"
    "    const char *names[] = {\"a\", \"b\"};\n"
    "    FILE *file = record_start(words[1]);\n"
    "    int fps = count > 2 ? 25 : 50;\n"
    "    for (long frame = 0; frame <= fps; ++frame) {\n"
    "        double time = (double)frame / fps, x = count > 2 ? time + 0.06 : time;\n"
    "        for (int i = 0; i < 2; ++i)\n"
    "            record_bone(file, frame, time, 1, names[i], (double[]){x, 2 * i, 2e4},\n"
    "                        (float[]){0, 0, 0, 1});\n"
    "    }\n"
    "    return fclose(file);\n"
    "}\n";

Test(cli_recordings, the_manuals_recorder_compiles_and_its_files_read)
{
    char *code =
        strstr(test_read_file(test_checkout_path("docs/regression-tests.md"), NULL), "```c\n");
    cr_assert(code && strstr(code + 5, "```"));
    *strstr(code + 5, "```") = '\0';
    test_write_text("game.c", test_format("%s%s", code + 5, RECORDING_GAME));
    tool_output(tool_shell("${CC:-gcc} -std=c11 -Wall -Wextra -Werror game.c -o game && ./game "
                           "a.csv && ./game b.csv late"));
    cr_expect_float_eq(drift_of(COMPARE(0, "--csv", "a.csv", "b.csv")), 3, 1e-6);
}
