#include "takes.h"

#include <stdlib.h>

enum { MAX_COLUMNS = 4 };

/// Pictures a second. Most screens show no more than the first, but a failure is studied in slow
/// motion.
static const double OVERVIEW_RATE = 75, FAILURE_RATE = 250;
/// At a byte or two each, this many numbers keep a page to a few megabytes.
static const double OVERVIEW_NUMBERS = 4e6, FAILURE_NUMBERS = 3e6;
/// Seconds of a failure's take. Many failures get shorter ones.
static const double LONGEST_FAILURE = 1.5, SHORTEST_FAILURE = 0.3;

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
        size_t nearest = nearest_gated_row(results, wanted[i]);
        count += !chosen[nearest];
        chosen[nearest] = true;
    }
    for (size_t i = 0; i < results->row_count && count < MAX_COLUMNS; ++i) {
        count += results->rows[i].gated && !chosen[i];
        chosen[i] = results->rows[i].gated;
    }
}

/// `pictures` counts those of all the runs in a second. The reference and its body come on top.
static double numbers_per_second(const comparison *results, const figure *body, double pictures)
{
    double points = results->layout.point_count;
    return 3 * (pictures * points + 60 * (points + 2 * (double)body->part_count));
}

/// `before` is the share of the take that leads up to `time`.
static take take_around(comparison *results, double time, double length, double before,
                        double last_time)
{
    length = fmin(length, last_time - results->start);
    double start = fmax(results->start, fmin(time - before * length, last_time - length));
    return (take){.start = start,
                  .end = start + length,
                  .shows_row = pool_alloc(&results->pool, results->row_count, sizeof(bool))};
}

/// A run too long for the page is shown around its worst drift.
static take choose_overview(comparison *results, const figure *body)
{
    double runs = results->recordings ? 1 : 2 * MAX_COLUMNS;
    double length = fmin(120, OVERVIEW_NUMBERS / numbers_per_second(results, body, 60 * runs));
    clock_mode own = comparison_own_mode(results);
    peak worst = mode_worst(results, own, YURE_NONE, MEASURE_DRIFT);
    take overview = take_around(results, worst.at.time, length, 0.5, results->end);
    overview.picture_rate = OVERVIEW_RATE;
    choose_columns(results, overview.shows_row);
    clock_mode contrast = own == MODE_LEGACY ? MODE_FIXED : MODE_LEGACY;
    for (size_t i = own; !results->recordings && i < results->row_count; i += PLAYED_MODES)
        overview.shows_row[i - own + contrast] = overview.shows_row[i];
    return overview;
}

/// Any excess over a limit of 0 comes first.
static int order_failures(const void *first, const void *second)
{
    const gate_check *a = ((const watched_failure *)first)->check;
    const gate_check *b = ((const watched_failure *)second)->check;
    double lead = a->found.value * b->limit - b->found.value * a->limit;
    if (lead == 0)
        lead = a->found.value - b->found.value;
    return lead > 0 || (lead == 0 && a < b) ? -1 : 1;
}

static watched_failure *list_failures(comparison *results)
{
    watched_failure *failures =
        pool_alloc(&results->pool, results->failure_count, sizeof *failures);
    for (size_t i = 0, count = 0; i < results->check_count; ++i) {
        if (results->checks[i].failed) {
            failures[count] = (watched_failure){&results->checks[i], count, YURE_NONE};
            ++count;
        }
    }
    qsort(failures, results->failure_count, sizeof *failures, order_failures);
    return failures;
}

/// A take of the same run, in which the failure comes after some lead.
static int32_t find_take(const take_list *list, const comparison *results, const gate_check *check)
{
    double time = check->found.at.time;
    for (size_t i = 1; i < list->count; ++i) {
        const take *each = &list->takes[i];
        double lead = each->start > results->start ? (each->end - each->start) / 4 : 0;
        if ((check->row ? each->shows_row[check->row - results->rows] : each->shows_baseline) &&
            time >= each->start + lead && time <= each->end)
            return (int32_t)i;
    }
    return YURE_NONE;
}

static double failure_cost(const comparison *results, const figure *body, const gate_check *check)
{
    double frames = check->row ? (double)check->row->frames / (results->end - results->start) : 60;
    return numbers_per_second(results, body, fmin(frames, FAILURE_RATE));
}

take_list takes_choose(comparison *results, const figure *body)
{
    take_list list = {pool_alloc(&results->pool, 1 + results->failure_count, sizeof(take)), 1,
                      list_failures(results)};
    list.takes[0] = choose_overview(results, body);
    double cost = 0, room = FAILURE_NUMBERS;
    for (size_t i = 0; i < results->failure_count; ++i)
        cost += failure_cost(results, body, list.failures[i].check);
    for (size_t i = 0; i < results->failure_count; ++i) {
        const gate_check *check = list.failures[i].check;
        list.failures[i].take = find_take(&list, results, check);
        if (list.failures[i].take != YURE_NONE || room <= 0)
            continue;
        double length = fmax(SHORTEST_FAILURE, fmin(LONGEST_FAILURE, FAILURE_NUMBERS / cost));
        take *added = &list.takes[list.count];
        *added = take_around(results, check->found.at.time, length, 2.0 / 3,
                             check->row ? results->end : results->baseline_rate.seconds);
        added->picture_rate = FAILURE_RATE;
        added->shows_baseline = !check->row;
        if (check->row)
            added->shows_row[check->row - results->rows] = true;
        room -= length * failure_cost(results, body, check);
        list.failures[i].take = (int32_t)list.count++;
    }
    return list;
}
