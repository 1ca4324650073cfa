#include "cli/strand_model.h"
#include "cli/tool.h"

static csv_table play(const char *path)
{
    return SIMULATE("--chain", "tail_2", "--frame-times", path);
}

static double length_of(csv_table table, size_t frame)
{
    return csv_find(table, frame, "tail_2")->time - csv_find(table, frame - 1, "tail_2")->time;
}

Test(cli_frame_times, a_list_plays_as_captured_and_0_is_a_pause)
{
    csv_table table =
        SIMULATE(STRAND, "--frame-times", test_write_text("a.txt", "0.02\n0\n0.035\n"));
    cr_assert_eq(table.frame_count, 4);
    cr_expect_eq(
        dvec3_distance(csv_find(table, 1, "b4")->position, csv_find(table, 2, "b4")->position), 0);
    cr_expect_float_eq(csv_find(table, 3, "b0")->time, 0.055, 1e-12);
    cr_expect_eq(csv_find(table, 3, "b0")->steps, 2);
}

Test(cli_frame_times, each_profilers_layout_gives_the_times_that_it_holds)
{
    const struct {
        const char *name;
        size_t frames;
        double first, second; ///< Milliseconds.
    } captures[] = {
        {"fast-ms", 60, 1.2063, 1.5629},    {"frame-dt", 60, 14.48, 18.75},
        {"frame-intms", 20, 14, 19},        {"fraps", 60, 14.476, 18.755},
        {"mangohud", 60, 14.4762, 18.7546}, {"ms-column", 60, 14.4762, 18.7546},
        {"ms-comma", 60, 14.48, 18.75},     {"presentmon", 60, 14.4762, 18.7546},
        {"semicolon", 60, 14.48, 18.75},    {"unreal", 60, 14.4762, 18.7546},
    };
    for (size_t i = 0; i < sizeof captures / sizeof captures[0]; ++i) {
        const char *name = captures[i].name;
        csv_table table = play(test_case_path(test_format("frame-times/%s.csv", name)));
        cr_assert_eq(table.frame_count, captures[i].frames + 1, "%s", name);
        cr_expect_float_eq(1000 * length_of(table, 1), captures[i].first, 1e-7, "%s", name);
        cr_expect_float_eq(1000 * length_of(table, 2), captures[i].second, 1e-7, "%s", name);
    }
}

Test(cli_frame_times, other_ways_of_saving_give_the_same_frames)
{
    const char *const saved[] = {
        "\xef\xbb\xbfLevel 3\r\ndt\r\n0,02\r\n\r\n0,01\r\n0,035",
        "\"0.02\";\r0.01;\r3.5E-02; # slow\r",
        "2024-05-01 capture\n60fps cap\nItems\n0.02\n0.01\n0.035\n",
        "Level 3, frame times\n0.02\n0.01\n0.035\n",
        "FrameTime\n0.02\n0.01\n0.035\n",
        "GPU busy (ms)\n20\n10\n35\n",
        "dt_ms\n20,000\n10,0\n35\n",
        "# frame\ttime\tdeltaTime\n1\t5\t0.02\n2\t5.01\t0.01\n\n3\t5.045\t0.035\n",
        "frame;dt\n;us\n1;20000\n2;10000\n3;35000\n",
        "frame,Δt [s]\n1,\"0,02\"\n2,\"0,01\"\n3,\"0,035\"\n",
        // Fraps starts its clock at 0, and other loggers anywhere.
        "Frame, Time (ms)\n 1, 0.000\n 2, 20.000\n 3, 30.000\n 4, 65.000\n",
        "timestamp\n700\n700.02\n700.03\n700.065\n",
        "Frame, Time (ms)\n0, 20\n1, 10\n2, 35\n",
        // PresentMon 2, MangoHud in microseconds, and Unreal as it adds a column.
        ("Application,ProcessID,CPUStartTime,FrameTime,DisplayedTime\n"
         "a.exe,7,1.5,20,NA\na.exe,7,21.5,10,16\na.exe,7,31.5,35,16\n"),
        "v1\n0.6.8\nos,ram\nArch,32\nfps,frametime,elapsed\n50,20000,1\n100,10000,2\n29,35000,3\n",
        ("EVENTS,FrameTime\n,20\nGC;Load,10,4\n,35,4\nEVENTS,FrameTime,GPUTime\n"
         "[HasHeaderRowAtEnd],1,[commandline],\" -a,b\"\n"),
    };
    const double lengths[] = {0.02, 0.01, 0.035};
    for (size_t i = 0; i < sizeof saved / sizeof saved[0]; ++i) {
        csv_table table = play(test_write_text("a.txt", saved[i]));
        cr_assert_eq(table.frame_count, 4, "%s", saved[i]);
        for (size_t frame = 1; frame <= 3; ++frame)
            cr_expect_float_eq(length_of(table, frame), lengths[frame - 1], 1e-9, "%s", saved[i]);
    }
}

Test(cli_frame_times, slow_frames_stay_seconds)
{
    cr_expect_eq(length_of(play(test_write_text("a.txt", "dt\n0.5\n0.5\n0.5\n")), 1), 0.5);
    cr_expect_eq(length_of(play(test_write_text("a.txt", "5\n")), 1), 5);
    cr_expect_eq(length_of(play(test_write_text("a.txt", "dt (s)\n5\n5\n5\n")), 1), 5);
}

Test(cli_frame_times, what_is_wrong_or_in_doubt_gets_one_message)
{
    const char *const cases[][2] = {
        {"0.02\n-0.01\n", "a.txt:2"},
        {"0.02\nslow\n", "a.txt:2"},
        {"nan\n0.02\n", "a.txt:1"},
        {"0.0l6\n0.02\n", "a.txt:1"},
        {"dt\n\n", "no frame times"},
        {"dt\nabout 0.02\n0.02\n", "a.txt:2"},
        {"1,0.016\n", "a.txt:1"},
        {"16,667\n", "comma"},
        {"0.02\n#DIV/0!\n", "a.txt:2"},
        {"n/a\n0.02\n", "a.txt:1"},
        {"16.7\n17\n16.5\n", "milliseconds"},
        {"1.2\n1.6\n1.5\n", "milliseconds"},
        {"16ms\n0.02\n", "a.txt:1"},
        {"0.016 seconds\n0.02\n", "a.txt:1"},
        {"dt (s)\n90000\n", "cannot last"},
        {"cpu,gpu\n8.1,7.2\n", "name its column"},
        {"dt,FrameTime\n0.02,14\n", "2 columns"},
        {"frame,dt\n1,0,02\n", "a.txt:2: this row has 3 cells"},
        {"frame,dt\n1,0.02\n2,\n", "a.txt:3"},
        {"frame,dt\n1,0.02\n2,0.02\nTotal,0.04\n", "a.txt:4"},
        {"time\n0.1\n0.2\n0.3\n0.4\n0.5\n0.6\n0.1\n", "runs back"},
        {"ProcessID,MsBetweenPresents\n7,16\n9,16\n", "--process_name"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; ++i)
        EXPECT_REFUSAL(RUN_YURE("simulate", "--frame-times", test_write_text("a.txt", cases[i][0])),
                       cases[i][1]);
    EXPECT_REFUSAL(tool_shell("seq 0.02 0.02 1 >a.txt; yure simulate --frame-times a.txt"),
                   "timestamps");
}
