#include "formats/figure.h"
#include "formats/load/load.h"

#include <criterion/criterion.h>
#include <math.h>

static const float HALF_ROOT = 0.70710678F;

static asset_model *figure(figure_style style)
{
    gltf_builder builder = figure_begin(style);
    return fixture_load(fixture_save(&builder, "figure.glb"));
}

static int32_t add_motion(asset_model *model, const char *path)
{
    asset_log log = fixture_log();
    int32_t clip = motion_load(model, path, NULL, &log);
    cr_assert_neq(clip, YURE_NONE, "%s", log.error.message);
    return clip;
}

static dvec3 place(const asset_model *model, int32_t clip, double time, const char *node)
{
    return fixture_world(model, clip, false, time, node).position;
}

static dvec3 arm_direction(const asset_model *model, int32_t clip, double time, const char *side)
{
    return dvec3_unit(dvec3_sub(place(model, clip, time, test_format("%sHand", side)),
                                place(model, clip, time, test_format("%sUpperArm", side))));
}

/// In centimetres and on twisted bones: it raises its left arm, and steps a hip's height ahead.
static const char *raised_arm_vrma(void)
{
    figure_style style = {.extension = "VRMC_vrm_animation", .scale = 100, .twisted_bones = true};
    asset_model *rest = figure(style);
    dquat parent = fixture_world(rest, YURE_NONE, false, 0, "leftShoulder").rotation;
    dquat arm = fixture_world(rest, YURE_NONE, false, 0, "leftUpperArm").rotation;
    float keys[8];
    dquat_to_floats(dquat_mul(dquat_inverse(parent), arm), keys);
    dquat_to_floats(
        dquat_mul(dquat_inverse(parent), dquat_mul((dquat){0, 0, HALF_ROOT, HALF_ROOT}, arm)),
        keys + 4);
    gltf_builder builder = figure_begin(style);
    fixture_keys(&builder, FIGURE_LEFT_UPPER_ARM, "rotation", KEYS_LINEAR, FLOATS(0, 1), keys, 8);
    fixture_keys(&builder, FIGURE_HIPS, "translation", KEYS_LINEAR, FLOATS(0, 1),
                 FLOATS(0, 100, 0, 0, 100, 100));
    return fixture_save(&builder, "raise.vrma");
}

/// Where the left arm points at the start of a clip whose arm turns from `first` to 90 degrees in
/// its first frame, and then holds.
static dvec3 first_arm_direction(double first, double scale, float frame)
{
    float keys[4][4];
    for (int i = 0; i < 4; ++i)
        dquat_to_floats(dquat_about((dvec3){0, 0, 1}, (i ? 90 : first) * RADIANS_PER_DEGREE),
                        keys[i]);
    gltf_builder builder = figure_begin((figure_style){.scale = 1});
    fixture_keys(&builder, FIGURE_LEFT_UPPER_ARM, "rotation", KEYS_LINEAR,
                 FLOATS(0, frame, 2 * frame, 3 * frame), keys[0], 16);
    asset_model *model = figure((figure_style){.scale = scale});
    return arm_direction(model, add_motion(model, fixture_save(&builder, "snap.glb")), 0, "left");
}

Test(motion, a_first_frame_in_the_bind_pose_is_skipped_and_any_other_snap_is_kept)
{
    EXPECT_NEAR(first_arm_direction(-90, 1, 0.03F), 0, -1, 0, 1e-5);
    EXPECT_NEAR(first_arm_direction(0, 1, 1), 1, 0, 0, 1e-5); // A gesture between sparse keys.
    cr_expect_null(strstr(fixture_warnings(), "skipped"));
    EXPECT_NEAR(first_arm_direction(0, 1, 0.03F), 0, 1, 0, 1e-5);
    EXPECT_NEAR(first_arm_direction(0, 2, 1 / 24.0F), 0, 1, 0, 1e-5);
    EXPECT_TEXT(fixture_warnings(), "1 frame is skipped");
}

Test(motion, a_vrma_reaches_an_avatar_of_any_size_axes_and_facing)
{
    const char *vrma = raised_arm_vrma();
    for (int back = 0; back < 2; ++back) {
        asset_model *model = figure((figure_style){
            .extension = "VRMC_vrm", .scale = 0.5, .faces_back = back, .twisted_bones = !back});
        int32_t clip = add_motion(model, vrma);
        double ahead = back ? -1 : 1;
        cr_expect_str_eq(model->clips[clip].name, "raise");
        EXPECT_NEAR(arm_direction(model, clip, 0.5, "left"), ahead * HALF_ROOT, HALF_ROOT, 0, 1e-5);
        EXPECT_NEAR(arm_direction(model, clip, 1, "right"), -ahead, 0, 0, 1e-5);
        EXPECT_NEAR(place(model, clip, 1, "hips"), 0, 0.5, ahead * 0.5, 1e-5);
    }
}

Test(motion, an_a_pose_is_lifted_to_the_motions_t_pose)
{
    asset_model *model = figure((figure_style){.arm_droop = 45, .twisted_bones = true});
    int32_t clip = add_motion(model, raised_arm_vrma());
    EXPECT_NEAR(arm_direction(model, clip, 1, "left"), 0, 1, 0, 1e-5);
    EXPECT_NEAR(arm_direction(model, clip, 1, "right"), -1, 0, 0, 1e-5);
}

Test(motion, a_capture_stands_on_the_floor_and_its_shoulder_is_an_upper_arm)
{
    asset_model *model = figure((figure_style){.extension = "VRMC_vrm"});
    int32_t clip = add_motion(
        model,
        test_write_text("walk.bvh",
                        figure_bvh("2", "50 27 0 0 0 0 -90 0 0\n50 27 10 0 90 0 -90 0 0\n")));
    EXPECT_NEAR(place(model, clip, 0, "leftFoot"), 0.1, 0.1, 0, 1e-5);
    EXPECT_NEAR(place(model, clip, 0, "leftUpperArm"), 0.15, 1.45, 0, 1e-5);
    EXPECT_NEAR(arm_direction(model, clip, 0, "left"), 0, -1, 0, 1e-5);
    EXPECT_NEAR(place(model, clip, 0.04, "hips"), 0, 1, 0.5, 1e-5);
    EXPECT_NEAR(arm_direction(model, clip, 0.04, "right"), 0, 0, 1, 1e-5);
}

Test(motion, a_person_is_found_by_shape_where_names_do_not_tell)
{
    static const char *const NAMES[][12] = {
        {"DEF-spine", "DEF-spine.001", "DEF-spine.003", "DEF-spine.004", "DEF-spine.006",
         "DEF-shoulder.%", "DEF-upper_arm.%", "DEF-forearm.%", "DEF-hand.%", "DEF-thigh.%",
         "DEF-shin.%", "DEF-foot.%"},
        {"Bone", "Bone.001", "Bone.002", "Bone.003", "Bone.004", "Bone.%5", "Bone.%6", "Bone.%7",
         "Bone.%8", "Bone.%9", "Bone.%10", "Bone.%11"}};
    const figure_style styles[] = {{.names = NAMES[0], .sides = {"L", "R"}, .faces_back = true},
                                   {.names = NAMES[1], .sides = {"1", "2"}, .arm_droop = 45}};
    const char *capture = test_write_text(
        "walk.bvh", figure_bvh("2", "0 20 0 0 0 0 -90 0 0\n0 20 9 0 40 0 -90 0 0\n"));
    for (size_t i = 0; i < sizeof styles / sizeof *styles; ++i) {
        figure_style declared = styles[i];
        declared.extension = "VRMC_vrm";
        asset_model *model = figure(styles[i]), *twin = figure(declared);
        int32_t clip = add_motion(model, capture), twins_clip = add_motion(twin, capture);
        for (int node = 0; node < FIGURE_NODES; ++node) {
            const char *name = model->skeleton.nodes[node].name;
            const dvec3 wanted = place(twin, twins_clip, 0.04, name);
            EXPECT_NEAR(place(model, clip, 0.04, name), wanted.x, wanted.y, wanted.z, 1e-5);
        }
    }
}

Test(motion, a_bone_that_the_model_lacks_is_listed_and_folded_in)
{
    gltf_builder source = figure_begin((figure_style){.extension = "VRMC_vrm_animation"});
    fixture_keys(&source, FIGURE_CHEST, "rotation", KEYS_LINEAR, FLOATS(0),
                 FLOATS(0, HALF_ROOT, 0, HALF_ROOT));
    fixture_keys(&source, FIGURE_HIPS, "rotation", KEYS_LINEAR, FLOATS(0), FLOATS(0, 0, 0, 1));
    gltf_builder target = figure_begin((figure_style){.extension = "VRMC_vrm"});
    json_object_del(
        json_object_get(json_object_get(gltf_extension(target.root, "VRMC_vrm"), "humanoid"),
                        "humanBones"),
        "chest");
    asset_model *model = fixture_load(fixture_save(&target, "no-chest.vrm"));
    int32_t clip = add_motion(model, fixture_save(&source, "twist.vrma"));
    EXPECT_NEAR(arm_direction(model, clip, 0, "left"), 0, 0, -1, 1e-5);
    EXPECT_TEXT(fixture_warnings(), "1 of 2 animated bones found no match: chest");
}

static gltf_builder beast(const char *prefix, double size)
{
    return fixture_begin(
        test_format("'nodes': [{'name': '%sbody', 'translation': [0, %g, 0], 'children': [1]},"
                    "{'name': '%stail', 'translation': [0, 0, %g], 'children': [2]}, {'name': "
                    "'%stip', 'translation': [0, 0, %g]}]",
                    prefix, size, prefix, -size, prefix, -size));
}

static const char *wagging_beast(void)
{
    gltf_builder source = beast("rig:", 1);
    fixture_keys(&source, 0, "translation", KEYS_STEP, FLOATS(0, 1), FLOATS(0, 1, 0, 3, 1, 0));
    fixture_keys(&source, 1, "rotation", KEYS_LINEAR, FLOATS(0, 1),
                 FLOATS(0, 0, 0, 1, HALF_ROOT, 0, 0, HALF_ROOT));
    return fixture_save(&source, "wag.glb");
}

Test(motion, the_same_skeleton_takes_the_keys_as_they_are)
{
    gltf_builder target = beast("", 1);
    asset_model *model = fixture_load(fixture_save(&target, "beast.glb"));
    int32_t clip = add_motion(model, wagging_beast());
    cr_expect_eq(model->clips[clip].channels[0].interpolation, KEYS_STEP);
    EXPECT_NEAR(place(model, clip, 1, "tip"), 3, 2, -1, 1e-6);
}

Test(motion, names_carry_a_motion_to_another_size)
{
    gltf_builder target = beast("", 100);
    asset_model *model = fixture_load(fixture_save(&target, "beast.glb"));
    EXPECT_NEAR(place(model, add_motion(model, wagging_beast()), 1, "tip"), 300, 200, -100, 1e-4);
}

Test(motion, one_that_matches_nothing_or_lacks_the_clip_is_refused)
{
    asset_model *model = figure((figure_style){0});
    asset_log log = {0};
    cr_expect_eq(motion_load(model, wagging_beast(), NULL, &log), YURE_NONE);
    EXPECT_TEXT(log.error.message, "none of its bones (rig:body, rig:tail)");
    cr_expect_eq(motion_load(model, wagging_beast(), "clap", &log), YURE_NONE);
    EXPECT_TEXT(log.error.message, "Did you mean \"clip\"?");
    cr_expect_eq(motion_load(model, model->path, NULL, &log), YURE_NONE);
    EXPECT_TEXT(log.error.message, "has no animation");
    cr_expect_eq(model->clip_count, 0);
}

Test(motion, a_key_years_away_is_refused)
{
    gltf_builder source = figure_begin((figure_style){.extension = "VRMC_vrm_animation"});
    fixture_keys(&source, FIGURE_HIPS, "translation", KEYS_LINEAR, FLOATS(0, 1e9F),
                 FLOATS(0, 1, 0, 0, 1, 1));
    asset_log log = {0};
    cr_expect_eq(
        motion_load(figure((figure_style){0}), fixture_save(&source, "long.vrma"), NULL, &log),
        YURE_NONE);
    EXPECT_TEXT(log.error.message, "too long to retarget");
}

Test(motion, the_test_motion_suits_the_size_and_ends_where_it_began)
{
    asset_model *model = figure((figure_style){.scale = 100});
    int32_t clip = motion_add_test(model);
    double away = dvec3_distance(place(model, clip, 0.5, "hips"), (dvec3){0, 100, 0});
    cr_expect(away > 15 && away < 50, "%g", away);
    cr_expect_lt(arm_direction(model, clip, 0, "left").y, -0.8);
    expect_near(place(model, clip, model->clips[clip].end, "leftHand"),
                place(model, clip, 0, "leftHand"), 1e-4, __LINE__);
}
