#include "bake_progress.h"

#include "formats/io/wall_clock.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_COLUMNS = 40, LINE_COLUMNS = BAR_COLUMNS + 14 };

static const double SECONDS_BEFORE_FIRST = 0.3;
static const double SECONDS_BETWEEN = 0.1;

progress_bar progress_begin(size_t total)
{
    return (progress_bar){.total = total,
                          .next_draw = wall_seconds() + SECONDS_BEFORE_FIRST,
                          .enabled = isatty(STDERR_FILENO)};
}

void progress_advance(progress_bar *bar)
{
    bar->done += bar->done < bar->total;
    if (!bar->enabled || bar->total == 0 || wall_seconds() < bar->next_draw)
        return;
    char cells[BAR_COLUMNS + 1] = {0};
    for (size_t i = 0; i < BAR_COLUMNS; ++i)
        cells[i] = i < BAR_COLUMNS * bar->done / bar->total ? '#' : '-';
    fprintf(stderr, "\rBaking [%s] %3zu%%", cells, 100 * bar->done / bar->total);
    bar->drawn = true;
    bar->next_draw = wall_seconds() + SECONDS_BETWEEN;
}

void progress_clear(progress_bar *bar)
{
    if (bar->drawn)
        fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "");
    bar->drawn = false;
}
