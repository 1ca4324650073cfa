// `yure rig` with no option, on real models.
#include "cli/tool.h"
#include "formats/fixture.h"
#include "formats/gltf/gltf_skin.h"

static const char *rig_model(const char *name)
{
    const char *model = test_shared_path(test_format("assets/gltf/%s.glb", name));
    tool_output(RUN_YURE("rig", model, "-o", "r.json", "--force"));
    return model;
}

Test(cli_fitted_rigs, the_mannequin_gets_a_short_file_with_one_skirt)
{
    const char *model = test_shared_path("assets/gltf/mannequin-skirt.glb");
    const char *said = tool_output(RUN_YURE("rig", model, "-o", "r.json"));
    EXPECT_TEXT(said, "2 chains");
    EXPECT_TEXT(said, "hair: 3 strands");
    EXPECT_TEXT(said, "skirt: 12 strands in a ring (skirt_00_0 to skirt_11_0); meets pelvis");
    const char *text = test_read_file(test_temp_path("r.json"), NULL);
    cr_expect_lt(count_in(text, "\n"), 70);
    const char *hips = strstr(strstr(text, "\"bone\": \"pelvis\""), "\"radius\":");
    cr_expect_float_eq(strtod(strchr(hips, ' '), NULL), 0.14, 0.02, "%.20s", hips);
    cr_expect_str_eq(
        tool_output(RUN_YURE("rig", model, "--chain", "hair_*", "--chain", "skirt_??_*")), text);
}

/// The lowest vertex of the tail in the model's last clip, in metres.
static double lowest_of_tail(asset_model *model)
{
    const skeleton_tree *skeleton = &model->skeleton;
    const model_clip *clip = &model->clips[model->clip_count - 1];
    skin_mesh skin;
    cr_assert(model_read_skin(model, &skin, &(asset_log){0}));
    local_transform *pose = pool_alloc(&model->pool, skeleton->node_count, sizeof *pose);
    world_transform *world = pool_alloc(&model->pool, skeleton->node_count, sizeof *world);
    int32_t tail = model_find_node(model, "tail_2");
    double lowest = INFINITY;
    for (int frame = 0; frame <= 30 * clip->end; ++frame) {
        skeleton_rest_pose(skeleton, pose);
        clip_sample(clip, frame / 30.0, 0, pose);
        skeleton_compose(skeleton, pose, NULL, world);
        for (uint32_t i = 0; i < skin.vertex_count; ++i)
            if (skeleton_descends(skeleton, skin.weights[i].bones[0], tail))
                lowest = fmin(lowest, skin_pose_vertex(&skin, skeleton, world, i).y);
    }
    return lowest;
}

Test(cli_fitted_rigs, tails_that_are_animated_through_the_floor_stay_above_it)
{
    const char *const cases[][2] = {{"m2m-horse", "lay_to_idle"}, {"m2m-dragon", "Idle"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        tool_output(RUN_YURE("bake", rig_model(cases[i][0]), "--rig", "r.json", "--animation",
                             cases[i][1], "-o", "baked.glb", "--force"));
        double lowest = lowest_of_tail(fixture_load(test_temp_path("baked.glb")));
        cr_expect(lowest > 0 && lowest < 0.05, "%s: %g", cases[i][0], lowest);
    }
}

Test(cli_fitted_rigs, a_tail_that_is_animated_through_a_leg_stays_out_of_it)
{
    json_t *results = COMPARE(0, rig_model("m2m-horse"), "--rig", "r.json", "--animation", "Kick",
                              "--rates", "60");
    cr_expect_eq(number_at(find_chain(results, "tail_1"), "cut_frames_percent"), 0);
}

Test(cli_fitted_rigs, every_container_gives_the_same_skin)
{
    const char *const names[] = {"Fox", "Fox-meshopt", "Fox-quantized"};
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
        skin_mesh skin;
        asset_model *model =
            fixture_load(test_shared_path(test_format("assets/gltf/%s.glb", names[i])));
        cr_assert(model_read_skin(model, &skin, &(asset_log){0}));
        double top = 0;
        for (uint32_t vertex = 0; vertex < skin.vertex_count; ++vertex)
            top = fmax(top, skin.positions[vertex].y);
        cr_expect(skin.vertex_count == 290 && skin.triangle_count == 576, "%s", names[i]);
        cr_expect_float_eq(top, 78.9, 0.1);
    }
    test_run run = RUN_YURE("rig", test_shared_path("assets/gltf/Fox-draco.glb"));
    EXPECT_TEXT(run.err, "Draco");
    EXPECT_TEXT(run.out, "b_Tail01_012");
}

static double percent_with_legs_through(const char *motion)
{
    json_t *results = COMPARE(0, rig_model("mannequin-skirt"), "--rig", "r.json", "--motion",
                              test_shared_path(test_format("assets/motion/%s.bvh", motion)),
                              "--rates", "60", "--seconds", "4.5");
    json_t *row = item_at(results, "rows", 0);
    cr_expect_geq(number_at(find_chain(results, "skirt"), "cut_frames_percent"), 0,
                  "it is watched");
    double percent = 0;
    for (size_t i = 0; i < count_at(row, "cuts"); ++i) {
        json_t *cut = item_at(row, "cuts", i);
        if (strstr(text_at(cut, "bone"), "thigh") || strstr(text_at(cut, "bone"), "calf"))
            percent += number_at(cut, "cut_frames_percent");
    }
    return percent;
}

Test(cli_fitted_rigs, the_mannequins_legs_stay_inside_her_skirt_in_a_spin_and_in_lunges)
{
    cr_expect_lt(percent_with_legs_through("pirouette"), 2);
    cr_expect_eq(percent_with_legs_through("martial-b"), 0); // It starts in one.
}
