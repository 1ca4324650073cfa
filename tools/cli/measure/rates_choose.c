#include "rates.h"

#include "cli/console/command_line.h"
#include "config/text.h"
#include "run.h"

#include <string.h>

enum { MAX_RATES = 64 };

static const char DEFAULT_RATES[] = "30,45,50,59.94,60,72,90,120,144,240,uneven";

/// "uneven" is frames of 8 to 25 ms.
static const double UNEVEN_FPS = 60, UNEVEN_JITTER = 50;

static bool add_rate(comparison *results, frame_rate rate)
{
    if (results->row_count == (size_t)MAX_RATES * PLAYED_MODES)
        return FAIL("--rates: that is more than %d rates. Give fewer", MAX_RATES);
    if (!frame_rate_check(&rate))
        return false;
    timeline line = {.rate = &rate};
    while (timeline_next(&line))
        continue;
    const char *name = frame_rate_name(&rate, &results->pool);
    if (line.time == 0)
        return FAIL("%s: no time passes at the rate \"%s\", so there is nothing to compare. Give "
                    "%s",
                    results->scene->model->path, name,
                    rate.captured ? "frame times that are not all 0" : "more --seconds");
    results->end = fmax(results->end, line.time);

    for (clock_mode mode = MODE_FIXED; mode < (clock_mode)PLAYED_MODES; ++mode)
        results->rows[results->row_count++] = (comparison_row){
            .mode = mode,
            .gated = mode == comparison_own_mode(results),
            .rate = rate,
            .rate_name = name,
            .replay = run_replay_command(results, mode, &rate),
            .frames = line.frame,
            .chains =
                pool_alloc(&results->pool, results->layout.chain_count, sizeof(chain_measures)),
        };
    return true;
}

static bool is_listed(const comparison *results, const frame_rate *rate)
{
    for (size_t i = 0; i < results->row_count; ++i)
        if (results->rows[i].rate.fps == rate->fps && results->rows[i].rate.jitter == rate->jitter)
            return true;
    return false;
}

static bool add_listed_rates(comparison *results, const char *list, frame_rate usual)
{
    static const option RATES = {"--rates", "30,60,uneven", OPTION_NUMBER, .min = MIN_FPS,
                                 .max = MAX_FPS};
    for (char *rest = pool_text(&results->pool, list); rest;) {
        const char *item = strsep(&rest, ",");
        frame_rate rate = usual;
        if (yure_same_ignoring_case(item + strspn(item, " "), "uneven")) {
            rate.fps = UNEVEN_FPS;
            rate.jitter = usual.jitter > 0 ? usual.jitter : UNEVEN_JITTER;
        } else if (!option_read_number(&RATES, item, &rate.fps)) {
            return false;
        }
        if (!is_listed(results, &rate) && !add_rate(results, rate))
            return false;
    }
    return true;
}

bool rates_choose(comparison *results, const char *list, const timeline_options *options,
                  frame_times *captured)
{
    const loaded_scene *scene = results->scene;
    if (!timeline_options_check(options))
        return false;
    if (scene_time_scale(scene) == 0)
        return FAIL("at a time scale of 0 nothing moves, so there is nothing to compare. Raise "
                    "--time-scale, or the rig's time_scale");
    results->rows =
        pool_alloc(&results->pool, (size_t)MAX_RATES * PLAYED_MODES, sizeof *results->rows);
    frame_rate usual =
        frame_rate_from_options(options, playback_length(&scene->playback), scene->options->seed);
    if (!list && !options->fps.given && !options->frame_times)
        list = DEFAULT_RATES;
    if (!list && !options->fps.given && (options->jitter.given || options->hitch.given))
        return FAIL("--frame-times gives every frame's length. Leave out --jitter and --hitch, or "
                    "add --rates for them to act on");

    if (list && !add_listed_rates(results, list, usual))
        return false;
    if (options->fps.given && !is_listed(results, &usual) && !add_rate(results, usual))
        return false;
    frame_rate rate;
    if (options->frame_times &&
        !(frame_rate_capture(&rate, options, captured) && add_rate(results, rate)))
        return false;
    results->reference_rate = one_step_rate(scene, results->end);
    return true;
}
