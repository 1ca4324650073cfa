// Plays one panel's strand: five bones of 8 cm under gravity.
#include "pictures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void apply_change(yure_tuning *tuning, change wanted)
{
    const yure_field *field = NULL;
    for (uint32_t i = 0; wanted.field && (field = yure_tuning_field(i)); i++) {
        if (strcmp(field->name, wanted.field) == 0)
            memcpy((char *)tuning + field->offset, &wanted.value, sizeof wanted.value);
    }
}

static yure_result tune(yure_chain_def *chain, const panel_def *panel, yure_error *error)
{
    const yure_result result =
        yure_tuning_apply_preset(&chain->tuning, panel->preset ? panel->preset : "hair", error);
    if (!panel->preset)
        chain->tuning.gravity_compensation = 0;
    chain->tuning.gravity[1] = -9.8F;
    chain->curves[YURE_SETTING_STIFFNESS] = panel->stiffness_curve;
    for (int i = 0; i < MOST_CHANGES; i++)
        apply_change(&chain->tuning, panel->changes[i]);
    return result;
}

static yure_result build_rig(const picture_def *picture, const panel_def *panel,
                             const yure_bone_def *bones, yure_rig **rig, yure_error *error)
{
    yure_chain_def chain;
    yure_chain_def_init(&chain, sizeof chain, 1);
    chain.roots = (const int32_t[]){0};
    chain.root_count = 1;
    const yure_result tuned = tune(&chain, panel, error);

    yure_collider_def ball;
    yure_collider_def_init(&ball, sizeof ball);
    ball.shape = (yure_shape){.kind = YURE_SHAPE_SPHERE,
                              .center = {picture->ball.x, picture->ball.y, 0},
                              .radius = picture->ball_radius};

    yure_rig_def def;
    yure_rig_def_init(&def, sizeof def, 1);
    def.bones = bones;
    def.bone_count = JOINTS;
    def.chains = &chain;
    def.chain_count = 1;
    def.colliders = &ball;
    def.collider_count = picture->ball_radius > 0;
    def.contact = panel->contact;
    return tuned == YURE_OK ? yure_rig_create(&def, rig, error) : tuned;
}

static double eased(double time, double start, double end)
{
    const double t = fmin(fmax((time - start) / (end - start), 0), 1);
    return t * t * (3 - 2 * t);
}

static void animate(staging_kind staging, double time, yure_transform *pose, yure_frame *frame)
{
    const double speed = 3 * (eased(time, 0.1, 0.4) - eased(time, 1.1, 1.4));
    if (staging == STAGING_RUN)
        frame->component.position[0] += speed * frame->delta_time;
    for (int i = 0; i < JOINTS; i++) {
        pose[i] = (yure_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
        if (staging == STAGING_LEVEL)
            pose[i].translation[0] = 0.08F * (float)i;
        else
            pose[i].translation[1] = -0.08F * (float)i;
        if (staging == STAGING_SIDESTEP)
            pose[i].translation[0] = (float)(0.2 * eased(time, 0.1, 0.35));
    }
}

static yure_result play(yure_node *node, staging_kind staging, recording *out, yure_error *error)
{
    yure_transform pose[JOINTS];
    yure_frame frame;
    yure_frame_init(&frame, sizeof frame);
    frame.pose = frame.out_pose = pose;
    frame.bone_count = JOINTS;
    frame.scratch_size = yure_node_scratch_size(node);
    frame.scratch = malloc(frame.scratch_size);
    yure_result result = YURE_OK;
    for (int i = 0; i <= FRAMES && result == YURE_OK; i++) {
        frame.delta_time = i > 0 ? 1.0 / FPS : 0;
        animate(staging, (double)i / FPS, pose, &frame);
        result = yure_node_evaluate(node, &frame, error);
        for (int j = 0; j < JOINTS; j++)
            out->joints[i][j] =
                (point){pose[j].translation[0] - pose[0].translation[0], pose[j].translation[1]};
    }
    free(frame.scratch);
    return result;
}

yure_result record_panel(const picture_def *picture, const panel_def *panel, recording *out,
                         yure_error *error)
{
    yure_bone_def bones[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        yure_bone_def_init(&bones[i], sizeof *bones);
        bones[i].parent = i - 1;
        bones[i].rest.translation[0] = i > 0 && picture->staging == STAGING_LEVEL ? 0.08F : 0;
        bones[i].rest.translation[1] = i > 0 && picture->staging != STAGING_LEVEL ? -0.08F : 0;
    }
    yure_rig *rig = NULL;
    yure_node *node = NULL;
    yure_result result = build_rig(picture, panel, bones, &rig, error);
    if (result == YURE_OK)
        result = yure_node_create(rig, NULL, &node, error);
    if (result == YURE_OK)
        result = play(node, picture->staging, out, error);
    yure_node_destroy(node);
    yure_rig_destroy(rig);
    return result;
}
