#include "playback.h"

#include "root_motion.h"

#include <math.h>
#include <stdlib.h>

void playback_init(clip_playback *playback, const asset_model *model, int32_t clip, bool loop,
                   dvec3 travel)
{
    *playback = (clip_playback){.model = model, .clip = clip, .travel = travel};
    if (clip != YURE_NONE)
        root_motion_find(playback);
    playback->loop = loop;
}

void playback_release(clip_playback *playback)
{
    free(playback->roots);
    playback->roots = NULL;
    playback->root_count = 0;
}

double playback_length(const clip_playback *playback)
{
    return playback->clip == YURE_NONE ? 0 : playback->model->clips[playback->clip].end;
}

clip_moment playback_moment(const clip_playback *playback, double time)
{
    clip_moment moment = {time, time_slack(time), 0};
    if (playback->clip == YURE_NONE || !playback->loop)
        return moment;
    const model_clip *clip = &playback->model->clips[playback->clip];
    double period = clip->end - clip->start;
    if (period > 0 && time > clip->end + moment.slack) {
        moment.laps = ceil((time - moment.slack - clip->end) / period);
        moment.time -= moment.laps * period;
    }
    return moment;
}

void playback_sample(const clip_playback *playback, double time, local_transform *pose)
{
    skeleton_rest_pose(&playback->model->skeleton, pose);
    if (playback->clip == YURE_NONE)
        return;
    const model_clip *clip = &playback->model->clips[playback->clip];
    clip_moment moment = playback_moment(playback, time);
    clip_sample(clip, moment.time, moment.slack, pose);
    for (uint32_t i = 0; moment.laps > 0 && i < playback->root_count; ++i)
        root_motion_carry(&playback->roots[i], moment.laps, &pose[playback->roots[i].node]);
    model_apply_constraints(playback->model, pose);
}

world_transform playback_scene(const clip_playback *playback, double time)
{
    world_transform scene = WORLD_IDENTITY;
    scene.position = dvec3_scale(playback->travel, time);
    return scene;
}
