/// Packs rows of numbers into short text, which data.js unpacks.
///
/// Each number is rounded to a unit, and stored as its change from the row before, less the change
/// of the number `lag` places earlier in its row. Those are written in base 64, five bits at a time
/// from the lowest, with the sign first; 32 marks that more follow.
#ifndef YURE_CLI_REPORT_SERIES_H
#define YURE_CLI_REPORT_SERIES_H

#include "authoring/transform.h"
#include "cli/console/text_builder.h"

#include <jansson.h>

/// Do not move it.
typedef struct series {
    text_builder text;
    size_t width, lag, column;
    double unit;
    double *last, *changes;
} series;

void series_begin(series *numbers, size_t width, size_t lag, double unit);

void series_add(series *numbers, double value);

/// Adds x, y and z. With a lag of 3, points that move together cost least.
void series_add_point(series *numbers, dvec3 point);

json_t *series_end(series *numbers);

#endif
