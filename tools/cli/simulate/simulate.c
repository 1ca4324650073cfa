#include "cli/console/command.h"
#include "cli/console/output_file.h"
#include "cli/console/terminal_text.h"
#include "cli/play/recording_format.h"
#include "cli/play/run_notes.h"
#include "cli/play/scene_hints.h"
#include "cli/play/timeline.h"
#include "config/text.h"

#include <unistd.h>

typedef struct simulate_arguments {
    const char *output;
    bool force;
    scene_options scene;
    timeline_options timeline;
    profile_options profile;
} simulate_arguments;

typedef struct chain_bone {
    int32_t node;
    const char *cell;
} chain_bone;

typedef struct simulation {
    loaded_scene scene;
    scene_player player;
    run_profile *profile;
    frame_rate rate;
    frame_times captured;
    output_file output;
    chain_bone *bones;
    uint32_t bone_count;
    asset_pool pool;
} simulation;

static bool choose_rate(simulation *run, const simulate_arguments *arguments)
{
    const timeline_options *options = &arguments->timeline;
    if (!timeline_options_check(options))
        return false;
    if (options->frame_times &&
        (options->fps.given || options->jitter.given || options->hitch.given))
        return FAIL("--frame-times gives every frame's length. Leave out --fps, --jitter and "
                    "--hitch");
    if (options->frame_times)
        return frame_rate_capture(&run->rate, options, &run->captured);
    run->rate = frame_rate_from_options(options, playback_length(&run->scene.playback),
                                        arguments->scene.seed);
    if (!options->seconds.given && run->rate.seconds == 0)
        print_warning("%s: the clip \"%s\" is a single pose, so only frame 0 is played. Give "
                      "--seconds, or another --animation",
                      run->scene.model->path, yure_show(scene_clip_name(&run->scene)).text);
    return frame_rate_check(&run->rate);
}

static bool open_outputs(simulation *run, const simulate_arguments *arguments)
{
    return output_open(&run->output, arguments->output ? arguments->output : "-") &&
           profile_start(&arguments->profile, &run->profile);
}

static void list_chain_bones(simulation *run)
{
    const loaded_scene *scene = &run->scene;
    bool terminal = isatty(fileno(run->output.stream));
    run->bones = pool_alloc(&run->pool, scene->info.particle_count, sizeof *run->bones);
    yure_particle_info particle;
    for (uint32_t i = 0; yure_rig_get_particle(scene->rig, i, &particle, sizeof particle); ++i) {
        if (particle.kind != YURE_PARTICLE_ROOT && particle.kind != YURE_PARTICLE_BONE)
            continue;
        const char *name = scene->model->skeleton.nodes[particle.bone].name;
        if (terminal)
            name = pool_escape(&run->pool, name);
        run->bones[run->bone_count++] =
            (chain_bone){particle.bone, recording_name_cell(&run->pool, name)};
    }
}

static void write_frame(const simulation *run, const timeline *line)
{
    char start[80];
    snprintf(start, sizeof start, "%zu,%.12g,%u", line->frame, line->time,
             line->frame == 0 ? 0 : run->player.counters.steps);
    for (uint32_t i = 0; i < run->bone_count; ++i) {
        const world_transform *world = &run->player.world[run->bones[i].node];
        dvec3 p = world->position;
        dquat q = world->rotation;
        fprintf(run->output.stream, "%s,%s,%.12g,%.12g,%.12g,%.10g,%.10g,%.10g,%.10g\n", start,
                run->bones[i].cell, p.x, p.y, p.z, q.x, q.y, q.z, q.w);
    }
}

static bool play(simulation *run)
{
    list_chain_bones(run);
    run->player.profile = run->profile;
    profile_name_run(run->profile, frame_rate_name(&run->rate, &run->pool));
    run_notes notes = {0};
    timeline line = {.rate = &run->rate};
    do {
        if (!player_play(&run->player, line.time * scene_clip_speed(&run->scene), line.delta_time))
            return false;
        run_notes_add(&notes, &run->player, line.frame, line.time);
        if (line.frame == 0)
            fputs(RECORDING_HEADER "\n", run->output.stream);
        write_frame(run, &line);
    } while (!ferror(run->output.stream) && timeline_next(&line));
    if (!output_commit(&run->output))
        return false;
    scene_print_hints(&run->scene);
    run_notes_print(&notes, &run->scene);
    return profile_finish(run->profile);
}

static exit_status simulate(const char *model_file, const void *parsed)
{
    const simulate_arguments *arguments = parsed;
    simulation run = {0};
    bool done = scene_load(&run.scene, model_file, &arguments->scene) &&
                choose_rate(&run, arguments) && player_start(&run.player, &run.scene) &&
                open_outputs(&run, arguments) && play(&run);
    output_discard(&run.output);
    profile_destroy(run.profile);
    player_stop(&run.player);
    frame_times_release(&run.captured);
    scene_release(&run.scene);
    pool_release(&run.pool);
    return done ? EXIT_OK : EXIT_BAD_INPUT;
}

static const output_kind RECORDING = {"a CSV of yure simulate",
                                      .opening = RECORDING_HEADER "[\r\n]*"};

static const option OUTPUT_OPTIONS[] = {
    {"--output", "FILE.csv", OPTION_TEXT, offsetof(simulate_arguments, output),
     .writes = &RECORDING, .help = "Writes there instead of to standard output", .alias = "-o"},
    FORCE_OPTION(offsetof(simulate_arguments, force)),
    {0},
};

static const option_group GROUPS[] = {
    {"Frames", TIMELINE_OPTIONS, offsetof(simulate_arguments, timeline)},
    SCENE_OPTION_GROUPS(offsetof(simulate_arguments, scene)),
    {"Output", OUTPUT_OPTIONS, 0},
    {"Profiling", PROFILE_OPTIONS, offsetof(simulate_arguments, profile)},
    {0},
};

static const command_example EXAMPLES[] = {
    {"The built-in character at 144 fps", "yure simulate --fps 144 -o sway.csv"},
    {"A fox's tail, over four seconds of a looping run",
     "yure simulate fox.glb --chain tail_1 --animation Run --loop --seconds 4"},
    {"A game's own frames and settings, and what they cost",
     "yure simulate hero.glb --rig hero.json --settings Game.ini --frame-times dt.txt --stats"},
    {0},
};

const command SIMULATE_COMMAND = {
    .name = "simulate",
    .summary = "Plays a clip as a game would, and prints the swaying bones as CSV",
    .description = "Plays a clip frame by frame as a game would, and prints a row of CSV for each "
                   "frame and chain bone: " RECORDING_HEADER ".\n\n"
                   "Frame 0 is the start. \"steps\" counts the solver's steps in that frame. "
                   "Positions and rotations are in the scene's space. Without MODEL, the built-in "
                   "character plays.",
    .takes_model = true,
    .groups = GROUPS,
    .examples = EXAMPLES,
    .arguments_size = sizeof(simulate_arguments),
    .run = simulate,
};
