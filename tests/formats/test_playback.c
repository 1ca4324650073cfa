#include "formats/fixture.h"

#include <criterion/criterion.h>
#include <math.h>

#define PAIR \
    "'nodes': [{'name': 'root', 'children': [1]}, {'name': 'tip', 'translation': [0, 1, 0]}]"
#define SKINNED PAIR ", 'skins': [{'joints': [0, 1]}]"

static const float HALF_ROOT = 0.70710678F;

static asset_model *one_channel(const char *members, const char *path,
                                model_interpolation interpolation, const float *times,
                                size_t key_count, const float *values, size_t value_count)
{
    gltf_builder builder = fixture_begin(members);
    fixture_keys(&builder, 0, path, interpolation, times, key_count, values, value_count);
    return fixture_load(fixture_save(&builder, "model.glb"));
}

static dvec3 root_at(const asset_model *model, bool loop, double time)
{
    return fixture_local(model, 0, loop, time, "root").translation;
}

Test(playback, linear_keys_blend_and_the_ends_hold)
{
    asset_model *model =
        one_channel(PAIR, "translation", KEYS_LINEAR, FLOATS(1, 3), FLOATS(2, 0, 0, 6, 0, 8));
    EXPECT_NEAR(root_at(model, false, 0), 2, 0, 0, 0);
    EXPECT_NEAR(root_at(model, false, 1.5), 3, 0, 2, 1e-12);
    EXPECT_NEAR(root_at(model, false, 99), 6, 0, 8, 0);
}

Test(playback, a_frame_time_reaches_a_step_key_that_floats_round_up)
{
    cr_assert_gt((double)0.1F, 0.1);
    asset_model *model = one_channel(PAIR, "translation", KEYS_STEP, FLOATS(0, 0.1F, 0.2F),
                                     FLOATS(0, 0, 0, 1, 0, 0, 0, 0, 0));
    EXPECT_NEAR(root_at(model, false, 0.099), 0, 0, 0, 0);
    EXPECT_NEAR(root_at(model, false, 0.1), 1, 0, 0, 0);
    EXPECT_NEAR(root_at(model, true, 200.1), 1, 0, 0, 0);
}

Test(playback, cubic_tangents_scale_with_the_span)
{
    // x = t * t * t over two seconds: it leaves at 0 and arrives at 12 a second.
    asset_model *model = one_channel(PAIR, "translation", KEYS_CUBIC, FLOATS(0, 2),
                                     FLOATS(9, 9, 9, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9, 9, 9));
    EXPECT_NEAR(root_at(model, false, 0.5), 0.125, 0, 0, 1e-12);
    EXPECT_NEAR(root_at(model, false, 2), 8, 0, 0, 0);
}

Test(playback, rotations_turn_evenly_and_the_short_way)
{
    asset_model *model =
        one_channel(PAIR, "rotation", KEYS_LINEAR, FLOATS(0, 1, 2),
                    FLOATS(0, 0, 0, 1, 0, 0, -HALF_ROOT, -HALF_ROOT, 0, 0, HALF_ROOT, HALF_ROOT));
    double quarter = 22.5 * RADIANS_PER_DEGREE;
    EXPECT_NEAR(fixture_world(model, 0, false, 0.25, "tip").position, -sin(quarter), cos(quarter),
                0, 1e-7);
    EXPECT_NEAR(fixture_world(model, 0, false, 1.5, "tip").position, -1, 0, 0, 1e-7);
}

Test(playback, a_loop_returns_to_the_first_key_and_carries_travel_on)
{
    asset_model *model =
        one_channel(PAIR, "translation", KEYS_LINEAR, FLOATS(0.5F, 1.5F), FLOATS(1, 0, 0, 3, 0, 0));
    EXPECT_NEAR(root_at(model, true, 1.5), 3, 0, 0, 1e-9);
    EXPECT_NEAR(root_at(model, true, 1.75), 3.5, 0, 0, 1e-9);
    EXPECT_NEAR(root_at(model, true, 10000.75), 20001.5, 0, 0, 1e-6);
}

Test(playback, a_loop_that_turns_walks_round_a_square)
{
    gltf_builder builder = fixture_begin(SKINNED);
    fixture_keys(&builder, 0, "translation", KEYS_LINEAR, FLOATS(0, 1), FLOATS(0, 1, 5, 0, 1, 7));
    fixture_keys(&builder, 0, "rotation", KEYS_LINEAR, FLOATS(0, 1),
                 FLOATS(0, 0, 0, 1, 0, HALF_ROOT, 0, HALF_ROOT));
    asset_model *model = fixture_load(fixture_save(&builder, "turn.glb"));
    EXPECT_NEAR(root_at(model, true, 2), 2, 1, 7, 1e-6);
    EXPECT_NEAR(root_at(model, true, 2.5), 2, 1, 6, 1e-6);
    EXPECT_NEAR(root_at(model, true, 4), 0, 1, 5, 1e-6);
}

Test(playback, a_body_that_falls_over_does_not_sink_or_tumble_lap_by_lap)
{
    gltf_builder builder = fixture_begin(SKINNED);
    fixture_keys(&builder, 0, "translation", KEYS_LINEAR, FLOATS(0, 1),
                 FLOATS(0, 1, 0, 0, 0.2F, 1));
    fixture_keys(&builder, 0, "rotation", KEYS_LINEAR, FLOATS(0, 1),
                 FLOATS(0, 0, 0, 1, HALF_ROOT, 0, 0, HALF_ROOT));
    asset_model *model = fixture_load(fixture_save(&builder, "fall.glb"));
    EXPECT_NEAR(fixture_world(model, 0, true, 3.0001, "tip").position, 0, 2, 3, 1e-3);
}

Test(playback, a_climb_is_carried_on)
{
    asset_model *model =
        one_channel(SKINNED, "translation", KEYS_LINEAR, FLOATS(0, 1), FLOATS(0, 0, 0, 0, 0.5F, 0));
    EXPECT_NEAR(root_at(model, true, 3.5), 0, 1.75, 0, 1e-6);
}

Test(playback, a_limb_that_ends_elsewhere_is_not_root_motion)
{
    gltf_builder builder = fixture_begin(SKINNED);
    fixture_keys(&builder, 1, "translation", KEYS_LINEAR, FLOATS(0, 1), FLOATS(0, 1, 0, 1, 1, 0));
    asset_model *model = fixture_load(fixture_save(&builder, "limb.glb"));
    EXPECT_NEAR(fixture_local(model, 0, true, 5.5, "tip").translation, 0.5, 1, 0, 1e-6);
}

Test(playback, mirrored_and_uneven_scales_compose_as_matrices)
{
    asset_model *model = fixture_load(fixture_gltf(
        "scaled.gltf", "'nodes': [{'scale': [-2, 1, 1], 'children': [1]}, {'name': 'turned', "
                       "'rotation': [0, 0, 0.38268343, 0.92387953], 'children': [2]},"
                       "{'name': 'tip', 'translation': [1, 0, 0]}]"));
    EXPECT_NEAR(fixture_world(model, YURE_NONE, false, 0, "tip").position, -2 * HALF_ROOT,
                HALF_ROOT, 0, 1e-6);
    dquat mirrored = fixture_world(model, YURE_NONE, false, 0, "turned").rotation;
    cr_expect_lt(degrees_between(mirrored, dquat_about((dvec3){0, 0, 1}, -45 * RADIANS_PER_DEGREE)),
                 1e-4);
}
