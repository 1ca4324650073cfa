#include "base/curve.h"

bool yure_check_curve(yure_checker *check, const char *field, yure_curve curve)
{
    yure_check_array(check, field, curve.keys, curve.key_count, YURE_MAX_CURVE_KEYS);
    for (uint32_t i = 0; i < curve.key_count && yure_passed(check); ++i) {
        const yure_key *key = &curve.keys[i];
        yure_check_range(check, field, key->at, -YURE_MAX_MAGNITUDE, YURE_MAX_MAGNITUDE);
        const float numbers[3] = {key->value, key->arrive, key->leave};
        yure_check_vector(check, field, numbers);
        if (key->interpolation < 0 || key->interpolation > YURE_INTERPOLATION_CUBIC)
            yure_refuse(check, YURE_ERROR_RANGE, field,
                        "key %u has an unknown interpolation; use linear, constant or cubic",
                        (unsigned)i);
        if (i > 0 && key->at < curve.keys[i - 1].at)
            yure_refuse(check, YURE_ERROR_RANGE, field,
                        "key %u lies before key %u; list them in ascending order", (unsigned)i,
                        (unsigned)i - 1);
    }
    return yure_passed(check);
}

static yure_span span_from(yure_curve curve, uint32_t index)
{
    // A narrower span is a jump; its cubic's terms would overflow.
    const float narrowest = 1e-7F;
    const yure_key *key = &curve.keys[index];
    yure_span span = {key->at, {key->value, 0, 0, 0}};
    if (index + 1 == curve.key_count || key->interpolation == YURE_INTERPOLATION_CONSTANT)
        return span;
    const yure_key *next = key + 1;
    const float width = next->at - key->at;
    if (width < narrowest)
        return span;
    const float slope = (next->value - key->value) / width;
    if (key->interpolation == YURE_INTERPOLATION_LINEAR) {
        span.terms[1] = slope;
        return span;
    }
    span.terms[1] = key->leave;
    span.terms[2] = (3 * slope - 2 * key->leave - next->arrive) / width;
    span.terms[3] = (key->leave + next->arrive - 2 * slope) / (width * width);
    return span;
}

static float read_span(const yure_span *span, float at)
{
    const float x = at > span->start ? at - span->start : 0;
    return span->terms[0] + x * (span->terms[1] + x * (span->terms[2] + x * span->terms[3]));
}

yure_span_range yure_compile_curve(yure_curve curve, yure_span *spans, uint32_t *used)
{
    const yure_span_range range = {*used, curve.key_count};
    for (uint32_t i = 0; i < curve.key_count; ++i)
        spans[(*used)++] = span_from(curve, i);
    return range;
}

float yure_read_spans(const yure_span *spans, yure_span_range range, float at, float if_empty)
{
    if (range.count == 0)
        return if_empty;
    uint32_t index = range.first + range.count - 1;
    while (index > range.first && spans[index].start > at)
        --index;
    return read_span(&spans[index], at);
}

float yure_read_factor(yure_curve curve, float at)
{
    if (curve.key_count == 0)
        return 1;
    uint32_t index = curve.key_count - 1;
    while (index > 0 && curve.keys[index].at > at)
        --index;
    const yure_span span = span_from(curve, index);
    return read_span(&span, at);
}
