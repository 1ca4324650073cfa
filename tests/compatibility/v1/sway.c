// A program of version 1.0, in the C that is also C++: a tail falls onto a ball.
// It must build and pass with every later version, so never edit it.
#include <yure/yure.h>

#include <stdio.h>
#include <stdlib.h>

enum { BONES = 4 };

static yure_error error;

static void expect(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "sway: %s. %s\n", what, error.message);
        exit(1);
    }
}

/// Three bones of 10 cm along x, with a ball of 5 cm under the middle one's end.
static yure_rig *create_rig(void)
{
    yure_bone_def bones[BONES];
    for (int i = 0; i < BONES; ++i) {
        yure_bone_def_init(&bones[i], sizeof bones[i]);
        bones[i].parent = i - 1;
        bones[i].rest.translation[0] = i > 0 ? 0.1F : 0;
    }
    const int32_t root = 0;
    yure_chain_def chain;
    yure_chain_def_init(&chain, sizeof chain, 1);
    chain.roots = &root;
    chain.root_count = 1;
    chain.tuning.gravity[1] = -9.8F;
    chain.tuning.radius = 0.01F;

    yure_collider_def ball;
    yure_collider_def_init(&ball, sizeof ball);
    ball.shape.kind = YURE_SHAPE_SPHERE;
    ball.shape.center[0] = 0.19F;
    ball.shape.center[1] = -0.08F;
    ball.shape.radius = 0.05F;

    yure_rig_def def;
    yure_rig_def_init(&def, sizeof def, 1);
    def.bones = bones;
    def.bone_count = BONES;
    def.chains = &chain;
    def.chain_count = 1;
    def.colliders = &ball;
    def.collider_count = 1;

    yure_rig *rig = NULL;
    expect(yure_rig_create(&def, &rig, &error) == YURE_OK, "no rig");
    return rig;
}

static void play_two_seconds(yure_node *node, yure_transform *out)
{
    yure_transform pose[BONES];
    for (int i = 0; i < BONES; ++i) {
        yure_transform bone = {{0.1F * (float)i, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        pose[i] = out[i] = bone;
    }
    yure_settings settings;
    yure_settings_init(&settings, sizeof settings);
    yure_frame frame;
    yure_frame_init(&frame, sizeof frame);
    frame.settings = &settings;
    frame.pose = pose;
    frame.out_pose = out;
    frame.bone_count = BONES;
    frame.scratch_size = yure_node_scratch_size(node);
    frame.scratch = malloc(frame.scratch_size);
    for (int i = 0; i <= 60; ++i) {
        frame.delta_time = i > 0 ? 1 / 30.0 : 0;
        expect(yure_node_evaluate(node, &frame, &error) == YURE_OK, "no frame");
    }
    settings.max_substeps = 0;
    expect(yure_node_evaluate(node, &frame, NULL) == YURE_ERROR_RANGE, "bad settings passed");
    free(frame.scratch);
}

int main(void)
{
    yure_rig *rig = create_rig();
    yure_node *node = NULL;
    expect(yure_node_create(rig, NULL, &node, &error) == YURE_OK, "no node");

    yure_transform out[BONES];
    play_two_seconds(node, out);
    yure_counters counters;
    yure_node_get_counters(node, &counters, sizeof counters);
    expect(counters.total_steps == 120, "two seconds were not 120 steps");

    const float *middle = out[2].translation, *tip = out[3].translation;
    expect(middle[1] > -0.025F && middle[1] < -0.015F, "the tail does not lie on the ball");
    expect(tip[1] < middle[1] - 0.02F, "the tip does not droop");
    printf("Yure %s: the tip is at %.9g, %.9g\n", yure_version(), tip[0], tip[1]);

    yure_node_destroy(node);
    yure_rig_destroy(rig);
    return 0;
}
