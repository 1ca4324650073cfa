#include "gates.h"

#include "baseline.h"
#include "cli/console/message.h"
#include "cli/console/text_builder.h"
#include "cli/measure/run.h"
#include "cli/measure/spin.h"
#include "cli/measure/tangle.h"
#include "verdicts.h"

#define AT(member) offsetof(gate_options, member)

static const double DEFAULT_BASELINE_TOLERANCE = 1;

static const output_kind BASELINE = {
    "a baseline", .opening = "{*\"format\"*\"" BASELINE_FORMAT "\"*", .renews = "--baseline"};

const option GATE_OPTIONS[] = {
    {"--tolerance", "PERCENT", OPTION_NUMBER, AT(most[MEASURE_DRIFT]),
     .help = "The most drift, in percent of a chain's length. 2.5 suits most rigs", .max = 1e6},
    {"--max-judder", "RATIO", OPTION_NUMBER, AT(most[MEASURE_JUDDER]),
     .help = "The most judder. 1 is ideal, and 1.3 a usual limit", .max = 1e6},
    {"--max-stretch", "PERCENT", OPTION_NUMBER, AT(most[MEASURE_STRETCH]),
     .help = "The most that a bone's length may change, beyond what jiggle allows", .max = 1e6},
    {"--max-penetration", "MM", OPTION_NUMBER, AT(most[MEASURE_PENETRATION]),
     .help = "How deep cloth, or the centre line of a bone, may lie inside a collider", .max = 1e6},
    {"--max-deep-frames", "PERCENT", OPTION_NUMBER, AT(most[MEASURE_DEEP_FRAMES]),
     .help = "The share of frames in which that may be over 5 mm", .max = 100},
    {"--max-tangle", "SECONDS", OPTION_NUMBER, AT(most[MEASURE_TANGLE]),
     .help = "How long a limb may stay outside its garment. Default: 1.5", .max = 1e6},
    {"--max-spin", "DEGREES", OPTION_NUMBER, AT(most[MEASURE_SPIN]),
     .help = "How far a bone may roll about itself in a frame. Default: 45", .max = 1e6},
    {"--max-cut", "MM", OPTION_NUMBER, AT(most[MEASURE_CUT]),
     .help = "How deep a skinned garment may cut the skinned body", .max = 1e6},
    {"--max-cut-frames", "PERCENT", OPTION_NUMBER, AT(most[MEASURE_CUT_FRAMES]),
     .help = "The share of frames in which it may cut at all. 2 looks right", .max = 100},
    {"--max-discarded", "SECONDS", OPTION_NUMBER, AT(max_discarded),
     .help = "The most time that a run may lose to max substeps", .max = 1e6},
    {"--allow-sensitive", NULL, OPTION_FLAG, AT(allow_sensitive),
     .help = "Lets the drift of chains that are called sensitive or undersampled pass"},
    {"--save-baseline", "FILE", OPTION_TEXT, AT(save_baseline), .writes = &BASELINE,
     .help = "Stores today's motion, unless a gate fails"},
    {"--baseline", "FILE", OPTION_TEXT, AT(baseline), .reads = true,
     .help = "Holds today's motion against a stored one"},
    {"--baseline-tolerance", "PERCENT", OPTION_NUMBER, AT(baseline_tolerance),
     .help = "The most distance from the baseline. Default: --tolerance, or else 1", .max = 1e6},
    {0},
};

static void add_check(comparison *results, gate_check check, const char *subject, const char *unit,
                      const char *advice)
{
    asset_pool *pool = &results->pool;
    bool over = check.found.value > check.limit;
    check.excused &= over;
    check.failed = over && !check.excused;
    if (check.row)
        check.replay = check.row->replay;

    text_builder text;
    text_begin(&text);
    if (check.chain)
        fprintf(text.stream, "%s: ", check.chain);
    fprintf(text.stream, "%s is %.4g%s", subject, check.found.value, unit);
    if (check.row)
        fprintf(text.stream, " %s", row_place(check.row, pool));
    fprintf(text.stream, ", %s the limit of %g%s", over ? "over" : "within", check.limit, unit);
    if (over)
        fprintf(text.stream, ", at %.3f s (frame %zu%s%s)", check.found.at.time,
                check.found.at.frame, check.found.bone ? ", bone " : "",
                check.found.bone ? check.found.bone : "");
    check.finding = text_end(&text, pool);
    check.advice = over ? advice : NULL;
    check.message =
        check.advice ? pool_format(pool, "%s. %s", check.finding, advice) : check.finding;

    results->checks = asset_grow(results->checks, results->check_count, sizeof check);
    results->checks[results->check_count++] = check;
    results->failure_count += check.failed;
}

static const char *flag_of(measure kind)
{
    const option *flag = GATE_OPTIONS;
    while (flag->offset != AT(most) + kind * sizeof(number_option))
        ++flag;
    return flag->name;
}

static const char *advice_on(comparison *results, const comparison_row *row, uint32_t chain,
                             measure kind)
{
    switch (kind) {
    case MEASURE_DRIFT:
        return results->chains[chain].advice;
    case MEASURE_JUDDER:
        return judder_advice(results, row, chain);
    case MEASURE_TANGLE:
        return results->scene->def.contact == YURE_CONTACT_POINT
                   ? "Point contact lets a limb pass between the joints. Use \"contact\": \"swept\""
                   : "See that the cloth meets a collider on every part that it can reach, the "
                     "hips "
                     "too. If the limb is meant to leave it, raise --max-tangle";
    case MEASURE_SPIN:
        return row->mode == MODE_RECORDED ? "Look for a rotation that the game sets after Yure, or "
                                            "records in another space"
                                          : "Keep the bone from turning right against its pose, "
                                            "with a limit_angle or more stiffness";
    case MEASURE_CUT:
    case MEASURE_CUT_FRAMES:
        return "Give that bone a collider as thick as its mesh, as `yure rig` does, or raise the "
               "chain's radius";
    default:
        return NULL;
    }
}

static bool apply_to_row(comparison *results, const gate_options *options, measure kind,
                         const comparison_row *row)
{
    const measure_names *names = &MEASURES[kind];
    if (options->most[kind].given && isnan(row_worst(results, row, YURE_NONE, kind).value))
        return FAIL("%s: %s cannot be measured %s, since that takes %s. Leave the limit out, or "
                    "supply that",
                    flag_of(kind), names->gate, row_place(row, &results->pool), names->needs);
    for (uint32_t i = 0; i < results->layout.chain_count; ++i) {
        chain_verdict verdict = results->chains[i].verdict;
        bool blameless = verdict == VERDICT_SENSITIVE || verdict == VERDICT_UNDERSAMPLED;
        gate_check check = {
            .gate = names->gate,
            .chain = results->layout.chains[i].name,
            .row = row,
            .found = row->chains[i].of[kind],
            .limit = results->limits.of[kind],
            .excused = kind == MEASURE_DRIFT && options->allow_sensitive && blameless,
        };
        if (!isnan(check.found.value) && !isnan(check.limit))
            add_check(results, check, names->subject, names->unit,
                      advice_on(results, row, i, kind));
    }
    return true;
}

static bool apply_discarded(comparison *results, number_option most, const comparison_row *row)
{
    if (!most.given)
        return true;
    if (row->mode == MODE_RECORDED)
        return FAIL("--max-discarded: a recording does not tell how much time was discarded. Leave "
                    "the limit out, or play the game's frames with --frame-times");
    const frame_list *capped = &row->notes.capped;
    gate_check check = {
        .gate = "discarded",
        .row = row,
        .found = {row->notes.discarded_time, {capped->ranges[0][0], capped->first_time}, NULL},
        .limit = most.value,
    };
    add_check(results, check, "discarded time", " s",
              run_notes_cap_advice(&row->notes, results->scene, &results->pool));
    return true;
}

static void apply_baseline(comparison *results)
{
    for (size_t i = 0; i < results->baseline_count; ++i) {
        gate_check check = {
            .gate = "baseline",
            .chain = results->baseline[i].chain,
            .found = results->baseline[i].distance,
            .limit = results->limits.baseline,
            .replay = run_replay_command(results, MODE_FIXED, &results->baseline_rate),
        };
        add_check(results, check, "the distance from the baseline", "%",
                  pool_format(&results->pool,
                              "That is at %g fps. If the change is meant, save the baseline again",
                              results->baseline_rate.fps));
    }
}

gate_limits gates_limits(const gate_options *options)
{
    double from_baseline =
        number_or(options->baseline_tolerance,
                  number_or(options->most[MEASURE_DRIFT], DEFAULT_BASELINE_TOLERANCE));
    gate_limits limits = {.discarded = number_or(options->max_discarded, NAN),
                          .baseline = options->baseline ? from_baseline : NAN};
    for (measure kind = 0; kind < MEASURE_COUNT; ++kind)
        limits.of[kind] = number_or(options->most[kind], NAN);
    limits.of[MEASURE_TANGLE] = number_or(options->most[MEASURE_TANGLE], DEFAULT_MAX_TANGLE);
    limits.of[MEASURE_SPIN] = number_or(options->most[MEASURE_SPIN], DEFAULT_MAX_SPIN);
    return limits;
}

bool gates_apply(comparison *results, const gate_options *options)
{
    for (const comparison_row *row = results->rows; row < results->rows + results->row_count;
         ++row) {
        if (!row->gated)
            continue;
        for (measure kind = 0; kind < MEASURE_COUNT; ++kind)
            if (!apply_to_row(results, options, kind, row))
                return false;
        if (!apply_discarded(results, options->max_discarded, row))
            return false;
    }
    apply_baseline(results);
    return true;
}
