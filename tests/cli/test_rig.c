#include "cli/tool.h"
#include "config/fixture.h"
#include "formats/fixture.h"

#include <jansson.h>

static const char NODE[] =
    "Begin Object Class=/Script/KawaiiPhysicsEd.AnimGraphNode_KawaiiPhysics Name=\"N\"\r\n"
    "   Node=(RootBone=(BoneName=\"B0\"),PhysicsSettings=(Damping=0.150000,Stiffness=0.070000,"
    "WorldDampingLocation=0.200000,WorldDampingRotation=0.300000,Radius=3.000000,LimitAngle=30.0),"
    "Gravity=(X=0.000000,Y=0.000000,Z=-980.000000),bUseWorldSpaceGravity=False,"
    "PlanarLimits=((DrivingBone=(BoneName=\"b0\"),OffsetLocation=(X=0,Y=0,Z=-95))),"
    "BoxLimits=((Extent=(X=6,Y=6,Z=8),DrivingBone=(BoneName=\"b0\"),"
    "OffsetLocation=(X=0,Y=-2,Z=-75))),"
    "CapsuleLimits=((Radius=4,Length=50,DrivingBone=(BoneName=\"b0\"),"
    "OffsetLocation=(X=0,Y=2,Z=-55))),"
    "SphericalLimits=((Radius=8,DrivingBone=(BoneName=\"b0\"),OffsetLocation=(X=2,Y=0,Z=-45))),"
    "MirrorDataTableForLimits=\"/Script/Engine.MirrorDataTable'/Game/M.M'\")\r\n"
    "End Object\r\n";

static test_run succeeded(test_run run)
{
    cr_assert_eq(run.exit_code, 0, "%s", run.err);
    return run;
}

static void expect_same_motion(test_run a, test_run b)
{
    cr_expect_gt(strlen(succeeded(a).out), 1000);
    cr_expect(strcmp(a.out, succeeded(b).out) == 0);
}

Test(cli_rig, a_saved_starting_rig_moves_as_chain_does)
{
    const char *model = test_case_path("walk.glb");
    test_run run = succeeded(RUN_YURE("rig", model, "--chain", "skirt_0_0", "-o", "r.json"));
    EXPECT_TEXT(run.out, "Wrote r.json: 1 chain");
    expect_same_motion(RUN_YURE("simulate", model, "--chain", "skirt_0_0", "--seconds", "1"),
                       RUN_YURE("simulate", model, "--rig", "r.json", "--seconds", "1"));
}

Test(cli_rig, the_built_in_rig_survives_saving)
{
    succeeded(RUN_YURE("rig", "-o", "r.json"));
    expect_same_motion(RUN_YURE("simulate", "--seconds", "1"),
                       RUN_YURE("simulate", "--rig", "r.json", "--seconds", "1"));
}

Test(cli_rig, a_vrms_springs_survive_saving)
{
    const char *names[] = {"godette-v0.vrm", "sphere-collider.gltf", "plane-collider.gltf"};
    for (int i = 0; i < 3; ++i) {
        const char *model = test_shared_path(test_format("assets/vrm/%s", names[i]));
        succeeded(RUN_YURE("rig", model, "-o", "r.json", "--force"));
        const char *saved = test_read_file(test_temp_path("r.json"), NULL);
        EXPECT_TEXT(saved, "\"model\": \"vrm\"");
        EXPECT_TEXT(saved, "\"contact\": \"point\"");
        expect_same_motion(RUN_YURE("simulate", model, "--seconds", "1"),
                           RUN_YURE("simulate", model, "--rig", "r.json", "--seconds", "1"));
    }
}

Test(cli_rig, an_avatars_springs_move_as_before_beside_a_new_chain)
{
    const char *model = test_shared_path("assets/vrm/godette-v0.vrm");
    tool_output(RUN_YURE("rig", model, "--chain", "hand.l_Armature", "-o", "r.json"));
    csv_table alone = SIMULATE(model), both = SIMULATE(model, "--rig", "r.json");
    cr_expect_gt(both.bone_count, alone.bone_count);
    double worst = 0;
    for (const csv_row *row = alone.rows; row < alone.rows + alone.row_count; ++row)
        worst = fmax(
            worst, dvec3_distance(row->position, csv_find(both, row->frame, row->bone)->position));
    cr_expect_lt(worst, 1e-6);
}

Test(cli_rig, a_copied_node_moves_as_the_rig_that_matches_the_plugin)
{
    const char *model = test_case_path("collision.glb");
    test_write_text("n.txt", NODE);
    test_run run = succeeded(RUN_YURE("rig", "--from-unreal", "n.txt", "-o", "plain.json"));
    EXPECT_TEXT(run.err, "n.txt:2: MirrorDataTableForLimits: not carried over");
    succeeded(RUN_YURE("rig", model, "--from-unreal", "n.txt", "--unreal-axes", "same",
                       "--units-per-meter", "100", "-o", "r.json"));
    expect_same_motion(RUN_YURE("simulate", model, "--rig", test_case_path("collision.rig.json")),
                       RUN_YURE("simulate", model, "--rig", "r.json"));
}

Test(cli_rig, the_manuals_example_loads_without_a_warning)
{
    char *manual = test_read_file(test_checkout_path("docs/rig-files.md"), NULL);
    char *example = strstr(manual, "```json") + strlen("```json");
    *strstr(example, "```") = '\0';
    test_write_text("r.json", example);
    cr_expect_str_empty(
        succeeded(RUN_YURE("rig", test_case_path("walk.glb"), "--rig", "r.json")).err);
}

Test(cli_rig, a_failure_leaves_every_file_as_it_was)
{
    const char *model = test_case_path("walk.glb");
    test_write_text("r.json", "tuned by hand");
    test_write_text("n.txt", NODE);
    const struct {
        test_run run;
        const char *message;
    } cases[] = {
        {RUN_YURE("rig", model, "-o", "r.json"), "work in it would be lost"},
        {RUN_YURE("rig", test_case_path("six.bvh"), "-o", "r.json"), "seems to sway"},
        {RUN_YURE("rig", model, "--chain", "cape_*", "-o", "r.json"), "no bone \"cape_*\""},
        {RUN_YURE("rig", model, "--chain", "skirt_00", "-o", "r.json"), "\"skirt_0_0\""},
        {RUN_YURE("rig", model, "--from-unreal", "n.txt", "-o", "r.json"), "no node's RootBone"},
        {RUN_YURE("rig", "--from-unreal", "none.txt", "-o", "r.json"), "none.txt"},
        {RUN_YURE("rig", "--from-unreal", "n.txt", "-o", "n.txt"), "n.txt"},
        {RUN_YURE("rig", "--from-unreal", "n.txt", "--chain", "b0"), "Leave out"},
        {RUN_YURE("rig", model, "--from-unreal", "n.txt", "--unreal-axes", "maya"), "gltf, fbx"},
        {RUN_YURE("rig", "-o", "missing/r.json"), "missing/r.json"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; ++i) {
        cr_expect_eq(cases[i].run.exit_code, 2, "case %zu", i);
        EXPECT_TEXT(cases[i].run.err, cases[i].message);
    }
    cr_expect_str_eq(test_read_file(test_temp_path("r.json"), NULL), "tuned by hand");
    cr_expect_str_eq(test_read_file(test_temp_path("n.txt"), NULL), NODE);
}

/// In percent, of a chain's starting rig on the clip "Run".
static double running_drift(const char *name, const char *chain)
{
    test_run run = succeeded(RUN_YURE("compare", test_shared_path(name), "--animation", "Run",
                                      "--loop", "--seconds", "4", "--chain", chain, "--json"));
    json_t *report = json_loads(run.out, 0, NULL);
    double drift = -1;
    json_unpack(report, "{s:[{s:F}]}", "chains", "drift_percent", &drift);
    json_decref(report);
    cr_assert_gt(drift, 0);
    return drift;
}

Test(cli_rig, starting_rigs_of_real_animals_do_not_flail)
{
    cr_expect_lt(running_drift("assets/gltf/m2m-horse.glb", "tail_1"), 1.5);
    cr_expect_lt(running_drift("assets/gltf/Fox.glb", "b_Tail01_012"), 1.5);
    cr_expect_lt(running_drift("assets/gltf/m2m-horse.glb", "ear_1_l"), 6);
}

Test(cli_rig, a_suggested_kind_of_chain_gets_that_kinds_tuning)
{
    const char *const alike[][2] = {
        {"stomach", "belly"}, {"kami", "hair"}, {"necktie", "strap"}, {"veil", "cape"}};
    for (size_t i = 0; i < sizeof alike / sizeof alike[0]; ++i) {
        const char *rigs[2];
        for (int j = 0; j < 2; ++j) {
            fixture_gltf(
                "m.gltf",
                test_format(
                    "'nodes': [{'name': '%s', 'children': [1]}, {'translation': [0, -1, 0]}]",
                    alike[i][j]));
            rigs[j] = tool_output(RUN_YURE("rig", "m.gltf", "--chain", alike[i][j]));
        }
        cr_expect_str_eq(replaced(rigs[0], alike[i][0], alike[i][1]), rigs[1]);
    }
}

Test(cli_rig, a_far_camera_does_not_count_in_an_unskinned_models_size)
{
    const char *nodes = "'nodes': [{'name': 'tail', 'children': [1]}, {'translation': [0, -1, 0]}]";
    const char *filmed = replaced(nodes, "}]", "}, {'name': 'Camera', 'translation': [0, 0, 90]}]");
    cr_expect_str_eq(
        tool_output(RUN_YURE("rig", fixture_gltf("a.gltf", filmed), "--chain", "tail")),
        tool_output(RUN_YURE("rig", fixture_gltf("b.gltf", nodes), "--chain", "tail")));
}
