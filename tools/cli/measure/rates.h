/// Chooses the frame rates of a comparison, plays them, and measures each.
#ifndef YURE_CLI_MEASURE_RATES_H
#define YURE_CLI_MEASURE_RATES_H

#include "comparison.h"

/// Adds the rows. `list` is the value of --rates, or NULL. `captured` receives --frame-times.
bool rates_choose(comparison *results, const char *list, const timeline_options *options,
                  frame_times *captured);

/// Plays the reference and every row. `profile` may be NULL, and sees the rows that gate.
bool rates_measure(comparison *results, run_profile *profile);

#endif
