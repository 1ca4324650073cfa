#include "player.h"

#include "cli/console/message.h"

#include <math.h>
#include <string.h>

static bool apply_options(scene_player *player)
{
    const loaded_scene *scene = player->scene;
    const scene_options *options = scene->options;
    yure_error error;
    if (yure_node_set_target_framerate(player->node, (float)scene_step_rate(scene), &error))
        return FAIL("--target-framerate: %s", error.message);
    if (yure_node_set_time_scale(player->node, (float)scene_time_scale(scene), &error))
        return FAIL("--time-scale, times the rig's time_scale: %s", error.message);
    int32_t warm_up = (int32_t)lround(options->warm_up.value * scene_step_rate(scene));
    player->warm_up_steps = warm_up > 0 ? warm_up : scene->def.warm_up_steps;
    if (yure_node_warm_up(player->node, player->warm_up_steps, &error))
        return FAIL("--warm-up: %s", error.message);
    if (options->seed.given)
        yure_node_set_seed(player->node, (int32_t)options->seed.value);
    for (int axis = 0; axis < 3; ++axis)
        player->frame.wind[axis] = (float)options->wind.value[axis];
    return true;
}

bool player_start(scene_player *player, const loaded_scene *scene)
{
    *player = (scene_player){.scene = scene, .settings = scene->settings};
    yure_error error;
    if (yure_node_create(scene->rig, NULL, &player->node, &error) != YURE_OK)
        return FAIL("%s: %s", scene->model->path, error.message);

    asset_pool *pool = &player->pool;
    uint32_t count = scene->info.bone_count;
    player->animated = pool_alloc(pool, count, sizeof *player->animated);
    player->swayed = pool_alloc(pool, count, sizeof *player->swayed);
    player->world = pool_alloc(pool, count, sizeof *player->world);
    player->pose = pool_alloc(pool, count, sizeof *player->pose);
    player->out_pose = pool_alloc(pool, count, sizeof *player->out_pose);
    player->component_scale = scene->component.rest.scale;

    yure_frame *frame = &player->frame;
    yure_frame_init(frame, sizeof *frame);
    frame->settings = &player->settings;
    frame->pose = player->pose;
    frame->out_pose = player->out_pose;
    frame->bone_count = count;
    frame->pose_space = YURE_POSE_LOCAL;
    player->ground = world_to_placement(&scene->component.rest);
    frame->ground = &player->ground;
    frame->scratch_size = yure_node_scratch_size(player->node);
    frame->scratch = pool_alloc(pool, frame->scratch_size, 1);
    return apply_options(player);
}

/// What the node left as it was keeps the clip's double precision.
static void take_output(scene_player *player)
{
    const loaded_scene *scene = player->scene;
    memcpy(player->swayed, player->animated,
           scene->model->skeleton.node_count * sizeof *player->swayed);
    for (uint32_t i = 0; i < scene->info.written_bone_count; ++i) {
        int32_t bone = scene->info.written_bones[i];
        const yure_transform *in = &player->pose[bone], *out = &player->out_pose[bone];
        local_transform shown = local_from_floats(out);
        local_transform *swayed = &player->swayed[bone];
        swayed->rotation = shown.rotation;
        if (!same_floats(in->translation, out->translation))
            swayed->translation = shown.translation;
        if (!same_floats(in->scale, out->scale))
            swayed->scale = shown.scale;
    }
}

static bool evaluate(scene_player *player, double clip_time, double delta_time)
{
    const loaded_scene *scene = player->scene;
    posed_model posed = {player->animated, player->world,
                         playback_scene(&scene->playback, clip_time)};
    playback_sample(&scene->playback, clip_time, player->animated);
    if (scene->component.node != YURE_NONE)
        skeleton_compose(&scene->model->skeleton, player->animated, &posed.scene, player->world);
    player->component =
        component_space_pose(&scene->component, &posed, scene->info.read_bones,
                             scene->info.read_bone_count, &player->component_scale, player->pose);
    for (uint32_t i = 0; i < scene->info.written_bone_count; ++i) {
        int32_t bone = scene->info.written_bones[i];
        player->pose[bone] = player->out_pose[bone] = local_to_floats(&player->animated[bone]);
    }
    player->frame.component = world_to_placement(&player->component);
    player->frame.delta_time = delta_time;

    yure_error error;
    if (profile_evaluate(player->profile, player->node, &player->frame, &error) != YURE_OK)
        return FAIL("%s: at %.4f s of the clip: %s", scene->model->path, clip_time, error.message);
    yure_node_get_counters(player->node, &player->counters, sizeof player->counters);
    take_output(player);
    skeleton_compose(&scene->model->skeleton, player->swayed, &posed.scene, player->world);
    return true;
}

static size_t count_parts(const scene_player *player, double delta_time)
{
    if (!player->keep_all_time || !player->settings.fixed_substepping)
        return 1;
    double steps = delta_time * scene_time_scale(player->scene) * scene_step_rate(player->scene);
    return (size_t)fmax(1, ceil((steps - 1e-5) / player->settings.max_substeps));
}

/// A node learns from its second frame how the character moves, and warms up again for that. So the
/// last step of the warm-up is such a frame, and the first pose has the running shape already.
static bool warm_up(scene_player *player, double clip_time)
{
    const loaded_scene *scene = player->scene;
    const double step = 1 / (scene_step_rate(scene) * scene_time_scale(scene));
    const int32_t steps = player->warm_up_steps;
    player->warm_up_steps = 0;
    return !isfinite(step) || (yure_node_warm_up(player->node, steps - 1, NULL) == YURE_OK &&
                               evaluate(player, clip_time, 0) &&
                               evaluate(player, clip_time + step * scene_clip_speed(scene), step));
}

bool player_play(scene_player *player, double clip_time, double delta_time)
{
    if (player->warm_up_steps > 0 && !warm_up(player, clip_time))
        return false;
    size_t parts = count_parts(player, delta_time);
    double clip_span = delta_time * scene_clip_speed(player->scene);
    uint32_t steps = 0;
    for (size_t left = parts; left-- > 0;) {
        double early = clip_span * (double)left / (double)parts;
        if (!evaluate(player, clip_time - early, delta_time / (double)parts))
            return false;
        steps += player->counters.steps;
    }
    player->counters.steps = steps;
    player->clip_time = clip_time;
    return true;
}

void player_stop(scene_player *player)
{
    yure_node_destroy(player->node);
    pool_release(&player->pool);
    *player = (scene_player){0};
}
