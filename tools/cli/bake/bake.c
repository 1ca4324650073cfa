#include "bake_clip.h"
#include "cli/console/command.h"
#include "cli/console/output_file.h"
#include "cli/console/output_guard.h"
#include "cli/console/terminal_text.h"
#include "cli/console/text_builder.h"
#include "cli/play/scene_hints.h"
#include "cli/play/timeline.h"
#include "config/text.h"
#include "formats/io/file.h"
#include "formats/load/load.h"
#include "formats/vrm/vrm_baked.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct bake_arguments {
    const char *output;
    const char *name;
    bool force, all;
    bake_range range;
    number_option pre_roll;
    scene_options scene;
} bake_arguments;

typedef struct bake_job {
    const bake_arguments *arguments;
    loaded_scene scene;
    bake_plan *plans;
    baked_clip *baked;
    size_t clip_count;
    output_file output;
    asset_pool pool;
} bake_job;

static bool check_arguments(const bake_arguments *arguments)
{
    static const char *const other_formats[] = {".gltf", ".fbx", ".dae", ".bvh"};
    const char *output = arguments->output;
    if (!output)
        return FAIL("bake needs a file to write. Add -o FILE.glb");
    for (size_t i = 0; i < sizeof other_formats / sizeof *other_formats; ++i)
        if (path_has_extension(output, other_formats[i]))
            return FAIL("%s: a bake is binary glTF. End the name in .glb, or in .vrm for an avatar",
                        output);
    if (is_standard_output(output) && isatty(STDOUT_FILENO))
        return FAIL("a bake is binary, and standard output is a terminal. Give -o FILE.glb");
    if (arguments->all && (arguments->scene.animation || arguments->name))
        return FAIL(
            "--all bakes every clip, each under its own name. Leave out --animation and --name");
    if (arguments->pre_roll.given && arguments->scene.warm_up.given)
        return FAIL("--pre-roll and --warm-up are the same thing. Leave one out");
    if (arguments->name && strlen(arguments->name) > YURE_MAX_NAME_LENGTH / 2)
        return FAIL("--name is over %d bytes long. Shorten it", YURE_MAX_NAME_LENGTH / 2);
    return true;
}

/// The scene has the motion's first clip already.
static bool add_other_motions(bake_job *job)
{
    asset_log quiet = {0};
    asset_log log = PRINTING_LOG;
    asset_model *source = model_load(job->arguments->scene.motion, &quiet);
    bool added = source || FAIL("%s", quiet.error.message);
    for (int32_t clip = 1; added && clip < (int32_t)source->clip_count; ++clip)
        added = motion_retarget(job->scene.model, source, clip, &log) != YURE_NONE ||
                FAIL("%s", log.error.message);
    model_destroy(source);
    return added;
}

static bool plan_clips(bake_job *job)
{
    const bake_arguments *arguments = job->arguments;
    const clip_playback *chosen = &job->scene.playback;
    if (arguments->all && job->arguments->scene.motion && !add_other_motions(job))
        return false;
    int32_t first = chosen->clip;
    job->clip_count = arguments->all ? chosen->model->clip_count - (uint32_t)first : 1;
    job->plans = pool_alloc(&job->pool, job->clip_count, sizeof *job->plans);
    job->baked = pool_alloc(&job->pool, job->clip_count, sizeof *job->baked);
    for (size_t i = 0; i < job->clip_count; ++i)
        if (!bake_plan_clip(&job->scene, first + (int32_t)i, &arguments->range, &job->plans[i]))
            return false;
    return true;
}

static bool bake_clips(bake_job *job)
{
    size_t frames = 0;
    for (size_t i = 0; i < job->clip_count; ++i)
        frames += bake_plan_frames(&job->plans[i]);
    progress_bar progress = progress_begin(frames);
    for (size_t i = 0; i < job->clip_count; ++i) {
        const char *source = job->scene.model->clips[job->plans[i].clip].name;
        const char *name = job->arguments->name ? job->arguments->name
                                                : pool_format(&job->pool, "%s_baked", source);
        if (!bake_clip(&job->scene, &job->plans[i], name, &progress, &job->baked[i]))
            return false;
    }
    return true;
}

static void set_baked_springs_aside(bake_job *job)
{
    const yure_rig_info *info = &job->scene.info;
    bool *baked = pool_alloc(&job->pool, info->bone_count, sizeof *baked);
    for (uint32_t i = 0; i < info->written_bone_count; ++i)
        baked[info->written_bones[i]] = true;
    vrm_set_springs_aside(job->scene.model, baked);
}

static bool write_model(bake_job *job, const char *model_file)
{
    set_baked_springs_aside(job);
    // In the model's own place it is the only copy, which a later bake must not take for a result.
    bool replaceable = !same_file(job->arguments->output, model_file);
    asset_log log = PRINTING_LOG;
    if (!gltf_write(job->scene.model, job->baked, job->clip_count, replaceable, job->output.stream,
                    &log))
        return FAIL("%s", log.error.message);
    return output_commit(&job->output);
}

static void print_summary(const bake_job *job)
{
    const char *output = job->arguments->output;
    FILE *stream = is_standard_output(output) || same_file(output, "-") ? stderr : stdout;
    for (size_t i = 0; i < job->clip_count; ++i) {
        const model_clip *clip = &job->scene.model->clips[job->baked[i].clip];
        print_text(stream, output, 0);
        fprintf(stream, ": \"%s\", %u frame%s over %.3f s at %.4g fps%s, with %u swaying bone%s\n",
                yure_show(clip->name).text, job->baked[i].frame_count,
                plural(job->baked[i].frame_count), clip->end, 1 / job->plans[i].frame_time,
                job->plans[i].seamless ? ", looping" : "", job->scene.info.written_bone_count,
                plural(job->scene.info.written_bone_count));
    }
}

static exit_status bake(const char *model_file, const void *parsed)
{
    const bake_arguments *arguments = parsed;
    scene_options options = arguments->scene;
    if (arguments->pre_roll.given)
        options.warm_up = arguments->pre_roll;
    bake_job job = {.arguments = arguments};
    bool done = check_arguments(arguments) && scene_load(&job.scene, model_file, &options) &&
                plan_clips(&job) && output_open(&job.output, arguments->output) &&
                bake_clips(&job) && write_model(&job, model_file);
    if (done) {
        scene_print_hints(&job.scene);
        print_summary(&job);
    }
    output_discard(&job.output);
    scene_release(&job.scene);
    pool_release(&job.pool);
    return done ? EXIT_OK : EXIT_BAD_INPUT;
}

#define AT(member) offsetof(bake_arguments, member)

static const output_kind BAKE = {"an unedited bake", .recognises = gltf_is_replaceable_bake,
                                 .renews = "MODEL"};

static const option OUTPUT_OPTIONS[] = {
    {"--output", "FILE.glb", OPTION_TEXT, AT(output), .writes = &BAKE,
     .help = "Where to write. An avatar may end in .vrm", .alias = "-o"},
    {"--name", "NAME", OPTION_TEXT, AT(name),
     .help = "The new clip's name. Default: the clip's, with \"_baked\" after it"},
    FORCE_OPTION(AT(force)),
    {0},
};

static const option RANGE_OPTIONS[] = {
    {"--fps", "N", OPTION_NUMBER, AT(range.fps), .help = "Keyframes a second. Default: 60",
     .min = MIN_FPS, .max = MAX_FPS},
    {"--from", "SECONDS", OPTION_NUMBER, AT(range.from),
     .help = "Starts the bake here. What comes before is played, but not kept", .max = MAX_SECONDS},
    {"--to", "SECONDS", OPTION_NUMBER, AT(range.to),
     .help = "Ends the bake here. Default: where the clip ends", .max = MAX_SECONDS},
    {"--seconds", "S", OPTION_NUMBER, AT(range.seconds),
     .help = "The bake's length, instead of --to", .max = MAX_SECONDS},
    {"--pre-roll", "SECONDS", OPTION_NUMBER, AT(pre_roll),
     .help = "Lets the chains settle on the first pose beforehand. The same as --warm-up",
     .max = 600},
    {"--all", NULL, OPTION_FLAG, AT(all), .help = "Bakes every clip of the model, or of --motion"},
    {0},
};

static const option_group GROUPS[] = {
    {"Output", OUTPUT_OPTIONS, 0},
    {"What to bake", RANGE_OPTIONS, 0},
    SCENE_OPTION_GROUPS(AT(scene)),
    {0},
};

static const command_example EXAMPLES[] = {
    {"An avatar dancing to a motion capture",
     "yure bake avatar.vrm --motion dance.bvh -o dance.glb"},
    {"A run cycle whose tail loops without a seam",
     "yure bake fox.glb --chain tail_1 --animation Run --loop -o fox-run.glb"},
    {"Every clip at 30 fps, with the hair settled at the start",
     "yure bake hero.fbx --rig hero.json --all --fps 30 --pre-roll 1 -o hero.glb"},
    {0},
};

const command BAKE_COMMAND = {
    .name = "bake",
    .summary = "Writes the model as GLB, with the sway as keyframes",
    .description =
        "Plays a clip, and writes the model with one more animation, its last: that clip with the "
        "sway as "
        "keyframes. Meshes, node order and extensions stay as they are, but a VRM's baked springs "
        "are turned off, so that they do not sway twice. No time is lost to max "
        "substeps, at any --fps.\n\n"
        "--loop bakes one lap that repeats without a seam. With --from, --to or --seconds as well, "
        "it bakes that range of the repeating clip, just as simulate plays it.",
    .takes_model = true,
    .groups = GROUPS,
    .examples = EXAMPLES,
    .arguments_size = sizeof(bake_arguments),
    .run = bake,
};
