#include "cli/tool.h"
#include "formats/fixture.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/// A level chain that sticks out along +X from a body.
#define LEVEL_CHAIN                                                                             \
    "'nodes': [{'name': 'body', 'children': [1]}, {'name': 'a', 'children': [2]},"              \
    "{'name': 'b', 'translation': [0.2, 0, 0], 'children': [3]}, {'name': 'c', 'translation': " \
    "[0.2, 0, 0]}]"

#define BAKE(...) expect_bake(RUN_YURE("bake", "-o", "baked.glb", __VA_ARGS__))

static asset_model *expect_bake(test_run run)
{
    cr_assert_eq(run.exit_code, 0, "%s", run.err);
    return fixture_load(test_temp_path("baked.glb"));
}

static int32_t last_clip(const asset_model *model)
{
    return (int32_t)model->clip_count - 1;
}

static dvec3 baked_place(const asset_model *model, double time, const char *node)
{
    return fixture_world(model, last_clip(model), false, time, node).position;
}

/// A bone's position in a frame of simulate's CSV.
static dvec3 simulated_place(test_run run, int frame, const char *bone)
{
    cr_assert_eq(run.exit_code, 0, "%s", run.err);
    const char *row = strstr(run.out, test_format("\n%d,", frame));
    cr_assert_not_null(row);
    char *cell = strstr(row, test_format(",%s,", bone)) + strlen(bone) + 1;
    double x = strtod(cell + 1, &cell);
    double y = strtod(cell + 1, &cell);
    return (dvec3){x, y, strtod(cell + 1, NULL)};
}

static void write_rig(const char *chain_members)
{
    test_write_text("rig.json",
                    fixture_quotes(test_format("{'version': 1, 'chains': [{%s}]}", chain_members)));
}

/// The body bobs once in 0.7 s, and travels `stride` along Z.
static void write_walk(const char *members, float stride)
{
    gltf_builder builder = fixture_begin(members);
    float times[22];
    float places[22][3] = {0};
    for (int i = 0; i < 22; ++i) {
        times[i] = (float)i / 30;
        places[i][1] = 0.1F * sinf((float)i / 21 * 6.2831853F);
        places[i][2] = stride * (float)i / 21;
    }
    fixture_keys(&builder, 0, "translation", KEYS_LINEAR, times, 22, places[0], 66);
    fixture_save(&builder, "walk.glb");
    write_rig("'roots': ['a'], 'gravity': [0, -3, 0], 'damping': 0.03");
}

/// The ends agree, and the loop turns no more sharply there than anywhere else.
static void expect_seamless(const asset_model *model, const char *bone)
{
    const model_clip *clip = &model->clips[last_clip(model)];
    uint32_t last = clip->channels[0].key_count - 1;
    dquat *turns = test_keep(asset_alloc(last + 1, sizeof *turns));
    for (uint32_t i = 0; i <= last; ++i)
        turns[i] = fixture_local(model, last_clip(model), false, clip->channels[0].times[i], bone)
                       .rotation;
    double widest_step = 0;
    double widest_bend = 0;
    for (uint32_t i = 1; i < last; ++i) {
        widest_step = fmax(widest_step, degrees_between(turns[i - 1], turns[i]));
        widest_bend = fmax(widest_bend,
                           degrees_between(dquat_slerp(turns[i - 1], turns[i + 1], 0.5), turns[i]));
    }
    cr_expect_gt(widest_step, 0.5, "%s sways", bone);
    cr_expect_lt(degrees_between(turns[0], turns[last]), 0.1, "%s", bone);
    cr_expect_leq(degrees_between(turns[last - 1], turns[0]), widest_step, "%s", bone);
    cr_expect_leq(degrees_between(dquat_slerp(turns[last - 1], turns[1], 0.5), turns[0]),
                  1.1 * widest_bend, "%s", bone);
}

Test(cli_bake, the_foxs_run_loops_without_a_seam)
{
    asset_model *model = BAKE(test_shared_path("assets/gltf/Fox.glb"), "--chain", "b_Tail01_012",
                              "--animation", "Run", "--loop");
    expect_seamless(model, "b_Tail01_012");
    expect_seamless(model, "b_Tail02_013");
}

Test(cli_bake, a_travelling_loop_has_no_seam_at_a_rate_that_does_not_divide_it)
{
    write_walk(LEVEL_CHAIN, 1);
    asset_model *model = BAKE("walk.glb", "--rig", "rig.json", "--loop", "--fps", "48");
    cr_expect_float_eq(model->clips[last_clip(model)].end, 0.7, 1e-6);
    expect_seamless(model, "a");
    expect_seamless(model, "b");
    EXPECT_NEAR(baked_place(model, 0, "body"), 0, 0, 0, 1e-6);
    EXPECT_NEAR(baked_place(model, 0.7, "body"), 0, 0, 1, 1e-6);
}

Test(cli_bake, a_loop_whose_own_ends_differ_says_so)
{
    gltf_builder builder = fixture_begin(LEVEL_CHAIN ", 'skins': [{'joints': [0, 1, 2, 3]}]");
    fixture_keys(&builder, 0, "rotation", KEYS_LINEAR, FLOATS(0, 1),
                 FLOATS(0, 0, 0, 1, 0.6F, 0, 0, 0.8F));
    test_run run = RUN_YURE("bake", fixture_save(&builder, "fall.glb"), "--chain", "a", "--loop",
                            "-o", "baked.glb");
    EXPECT_TEXT(run.err, "\"body\" is 73.7 degrees off");
}

Test(cli_bake, pre_roll_starts_where_the_chain_hangs_after_that_time)
{
    fixture_gltf("level.gltf", LEVEL_CHAIN ", 'animations': [{'name': 'still'}]");
    write_rig("'roots': ['a'], 'gravity': [0, -9.8, 0]");
    dvec3 hanging = simulated_place(
        RUN_YURE("simulate", "level.gltf", "--rig", "rig.json", "--seconds", "1"), 60, "c");
    cr_assert_lt(hanging.y, -0.05);
    for (int fps = 30; fps <= 144; fps += 114) {
        asset_model *model = BAKE("level.gltf", "--rig", "rig.json", "--pre-roll", "1", "--seconds",
                                  "1", "--fps", test_format("%d", fps));
        expect_near(baked_place(model, 0, "c"), hanging, 1e-5, __LINE__);
    }
    EXPECT_NEAR(baked_place(BAKE("level.gltf", "--rig", "rig.json"), 0, "c"), 0.4, 0, 0, 1e-6);
}

Test(cli_bake, an_ear_of_one_bone_sways)
{
    write_walk(
        "'nodes': [{'name': 'head', 'children': [1]}, {'name': 'ear', 'translation': [0.1, 0, 0]}],"
        "'extensions': {'VRM': {'secondaryAnimation': {'boneGroups': [{'bones': [1], 'stiffiness': "
        "0.5}]}}}",
        0);
    asset_model *models[] = {BAKE("walk.glb"), BAKE("walk.glb", "--chain", "ear")};
    for (int i = 0; i < 2; ++i) {
        double widest = 0;
        for (int frame = 0; frame < 42; ++frame)
            widest = fmax(
                widest,
                degrees_between(fixture_local(models[i], 1, false, frame / 60.0, "ear").rotation,
                                DQUAT_IDENTITY));
        cr_expect_gt(widest, 3);
    }
}

Test(cli_bake, a_chain_that_only_turns_gets_only_rotations)
{
    write_walk(LEVEL_CHAIN, 1);
    const model_clip *clip = &BAKE("walk.glb", "--rig", "rig.json")->clips[1];
    cr_assert_eq(clip->channel_count, 4);
    for (uint32_t i = 0; i < clip->channel_count; ++i)
        cr_expect_eq(clip->channels[i].path,
                     clip->channels[i].node == 0 ? PATH_TRANSLATION : PATH_ROTATION);
}

Test(cli_bake, a_jiggling_last_bone_keeps_its_scale)
{
    write_walk(LEVEL_CHAIN, 0);
    write_rig(
        "'roots': ['c'], 'tip_length': 0.1, 'tip_axis': [0, 1, 0], 'stretch': 0.5, 'squash': 0.5");
    asset_model *model = BAKE("walk.glb", "--rig", "rig.json");
    double most = 0;
    for (int frame = 0; frame < 42; ++frame)
        most = fmax(most, fabs(fixture_local(model, 1, false, frame / 60.0, "c").scale.y - 1));
    cr_expect_gt(most, 0.05);
}

Test(cli_bake, a_range_is_that_part_of_the_whole_and_a_low_rate_loses_no_time)
{
    write_walk(LEVEL_CHAIN, 1);
    test_run whole =
        RUN_YURE("simulate", "walk.glb", "--rig", "rig.json", "--loop", "--seconds", "3");
    asset_model *part =
        BAKE("walk.glb", "--rig", "rig.json", "--loop", "--from", "1", "--to", "2.5");
    cr_expect_float_eq(part->clips[1].end, 1.5, 1e-6);
    expect_near(baked_place(part, 0, "c"), simulated_place(whole, 60, "c"), 1e-5, __LINE__);
    expect_near(baked_place(part, 1.5, "c"), simulated_place(whole, 150, "c"), 1e-5, __LINE__);
    asset_model *slow = BAKE("walk.glb", "--rig", "rig.json", "--loop", "--seconds", "3", "--fps",
                             "2", "--max-substeps", "1");
    expect_near(baked_place(slow, 2.5, "c"), simulated_place(whole, 150, "c"), 1e-4, __LINE__);
}

Test(cli_bake, a_time_scale_stretches_the_whole_clip)
{
    write_walk(LEVEL_CHAIN, 1);
    for (int halves = 1; halves <= 4; halves += 3) {
        asset_model *model =
            BAKE("walk.glb", "--rig", "rig.json", "--time-scale", test_format("%g", halves / 2.0));
        cr_expect_float_eq(model->clips[1].end, 2 * model->clips[0].end / halves, 1e-6);
        EXPECT_NEAR(baked_place(model, 9, "body"), 0, 0, 1, 1e-6);
    }
}

Test(cli_bake, keeps_the_clips_length_and_last_pose_at_any_rate)
{
    write_walk(LEVEL_CHAIN, 1);
    const char *const rates[] = {"0.5", "2", "12", "24", "25", "29.97", "60", "144"};
    for (size_t i = 0; i < sizeof rates / sizeof rates[0]; ++i) {
        asset_model *model = BAKE("walk.glb", "--rig", "rig.json", "--fps", rates[i]);
        cr_expect_eq(model->clips[1].end, model->clips[0].end, "at %s fps", rates[i]);
        EXPECT_NEAR(baked_place(model, 9, "body"), 0, 0, 1, 1e-6);
    }
    test_run played = tool_shell("(yes 0.04 | head -17; echo 0.02) >dt.txt; yure simulate walk.glb "
                                 "--rig rig.json --frame-times dt.txt");
    expect_near(baked_place(BAKE("walk.glb", "--rig", "rig.json", "--fps", "25"), 9, "c"),
                simulated_place(played, 18, "c"), 1e-5, __LINE__);
    cr_expect_eq(
        BAKE("walk.glb", "--rig", "rig.json", "--fps", "30")->clips[1].channels[0].key_count, 22);
    cr_expect_eq(BAKE("walk.glb", "--rig", "rig.json", "--fps", "3", "--to", "0.5")->clips[1].end,
                 0.5);
}

Test(cli_bake, keeps_what_it_does_not_know_and_takes_in_the_files_beside_it)
{
    test_write_text("in/skin.png", "\x89PNG picture");
    test_write_text("in/mesh.bin", "vertices");
    test_write_text("elsewhere.png", "\x89PNG private");
    const char *members =
        "'nodes': [{'name': 'tip', 'translation': [0, -1, 0], 'extras': {'id': 9007199254740993}},"
        "{'name': 'top', 'children': [0], 'matrix': [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 3, 0, "
        "1]}],"
        "'extensions': {'ACME_thing': {'node': 1}}, 'buffers': [{'uri': 'data:;base64,AAAA'}, "
        "{'uri': 'mesh.bin'}],"
        "'bufferViews': [{'buffer': 1, 'byteOffset': 2, 'byteLength': 4}], 'images': [{'uri': "
        "'skin.png'}, {'uri': 'lost.png'}, {'uri': '../elsewhere.png'}]";
    asset_model *before = fixture_load(fixture_gltf("in/model.gltf", members));
    test_run run = RUN_YURE("bake", "in/model.gltf", "--chain", "top", "-o", "baked.glb");
    const gltf_document *after = expect_bake(run)->document;
    EXPECT_TEXT(run.err, "\"lost.png\" is missing");
    cr_expect(
        json_equal(gltf_list(before->document, "extensions"), gltf_list(after, "extensions")));
    cr_expect(json_equal(json_array_get(gltf_list(before->document, "nodes"), 0),
                         json_array_get(gltf_list(after, "nodes"), 0)));
    cr_expect_null(json_object_get(json_array_get(gltf_list(after, "nodes"), 1), "matrix"));
    size_t offset = 0;
    gltf_size(json_array_get(gltf_list(after, "bufferViews"), 0), "byteOffset", &offset);
    cr_expect_arr_eq(after->buffers[0].data + offset, "rtic", 4);
    const json_t *images = gltf_list(after, "images");
    cr_expect_str_eq(gltf_text(json_array_get(images, 0), "mimeType"), "image/png");
    cr_expect_null(json_object_get(json_array_get(images, 2), "bufferView"));
}

Test(cli_bake, morph_weights_come_along)
{
    gltf_builder builder = fixture_begin(LEVEL_CHAIN);
    fixture_keys(&builder, 0, "weights", KEYS_LINEAR, FLOATS(0, 2), FLOATS(0, 1, 1, 0));
    asset_model *model =
        BAKE(fixture_save(&builder, "face.glb"), "--chain", "a", "--from", "0.5", "--fps", "1");
    model_channel keys = {0};
    size_t width = 0;
    asset_log log = {0};
    cr_assert(
        gltf_read_keys(model->document, 1, model->clips[1].channel_count, &keys, &width, &log));
    cr_assert(width == 2 && keys.key_count == 3);
    cr_expect_arr_eq(keys.values, ((float[]){0.25F, 0.75F, 0.75F, 0.25F, 1, 0}), 6 * sizeof(float));
}

Test(cli_bake, all_clips_get_their_own_names_again_and_again)
{
    fixture_gltf("two.gltf", LEVEL_CHAIN ", 'animations': [{'name': 'idle'}, {'name': 'run'}]");
    asset_model *model = BAKE("two.gltf", "--chain", "a", "--all");
    cr_expect_eq(model_find_clip(model, "idle_baked"), 2);
    cr_expect_eq(model_find_clip(model, "run_baked"), 3);
    cr_expect_eq(model_find_clip(BAKE("baked.glb", "--chain", "a", "--force"), "idle_baked_4"), 4);
}

Test(cli_bake, the_built_in_character_has_its_meshes)
{
    asset_model *model = BAKE("--seconds", "1");
    cr_expect_gt(json_array_size(gltf_list(model->document, "meshes")), 10);
    cr_expect_float_eq(model->clips[last_clip(model)].end, 1, 1e-6);
}

Test(cli_bake, a_refusal_loses_nothing)
{
    write_walk(LEVEL_CHAIN, 0);
    test_write_text("baked.glb", "yesterday's");
    EXPECT_REFUSAL(RUN_YURE("bake", "walk.glb", "--chain", "a", "-o", "./walk.glb"), "--force");
    EXPECT_REFUSAL(RUN_YURE("bake", "walk.glb", "--rig", "rig.json", "-o", "rig.json", "--force"),
                   "destroy an input");
    EXPECT_REFUSAL(RUN_YURE("bake", "walk.glb", "--chain", "a"), "-o FILE.glb");
    EXPECT_REFUSAL(RUN_YURE("bake", "walk.glb", "--chain", "a", "-o", "x.fbx"), ".glb");
    EXPECT_REFUSAL(
        RUN_YURE("bake", "walk.glb", "--chain", "a", "-o", "baked.glb", "--force", "--from", "9"),
        "after the end");
    EXPECT_REFUSAL(RUN_YURE("bake", "walk.glb", "--chain", "a", "-o", "baked.glb", "--force",
                            "--seconds", "90000"),
                   "limit");
    EXPECT_REFUSAL(RUN_YURE("bake", "walk.glb", "--chain", "a", "-o", "/dev/full"), "space");
    cr_expect_str_eq(test_read_file(test_temp_path("baked.glb"), NULL), "yesterday's");
    cr_expect_eq(fixture_load(test_temp_path("walk.glb"))->clip_count, 1);
}

static void expect_once_each(const char *extensions, size_t warnings, size_t bones)
{
    write_walk(test_format(LEVEL_CHAIN ", 'extensions': {%s}", extensions), 0);
    test_run run = RUN_YURE("simulate", "walk.glb", "--seconds", "0");
    cr_expect_eq(run.exit_code, 0, "%s", run.err);
    cr_expect_eq(count_in(run.err, "\n"), warnings, "%s\n%s", extensions, run.err);
    cr_expect_eq(count_in(run.out, "\n"), 1 + bones, "%s\n%s", extensions, run.out);
}

Test(cli_bake, an_untidy_vrm_gets_one_warning_for_each_fault_and_each_bone_once)
{
    const char *groups[] = {
        "{'bones': [-1, 1]}",
        "{'bones': [1, 99]}",
        "{'bones': [1], 'colliderGroups': [-1]}",
        "{'bones': []}, {'bones': [1]}",
        "{'bones': [1, 1]}",
        "{'bones': [1]}, {'bones': [1]}",
        "{'bones': [2, 1]}",
        "{'bones': [1]}, {'bones': [2]}",
    };
    for (size_t i = 0; i < sizeof groups / sizeof *groups; ++i)
        expect_once_each(
            test_format("'VRM': {'secondaryAnimation': {'boneGroups': [%s]}}", groups[i]), 1, 3);
#define WHOLE "{'joints': [{'node': 1}, {'node': 2}, {'node': 3}]}"
    const char *springs[] = {
        "{'joints': [{'node': 1}, {'node': -1}, {'node': 2}, {'node': 3}]}",
        "{'joints': [{'node': 1}, {'node': 2}, {'node': 2}, {'node': 3}]}",
        "{'joints': []}, " WHOLE,
        WHOLE ", {'joints': [{'node': 2}, {'node': 3}]}",
        "{'joints': [{'node': 2}, {'node': 3}]}, " WHOLE,
    };
    for (size_t i = 0; i < sizeof springs / sizeof *springs; ++i)
        expect_once_each(test_format("'VRMC_springBone': {'springs': [%s]}", springs[i]), 1, 3);
}

/// Two strands of three bones, with springs in either version's form.
#define TWO_STRANDS                                                                               \
    "'nodes': [{'name': 'body', 'children': [1, 4]}, {'name': 'a', 'children': [2]},"             \
    "{'name': 'b', 'translation': [0.2, 0, 0], 'children': [3]}, {'name': 'c', 'translation': "   \
    "[0.2, 0, 0]},"                                                                               \
    "{'name': 'd', 'children': [5]}, {'name': 'e', 'translation': [0, 0, 0.2], 'children': [6]}," \
    "{'name': 'f', 'translation': [0, 0, 0.2]}], 'extensions': "

static const char *const SPRUNG[] = {
    TWO_STRANDS "{'VRM': {'secondaryAnimation': {'boneGroups': [{'bones': [1, 4]}]}}}",
    TWO_STRANDS
    "{'VRMC_springBone': {'springs': [{'joints': [{'node': 1}, {'node': 2}, {'node': 3}]},"
    "{'joints': [{'node': 4}, {'node': 5}, {'node': 6}]}]}}",
};

/// What a viewer finds, with single quotes.
static const char *live_springs(const asset_model *model)
{
    json_t *list = NULL, *root = model->document->root;
    if (json_unpack(root, "{s{s{s{so}}}}", "extensions", "VRM", "secondaryAnimation", "boneGroups",
                    &list))
        json_unpack(root, "{s{s{so}}}", "extensions", "VRMC_springBone", "springs", &list);
    return json_array_size(list) ? replaced(test_keep(json_dumps(list, JSON_COMPACT)), "\"", "'")
                                 : "";
}

Test(cli_bake, a_viewer_runs_only_the_springs_that_were_not_baked)
{
    const char *const unbaked[] = {"[{'bones':[4]}]",
                                   "[{'joints':[{'node':4},{'node':5},{'node':6}]}]"};
    for (int version = 0; version < 2; ++version) {
        write_walk(SPRUNG[version], 0);
        const char *original = tool_output(RUN_YURE("simulate", "walk.glb"));
        cr_expect_str_eq(live_springs(BAKE("walk.glb", "--rig", "rig.json")), unbaked[version]);
        cr_expect_str_empty(live_springs(BAKE("walk.glb")));
        // None is lost, even in a bake of the bake.
        cr_expect_str_empty(live_springs(BAKE("baked.glb", "--force")));
        cr_expect(strcmp(tool_output(RUN_YURE("simulate", "baked.glb")), original) == 0);
        cr_assert_eq(remove(test_temp_path("baked.glb")), 0);
    }
}

Test(cli_bake, a_chain_replaces_only_the_spring_on_its_own_bones)
{
    for (int version = 0; version < 2; ++version) {
        write_walk(SPRUNG[version], 0);
        csv_table springs = SIMULATE("walk.glb"), mixed = SIMULATE("walk.glb", "--chain", "a");
        cr_assert_eq(mixed.bone_count, 6);
        expect_near(csv_find(mixed, 30, "f")->position, csv_find(springs, 30, "f")->position, 1e-9,
                    __LINE__);
        cr_expect_gt(dvec3_distance(csv_find(mixed, 30, "c")->position,
                                    csv_find(springs, 30, "c")->position),
                     1e-3);
    }
}
