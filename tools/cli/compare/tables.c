#include "outputs.h"

#include "cli/console/terminal_text.h"
#include "cli/console/text_builder.h"
#include "verdicts.h"

#include <string.h>

enum { CELL = 8, NARROWEST_NAME = 9, WIDEST_NAME = 32 };

/// The measures from here on have a table of their own.
static const measure FIRST_OF_CONTACT = MEASURE_PENETRATION + 1;

static void print_cell(FILE *stream, double value, const char *unit)
{
    char cell[64] = "-";
    unit += *unit == ' ';
    int decimals = strlen(unit) > 1 ? 1 : 2;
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
        int span = CELL * (row->gated ? (int)FIRST_OF_CONTACT + 1 : 2);
        const char *name = row->mode == MODE_FIXED ? "fixed substepping" : mode_name(row->mode);
        if (row->mode == MODE_FIXED && !row->gated)
            name = "fixed";
        fprintf(stream, " | %-*s", row + 1 < results->rows + modes ? span - 1 : 0, name);
    }
    fprintf(stream, "\n%-*s", width, results->recordings ? "Recording" : "fps");
    for (const comparison_row *row = results->rows; row < results->rows + modes; ++row) {
        fputs(" |", stream);
        for (measure kind = 0; kind < FIRST_OF_CONTACT; ++kind)
            if (shows(row->gated, kind))
                fprintf(stream, "%*s", CELL, MEASURES[kind].heading);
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
        for (measure kind = 0; kind < FIRST_OF_CONTACT; ++kind)
            if (shows(row->gated, kind))
                print_cell(stream, row_worst(results, row, chain, kind).value, MEASURES[kind].unit);
        if (row->gated)
            print_cell(stream, results->recordings ? NAN : row->notes.discarded_time, "s");
        if (i % modes == modes - 1)
            fputc('\n', stream);
    }
}

static int print_chain_headings(FILE *stream, const comparison *results, measure first, measure end)
{
    int width = NARROWEST_NAME;
    for (uint32_t i = 0; i < results->layout.chain_count; ++i)
        width = widen(width, results->layout.chains[i].name);
    fprintf(stream, "%-*s |", width, "Chain");
    for (measure kind = first; kind < end; ++kind)
        fprintf(stream, "%*s", CELL, MEASURES[kind].heading);
    return width;
}

static void print_chain_cells(FILE *stream, const comparison *results, uint32_t chain,
                              measure first, measure end)
{
    fputs(" |", stream);
    for (measure kind = first; kind < end; ++kind)
        print_cell(stream,
                   mode_worst(results, comparison_own_mode(results), (int32_t)chain, kind).value,
                   MEASURES[kind].unit);
}

static void print_chains(FILE *stream, const comparison *results)
{
    const sway_layout *layout = &results->layout;
    fprintf(stream, "\nEach chain at its worst (%s)\n", mode_name(comparison_own_mode(results)));
    int width = print_chain_headings(stream, results, 0, FIRST_OF_CONTACT);
    fprintf(stream, "%*s | %*s  verdict\n", CELL, "floor", CELL, "length");
    for (uint32_t i = 0; i < layout->chain_count; ++i) {
        print_text(stream, layout->chains[i].name, width);
        print_chain_cells(stream, results, i, 0, FIRST_OF_CONTACT);
        print_cell(stream, results->chains[i].chaos_floor.value, "%");
        fprintf(stream, " | %*.4g  %s\n", CELL, layout->chains[i].length,
                verdict_name(results->chains[i].verdict));
    }

    fputs("\nWhat a player sees\n", stream);
    print_chain_headings(stream, results, FIRST_OF_CONTACT, MEASURE_COUNT);
    for (uint32_t i = 0; i < layout->chain_count; ++i) {
        fputc('\n', stream);
        print_text(stream, layout->chains[i].name, width);
        print_chain_cells(stream, results, i, FIRST_OF_CONTACT, MEASURE_COUNT);
    }
    fputc('\n', stream);
}

static void print_cuts(FILE *stream, const comparison *results)
{
    enum { MOST_PLACES = 8 };
    const comparison_row *row = deepest_cut_row(results);
    if (!row)
        return;
    asset_pool pool = {0};
    fprintf(stream, "\nWhere the meshes cut, %s\n%*s%*s\n", row_place(row, &pool), CELL,
            MEASURES[MEASURE_CUT].heading, CELL, MEASURES[MEASURE_CUT_FRAMES].heading);
    for (size_t i = 0; i < row->cut_count && i < MOST_PLACES; ++i) {
        const cut_place *place = &row->cuts[i];
        print_cell(stream, place->depth.value, "mm");
        print_cell(stream, place->share, "%");
        print_text(stream,
                   pool_format(&pool, " | %s in %s, deepest at %.2f s",
                               results->layout.chains[place->chain].name, place->depth.bone,
                               place->depth.at.time),
                   0);
        fputc('\n', stream);
    }
    if (row->cut_count > MOST_PLACES)
        fprintf(stream, "--json lists %zu more.\n", row->cut_count - MOST_PLACES);
    pool_release(&pool);
}

static void print_advice(FILE *stream, const comparison *results)
{
    asset_pool pool = {0};
    for (size_t i = 0; i < results->advice_count; ++i) {
        const shared_advice *advice = &results->advice[i];
        fputc('\n', stream);
        print_wrapped(
            stream,
            pool_escape(&pool, pool_format(&pool, "%s. %s.", advice->subject, advice->text)), 0, 0);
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
    print_cuts(stream, results);
    print_baseline(stream, results);
    fputc('\n', stream);
    print_wrapped(
        stream,
        "Drift is how far a chain's end strays, in % of its length. Judder is its acceleration "
        "over "
        "the reference's, so 1 is ideal. Inside is the depth in a collider, lost is discarded "
        "time, "
        "and floor is the drift that chaos alone causes. Deep is the share of frames over 5 mm "
        "inside, tangle the longest that a limb is outside its garment, and spin a bone's roll in "
        "a "
        "frame. Cut is the depth of a chain's mesh in the body's, and cutting the share of frames.",
        0, 0);
    print_advice(stream, results);
}

/// The worst failure of a gate, and the other chains that fail it.
static void print_failure(FILE *stream, const comparison *results, const char *gate, bool advises)
{
    asset_pool pool = {0};
    const gate_check *worst = NULL, *end = results->checks + results->check_count;
    for (const gate_check *check = results->checks; check < end; ++check)
        if (check->failed && strcmp(check->gate, gate) == 0 &&
            (!worst || check->found.value > worst->found.value))
            worst = check;
    if (!worst)
        return;
    const char **others = pool_alloc(&pool, results->failure_count, sizeof *others);
    size_t count = 0;
    for (const gate_check *check = results->checks; check < end; ++check) {
        bool is_new =
            check->failed && strcmp(check->gate, gate) == 0 && check->chain != worst->chain;
        for (size_t i = 0; i < count && is_new; ++i)
            is_new = others[i] != check->chain;
        if (is_new)
            others[count++] = check->chain;
    }
    fputs("- ", stream);
    print_text(stream, advises ? worst->message : worst->finding, 0);
    if (count > 0)
        print_text(stream,
                   pool_format(&pool, ". Also over it: %s", list_names(others, count, &pool)), 0);
    fprintf(stream, ".\n  Replay: %s\n", worst->replay);
    pool_release(&pool);
}

void print_gates(FILE *stream, const comparison *results, bool alone)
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

    for (measure kind = 0; kind < MEASURE_COUNT; ++kind)
        if (MEASURES[kind].gate)
            print_failure(stream, results, MEASURES[kind].gate, alone || kind != MEASURE_DRIFT);
    print_failure(stream, results, "discarded", true);
    print_failure(stream, results, "baseline", true);
}
