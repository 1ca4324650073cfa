#include "cli/strand_model.h"
#include "cli/tool.h"

static csv_table play(strand_style style, const char *component)
{
    return SIMULATE(strand_model("strand.glb", style), "--rig", strand_rig(""), "--component",
                    component, "--fps", "50", "--seconds", "4");
}

/// The farthest that a run is from the plain one, once the stage's place and scale are undone.
static double distance_from_plain(strand_style style, const char *component, size_t first_frame)
{
    csv_table plain = play(PLAIN_STRAND, "body"), other = play(style, component);
    dvec3 scale = dvec3_length(style.scale) > 0 ? style.scale : (dvec3){1, 1, 1};
    double farthest = 0;
    for (size_t i = first_frame * plain.bone_count; i < plain.row_count; ++i) {
        dvec3 at = dvec3_sub(other.rows[i].position, style.place);
        at = (dvec3){at.x / scale.x, at.y / scale.y, at.z / scale.z};
        farthest = fmax(farthest, dvec3_distance(at, plain.rows[i].position));
    }
    return farthest;
}

Test(cli_component, its_motion_is_felt_through_world_damping)
{
    cr_expect_gt(distance_from_plain(PLAIN_STRAND, "stage", 0), 0.03);
}

Test(cli_component, the_sway_is_the_same_far_out_mirrored_and_tiny)
{
    const strand_style styles[] = {
        {.place = {0, 0, 0}},
        {.place = {20000, 0, -20000}},
        {.scale = {-1, 1, 1}},
        {.scale = {0.001, 0.001, 0.001}},
        {.place = {20000, 500, 0}, .scale = {0.05, 0.05, -0.05}},
    };
    for (size_t i = 0; i < sizeof styles / sizeof styles[0]; ++i) {
        double above = distance_from_plain(styles[i], "body", 0);
        double beside = distance_from_plain(styles[i], "marker", 0);
        cr_expect(above < 1e-4 && beside < 1e-4, "style %zu: %g and %g", i, above, beside);
    }
}

Test(cli_component, a_scale_of_zero_passes)
{
    csv_table vanished = play((strand_style){.body_vanishes = true}, "body");
    cr_expect_eq(dvec3_distance(csv_find(vanished, 40, "b0")->position,
                                csv_find(vanished, 40, "b4")->position),
                 0);
    cr_expect_lt(distance_from_plain((strand_style){.body_vanishes = true}, "body", 180), 1e-3);
    cr_expect_lt(distance_from_plain((strand_style){.body_vanishes = true}, "marker", 180), 1e-3);
    cr_expect_lt(distance_from_plain((strand_style){.marker_vanishes = true}, "marker", 0), 1e-4);
}

Test(cli_component, a_chain_at_the_top_of_the_scene_may_have_one)
{
    const char *rig =
        test_write_text("top.json", "{\"version\": 1, \"chains\": [{\"roots\": [\"top\"]}]}");
    const char *loose = test_write_text(
        "loose.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0, 1]}], \"nodes\": ["
        "{\"name\": \"marker\", \"translation\": [3, 0, 0], \"rotation\": [0, 0.6, 0, 0.8]},"
        "{\"name\": \"top\", \"translation\": [0, 2, 0], \"children\": [2]},"
        "{\"name\": \"end\", \"translation\": [0, -0.5, 0]}]}");
    csv_table table = SIMULATE(loose, "--rig", rig, "--component", "marker", "--seconds", "1");
    cr_expect_lt(dvec3_distance(csv_find(table, 0, "end")->position, (dvec3){0, 1.5, 0}), 1e-6);
    cr_expect_float_eq(
        dvec3_distance(csv_find(table, 60, "end")->position, csv_find(table, 60, "top")->position),
        0.5, 1e-6);
}

Test(cli_component, a_far_scene_without_one_gets_a_warning)
{
    const char *model = strand_model("far.glb", (strand_style){.place = {20000, 0, 0}});
    EXPECT_TEXT(RUN_YURE("simulate", model, "--chain", "b0").err, "from the origin");
    cr_expect_str_empty(RUN_YURE("simulate", model, "--chain", "b0", "--component", "stage").err);
}

Test(cli_component, a_rig_file_keeps_it_and_the_flag_wins)
{
    const char *model = strand_model("walker.glb", (strand_style){.travel = 1});
    const char *plain = strand_rig("");
    tool_output(RUN_YURE("rig", model, "--rig", plain, "--component", "body", "-o", "kept.json"));
    test_run kept = RUN_YURE("simulate", model, "--rig", "kept.json");
    test_run still = RUN_YURE("simulate", model, "--rig", "kept.json", "--component", "scene");
    cr_expect_str_eq(tool_output(kept),
                     RUN_YURE("simulate", model, "--rig", plain, "--component", "body").out);
    cr_expect_str_eq(tool_output(still), RUN_YURE("simulate", model, "--rig", plain).out);
    cr_expect_str_neq(kept.out, still.out);
    cr_expect_str_empty(kept.err);
    cr_expect_str_empty(still.err);

    tool_shell("sed 's/\"body\"/\"bodi\"/' kept.json >typo.json");
    EXPECT_REFUSAL(RUN_YURE("simulate", model, "--rig", "typo.json"), "component", "\"body\"");
}
