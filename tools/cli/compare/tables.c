#include "outputs.h"

#include "cli/console/terminal_text.h"
#include "cli/console/text_builder.h"

#include <string.h>

enum { CELL = 8, NARROWEST_NAME = 9, WIDEST_NAME = 32, MOST_FAILURES_SHOWN = 12 };

static const char *const HEADINGS[MEASURE_COUNT] = {"drift", "rms", "judder", "stretch", "inside"};
static const char *const UNITS[MEASURE_COUNT] = {"%", "%", "x", "%", "mm"};

static void print_cell(FILE *stream, double value, const char *unit)
{
    char cell[64] = "-";
    int decimals = strcmp(unit, "mm") == 0 ? 1 : 2;
    if (!isnan(value))
        snprintf(cell, sizeof cell, "%.*f%s", value >= 99.5 ? 0 : decimals, value, unit);
    fprintf(stream, " %*s", CELL - 1, cell);
}

/// The project's own mode shows every measure, and the others two, for contrast.
static bool shows(bool gated, measure kind)
{
    return gated || kind == MEASURE_DRIFT || kind == MEASURE_JUDDER;
}

static void print_rate_headings(FILE *stream, const comparison *results, size_t modes, int width)
{
    fprintf(stream, "%*s", width, "");
    for (const comparison_row *row = results->rows; row < results->rows + modes; ++row) {
        int span = CELL * (row->gated ? MEASURE_COUNT + 1 : 2);
        const char *name = row->mode == MODE_FIXED ? "fixed substepping" : mode_name(row->mode);
        if (row->mode == MODE_FIXED && !row->gated)
            name = "fixed";
        fprintf(stream, " | %-*s", row + 1 < results->rows + modes ? span - 1 : 0, name);
    }
    fprintf(stream, "\n%-*s", width, results->recordings ? "Recording" : "fps");
    for (const comparison_row *row = results->rows; row < results->rows + modes; ++row) {
        fputs(" |", stream);
        for (measure kind = 0; kind < MEASURE_COUNT; ++kind)
            if (shows(row->gated, kind))
                fprintf(stream, "%*s", CELL, HEADINGS[kind]);
        if (row->gated)
            fprintf(stream, "%*s", CELL, "lost");
    }
    fputc('\n', stream);
}

static int widen(int width, const char *name)
{
    int wanted = text_width(name);
    return wanted > width && wanted <= WIDEST_NAME ? wanted : width;
}

static void print_rates(FILE *stream, const comparison *results, int32_t chain)
{
    size_t modes = results->recordings ? 1 : PLAYED_MODES;
    int width = NARROWEST_NAME;
    for (size_t i = 0; i < results->row_count; ++i)
        width = widen(width, results->rows[i].rate_name);

    fputs(chain == YURE_NONE ? "\nThe worst chain in each run" : "\nChain ", stream);
    print_text(stream, chain == YURE_NONE ? "" : results->layout.chains[chain].name, 0);
    fputc('\n', stream);
    print_rate_headings(stream, results, modes, width);
    for (size_t i = 0; i < results->row_count; ++i) {
        const comparison_row *row = &results->rows[i];
        if (i % modes == 0)
            print_text(stream, row->rate_name, width);
        fputs(" |", stream);
        for (measure kind = 0; kind < MEASURE_COUNT; ++kind)
            if (shows(row->gated, kind))
                print_cell(stream, row_worst(results, row, chain, kind).value, UNITS[kind]);
        if (row->gated)
            print_cell(stream, results->recordings ? NAN : row->notes.discarded_time, "s");
        if (i % modes == modes - 1)
            fputc('\n', stream);
    }
}

static void print_chains(FILE *stream, const comparison *results)
{
    const sway_layout *layout = &results->layout;
    clock_mode own = comparison_own_mode(results);
    int width = NARROWEST_NAME;
    for (uint32_t i = 0; i < layout->chain_count; ++i)
        width = widen(width, layout->chains[i].name);

    fprintf(stream, "\nEach chain at its worst (%s)\n%-*s |", mode_name(own), width, "Chain");
    for (measure kind = 0; kind < MEASURE_COUNT; ++kind)
        fprintf(stream, "%*s", CELL, HEADINGS[kind]);
    fprintf(stream, "%*s | %*s  verdict\n", CELL, "floor", CELL, "length");
    for (uint32_t i = 0; i < layout->chain_count; ++i) {
        print_text(stream, layout->chains[i].name, width);
        fputs(" |", stream);
        for (measure kind = 0; kind < MEASURE_COUNT; ++kind)
            print_cell(stream, mode_worst(results, own, (int32_t)i, kind).value, UNITS[kind]);
        print_cell(stream, results->chains[i].chaos_floor.value, "%");
        fprintf(stream, " | %*.4g  %s\n", CELL, layout->chains[i].length,
                verdict_name(results->chains[i].verdict));
    }
}

static void print_advice(FILE *stream, const comparison *results)
{
    asset_pool pool = {0};
    const char *last = NULL;
    for (uint32_t i = 0; i < results->layout.chain_count; ++i) {
        const chain_summary *summary = &results->chains[i];
        if (!summary->advice || summary->advice == last)
            continue;
        last = summary->advice;
        const char *name = pool_escape(&pool, results->layout.chains[i].name);
        fputc('\n', stream);
        print_wrapped(
            stream, pool_format(&pool, "%s is %s. %s.", name, verdict_name(summary->verdict), last),
            0, 0);
    }
    pool_release(&pool);
}

static void print_baseline(FILE *stream, const comparison *results)
{
    int width = NARROWEST_NAME;
    for (size_t i = 0; i < results->baseline_count; ++i)
        width = widen(width, results->baseline[i].chain);
    if (results->baseline_count > 0)
        fputs("\nDistance from the baseline\n", stream);
    for (size_t i = 0; i < results->baseline_count; ++i) {
        print_text(stream, results->baseline[i].chain, width);
        fputs(" |", stream);
        print_cell(stream, results->baseline[i].distance.value, "%");
        fputc('\n', stream);
    }
}

void print_tables(FILE *stream, const comparison *results, bool per_chain)
{
    print_text(stream, results->title, 0);
    fputc('\n', stream);
    print_wrapped(stream, results->method, 0, 0);
    for (uint32_t i = 0; per_chain && i < results->layout.chain_count; ++i)
        print_rates(stream, results, (int32_t)i);
    if (!per_chain)
        print_rates(stream, results, YURE_NONE);
    print_chains(stream, results);
    print_baseline(stream, results);
    fputc('\n', stream);
    print_wrapped(
        stream,
        "Drift is how far a chain's end strays, in % of its length. Judder is its "
        "acceleration over the reference's, so 1 is ideal. Inside is the depth in a "
        "collider, lost is discarded time, and floor is the drift that chaos alone causes.",
        0, 0);
    print_advice(stream, results);
}

static bool same_subject(const gate_check *a, const gate_check *b)
{
    return a->chain == b->chain && strcmp(a->gate, b->gate) == 0;
}

/// The worst failure whose gate and chain are not among those shown.
static const gate_check *next_failure(const comparison *results, const gate_check *const *shown,
                                      size_t shown_count)
{
    const gate_check *next = NULL;
    for (size_t i = 0; i < results->check_count; ++i) {
        const gate_check *check = &results->checks[i];
        bool is_new = check->failed;
        for (size_t j = 0; j < shown_count && is_new; ++j)
            is_new = !same_subject(check, shown[j]);
        if (is_new &&
            (!next || (same_subject(check, next) && check->found.value > next->found.value)))
            next = check;
    }
    return next;
}

void print_gates(FILE *stream, const comparison *results)
{
    if (results->check_count == 0)
        return;
    size_t excused = 0;
    for (size_t i = 0; i < results->check_count; ++i)
        excused += results->checks[i].excused;
    if (results->failure_count > 0)
        fprintf(stream, "\nFAILED: %zu of %zu checks. The worst of each kind:\n",
                results->failure_count, results->check_count);
    else if (excused > 0)
        fprintf(stream, "\nPASSED: %zu checks, of which %zu only by --allow-sensitive.\n",
                results->check_count, excused);
    else if (results->check_count == 1)
        fputs("\nPASSED: the one check.\n", stream);
    else
        fprintf(stream, "\nPASSED: all %zu checks.\n", results->check_count);

    const gate_check *shown[MOST_FAILURES_SHOWN];
    for (size_t count = 0; count < MOST_FAILURES_SHOWN; ++count) {
        shown[count] = next_failure(results, shown, count);
        if (!shown[count])
            return;
        fputs("- ", stream);
        print_text(stream, shown[count]->message, 0);
        fprintf(stream, ".\n  Replay: %s\n", shown[count]->replay);
    }
    if (next_failure(results, shown, MOST_FAILURES_SHOWN))
        fputs("There are more. --json, --junit and --html list them all.\n", stream);
}
