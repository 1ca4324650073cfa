// Curves, compiled to one cubic per key so that reading one needs no case for its interpolation.
#ifndef YURE_BASE_CURVE_H
#define YURE_BASE_CURVE_H

#include "base/check.h"

// From `start` to the next span, the value is a polynomial in (x - start).
typedef struct yure_span {
    float start;
    float terms[4];
} yure_span;

// Part of an array of spans. It holds no pointer, so that it can be hashed and saved.
typedef struct yure_span_range {
    uint32_t first, count;
} yure_span_range;

bool yure_check_curve(yure_checker *check, const char *field, yure_curve curve);

// Appends the curve to `spans`, of which `*used` are taken.
yure_span_range yure_compile_curve(yure_curve curve, yure_span *spans, uint32_t *used);

float yure_read_spans(const yure_span *spans, yure_span_range range, float at, float if_empty);

// Reads a checked curve that has not been compiled. With no keys it is 1.
float yure_read_factor(yure_curve curve, float at);

#endif
