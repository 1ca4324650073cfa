#include "gates.h"

#include "baseline.h"
#include "cli/console/message.h"
#include "cli/console/text_builder.h"
#include "cli/measure/run.h"
#include "verdicts.h"

#define AT(member) offsetof(gate_options, member)

static const double DEFAULT_BASELINE_TOLERANCE = 1;

static const output_kind BASELINE = {
    "a baseline", .opening = "{*\"format\"*\"" BASELINE_FORMAT "\"*", .renews = "--baseline"};

const option GATE_OPTIONS[] = {
    {"--tolerance", "PERCENT", OPTION_NUMBER, AT(tolerance),
     .help = "The most drift, in percent of a chain's length. 2.5 suits most rigs", .max = 1e6},
    {"--max-judder", "RATIO", OPTION_NUMBER, AT(max_judder),
     .help = "The most judder. 1 is ideal, and 1.3 a usual limit", .max = 1e6},
    {"--max-stretch", "PERCENT", OPTION_NUMBER, AT(max_stretch),
     .help = "The most that a bone's length may change, beyond what jiggle allows", .max = 1e6},
    {"--max-penetration", "MM", OPTION_NUMBER, AT(max_penetration),
     .help = "How deep a bone's or a link's centre line may lie inside a collider", .max = 1e6},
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

typedef struct gate {
    const char *name;
    const char *unit;
    const char *flag;
    size_t offset; ///< Of its limit, in gate_options.
    measure kind;
    const char *needs; ///< What measuring it takes.
} gate;

static const gate CHAIN_GATES[] = {
    {"drift", "%", "--tolerance", AT(tolerance), MEASURE_DRIFT, "a frame"},
    {"judder", "x", "--max-judder", AT(max_judder), MEASURE_JUDDER,
     "two frames after the first half second"},
    {"stretch", "%", "--max-stretch", AT(max_stretch), MEASURE_STRETCH,
     "a bone whose length is fixed"},
    {"penetration", " mm", "--max-penetration", AT(max_penetration), MEASURE_PENETRATION,
     "a rig with colliders, played by yure rather than recorded"},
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
    if (over && advice)
        fprintf(text.stream, ". %s", advice);
    check.message = text_end(&text, pool);

    results->checks = asset_grow(results->checks, results->check_count, sizeof check);
    results->checks[results->check_count++] = check;
    results->failure_count += check.failed;
}

static bool apply_to_row(comparison *results, const gate_options *options, const gate *limit,
                         const comparison_row *row)
{
    const number_option *most = (const number_option *)((const char *)options + limit->offset);
    if (!most->given)
        return true;
    if (isnan(row_worst(results, row, YURE_NONE, limit->kind).value))
        return FAIL("%s: %s cannot be measured %s, since that takes %s. Leave the limit out, or "
                    "supply that",
                    limit->flag, limit->name, row_place(row, &results->pool), limit->needs);
    bool is_drift = limit->kind == MEASURE_DRIFT;
    for (uint32_t i = 0; i < results->layout.chain_count; ++i) {
        const chain_summary *summary = &results->chains[i];
        bool blameless =
            summary->verdict == VERDICT_SENSITIVE || summary->verdict == VERDICT_UNDERSAMPLED;
        gate_check check = {
            .gate = limit->name,
            .chain = results->layout.chains[i].name,
            .row = row,
            .found = row->chains[i].of[limit->kind],
            .limit = most->value,
            .excused = is_drift && options->allow_sensitive && blameless,
        };
        const char *advice = is_drift ? summary->advice : NULL;
        if (limit->kind == MEASURE_JUDDER && check.found.value > check.limit)
            advice = judder_advice(results, row, i);
        if (!isnan(check.found.value))
            add_check(results, check, limit->name, limit->unit, advice);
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

bool gates_apply(comparison *results, const gate_options *options)
{
    double from_baseline = number_or(options->baseline_tolerance,
                                     number_or(options->tolerance, DEFAULT_BASELINE_TOLERANCE));
    results->limits = (gate_limits){
        number_or(options->tolerance, NAN),     number_or(options->max_judder, NAN),
        number_or(options->max_stretch, NAN),   number_or(options->max_penetration, NAN),
        number_or(options->max_discarded, NAN), options->baseline ? from_baseline : NAN,
    };
    for (const comparison_row *row = results->rows; row < results->rows + results->row_count;
         ++row) {
        if (!row->gated)
            continue;
        for (size_t i = 0; i < sizeof CHAIN_GATES / sizeof CHAIN_GATES[0]; ++i)
            if (!apply_to_row(results, options, &CHAIN_GATES[i], row))
                return false;
        if (!apply_discarded(results, options->max_discarded, row))
            return false;
    }
    apply_baseline(results);
    return true;
}
