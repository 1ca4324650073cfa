/// Holds a comparison against the limits that were asked for.
#ifndef YURE_CLI_COMPARE_GATES_H
#define YURE_CLI_COMPARE_GATES_H

#include "cli/measure/comparison.h"

typedef struct gate_options {
    number_option most[MEASURE_COUNT], max_discarded;
    bool allow_sensitive;
    const char *baseline, *save_baseline;
    number_option baseline_tolerance;
} gate_options;

extern const option GATE_OPTIONS[];

/// Those that are given, and those that hold unless they are.
gate_limits gates_limits(const gate_options *options);

/// Adds the checks, by the comparison's limits. A limit on something that could not be measured is
/// an error, never a pass.
bool gates_apply(comparison *results, const gate_options *options);

#endif
