#include "reels.h"

#include "cli/measure/meter.h"
#include "cli/measure/recording_pair.h"
#include "cli/measure/run.h"
#include "series.h"

#include <string.h>

enum { MAX_COLUMNS = 4 };

/// Screens show no more pictures a second than this, so faster runs are thinned out.
static const double PICTURE_RATE = 75;
/// At a byte or two each, this many numbers keep a page to a few megabytes.
static const double MOST_NUMBERS = 4e6;

typedef struct studio {
    comparison *results;
    const figure *body;
    double start, end; ///< The times that the page shows.
    double unit;       ///< Of positions.
    dvec3 *wanted;
    double *drifts; ///< Each chain's most, since the last picture.
} studio;

typedef struct reel {
    series times, points, drifts, body, frames;
    double last_picture;
    bool has_body, ended;
} reel;

static void reel_begin(reel *film, const studio *set, bool has_body)
{
    const sway_layout *layout = &set->results->layout;
    *film = (reel){.last_picture = -INFINITY, .has_body = has_body};
    series_begin(&film->times, 1, 0, 1e-5);
    series_begin(&film->points, 3 * (size_t)layout->point_count, 3, set->unit);
    series_begin(&film->drifts, layout->chain_count, 0, 0.01);
    series_begin(&film->body, 6 * set->body->part_count, 3, set->unit);
    series_begin(&film->frames, 2, 0, 1);
    memset(set->drifts, 0, layout->chain_count * sizeof *set->drifts);
}

static void raise_drifts(const studio *set, double time, const dvec3 *positions)
{
    const sway_layout *layout = &set->results->layout;
    if (time > set->results->end + 1e-6)
        return;
    track_sample(&set->results->reference, time, set->wanted);
    for (uint32_t i = 0; i < layout->end_count; ++i) {
        uint32_t end = layout->ends[i];
        double *most = &set->drifts[layout->points[end].chain];
        *most = fmax(*most, drift_percent(layout, end, positions[end], set->wanted[i]));
    }
}

/// `player` is NULL for a recording.
static void reel_add(reel *film, const studio *set, double time, uint32_t steps,
                     const dvec3 *positions, const scene_player *player)
{
    const sway_layout *layout = &set->results->layout;
    if (time < set->start - 1e-6)
        return;
    film->ended = time >= set->end;
    series_add(&film->frames, 1e5 * (time - set->start));
    series_add(&film->frames, steps);
    raise_drifts(set, time, positions);
    if (time - film->last_picture < 1 / PICTURE_RATE && !film->ended)
        return;

    film->last_picture = time;
    series_add(&film->times, time - set->start);
    for (uint32_t i = 0; i < layout->point_count; ++i)
        series_add_point(&film->points, positions[i]);
    for (uint32_t i = 0; i < layout->chain_count; ++i) {
        series_add(&film->drifts, set->drifts[i]);
        set->drifts[i] = 0;
    }
    for (size_t i = 0; film->has_body && i < 2 * set->body->part_count; ++i)
        series_add_point(&film->body, figure_place(&set->body->parts[i / 2], (int)(i % 2), player));
}

static json_t *reel_end(reel *film, const studio *set, const comparison_row *row)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "row",
                     row ? json_integer(row - set->results->rows) : json_null(), "times",
                     series_end(&film->times), "points", series_end(&film->points), "drifts",
                     series_end(&film->drifts), "body", series_end(&film->body), "frames",
                     series_end(&film->frames));
}

/// `row` is NULL for the reference, which alone holds the body. NULL after a failure.
static json_t *film_run(const studio *set, const comparison_row *row)
{
    const comparison *results = set->results;
    reel film;
    reel_begin(&film, set, !row);
    scene_run run;
    run_start(&run, results, row ? row->mode : MODE_FIXED,
              row ? &row->rate : &results->reference_rate);
    while (!film.ended && run_next(&run))
        reel_add(&film, set, run.now.time, run.player.counters.steps, run.positions, &run.player);
    json_t *json = reel_end(&film, set, row);
    if (run_finish(&run))
        return json;
    json_decref(json);
    return NULL;
}

static json_t *film_recording(const studio *set, int which)
{
    comparison *results = set->results;
    const csv_recording *file = &results->recordings->files[which];
    dvec3 *positions = pool_alloc(&results->pool, results->layout.point_count, sizeof *positions);
    reel film;
    reel_begin(&film, set, false);
    for (size_t frame = 0; frame < file->frame_count && !film.ended; ++frame) {
        const recorded_row *first = csv_recording_frame(file, frame);
        recording_pair_place(results, which, frame, positions);
        reel_add(&film, set, first->at.time, first->steps, positions, NULL);
    }
    return reel_end(&film, set, which == OTHER_FILE ? results->rows : NULL);
}

/// The gated row whose rate is nearest, and steady if any is.
static size_t nearest_rate(const comparison *results, double fps)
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

/// Marks the gated rows of up to MAX_COLUMNS rates: the one that drifts most, and then those
/// nearest to the slowest, the target, the fastest and a common fast screen.
static void choose_columns(const comparison *results, bool *chosen)
{
    size_t worst = 0, count = 1;
    peak highest = NO_PEAK;
    for (size_t i = 0; i < results->row_count; ++i)
        if (results->rows[i].gated &&
            peak_raise(&highest, row_worst(results, &results->rows[i], YURE_NONE, MEASURE_DRIFT)))
            worst = i;
    chosen[worst] = true;

    const double wanted[MAX_COLUMNS] = {0, results->reference_rate.fps, MAX_FPS, 144};
    for (size_t i = 0; i < MAX_COLUMNS && count < MAX_COLUMNS; ++i) {
        size_t nearest = nearest_rate(results, wanted[i]);
        count += !chosen[nearest];
        chosen[nearest] = true;
    }
    for (size_t i = 0; i < results->row_count && count < MAX_COLUMNS; ++i) {
        count += results->rows[i].gated && !chosen[i];
        chosen[i] = results->rows[i].gated;
    }
}

static bool film_runs(const studio *set, json_t *reels)
{
    comparison *results = set->results;
    bool *chosen = pool_alloc(&results->pool, results->row_count, sizeof *chosen);
    choose_columns(results, chosen);
    clock_mode own = comparison_own_mode(results);
    const clock_mode modes[] = {own == MODE_LEGACY ? MODE_FIXED : own, MODE_LEGACY};
    for (int shown = 0; shown < 2; ++shown)
        for (size_t i = 0; i < results->row_count; ++i)
            if (chosen[i] && json_array_append_new(
                                 reels, film_run(set, &results->rows[i - own + modes[shown]])) != 0)
                return false;
    return true;
}

/// A run too long for the page is shown around its worst moment.
static void choose_times(studio *set)
{
    const comparison *results = set->results;
    double reels = results->recordings ? 2 : 2 * MAX_COLUMNS + 1;
    double points = reels * results->layout.point_count + 2.0 * (double)set->body->part_count;
    double length =
        fmin(results->end - results->start, fmin(120, MOST_NUMBERS / (3 * points * 60)));
    peak worst = mode_worst(results, comparison_own_mode(results), YURE_NONE, MEASURE_DRIFT);
    set->start = fmax(results->start, fmin(worst.at.time - length / 2, results->end - length));
    set->end = set->start + length;
}

bool reels_film(json_t *data, comparison *results, const figure *body)
{
    const sway_layout *layout = &results->layout;
    studio set = {.results = results,
                  .body = body,
                  .wanted = pool_alloc(&results->pool, layout->end_count, sizeof(dvec3)),
                  .drifts = pool_alloc(&results->pool, layout->chain_count, sizeof(double))};
    double longest = 0;
    for (uint32_t i = 0; i < layout->point_count; ++i)
        longest = fmax(longest, layout->points[i].length);
    set.unit = longest > 0 ? longest / 1000 : 1e-3;
    choose_times(&set);

    json_t *reels = json_array();
    json_object_set_new(data, "start", json_real(set.start));
    json_object_set_new(data, "end", json_real(set.end));
    json_object_set_new(data, "reels", reels);
    if (results->recordings) {
        json_object_set_new(data, "reference", film_recording(&set, REFERENCE_FILE));
        json_array_append_new(reels, film_recording(&set, OTHER_FILE));
        return true;
    }
    return json_object_set_new(data, "reference", film_run(&set, NULL)) == 0 &&
           film_runs(&set, reels);
}
