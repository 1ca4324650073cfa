#include "reels.h"

#include "cli/measure/meter.h"
#include "cli/measure/recording_pair.h"
#include "cli/measure/run.h"
#include "series.h"
#include "takes.h"

/// The units in which seconds and percentages are packed.
static const double TICK = 1e-5, DRIFT_UNIT = 1e-3;

typedef struct reel {
    const take *span; ///< NULL if that take does not show the run.
    series times, points, drifts, body, frames;
    double *most_drifts; ///< Each chain's, since the last picture.
    double last_picture;
    bool ended;
} reel;

typedef struct studio {
    comparison *results;
    const figure *body;
    take_list list;
    double unit; ///< Of positions.
    dvec3 *wanted;
    json_t *takes;

    const comparison_row *row; ///< The run being filmed. NULL is the reference.
    reel *reels;               ///< One for each take.
    size_t running;            ///< How many have not ended.
} studio;

/// One frame of a run.
typedef struct filmed_frame {
    moment at;
    uint32_t steps;
    const dvec3 *positions;
    const scene_player *player; ///< NULL for a recording.
} filmed_frame;

static void begin_reels(studio *set, const comparison_row *row)
{
    comparison *results = set->results;
    set->row = row;
    set->running = 0;
    for (size_t i = 0; i < set->list.count; ++i) {
        reel *film = &set->reels[i];
        *film = (reel){.last_picture = -INFINITY, .ended = true};
        if (row && !set->list.takes[i].shows_row[row - results->rows])
            continue;
        film->span = &set->list.takes[i];
        film->ended = false;
        film->most_drifts = pool_alloc(&results->pool, results->layout.chain_count, sizeof(double));
        series_begin(&film->times, 1, 0, TICK);
        series_begin(&film->points, 3 * (size_t)results->layout.point_count, 3, set->unit);
        series_begin(&film->drifts, results->layout.chain_count, 0, DRIFT_UNIT);
        series_begin(&film->body, 6 * set->body->part_count, 3, set->unit);
        series_begin(&film->frames, 2, 0, 1);
        set->running += 1;
    }
}

static void raise_drifts(const studio *set, const filmed_frame *frame, double *most_drifts)
{
    const sway_layout *layout = &set->results->layout;
    if (!set->row || frame->at.time > set->results->end + 1e-6 ||
        track_jumps(&set->results->reference, frame->at.time, frame->at.time))
        return;
    track_sample(&set->results->reference, frame->at.time, set->wanted);
    for (uint32_t i = 0; i < layout->end_count; ++i) {
        uint32_t end = layout->ends[i];
        double *most = &most_drifts[layout->points[end].chain];
        *most = fmax(*most, drift_percent(layout, end, frame->positions[end], set->wanted[i]));
    }
}

static bool fails_in_frame(const studio *set, size_t take_index, size_t frame)
{
    for (size_t i = 0; take_index > 0 && i < set->results->failure_count; ++i) {
        const watched_failure *failure = &set->list.failures[i];
        if (failure->take == (int32_t)take_index && failure->check->found.at.frame == frame)
            return true;
    }
    return false;
}

static void add_picture(const studio *set, reel *film, const filmed_frame *frame)
{
    const sway_layout *layout = &set->results->layout;
    film->last_picture = frame->at.time;
    series_add(&film->times, frame->at.time - film->span->start);
    for (uint32_t i = 0; i < layout->point_count; ++i)
        series_add_point(&film->points, frame->positions[i]);
    for (uint32_t i = 0; i < layout->chain_count; ++i) {
        series_add(&film->drifts, film->most_drifts[i]);
        film->most_drifts[i] = 0;
    }
    for (size_t i = 0; !set->row && frame->player && i < 2 * set->body->part_count; ++i)
        series_add_point(&film->body,
                         figure_place(&set->body->parts[i / 2], (int)(i % 2), frame->player));
}

static void add_frame(studio *set, filmed_frame frame)
{
    double time = frame.at.time;
    for (size_t i = 0; i < set->list.count; ++i) {
        reel *film = &set->reels[i];
        if (film->ended || time < film->span->start - 1e-6)
            continue;
        film->ended = time >= film->span->end;
        set->running -= film->ended;
        series_add(&film->frames, (time - film->span->start) / TICK);
        series_add(&film->frames, frame.steps);
        raise_drifts(set, &frame, film->most_drifts);
        if (film->ended || time - film->last_picture >= 1 / film->span->picture_rate ||
            fails_in_frame(set, i, frame.at.frame))
            add_picture(set, film, &frame);
    }
}

static void end_reels(const studio *set)
{
    for (size_t i = 0; i < set->list.count; ++i) {
        reel *film = &set->reels[i];
        if (!film->span)
            continue;
        json_t *packed =
            json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "row",
                      set->row ? json_integer(set->row - set->results->rows) : json_null(), "times",
                      series_end(&film->times), "points", series_end(&film->points), "drifts",
                      series_end(&film->drifts), "body", series_end(&film->body), "frames",
                      series_end(&film->frames));
        json_array_append_new(json_object_get(json_array_get(set->takes, i), "reels"), packed);
    }
}

static bool film_played(studio *set)
{
    const comparison *results = set->results;
    frame_rate reference = results->reference_rate;
    reference.seconds = fmax(reference.seconds, results->baseline_rate.seconds);
    scene_run run;
    run_start(&run, results, set->row ? set->row->mode : MODE_FIXED,
              set->row ? &set->row->rate : &reference);
    while (set->running > 0 && run_next(&run))
        add_frame(set,
                  (filmed_frame){run.now, run.player.counters.steps, run.positions, &run.player});
    return run_finish(&run);
}

static void film_recording(studio *set)
{
    comparison *results = set->results;
    int which = set->row ? OTHER_FILE : REFERENCE_FILE;
    const csv_recording *file = &results->recordings->files[which];
    dvec3 *positions = pool_alloc(&results->pool, results->layout.point_count, sizeof *positions);
    for (size_t frame = 0; frame < file->frame_count && set->running > 0; ++frame) {
        const recorded_row *first = csv_recording_frame(file, frame);
        recording_pair_place(results, which, frame, positions);
        add_frame(set, (filmed_frame){first->at, first->steps, positions, NULL});
    }
}

static bool film_run(studio *set, const comparison_row *row)
{
    bool filmed = true;
    begin_reels(set, row);
    if (set->results->recordings)
        film_recording(set);
    else if (set->running > 0)
        filmed = film_played(set);
    end_reels(set);
    return filmed;
}

static json_t *film_baseline(const studio *set, const take *span)
{
    const baseline_paths *ends = &set->results->baseline_ends;
    size_t count = ends->stored.width;
    series times, stored, today, distances;
    series_begin(&times, 1, 0, TICK);
    series_begin(&stored, 3 * count, 3, set->unit);
    series_begin(&today, 3 * count, 3, set->unit);
    series_begin(&distances, count, 0, DRIFT_UNIT);
    for (size_t sample = 0; sample < ends->stored.frame_count; ++sample) {
        double time = ends->stored.times[sample];
        if (time < span->start - 1e-6 || time > span->end + 1e-6)
            continue;
        series_add(&times, time - span->start);
        for (size_t i = sample * count; i < (sample + 1) * count; ++i) {
            series_add_point(&stored, ends->stored.positions[i]);
            series_add_point(&today, ends->today.positions[i]);
            series_add(&distances, ends->distances[i]);
        }
    }
    json_t *chains = json_array();
    for (size_t i = 0; i < count; ++i)
        json_array_append_new(chains, json_integer((json_int_t)ends->chain_of[i]));
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "chains", chains, "times", series_end(&times),
                     "stored", series_end(&stored), "today", series_end(&today), "distances",
                     series_end(&distances));
}

static json_t *list_watched(const studio *set)
{
    json_t *watched = json_array();
    for (size_t i = 0; i < set->results->failure_count; ++i)
        json_array_append_new(watched, json_pack("{s:I, s:i}", "failure",
                                                 (json_int_t)set->list.failures[i].index, "take",
                                                 set->list.failures[i].take));
    return watched;
}

bool reels_film(json_t *data, comparison *results, const figure *body)
{
    const sway_layout *layout = &results->layout;
    studio set = {.results = results,
                  .body = body,
                  .list = takes_choose(results, body),
                  .wanted = pool_alloc(&results->pool, layout->end_count, sizeof(dvec3)),
                  .takes = json_array()};
    set.reels = pool_alloc(&results->pool, set.list.count, sizeof *set.reels);
    double longest = 0;
    for (uint32_t i = 0; i < layout->point_count; ++i)
        longest = fmax(longest, layout->points[i].length);
    set.unit = longest > 0 ? longest / 1000 : 1e-3;

    for (const take *span = set.list.takes; span < set.list.takes + set.list.count; ++span)
        json_array_append_new(
            set.takes,
            json_pack("{s:f, s:f, s:[], s:o}", "start", span->start, "end", span->end, "reels",
                      "baseline", span->shows_baseline ? film_baseline(&set, span) : json_null()));
    json_object_set_new(data, "takes", set.takes);
    json_object_set_new(data, "watched", list_watched(&set));
    bool filmed = film_run(&set, NULL);
    for (size_t i = 0; filmed && i < results->row_count; ++i)
        filmed = film_run(&set, &results->rows[i]);
    return filmed;
}
