#include "verdicts.h"

#include "cli/console/text_builder.h"
#include "cli/measure/meter.h"
#include "cli/measure/run.h"

#include <string.h>

/// From this floor up, in percent, a chain is sensitive even if the chosen rates happen to agree.
static const double CHAOTIC_FLOOR = 20;
/// A floor over the first, in percent, explains a drift of up to the second times itself.
static const double NOTABLE_FLOOR = 2.5, FLOOR_REACH = 3;

/// The clip explains a measure when, with no sway, it reaches this share of the excess.
static const double CLIP_SHARE = 0.8;

/// Least damping and stiffness to try, from the gentlest change on.
static const double FIRMER[][2] = {{0.2, 0.1}, {0.3, 0.2}, {0.3, 0.3}, {0.5, 0.4}, {0.7, 0.6}};

static const char HOLD_ADVICE[] =
    "Hold shows the last step, up to a step late. Use smooth presentation";

/// Gives sensitive chains that are not yet calm a firmer tuning, and notes it in `tried`.
static void make_firmer(const comparison *results, scene_run *run, const double least[2],
                        calmer_tuning *tried)
{
    for (uint32_t i = 0; i < results->layout.chain_count && !run->failed; ++i) {
        if (results->chains[i].verdict != VERDICT_SENSITIVE || results->chains[i].calmer.found)
            continue;
        uint32_t index = results->layout.chains[i].rig_index;
        yure_chain_info info;
        yure_rig_get_chain(results->scene->rig, index, &info, sizeof info);
        // A VRM's stiffness is a speed, whose usual values are ten times as large.
        double stiffness = least[1] * (info.model == YURE_MODEL_VRM ? 10 : 1);
        tried[i] = (calmer_tuning){true, fmax(info.tuning.damping, least[0]),
                                   fmax(info.tuning.stiffness, stiffness), NO_PEAK};
        info.tuning.damping = (float)tried[i].damping;
        info.tuning.stiffness = (float)tried[i].stiffness;
        tried[i].found =
            yure_node_set_tuning(run->player.node, index, &info.tuning, NULL) == YURE_OK;
    }
}

/// Sets each chain's floor in `tried`. `least` is a row of FIRMER, or NULL for the rig's tuning.
static bool measure_floors(const comparison *results, const double *least, calmer_tuning *tried)
{
    const sway_layout *layout = &results->layout;
    const frame_rate *rate = &results->reference_rate;
    memset(tried, 0, layout->chain_count * sizeof *tried);
    scene_run even, late;
    run_start(&even, results, MODE_FIXED, rate);
    run_start(&late, results, MODE_FIXED, rate);
    late.delay = 0.5 / rate->fps;
    if (least) {
        make_firmer(results, &even, least, tried);
        make_firmer(results, &late, least, tried);
    }

    dvec3 *before = pool_alloc(&even.player.pool, layout->point_count, sizeof *before);
    while (run_next(&even) && run_next(&late)) {
        const bool counts =
            late.now.frame > 0 && !track_jumps(&results->reference, late.now.time, late.now.time);
        for (uint32_t i = 0; i < layout->end_count && counts; ++i) {
            uint32_t end = layout->ends[i];
            dvec3 between = dvec3_lerp(before[end], even.positions[end], 0.5);
            double distance = drift_percent(layout, end, late.positions[end], between);
            peak_raise(&tried[layout->points[end].chain].chaos_floor,
                       (peak){distance, late.now, NULL});
        }
        memcpy(before, even.positions, layout->point_count * sizeof *before);
    }
    bool played = run_finish(&even);
    return run_finish(&late) && played;
}

static const comparison_row *row_that_lost_most_time(const comparison *results)
{
    const comparison_row *worst = NULL;
    for (const comparison_row *row = results->rows; row < results->rows + results->row_count; ++row)
        if (row->gated && row->notes.discarded_time > (worst ? worst->notes.discarded_time : 0))
            worst = row;
    return worst;
}

/// What, other than chaos, makes the gated rows drift. NULL if nothing is known to.
static const char *known_fault(comparison *results)
{
    const comparison_row *capped = row_that_lost_most_time(results);
    clock_mode mode = comparison_own_mode(results);
    if (mode == MODE_LEGACY)
        return "The legacy path depends on the frame rate. Turn on fixed substepping";
    if (mode == MODE_HOLD)
        return HOLD_ADVICE;
    if (!capped)
        return NULL;
    return pool_format(&results->pool, "Time is discarded %s. %s",
                       row_place(capped, &results->pool),
                       run_notes_cap_advice(&capped->notes, results->scene, &results->pool));
}

static bool clip_explains(double found, double unswayed, double ideal)
{
    return unswayed - ideal >= CLIP_SHARE * (found - ideal);
}

static const char *undersampled_advice(comparison *results, peak unswayed)
{
    return pool_format(&results->pool,
                       "With no sway at all it drifts by %.1f%%, so the solver is not the cause: "
                       "near %.2f s the clip changes course within a step, which each rate samples "
                       "differently. Smooth the clip there, or accept it with --allow-sensitive",
                       unswayed.value, unswayed.at.time);
}

static void judge(comparison *results, uint32_t chain, double tolerance, const char *fault)
{
    chain_summary *summary = &results->chains[chain];
    peak worst = mode_worst(results, comparison_own_mode(results), (int32_t)chain, MEASURE_DRIFT);
    peak unswayed = unswayed_worst(results, chain, MEASURE_DRIFT);
    double drift = worst.value, chaos = summary->chaos_floor.value;
    bool unexplained = drift > tolerance && !fault && !results->recordings;
    if (unexplained && chaos < CHAOTIC_FLOOR && clip_explains(drift, unswayed.value, 0)) {
        summary->verdict = VERDICT_UNDERSAMPLED;
        summary->advice = undersampled_advice(results, unswayed);
    } else if (chaos >= CHAOTIC_FLOOR ||
               (unexplained && chaos > NOTABLE_FLOOR && drift <= FLOOR_REACH * chaos)) {
        summary->verdict = VERDICT_SENSITIVE;
    } else if (unexplained) {
        summary->verdict = VERDICT_INCONSISTENT;
        summary->advice = pool_format(
            &results->pool,
            "No time is discarded, and chaos does not explain it. Look at the clip just before "
            "%.2f s for a jump, a hit or a very fast move, which each rate samples differently",
            worst.at.time);
    } else if (drift > tolerance) {
        summary->verdict = VERDICT_INCONSISTENT;
        summary->advice = fault;
    }
}

const char *judder_advice(comparison *results, const comparison_row *row, uint32_t chain)
{
    if (row->mode == MODE_HOLD)
        return HOLD_ADVICE;
    peak found = row->chains[chain].of[MEASURE_JUDDER];
    peak unswayed = row->unswayed ? row->unswayed[chain].of[MEASURE_JUDDER] : NO_PEAK;
    if (!clip_explains(found.value, unswayed.value, 1))
        return NULL;
    return pool_format(
        &results->pool,
        "With no sway at all it is %.3gx, so the clip is the cause: look near %.2f s "
        "for a sharp key, or the seam of a loop",
        unswayed.value, unswayed.at.time);
}

static const char *calming_advice(comparison *results, const chain_summary *summary)
{
    const calmer_tuning *calmer = &summary->calmer;
    const char *mend =
        calmer->found ? pool_format(&results->pool,
                                    "With damping %.3g and stiffness %.3g they differ by %.1f%%",
                                    calmer->damping, calmer->stiffness, calmer->chaos_floor.value)
                      : pool_format(&results->pool,
                                    "More damping and stiffness do not calm it: look just before "
                                    "%.2f s for a jump in the clip, or a collider that flips it",
                                    summary->chaos_floor.at.time);
    return pool_format(&results->pool,
                       "Two runs at the target rate, half a step apart, already differ by %.1f%%, "
                       "so the clock is not the cause. %s",
                       summary->chaos_floor.value, mend);
}

static size_t count_uncalmed(const comparison *results)
{
    size_t count = 0;
    for (uint32_t i = 0; i < results->layout.chain_count; ++i)
        count +=
            results->chains[i].verdict == VERDICT_SENSITIVE && !results->chains[i].calmer.found;
    return count;
}

static bool find_calmer_tunings(comparison *results, calmer_tuning *tried)
{
    size_t level_count = sizeof FIRMER / sizeof FIRMER[0];
    for (size_t level = 0; level < level_count && count_uncalmed(results) > 0; ++level) {
        if (!measure_floors(results, FIRMER[level], tried))
            return false;
        for (uint32_t i = 0; i < results->layout.chain_count; ++i)
            if (tried[i].found && tried[i].chaos_floor.value <=
                                      fmin(CHAOTIC_FLOOR, results->chains[i].chaos_floor.value) / 2)
                results->chains[i].calmer = tried[i];
    }
    for (uint32_t i = 0; i < results->layout.chain_count; ++i)
        if (results->chains[i].verdict == VERDICT_SENSITIVE)
            results->chains[i].advice = calming_advice(results, &results->chains[i]);
    return true;
}

const char *list_names(const char *const *names, size_t count, asset_pool *pool)
{
    enum { MOST_NAMES = 6 };
    const char *list = names[0];
    for (size_t i = 1; i < count && i < MOST_NAMES; ++i) {
        bool is_cut_short = i + 1 == MOST_NAMES && count > MOST_NAMES;
        list = is_cut_short
                   ? pool_format(pool, "%s and %zu more", list, count - i)
                   : pool_format(pool, "%s%s%s", list, i + 1 == count ? " and " : ", ", names[i]);
    }
    return list;
}

static bool same_mend(const chain_summary *a, const chain_summary *b)
{
    return a->verdict == b->verdict && a->calmer.found == b->calmer.found &&
           a->calmer.damping == b->calmer.damping && a->calmer.stiffness == b->calmer.stiffness;
}

/// A sentence for each tuning that calms some of the sensitive chains, and one for the rest.
static const char *list_mends(comparison *results)
{
    asset_pool *pool = &results->pool;
    const chain_summary *chains = results->chains;
    uint32_t total = results->layout.chain_count;
    const char **names = pool_alloc(pool, total, sizeof *names), *mends = "";
    bool *told = pool_alloc(pool, total, sizeof *told);
    for (uint32_t first = 0; first < total; ++first) {
        if (chains[first].verdict != VERDICT_SENSITIVE || told[first])
            continue;
        const calmer_tuning *calmer = &chains[first].calmer;
        size_t count = 0;
        peak floor = NO_PEAK;
        for (uint32_t i = first; i < total; ++i) {
            if (!same_mend(&chains[first], &chains[i]))
                continue;
            told[i] = true;
            names[count++] = results->layout.chains[i].name;
            peak_raise(&floor,
                       calmer->found ? chains[i].calmer.chaos_floor : chains[i].chaos_floor);
        }
        const char *list = list_names(names, count, pool);
        mends =
            calmer->found
                ? pool_format(pool, "%s. Damping %.3g and stiffness %.3g bring %s to %.1f%%", mends,
                              calmer->damping, calmer->stiffness, list, floor.value)
                : pool_format(pool,
                              "%s. More damping and stiffness do not calm %s: look just before "
                              "%.2f s for a jump in the clip, or a collider that flips a strand",
                              mends, list, floor.at.time);
    }
    return mends;
}

/// Each verdict has one cause, so the worst of its chains speaks for them all.
static void advise_on(comparison *results, chain_verdict verdict)
{
    asset_pool *pool = &results->pool;
    const char **names = pool_alloc(pool, results->layout.chain_count, sizeof *names), *text = NULL;
    size_t count = 0;
    peak worst = NO_PEAK, floor = NO_PEAK;
    for (uint32_t i = 0; i < results->layout.chain_count; ++i) {
        const chain_summary *summary = &results->chains[i];
        if (summary->verdict != verdict || !summary->advice)
            continue;
        names[count++] = results->layout.chains[i].name;
        peak_raise(&floor, summary->chaos_floor);
        if (peak_raise(&worst, mode_worst(results, comparison_own_mode(results), (int32_t)i,
                                          MEASURE_DRIFT)))
            text = summary->advice;
    }
    if (count > 1 && verdict == VERDICT_SENSITIVE)
        text =
            pool_format(pool,
                        "Two runs at the target rate, half a step apart, already differ by up to "
                        "%.1f%%, so the clock is not the cause%s",
                        floor.value, list_mends(results));
    if (count > 0)
        results->advice[results->advice_count++] =
            (shared_advice){verdict,
                            pool_format(pool, "%s %s %s", list_names(names, count, pool),
                                        count > 1 ? "are" : "is", verdict_name(verdict)),
                            text};
}

bool verdicts_reach(comparison *results, double tolerance)
{
    uint32_t count = results->layout.chain_count;
    results->chains = pool_alloc(&results->pool, count, sizeof *results->chains);
    calmer_tuning *tried = pool_alloc(&results->pool, count, sizeof *tried);
    if (!results->recordings && !measure_floors(results, NULL, tried))
        return false;
    const char *fault = known_fault(results);
    for (uint32_t i = 0; i < count; ++i) {
        results->chains[i].chaos_floor = results->recordings ? NO_PEAK : tried[i].chaos_floor;
        judge(results, i, tolerance, fault);
    }
    if (!find_calmer_tunings(results, tried))
        return false;
    for (chain_verdict verdict = 0; verdict < VERDICT_COUNT; ++verdict)
        advise_on(results, verdict);
    return true;
}
