#include "series.h"

#include "cli/console/text_builder.h"

#include <math.h>
#include <stdlib.h>

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Sums of a few such numbers are still exact in a double.
static const double MOST_UNITS = 1e14;

void series_begin(series *numbers, size_t width, size_t lag, double unit)
{
    *numbers = (series){.width = width,
                        .lag = lag,
                        .unit = unit,
                        .last = asset_alloc(width, sizeof(double)),
                        .changes = asset_alloc(width, sizeof(double))};
    text_begin(&numbers->text);
}

void series_add(series *numbers, double value)
{
    size_t column = numbers->column;
    double units = fmin(MOST_UNITS, fmax(-MOST_UNITS, round(value / numbers->unit)));
    double change = numbers->changes[column] = units - numbers->last[column];
    if (numbers->lag > 0 && column >= numbers->lag)
        change -= numbers->changes[column - numbers->lag];
    numbers->last[column] = units;
    numbers->column = column + 1 == numbers->width ? 0 : column + 1;

    uint64_t bits = (uint64_t)fabs(change) << 1 | (change < 0);
    for (; bits >= 32; bits >>= 5)
        putc_unlocked(DIGITS[32 + (bits & 31)], numbers->text.stream);
    putc_unlocked(DIGITS[bits], numbers->text.stream);
}

void series_add_point(series *numbers, dvec3 point)
{
    series_add(numbers, point.x);
    series_add(numbers, point.y);
    series_add(numbers, point.z);
}

json_t *series_end(series *numbers)
{
    asset_pool pool = {0};
    json_t *packed = json_pack("{s:I, s:I, s:f, s:s}", "width", (json_int_t)numbers->width, "lag",
                               (json_int_t)numbers->lag, "unit", numbers->unit, "text",
                               text_end(&numbers->text, &pool));
    pool_release(&pool);
    free(numbers->last);
    free(numbers->changes);
    return packed;
}
