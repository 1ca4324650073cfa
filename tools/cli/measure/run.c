#include "run.h"

#include "cli/console/shell.h"
#include "cli/console/text_builder.h"

void run_start(scene_run *run, const comparison *results, clock_mode mode, const frame_rate *rate)
{
    *run = (scene_run){.line = {.rate = rate}, .layout = &results->layout};
    run->failed = !player_start(&run->player, results->scene);
    run->positions = pool_alloc(&run->player.pool, run->layout->point_count, sizeof(dvec3));
    yure_settings *settings = &run->player.settings;
    settings->fixed_substepping = mode != MODE_LEGACY;
    settings->presentation = mode == MODE_HOLD ? YURE_PRESENTATION_HOLD : YURE_PRESENTATION_SMOOTH;
}

bool run_next(scene_run *run)
{
    if (run->failed || (run->started && !timeline_next(&run->line)))
        return false;
    run->started = true;
    run->now = (moment){run->line.frame, run->line.time - run->delay};
    double clip_time = fmax(0, run->now.time) * scene_clip_speed(run->player.scene);
    run->failed = !player_play(&run->player, clip_time, run->line.delta_time);
    if (!run->failed)
        layout_place(run->layout, run->player.world, run->positions);
    return !run->failed;
}

bool run_finish(scene_run *run)
{
    player_stop(&run->player);
    return !run->failed;
}

frame_rate one_step_rate(const loaded_scene *scene, double seconds)
{
    double fps = scene_step_rate(scene) * scene_time_scale(scene);
    return (frame_rate){.fps = fps, .seconds = ceil(seconds * fps - 1e-6) / fps};
}

const char *run_replay_command(comparison *results, clock_mode mode, const frame_rate *rate)
{
    asset_pool *pool = &results->pool;
    scene_options options = *results->scene->options;
    if (mode != comparison_own_mode(results)) {
        bool from_file = options.settings != NULL;
        options.legacy = mode == MODE_LEGACY;
        options.hold = mode == MODE_HOLD;
        options.fixed = from_file && !options.legacy;
        options.smooth = from_file && mode == MODE_FIXED;
    }
    timeline_options frames = frame_rate_options(rate);
    frames.seconds.given &=
        rate->captured || rate->seconds != playback_length(&results->scene->playback);

    text_builder command;
    text_begin(&command);
    fprintf(command.stream, "yure simulate%s", shell_path(pool, results->model_file));
    const option_group groups[] = {SCENE_OPTION_GROUPS(0)};
    for (size_t i = 0; i < sizeof groups / sizeof groups[0]; ++i)
        fputs(shell_options(pool, groups[i].options, &options), command.stream);
    fputs(shell_options(pool, TIMELINE_OPTIONS, &frames), command.stream);
    return text_end(&command, pool);
}
