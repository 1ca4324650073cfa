// Models as people save them: squashed, scaled, limited, and with one chain under another.
#include "cli/tool.h"

#include "formats/fixture.h"

static dvec3 between(csv_table table, size_t frame, const char *from, const char *to)
{
    return dvec3_sub(csv_find(table, frame, to)->position, csv_find(table, frame, from)->position);
}

static double degrees_apart(dvec3 a, dvec3 b)
{
    return atan2(dvec3_length(dvec3_cross(a, b)), dvec3_dot(a, b)) * 180 / M_PI;
}

Test(saved_models, squashed_hair_keeps_its_shape)
{
    const char *rig = changed_rig("squash", "\"chains\"", "\"warm_up_steps\": 300, \"chains\"");
    csv_table table = SIMULATE(test_case_path("squash.glb"), "--rig", rig, "--component", "body");
    for (int i = 0; i < 5; ++i) {
        const char *from = test_format("hair_%d", i), *to = test_format("hair_%d", i + 1);
        dvec3 before = between(table, 1, from, to);
        dvec3 squashed = {1.3 * before.x, 0.6 * before.y, 1.3 * before.z};
        double off = degrees_apart(squashed, between(table, table.frame_count - 1, from, to));
        cr_expect_lt(off, 15, "%s is %g degrees off", from, off);
    }
}

Test(saved_models, a_ribbon_stays_on_the_hair)
{
    csv_table table = SIMULATE(test_case_path("ribbon.glb"), "--rig",
                               test_case_path("ribbon.rig.json"), "--component", "body");
    for (size_t frame = 0; frame < table.frame_count; ++frame) {
        dvec3 mount = dquat_rotate(csv_find(table, frame, "hair_3")->rotation, (dvec3){0.03, 0, 0});
        cr_assert_lt(dvec3_distance(mount, between(table, frame, "hair_3", "ribbon_0")), 0.001);
    }
}

/// A spring that gravity blows onto a ball. Lengths are times `units`, and the body has a `scale`.
static const char *avatar(double scale, double units, const char *limit)
{
#define JOINT "'hitRadius': %g, 'gravityPower': 0.7, 'gravityDir': [0.6, 0, 0.8], 'stiffness': 0.8"
    const double bone = 0.1 * units, radius = 0.02 * units;
    return fixture_gltf(
        "avatar.gltf",
        test_format("'nodes': [{'name': 'body', 'scale': [%g, %g, %g], 'children': [1, 4]}, "
                    "{'name': 'a', 'translation': [0, %g, 0], 'children': [2]}, "
                    "{'name': 'b', 'translation': [0, %g, 0], 'children': [3]}, "
                    "{'name': 'c', 'translation': [0, %g, 0]}, {'name': 'foot', 'translation': "
                    "[%g, 0, 0]}], "
                    "'extensions': {'VRMC_springBone': {'colliders': [{'node': 0, 'shape': "
                    "{'sphere': {'offset': [%g, %g, %g], 'radius': %g}}}], "
                    "'colliderGroups': [{'colliders': [0]}], 'springs': [{'colliderGroups': [0], "
                    "'joints': [{'node': 1, " JOINT "%s}, {'node': 2, " JOINT "}, {'node': 3}]}]}}",
                    scale, scale, scale, 15 * bone, -bone, -bone, bone, bone, 13.5 * bone,
                    1.2 * bone, 2 * radius, radius, limit, radius));
}

static double widest_between(csv_table a, csv_table b)
{
    double widest = 0;
    for (size_t i = 0; i < a.row_count; ++i)
        widest = fmax(widest, degrees_between(a.rows[i].rotation, b.rows[i].rotation));
    return widest;
}

Test(saved_models, a_vrm_sways_through_the_same_angles_at_any_saved_scale)
{
    const double cases[][2] = {{0.6, 1}, {0.05, 1}, {3, 1}, {0.01, 100}, {0.006, 100}};
    csv_table plain = SIMULATE(avatar(1, 1, ""), "--seconds", "1");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        const char *model = avatar(cases[i][0], cases[i][1], "");
        cr_expect_lt(widest_between(plain, SIMULATE(model, "--seconds", "1")), 0.1, "case %zu", i);
        cr_expect_lt(
            widest_between(plain, SIMULATE(model, "--seconds", "1", "--component", "body")), 0.1,
            "case %zu, as the component", i);
    }
}

Test(saved_models, a_scale_that_only_sizes_a_springs_mesh_leaves_its_radii_alone)
{
    const char *model = fixture_gltf(
        "props.gltf",
        "'nodes': [{'name': 'a', 'translation': [0, 2, 0], 'scale': [0.25, 0.25, 0.25], "
        "'children': [1]}, {'name': 'b', 'translation': [0, -2, 0]}, "
        "{'name': 'ball', 'translation': [1, 1, 0], 'scale': [0.5, 0.5, 0.5]}], "
        "'extensions': {'VRMC_springBone': {'colliders': [{'node': 2, 'shape': {'sphere': "
        "{'radius': 0.5}}}], 'colliderGroups': [{'colliders': [0]}], 'springs': "
        "[{'colliderGroups': [0], 'joints': [{'node': 0, 'hitRadius': 0.25}, {'node': 1}]}]}}");
    const char *rig = tool_output(RUN_YURE("rig", model));
    EXPECT_TEXT(rig, "\"radius\": 0.25");
    EXPECT_TEXT(rig, "\"radius\": 0.5");
}

static const char *limited_avatar(const char *limit)
{
    return avatar(1, 1,
                  test_format(", 'extensions': {'VRMC_springBone_limit': {'specVersion': "
                              "'1.0-draft', 'limit': {%s}}}",
                              limit));
}

static void expect_limited(const char *limit, dvec3 expected)
{
    const char *model = limited_avatar(limit);
    csv_table own = SIMULATE(model, "--seconds", "2");
    double off = degrees_apart(between(own, own.frame_count - 1, "a", "b"), expected);
    cr_expect_lt(off, 0.1, "%s: %g degrees off", limit, off);
    const char *rig = test_write_text("rig.json", tool_output(RUN_YURE("rig", model)));
    cr_expect_lt(widest_between(own, SIMULATE(model, "--rig", rig, "--seconds", "2")), 0.001);
}

// The bone points along -Y, so the limit's X is the model's, and its Z is the model's -Z.
Test(saved_models, a_vrms_limits_hold_and_pass_through_a_rig_file)
{
    expect_limited("'cone': {'angle': 0.1}", (dvec3){0.6 * sin(0.1), -cos(0.1), 0.8 * sin(0.1)});
    expect_limited("'hinge': {'angle': 0.1, 'rotation': [0.149438, 0, 0, 0.988771]}",
                   (dvec3){0, -cos(0.2), -sin(0.2)});
    expect_limited("'spherical': {'pitch': 0.2, 'yaw': 0.1}",
                   (dvec3){tan(0.1), -cos(0.2), sin(0.2)});
}

Test(saved_models, a_vrms_limit_may_be_wide_open_or_unreadable)
{
    csv_table plain = SIMULATE(avatar(1, 1, ""), "--seconds", "1");
    const char *open = limited_avatar("'spherical': {'pitch': 4, 'yaw': 4}");
    cr_expect_lt(widest_between(plain, SIMULATE(open, "--seconds", "1")), 0.01);
    test_run run =
        RUN_YURE("simulate", limited_avatar("'spherical': {'phi': 1}"), "--seconds", "1");
    EXPECT_TEXT(run.err, "a limit is skipped");
    cr_expect_lt(widest_between(plain, tool_parse_csv(tool_output(run))), 0.001);
}
