#include "comparison.h"

#include "cli/console/text_builder.h"

#include <stdlib.h>

const char *mode_name(clock_mode mode)
{
    static const char *const NAMES[] = {"fixed", "hold", "legacy", "recorded"};
    return NAMES[mode];
}

const char *verdict_name(chain_verdict verdict)
{
    static const char *const NAMES[] = {"consistent", "sensitive", "undersampled", "inconsistent"};
    return NAMES[verdict];
}

clock_mode comparison_own_mode(const comparison *results)
{
    if (results->recordings)
        return MODE_RECORDED;
    const yure_settings *settings = &results->scene->settings;
    if (!settings->fixed_substepping)
        return MODE_LEGACY;
    return settings->presentation == YURE_PRESENTATION_HOLD ? MODE_HOLD : MODE_FIXED;
}

peak row_worst(const comparison *results, const comparison_row *row, int32_t chain, measure kind)
{
    if (chain != YURE_NONE)
        return row->chains[chain].of[kind];
    peak worst = NO_PEAK;
    for (uint32_t i = 0; i < results->layout.chain_count; ++i)
        peak_raise(&worst, row->chains[i].of[kind]);
    return worst;
}

peak mode_worst(const comparison *results, clock_mode mode, int32_t chain, measure kind)
{
    peak worst = NO_PEAK;
    for (size_t i = 0; i < results->row_count; ++i)
        if (results->rows[i].mode == mode)
            peak_raise(&worst, row_worst(results, &results->rows[i], chain, kind));
    return worst;
}

peak unswayed_worst(const comparison *results, uint32_t chain, measure kind)
{
    peak worst = NO_PEAK;
    for (size_t i = 0; i < results->row_count; ++i)
        if (results->rows[i].unswayed)
            peak_raise(&worst, results->rows[i].unswayed[chain].of[kind]);
    return worst;
}

size_t nearest_gated_row(const comparison *results, double fps)
{
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < results->row_count; ++i) {
        const frame_rate *rate = &results->rows[i].rate;
        double distance = rate->captured || rate->jitter > 0 ? 2 * MAX_FPS : fabs(rate->fps - fps);
        if (results->rows[i].gated && distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

const comparison_row *deepest_cut_row(const comparison *results)
{
    const comparison_row *deepest = NULL;
    peak depth = {.value = 0};
    for (const comparison_row *row = results->rows; row < results->rows + results->row_count; ++row)
        if (peak_raise(&depth, row_worst(results, row, YURE_NONE, MEASURE_CUT)))
            deepest = row;
    return deepest;
}

const char *row_place(const comparison_row *row, asset_pool *pool)
{
    const frame_rate *rate = &row->rate;
    if (row->mode == MODE_RECORDED)
        return pool_format(pool, "in %s", row->rate_name);
    if (rate->captured)
        return "on the captured frames";
    return pool_format(pool, "at %g fps%s%s", rate->fps, rate->jitter > 0 ? " uneven" : "",
                       rate->hitch > 0 ? " with hitches" : "");
}

void comparison_release(comparison *results)
{
    track_release(&results->reference);
    track_release(&results->baseline_ends.stored);
    track_release(&results->baseline_ends.today);
    free(results->checks);
    pool_release(&results->pool);
}
