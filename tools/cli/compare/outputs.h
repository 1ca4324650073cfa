/// The forms in which a comparison is written. docs/regression-tests.md describes them.
#ifndef YURE_CLI_COMPARE_OUTPUTS_H
#define YURE_CLI_COMPARE_OUTPUTS_H

#include "cli/measure/comparison.h"

#include <stdio.h>

/// With `per_chain`, each chain gets a table of rates, rather than the worst of them one.
void print_tables(FILE *stream, const comparison *results, bool per_chain);

/// Whether the gates passed, and for each that did not, why. The tables advise on drift, so that
/// comes only with `alone`.
void print_gates(FILE *stream, const comparison *results, bool alone);

void write_junit(FILE *stream, const comparison *results);

#endif
