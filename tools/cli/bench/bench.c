#include "bench_report.h"
#include "cli/console/command.h"
#include "cli/play/player.h"
#include "cli/play/project_settings.h"
#include "config/text.h"
#include "formats/io/wall_clock.h"

#include <string.h>

typedef struct bench_arguments {
    text_list workloads;
    bool json, lines;
    number_option seconds;
    scene_options scene;
} bench_arguments;

enum { MOST_CONTENDERS = 64 };

typedef struct bench {
    const bench_arguments *arguments;
    int32_t simd;
    bench_contender *contenders;
    size_t count;
    loaded_scene scene;
    asset_pool pool;
} bench;

static bool choose_backend(bench *run)
{
    yure_settings settings;
    bool chosen = project_settings_load(&run->arguments->scene, &settings);
    run->simd = settings.simd;
    return chosen;
}

static void enter(bench *run, bench_contender contender, int32_t simd)
{
    contender.loop.settings.simd = simd;
    run->contenders[run->count++] = contender;
}

static void enter_workload(bench *run, const bench_workload *workload)
{
    const bench_contender contender = {.name = workload->name,
                                       .description = workload->description,
                                       .def = bench_workload_rig(workload, &run->pool),
                                       .loop = bench_workload_loop(workload, &run->pool),
                                       .simulated_bones = bench_workload_bones(workload),
                                       .characters =
                                           workload->characters > 0 ? workload->characters : 1,
                                       .threads = workload->threads > 0 ? workload->threads : 1};
    enter(run, contender, run->simd);
    for (int32_t simd = YURE_SIMD_SCALAR; yure_simd_name(simd); ++simd)
        if (workload->every_backend && run->simd == YURE_SIMD_AUTO && yure_simd_available(simd))
            enter(run, contender, simd);
}

static bool is_listed(text_list names, const char *name)
{
    for (size_t i = 0; i < names.count; ++i)
        if (strcmp(names.items[i], name) == 0)
            return true;
    return false;
}

static bool check_workload_name(const char *name)
{
    yure_nearest nearest = {.wanted = name};
    for (size_t i = 0; bench_workload_at(i); ++i) {
        if (strcmp(name, bench_workload_at(i)->name) == 0)
            return true;
        yure_nearest_offer(&nearest, bench_workload_at(i)->name);
    }
    return FAIL("--workload: there is no \"%s\". Did you mean %s? yure bench lists them all", name,
                nearest.best);
}

static bool enter_workloads(bench *run, bool by_default)
{
    const text_list names = run->arguments->workloads;
    for (size_t i = 0; i < names.count; ++i)
        if (!check_workload_name(names.items[i]))
            return false;
    for (size_t i = 0; bench_workload_at(i); ++i)
        if (names.count == 0 ? by_default : is_listed(names, bench_workload_at(i)->name))
            enter_workload(run, bench_workload_at(i));
    return true;
}

// Records four seconds of what the player hands its node.
static bool enter_model(bench *run, const char *model_file)
{
    scene_player player = {0};
    bool played = scene_load(&run->scene, model_file, &run->arguments->scene) &&
                  player_start(&player, &run->scene);
    bench_loop loop = {.settings = player.settings,
                       .pose_space = player.frame.pose_space,
                       .bone_count = player.frame.bone_count,
                       .frame_count = 240};
    bench_loop_allocate(&loop, &run->pool);
    bench_loop_pace(&loop, 60, BENCH_JITTER);
    double time = 0;
    for (uint32_t frame = 0; played && frame < loop.frame_count; ++frame) {
        time += loop.delta_times[frame];
        played = player_play(&player, time, loop.delta_times[frame]);
        loop.components[frame] = player.frame.component;
        memcpy(loop.poses + (size_t)frame * loop.bone_count, player.frame.pose,
               loop.bone_count * sizeof *loop.poses);
    }
    player_stop(&player);
    run->scene.def.warn = NULL; // Its warnings have been given.
    enter(run,
          (bench_contender){.name = "model",
                            .description = "the model's own rig and clip, in uneven frames",
                            .def = &run->scene.def,
                            .loop = loop,
                            .characters = 1,
                            .threads = 1},
          run->simd);
    return played;
}

// Every contender takes one short run in each round, so that a slow spell hits them all.
static bool race(bench *run)
{
    const double end = wall_seconds() + number_or(run->arguments->seconds, 8);
    yure_error error = {0};
    bool sound = true;
    for (size_t i = 0; i < run->count && sound; ++i)
        sound = bench_start(&run->contenders[i], &run->pool, &error);
    for (int round = 0; round < BENCH_MOST_RUNS && sound && (round == 0 || wall_seconds() < end);
         ++round)
        for (size_t i = 0; i < run->count && sound; ++i)
            sound = bench_run(&run->contenders[i], &error);
    return sound || FAIL("%s", error.message);
}

static exit_status run_bench(const char *model_file, const void *parsed)
{
    bench run = {.arguments = parsed};
    const scene_options *scene = &run.arguments->scene;
    const bool has_model = model_file || scene->rig || scene->chains.count > 0;
    run.contenders = pool_alloc(&run.pool, MOST_CONTENDERS, sizeof *run.contenders);
    const bool done = choose_backend(&run) && enter_workloads(&run, !has_model) &&
                      (!has_model || enter_model(&run, model_file)) && race(&run);
    if (done && run.arguments->json)
        bench_print_json(run.contenders, run.count);
    else if (done && run.arguments->lines)
        bench_print_lines(run.contenders, run.count);
    else if (done)
        bench_print_table(run.contenders, run.count);
    for (size_t i = 0; i < run.count; ++i)
        bench_release(&run.contenders[i]);
    scene_release(&run.scene);
    pool_release(&run.pool);
    return done ? EXIT_OK : EXIT_BAD_INPUT;
}

static const option OPTIONS[] = {
    {"--workload", "NAME", OPTION_TEXT_LIST, offsetof(bench_arguments, workloads),
     .help = "Times only this workload, such as game-hero, game-skirt or hero. It may repeat"},
    {"--simd", "NAME", OPTION_TEXT, offsetof(bench_arguments, scene.simd),
     .help = "Forces a back end: scalar, sse2, avx2 or neon"},
    {"--budget", "SECONDS", OPTION_NUMBER, offsetof(bench_arguments, seconds),
     .help = "Starts no round of runs after this long (8)", .min = 0, .max = 600},
    {"--json", NULL, OPTION_FLAG, offsetof(bench_arguments, json), .help = "Prints JSON"},
    {"--lines", NULL, OPTION_FLAG, offsetof(bench_arguments, lines),
     .help = "Prints a name and a figure on each line, for scripts"},
    {0},
};

static const option_group GROUPS[] = {
    {"Timing", OPTIONS, 0},
    {"A model's rig", SCENE_RIG_OPTIONS, offsetof(bench_arguments, scene)},
    {"A model's clip", SCENE_CLIP_OPTIONS, offsetof(bench_arguments, scene)},
    {0},
};

static const command_example EXAMPLES[] = {
    {"Every workload", "yure bench"},
    {"What a real game's uneven frames add", "yure bench --workload hero --workload hero-jitter"},
    {"Your own character", "yure bench hero.glb --rig hero.json"},
    {0},
};

const command BENCH_COMMAND = {
    .name = "bench",
    .summary = "Times the solver on standard workloads, or on a model",
    .description = "Times whole calls of yure_node_evaluate, pose in and pose out, in nanoseconds "
                   "per simulated "
                   "bone and frame. Poses are computed beforehand.\n\n"
                   "Workloads take many short runs by turns, and the least and the median are "
                   "shown. Machines differ, so "
                   "compare figures from one run only.",
    .takes_model = true,
    .groups = GROUPS,
    .examples = EXAMPLES,
    .arguments_size = sizeof(bench_arguments),
    .run = run_bench,
};
