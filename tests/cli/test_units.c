// One wind and the manual's gravity serve a model in any units, whichever node is the component.
#include "cli/tool.h"
#include "formats/fixture.h"

typedef struct layout {
    double bones, armature; ///< Units in a metre in the bones' spaces, and the scale above them.
} layout;

static const layout METRES = {1, 1};
static const layout OTHERS[] = {{100, 0.01}, {0.01, 100}, {100, 1}};

static const char *model_in(layout units)
{
    const double u = units.bones, s = units.armature;
    return fixture_gltf(
        test_format("%g-%g.gltf", u, s),
        test_format("'nodes': [{'name': 'armature', 'scale': [%g, %g, %g], 'children': [1]}, "
                    "{'name': 'hips', 'translation': [0, %g, 0], 'children': [2]}, "
                    "{'name': 'tail', 'translation': [0, %g, 0], 'children': [3]}, "
                    "{'name': 'middle', 'translation': [%g, 0, 0], 'children': [4]}, "
                    "{'name': 'end', 'translation': [%g, 0, 0]}]",
                    s, s, s, 0.5 * u, u, 0.2 * u, 0.2 * u));
}

/// The tail's end in metres, after half a second in a wind of 1 m/s.
static dvec3 play(layout units, bool on_armature, const char *option, const char *value)
{
    const double scene = units.bones * units.armature;
    const char *wind = test_format("0,0,%g", scene);
    csv_table table = SIMULATE(model_in(units), option, value, "--wind", wind, "--seconds", "0.5",
                               on_armature ? "--component" : NULL, "armature");
    return dvec3_scale(csv_find(table, 30, "end")->position, 1 / scene);
}

static void expect_as_in_metres(const char *option, const char *value, const char *in_metres,
                                size_t layout_count)
{
    for (int on_armature = 0; on_armature < 2; ++on_armature) {
        const dvec3 plain = play(METRES, on_armature, option, in_metres);
        for (size_t i = 0; i < layout_count; ++i)
            cr_expect_lt(dvec3_distance(play(OTHERS[i], on_armature, option, value), plain), 1e-4,
                         "layout %zu, %s", i, on_armature ? "on the armature" : "in the scene");
    }
}

static const char *rig_with(const char *name, const char *units, double gravity)
{
    return test_write_text(name, test_format("{%s\"chains\": [{\"roots\": [\"tail\"], "
                                             "\"gravity\": [0, %g, 0]}]}",
                                             units, gravity));
}

Test(cli_units, with_a_chain)
{
    expect_as_in_metres("--chain", "tail", "tail", 3);
}

Test(cli_units, with_a_rig_file_that_states_none)
{
    const char *rig = rig_with("rig.json", "", -9.8);
    expect_as_in_metres("--rig", rig, rig, 3);
}

Test(cli_units, with_a_rig_file_that_states_centimetres)
{
    expect_as_in_metres("--rig", rig_with("cm.json", "\"units_per_meter\": 100, ", -980),
                        rig_with("m.json", "", -9.8), 1);
}

Test(cli_units, a_written_rig_serves_the_other_component_too)
{
    const char *model = model_in(OTHERS[0]);
    tool_output(RUN_YURE("rig", model, "--chain", "tail", "-o", "scene.json"));
    tool_output(
        RUN_YURE("rig", model, "--chain", "tail", "--component", "armature", "-o", "own.json"));
    expect_as_in_metres("--rig", "own.json", "scene.json", 1);
    expect_as_in_metres("--rig", "scene.json", "scene.json", 1);
}

Test(cli_units, a_huge_model_that_is_said_to_be_in_metres_stays_so)
{
    const char *rig = rig_with("m.json", "\"units_per_meter\": 1, ", -9.8);
    const char *model = model_in(OTHERS[2]);
    tool_output(RUN_YURE("rig", model, "--rig", rig, "-o", "again.json"));
    const dvec3 stated = play(OTHERS[2], false, "--rig", rig);
    cr_expect_eq(dvec3_distance(play(OTHERS[2], false, "--rig", "again.json"), stated), 0);
    cr_expect_gt(
        dvec3_distance(play(OTHERS[2], false, "--rig", rig_with("none.json", "", -9.8)), stated),
        0.01);
}
