/// Baselines: the paths of the chains' ends in the reference run, stored to catch later changes.
#ifndef YURE_CLI_COMPARE_BASELINE_H
#define YURE_CLI_COMPARE_BASELINE_H

#include "cli/measure/comparison.h"

#include <stdio.h>

#define BASELINE_FORMAT "yure-baseline"

enum { BASELINE_VERSION = 1, MAX_BASELINE_BYTES = 16 << 20 };

bool baseline_write(FILE *stream, const char *path, const comparison *results);

/// Plays the scene for as long as the baseline lasts, and measures each of its chains. One of
/// another skeleton is an error.
bool baseline_measure(comparison *results, const char *path);

#endif
