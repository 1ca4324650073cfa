// Each fault gives its code and a message that names the field, and changes neither node nor pose.
#include "runtime/scenes/characters.h"
#include "support/paths.h"

#include <stdlib.h>
#include <string.h>

static scene *s;
static yure_world_collider ball;
static void *before;

static void *snapshot(void)
{
    size_t size = yure_node_snapshot_size(s->node);
    void *bytes = test_keep(calloc(1, size));
    cr_assert_eq(yure_node_save(s->node, bytes, size, NULL), YURE_OK);
    return bytes;
}

// In mid-swing, with time carried, and the next frame ready.
static void start(void)
{
    s = hair_scene(1);
    s->motion = shake;
    s->node_def.collider_capacity = 1;
    scene_add_collider(s, HAIR_BODY, sphere_shape(VEC(0, 0, 0), 0.1));
    scene_play(s, 100, 0.13);
    yure_world_collider_init(&ball, sizeof ball);
    ball.shape = sphere_shape(VEC(0, 0, 0), 0.1);
    s->frame.colliders = &ball;
    s->frame.collider_count = 1;
    scene_prepare(s, 0.05);
    memset(s->shown, 0, sizeof s->shown);
    before = snapshot();
}

static void expect_refusal(yure_result result, yure_result code, const char *words,
                           const char *fault)
{
    static const yure_transform untouched[SCENE_BONES];
    cr_expect(result == code && s->error.code == (int32_t)code && strstr(s->error.message, words),
              "%s: code %d, \"%s\"", fault, result, s->error.message);
    cr_expect_arr_eq(snapshot(), before, yure_node_snapshot_size(s->node), "%s", fault);
    cr_expect_arr_eq(s->shown, untouched, sizeof untouched, "%s", fault);
}

/// The last expression is the call.
#define REFUSES(code, words, ...) \
    (start(), expect_refusal((__VA_ARGS__), YURE_ERROR_##code, words, #__VA_ARGS__))
#define REFUSES_FRAME(code, words, ...) \
    REFUSES(code, words, __VA_ARGS__, yure_node_evaluate(s->node, &s->frame, &s->error))

Test(bad_calls, the_frame_itself_is_sound_and_would_show_a_change)
{
    start();
    cr_expect_eq(yure_node_evaluate(s->node, &s->frame, NULL), YURE_OK);
    cr_expect_arr_neq(snapshot(), before, yure_node_snapshot_size(s->node));
}

Test(bad_calls, with_a_bad_frame)
{
    REFUSES(ARGUMENT, "node", yure_node_evaluate(NULL, &s->frame, &s->error));
    REFUSES(ARGUMENT, "frame", yure_node_evaluate(s->node, NULL, &s->error));
    REFUSES_FRAME(ARGUMENT, "init", s->frame.size = 0);
    REFUSES_FRAME(RANGE, "delta_time", s->frame.delta_time = -1e-9);
    REFUSES_FRAME(RANGE, "delta_time", s->frame.delta_time = NAN);
    REFUSES_FRAME(RANGE, "delta_time", s->frame.delta_time = INFINITY);
    REFUSES_FRAME(ARGUMENT, "frame.pose", s->frame.pose = NULL);
    REFUSES_FRAME(ARGUMENT, "out_pose", s->frame.out_pose = NULL);
    REFUSES_FRAME(ARGUMENT, "bone_count", s->frame.bone_count--);
    REFUSES_FRAME(RANGE, "pose_space", s->frame.pose_space = 2);
    REFUSES_FRAME(RANGE, "lod", s->frame.lod = -1);
    REFUSES_FRAME(ARGUMENT, "scratch", s->frame.scratch = NULL);
    REFUSES_FRAME(ARGUMENT, "scratch_size", s->frame.scratch_size--);
    REFUSES_FRAME(RANGE, "component.position", s->frame.component.position[2] = NAN);
    REFUSES_FRAME(RANGE, "component.rotation", s->frame.component.rotation[3] = 0);
    REFUSES_FRAME(RANGE, "component.scale", s->frame.component.scale[0] = INFINITY);
    REFUSES_FRAME(RANGE, "reference.rotation", s->frame.reference = &(yure_placement){0});
    REFUSES_FRAME(RANGE, "wind", s->frame.wind[1] = NAN);
}

Test(bad_calls, with_bad_settings)
{
    REFUSES_FRAME(ARGUMENT, "settings", s->settings.size = 0);
    REFUSES_FRAME(RANGE, "max_substeps", s->settings.max_substeps = 0);
    REFUSES_FRAME(RANGE, "1 to 16", s->settings.max_substeps = 17);
    REFUSES_FRAME(RANGE, "presentation", s->settings.presentation = 2);
    REFUSES_FRAME(RANGE, "simd", s->settings.simd = 99);
    REFUSES_FRAME(UNSUPPORTED, "wasm", s->settings.simd = YURE_SIMD_WASM);
    REFUSES(RANGE, "max_substeps", s->settings.max_substeps = 17,
            yure_settings_check(&s->settings, &s->error));
}

Test(bad_calls, with_bad_outside_colliders)
{
    REFUSES_FRAME(LIMIT, "collider_capacity", s->frame.collider_count = 2);
    REFUSES_FRAME(ARGUMENT, "colliders", s->frame.colliders = NULL);
    REFUSES_FRAME(ARGUMENT, "colliders", ball.size = 0);
    REFUSES_FRAME(RANGE, "colliders[0].radius", ball.shape.radius = -1);
    REFUSES_FRAME(RANGE, "colliders[0].origin", ball.origin[0] = NAN);
    REFUSES_FRAME(RANGE, "colliders[0].normal",
                  ball.shape = plane_shape(VEC(0, 0, 0), VEC(0, 0, 0)));
}

Test(bad_calls, with_a_bad_bone_in_the_pose)
{
    const int bones[] = {HAIR_BODY, HAIR_ROOT, HAIR_TIP};
    for (int i = 0; i < 6; i++) {
        int bone = bones[i / 2];
        const char *place = test_format("pose[%d]", bone);
        REFUSES_FRAME(RANGE, place, s->frame.pose_space = i % 2,
                      s->given[bone].translation[2] = NAN);
        REFUSES_FRAME(RANGE, place, s->frame.pose_space = i % 2,
                      s->given[bone].translation[0] = 1e30F);
        REFUSES_FRAME(RANGE, place, s->frame.pose_space = i % 2, s->given[bone].rotation[3] = 0);
        REFUSES_FRAME(RANGE, place, s->frame.pose_space = i % 2,
                      s->given[bone].rotation[0] = INFINITY);
        REFUSES_FRAME(RANGE, place, s->frame.pose_space = i % 2, s->given[bone].scale[1] = NAN);
    }
}

static void blow_nonsense(void *user, const double *positions, float *velocities, uint32_t count)
{
    (void)user;
    (void)positions;
    velocities[3 * count - 1] = NAN;
}

Test(bad_calls, with_a_bad_answer_about_the_wind)
{
    REFUSES_FRAME(RANGE, "sample_wind", s->frame.sample_wind = blow_nonsense);
}

Test(bad_calls, that_change_a_node)
{
    const float nan[3] = {0, 0, NAN}, up[3] = {0, 1, 0};
    yure_tuning tuning;
    yure_override_def override;
    yure_force_def force;
    yure_tuning_init(&tuning, 1);
    yure_override_def_init(&override, sizeof override);
    yure_force_def_init(&force, sizeof force);
    REFUSES(RANGE, "alpha", yure_node_set_alpha(s->node, NAN, &s->error));
    REFUSES(RANGE, "scale", yure_node_set_time_scale(s->node, -1, &s->error));
    REFUSES(RANGE, "framerate", yure_node_set_target_framerate(s->node, 0, &s->error));
    REFUSES(RANGE, "steps", yure_node_warm_up(s->node, -1, &s->error));
    REFUSES(RANGE, "chain", yure_node_set_tuning(s->node, 1, &tuning, &s->error));
    REFUSES(ARGUMENT, "tuning", yure_node_set_tuning(s->node, 0, NULL, &s->error));
    REFUSES(RANGE, "damping", tuning.damping = 2,
            yure_node_set_tuning(s->node, 0, &tuning, &s->error));
    REFUSES(RANGE, "setting", yure_node_set_curve(s->node, 0, 6, (yure_curve){0}, &s->error));
    REFUSES(LIMIT, "tunable_curves",
            yure_node_set_curve(s->node, 0, 0, CURVE({.value = 1}), &s->error));
    REFUSES(NOT_FOUND, "wet", yure_node_apply_preset(s->node, "wet", &s->error));
    REFUSES(RANGE, "factors", override.factors[5] = -1,
            yure_node_add_override(s->node, &override, NULL, &s->error));
    REFUSES(NOT_FOUND, "handle", yure_node_set_force(s->node, 77, &force, &s->error));
    REFUSES(RANGE, "interval", force.interval = -1,
            yure_node_add_force(s->node, &force, NULL, &s->error));
    REFUSES(RANGE, "velocity", yure_node_add_impulse(s->node, nan, &s->error));
    REFUSES(RANGE, "decay", yure_node_add_gust(s->node, up, 1, 1, -1, NULL, &s->error));
    REFUSES(NOT_FOUND, "handle", yure_node_stop(s->node, 0, 1, &s->error));
    REFUSES(ARGUMENT, "from", yure_node_take_motion(s->node, NULL, &s->error));
}

Test(bad_calls, that_create_a_node)
{
    yure_node *node = NULL;
    REFUSES(ARGUMENT, "rig", yure_node_create(NULL, NULL, &node, &s->error));
    REFUSES(ARGUMENT, "node", yure_node_create(s->rig, NULL, NULL, &s->error));
    REFUSES(ARGUMENT, "init", s->node_def.size = 0,
            yure_node_create(s->rig, &s->node_def, &node, &s->error));
    REFUSES(LIMIT, "force_capacity", s->node_def.force_capacity = YURE_MAX_FORCES + 1,
            yure_node_create(s->rig, &s->node_def, &node, &s->error));
    cr_expect_null(node);
}
