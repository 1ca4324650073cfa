#include "authoring/humanoid.h"
#include "formats/assimp/foreign.h"
#include "formats/figure.h"

#include <criterion/criterion.h>
#include <string.h>

#define STILL "0 20 0 0 0 0 0 0 0\n"
#define STEPS STILL "1 20 0 0 0 0 10 0 0\n2 20 0 0 0 0 20 0 0\n"

static const char *assimp_model(const char *name)
{
    return test_format("/usr/share/assimp/models/%s", name);
}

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
        {replaced(clean, "0.04", "0"), "a frame time"},
        {figure_bvh("0", ""), "no whole frame"},
        {"HIERARCHY\nROOT a\n{\n", "the file ends"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i)
        EXPECT_TEXT(fixture_load_error(test_write_text("bad.bvh", cases[i][0])), cases[i][1]);
}

Test(foreign, an_fbx_has_only_its_own_nodes)
{
    asset_model *model = fixture_load(assimp_model("FBX/huesitos.fbx"));
    cr_expect_str_eq(model->format, "FBX");
    cr_expect_gt(model->clip_count, 0);
    cr_expect(model->skeleton.nodes[model_find_node(model, "Bone.002")].is_joint);
    model = fixture_load(assimp_model("FBX/cubes_with_mirroring_and_pivot.fbx"));
    cr_expect_eq(model->skeleton.node_count, 4);
}

Test(foreign, reads_collada_with_its_skin_and_clips)
{
    asset_model *model = fixture_load(assimp_model("Collada/library_animation_clips.dae"));
    cr_expect_str_eq(model->format, "Collada");
    cr_expect_gt(model->clip_count, 0);
    cr_expect_gt(json_array_size(gltf_list(model->document, "skins")), 0);
}

Test(foreign, a_cut_file_is_a_message)
{
    size_t size = 0;
    const char *bytes = test_read_file(assimp_model("FBX/huesitos.fbx"), &size);
    EXPECT_TEXT(fixture_load_error(test_write_bytes("cut.fbx", bytes, size / 2)),
                "Export it again");
}

Test(foreign, a_crash_in_assimp_is_a_message)
{
    // Assimp reads joints by recursion, and this goes round bvh_tidy, which would refuse it first.
    const char opening[] = "HIERARCHY ROOT a { ";
    const char joint[] = "JOINT a { ";
    size_t size = strlen(opening) + 400000 * strlen(joint);
    char *text = test_keep(asset_alloc(size + 1, 1));
    for (char *at = stpcpy(text, opening); at < text + size;)
        at = stpcpy(at, joint);
    asset_pool pool = {0};
    asset_log log = {0};
    byte_span glb;
    foreign_file file = {"deep.bvh", "BVH", "bvh", {(const uint8_t *)text, size}};
    cr_expect_not(foreign_convert(&file, (foreign_limits){30, 2048}, &pool, &glb, &log));
    EXPECT_TEXT(log.error.message, "deep.bvh: Assimp crashed");
    EXPECT_TEXT(fixture_load_error(test_write_text("deep.bvh", text)), "1000 deep");
    pool_release(&pool);
}

#ifndef __SANITIZE_ADDRESS__ // Which needs more address space than any limit leaves.
Test(foreign, assimp_is_held_to_its_memory)
{
    const char *text = "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation } "
                       "MOTION Frames: 400000000 Frame Time: 1 0 0 0";
    asset_pool pool = {0};
    asset_log log = {0};
    byte_span glb;
    foreign_file file = {"long.bvh", "BVH", "bvh", {(const uint8_t *)text, strlen(text)}};
    cr_expect_not(foreign_convert(&file, (foreign_limits){30, 2048}, &pool, &glb, &log));
    EXPECT_TEXT(log.error.message, "ran out of memory");
    pool_release(&pool);
}
#endif
