#include "baseline.h"
#include "cli/console/command.h"
#include "cli/console/output_file.h"
#include "cli/console/shell.h"
#include "cli/console/text_builder.h"
#include "cli/measure/rates.h"
#include "cli/measure/recording_pair.h"
#include "cli/play/scene_hints.h"
#include "cli/report/report.h"
#include "gates.h"
#include "outputs.h"
#include "verdicts.h"

#include <string.h>

typedef struct compare_arguments {
    const char *rates;
    const char *recordings[2];
    number_option length;
    bool json, per_chain, force;
    const char *junit, *html;
    gate_options gates;
    scene_options scene;
    timeline_options timeline;
    profile_options profile;
} compare_arguments;

/// All that the command holds, so that one place releases it.
typedef struct session {
    const compare_arguments *arguments;
    comparison results;
    loaded_scene scene;
    frame_times captured;
    recording_pair recordings;
    run_profile *profile;
    output_file junit, html, baseline;
} session;

/// Outputs are opened first, so that a bad path is found before the work is done.
static bool open_outputs(session *work)
{
    const compare_arguments *given = work->arguments;
    return (!given->junit || output_open(&work->junit, given->junit)) &&
           (!given->html || output_open(&work->html, given->html)) &&
           (!given->gates.save_baseline ||
            output_open(&work->baseline, given->gates.save_baseline)) &&
           profile_start(&given->profile, &work->profile);
}

static bool measure_scene(session *work)
{
    const compare_arguments *given = work->arguments;
    comparison *results = &work->results;
    if (given->length.given)
        return FAIL("--length is for recordings. Add --csv REFERENCE OTHER, or leave it out");
    if (given->gates.baseline_tolerance.given && !given->gates.baseline)
        return FAIL("--baseline-tolerance has nothing to limit. Add --baseline FILE");
    if (!scene_load(&work->scene, results->model_file, &given->scene))
        return false;
    results->scene = &work->scene;
    layout_from_rig(&results->layout, &work->scene, NULL, &results->pool);
    return rates_choose(results, given->rates, &given->timeline, &work->captured) &&
           (!given->gates.baseline || baseline_measure(results, given->gates.baseline)) &&
           rates_measure(results, work->profile);
}

/// The first option given that only playing can honour, or "".
static const char *option_for_playing(session *work)
{
    const compare_arguments *given = work->arguments;
    asset_pool *pool = &work->results.pool;
    gate_options baselines = {.baseline = given->gates.baseline,
                              .save_baseline = given->gates.save_baseline,
                              .baseline_tolerance = given->gates.baseline_tolerance};
    const char *words = pool_format(pool, "%s%s%s%s%s%s%s ", given->rates ? " --rates" : "",
                                    shell_options(pool, GATE_OPTIONS, &baselines),
                                    shell_options(pool, TIMELINE_OPTIONS, &given->timeline),
                                    shell_options(pool, SCENE_CLIP_OPTIONS, &given->scene),
                                    shell_options(pool, SCENE_SETTINGS_OPTIONS, &given->scene),
                                    shell_options(pool, SCENE_WORLD_OPTIONS, &given->scene),
                                    shell_options(pool, PROFILE_OPTIONS, &given->profile));
    return pool_format(pool, "%.*s", (int)strcspn(words + 1, " ="), words + 1);
}

static bool measure_recordings(session *work)
{
    const compare_arguments *given = work->arguments;
    comparison *results = &work->results;
    const char *misplaced = option_for_playing(work);
    if (*misplaced)
        return FAIL("%s has no effect on recordings, which are already played. Leave it or --csv "
                    "out",
                    misplaced);
    if (results->model_file || given->scene.rig || given->scene.chains.count > 0) {
        if (!scene_open(&work->scene, results->model_file, &given->scene))
            return false;
        results->scene = work->scene.info.chain_count > 0 ? &work->scene : NULL;
    }
    return recording_pair_measure(&work->recordings, results, given->recordings, given->length);
}

static bool write_files(session *work)
{
    comparison *results = &work->results;
    if (work->html.stream && !report_write(work->html.stream, results))
        return false;
    if (work->junit.stream) {
        if (results->check_count == 0)
            print_warning("%s: it has no test cases. Give a limit, such as --tolerance 2.5",
                          work->junit.path);
        write_junit(work->junit.stream, results);
    }
    if (work->baseline.stream && results->failure_count > 0) {
        print_warning("%s: a gate failed, so the baseline is not saved. To approve this motion, "
                      "save it without that gate",
                      work->baseline.path);
        output_discard(&work->baseline);
    }
    if (work->baseline.stream &&
        !baseline_write(work->baseline.stream, work->baseline.path, results))
        return false;
    output_file *files[] = {&work->junit, &work->html, &work->baseline};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; ++i)
        if (files[i]->stream && !output_commit(files[i]))
            return false;
    return true;
}

static void print_results(const session *work)
{
    const comparison *results = &work->results;
    if (!work->arguments->json) {
        print_tables(stdout, results, work->arguments->per_chain);
        print_gates(stdout, results, false);
        return;
    }
    json_t *json = comparison_to_json(results);
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    json_decref(json);
    fputc('\n', stdout);
    if (results->failure_count > 0)
        print_gates(stderr, results, true);
}

static exit_status conclude(session *work)
{
    const gate_options *gates = &work->arguments->gates;
    comparison *results = &work->results;
    results->tolerance = number_or(gates->most[MEASURE_DRIFT], DEFAULT_TOLERANCE);
    if (!verdicts_reach(results, results->tolerance) || !gates_apply(results, gates) ||
        !write_files(work))
        return EXIT_BAD_INPUT;
    if (!results->recordings)
        scene_print_hints(results->scene);
    print_results(work);
    if (!profile_finish(work->profile))
        return EXIT_BAD_INPUT;
    return results->failure_count > 0 ? EXIT_GATE_FAILED : EXIT_OK;
}

static exit_status compare(const char *model_file, const void *arguments)
{
    session work = {.arguments = arguments, .results.model_file = model_file};
    work.results.limits = gates_limits(&work.arguments->gates);
    bool measured =
        open_outputs(&work) &&
        (work.arguments->recordings[0] ? measure_recordings(&work) : measure_scene(&work));
    exit_status status = measured ? conclude(&work) : EXIT_BAD_INPUT;
    output_discard(&work.junit);
    output_discard(&work.html);
    output_discard(&work.baseline);
    profile_destroy(work.profile);
    frame_times_release(&work.captured);
    recording_pair_release(&work.recordings);
    comparison_release(&work.results);
    scene_release(&work.scene);
    return status;
}

#define AT(member) offsetof(compare_arguments, member)

static const option RATE_OPTIONS[] = {
    {"--rates", "30,60,144", OPTION_TEXT, AT(rates),
     .help = "The frame rates. \"uneven\" is 60 with a jitter of 50. --fps and --frame-times each "
             "add one. Default: ten from 30 to 240, and uneven"},
    {0},
};

static const output_kind JUNIT = {"a JUnit file of yure compare",
                                  .opening = "<?xml*<testsuites name=\"yure compare\"*"};
static const output_kind REPORT = {
    "a report of yure compare",
    .opening = "<!doctype html>*<title>Yure: frame-rate comparison</title>*"};

static const option RESULT_OPTIONS[] = {
    {"--per-chain", NULL, OPTION_FLAG, AT(per_chain),
     .help = "Prints a table of rates for each chain, rather than one for the worst"},
    {"--json", NULL, OPTION_FLAG, AT(json), .help = "Prints JSON instead of tables"},
    {"--junit", "FILE.xml", OPTION_TEXT, AT(junit), .writes = &JUNIT,
     .help = "Writes each check as a JUnit test case, for a CI server"},
    {"--html", "FILE.html", OPTION_TEXT, AT(html), .writes = &REPORT,
     .help = "Writes one self-contained page that plays the runs side by side"},
    FORCE_OPTION(AT(force)),
    {0},
};

static const option RECORDING_OPTIONS[] = {
    {"--csv", "REFERENCE OTHER", OPTION_TEXT_PAIR, AT(recordings), .reads = true,
     .help = "Measures two recordings in the format of simulate, instead of playing. With a model "
             "and a rig it measures the chains, and without them every bone"},
    {"--length", "UNITS", OPTION_NUMBER, AT(length),
     .help = "The length that their drift is a percentage of. Default: each chain's own",
     .min = 1e-9, .max = 1e9},
    {0},
};

static const option_group GROUPS[] = {
    {"Rates", RATE_OPTIONS, 0},
    {"Frames", TIMELINE_OPTIONS, AT(timeline)},
    {"Gates, which make the exit code 1 when they fail", GATE_OPTIONS, AT(gates)},
    {"Results", RESULT_OPTIONS, 0},
    {"Your own game", RECORDING_OPTIONS, 0},
    SCENE_OPTION_GROUPS(AT(scene)),
    {"Profiling, of the rows that gate", PROFILE_OPTIONS, AT(profile)},
    {0},
};

static const command_example EXAMPLES[] = {
    {"The built-in character, with a page to watch", "yure compare --html report.html"},
    {"A horse's tail", "yure compare horse.glb --chain tail_1 --animation Run --loop --seconds 4"},
    {"In CI: consistent, outside the legs, and as it was when approved",
     "yure compare hero.glb --rig hero.json --tolerance 2.5 --max-penetration 5 \\\n"
     "      --baseline hero.baseline.json --junit results.xml"},
    {"Two recordings from a game", "yure compare --csv 60fps.csv 144fps.csv --tolerance 2.5"},
    {0},
};

const command COMPARE_COMMAND = {
    .name = "compare",
    .summary = "Measures how alike the sway is across frame rates, and gates on it",
    .description =
        "Plays a clip at many frame rates, and holds each run against the one whose frames are "
        "exactly one step long. Drift is how far a chain's end strays, in percent of its length. "
        "Judder is its acceleration over the reference's. Stretch is the change in a bone's "
        "length, and penetration the depth of cloth or a bone in a collider. With no option, a run "
        "fails if a limb stays outside its garment, or a bone spins about itself.\n\n"
        "Each rate is played with fixed substepping, with hold and on the legacy path. Only the "
        "rows with the project's own settings gate: the fixed ones, unless --hold, --legacy or "
        "--settings says that the game runs otherwise.",
    .takes_model = true,
    .groups = GROUPS,
    .examples = EXAMPLES,
    .arguments_size = sizeof(compare_arguments),
    .run = compare,
};
