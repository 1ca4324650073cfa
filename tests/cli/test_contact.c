// What a player sees: depth, tangles and spins, on scenes that no contact can mend.
#include "cli/measure/penetration.h"
#include "cli/measure/spin.h"
#include "cli/tool.h"
#include "formats/fixture.h"

/// Four strands hang at the corners of a square of 0.4 m, with joints at heights 1, 0.8, 0.6 and
/// 0.4. A knee waits in the middle, is at `away` from 0.5 s until `back`, and the clip lasts 2 s.
static const char *box_skirt(dvec3 away, float back)
{
    const char *nodes = "{'name': 'hips', 'children': [1, 2, 6, 10, 14]}, "
                        "{'name': 'knee', 'translation': [0, 0.7, 0]}";
    for (int strand = 0; strand < 4; ++strand) {
        nodes =
            test_format("%s, {'name': 's%d', 'translation': [%g, 1, %g], 'children': [%d]}", nodes,
                        strand, strand % 3 ? 0.2 : -0.2, strand < 2 ? 0.2 : -0.2, 4 * strand + 3);
        for (int row = 1; row < 4; ++row)
            nodes = test_format(
                "%s, {'name': 's%d_%d', 'translation': [0, -0.2, 0]%s}", nodes, strand, row,
                row < 3 ? test_format(", 'children': [%d]", 4 * strand + row + 3) : "");
    }
    gltf_builder builder = fixture_begin(test_format("'nodes': [%s]", nodes));
    float places[12] = {0, 0.7F, 0, 0, 0, 0, 0, 0.7F, 0, 0, 0.7F, 0};
    for (size_t key = 1; key < (back < 2 ? 2 : 4); ++key)
        dvec3_to_floats(away, &places[3 * key]);
    fixture_keys(&builder, 1, "translation", KEYS_STEP, FLOATS(0, 0.49F, fminf(back, 2) - 0.01F, 2),
                 places, 12);
    return fixture_save(&builder, "box.glb");
}

#define RING "{'ring': ['s0', 's1', 's2', 's3']}"

/// With point contact, and a knee that touches no joint, the skirt stays as it hangs.
static const char *box_rig(const char *links, const char *tuning)
{
    return test_write_text(
        "box.json",
        fixture_quotes(test_format(
            "{'version': 1, 'chains': [{'name': 'skirt', 'roots': ['s0', 's1', 's2', 's3'], "
            "'radius': 0%s}], 'links': [%s], "
            "'colliders': [{'bone': 'knee', 'shape': 'sphere', 'radius': 0.05}]}",
            tuning, links)));
}

#define BOX(x, y, z, back, links) \
    box_skirt((dvec3){x, y, z}, back), "--rig", box_rig(links, ""), "--rates", "60"

static double skirt_has(json_t *results, const char *key)
{
    return number_at(find_chain(results, "skirt"), key);
}

Test(cli_contact, depth_is_that_of_the_cloth_between_the_strands)
{
    json_t *results = COMPARE(0, BOX(0.1, 0.7, 0.17, 1, RING));
    cr_expect_float_eq(skirt_has(results, "penetration_mm"), 20, 0.01);
    cr_expect_float_eq(skirt_has(results, "deep_frames_percent"), 100.0 * 30 / 121, 1e-6);
    COMPARE(1, BOX(0.1, 0.7, 0.17, 1, RING), "--max-deep-frames", "24");

    const char *hem = "{'bones': ['s0_3', 's1_3']}";
    cr_expect_float_eq(skirt_has(COMPARE(0, BOX(0.1, 0.7, 0.17, 1, hem)), "penetration_mm"), 20,
                       0.01);
    cr_expect_eq(skirt_has(COMPARE(0, BOX(0.1, 0.7, 0.154, 1, RING)), "deep_frames_percent"), 0);
    cr_expect_eq(skirt_has(COMPARE(0, BOX(0.1, 0.7, 0.17, 1, "")), "penetration_mm"), 0);
}

Test(cli_contact, the_first_row_counts_only_in_a_lone_strand)
{
    cr_expect_eq(skirt_has(COMPARE(0, BOX(0.2, 0.9, 0.17, 1, RING)), "penetration_mm"), 0);
    cr_expect_float_eq(skirt_has(COMPARE(0, BOX(0.2, 0.9, 0.17, 1, "")), "penetration_mm"), 20,
                       0.01);
}

Test(cli_contact, a_strand_is_not_inside_a_collider_that_it_carries)
{
    const char *rig =
        fixture_quotes("{'chains': [{'name': 'skirt', 'roots': ['s0', 's1']}], "
                       "'colliders': [{'bone': 's0_1', 'shape': 'sphere', 'radius': 0.05}]}");
    json_t *results = COMPARE(0, box_skirt((dvec3){0, 0.7, 0}, 1), "--rates", "60", "--rig",
                              test_write_text("ball.json", rig));
    cr_expect_eq(skirt_has(results, "penetration_mm"), 0);
}

static dvec3 random_point(unsigned *seed)
{
    double parts[3];
    for (int i = 0; i < 3; ++i)
        parts[i] = 8.0 * rand_r(seed) / RAND_MAX - 4;
    return (dvec3){parts[0], parts[1], parts[2]};
}

Test(cli_contact, a_triangle_is_as_deep_as_the_deepest_line_across_it)
{
    const yure_shape shapes[] = {
        {.kind = YURE_SHAPE_SPHERE, .radius = 1},
        {.kind = YURE_SHAPE_SPHERE, .radius = 1, .inside = true},
        {.kind = YURE_SHAPE_CAPSULE, .to = {0, 1, 2}, .radius = 1},
        {.kind = YURE_SHAPE_CAPSULE,
         .to = {0, 0, 3},
         .radius = 1,
         .tapered = true,
         .radius_to = 0.7F},
        {.kind = YURE_SHAPE_BOX, .rotation = {0, 0.6F, 0, 0.8F}, .half_extents = {1, 0.5F, 2}},
        {.kind = YURE_SHAPE_PLANE, .normal = {0, 2, 0}},
    };
    unsigned seed = 1;
    for (int trial = 0; trial < 600; ++trial) {
        const yure_shape *shape = &shapes[trial % 6];
        dvec3 a = random_point(&seed), b = random_point(&seed), c = random_point(&seed);
        double deepest = 0;
        for (int line = 0; line <= 400; ++line)
            deepest = segment_depth(shape, a, dvec3_lerp(b, c, line / 400.0), deepest);
        cr_assert_float_eq(triangle_depth(shape, a, b, c, 0), deepest, 0.015, "trial %d", trial);
    }
}

Test(cli_contact, a_limb_that_stays_outside_fails_with_no_limit_given)
{
    json_t *results = COMPARE(1, BOX(0, 0.7, 0.4, 9, RING), "--seconds", "0.7");
    json_t *failure = item_at(results, "failures", 0);
    cr_expect_eq(count_at(results, "failures"), 1);
    cr_expect_str_eq(text_at(failure, "gate"), "tangle");
    cr_expect_str_eq(text_at(failure, "bone"), "knee");
    cr_expect_leq(number_at(failure, "time"), 0.7);
    cr_expect_eq(skirt_has(results, "penetration_mm"), 0);
    COMPARE(0, BOX(0, 0.7, 0.4, 1.8F, RING));
    COMPARE(1, BOX(0, 0.7, 0.4, 1.8F, RING), "--max-tangle", "1");
}

Test(cli_contact, a_limb_that_comes_home_or_leaves_by_an_opening_passes)
{
    cr_expect_float_eq(skirt_has(COMPARE(0, BOX(0, 0.7, 0.4, 1, RING)), "tangle_seconds"), 0.5,
                       0.06);
    cr_expect_eq(skirt_has(COMPARE(0, BOX(0, -0.5, 0.4, 9, RING)), "tangle_seconds"), 0);
    const char *coat = "{'ring': ['s1', 's2', 's3', 's0'], 'open': true}";
    cr_expect_eq(skirt_has(COMPARE(0, BOX(0, 0.7, 0.4, 9, coat)), "tangle_seconds"), 0);
}

Test(cli_contact, a_skirt_that_is_blown_through_the_waist_fails)
{
    json_t *results = COMPARE(1, box_skirt((dvec3){0, 0.7, 0}, 1), "--rates", "60", "--rig",
                              box_rig(RING, ", 'stiffness': 0, 'gravity': [9, 3, 0]"));
    cr_expect_gt(skirt_has(results, "tangle_seconds"), 1.5);
}

/// A strand that hangs still, whose two bones roll by these angles in its second frame.
static const char *rolling_recording(const char *name, double upper, double lower)
{
    const char *text = "frame,time,steps,bone,x,y,z,qx,qy,qz,qw\n";
    for (int frame = 0; frame < 3; ++frame) {
        for (int bone = 0; bone < 3; ++bone) {
            double half = (frame > 0) * (bone ? lower : upper) * RADIANS_PER_DEGREE / 2;
            text = test_format("%s%d,%g,1,b%d,0,%d,0,0,%.9f,0,%.9f\n", text, frame, frame / 64.0,
                               bone, -bone, sin(half), cos(half));
        }
    }
    return test_write_text(name, text);
}

Test(cli_contact, a_bone_that_spins_fails_but_not_one_that_turns_with_its_parent)
{
    const char *still = rolling_recording("still.csv", 0, 0);
    json_t *failure =
        item_at(COMPARE(1, "--csv", still, rolling_recording("spin.csv", 0, 170)), "failures", 0);
    cr_expect_str_eq(text_at(failure, "gate"), "spin");
    cr_expect_str_eq(text_at(failure, "bone"), "b1");
    cr_expect_float_eq(number_at(failure, "value"), 170, 1e-3);
    COMPARE(0, "--csv", still, "spin.csv", "--max-spin", "171");
    COMPARE(0, "--csv", still, rolling_recording("turn.csv", 170, 170), "--max-spin", "0.01");
}

/// Of a hanging bone under a mirrored body, when these three roll by so many degrees in a frame.
static double played_spin(double body, double animated, double swayed)
{
    loaded_scene scene = {.model = fixture_load(fixture_gltf(
                              "bone.gltf", "'nodes': [{'name': 'body', 'scale': [-1, 1, 1], "
                                           "'children': [1]}, {'name': 'bone'}]"))};
    sway_point points[] = {{.bone = 1, .parent = YURE_NONE},
                           {.bone = 1, .is_tip = true, .offset = {0, -1, 0}}};
    sway_layout layout = {.points = points, .point_count = 2};
    local_transform clip[2], shown[2];
    world_transform world[2];
    scene_player player = {.scene = &scene, .animated = clip, .swayed = shown, .world = world};
    chain_measures measures = {0};
    spin_gauge gauge;
    spin_gauge_init(&gauge, &layout, &scene.model->pool);
    for (int frame = 0; frame < 2; ++frame) {
        const dvec3 up = {0, 1, 0};
        skeleton_rest_pose(&scene.model->skeleton, clip);
        skeleton_rest_pose(&scene.model->skeleton, shown);
        shown[0].rotation = clip[0].rotation = dquat_about(up, frame * body * RADIANS_PER_DEGREE);
        clip[1].rotation = dquat_about(up, frame * animated * RADIANS_PER_DEGREE);
        shown[1].rotation = dquat_about(up, frame * swayed * RADIANS_PER_DEGREE);
        skeleton_compose(&scene.model->skeleton, shown, NULL, world);
        dvec3 positions[2];
        layout_place(&layout, world, positions);
        spin_gauge_read(&gauge, &player);
        spin_gauge_add(&gauge, (moment){0}, 1.0 / 60, positions, &measures);
    }
    return measures.of[MEASURE_SPIN].value;
}

Test(cli_contact, a_played_spin_is_one_that_neither_the_body_nor_the_clip_explains)
{
    cr_expect_float_eq(played_spin(0, 0, 100), 100, 1e-6);
    cr_expect_float_eq(played_spin(100, 0, 0), 0, 1e-6);
    cr_expect_float_eq(played_spin(0, 100, 100), 0, 1e-6);
    cr_expect_float_eq(played_spin(100, 0, 100), 0, 1e-6, "it stays while the body turns");
}

Test(cli_contact, only_a_last_bone_without_flesh_is_an_end_marker)
{
    asset_model *model = fixture_load(
        fixture_gltf("lock.gltf", "'nodes': [{'name': 'lock', 'children': [1]}, {'name': 'end'}]"));
    sway_point points[] = {{.bone = 0, .parent = YURE_NONE}, {.bone = 1, .parent = 0}};
    sway_layout layout = {.points = points, .point_count = 2};
    skin_weights weights = {.shares = {1}};
    skin_mesh skin = {.weights = &weights, .vertex_count = 1};
    layout_find_end_markers(&layout, &model->skeleton, &skin, &model->pool);
    cr_expect(!points[0].is_end_marker && points[1].is_end_marker);
    weights = (skin_weights){{0, 1}, {0.9F, 0.1F}};
    layout_find_end_markers(&layout, &model->skeleton, &skin, &model->pool);
    cr_expect(!points[1].is_end_marker);
    skin.vertex_count = 0;
    layout_find_end_markers(&layout, &model->skeleton, &skin, &model->pool);
    cr_expect(!points[1].is_end_marker, "with no mesh, any bone may have flesh");
}

Test(cli_contact, advice_comes_once_for_each_cause)
{
    const char *rig =
        test_write_text("four.json", "{\"chains\": [{\"roots\": [\"skirt_0_0\"]}, {\"roots\": "
                                     "[\"skirt_1_0\"]}, {\"roots\": [\"skirt_2_0\"]}]}");
    test_run run = RUN_YURE("compare", "--rig", rig, "--legacy", "--rates", "30,144", "--seconds",
                            "2", "--tolerance", "0.01");
    EXPECT_TEXT(run.out, "skirt_0_0, skirt_1_0 and skirt_2_0 are inconsistent");
    const char *advice = strstr(run.out, "The legacy path");
    cr_assert_not_null(advice);
    cr_expect_null(strstr(advice + 1, "The legacy path"));
    cr_expect_null(strstr(strstr(run.out, "Replay:") + 1, "Replay:"));
}

#define SKIRT_WITHOUT_COLLIDERS                                                        \
    "--seconds", "2", "--rig",                                                         \
        test_write_text(                                                               \
            "bare.json",                                                               \
            fixture_quotes(                                                            \
                "{'chains': [{'name': 'skirt', 'stiffness': 1, 'gravity': [0, 0, 0], " \
                "'limit_angle': 1, 'roots': ['skirt_0_0', 'skirt_1_0', 'skirt_9_0']}]}"))

Test(cli_contact, a_leg_through_the_skinned_skirt_is_found_though_no_collider_is_touched)
{
    json_t *results = COMPARE(0, SKIRT_WITHOUT_COLLIDERS, "--rates", "30,60");
    json_t *place = item_at(find_row(results, "fixed", "60"), "cuts", 0);
    cr_expect_gt(skirt_has(results, "cut_mm"), 10);
    cr_expect_gt(number_at(place, "cut_frames_percent"), 2);
    EXPECT_TEXT(text_at(place, "bone"), "thigh");

    results = COMPARE(1, SKIRT_WITHOUT_COLLIDERS, "--rates", "30,60", "--max-cut-frames", "2",
                      "--max-cut", "10");
    cr_expect_eq(count_at(results, "failures"), 4);
    EXPECT_REFUSAL(RUN_YURE("compare", BOX(0, 0.7, 0, 1, RING), "--max-cut", "5"),
                   "--max-cut:", "meshes");
}

Test(cli_contact, thighs_that_are_too_thin_show_through_the_mannequins_skirt)
{
    const char *roots = "'skirt_00_0'";
    for (int i = 1; i < 12; ++i)
        roots = test_format("%s, 'skirt_%02d_0'", roots, i);
    const char *thigh = "'shape': 'capsule', 'to': [0, 0.4, 0], 'radius': 0.077";
    const char *rig =
        test_format("{'version': 1, 'chains': [{'name': 'skirt', 'roots': [%s], 'radius': 0.01, "
                    "'gravity': [0, -9.8, 0]}], "
                    "'colliders': [{'bone': 'thigh_l', %s}, {'bone': 'thigh_r', %s}]}",
                    roots, thigh, thigh);
    json_t *results = COMPARE(0, test_shared_path("assets/gltf/mannequin-skirt.glb"), "--motion",
                              test_shared_path("assets/motion/salsa.bvh"), "--rig",
                              test_write_text("thin.json", fixture_quotes(rig)), "--rates", "60",
                              "--seconds", "2");
    cr_expect_gt(skirt_has(results, "cut_frames_percent"), 80);
    EXPECT_TEXT(text_at(item_at(find_row(results, "fixed", "60"), "cuts", 0), "bone"), "thigh");
}
