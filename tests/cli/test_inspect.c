#include "cli/tool.h"
#include "formats/figure.h"

#include <criterion/criterion.h>
#include <string.h>

Test(cli_inspect, lists_bones_clips_chains_and_colliders)
{
    const char *out = tool_output(
        RUN_YURE("inspect", test_case_path("walk.glb"), "--rig", test_case_path("walk.rig.json")));
    const char *parts[] = {"52 nodes", "\n    hips\n",      "root motion on component",
                           "48 bones", "capsule of radius", "Links: "};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i)
        EXPECT_TEXT(out, parts[i]);
    cr_expect_null(strstr(out, "Suggested"));
}

Test(cli_inspect, its_suggested_command_runs_whatever_the_names)
{
    test_write_text("my cat.gltf",
                    "{\"nodes\": [{\"name\": \"body\", \"children\": [1]},"
                    "{\"name\": \"it's a \\\"tail\\\" $HOME\", \"translation\": [0, 1, 0]}]}");
    const char *line = strstr(tool_output(RUN_YURE("inspect", "my cat.gltf")), "yure rig");
    cr_assert_not_null(line);
    tool_output(tool_shell(line));
    cr_expect(test_file_exists(test_temp_path("baked.glb")));
}

Test(cli_inspect, its_suggestion_keeps_the_files_own_springs)
{
    const char *model = test_case_path("springs.gltf");
    EXPECT_TEXT(RUN_YURE("inspect", model, "--chain", "hair_0").out,
                "--chain hair_0 --chain tail_0");
    const char *line = strstr(tool_output(RUN_YURE("inspect", model)), "yure rig");
    cr_assert_not_null(line);
    tool_output(tool_shell(line));
    asset_model *baked = fixture_load(test_temp_path("baked.glb"));
    const char *const roots[] = {"hair_0", "tail_0"};
    for (int i = 0; i < 2; ++i) {
        double widest = 0;
        for (int frame = 0; frame < 120; ++frame) {
            dquat turn =
                fixture_local(baked, (int32_t)baked->clip_count - 1, false, frame / 60.0, roots[i])
                    .rotation;
            widest = fmax(widest, degrees_between(turn, DQUAT_IDENTITY));
        }
        cr_expect_gt(widest, 3, "%s", roots[i]);
    }
}

Test(cli_inspect, a_humanoids_suggested_commands_fit_colliders)
{
    gltf_builder builder = figure_begin((figure_style){.extension = "VRMC_vrm"});
    int32_t tail =
        json_list_add(builder.root, "nodes",
                      json_pack("{ss s[fff]}", "name", "tail", "translation", 0.0, 0.0, -0.3));
    json_list_add(json_array_get(json_object_get(builder.root, "nodes"), FIGURE_HIPS), "children",
                  json_integer(tail));
    const char *out = tool_output(RUN_YURE("inspect", fixture_save(&builder, "figure.glb")));
    cr_assert_not_null(strstr(out, "yure rig"), "%s", out);
    tool_output(tool_shell(strstr(out, "yure rig")));
    EXPECT_TEXT(test_read_file(test_temp_path("starter.rig.json"), NULL), "capsule");
    cr_expect(test_file_exists(test_temp_path("baked.glb")));
}

Test(cli_inspect, a_name_cannot_command_the_terminal)
{
    fixture_gltf(
        "odd.gltf",
        "'nodes': [{'name': 'tail\\u001b[2J\\n'}], 'animations': [{'name': '\\u001b]0;x'}]");
    cr_expect_null(strchr(tool_output(RUN_YURE("inspect", "odd.gltf")), '\x1b'));
    cr_expect_null(
        strchr(tool_output(RUN_YURE("inspect", "odd.gltf", "--chain", "tail\x1b[2J\n")), '\x1b'));
}

Test(cli_inspect, json_has_the_same_facts)
{
    json_t *report =
        json_loads(tool_output(RUN_YURE("inspect", test_case_path("walk.glb"), "--json")), 0, NULL);
    cr_expect_eq(json_array_size(json_object_get(report, "bones")), 52);
    cr_expect_str_eq(gltf_text(json_array_get(json_object_get(report, "bones"), 1), "parent"),
                     "component");
    cr_expect_eq(json_array_size(json_object_get(report, "suggested_chains")), 8);
    json_decref(report);
}

Test(cli_inspect, reads_other_peoples_files)
{
    const char *cases[][2] = {
        {"gltf/Fox-meshopt.glb", "b_Tail01_012  tail"},
        {"gltf/m2m-horse.glb", "ear_1_l  ear"},
        {"gltf/m2m-dragon.glb", "tail_1   tail"},
        {"gltf/interpolation/interpolation_test.gltf", "CubicSpline Rotation"},
        {"vrm/godette-v0.vrm", "VRM spring, 8 bones"},
        {"vrm/sphere-v0-nosprings.vrm", "Chains: none"},
        {"vrm/plane-collider.gltf", "plane on Collider"},
        {"motion/idle_loop.vrma", "VRM animation"},
        {"motion/pirouette.bvh", "humanoid"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i)
        EXPECT_TEXT(tool_output(RUN_YURE("inspect",
                                         test_shared_path(test_format("assets/%s", cases[i][0])))),
                    cases[i][1]);
}

static const char *warnings_for_sphere(const char *shape)
{
    const char *avatar = fixture_gltf(
        "avatar.gltf",
        test_format("'nodes': [{'name': 'head', 'children': [1]}, {'name': 'lock', 'translation': "
                    "[0.05, 0, 0], 'children': [2]}, {'translation': [0.15, 0, 0]}], "
                    "'extensions': {'VRMC_springBone': {'colliderGroups': [{'colliders': [0]}], "
                    "'springs': [{'joints': [{'node': 1}, {'node': 2}], 'colliderGroups': [0]}], "
                    "'colliders': [{'node': 0, 'extensions': {'VRMC_springBone_extended_collider': "
                    "{'shape': {'sphere': {%s}}}}}]}}",
                    shape));
    return RUN_YURE("inspect", avatar).err;
}

Test(cli_inspect, a_springs_buried_root_is_warned_of_only_if_its_tail_is_pushed)
{
    cr_expect_str_empty(warnings_for_sphere("'radius': 0.1"));
    EXPECT_TEXT(warnings_for_sphere("'radius': 0.3"), "swallows the chain root \"lock\"");
    EXPECT_TEXT(warnings_for_sphere("'radius': 0.01, 'inside': true"), "enlarge or move it");
}

Test(cli_inspect, with_no_body_it_suggests_chains_by_name_and_by_shape)
{
    const char *model = fixture_gltf(
        "beast.gltf",
        replaced("'nodes': [{'name': 'hips', 'children': [1, 3, 7, 11, 12, 13]},"
                 "{'name': 'b_Tail01', 'children': [2]}, {@'name': 'b_Tail02'},"
                 "{'name': 'rear_leg', 'children': [4]}, {@'children': [5]}, {@'children': [6]},"
                 "{@'name': 'foot'}, {'name': 'Bone', 'children': [8]}, {@'children': [9]},"
                 "{@'children': [10]}, {@'name': ''},"
                 "{@'name': 'EarL'}, {@'name': 'tail_ik'}, {@'name': 'rear'}]",
                 "@", "'translation': [0, 0, 0.1], "));
    EXPECT_TEXT(tool_output(RUN_YURE("inspect", model)),
                "Suggested chains\n  b_Tail01  tail, 2 bones\n  Bone      strand, 4 bones\n"
                "  EarL      ear, 1 bone\n\n");
}
