#include "authoring/humanoid.h"
#include "formats/figure.h"
#include "formats/load/load.h"

#include <criterion/criterion.h>
#include <string.h>

#define STILL "0 20 0 0 0 0 0 0 0\n"
#define STEPS STILL "1 20 0 0 0 0 10 0 0\n2 20 0 0 0 0 20 0 0\n"

Test(bvh, reads_as_people_save_it)
{
    const char *clean = figure_bvh("3", STEPS);
    const char *texts[] = {
        clean,
        test_format("\xEF\xBB\xBF%s\n\n", replaced(clean, "\n", " \r\n")),
        replaced(clean, "\n", "\r"),
        replaced(replaced(clean, "0.04", "0,04"), "2 20", "2,0 2.0E+01"),
        replaced(replaced(replaced(clean, "End Site", "End site"), "Frames: ", "frames :"), "\n{",
                 "{"),
        figure_bvh("2", STEPS),
        figure_bvh("4", STEPS),
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; ++i) {
        asset_model *model = fixture_load(test_write_text("capture.txt", texts[i]));
        cr_expect(skeleton_is_humanoid(&model->skeleton));
        cr_expect_float_eq(model->clips[0].end, 0.08, 1e-6);
        EXPECT_NEAR(fixture_world(model, 0, false, 0.08, "LeftElbow").position, 5 + 5.63816,
                    29 + 2.05212, 0, 1e-4);
    }
    cr_expect_str_empty(fixture_warnings());
}

Test(bvh, turns_in_each_joints_own_order_and_past_a_full_turn)
{
    const char *frame = "0 20 0 0 0 0 450 90 0\n";
    const char *yzx =
        replaced(figure_bvh("1", frame), "3 Zrotation Yrotation", "3 Yrotation Zrotation");
    EXPECT_NEAR(fixture_world(fixture_load(test_write_text("a.bvh", figure_bvh("1", frame))), 0,
                              false, 0, "LeftElbow")
                    .position,
                3, 29, -6, 1e-4);
    EXPECT_NEAR(fixture_world(fixture_load(test_write_text("b.bvh", yzx)), 0, false, 0, "LeftElbow")
                    .position,
                3, 35, 0, 1e-4);
}

Test(bvh, position_channels_replace_the_offset)
{
    const char *text =
        replaced(figure_bvh("1", "0 20 0 0 0 0 7 8 9\n"), "3 Zrotation Yrotation Xrotation",
                 "3 Xposition Yposition Zposition");
    EXPECT_NEAR(
        fixture_local(fixture_load(test_write_text("a.bvh", text)), 0, false, 0, "LeftShoulder")
            .translation,
        7, 8, 9, 1e-5);
}

Test(bvh, an_added_t_pose_is_skipped)
{
    asset_model *model = fixture_load(test_write_text(
        "a.bvh", figure_bvh("4", STILL
                            "0 20 0 0 0 0 -90 0 0\n0 20 0 0 0 0 -89 0 0\n0 20 0 0 0 0 -88 0 0\n")));
    EXPECT_NEAR(fixture_world(model, 0, false, 0, "LeftElbow").position, 3, 23, 0, 1e-4);
    EXPECT_TEXT(fixture_warnings(), "1 frame is skipped");
}

Test(bvh, an_added_pose_that_resampling_smeared_is_skipped_whole)
{
    const char *frames = STILL "0 20 0 0 120 0 -10 0 0\n0 20 0 0 120 0 -50 0 0\n";
    for (int i = 0; i < 25; ++i)
        frames = test_format("%s0 20 0 0 %d 0 -90 0 0\n", frames, 120 + i);
    asset_model *model = fixture_load(test_write_text("a.bvh", figure_bvh("28", frames)));
    cr_expect_float_eq(model->clips[0].start, 0.12, 1e-6);
    cr_expect_float_eq(fixture_world(model, 0, false, 0, "LeftElbow").position.y, 23, 1e-4);
}

Test(bvh, a_cut_file_plays_its_whole_frames_and_says_so)
{
    asset_model *model =
        fixture_load(test_write_text("a.bvh", figure_bvh("2000000000", STEPS "3 20")));
    cr_expect_float_eq(model->clips[0].end, 0.08, 1e-6);
    EXPECT_TEXT(fixture_warnings(), "holds 3 whole ones");
}

Test(bvh, damage_is_named_by_line)
{
    const char *clean = figure_bvh("3", STEPS);
    size_t last_line = count_in(clean, "\n");
    const char *cases[][2] = {
        {replaced(clean, "2 20", "2 NaN"), test_format("line %zu: \"NaN\"", last_line)},
        {replaced(clean, "1 20", "1 1 20"), test_format("line %zu", last_line - 1)},
        {replaced(clean, "OFFSET 0 0 0", "OFSET 0 0 0"), "line 4: \"OFSET\""},
        {replaced(clean, "OFFSET 0 0 0", "OFFSET\u00A00 0 0"), "line 4 has no-break spaces"},
        {replaced(clean, "0.04", "0"), "a frame time"},
        {figure_bvh("0", ""), "no whole frame"},
        {"HIERARCHY\nROOT a\n{\n", "the file ends"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i)
        EXPECT_TEXT(fixture_load_error(test_write_text("bad.bvh", cases[i][0])), cases[i][1]);
}

Test(bvh, a_position_channel_is_not_added_to_the_offset)
{
    asset_model *model = fixture_load(test_case_path("six.bvh"));
    EXPECT_NEAR(fixture_world(model, 0, false, 0.25, "t0").position, 0, 8, 0, 1e-6);
    EXPECT_NEAR(fixture_world(model, 0, false, 0.25, "EndSite_t0").position, 0, 7, 0, 1e-6);
}

Test(bvh, a_jump_that_is_smeared_from_its_first_frame_is_skipped)
{
    asset_model *model = fixture_load(test_case_path("smeared-tpose.bvh"));
    EXPECT_TEXT(fixture_warnings(), "5 frames are skipped");
    cr_expect_lt(degrees_between(fixture_local(model, 0, false, 0, "UpperArm_L").rotation,
                                 fixture_local(model, 0, false, 0.5, "UpperArm_L").rotation),
                 0.1);
}

Test(bvh, a_brisk_opening_gesture_is_played)
{
    const char *frames = "";
    for (int i = 0; i < 30; ++i) // Two joints at 400 degrees a second, which then stop dead.
        frames = test_format("%s0 20 0 0 %d 0 %d 0 0\n", frames, 16 * (i < 5 ? i : 5),
                             -16 * (i < 5 ? i : 5));
    cr_expect_eq(fixture_load(test_write_text("a.bvh", figure_bvh("30", frames)))->clips->start, 0);
    cr_expect_str_empty(fixture_warnings());
}

/// The way from the hips to a bone of a T-posed figure that plays the motion.
static dvec3 retargeted(const char *motion, const char *bone)
{
    gltf_builder builder = figure_begin((figure_style){0});
    asset_model *model = fixture_load(fixture_save(&builder, "figure.glb"));
    asset_log log = fixture_log();
    int32_t clip = motion_load(model, motion, NULL, &log);
    cr_assert_neq(clip, YURE_NONE, "%s", log.error.message);
    return dvec3_sub(fixture_world(model, clip, false, 0, bone).position,
                     fixture_world(model, clip, false, 0, "hips").position);
}

Test(bvh, a_skeleton_whose_bones_all_lie_along_one_axis_stands)
{
    const char *mirrored = test_read_file(test_case_path("bones-along-x.bvh"), NULL);
    // Both legs run along -X instead, so that only an arm gives the zero pose away.
    const char *alike = replaced(replaced(mirrored, "OFFSET 42", "OFFSET -42"), " 180 ", " 0 ");
    const char *texts[] = {mirrored, alike};
    for (size_t i = 0; i < 2; ++i) {
        const char *path = test_write_text("a.bvh", texts[i]);
        EXPECT_NEAR(retargeted(path, "head"), 0, 0.6, 0, 1e-4);
        EXPECT_NEAR(retargeted(path, "leftHand"), 0.7, 0.45, 0, 1e-4);
        EXPECT_NEAR(retargeted(path, "rightFoot"), -0.1, -0.9, 0, 1e-4);
    }
}

Test(bvh, a_clip_with_another_up_than_its_skeleton_stands)
{
    const char *z_up_clip = figure_bvh("2", "0 0 20 0 0 90 0 0 0\n0 9 20 0 0 90 0 0 0\n");
    EXPECT_NEAR(retargeted(test_write_text("a.bvh", z_up_clip), "head"), 0, 0.6, 0, 1e-4);

    const char *z_up_skeleton = figure_bvh("1", "0 20 0 0 0 -90 0 0 0\n");
    const char *offsets[][2] = {{" 6 0\n", " 0 6\n"},
                                {"3 3 0\n", "3 0 3\n"},
                                {" -8 0\n", " 0 -8\n"},
                                {"2 -2 0\n", "2 0 -2\n"}};
    for (size_t i = 0; i < 4; ++i)
        z_up_skeleton = replaced(z_up_skeleton, offsets[i][0], offsets[i][1]);
    EXPECT_NEAR(retargeted(test_write_text("b.bvh", z_up_skeleton), "head"), 0, 0.6, 0, 1e-4);
}

Test(bvh, one_who_lies_on_the_floor_stays_there)
{
    const char *prone = figure_bvh("1", "0 3 18 0 0 90 0 0 0\n");
    EXPECT_NEAR(retargeted(test_write_text("a.bvh", prone), "head"), 0, 0, 0.6, 1e-4);
}
