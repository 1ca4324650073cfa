// Pasted nodes, played by the tool. expected.json has the plugin's positions in the last frame.
#include "cli/tool.h"

static const char *case_path(const char *name)
{
    return test_case_path(test_format("unreal/%s", name));
}

static const char *pasted(const char *name)
{
    return test_read_file(case_path(test_format("%s.txt", name)), NULL);
}

/// Writes rig.json, and returns the notes. "scaled.gltf" is "plain.gltf" with a bone scale of 100.
static const char *import(const char *model, const char *text)
{
    test_run run =
        RUN_YURE("rig", case_path(model), "--from-unreal", test_write_text("nodes.txt", text),
                 "--unreal-axes", "same", "--units-per-meter", "100");
    test_write_text("rig.json", tool_output(run));
    return run.err;
}

static csv_table play(const char *model, const char *text, const char *wind)
{
    import(model, text);
    return SIMULATE(case_path(model), "--rig", "rig.json", "--component", "comp", "--hold",
                    "--wind", wind);
}

static dvec3 last_place(csv_table table, const char *bone)
{
    return csv_find(table, table.frame_count - 1, bone)->position;
}

static double farthest_apart(csv_table a, csv_table b)
{
    double farthest = 0;
    for (size_t i = 0; i < a.row_count; ++i)
        farthest = fmax(farthest, dvec3_distance(a.rows[i].position, b.rows[i].position));
    return farthest;
}

static void expect_the_plugins_positions(const char *model, const char *name)
{
    csv_table table = play(model, pasted(name), "0,0,0");
    json_t *all = json_load_file(case_path("expected.json"), 0, NULL);
    json_t *bones = json_object_get(json_object_get(all, name), "last_frame_cm");
    cr_assert_eq(json_object_size(bones), table.bone_count);
    const char *bone;
    json_t *place;
    json_object_foreach (bones, bone, place) {
        dvec3 expected;
        cr_assert_eq(json_unpack(place, "[FFF]", &expected.x, &expected.y, &expected.z), 0);
        cr_expect_lt(dvec3_distance(last_place(table, bone), expected), 0.05, "%s: %s", name, bone);
    }
    json_decref(all);
}

Test(unreal_motion, is_the_plugins)
{
    expect_the_plugins_positions("plain.gltf", "local-force");
    expect_the_plugins_positions("plain.gltf", "series-link");
    expect_the_plugins_positions("plain.gltf", "series-collider");
    expect_the_plugins_positions("scaled.gltf", "scaled-force");
    expect_the_plugins_positions("scaled.gltf", "scaled-base-bone");
}

Test(unreal_motion, a_later_node_rides_on_an_earlier_ones_result)
{
    csv_table table = play("plain.gltf", pasted("series-nested"), "0,0,0");
    cr_expect_lt(dvec3_distance(last_place(table, "a2"), (dvec3){25.2726, 79.144, 89.3516}), 0.05);
    // Its own shape follows the earlier node's a step late.
    cr_expect_lt(dvec3_distance(last_place(table, "a3"), (dvec3){34.6444, 78.6443, 92.804}), 0.3);
}

/// Each ~ is a number's exponent, which is -2 for the skeleton whose bones are scaled by 100.
Test(unreal_motion, what_is_in_a_bones_units_follows_its_scale)
{
#define ON_HIP "SimulationSpace=BaseBoneSpace,SimulationBaseBone=(BoneName=\"hip\"),"
#define BESIDE "DrivingBone=(BoneName=\"hip\"),OffsetLocation=(X=17~,Y=3~,Z=-20~)"
#define RADIUS "PhysicsSettings=(Radius=3~),"
    const char *fields[] = {
        ON_HIP RADIUS "CapsuleLimits=((Radius=8~,Length=30~," BESIDE "))",
        ON_HIP RADIUS "TaperedCapsuleLimits=((Radius0=9~,Radius1=2~,Length=30~," BESIDE "))",
        ON_HIP RADIUS "BoxLimits=((Extent=(X=9~,Y=4~,Z=9~)," BESIDE "))",
        ON_HIP "SimpleExternalForce=(X=0,Y=20~,Z=0),bUseWorldSpaceSimpleExternalForce=False",
        "ExternalForces=(F_ProceduralWind(ConstantForce=20~,WindDirection=(X=0,Y=1,Z=0),"
        "ExternalForceSpace=BoneSpace))",
        "ExternalForces=(F_Curve(ForceCurve=(VectorCurves[1]=(Keys=((Value=20~)))),"
        "ExternalForceSpace=BoneSpace))",
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; ++i) {
        const char *text = test_format("Node=(RootBone=(BoneName=\"a0\"),%s)", fields[i]);
        csv_table plain = play("plain.gltf", replaced(text, "~", ""), "0,0,0");
        csv_table without = play("plain.gltf", replaced(text, "~", "e-9"), "0,0,0");
        text = replaced(text, "~", "e-2");
        cr_expect_lt(farthest_apart(plain, play("scaled.gltf", text, "0,0,0")), 0.05, "%s", text);
        cr_expect_gt(farthest_apart(plain, without), 1, "%s", text);
    }
}

Test(unreal_motion, a_mended_fault_gets_a_note_where_it_shows)
{
    EXPECT_TEXT(import("scaled.gltf", pasted("scaled-curves")), "StiffnessCurveData: Yure mends");
    cr_expect(!strstr(import("plain.gltf", pasted("scaled-curves")), "Yure mends"));
    EXPECT_TEXT(import("plain.gltf", pasted("sync-alone")), "TargetRoots: Yure mends");
    const char *whole = replaced(pasted("sync-alone"), ",bIncludeChildBones=False", "");
    cr_expect(!strstr(import("plain.gltf", whole), "Yure mends"));
}

Test(unreal_motion, a_breeze_sways_a_chain_gently)
{
    const char *fields[] = {"bEnableWind=True", "ExternalForces=(F_Wind(),F_Wind())"};
    const double least_cm[] = {2, 0.05}; // In the plugin, the wind force is 60 times weaker.
    for (size_t i = 0; i < 2; ++i) {
        const char *text = test_format("Node=(RootBone=(BoneName=\"a0\"),%s)", fields[i]);
        double blown = dvec3_distance(last_place(play("plain.gltf", text, "0,0,0"), "a3"),
                                      last_place(play("plain.gltf", text, "0,100,0"), "a3"));
        cr_expect(blown > least_cm[i] && blown < 12, "%s moves the tip %g cm", fields[i], blown);
    }
}
