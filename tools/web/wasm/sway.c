// Creates a character on a rig.
#include "binding.h"

static size_t pose_bytes(const web_sway *sway)
{
    return sway->frame.bone_count * sizeof(yure_transform);
}

void WEB_EXPORT(destroy)(web_sway *sway)
{
    web_release(sway->frame.out_pose, pose_bytes(sway));
    web_release(sway->pose, pose_bytes(sway));
    web_release(sway->frame.scratch, sway->frame.scratch_size);
    yure_node_destroy(sway->node);
    web_release(sway, sizeof *sway);
}

static bool create_node(web_sway *sway)
{
    yure_node_def def;
    yure_node_def_init(&def, sizeof def);
    def.collider_capacity = WEB_MAX_OUTSIDE_COLLIDERS;
    def.tunable_curves = true;
    if (yure_node_create(sway->rig, &def, &sway->node, &web_error) != YURE_OK)
        return false;
    yure_frame *frame = &sway->frame;
    frame->settings = &sway->settings;
    frame->bone_count = info_of(sway->rig).bone_count;
    frame->pose_space = YURE_POSE_LOCAL;
    frame->scratch_size = yure_node_scratch_size(sway->node);
    frame->scratch = web_allocate(frame->scratch_size);
    frame->pose = sway->pose = web_allocate(pose_bytes(sway));
    frame->out_pose = web_allocate(pose_bytes(sway));
    return frame->scratch && frame->pose && frame->out_pose;
}

web_sway *WEB_EXPORT(create)(const yure_rig *rig)
{
    web_sway *sway = web_allocate(sizeof *sway);
    if (!sway)
        return NULL;
    *sway = (web_sway){.rig = rig};
    yure_frame_init(&sway->frame, sizeof sway->frame);
    yure_settings_init(&sway->settings, sizeof sway->settings);
    if (create_node(sway))
        return sway;
    web_destroy(sway);
    return NULL;
}

yure_transform *WEB_EXPORT(pose)(web_sway *sway)
{
    return sway->pose;
}

yure_transform *WEB_EXPORT(out_pose)(web_sway *sway)
{
    return sway->frame.out_pose;
}
